// Package harden finds the cases that a problem lacks.
//
// It gathers suspects: mutants of the right solutions, and the problem's own wrong ones. For each that
// passes today's cases it looks for an input that fails it. Few of those inputs are kept, beside the
// largest of each shape and any that reach a bound. Each stage has a share of the time, and passes on what it leaves.
package harden

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/mutant"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner/problem"
)

// Options bound the work.
type Options struct {
	search.Maker
	For    time.Duration
	Groups []string // that new cases will join; with none, each joins all that allow it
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
	solves   []string        // the groups in which it must not fail
	catchers []*Case         // the new cases that it fails
	failure  *search.Failure // on a small input
	spent    time.Duration

	smallTried, keptTried int // how many it has met of the small inputs, and of the cases that are always kept
	isBusy, hasMetSmall   bool
}

// IsMutant reports whether the judge made it.
func (s *Suspect) IsMutant() bool { return s.original != nil }

// Survives reports whether no case catches it, old or new.
func (s *Suspect) Survives() bool { return !s.CaughtBefore && s.CaughtBy == nil }

// Case is an input that all the right solutions agree on.
type Case struct {
	*search.Candidate
	Name       string
	Reason     string // "catches", "largest" or "bound"
	About      string // the suspect's kind, the shape or the bound
	IsLarge    bool   // so it is best stored as its Generate
	NeedsGroup bool   // in another group than its own, Generate would give another input
	Catches    []*Suspect
}

// Disagreement is a valid input on which a right solution fails.
type Disagreement struct {
	*search.Failure
	*Suspect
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

// IsComplete reports whether every stage did its work, and each of the problem's own wrong submissions is caught.
func (r *Report) IsComplete() bool {
	passes := slices.ContainsFunc(r.Suspects, func(s *Suspect) bool { return !s.IsMutant() && s.Survives() })
	return !passes && r.Fault == nil && len(r.Untested)+len(r.Disagreements) == 0
}

type hardener struct {
	Options
	problem *problem.Problem

	stored  []*search.Candidate // from the smallest
	right   []*solution         // the reference comes first
	largest []*Case
	unmade  []request // of the largest
	bounds  []*Case
	pools   map[string]*pool // by the group of the suspects that meet them
	known   sync.Map         // the digests of inputs that need no further case

	hasLargest atomic.Bool // one of those inputs was usable, or is a case already

	mu      sync.Mutex
	report  Report
	leftOut error // why the first input was left out for which no program is at fault
}

// Run hardens a problem that can generate, and whose time limit is known. When it is cancelled, it returns what it has.
func Run(ctx context.Context, options Options) (*Report, error) {
	h := &hardener{Options: options, problem: options.Task.Problem, pools: map[string]*pool{"": {}}}
	for _, g := range h.problem.Groups {
		h.pools[g.Name] = &pool{group: g.Name}
	}
	h.pools[h.Template.Group] = h.pools[""]
	h.unmade = h.requests()
	if err := h.prepare(ctx); err != nil {
		return nil, err
	}
	start := time.Now()
	for _, stage := range []struct {
		until float64 // of the whole time
		run   func(context.Context)
	}{
		{0.3, h.makeLargest}, {0.33, h.reachBounds}, {0.55, h.makeMutants}, {0.7, h.search},
		// The search never ends while a mutant is no mistake, so the rest of the largest come before more of it.
		{0.85, h.makeLargest}, {0.88, h.search}, {0.96, h.shrink}, {1, h.crossCheck},
	} {
		limited, cancel := context.WithDeadline(ctx, start.Add(time.Duration(stage.until*float64(h.For))))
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
	h.report.Elapsed = time.Since(start)
	return &h.report, nil
}

// noteUntested says which stages fell short.
func (h *hardener) noteUntested() {
	if h.leftOut != nil {
		h.report.Notes = append(h.report.Notes, fmt.Sprint("some inputs were left out: ", h.leftOut))
	}
	if len(h.unmade) > 0 {
		h.untested("there was no time for %d of the largest cases; raise --for", len(h.unmade))
	} else if !h.hasLargest.Load() {
		h.untested("none of the largest inputs could be used")
	}
	unsearched := lists.Filter(h.report.Suspects, func(s *Suspect) bool { return s.isUncaught() && !s.hasMetSmall })
	if small := h.pools[""]; len(small.inputs) == 0 && small.asked == maxAsked {
		h.untested("none of the small inputs could be used")
	} else if len(small.inputs) == 0 {
		h.untested("there was no time for any small input; raise --for")
	} else if len(unsearched) > 0 {
		h.untested("%d of the survivors met no small input; raise --for", len(unsearched))
	}
}

// untested adds a line to the report, once.
func (h *hardener) untested(format string, args ...any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if line := fmt.Sprintf(format, args...); !slices.Contains(h.report.Untested, line) {
		h.report.Untested = append(h.report.Untested, line)
	}
}

func (h *hardener) progress(stage string, done int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.OnProgress(stage, done)
}

// recordError saves the first error in its place, unless time ran out.
func (h *hardener) recordError(ctx context.Context, first *error, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if ctx.Err() == nil {
		*first = cmp.Or(*first, err)
	}
}

// each does n jobs side by side, in order, until they or the time run out.
func (h *hardener) each(ctx context.Context, n int, job func(i int)) {
	search.Loop[int]{Jobs: h.Task.Runner.Jobs(), Run: func(_ context.Context, i int) bool {
		job(i)
		return false
	}}.Over(ctx, func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	})
}

func (s *Suspect) isUncaught() bool { return !s.CaughtBefore && s.catchers == nil }
