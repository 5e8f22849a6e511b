// Package harden finds cases that make a problem's tests stronger.
//
// It keeps a few small inputs whose answers differ, a few of the largest, and any that reach a bound. For each of the
// problem's own wrong submissions that still passes, it then looks for an input that fails it. Each stage has a share
// of the time, and passes on what it leaves.
package harden

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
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

// Suspect is one of the problem's own submissions.
type Suspect struct {
	Source       string
	Program      *runner.Program
	Want         problem.Verdict // "" if any failure will do
	Group        string          // in which it should fail, if its author says; it is a suspect once for each
	CaughtBefore bool
	CaughtBy     *Case // a new case, if one fails it

	solves   []string        // the groups in which it must not fail
	catchers []*Case         // the new cases that it fails
	failure  *search.Failure // on a small input
	effort
}

// Survives reports whether no case catches it, old or new.
func (s *Suspect) Survives() bool { return !s.CaughtBefore && s.CaughtBy == nil }

// Case is an input that all the right solutions agree on.
type Case struct {
	*search.Candidate
	Name     string
	Reason   string // "catches", "varied", "largest" or "bound"
	About    string // the suspect, the shape or the bound
	IsRecipe bool   // it is best stored as its Generate
	Catches  []*Suspect
}

// Disagreement is a valid input on which a right solution fails.
type Disagreement struct {
	*search.Failure
	*Suspect
}

// Report is what was found.
type Report struct {
	Suspects      []*Suspect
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
	passes := slices.ContainsFunc(r.Suspects, (*Suspect).Survives)
	return !passes && r.Fault == nil && len(r.Untested)+len(r.Disagreements) == 0
}

type hardener struct {
	Options
	problem *problem.Problem

	stored   []*search.Candidate // from the smallest
	right    []*Suspect          // the reference comes first
	kept     []*Case             // whatever they catch
	literals search.Literals
	pools    map[string][]*search.Candidate // the small inputs, by the group of the suspects that meet them
	largest  map[string][]*search.Candidate // by group
	known    map[problem.Digest]bool        // the inputs that need no further case

	isExplored bool // the small inputs were not cut short by the clock

	mu        sync.Mutex
	report    Report
	leftOut   error // why the first input was left out for which no program is at fault
	rejection error // the first by a validator program, of what the description gave
}

// Run hardens a problem that can generate, and whose time limit is known. When it is cancelled, it returns what it has.
func Run(ctx context.Context, options Options) (*Report, error) {
	h := &hardener{
		Options: options, problem: options.Task.Problem, known: map[problem.Digest]bool{},
		pools: map[string][]*search.Candidate{}, largest: map[string][]*search.Candidate{},
	}
	if err := h.prepare(ctx); err != nil {
		return nil, err
	}
	start, kept := time.Now(), 0.97 // the share for the cases that are kept whatever they catch
	if slices.ContainsFunc(h.report.Suspects, (*Suspect).isUncaught) {
		kept = 0.6
	}
	for _, stage := range []struct {
		until float64 // of the whole time
		run   func(context.Context)
	}{
		{0.1 * kept, h.explore}, {0.2 * kept, h.keepVaried}, {0.5 * kept, h.makeLargest}, {0.95 * kept, h.keepLargest},
		{kept, h.reachBounds}, {max(kept, 0.95), h.search}, {1, h.shrink},
	} {
		limited, cancel := context.WithDeadline(ctx, start.Add(time.Duration(stage.until*float64(h.For))))
		stage.run(limited)
		cancel()
	}
	h.crossCheck(ctx)
	if h.report.Fault != nil && len(h.kept)+len(h.pools[""])+len(h.report.Disagreements) == 0 {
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
	if h.rejection != nil && len(h.kept) == 0 {
		h.untested("%v", h.rejection)
	} else if len(h.pools[""]) == 0 && h.isExplored {
		h.untested("none of the small inputs could be used")
	} else if len(h.pools[""]) == 0 {
		h.untested("there was no time for any small input; raise --for")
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
