package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/verify"
	"example.com/cpjudge/runner/problem"
)

func (p *Printer) tintLevel(l verify.Level) Styled {
	colour := map[verify.Level]problem.Verdict{verify.Passed: problem.AC, verify.Warning: problem.TLE, verify.Error: problem.WA}[l]
	return p.tint(colour, string(l))
}

// level is padded to the width of the longest.
func (p *Printer) level(l verify.Level) Styled {
	return p.tintLevel(l) + Styled(strings.Repeat(" ", 7-len(l)))
}

// Interrupted prints what was found before verifying stopped. The problem and the result may be nil.
func (p *Printer) Interrupted(name string, of *problem.Problem, result *verify.Result) {
	if result != nil {
		p.findings(of, result, false)
	}
	p.Linef("%s was not verified to the end", name)
}

// findings prints the submissions by groups, or else by cases, and then the findings.
func (p *Printer) findings(of *problem.Problem, result *verify.Result, verbose bool) {
	heading := []Styled{p.bold(lettered(of.Letter, of.ID)), Styled(Count(len(of.Cases), "case")), Styled(limitsText(of.Limits.Time, of.Limits.Memory))}
	p.parts(append(heading, setNote(of)...))
	rows := result.Judged()
	table := groupTableOf(of, rows)
	if len(table.Groups) < 2 || verbose { // a single group tells little of where a submission fails
		p.grid(rows, len(of.Cases))
	}
	p.groupTable(table)
	findings := worstLast(result.Findings)
	if !verbose {
		findings = foldAlike(findings)
	}
	for _, f := range findings {
		label, split := p.level(f.Level), p.lines
		if f.Uncaught != nil {
			split = p.linesBeforeCommand
		}
		for _, line := range split(strings.Join(ends(f.Message, 8, 4), "\n"), 10) {
			p.Linef("  %s %s", label, fit(line, 500))
			label = "       "
		}
	}
}

// rowName is a submission's file with its folder, which says what is expected of it.
func rowName(row verify.Row) string {
	if row.Label == "reference" {
		return row.Label
	}
	return path.Join(path.Base(path.Dir(row.Source.Name)), path.Base(row.Source.Name))
}

func worstLast(findings []verify.Finding) []verify.Finding {
	return byLevel(findings, verify.Passed, verify.Skipped, verify.Warning, verify.Error)
}

func worstFirst(findings []verify.Finding) []verify.Finding {
	return byLevel(findings, verify.Error, verify.Warning, verify.Skipped, verify.Passed)
}

func byLevel(findings []verify.Finding, order ...verify.Level) []verify.Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b verify.Finding) int {
		return slices.Index(order, a.Level) - slices.Index(order, b.Level)
	})
}

// foldAlike keeps the first of the warnings that say one thing, and has it mention the others.
func foldAlike(findings []verify.Finding) (folded []verify.Finding) {
	subjects := map[string][]string{}
	for _, f := range findings {
		if f.Level == verify.Warning && f.Like != "" {
			subjects[f.Like] = append(subjects[f.Like], f.Subject)
		}
	}
	shown := map[string]bool{}
	for _, f := range findings {
		switch all := subjects[f.Like]; {
		case f.Level != verify.Warning || len(all) < 2:
		case f.Subject == "" && len(all) == 2: // a count would hide one warning to save one line
		case shown[f.Like]:
			continue
		case f.Subject == "":
			f.Message += fmt.Sprintf(" (and %d more like it; see --verbose)", len(all)-1)
		default:
			f.Message += "; likewise " + verify.Some(all[1:])
		}
		shown[f.Like] = true
		folded = append(folded, f)
	}
	return folded
}

// Verified prints all that was found, and whether the problem passes. verbose shows every case, and folds no warnings.
func (p *Printer) Verified(of *problem.Problem, result *verify.Result, verbose bool) {
	p.findings(of, result, verbose)
	if reused, all := result.Reused(); reused > 0 {
		p.Linef("  %d of %s remembered from before; --fresh runs them again", reused, Count(all, "result"))
	}
	p.parts(p.conclusion(of.ID+" ", result))
}

// VerifiedLine is how one problem of several fared.
type VerifiedLine struct {
	name  string
	parts []Styled
}

// VerifiedLine sums a result up, so that the rest of it need not be kept. id names a problem that could not be read.
func (p *Printer) VerifiedLine(id string, of *problem.Problem, result *verify.Result) VerifiedLine {
	line := VerifiedLine{lettered(of.Letter, of.ID), p.conclusion("", result)}
	if slices.ContainsFunc(result.Findings, func(f verify.Finding) bool { return f.Check == "load" }) {
		line = VerifiedLine{lettered(of.Letter, id), []Styled{p.tint(problem.JE, "cannot be read")}}
	}
	return line
}

// VerifiedLines ends the check of several problems.
func (p *Printer) VerifiedLines(lines []VerifiedLine) {
	width := widest(lines, func(line VerifiedLine) string { return line.name })
	p.Linef("")
	for _, line := range lines {
		line.parts[0] = column(line.name, width) + "  " + line.parts[0]
		p.parts(line.parts)
	}
}

// conclusion says whether the subject passes, and counts what was found.
func (p *Printer) conclusion(subject string, result *verify.Result) []Styled {
	parts := []Styled{p.tint(problem.AC, subject+"passes")}
	if result.Fails() {
		parts[0] = p.tint(problem.WA, subject+"fails")
	}
	for _, count := range countsOf(result) {
		parts = append(parts, Styled(count))
	}
	return parts
}

func countsOf(result *verify.Result) (parts []string) {
	if n := result.Count(verify.Error); n > 0 {
		parts = append(parts, Count(n, "error"))
	}
	if len(result.Rows) > 0 {
		asExpected := func(r verify.Row) bool { return r.Level == verify.Passed || r.Level == verify.Warning }
		expected := len(lists.Filter(result.Rows, asExpected))
		parts = append(parts, fmt.Sprintf("%d/%d submissions as expected", expected, len(result.Rows)))
	}
	if n := result.Count(verify.Warning); n > 0 {
		parts = append(parts, Count(n, "warning"))
	}
	if n := result.Count(verify.Skipped); n > 0 {
		parts = append(parts, fmt.Sprintf("%d skipped", n))
	}
	return parts
}

// grid has a cell for each case: a dot for AC, or the verdict's first letter.
// Cells that do not fit beside a submission's name go below it.
func (p *Printer) grid(rows []verify.Row, cases int) {
	const margin = 24 // the level, verdict and time
	marks := map[problem.Verdict]string{problem.AC: ".", problem.SKIP: "-"}
	width := widest(rows, rowName)
	beside := margin+width+cases+2 <= p.width
	perLine := (p.width - 10) / 10 * 10
	for _, row := range rows {
		var cells []string
		var slowest time.Duration
		for j, r := range row.Report.Results {
			cell := cmp.Or(marks[r.Verdict], string(r.Verdict[:1]))
			cells = append(cells, string(p.tint(r.Verdict, cell)))
			if j < cases {
				slowest = max(slowest, r.Time)
			}
		}
		var below []string
		for chunk := range slices.Chunk(cells, perLine) {
			below = append(below, strings.Join(chunk, ""))
		}
		tail := Styled("")
		if beside {
			tail, below = Styled(strings.Join(below, "")), nil
		}
		p.Linef("  %s %s %8s %s %s", p.level(row.Level), p.verdictColumn(row.Report.Verdict), Duration(slowest), column(rowName(row), width), tail)
		if row.Level == verify.Passed && row.Report.Verdict == problem.AC && !slices.ContainsFunc(row.Report.Outcomes(), notAC) {
			continue // lines of dots say no more than AC does
		}
		for _, line := range below {
			p.Linef("          %s", Styled(line))
		}
	}
}

func notAC(o problem.Outcome) bool { return o.Verdict != problem.AC }

// Verification is the JSON document of verify.
type Verification struct {
	record.Header
	Problems []verifiedProblem `json:"problems"`
	Results  []verifiedEntry   `json:"results"`
}

type verifiedProblem struct {
	Problem   string           `json:"problem"`
	Letter    string           `json:"letter,omitempty"`
	OK        bool             `json:"ok"`
	TimeLimit float64          `json:"time_limit_ms"`
	Findings  []verify.Finding `json:"findings"`
	Spare     []string         `json:"spare_cases,omitempty"`
}

type verifiedEntry struct {
	record.Entry
	Expected string `json:"expected"`
	OK       bool   `json:"ok"`
}

// Add appends one problem's result.
func (v *Verification) Add(p *problem.Problem, result *verify.Result) {
	v.Problems = append(v.Problems, verifiedProblem{p.ID, p.Letter, !result.Fails(), record.Milliseconds(p.Limits.Time), result.Findings, result.Spare})
	if v.Results == nil {
		v.Results = []verifiedEntry{}
	}
	for _, row := range result.Judged() {
		entry := record.EntryOf(p, row.Program, row.Report)
		v.Results = append(v.Results, verifiedEntry{entry, row.Label, !result.Failing(row.Level)})
	}
}
