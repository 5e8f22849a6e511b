package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/history"
	"example.com/cpjudge/judge/internal/multitest"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

const (
	// FoldAbove is the number of cases above which those that pass share a line.
	FoldAbove = 20
	// maxFailures is how many failing cases get a line of their own.
	maxFailures = 10
)

// Run shows one submission's results as they come.
type Run struct {
	Problem *problem.Problem
	Program *runner.Program
	Cases   []problem.Case
	Gap     *problem.Gap // what the problem lacks; nil if nothing
	Verbose bool         // a line for every case
	// TestOf returns a case with its data, to show it.
	TestOf func(problem.Case) (problem.Test, error)
	// Again and Explain return the commands that repeat and explain a case; Explain may be nil.
	Again, Explain func(name string) string

	// Lone, if set before the first failure is shown, is the test in its input at which that starts.
	Lone *multitest.Test
	// Past has the earlier runs on an optimisation problem, and Progress is set against them before End. Both may be nil.
	Past     *history.Past
	Progress *record.Progress

	p         *Printer
	nameWidth int
	seen      int
	failures  []string // their names
	folded    runner.Result
	nFolded   int
}

// Begin prints the heading.
func (v *Run) Begin(p *Printer) {
	v.p, v.nameWidth = p, len(runner.ReuseCase)
	if len(v.Cases) > FoldAbove {
		v.nameWidth = len(Count(len(v.Cases)+1, "case"))
	}
	v.nameWidth = min(max(v.nameWidth, widest(v.Cases, caseName)), p.width/2)
	p.heading(v.Problem, v.Program)
	p.Progressf("  0/%d", len(v.Cases))
}

// heading names a program, its problem and its limits.
func (p *Printer) heading(of *problem.Problem, program *runner.Program) {
	kind := program.LanguageName()
	if program.Function {
		kind += " function"
	} else if of.Function != nil {
		kind += " program"
	}
	parts := []Styled{p.bold(of.ID), Styled(Escape(program.Name)), Styled(Escape(kind))}
	if program.BuildTime > 0 && program.Failure == "" {
		parts = append(parts, Styled(fmt.Sprintf("built in %.1f s", program.BuildTime.Seconds())))
	}
	if scorer := of.Scorer(); scorer != nil && scorer.OwnPath != "" { // it may have been found, and not named
		parts = append(parts, Styled(Escape("by "+scorer.Name)))
	}
	if limits := program.Limits(of.Limits); program.Outputs == nil {
		parts = append(parts, Styled(limitsText(limits.Time, limits.Memory)))
	}
	p.parts(append(parts, setNote(of)...))
}

// setNote names the problems.toml that a problem came from, unless it is the one in the current folder.
func setNote(of *problem.Problem) []Styled {
	if of.Languages == nil || of.Dir == "" {
		return nil
	}
	dir := filename.FromHere(of.Dir)
	if dir == "." {
		return nil
	}
	return []Styled{Styled("from " + Escape(filepath.Join(dir, "problems.toml")))}
}

// Result prints, or folds away, the next result.
func (v *Run) Result(r runner.Result) {
	fold := !v.Verbose && len(v.Cases) > FoldAbove
	if r.Failed() {
		v.failures = append(v.failures, r.Case)
	}
	switch {
	case r.Verdict == problem.SKIP && r.Message == "":
	case r.Verdict == problem.AC && fold && !r.Rerun:
		v.nFolded++
		v.folded.Time, v.folded.Usage.Memory = max(v.folded.Time, r.Time), max(v.folded.Usage.Memory, r.Usage.Memory)
	case r.Failed() && fold && len(v.failures) > maxFailures:
	default:
		v.line(r)
		if r.Failed() && (len(v.failures) == 1 || v.Verbose) || r.Verdict == problem.SKIP && r.Case != runner.ReuseCase {
			v.details(r)
		} else if r.Verdict == problem.AC {
			v.p.dialogue(r.Dialogue)
			if r.Usage.Stderr != "" && (v.Verbose || !v.Problem.Scoring.Optimises()) { // such solvers always log
				v.p.block("stderr", ends(r.Usage.Stderr, 3, 3))
			}
		}
	}
	v.seen++
	v.Waiting(0)
}

// Waiting shows how far the run has come, with some results yet to be printed.
func (v *Run) Waiting(results int) {
	done := v.seen + results
	v.p.Advance(done, len(v.Cases))
	v.p.Countf("  %d/%d", min(done, len(v.Cases)), len(v.Cases))
}

func (v *Run) line(r runner.Result) {
	line := Styled(fmt.Sprintf("  %s %s %8s %10s", v.p.verdictColumn(r.Verdict), column(r.Case, v.nameWidth), Duration(r.Time), Size(r.Usage.Memory)))
	if r.Usage.Memory == 0 {
		line = Styled(fmt.Sprintf("  %s %s", v.p.verdictColumn(r.Verdict), column(r.Case, v.nameWidth)))
	}
	message := r.Message
	if r.Verdict == problem.AC && r.Points == nil && r.Share == nil && r.Usage.Wall > 0 && !v.Verbose {
		message = ""
	}
	if r.Verdict == problem.AC && r.Points != nil && v.Problem.Scoring.Optimises() {
		message = v.scoreText(r)
		if said := strings.TrimSpace(r.Message); v.Verbose && said != "Score = "+number(*r.Points) {
			message = strings.TrimSpace(message + "\n" + said)
		}
	}
	if r.Rerun {
		message = strings.TrimSpace(message + " (run again alone)")
	}
	if !strings.Contains(message, "\n") && visibleWidth(line)+3+widthOf(message) <= v.p.width {
		v.p.Linef("%s   %s", line, message)
		return
	}
	v.p.Linef("%s", line)
	v.p.paragraph(indent, message)
}

// Test returns the case that gave a result, if it is one of the problem's and its data can be had.
func (v *Run) Test(r runner.Result) (test problem.Test, found bool) {
	i := slices.IndexFunc(v.Cases, func(c problem.Case) bool { return c.Name == r.Case })
	if i < 0 {
		return test, false
	}
	test, err := v.TestOf(v.Cases[i])
	return test, err == nil
}

func (v *Run) details(r runner.Result) {
	if test, found := v.Test(r); found && v.Lone != nil && r.Failed() && len(v.failures) == 1 {
		v.loneTest(v.Lone, test.Case, r)
	} else if found {
		v.p.exchange(v.Problem, test.Case, r, v.Program.Function, excerptLines)
	}
	v.p.stderr(r.Usage.Stderr, v.Verbose)
}

// End prints what was folded, the score by group, and the verdict.
func (v *Run) End(report *runner.Report) {
	p := v.p
	if hidden := len(v.failures) - maxFailures; hidden > 0 && !v.Verbose && len(v.Cases) > FoldAbove {
		p.Linef("  %s", p.dim(fmt.Sprintf("… and %s; --verbose lists every case", Count(hidden, "more failing case"))))
	}
	if v.nFolded > 0 {
		v.folded.Case, v.folded.Verdict, v.folded.Message = Count(v.nFolded, "case"), problem.AC, "at most"
		v.line(v.folded)
	}
	if report.Verdict == problem.CE {
		p.paragraph("  ", strings.Join(ends(report.Message, 30, 4), "\n"))
	} else if report.Message != "" {
		p.paragraph("  ", report.Message)
	}
	if report.BlamesSubmission() {
		p.likelyBugs(v.Program)
	}
	for _, advice := range v.advice(report) {
		p.paragraph("  ", advice)
	}
	scoring := v.Problem.Scoring
	if v.Gap != nil && v.Gap.Level == problem.OnlySamples {
		scoring = "" // there is no score to give
	} else {
		p.groups(report.Groups)
	}
	isUnanswered := func(r runner.Result) bool { return r.Verdict == problem.SKIP && r.Message != "" }
	if v.Gap != nil && (v.Gap.Level > problem.NoMarks || !slices.ContainsFunc(report.Results, isUnanswered)) {
		p.paragraph("  ", v.Gap.Error())
	}

	if report.Verdict != problem.CE && report.Verdict != problem.JE {
		v.progress()
	}

	passed, skipped, slowest := 0, 0, time.Duration(0)
	for _, r := range report.Results {
		switch r.Verdict {
		case problem.AC:
			passed++
		case problem.SKIP:
			skipped++
		}
		if r.Case != runner.ReuseCase || len(report.Results) == 1 {
			slowest = max(slowest, r.Time)
		}
	}
	parts := []Styled{p.verdict(report.Verdict)}
	if len(report.Results) > 0 {
		parts[0] += Styled(fmt.Sprintf(" %d/%d", passed, len(report.Results)))
	}
	if len(report.Results) > 0 && v.Program.Outputs == nil {
		parts = append(parts, Styled("slowest "+Duration(slowest)))
	}
	if skipped > 0 {
		parts = append(parts, Styled(fmt.Sprintf("%d skipped", skipped)))
	}
	if caveat := v.caveat(); caveat != "" && len(report.Results) > 0 {
		parts = append(parts, p.bold(caveat))
	}
	switch scoring {
	case problem.Maximize, problem.Minimize:
		parts = append(parts, p.scoreParts(v.Problem, report)...)
	case problem.Points:
		at := len(parts)
		if report.Verdict == problem.AC && len(v.failures) > 0 {
			at = 0 // the format accepts a partial solution, but AC must not be the first word
		}
		parts = slices.Insert(parts, at, p.bold(fmt.Sprintf("%s points", outOf(report.Points, report.Max))))
	case problem.Golf:
		parts = append(parts, p.bold(golfSize(v.Program.Text)))
	}
	if report.Verdict == problem.JE {
		parts = append(parts, "the problem or the judge is at fault, not the submission")
	}
	if len(v.failures) > 0 {
		parts = append(parts, Styled("again: "+v.Again(v.failures[0])))
	}
	p.parts(parts)
	if len(v.failures) > 0 && v.Explain != nil && v.failures[0] != runner.ReuseCase {
		p.Linef("%s", p.dim("why: "+v.Explain(v.failures[0])))
	}
	if v.Problem.Scoring == problem.Golf && (v.Problem.Reference == nil || v.Problem.Reference.Name != v.Program.Name) {
		p.golfWaste(v.Program.Text)
	}
}

// caveat says in a few words why the summary is not that of the whole problem; "" if it is.
func (v *Run) caveat() string {
	switch {
	case v.Gap == nil:
		return ""
	case v.Gap.Level == problem.OnlySamples && !slices.ContainsFunc(v.Cases, func(c problem.Case) bool { return !c.Sample }):
		return "only samples"
	case v.Gap.Level == problem.OnlySamples || v.Problem.Scoring == problem.Points:
		return "not final"
	}
	return ""
}

// advice says what is likely to mend a failure.
func (v *Run) advice(report *runner.Report) []string {
	if v.Problem.Function == nil && report.Verdict != problem.AC && harness.IsBareSolution(v.Program.Text) {
		return []string{"this looks like a function, but the problem has no signature; give LeetCode's examples with --examples, " +
			"or in problems.toml a signature such as function = \"f(nums []int) int\""}
	}
	var advice []string
	asked := map[problem.Verdict]bool{}
	for _, r := range append(slices.Clip(report.Results), runner.Result{Outcome: problem.Outcome{Verdict: report.Verdict}}) {
		if !asked[r.Verdict] {
			advice, asked[r.Verdict] = append(advice, v.Program.Advice(r.Verdict, r.Usage)...), true
		}
	}
	printsNothing := func(r runner.Result) bool { return r.Verdict == problem.WA && r.Output == "" }
	if v.Problem.Function != nil && !v.Program.Function && slices.ContainsFunc(report.Results, printsNothing) {
		advice = append(advice, "this was taken for a whole program, and printed nothing; if it is a function, give --as function")
	}
	differsInCase := func(r runner.Result) bool { return r.DiffersInCase }
	// A folder of tests has no way to say that either case will do.
	if v.Problem.Format == problem.Plain && slices.ContainsFunc(report.Results, differsInCase) {
		advice = append(advice, "if the problem takes any letter case, give --ignore-case")
	}
	return advice
}

func outOf(points, most float64) string {
	if most <= 0 || most > 1e300 {
		return number(points)
	}
	return number(points) + "/" + number(most)
}

func (p *Printer) groups(groups []problem.GroupScore) {
	width := widest(groups, func(g problem.GroupScore) string { return g.Name })
	for _, g := range groups {
		p.Linef("  %s group %s  %s", p.verdictColumn(cmp.Or(g.Verdict, problem.SKIP)), column(g.Name, width), outOf(g.Points, g.Max))
	}
}

// Bundled says that a bundle was built, and why it was not judged: for the gap, or if that is nil for want of tests.
func (p *Printer) Bundled(program *runner.Program, gap error) {
	why := "it has no tests"
	if gap != nil {
		why = gap.Error()
	}
	p.paragraph("", fmt.Sprintf("%s builds as %s, and was not judged: %s", program.Name, program.LanguageName(), why))
}
