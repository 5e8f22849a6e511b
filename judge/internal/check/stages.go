package check

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

const (
	// The stages divide the time in these parts.
	smallShare, largestShare, answersShare = 1.5, 3.5, 7.0
	// This part of the time comes on top, for the largest inputs on the debug build, unless even those are small.
	checkedPart, smallBytes = 5, 1 << 10
	// A debug build gets this part of the time for one input, after which the real build takes over.
	debugPatience = 20
)

// newStage returns one that tries a program on the candidates of a source, or else on the one input.
func (c *checker) newStage(
	name string, program *runner.Program, options search.Options, source func() search.Source,
) *Stage {
	stage := &Stage{Name: name}
	options.ShrinkFor, options.ShrinkFlag = max(time.Second, c.For/2), "--for"
	options.MayBeBrute = true
	options.OnProgress = func(now search.Progress) { c.OnProgress(stage, now) }
	stage.search = search.New(program, options)
	stage.Report = stage.search.Report()
	if c.Only != nil {
		stage.source = options.Listed(*c.Only)
	} else {
		stage.source = source()
	}
	return stage
}

func (c *checker) answersStage(ctx context.Context) *Stage {
	stage := c.newStage(Answers, c.Program, search.Options{Maker: c.Maker}, func() search.Source {
		return c.Explorer(ctx, c.literals).Hurried()
	})
	stage.share = answersShare
	return stage
}

func (c *checker) largestStage(ctx context.Context) *Stage {
	options := search.Options{Maker: c.unanswered, IsTimed: true, Confirm: c.ifLegal}
	stage := c.newStage(Largest, c.Program, options, func() search.Source { return c.unanswered.Climber(ctx, c.literals) })
	stage.share = largestShare
	return stage
}

// smallStage waits for the debug build.
func (c *checker) smallStage(ctx context.Context) *Stage {
	name, program, options := Small, c.Program, search.Options{Maker: c.unanswered, Confirm: c.ifLegal}
	options.Seed++ // so that it does not repeat the inputs whose answers are compared
	if debug := c.debug(); debug != nil {
		name, program, options.Task, options.Confirm = Debug, debug, c.debugTask(debug), c.ifReal
	}
	stage := c.newStage(name, program, options, func() search.Source {
		return options.Explorer(ctx, c.literals).Hurried()
	})
	stage.share = smallShare
	return stage
}

// checkedStage is for an overflow that takes a large input, as that of a count of pairs does.
func (c *checker) checkedStage(ctx context.Context) *Stage {
	options := search.Options{Maker: c.unanswered}
	options.Task = c.debugTask(c.debug())
	options.Confirm = func(ctx context.Context, f *search.Failure) (*search.Failure, error) {
		if !f.Result.Usage.ShowsBug() { // the real build has had its turn at the limits
			return nil, nil
		}
		return c.ifLegal(ctx, f)
	}
	return c.newStage(Checked, c.debug(), options, func() search.Source { return options.Climber(ctx, c.literals) })
}

// startDebugBuild sets c.debug. stop abandons the build, and waits for that.
func (c *checker) startDebugBuild(ctx context.Context) (isBuilt func() bool, stop func()) {
	if len(c.Program.Language.DebugFlags) == 0 {
		c.debug = func() *runner.Program { return nil }
		return func() bool { return true }, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var isDone atomic.Bool
	c.debug = sync.OnceValue(func() *runner.Program {
		defer isDone.Store(true)
		return search.DebugBuild(ctx, c.Task, c.Source, c.Build)
	})
	go c.debug()
	return isDone.Load, func() {
		cancel()
		c.debug()
	}
}

// debugTask has a time limit that, once a debug build has stretched it, is short.
func (c *checker) debugTask(debug *runner.Program) *runner.Task {
	task := c.unanswered.Task
	limits := task.Problem.Limits
	stretched, wanted := debug.Limits(limits).Time, max(time.Second/2, c.For/debugPatience)
	return task.WithTimeLimit(time.Duration(float64(limits.Time) * min(1, wanted.Seconds()/stretched.Seconds())))
}

// ifReal takes a failure of the debug build, and returns the one that counts, if any.
func (c *checker) ifReal(ctx context.Context, f *search.Failure) (_ *search.Failure, err error) {
	if !f.Result.Usage.ShowsBug() {
		c.unchecked.Add(1)
		f, err = c.onRealBuild(ctx, f.Candidate)
	}
	if f == nil {
		return nil, err
	}
	return c.ifLegal(ctx, f)
}

func (c *checker) onRealBuild(ctx context.Context, input *search.Candidate) (*search.Failure, error) {
	return search.Subject{Program: c.Program}.FirstFailure(ctx, c.unanswered.Task, runner.JudgeOptions{}, input)
}

// ifLegal takes a failure that had no answer to go by, and leaves out an input that the statement may forbid.
func (c *checker) ifLegal(ctx context.Context, f *search.Failure) (*search.Failure, error) {
	crashed := f.Result.Verdict == problem.RE && f.Result.Usage.Limit == ""
	if crashed && c.Task.Problem.Scoring == problem.Golf { // a right output excuses that, so only an answer can tell
		return nil, nil
	} else if c.Only != nil {
		return f, nil
	} else if excuse := c.answers.search.Excuse(ctx, f); excuse != "" {
		f.LeaveOut(excuse)
		return nil, nil
	}
	return f, nil
}

// explain tries a failing input on the other build. The debug one may name the line, and the real one may pass.
func (c *checker) explain(ctx context.Context, stage *Stage) {
	f := stage.Shrunk
	input := c.unanswered.Given(f.Text())
	if stage.hasDebugBuild() && f.Result.Usage.ShowsBug() {
		real, err := c.onRealBuild(ctx, input)
		c.report.NeedsDebug = real == nil && err == nil
	} else if f.Result.Usage.Limit == "" && c.debug() != nil {
		subject := search.Subject{Program: c.debug()}
		found, _ := subject.FirstFailure(ctx, c.debugTask(c.debug()), runner.JudgeOptions{}, input) // it only adds
		if found != nil && found.Result.Usage.ShowsBug() {
			f.Result.Usage.Stderr = found.Result.Usage.Stderr
		}
	}
}
