package grade

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/verify"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// inFlight is the number of submissions under way for each slot: while one is
// being read, hashed or checked, another is waiting to take the slot.
const inFlight = 3

// Progress is how far a batch has come.
type Progress struct {
	Stage       string // "judged" counts submissions, and the others students
	Done, Total int
	Left        time.Duration // 0 until there is an estimate
}

// batch is one call of Run.
type batch struct {
	*Plan
	loaded   []func() loaded // by task: it loads the problem once
	progress func(Progress)
	start    time.Time
	sampled  sync.Map // see [trials.note]

	mu           sync.Mutex
	now          Progress
	spent, ahead float64 // effort
}

// Run judges every submission, and completes the sheet. Its errors are cancellation and
// [ErrNoMatch]. progress is called after each submission, never twice at once.
func (plan *Plan) Run(ctx context.Context, progress func(Progress)) error {
	b := plan.newBatch(ctx, progress)
	var preparing sync.WaitGroup
	for _, load := range b.loaded {
		preparing.Go(func() { load() }) // every shard loads every problem, so that all describe it alike
	}
	plan.Sheet.Sandbox, plan.Sheet.Date = plan.runner.Sandbox(), b.start.Format(time.DateOnly)
	results := b.run(ctx, (*submission).hasSource)
	if preparing.Wait(); ctx.Err() != nil {
		return ctx.Err()
	}
	plan.fill(results, false)
	if !plan.hasMatch() {
		return ErrNoMatch
	}
	for i := range plan.Sheet.Problems {
		b.complete(ctx, i)
	}
	arrange(plan.Sheet)
	return ctx.Err()
}

// Ask runs only what it takes to know which marks are in doubt, and returns the questions that would settle them.
// It fills the sheet as Preview does.
func (plan *Plan) Ask(ctx context.Context, progress func(Progress)) ([]decisions.Question, error) {
	results := plan.newBatch(ctx, progress).run(ctx, (*submission).needsRun)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	plan.fill(results, true)
	arrange(plan.Sheet)
	return decisions.Join(plan.questions), nil
}

// Preview fills the sheet with what the names say, and runs nothing.
func (plan *Plan) Preview() {
	files := plan.listNameless(nil)
	for _, st := range plan.students {
		st.placeNothing()
		st.doubtUnread(files)
	}
	plan.fill(nil, true)
	arrange(plan.Sheet)
}

func (plan *Plan) newBatch(ctx context.Context, progress func(Progress)) *batch {
	b := &batch{Plan: plan, progress: progress, start: time.Now()}
	for _, t := range plan.contest.Tasks {
		b.loaded = append(b.loaded, sync.OnceValue(func() loaded { return b.load(ctx, t) }))
	}
	return b
}

// run places every source, and then judges the submissions that are wanted, the slowest languages first.
func (b *batch) run(ctx context.Context, isWanted func(*submission) bool) map[*submission]record.Graded {
	files := b.listNameless(b.newTrials(ctx))
	b.each(ctx, len(b.students), "placed", func(i int, trials *trials) float64 {
		placing{b.students[i], trials}.place()
		b.students[i].doubtUnread(files)
		return 0
	})
	var wanted []*submission
	efforts := map[*submission]float64{}
	for _, st := range b.students {
		for _, s := range filter(st.submissions, isWanted) {
			first := s.chosen
			if first == nil {
				first = &s.tries[0]
			}
			wanted = append(wanted, s)
			efforts[s] = 1 + b.runner.Traits(b.contest.Tasks[s.task].Problem, first.Language).Effort
			b.ahead += efforts[s]
		}
	}
	slices.SortStableFunc(wanted, func(x, y *submission) int { return cmp.Compare(efforts[y], efforts[x]) })
	judged := make([]record.Graded, len(wanted))
	b.each(ctx, len(wanted), "judged", func(i int, trials *trials) float64 {
		judged[i] = (&judging{trials: trials, submission: wanted[i]}).run()
		return efforts[wanted[i]]
	})
	results := map[*submission]record.Graded{}
	for i, s := range wanted {
		results[s] = judged[i]
	}
	b.each(ctx, len(b.students), "checked", func(i int, trials *trials) float64 {
		placing{b.students[i], trials}.findSwapped(results)
		return 0
	})
	return results
}

// each does n jobs side by side, until it is cancelled. A job returns its effort.
func (b *batch) each(ctx context.Context, n int, stage string, job func(i int, trials *trials) float64) {
	b.now, b.start = Progress{Stage: stage, Total: n}, time.Now()
	b.progress(b.now)
	var running errgroup.Group
	running.SetLimit(inFlight * b.runner.Jobs())
	for i := 0; i < n && ctx.Err() == nil; i++ {
		running.Go(func() error {
			trials := b.newTrials(ctx)
			trials.isLast = n-i <= b.runner.Jobs()
			effort := job(i, trials)
			b.count(trials.work, effort)
			return nil
		})
	}
	_ = running.Wait() // no job fails
}

// complete describes a task as it was judged. It is disputed on the cases whose stored answer fails a submission and the reference alike.
func (b *batch) complete(ctx context.Context, task int) {
	loaded, about := b.loaded[task](), &b.Sheet.Problems[task]
	hash := about.Hash
	*about = describe(Task{loaded.Problem, loaded.err})
	about.Hash = hash
	wrong := map[string]bool{}
	for _, e := range b.Sheet.Results {
		if e.Problem != about.ID {
			continue
		}
		e.NoteWrong(wrong)
		if about.Templates[e.Language] == "" {
			text, _ := b.runner.Template(loaded.Problem, e.Language) // many languages have none
			addTemplate(about, e.Language, text)
		}
	}
	names := verify.Disputed(ctx, loaded.Task, loaded.Problem.Cases, wrong)
	about.Disputed = slices.Sorted(slices.Values(names)) // as merging leaves them
}

func addTemplate(t *record.Task, language, text string) {
	if text == "" {
		return
	} else if t.Templates == nil {
		t.Templates = map[string]string{}
	}
	t.Templates[language] = text
}

// loaded is a problem with its tests and its time limit, or the reason why it has none.
type loaded struct {
	*runner.Task
	tests   []problem.Test
	samples func() []problem.Case
	err     error
}

func (b *batch) load(ctx context.Context, t Task) loaded {
	l := loaded{Task: b.runner.Load(t.Problem), err: t.Err}
	if l.err == nil {
		l.tests, l.err = l.Tests(ctx)
	}
	if l.err != nil {
		return l
	}
	timed, err := l.Timed(ctx)
	if err != nil {
		return loaded{Task: l.Task, err: err}
	}
	return loaded{Task: timed, tests: l.tests, samples: sync.OnceValue(func() []problem.Case { return samplesOf(l.tests) })}
}

func (b *batch) count(work workDone, effort float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.Sheet.CasesRun += work.run
	b.Sheet.CasesReused += work.reused
	b.now.Done, b.ahead = b.now.Done+1, b.ahead-effort
	if work.run > 0 || work.built { // what was remembered says nothing of the pace
		b.spent += effort
	}
	if b.spent > 0 {
		b.now.Left = time.Duration(float64(time.Since(b.start)) * b.ahead / b.spent)
	}
	b.progress(b.now)
}
