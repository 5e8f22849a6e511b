package report

import (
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
}

// Progress shows how far a stage has come.
func (v *Harden) Progress(stage string, done int) { v.Countf("%s: %s: %d", v.Problem.ID, stage, done) }

// share counts the suspects of one sort that are caught.
type share struct {
	Total  int `json:"total"`
	Before int `json:"caught_before"`
	After  int `json:"caught_after"`
}

// shareOf counts a submission once, and as caught only if it is in every group that it should fail.
func shareOf(report *harden.Report, mutants bool) share {
	all, before, after := map[any]bool{}, map[any]bool{}, map[any]bool{} // the last two hold those that pass
	for _, suspect := range report.Suspects {
		if suspect.IsMutant() != mutants {
			continue
		}
		var key any = suspect.Source
		if mutants {
			key = suspect
		}
		all[key] = true
		if !suspect.CaughtBefore {
			before[key] = true
		}
		if suspect.Survives() {
			after[key] = true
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
	for i, sort := range []string{"wrong submission", "mutant"} {
		if s := shareOf(report, i == 1); s.Total > 0 {
			v.Linef("caught of %s: %d (%d%%) before, %d (%d%%) after",
				Count(s.Total, sort), s.Before, 100*s.Before/s.Total, s.After, 100*s.After/s.Total)
		}
	}
	parts := []Styled{v.bold(v.outcome(report)), Styled(Duration(report.Elapsed)), Styled(fmt.Sprint("seed ", v.Seed))}
	if v.Saved == nil && v.CanSave && len(report.Cases) > 0 {
		parts = append(parts, "--save adds them")
	}
	v.parts(parts)
}

func (v *Harden) outcome(report *harden.Report) string {
	id, cases := v.Problem.ID, Count(len(report.Cases), "case")
	switch {
	case v.Saved != nil:
		return "added " + cases + " to " + id
	case report.IsComplete():
		return id + " lacks " + cases
	case len(report.Cases) == 0:
		return "cannot tell which cases " + id + " lacks"
	}
	return id + " lacks at least " + cases
}

func (v *Harden) cases(report *harden.Report) {
	width := widest(report.Cases, func(c *harden.Case) string { return c.Name })
	for i, c := range report.Cases {
		var notes []string
		if len(c.Catches) > 0 {
			notes = append(notes, fmt.Sprint("catches ", len(c.Catches)))
		}
		if v.Saved != nil && len(v.Problem.Groups) > 0 {
			notes = append(notes, strings.TrimPrefix(Placed(v.Problem, v.Saved[i]), ", "))
		}
		line := fmt.Sprintf("%9s  %s", byteCount(c.Bytes), strings.Join(notes, ", "))
		v.Linef("  %s %s", column(c.Name, width), strings.TrimRight(line, " "))
	}
}

func byteCount(bytes int64) string {
	if bytes >= 100<<10 {
		return Size(bytes)
	}
	return fmt.Sprint(bytes, " B")
}

func (v *Harden) survivors(report *harden.Report) {
	source := ""
	for _, s := range lists.Filter(report.Suspects, (*harden.Suspect).Survives) {
		switch {
		case s.Group != "":
			v.Linef("%s still passes the group %s, though it should fail there", s.Source, s.Group)
		case s.Want != "":
			v.Linef("%s still passes, though it should get %s", s.Source, string(s.Want))
		case !s.IsMutant():
			v.Linef("%s still passes, though it should fail some case", s.Source)
		default:
			if s.Source != source {
				source = s.Source
				v.Linef("%s", v.bold("mutants of "+source+" that survive; some are no mistakes:"))
			}
			room := v.width - 7
			v.Linef("  %s %s", v.dim(fmt.Sprintf("%4d", s.Line)), fit(lineDiff(s.Before, s.After, room), room))
		}
	}
}

// lineDiff shows a change on one line, as git does for words, with as much around it as there is room for.
func lineDiff(before, after string, width int) string {
	old, changed := []rune(before), []rune(after)
	start, end := 0, 0
	for start < min(len(old), len(changed)) && old[start] == changed[start] {
		start++
	}
	for end < min(len(old), len(changed))-start && old[len(old)-1-end] == changed[len(changed)-1-end] {
		end++
	}
	// Whole words read better than letters.
	isInWord := func(r rune) bool { return !strings.ContainsRune(" ()[]{},;", r) }
	for start > 0 && isInWord(old[start-1]) {
		start--
	}
	for end > 0 && isInWord(old[len(old)-end]) {
		end--
	}
	head, diff := string(old[:start]), ""
	if removed := string(old[start : len(old)-end]); removed != "" {
		diff = "[-" + removed + "-]"
	}
	if added := string(changed[start : len(changed)-end]); added != "" {
		diff += "{+" + added + "+}"
	}
	if room := max(10, width-widthOf(diff)-10); start > room {
		head = "…" + string(old[start-room:start])
	}
	return head + diff + string(old[len(old)-end:])
}

type hardenCase struct {
	Name     string   `json:"name"`
	Reason   string   `json:"reason"`
	Bytes    int64    `json:"bytes"`
	Catches  int      `json:"catches"`
	Input    string   `json:"input,omitempty"`
	Generate []string `json:"generate,omitempty"`
	Groups   []string `json:"groups,omitempty"`
}

type hardenSurvivor struct {
	Source string `json:"source"`
	Group  string `json:"group,omitempty"`
	Kind   string `json:"kind,omitempty"`
	Line   int    `json:"line,omitempty"`
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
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
		cases = append(cases, hardenCase{c.Name, c.Reason, c.Bytes, len(c.Catches), "", c.Generate, nil})
		if !c.IsLarge {
			cases[i].Input = head(c.Input)
		}
		if v.Saved != nil {
			cases[i].Groups = v.Saved[i].Groups()
		}
	}
	for _, s := range lists.Filter(report.Suspects, (*harden.Suspect).Survives) {
		survivors = append(survivors, hardenSurvivor{s.Source, s.Group, s.Kind, s.Line, s.Before, s.After})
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
		Mutants       share                `json:"mutants"`
		Submissions   share                `json:"submissions"`
		Dropped       int                  `json:"dropped"`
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
		record.HeaderOf(r), v.Problem.ID, v.Seed, shareOf(report, true), shareOf(report, false), report.Dropped,
		cases, v.Saved != nil, survivors, disagreements, report.Notes,
		report.IsComplete(), report.Untested, fault, v.Assumed,
	}
}
