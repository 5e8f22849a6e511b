package runner

import (
	"context"
	"errors"
	"slices"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// JudgeOptions choose what Judge runs.
type JudgeOptions struct {
	// Cases need not be the problem's own. Nil means all of those, and implies Reuse.
	Cases []problem.Case
	// Reuse adds [ReuseCase] for a function.
	Reuse bool
	// FailFast skips the cases after the first that fails.
	FailFast bool
	// SkipLost skips the cases that a failure has made needless; see [problem.Evaluator.Lost].
	SkipLost bool
	// RunOnce gives a case the result that the program has had on the same data already: in
	// an earlier case, as groups often share cases, or when the time limit was derived.
	RunOnce bool
	// NoDialogue leaves out the Dialogue of a long interaction, which has to be run again for it.
	NoDialogue bool
	// WholeDialogue gives every interaction its Dialogue, up to 16 MiB. A long one is run again for that.
	WholeDialogue bool
	// KeepOutput is called from any goroutine with each case's whole output, which is valid until it returns.
	// Its error is JE.
	KeepOutput func(caseName string, output problem.Data) error
	// Warm runs the program in a runtime that has started already, if it can. Its times and its
	// memory are then not its own, so nothing is remembered, and a failure should be judged again without.
	Warm bool
	// Serial runs one case at a time, so that FailFast wastes none. It suits a
	// caller that has other submissions to fill the slots with.
	Serial bool
	// OnResult is called with each result as soon as those before it are in.
	OnResult func(Result)
}

func (o JudgeOptions) start() program.Start {
	if o.Warm {
		return program.Shared
	}
	return program.Cold
}

// Result is the judgement of one case.
type Result = kind.Result

// Report is the judgement of a submission. For CE, and for a JE that kept it
// from running at all, Message says why and there are no Results.
type Report struct {
	problem.Score
	// Results are in case order. Only the first 20 that have Output, Stderr or Dialogue keep them.
	Results []Result
}

// Outcomes returns the results as scoring and expectations take them.
func (r *Report) Outcomes() []problem.Outcome {
	outcomes := make([]problem.Outcome, len(r.Results))
	for i, result := range r.Results {
		outcomes[i] = result.Outcome
	}
	return outcomes
}

// BlamesSubmission reports whether it failed a case, and the problem is not at fault.
func (r *Report) BlamesSubmission() bool {
	return r.Verdict != problem.JE && slices.ContainsFunc(r.Results, Result.Failed)
}

// Judge runs the program on the problem's cases, in parallel. A fault of the
// problem or of the sandbox is the verdict JE; only cancellation is an error.
func (t *Task) Judge(ctx context.Context, submission *Program, options JudgeOptions) (*Report, error) {
	unjudged := func(verdict problem.Verdict, message string) (*Report, error) {
		score := problem.Score{Verdict: verdict, Message: message, Max: t.evaluator().MaxScore()}
		return &Report{Score: score}, ctx.Err()
	}
	switch p := t.Problem; {
	case submission.Failure != "":
		return unjudged(problem.CE, submission.Failure)
	case options.Cases == nil && len(p.Cases) == 0:
		return unjudged(problem.JE, p.ID+" has no cases; add one with judge add, "+
			"or give an interactive problem's testing tool with --tool")
	case p.Limits.Time == 0:
		timed, err := t.Timed(ctx)
		if err != nil {
			return unjudged(problem.JE, err.Error())
		}
		return timed.Judge(ctx, submission, options)
	}
	jury, err := t.buildJury(ctx)
	if err != nil {
		return unjudged(problem.JE, err.Error())
	}
	var tests []keyedTest
	if options.Cases == nil {
		options.Reuse = true
		tests, err = t.ownTests(ctx)
	} else {
		tests, err = t.makeTests(ctx, options.Cases)
	}
	if err != nil {
		return nil, err
	}
	for _, test := range tests {
		if errors.Is(test.err, ErrNotInstalled) { // said once, and not for each case
			return unjudged(problem.JE, test.err.Error())
		}
	}
	t.Runner.host.PrepareWarm(ctx, submission, options.start())
	jury.PrepareWarm(ctx, options.start())
	j := t.newJudging(ctx, jury, submission, options, t.Runner.options.Remember && !options.Warm)
	defer j.journal.Close()
	if options.Reuse && submission.Function {
		err = j.runWithReuse(ctx, tests)
	} else {
		err = j.run(ctx, tests)
	}
	if err != nil {
		return nil, err
	}
	runScorer := func(group *problem.ScoreTree, parts []problem.GroupScore) (problem.GroupScore, error) {
		return t.runScorer(ctx, group, parts)
	}
	j.report.Score = t.evaluator().Score(j.report.Outcomes(), runScorer)
	isUndecided := func(r Result) bool { return r.Verdict == problem.SKIP && r.Message != "" && r.Case != ReuseCase }
	if t.Problem.Answers != "" && j.report.Verdict == problem.AC && slices.ContainsFunc(j.report.Results, isUndecided) {
		j.report.Verdict = problem.SKIP
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return &j.report, nil
}

// Check judges an output as if a submission had printed it for the case.
func (t *Task) Check(ctx context.Context, c problem.Case, output problem.Data) (Result, error) {
	jury, err := t.buildJury(ctx)
	if err != nil {
		return Result{}, err
	}
	test, err := t.Answer(ctx, c)
	if err != nil {
		return Result{}, err
	}
	outcome, err := jury.Check(ctx, test, output)
	return Result{Outcome: t.evaluator().Weigh(outcome)}, err
}
