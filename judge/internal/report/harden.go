package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/harden"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Harden shows what hardening found.
type Harden struct {
	*Printer
	Problem *problem.Problem
	Seed    uint64
	CanSave bool
	Assumed []string        // the bounds that the description lacks
	Saved   []casefile.Case // for each of the report's cases, if they were added
	// Written has the name of each of them in Folder, if they were written there.
	Folder  string
	Written []string
}

// Progress shows how far a stage has come.
func (v *Harden) Progress(stage string, done int) { v.Countf("%s: %s: %d", v.Problem.ID, stage, done) }

// share counts the submissions that are caught.
type share struct {
	Total  int `json:"total"`
	Before int `json:"caught_before"`
	After  int `json:"caught_after"`
}

// shareOf counts a submission once, and as caught only if it is in every group that it should fail.
func shareOf(report *harden.Report) share {
	all, before, after := map[string]bool{}, map[string]bool{}, map[string]bool{} // the last two hold those that pass
	for _, suspect := range report.Suspects {
		all[suspect.Source] = true
		if !suspect.CaughtBefore {
			before[suspect.Source] = true
		}
		if suspect.Survives() {
			after[suspect.Source] = true
		}
	}
	return share{len(all), len(all) - len(before), len(all) - len(after)}
}

// End prints the new cases, the survivors and any disagreements.
func (v *Harden) End(report *harden.Report) {
	v.described(v.Problem, v.Assumed)
	v.unread(v.Problem)
	v.notes(slices.Concat(report.Notes, report.Untested))
	v.cases(report)
	v.survivors(report)
	for _, d := range report.Disagreements {
		what := "the right solutions disagree"
		if d.Source == v.Problem.Reference.Name {
			what = "the reference fails"
		}
		v.Linef("%s", v.bold(what+", so this input is left out:"))
		v.Linef("  %s %s", v.verdictColumn(d.Result.Verdict), d.Source)
		v.paragraph(indent, d.Result.Message)
		v.evidence(v.Problem, d.Case, d.Result, v.Problem.Function != nil, excerptLines)
		if d.Generate != nil {
			v.block("generate", []string{strings.Join(d.Generate, " ")})
		}
	}
	if s := shareOf(report); s.Total > 0 {
		v.Linef("caught of %s: %d before, %d after", Count(s.Total, "wrong submission"), s.Before, s.After)
	}
	if len(report.Cases) > 0 && !slices.ContainsFunc(report.Cases, func(c *harden.Case) bool { return c.Catches != nil }) {
		v.Linef("no submission here shows that these cases are needed; they are for mistakes that others may make")
	}
	parts := []Styled{v.bold(v.outcome(report)), Styled(Duration(report.Elapsed)), Styled(fmt.Sprint("seed ", v.Seed))}
	if v.Saved == nil && v.Written == nil && len(report.Cases) > 0 {
		advice := Styled("--output DIR writes them")
		if v.CanSave {
			advice = "--save adds them"
		}
		parts = append(parts, advice)
	}
	v.parts(parts)
}

func (v *Harden) outcome(report *harden.Report) string {
	id, cases := v.Problem.ID, Count(len(report.Cases), "case")
	switch {
	case v.Saved != nil:
		return "added " + cases + " to " + id
	case v.Written != nil:
		return "wrote " + cases + " to " + v.Folder
	case len(report.Cases) > 0:
		return "found " + cases + " for " + id
	case report.IsComplete():
		return "found no new case for " + id
	}
	return "cannot tell which cases " + id + " lacks"
}

// nameOf returns that of a case's files, if it was written.
func (v *Harden) nameOf(report *harden.Report, i int) string {
	if v.Written != nil {
		return v.Written[i]
	}
	return report.Cases[i].Name
}

func (v *Harden) cases(report *harden.Report) {
	const answerWidth = 20
	width := 0
	for i := range report.Cases {
		width = max(width, widthOf(v.nameOf(report, i)))
	}
	for i, c := range report.Cases {
		var notes []string
		if len(c.Catches) > 0 {
			notes = append(notes, fmt.Sprint("catches ", len(c.Catches)))
		}
		if v.Saved != nil && len(v.Problem.Groups) > 0 {
			notes = append(notes, strings.TrimPrefix(Placed(v.Problem, v.Saved[i]), ", "))
		}
		answer := fit(v.answerOf(c), answerWidth)
		if notes != nil {
			answer += Styled(strings.Repeat(" ", answerWidth+2-visibleWidth(answer)) + Escape(strings.Join(notes, ", ")))
		}
		v.Linef("  %s %9s  %s", column(v.nameOf(report, i), width), byteCount(c.Bytes), answer)
	}
}

// answerOf returns the start of a case's answer, on one line.
func (v *Harden) answerOf(c *harden.Case) string {
	const shown = 200
	answer := c.Printed[:min(shown, len(c.Printed))]
	if v.Problem.Function != nil {
		answer = cmp.Or(resultNotation(v.Problem, c.Printed), answer)
	}
	return strings.Join(strings.Fields(answer), " ")
}

func byteCount(bytes int64) string {
	if bytes >= 100<<10 {
		return Size(bytes)
	}
	return fmt.Sprint(bytes, " B")
}

func (v *Harden) survivors(report *harden.Report) {
	for _, s := range lists.Filter(report.Suspects, (*harden.Suspect).Survives) {
		switch {
		case s.Group != "":
			v.Linef("%s still passes the group %s, though it should fail there", s.Source, s.Group)
		case s.Want != "":
			v.Linef("%s still passes, though it should get %s", s.Source, string(s.Want))
		default:
			v.Linef("%s still passes, though it should fail some case", s.Source)
		}
	}
}

type hardenCase struct {
	Name     string   `json:"name"`
	Reason   string   `json:"reason"`
	Bytes    int64    `json:"bytes"`
	Catches  int      `json:"catches"`
	Input    string   `json:"input,omitempty"`
	Answer   string   `json:"answer"`
	Generate []string `json:"generate,omitempty"`
	Groups   []string `json:"groups,omitempty"`
}

type hardenSurvivor struct {
	Source string `json:"source"`
	Group  string `json:"group,omitempty"`
}

type hardenDisagreement struct {
	Source   string          `json:"source"`
	Verdict  problem.Verdict `json:"verdict"`
	Message  string          `json:"message"`
	Input    string          `json:"input"`
	Generate []string        `json:"generate,omitempty"`
}

// Document returns the report for [JSON].
func (v *Harden) Document(r *runner.Runner, report *harden.Report) any {
	const shown = 64 << 10
	head := func(input problem.Data) string {
		text, _ := input.Head(shown) // it has been judged
		return string(text)
	}
	cases, survivors, disagreements := []hardenCase{}, []hardenSurvivor{}, []hardenDisagreement{}
	for i, c := range report.Cases {
		cases = append(cases, hardenCase{
			Name: v.nameOf(report, i), Reason: c.Reason, Bytes: c.Bytes, Catches: len(c.Catches), Generate: c.Generate,
		})
		if c.Answer != nil {
			cases[i].Answer = head(c.Answer)
		}
		if !c.IsRecipe {
			cases[i].Input = head(c.Input)
		}
		if v.Saved != nil {
			cases[i].Groups = v.Saved[i].Groups()
		}
	}
	for _, s := range lists.Filter(report.Suspects, (*harden.Suspect).Survives) {
		survivors = append(survivors, hardenSurvivor{s.Source, s.Group})
	}
	for _, d := range report.Disagreements {
		entry := hardenDisagreement{d.Source, d.Result.Verdict, d.Result.Message, head(d.Input), d.Generate}
		disagreements = append(disagreements, entry)
	}
	fault := ""
	if report.Fault != nil {
		fault = report.Fault.Error()
	}
	return struct {
		record.Header
		Problem       string               `json:"problem"`
		Seed          uint64               `json:"seed"`
		Submissions   share                `json:"submissions"`
		Cases         []hardenCase         `json:"cases"`
		Saved         bool                 `json:"saved"`
		Survivors     []hardenSurvivor     `json:"survivors"`
		Disagreements []hardenDisagreement `json:"disagreements"`
		Notes         []string             `json:"notes,omitempty"`
		Complete      bool                 `json:"complete"`
		Untested      []string             `json:"untested,omitempty"`
		Fault         string               `json:"fault,omitempty"`
		Assumed       []string             `json:"assumed,omitempty"`
	}{
		record.HeaderOf(r), v.Problem.ID, v.Seed, shareOf(report),
		cases, v.Saved != nil, survivors, disagreements, report.Notes,
		report.IsComplete(), report.Untested, fault, v.Assumed,
	}
}
