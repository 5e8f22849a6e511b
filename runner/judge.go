package runner

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/schedule"
	"example.com/cpjudge/runner/sandbox/slots"
	"example.com/cpjudge/runner/task"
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
	// an earlier case, as groups often share cases, or when [Runner.Prepare] timed it.
	RunOnce bool
	// NoDialogue leaves out the Dialogue of a long interaction, which has to be run again for it.
	NoDialogue bool
	// WholeDialogue gives every interaction its Dialogue, up to 16 MiB. A long one is run again for that.
	WholeDialogue bool
	// KeepOutput is called from any goroutine with each case's whole output, which is valid until it returns. Its error is JE.
	KeepOutput func(caseName string, output problem.Data) error
	// Warm forks a Python program from an interpreter that has started already. Its times and its
	// memory are then too low, so nothing is remembered, and a failure should be judged again without.
	Warm bool
	// Serial runs one case at a time, so that FailFast wastes none. It suits a
	// caller that has other submissions to fill the slots with.
	Serial bool
	// OnResult is called with each result as soon as those before it are in.
	OnResult func(Result)
}

// Result is the judgement of one case.
type Result struct {
	problem.Outcome
	Usage Usage
	// Output is the first 64 KiB of what the program printed, unless the verdict is AC.
	Output string
	// Dialogue is the last lines of an interaction that failed, each after "> "
	// if the solution wrote it and "< " if the interactor did.
	Dialogue string
	// Rerun marks a borderline case that was run again with the machine to itself.
	Rerun bool
	// Remembered marks a result that came from the cache.
	Remembered bool
	// OutputLines counts the lines of the whole output, of which Output is the start.
	OutputLines int
}

// Failed reports whether the case was judged and not accepted.
func (r Result) Failed() bool { return r.Verdict != problem.AC && r.Verdict != problem.SKIP }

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

// Judge runs the program on the problem's cases, in parallel. A fault of the
// problem or of the sandbox is the verdict JE; only cancellation is an error.
func (r *Runner) Judge(ctx context.Context, p *problem.Problem, program *Program, options JudgeOptions) (*Report, error) {
	unjudged := func(verdict problem.Verdict, message string) (*Report, error) {
		return &Report{Score: problem.Score{Verdict: verdict, Message: message, Max: score(p, problem.NewEvaluator(p), nil).Max}}, ctx.Err()
	}
	switch {
	case program.Failure != "":
		return unjudged(problem.CE, program.Failure)
	case options.Cases == nil && len(p.Cases) == 0:
		return unjudged(problem.JE, fmt.Sprintf("%s has no cases; add one with judge add", p.ID))
	case p.Limits.Time == 0:
		return unjudged(problem.JE, fmt.Sprintf("%s has no time limit yet; Prepare derives it", p.ID))
	}
	jury, err := r.task(p).Jury(ctx)
	if err != nil {
		return unjudged(problem.JE, err.Error())
	}
	var cases []task.Case
	if options.Cases == nil {
		options.Reuse = true
		cases, err = r.resolve(ctx, p)
	} else {
		cases, err = r.task(p).ResolveAll(ctx, options.Cases)
	}
	if err != nil {
		return nil, err
	}
	for _, c := range cases {
		if errors.Is(c.Err, ErrNotInstalled) { // said once, and not for each case
			return unjudged(problem.JE, c.Err.Error())
		}
	}
	j := r.newJudging(ctx, jury, program.built, options, r.options.Remember && !options.Warm)
	defer j.journal.Close()
	early := &earlyReuse{}
	if options.Reuse && program.Function && len(cases) == len(p.Cases) {
		early = r.watchForReuse(ctx, j, program)
	}
	defer early.stop()
	if err := j.run(ctx, cases); err != nil {
		return nil, err
	}
	if options.Reuse && program.Function {
		result := r.judgeReuse(ctx, j, program, early)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		j.emit(result)
	}
	j.report.Score = score(p, j.evaluator, j.report.Outcomes())
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return &j.report, nil
}

// score leaves a Format that a client wrote to score in its own way.
func score(p *problem.Problem, evaluator *problem.Evaluator, outcomes []problem.Outcome) problem.Score {
	_, builtIn := p.Format.(interface{ BuiltIn() })
	if p.Format != nil && !builtIn && !evaluator.HasScorers() {
		return p.Format.Score(p, outcomes)
	}
	return evaluator.Score(outcomes)
}

// judging is one program on its way through a problem's cases.
type judging struct {
	options    JudgeOptions
	pool       *slots.Pool
	jury       *kind.Jury
	submission *program.Program
	limits     problem.Limits // the submission's
	evaluator  *problem.Evaluator
	journal    *task.Journal
	timed      map[string]kind.Result // by the key of their case: what Prepare found

	afterResult func() // if set

	twins    sync.Map // the results so far, likewise
	report   Report
	detailed map[bool]int // results that kept their text, by whether they failed
	failures atomic.Int64
}

func (r *Runner) newJudging(ctx context.Context, jury *kind.Jury, submission *program.Program, options JudgeOptions, remember bool) *judging {
	p := jury.Problem
	j := &judging{
		options: options, pool: r.host.Pool, jury: jury, submission: submission, limits: submission.Limits(p.Limits),
		evaluator: problem.NewEvaluator(p), detailed: map[bool]int{},
	}
	j.evaluator.RunScorer = func(group *problem.ScoreTree, parts []problem.GroupScore) (problem.GroupScore, error) {
		return r.task(p).RunScorer(ctx, group, parts)
	}
	r.warnOfLimits(j.limits)
	if remember && submission.Outputs == nil { // which output goes with a case depends on its name, which no key holds
		j.journal = r.task(p).OpenJournal(ctx, submission, j.limits, r.options.Fresh)
	}
	if options.RunOnce {
		j.timed = r.timedResults(ctx, p, submission)
	}
	return j
}

// known returns the result of a case that need not run, or nil.
func (j *judging) known(c task.Case) *kind.Result {
	if c.Err != nil {
		return new(kind.Unjudged(c.Name, problem.JE, c.Err.Error()))
	}
	if result, ok := j.timed[j.twinKey(c)]; ok && result.Usage.CPU <= j.limits.Time && result.Usage.Wall <= j.limits.Wall {
		result.Case = c.Name
		return &result
	}
	return j.journal.Find(c)
}

func (j *judging) limitsOf(c problem.Case) problem.Limits {
	return j.submission.Limits(j.jury.Problem.LimitsOf(c))
}

func (j *judging) trial(c problem.Case) *kind.Trial {
	return &kind.Trial{
		Jury: j.jury, Submission: j.submission, Case: c, Limits: j.limitsOf(c), Crowded: j.pool.Size() > slots.Cores(),
		Warm: j.options.Warm, WantsDialogue: !j.options.NoDialogue && j.failures.Load() < maxDetailed,
		WholeDialogue: j.options.WholeDialogue, KeepOutput: j.options.KeepOutput,
	}
}

func (j *judging) run(ctx context.Context, cases []task.Case) error {
	j.report.Results = make([]Result, 0, len(cases)+1)
	plan := schedule.Plan[kind.Result]{
		Pool: j.pool, Workers: j.pool.Size(), Program: j.trial(problem.Case{}).Boxed(),
		Queue: j.jury.Queues(j.submission), Known: make([]*kind.Result, len(cases)),
	}
	if j.options.Serial {
		plan.Workers = 1
	}
	for i, c := range cases {
		plan.Queue = plan.Queue && len(c.Files)+len(j.submission.Data) == 0 && c.Limits == nil // such cases may need boxes of different sizes
		plan.Known[i] = j.known(c)
	}
	lost := lostCases{evaluator: j.evaluator, since: map[string]int{}}
	if j.options.SkipLost {
		plan.Skip = func(i int) bool { return lost.has(i, cases[i].Name) }
	}
	plan.New = func(i int) schedule.Job[kind.Result] {
		if twin, ok := j.twins.Load(j.twinKey(cases[i])); ok {
			result := twin.(kind.Result)
			result.Case = cases[i].Name
			return schedule.Ready(result)
		}
		return j.trial(cases[i].Case)
	}
	plan.Done = func(i int, result *kind.Result) bool {
		j.journal.Add(cases[i], *result)
		if key := j.twinKey(cases[i]); key != "" && result.Verdict != problem.JE {
			j.twins.Store(key, *result)
		}
		result.Outcome = j.evaluator.Weigh(result.Outcome)
		if result.Failed() {
			j.failures.Add(1)
		}
		if j.options.SkipLost {
			lost.add(i, result.Outcome)
		}
		return j.options.FailFast && result.Failed()
	}
	plan.Emit = func(i int, result *kind.Result) {
		if result == nil {
			result = new(kind.Unjudged(cases[i].Name, problem.SKIP, ""))
		}
		if j.emit(*result); j.afterResult != nil {
			j.afterResult()
		}
	}
	return schedule.Run(ctx, plan)
}

// twinKey returns what a case has in common with its twins, or "" if it is to be run in any event.
func (j *judging) twinKey(c task.Case) string {
	if !j.options.RunOnce || j.submission.Outputs != nil || c.Err != nil {
		return ""
	}
	return c.Key()
}

// maxDetailed is how many failures keep their text, and how many other results.
const maxDetailed = 20

func (j *judging) emit(judged kind.Result) {
	result := Result{judged.Outcome, Usage(judged.Usage), judged.Output, judged.Dialogue, judged.Rerun, judged.Remembered, judged.OutputLines}
	if j.options.OnResult != nil {
		j.options.OnResult(result)
	}
	if result.Output != "" || result.Usage.Stderr != "" || result.Dialogue != "" {
		j.detailed[result.Failed()]++
		if j.detailed[result.Failed()] > maxDetailed {
			result.Output, result.Usage.Stderr, result.Dialogue = "", "", ""
		}
	}
	j.report.Results = append(j.report.Results, result)
}
