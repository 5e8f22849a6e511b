package harden

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/cpjudge/judge/internal/mutant"
	"example.com/cpjudge/judge/internal/stress"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

const (
	// A source gets so many mutants for each minute, but no fewer than for one.
	mutantsPerMinute = 60
	// A mutant that takes this many times as long as its original's slowest case, and this much more, is taken to loop.
	loopFactor, loopMargin = 5, 100 * time.Millisecond
)

// solution is the reference, or an accepted submission.
type solution struct {
	source  problem.Source
	program *runner.Program
	// slowest is its time on today's cases, and quickest that on the smallest of them.
	slowest, quickest time.Duration
}

// prepare builds the problem's solutions, and judges them on today's cases. The clock starts afterwards.
func (h *hardener) prepare(ctx context.Context) error {
	if err := h.resolveStored(ctx); err != nil {
		return err
	}
	all := []problem.Submission{{Source: *h.problem.Reference, Want: problem.AC}}
	for _, s := range h.problem.Submissions {
		if s.Source.Name != h.problem.Reference.Name && s.Want != problem.CE {
			all = append(all, s)
		}
	}
	programs, reports, errs := make([]*runner.Program, len(all)), make([]*runner.Report, len(all)), make([]error, len(all))
	h.each(ctx, "judging the submissions", len(all), func(i int) {
		if programs[i], errs[i] = h.task.Build(ctx, all[i].Source, runner.BuildOptions{}); errs[i] == nil {
			options := runner.JudgeOptions{Cases: h.stored, FailFast: true, Serial: true}
			if _, fails := statedGroups(all[i]); fails != nil { // each group needs its verdict
				options.FailFast, options.SkipLost = false, true
			}
			reports[i], errs[i] = h.task.Judge(ctx, programs[i], options)
		}
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for i, s := range all {
		if err := h.admit(s, programs[i], reports[i], errs[i]); err != nil && i == 0 {
			return fmt.Errorf("the reference %s %w; mend that first", s.Source.Name, err)
		} else if err != nil {
			h.untested("%s is left out, as it %v", s.Source.Name, err)
		}
	}
	return nil
}

func (h *hardener) admit(s problem.Submission, program *runner.Program, report *runner.Report, err error) error {
	switch {
	case err != nil:
		return fmt.Errorf("cannot be built: %w", err)
	case program.Failure != "":
		return fmt.Errorf("does not compile")
	case program.Outputs != nil:
		return fmt.Errorf("is no program")
	case len(report.Results) < len(h.stored):
		return fmt.Errorf("cannot be judged: %s", report.Message)
	}
	if i := slices.IndexFunc(report.Results, func(r runner.Result) bool { return r.Verdict == problem.JE }); i >= 0 {
		return fmt.Errorf("cannot be judged on the case %s: %s", report.Results[i].Case, report.Results[i].Message)
	}
	if s.Want != problem.AC {
		h.report.Suspects = append(h.report.Suspects, h.suspectsOf(s, program, report)...)
		return nil
	}
	if failure := slices.IndexFunc(report.Results, runner.Result.Failed); failure >= 0 {
		result := report.Results[failure]
		return fmt.Errorf("gets %s on the case %s", result.Verdict, result.Case)
	}
	right := &solution{source: s.Source, program: program}
	for i, result := range report.Results {
		if right.slowest = max(right.slowest, result.Usage.CPU); i == 0 {
			right.quickest = result.Usage.CPU
		}
	}
	h.right = append(h.right, right)
	return nil
}

// makeMutants keeps each mutant that there is time to judge on today's cases.
func (h *hardener) makeMutants(ctx context.Context) {
	// Quick programs come first, as more of their mutants can be tried.
	sources := slices.DeleteFunc(slices.Clone(h.right), func(s *solution) bool { return !mutant.Supports(h.task.Runner, h.problem, s.source) })
	slices.SortStableFunc(sources, func(a, b *solution) int {
		return cmp.Compare(a.quickest.Round(10*time.Millisecond), b.quickest.Round(10*time.Millisecond))
	})
	if len(sources) == 0 {
		h.untested("no right solution is one that mutants can be made of")
		return
	}
	made, most := make([][]*Suspect, len(sources)), int(mutantsPerMinute*max(1, h.For.Minutes()))
	var judged sync.Mutex
	count := 0
	h.each(ctx, "making mutants", len(sources), func(i int) {
		dropped, err := mutant.Build(ctx, h.task.Runner, h.problem, sources[i].source, most, func(m mutant.Mutant) bool {
			s := &Suspect{Mutant: m, original: sources[i]}
			failure, err := h.firstFailure(ctx, s, h.stored, sources[i].slowest)
			if s.CaughtBefore = failure != nil; !h.blame(ctx, err) {
				made[i] = append(made[i], s)
			}
			judged.Lock()
			defer judged.Unlock()
			count++
			h.progress("judging mutants", count)
			return ctx.Err() == nil
		})
		if err != nil && ctx.Err() == nil {
			h.untested("no mutants of %s: %v", sources[i].source.Name, err)
		}
		judged.Lock()
		defer judged.Unlock()
		h.report.Dropped += dropped
	})
	mutants := slices.Concat(made...)
	h.report.Suspects = append(h.report.Suspects, mutants...)
	if ctx.Err() != nil {
		h.untested("there was time for only %d of the mutants; raise --for", len(mutants))
	} else if len(mutants) == 0 {
		h.untested("no mutant could be made and built")
	}
}

// failure is a suspect's result on the case at an index.
type failure struct {
	index  int
	result runner.Result
}

// firstFailure returns nil if a suspect passes the cases. usual is how long its original takes on such; 0 gives it the whole limit.
func (h *hardener) firstFailure(ctx context.Context, s *Suspect, cases []problem.Case, usual time.Duration) (*failure, error) {
	if len(cases) == 0 {
		return nil, nil
	}
	task := h.task
	if s.IsMutant() && usual > 0 {
		task = task.WithTimeLimit(min(h.problem.Limits.Time, loopFactor*usual+loopMargin))
	}
	options := runner.JudgeOptions{FailFast: true, Serial: true, NoDialogue: true}
	for _, c := range cases {
		options.Cases = append(options.Cases, stress.WithFiles(c, s.Files))
	}
	report, err := task.Judge(ctx, s.Program, options)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(report.Results, runner.Result.Failed)
	switch {
	case len(report.Results) == 0:
		return nil, fmt.Errorf("%s cannot be judged: %s", s.Source, report.Message)
	case i < 0:
		return nil, nil
	case report.Results[i].Verdict == problem.JE:
		return nil, fmt.Errorf("%s cannot be judged: %s", s.Source, report.Results[i].Message)
	}
	return &failure{i, report.Results[i]}, nil
}
