package timing

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// isPartial reports whether a submission is to get only some of the points, which a limit can give or take.
func (t *Timer) isPartial(s problem.Submission) bool {
	stated := slices.ContainsFunc(s.Expected, func(e problem.Expectation) bool { return len(e.Points)+len(e.Solves) > 0 })
	return t.Problem.Scoring == problem.Points && s.Want != problem.AC && (s.Want == "" || stated)
}

// addPartial finds the limits under which a submission gets what its author expects. The slowest
// case that it must pass bounds them from below, and the quickest that it must not from above.
func (t *Timer) addPartial(ctx context.Context, a *Advice, s problem.Submission, cases []problem.Case, deadline time.Time) error {
	if len(cases) < len(t.Problem.Cases) {
		a.leaveOut(s, "its score needs every case")
		return nil
	}
	program, err := t.build(ctx, a, s)
	if program == nil {
		return err
	}
	task := t.WithTimeLimit(t.patience(problem.TLE, a.Low))
	t.Progress("timing %s", program.Name)
	report, err := task.Judge(ctx, program, runner.JudgeOptions{Cases: cases, SkipLost: true, NoDialogue: true})
	if err != nil {
		return err
	}
	run := partialRun{problem.NewEvaluator(t.Problem), s, report.Outcomes(), bySpeed(cases, report.Results)}
	least, most, ok := run.allowed()
	if !ok {
		a.leaveOut(s, "it does not get what is expected of it under any time limit that was tried; see judge verify")
		return nil
	}
	add := func(want problem.Verdict, i int) error {
		b := &Bound{Subject: Subject{Program: program}, Want: want, Partial: true}
		a.Bounds = append(a.Bounds, b)
		err := t.bound(ctx, a, b, cases[i:i+1], deadline)
		a.narrow(b)
		return err
	}
	passed := lists.Filter(run.order[:least], func(i int) bool { return run.outcomes[i].Verdict == problem.AC })
	if len(passed) > 0 {
		if err := add(problem.AC, passed[len(passed)-1]); err != nil {
			return err
		}
	}
	if most < len(run.order) {
		return add(problem.TLE, run.order[most])
	}
	return nil
}

// bySpeed returns the indices of the cases that ran under the problem's limit, the quickest first.
func bySpeed(cases []problem.Case, results []runner.Result) (order []int) {
	for i, r := range results {
		if r.Verdict != problem.SKIP && !hasOwnLimit(cases[i]) {
			order = append(order, i)
		}
	}
	took := func(i int) time.Duration {
		if results[i].Verdict == problem.TLE {
			return math.MaxInt64 // it was stopped, perhaps having used no CPU
		}
		return results[i].Time
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(took(i), took(j)) })
	return order
}

// partialRun is a submission's results under a generous limit, from which those under any lower one follow.
type partialRun struct {
	evaluator  *problem.Evaluator
	submission problem.Submission
	outcomes   []problem.Outcome
	order      []int // of the cases, the quickest first
}

// meets reports whether the submission gets what is expected if only its n quickest cases end in time.
func (run partialRun) meets(n int) bool {
	outcomes := slices.Clone(run.outcomes)
	for _, i := range run.order[n:] {
		outcomes[i] = problem.Outcome{Case: outcomes[i].Case, Verdict: problem.TLE}
	}
	return run.submission.Expected.Check(outcomes, run.evaluator.Score(outcomes, nil)) == nil
}

// allowed returns the least and the most cases that may end in time. More of them never lower a score, so all between may too.
func (run partialRun) allowed() (least, most int, ok bool) {
	most = len(run.order)
	for most > 0 && run.outcomes[run.order[most-1]].Verdict == problem.TLE {
		most--
	}
	for most >= 0 && !run.meets(most) {
		most--
	}
	return sort.Search(most, run.meets), most, most >= 0
}
