package grade

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/verify"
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

// batch is one call of Run or Ask.
type batch struct {
	*Plan
	ctx      context.Context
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
	var loading sync.WaitGroup
	for _, t := range plan.tasks { // every shard loads every problem, so that all describe it alike
		loading.Go(func() { _ = t.load(ctx, plan.runner) }) // the task keeps the error
	}
	plan.Sheet.Sandbox, plan.Sheet.Date = plan.runner.Sandbox(), time.Now().Format(time.DateOnly)
	(&batch{Plan: plan, ctx: ctx, progress: progress}).run((*submission).hasSource)
	loading.Wait()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	plan.fill(false)
	if !plan.hasMatch() {
		return ErrNoMatch
	}
	for _, t := range plan.tasks {
		plan.complete(ctx, t)
	}
	arrange(plan.Sheet)
	return ctx.Err()
}

// Ask runs only what it takes to know which marks are in doubt, and returns the questions that would settle them.
// It fills the sheet as Preview does.
func (plan *Plan) Ask(ctx context.Context, progress func(Progress)) ([]decisions.Question, error) {
	(&batch{Plan: plan, ctx: ctx, progress: progress}).run((*submission).needsRun)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	plan.fill(true)
	arrange(plan.Sheet)
	return decisions.Join(plan.questions), nil
}

// Preview fills the sheet with what the names say, and runs nothing.
func (plan *Plan) Preview() {
	files := plan.listNameless(nil)
	for _, m := range plan.students {
		m.placeNothing()
		m.doubtUnread(files)
	}
	plan.fill(true)
	arrange(plan.Sheet)
}

// run places every source, and then judges the submissions that are wanted, the slowest languages first.
func (b *batch) run(isWanted func(*submission) bool) {
	files := b.listNameless(b.newTrials())
	b.each(len(b.students), "placed", func(i int, trials *trials) {
		placing{b.students[i], trials}.place()
		b.students[i].doubtUnread(files)
	})
	var wanted []*submission
	efforts := map[*submission]float64{}
	for _, m := range b.students {
		for _, s := range lists.Filter(m.submissions, isWanted) {
			first := s.chosen
			if first == nil {
				first = &s.tries[0]
			}
			wanted = append(wanted, s)
			efforts[s] = 1 + b.runner.Traits(s.task.Problem, first.Language).Effort
			b.ahead += efforts[s]
		}
	}
	slices.SortStableFunc(wanted, func(x, y *submission) int { return cmp.Compare(efforts[y], efforts[x]) })
	b.each(len(wanted), "judged", func(i int, trials *trials) {
		s := wanted[i]
		trials.effort = efforts[s]
		s.graded, s.isJudged = (&judging{trials: trials, submission: s}).run(), true
	})
	b.each(len(b.students), "checked", func(i int, trials *trials) { placing{b.students[i], trials}.findSwapped() })
}

// each does n jobs side by side, until it is cancelled.
func (b *batch) each(n int, stage string, job func(i int, trials *trials)) {
	b.now, b.start = Progress{Stage: stage, Total: n}, time.Now()
	b.progress(b.now)
	var running errgroup.Group
	running.SetLimit(inFlight * b.runner.Jobs())
	for i := 0; i < n && b.ctx.Err() == nil; i++ {
		running.Go(func() error {
			trials := b.newTrials()
			trials.isLast = n-i <= b.runner.Jobs()
			job(i, trials)
			b.count(trials)
			return nil
		})
	}
	_ = running.Wait() // no job fails
}

// complete describes a task as it was judged.
// It is disputed on the cases whose stored answer fails a submission and the reference alike.
func (plan *Plan) complete(ctx context.Context, t *task) {
	p, wrong := t.judge.Problem, map[string]bool{}
	t.describe(p, t.err)
	results := lists.Filter(plan.Sheet.Results, func(e record.Graded) bool { return e.Problem == t.ID })
	for _, e := range results {
		e.NoteWrong(wrong)
	}
	t.column.Templates = map[string]string{}
	for language := range lists.Set(lists.Map(results, func(e record.Graded) string { return e.Language })) {
		if text, _ := plan.runner.Template(p, language); text != "" { // many languages have none
			t.column.Templates[language] = text
		}
	}
	t.column.Disputed = slices.Sorted(slices.Values(verify.Disputed(ctx, t.judge, p.Cases, wrong))) // as merging does
}

func (b *batch) count(work *trials) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.Sheet.CasesRun += work.casesRun
	b.Sheet.CasesReused += work.casesReused
	b.now.Done, b.ahead = b.now.Done+1, b.ahead-work.effort
	if work.casesRun > 0 || work.hasBuilt { // what was remembered says nothing of the pace
		b.spent += work.effort
	}
	if b.spent > 0 {
		b.now.Left = time.Duration(float64(time.Since(b.start)) * b.ahead / b.spent)
	}
	b.progress(b.now)
}
