package runner

import (
	"context"
	"fmt"
	"sync"
	"time"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// Task is a problem on this machine: its programs, its tests and its score. It never changes, and is safe for
// concurrent use. Each part is made when it is first needed, and only once.
type Task struct {
	Runner  *Runner
	Problem *problem.Problem

	programs  *cache.Memo[*problem.Source, *Program] // its own, shared with every task that is derived from it
	tests     *once[[]keyedTest]                     // of its own cases
	evaluator func() *problem.Evaluator
	jury      once[*kind.Jury]
	timed     once[*Task]
	// calibration holds the results from which its time limit was derived, by the key of a program and then of a test.
	calibration map[string]map[string]Result
}

// once holds one value. An attempt that was cancelled does not count.
type once[V any] struct{ memo cache.Memo[struct{}, V] }

func (o *once[V]) get(compute func() (V, error)) (V, error) { return o.memo.Get(struct{}{}, compute) }

// Load returns the task of a problem, to which any [Overrides] have been applied. It runs nothing.
func (r *Runner) Load(p *problem.Problem) *Task {
	return r.load(p, &cache.Memo[*problem.Source, *Program]{})
}

func (r *Runner) load(p *problem.Problem, programs *cache.Memo[*problem.Source, *Program]) *Task {
	evaluator := sync.OnceValue(func() *problem.Evaluator { return problem.NewEvaluator(p) })
	return &Task{Runner: r, Problem: p, programs: programs, tests: &once[[]keyedTest]{}, evaluator: evaluator}
}

// For returns the task of a variant of the problem, which builds no program again.
func (t *Task) For(variant *problem.Problem) *Task { return t.Runner.load(variant, t.programs) }

// WithTimeLimit returns a task with the same tests and another time limit.
func (t *Task) WithTimeLimit(limit time.Duration) *Task {
	p := t.Problem.WithTimeLimit(limit)
	return &Task{Runner: t.Runner, Problem: p, programs: t.programs, tests: t.tests, evaluator: t.evaluator}
}

// Build builds a submission; see [Runner.Build].
func (t *Task) Build(ctx context.Context, src problem.Source, options BuildOptions) (*Program, error) {
	return t.Runner.Build(ctx, t.Problem, src, options)
}

// BuildAhead builds the problem's own programs side by side. One that does not build is reported when it is needed.
func (t *Task) BuildAhead(ctx context.Context) {
	p := t.Problem
	var builds sync.WaitGroup
	build := func(src *problem.Source, role string) {
		builds.Go(func() { _, _ = t.own(ctx, src, role) }) // the task keeps the error
	}
	builds.Go(func() { _, _ = t.buildJury(ctx) })
	for i := range p.Validators {
		build(&p.Validators[i], "validator")
	}
	for _, g := range p.Groups {
		for _, v := range g.Validators {
			build(v.Program, "validator")
		}
	}
	build(p.Generator, "generator")
	build(p.Reference, program.Reference)
	builds.Wait()
}

// own returns one of the problem's own programs, built. Its role names it in errors.
func (t *Task) own(ctx context.Context, src *problem.Source, role string) (*Program, error) {
	if src == nil {
		return nil, fmt.Errorf("%s has no %s", t.Problem.ID, role)
	}
	return t.programs.Get(src, func() (*Program, error) { return t.Runner.host.BuildOwn(ctx, t.Problem, *src, role) })
}

func (t *Task) buildJury(ctx context.Context) (*kind.Jury, error) {
	build := func(src *problem.Source, role string) (*Program, error) { return t.own(ctx, src, role) }
	return t.jury.get(func() (*kind.Jury, error) { return kind.NewJury(t.Runner.host, t.Problem, build) })
}
