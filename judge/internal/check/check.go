// Package check looks for a reason why a solution would not pass, with or without a reference.
//
// After the samples, each stage is a search with a share of the time: small inputs on the debug build, the largest on
// the real one, and the reference's answers. The later ones make a start while the debug build is compiled.
// If those find nothing, the debug build gets the largest inputs too.
package check

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Options say what is checked, and for how long.
type Options struct {
	search.Maker
	Source  problem.Source
	Build   runner.BuildOptions
	Program *runner.Program // the real build
	For     time.Duration
	// Only, if set, is the one input to try, in place of the samples and the search.
	Only *string
	// OnStage is called as each ends, and OnProgress often. Both are called from one goroutine.
	OnStage    func(*Stage)
	OnProgress func(*Stage, search.Progress)
}

// The stages, in their order. Small is called Debug where the language has a debug build.
const (
	Samples = "samples"
	Debug   = "debug"
	Small   = "small"
	Largest = "largest"
	Answers = "answers"
	Checked = "checked"
)

// Stage is one way to try the solution, with what that showed.
type Stage struct {
	Name string
	*search.Report

	search *search.Search
	source search.Source
	share  float64 // of the time
}

func (s *Stage) hasDebugBuild() bool { return s.Name == Debug || s.Name == Checked }

// Report is the outcome of a check.
type Report struct {
	Stages []*Stage // those that have ended
	// Last is the stage with a failure or a fault; nil if there is none.
	Last *Stage
	// NeedsDebug means that only the debug build fails.
	NeedsDebug bool
	// Of the rounds, so many had different inputs, and so many of those had their answers compared.
	Runs, Different, Compared int
	// Time and Memory are the most that the real build used.
	Time    time.Duration
	Memory  int64
	Notes   []string
	Elapsed time.Duration
}

type checker struct {
	Options
	report   Report
	start    time.Time
	literals search.Literals
	// unanswered makes inputs for the stages that compare nothing.
	unanswered search.Maker
	debug      func() *runner.Program // waits for that build; nil if there is none
	unchecked  atomic.Int64           // inputs that the debug build could not finish, so that the real one ran
	// answers has the reference, if there is one.
	small, largest, answers *Stage
}

// Run checks a solution to a problem that can generate, and whose time limit is known.
func Run(ctx context.Context, options Options) (*Report, error) {
	c := &checker{Options: options, start: time.Now(), unanswered: options.Maker}
	c.unanswered.Task = c.Task.For(c.Task.Problem.Unanswered())
	if p := c.Task.Problem; p.Talks() && p.MakesAnswers() || p.IsMultiPass() { // its jury cannot run without them
		c.unanswered.Task = c.Task
	}
	if uncompiled := search.Uncompiled(c.Program); uncompiled != nil {
		return &Report{Last: &Stage{Name: Samples, Report: uncompiled}}, nil
	}
	if c.Only == nil {
		if err := c.judgeSamples(ctx); err != nil {
			return nil, err
		}
	}
	if c.report.Last == nil {
		c.search(ctx)
	}
	c.sumUp()
	return &c.report, ctx.Err()
}

func (c *checker) search(ctx context.Context) {
	isBuilt, stop := c.startDebugBuild(ctx)
	defer stop()
	c.literals = c.LiteralsOf(c.Source)
	c.answers, c.largest = c.answersStage(ctx), c.largestStage(ctx)
	compares := c.Task.Problem.MakesAnswers()
	if c.Task.Runner.Jobs() == 1 { // nothing can run beside the build, so its time does not count
		began := time.Now()
		c.debug()
		c.start = c.start.Add(time.Since(began))
	}
	// Most wrong answers show at once, so they are not kept waiting.
	if compares && c.Only == nil && c.answers.search.RunCautiously(ctx, c.literals, c.For/4) {
		c.end(ctx, c.answers)
		return
	} else if compares && !c.run(ctx, c.answers, c.For/10) {
		return
	}
	for tried := -1; !isBuilt() && tried < c.largest.Runs && c.largest.Elapsed < c.shareOf(c.largest); {
		tried = c.largest.Runs
		if !c.run(ctx, c.largest, c.For/20) {
			return
		}
	}
	c.small = c.smallStage(ctx)
	stages := []*Stage{c.small, c.largest}
	if compares {
		stages = append(stages, c.answers)
	}
	for i, stage := range stages {
		limit := c.shareOf(stage) - stage.Elapsed
		if i == len(stages)-1 {
			limit = c.For - time.Since(c.start)
		}
		if !c.run(ctx, stage, max(limit, c.shareOf(stage)/4-stage.Elapsed)) {
			return
		}
		c.end(ctx, stage)
	}
	if c.small.Name == Debug && c.Only == nil && c.largest.Bytes > smallBytes {
		if checked := c.checkedStage(ctx); c.run(ctx, checked, c.For/checkedPart) {
			c.add(checked)
		}
	}
}

// shareOf divides the time among the stages that there are.
func (c *checker) shareOf(stage *Stage) time.Duration {
	all := smallShare + largestShare
	if c.Task.Problem.MakesAnswers() {
		all += answersShare
	}
	return time.Duration(stage.share / all * float64(c.For))
}

// run goes on with a stage, and reports whether the check goes on too.
func (c *checker) run(ctx context.Context, stage *Stage, limit time.Duration) bool {
	if limit > 0 || stage.Elapsed == 0 {
		stage.search.Run(ctx, stage.source, limit)
	}
	if stage.Found == nil && stage.Fault == nil {
		return ctx.Err() == nil
	}
	c.report.Last = nil // a failure matters more than an earlier stage that could not tell
	c.end(ctx, c.orSmaller(ctx, stage))
	return false
}

// orSmaller gives small inputs a brief turn, if the largest crashed before they had one. The real build often gets away
// with a bad index unless it is far out, so that its failure does not shrink.
func (c *checker) orSmaller(ctx context.Context, stage *Stage) *Stage {
	if stage != c.largest || c.small != nil || stage.Found == nil || !stage.Found.Result.Usage.ShowsBug() {
		return stage
	}
	c.small = c.smallStage(ctx)
	c.small.search.Run(ctx, c.small.source, min(c.For/2, time.Second))
	if c.small.Found == nil {
		return stage
	}
	return c.small
}

func (c *checker) end(ctx context.Context, stage *Stage) {
	if f := stage.Found; c.Only != nil || f != nil && f.Result.Usage.Limit != "" {
		stage.search.ShrinkFor = 0 // each try at a limit would take all of that
	}
	if c.Only == nil || stage.Found != nil {
		stage.search.Finish(ctx)
	}
	if ctx.Err() != nil {
		return
	}
	if stage.Shrunk != nil {
		c.explain(ctx, stage)
	}
	c.add(stage)
}

func (c *checker) add(stage *Stage) {
	if c.report.Last == nil && (stage.Shrunk != nil || stage.Fault != nil) {
		c.report.Last = stage
	}
	c.report.Stages = append(c.report.Stages, stage)
	c.OnStage(stage)
}

// sumUp counts every stage that has begun.
func (c *checker) sumUp() {
	report, inputs := &c.report, map[problem.Digest]bool{}
	for _, stage := range lists.Unique(append(slices.Clone(report.Stages), c.small, c.largest, c.answers)) {
		if stage == nil {
			continue
		}
		maps.Copy(inputs, stage.Inputs)
		report.Runs += stage.Runs
		if !stage.hasDebugBuild() {
			report.Time, report.Memory = max(report.Time, stage.Time), max(report.Memory, stage.Memory)
		}
		if stage.Name == Answers {
			report.Compared = max(0, len(stage.Inputs)-stage.Undecided)
		}
		if report.Last == nil || report.Last == stage {
			report.Notes = lists.Unique(append(report.Notes, stage.Notes...))
		}
	}
	if c.small != nil && c.small.Name == Small && len(c.Program.Language.DebugFlags) > 0 {
		const format = "%s has no debug build on this machine, so the real one ran; judge run --debug says why"
		report.Notes = append(report.Notes, fmt.Sprintf(format, c.Program.Name))
	}
	if n := int(c.unchecked.Load()); report.Last == nil && n > 0 && 2*n >= c.small.Runs {
		report.Notes = append(report.Notes, fmt.Sprintf("the debug build could not finish %d of its inputs, "+
			"so those ran with no run-time checks", n))
	}
	report.Different, report.Elapsed = len(inputs), time.Since(c.start)
}
