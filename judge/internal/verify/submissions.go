package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

func (v *verifier) judgeSubmissions(ctx context.Context) {
	v.Rows = lists.Map(v.p.Submissions, func(s problem.Submission) Row { return Row{Submission: s} })
	listed := func(row Row) bool { return row.Source.Name == v.p.Reference.Name }
	if v.p.Reference == nil {
		v.add(Skipped, "reference", "there is no reference solution")
	} else if !slices.ContainsFunc(v.Rows, listed) {
		reference := problem.Submission{Source: *v.p.Reference, Label: "reference", Want: problem.AC}
		v.Rows = slices.Insert(v.Rows, 0, Row{Submission: reference, isReference: true})
	}
	var slow, others []*Row // one that waits out the time limit would keep only one core busy at the end
	for i := range v.Rows {
		if row := &v.Rows[i]; row.Want == problem.TLE {
			slow = append(slow, row)
		} else {
			others = append(others, row)
		}
	}
	rows := append(slow, others...)
	v.each(ctx, "submissions", len(rows), func(i int) { rows[i].Findings = v.judge(ctx, rows[i]) })
	for _, row := range v.Rows {
		for _, f := range row.Findings {
			v.record(f)
		}
	}
	if len(v.Rows) > 0 && !slices.ContainsFunc(v.Rows, func(row Row) bool { return row.Level != Skipped }) {
		v.add(Error, "submissions", "no solution could be judged, so no output was compared")
	}
}

func isAboutCases(e problem.Expectation) bool {
	return len(e.Permitted)+len(e.Required)+len(e.Message) > 0
}

// mustPass reports whether the author says that a submission passes a case.
func (row Row) mustPass(c problem.Case) bool {
	return row.Want == problem.AC || slices.ContainsFunc(row.Expected, func(e problem.Expectation) bool {
		return slices.ContainsFunc(c.Groups(), func(group string) bool { return slices.Contains(e.Solves, group) })
	})
}

// faultOf describes a failure: the first that gave JE, or else that was not expected, or else
// the first in the earliest group, as that tends to be the easiest.
func (v *verifier) faultOf(row *Row) (fault string) {
	earliest := math.MaxInt
	for i, r := range row.Report.Results {
		if !r.Failed() || row.Report.Verdict == problem.JE && r.Verdict != problem.JE {
			continue
		}
		this := r.Case + ": " + r.Message
		if i < len(v.p.Cases) && row.mustPass(v.p.Cases[i]) || r.Verdict == problem.JE {
			return this
		}
		if group := v.firstGroupOf(i); group < earliest {
			fault, earliest = this, group
		}
	}
	return cmp.Or(fault, row.Report.Message)
}

// isToldAlready reports whether a submission's first JE is for a case that could not be made.
func (v *verifier) isToldAlready(report *runner.Report) bool {
	i := slices.IndexFunc(report.Results, func(r runner.Result) bool { return r.Verdict == problem.JE })
	return i >= 0 && report.Results[i].Unmade && v.unmade[report.Results[i].Case]
}

// firstGroupOf returns the index of the first group that holds the i-th case. One in no group comes after them all.
func (v *verifier) firstGroupOf(i int) int {
	for index, g := range v.p.Groups {
		if i < len(v.p.Cases) && slices.Contains(v.p.Cases[i].Groups(), g.Name) {
			return index
		}
	}
	return len(v.p.Groups)
}

// scoresTooMuch reports whether a submission passes a group, or gets points, that its author says it does not.
func scoresTooMuch(row *Row) bool {
	return slices.ContainsFunc(row.Expected, func(e problem.Expectation) bool {
		passed := func(g problem.GroupScore) bool { return g.Verdict == problem.AC && slices.Contains(e.Fails, g.Name) }
		above := e.Points != nil && e.Groups == nil && row.Report.Points > slices.Max(e.Points)
		return above || slices.ContainsFunc(row.Report.Groups, passed)
	})
}

// mismatch says how a judged submission differs from what is expected of it.
func (row Row) mismatch() error {
	if verdict := row.Report.Verdict; row.isReference && verdict != problem.AC {
		return fmt.Errorf("the reference must pass, but got %s", verdict)
	}
	return row.Expected.Check(row.Report.Outcomes(), row.Report.Score)
}

func (v *verifier) judge(ctx context.Context, row *Row) (findings []Finding) {
	find := func(level Level, format string, args ...any) []Finding {
		row.Level = level
		f := Finding{Level: level, Check: "submissions", Message: fmt.Sprintf(format, args...)}
		if level == Warning {
			f.Like, f.Subject = format, path.Base(row.Source.Name)
		}
		return append(findings, f)
	}
	name := row.Source.Name
	options := runner.JudgeOptions{RunOnce: true, NoDialogue: !v.options.EveryCase}
	options.SkipLost = !v.options.EveryCase && len(row.Expected) > 0 && !slices.ContainsFunc(row.Expected, isAboutCases)
	// A case that runs beside the one which fails is wasted, and other submissions can use its slot.
	options.Serial = options.SkipLost && row.Want != problem.AC && len(v.Rows) > 2*v.task.Runner.Jobs()
	program, err := v.task.Build(ctx, row.Source, runner.BuildOptions{})
	if errors.Is(err, runner.ErrNotInstalled) || errors.Is(err, runner.ErrBadSource) {
		return find(Skipped, "%s was not judged: %v", name, err)
	} else if err == nil {
		row.Report, err = v.task.Judge(ctx, program, options)
	}
	if err != nil {
		return find(Error, "%s: %v", name, err)
	}
	row.Program, row.Level = program, Passed
	report, fault := row.Report, v.faultOf(row)
	mismatch := row.mismatch()
	switch {
	case report.Verdict == problem.JE && v.isToldAlready(report):
		row.Level = Error
		return nil
	case report.Verdict == problem.SKIP:
		return find(Skipped, "%s was not judged: no case has an answer", name)
	case report.Verdict == problem.JE:
		return find(Error, "%s", fault) // the same for every submission, so told once
	case mismatch != nil && report.Verdict == problem.CE:
		return find(Error, "%s: %v; if you have installed what it lacked, give --fresh\n%s", name, mismatch, fault)
	case mismatch != nil && fault == "" && row.Want != problem.AC:
		findings = find(Error, "%s is in %s, but no case catches it", name, row.Label)
		findings[0].Uncaught = &row.Submission
		return findings
	case mismatch != nil && (fault == "" || scoresTooMuch(row)): // a case that it fails would explain nothing
		return find(Error, "%s: %v", name, mismatch)
	case mismatch != nil:
		return find(Error, "%s: %v\n%s", name, mismatch, row.detailOf(mismatch, fault))
	case row.Want == problem.TLE && v.barelyTooSlow(ctx, row):
		return find(Warning, "%s is too slow, but not by the margin that the package asks for", name)
	}
	if limit, share, on := v.nearestLimit(row); on != "" {
		return find(Warning, "%s is near the "+limit+" limit: %.0f%% of it on %s", name, 100*share, on)
	}
	return nil
}

// detailOf describes the case that a mismatch is about, or else gives the usual fault. It adds any advice.
func (row Row) detailOf(mismatch error, fault string) string {
	unexpected, isAboutCase := errors.AsType[*problem.UnexpectedCase](mismatch)
	var advice []string
	for _, r := range row.Report.Results {
		if isAboutCase && r.Case == unexpected.Case {
			fault = r.Case + ": " + cmp.Or(r.Message, string(r.Verdict))
		}
		if advice == nil && r.Failed() && row.Want != r.Verdict {
			advice = row.Program.Advice(r.Verdict, r.Usage)
		}
	}
	return strings.Join(append([]string{fault}, advice...), "\n")
}

// nearestLimit returns the case on which a solution comes nearest to its time limit, or else to its
// memory limit, if that is too near.
func (v *verifier) nearestLimit(row *Row) (limit string, share float64, on string) {
	slowest, largest, slowestOn, largestOn := 0.5, 0.8, "", ""
	results := row.Report.Results[:min(len(row.Report.Results), len(v.p.Cases))] // any further one is a function's reuse case
	for i, r := range results {
		if !row.mustPass(v.p.Cases[i]) {
			continue
		}
		limits := row.Limits(v.p, v.p.Cases[i])
		if share := r.Time.Seconds() / limits.Time.Seconds(); share > slowest {
			slowest, slowestOn = share, r.Case
		}
		if share := float64(r.Usage.Memory) / float64(limits.Memory); share > largest {
			largest, largestOn = share, r.Case
		}
	}
	if slowestOn != "" {
		return "time", slowest, slowestOn
	}
	return "memory", largest, largestOn
}

// barelyTooSlow reports whether the submission would pass its slow cases with the format's margin added.
func (v *verifier) barelyTooSlow(ctx context.Context, row *Row) bool {
	margin := v.p.Calibration.Margin
	if margin == 0 {
		return false
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lenient := v.task.WithTimeLimit(time.Duration(margin * float64(v.p.Limits.Time)))
	var timedOut, skipped []input
	for i, in := range v.inputs[:len(v.p.Cases)] {
		switch row.Report.Results[i].Verdict {
		case problem.TLE:
			timedOut = append(timedOut, in)
		case problem.SKIP:
			skipped = append(skipped, in)
		}
	}
	if timedOut == nil {
		return false
	}
	// One case that is slow enough settles it, so the likeliest goes first, and alone.
	slow := append(timedOut, skipped...)
	slices.SortStableFunc(slow[1:], func(a, b input) int { return cmp.Compare(b.size, a.size) })
	tryCase := func(in input) error {
		report, err := lenient.Judge(ctx, row.Program, runner.JudgeOptions{Cases: []problem.Case{in.Case}, NoDialogue: true})
		if err == nil && (len(report.Results) == 0 || report.Results[0].Verdict == problem.TLE) {
			return errors.New("it does not pass")
		}
		return err
	}
	if tryCase(slow[0]) != nil {
		return false
	}
	return v.task.Runner.Each(ctx, len(slow)-1, func(i int) error {
		err := tryCase(slow[1+i])
		if err != nil {
			cancel()
		}
		return err
	}) == nil
}
