// Package harden finds the cases that a problem lacks.
//
// It gathers suspects: mutants of the right solutions, and the problem's own wrong ones. For each that
// passes today's cases it looks for an input that fails it. Few of those inputs are kept, beside the
// largest of each shape and any that reach a bound. Each stage has a share of the time, and passes on what it leaves.
package harden

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/cpjudge/judge/internal/mutant"
	"example.com/cpjudge/judge/internal/stress"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// Options bound the work.
type Options struct {
	Seed     uint64
	MaxSize  int
	Template problem.Case // that new inputs are validated and judged as
	For      time.Duration
	Groups   []string // that new cases will join; with none, each joins all that allow it
	// OnProgress is called from any goroutine, one call at a time.
	OnProgress func(stage string, done int)
}

// Suspect is a solution that ought to fail.
type Suspect struct {
	mutant.Mutant                 // for one of the problem's own, it has only Source and Program
	Want          problem.Verdict // what one of those should get; "" if any failure will do
	Group         string          // in which it should fail, if its author says; it is a suspect once for each
	CaughtBefore  bool
	CaughtBy      *Case // a new case, if one fails it

	original *solution
	solves   []string // the groups in which it must not fail
	catchers []*Case
	witness  *stress.Failure
	tried    int // of the search's inputs
	met      int // of the cases for bounds, and the largest
	spent    time.Duration
	isBusy   bool

	hasMetInputs bool // of the search
}

// IsMutant reports whether the judge made it.
func (s *Suspect) IsMutant() bool { return s.original != nil }

// Survives reports whether no case catches it, old or new.
func (s *Suspect) Survives() bool { return !s.CaughtBefore && s.CaughtBy == nil }

// Case is an input that all the right solutions agree on.
type Case struct {
	problem.Case        // resolved
	Reason       string // "catches", "largest" or "bound"
	About        string // the suspect's kind, the shape or the bound
	Bytes        int64
	IsLarge      bool // so it is best stored as its Generate
	NeedsGroup   bool // in another group than its own, Generate would give another input
	Catches      []*Suspect
}

// Disagreement is a valid input on which a right solution fails.
type Disagreement struct {
	problem.Case
	Source string
	Result runner.Result
}

// Report is what was found.
type Report struct {
	Suspects      []*Suspect
	Dropped       int // mutants that did not build
	Cases         []*Case
	Disagreements []Disagreement
	Notes         []string
	// Untested says what could not be done, so that the problem may lack more cases.
	Untested []string
	// Fault is the first failure of the problem's generator, validators or jury.
	Fault   error
	Elapsed time.Duration
}

// IsComplete reports whether every stage did its work, and every one of the problem's own wrong submissions is caught.
func (r *Report) IsComplete() bool {
	passes := slices.ContainsFunc(r.Suspects, func(s *Suspect) bool { return !s.IsMutant() && s.Survives() })
	return !passes && r.Fault == nil && len(r.Untested)+len(r.Disagreements) == 0
}

type hardener struct {
	Options
	task    *runner.Task
	problem *problem.Problem
	start   time.Time

	stored  []problem.Case // resolved, from the smallest
	right   []*solution    // the reference comes first
	largest []*Case
	unmade  []request // of the largest
	bounds  []*Case
	pools   map[string]*pool // by the group of the suspects that meet them
	known   sync.Map         // the digests of inputs that need no further case

	hasLargest atomic.Bool // one of those inputs was usable, or is a case already

	mu       sync.Mutex
	report   Report
	filtered error // why the first input was left out that no program is to blame for
}

// Run hardens a problem that can generate, and whose time limit is known. When it is cancelled, it returns what it has.
func Run(ctx context.Context, task *runner.Task, options Options) (*Report, error) {
	p := task.Problem
	h := &hardener{Options: options, task: task, problem: p, pools: map[string]*pool{"": {}}}
	for _, g := range p.Groups {
		h.pools[g.Name] = &pool{group: g.Name}
	}
	h.pools[h.Template.Group] = h.pools[""]
	if err := h.prepare(ctx); err != nil {
		return nil, err
	}
	h.start, h.unmade = time.Now(), h.requests()
	for _, stage := range []struct {
		until float64 // of the whole time
		run   func(context.Context)
	}{
		{0.3, h.makeLargest}, {0.33, h.reachBounds}, {0.55, h.makeMutants}, {0.7, h.search},
		// The search never ends while a mutant is no mistake, so any largest cases that are left come before more of it.
		{0.85, h.makeLargest}, {0.88, h.search}, {0.96, h.shrink}, {1, h.crossCheck},
	} {
		limited, cancel := context.WithDeadline(ctx, h.start.Add(time.Duration(stage.until*float64(h.For))))
		stage.run(limited)
		cancel()
	}
	if h.report.Fault != nil && len(h.largest)+len(h.pools[""].inputs)+len(h.report.Disagreements) == 0 {
		return nil, h.report.Fault
	}
	h.shrinkDisagreements(ctx)
	h.noteUntested()
	h.checkGenerator(ctx)
	h.choose()
	h.report.Elapsed = time.Since(h.start)
	return &h.report, nil
}

// noteUntested says which stages fell short.
func (h *hardener) noteUntested() {
	if h.filtered != nil {
		h.note("some inputs were left out: %v", h.filtered)
	}
	if len(h.unmade) > 0 {
		h.untested("there was no time for %d of the largest cases; raise --for", len(h.unmade))
	} else if !h.hasLargest.Load() {
		h.untested("none of the largest inputs could be used")
	}
	unsearched := slices.DeleteFunc(h.survivors(), func(s *Suspect) bool { return s.hasMetInputs })
	if small := h.pools[""]; len(small.inputs) == 0 && small.asked == maxAsked {
		h.untested("none of the small inputs could be used")
	} else if len(small.inputs) == 0 {
		h.untested("there was no time for any small input; raise --for")
	} else if len(unsearched) > 0 {
		h.untested("%d of the survivors met no small input; raise --for", len(unsearched))
	}
}

func (h *hardener) note(format string, args ...any) { h.say(&h.report.Notes, format, args...) }

func (h *hardener) untested(format string, args ...any) { h.say(&h.report.Untested, format, args...) }

// say adds a line to a list of the report's, once.
func (h *hardener) say(list *[]string, format string, args ...any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if line := fmt.Sprintf(format, args...); !slices.Contains(*list, line) {
		*list = append(*list, line)
	}
}

func (h *hardener) progress(stage string, done int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.OnProgress(stage, done)
}

// blame saves the first error of each sort, unless time ran out, and reports whether there was any.
func (h *hardener) blame(ctx context.Context, err error) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case err == nil, ctx.Err() != nil:
	case errors.Is(err, errKnown), errors.Is(err, errDisputed), errors.Is(err, errElsewhere):
	case errors.Is(err, input.ErrFiltered), errors.Is(err, errInvalidAnswer) && h.problem.Generator == nil:
		h.filtered = cmp.Or(h.filtered, err)
	default:
		h.report.Fault = cmp.Or(h.report.Fault, err)
	}
	return err != nil
}

// each does jobs side by side, in order, until they or the time run out.
func (h *hardener) each(ctx context.Context, stage string, n int, job func(i int)) {
	next := make(chan int, n)
	for i := range n {
		next <- i
	}
	close(next)
	h.workers(func() {
		for i := range next {
			if ctx.Err() == nil {
				h.progress(stage, i)
				job(i)
			}
		}
	})
}

func (h *hardener) workers(work func()) {
	var all sync.WaitGroup
	for range h.task.Runner.Jobs() {
		all.Go(work)
	}
	all.Wait()
}

// survivors returns the suspects that nothing has caught.
func (h *hardener) survivors() []*Suspect {
	return slices.DeleteFunc(slices.Clone(h.report.Suspects), func(s *Suspect) bool { return s.CaughtBefore || s.catchers != nil })
}
