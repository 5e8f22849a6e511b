package runner

import (
	"context"
	"sync"
	"sync/atomic"

	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/schedule"
	"example.com/cpjudge/runner/sandbox/slots"
)

// judging is one program on its way through some tests.
type judging struct {
	task       *Task
	options    JudgeOptions
	pool       *slots.Pool
	jury       *kind.Jury
	submission *Program
	limits     problem.Limits // the submission's
	journal    *journal[Result]
	timed      map[string]Result // by the key of their test: what deriving the time limit found

	afterResult func() // if set

	twins    sync.Map // the results so far, likewise
	report   Report
	detailed map[bool]int // results that kept their text, by whether they failed
	failures atomic.Int64
}

func (t *Task) newJudging(
	ctx context.Context, jury *kind.Jury, submission *Program, options JudgeOptions, remember bool,
) *judging {
	j := &judging{
		task: t, options: options, pool: t.Runner.host.Pool, jury: jury,
		submission: submission, limits: submission.Limits(t.Problem.Limits), detailed: map[bool]int{},
	}
	t.Runner.warnOfLimits(j.limits)
	if remember && submission.Outputs == nil { // which output goes with a case depends on its name, which no key holds
		j.journal = t.openResults(ctx, submission, j.limits)
	}
	if options.RunOnce {
		j.timed = t.calibration[submission.Key()]
	}
	return j
}

// known returns the result of a test that need not run, or nil.
func (j *judging) known(test keyedTest) *Result {
	if test.err != nil {
		result := kind.Unjudged(test.Name, problem.JE, test.err.Error())
		result.Unmade = true
		return &result
	}
	result, ok := j.timed[j.twinKey(test)]
	if ok && result.Usage.CPU <= j.limits.Time && result.Usage.Wall <= j.limits.Wall {
		result.Case = test.Name
		return &result
	}
	return j.recall(test)
}

func (j *judging) trial(c problem.Test) *kind.Trial {
	return &kind.Trial{
		Jury: j.jury, Submission: j.submission, Case: c, Limits: j.submission.Limits(j.task.Problem.LimitsOf(c.Case)),
		Crowded: j.pool.Size() > slots.Cores(), Warm: j.options.start(),
		WantsDialogue: !j.options.NoDialogue && j.failures.Load() < maxDetailed,
		WholeDialogue: j.options.WholeDialogue, KeepOutput: j.options.KeepOutput,
	}
}

func (j *judging) run(ctx context.Context, tests []keyedTest) error {
	j.report.Results = make([]Result, 0, len(tests)+1)
	plan := schedule.Plan[Result]{
		Pool: j.pool, Workers: j.pool.Size(), Program: j.trial(problem.Test{}).Boxed(),
		Queue: j.jury.Queues(j.submission), Known: make([]*Result, len(tests)),
	}
	if j.options.Serial {
		plan.Workers = 1
	}
	for i, c := range tests {
		// Tests with files or limits of their own may need boxes of different sizes.
		plan.Queue = plan.Queue && len(c.Files)+len(j.submission.Data) == 0 && c.Limits == nil
		plan.Known[i] = j.known(c)
	}
	lost := lostCases{evaluator: j.task.evaluator(), since: map[string]int{}}
	if j.options.SkipLost {
		plan.Skip = func(i int) bool { return lost.has(i, tests[i].Name) }
	}
	plan.New = func(i int) schedule.Job[Result] {
		if twin, ok := j.twins.Load(j.twinKey(tests[i])); ok {
			result := twin.(Result)
			result.Case = tests[i].Name
			return schedule.Ready(result)
		}
		return j.trial(tests[i].Test)
	}
	plan.Done = func(i int, result *Result) bool {
		j.remember(tests[i], *result)
		if key := j.twinKey(tests[i]); key != "" && result.Verdict != problem.JE {
			j.twins.Store(key, *result)
		}
		result.Outcome = j.task.evaluator().Weigh(result.Outcome)
		if result.Failed() {
			j.failures.Add(1)
		}
		if j.options.SkipLost {
			lost.add(i, result.Outcome)
		}
		return j.options.FailFast && result.Failed()
	}
	plan.Emit = func(i int, result *Result) {
		if result == nil {
			result = new(kind.Unjudged(tests[i].Name, problem.SKIP, ""))
		}
		j.emit(*result)
		if j.afterResult != nil {
			j.afterResult()
		}
	}
	return schedule.Run(ctx, plan)
}

// twinKey returns what a case has in common with its twins, or "" if it is to be run in any event.
func (j *judging) twinKey(c keyedTest) string {
	if !j.options.RunOnce || j.submission.Outputs != nil || c.err != nil {
		return ""
	}
	return c.key()
}

// maxDetailed is how many failures keep their text, and how many other results.
const maxDetailed = 20

func (j *judging) emit(result Result) {
	if j.options.OnResult != nil {
		j.options.OnResult(result)
	}
	if result.Output != "" || result.Usage.Stderr != "" || result.Dialogue != "" {
		j.detailed[result.Failed()]++
		if j.detailed[result.Failed()] > maxDetailed {
			result.Output, result.Usage.Stderr, result.Dialogue, result.Excerpt = "", "", "", nil
		}
	}
	j.report.Results = append(j.report.Results, result)
}
