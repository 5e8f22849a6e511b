// Package stress looks for an input on which a submission fails, and makes it small.
//
// What it finds depends on the seed and not on the clock or the number of slots:
// a round's generator arguments follow from its number, work that ran side by
// side is believed in order, and shrinking is budgeted in tries.
package stress

import (
	"context"
	"strconv"
	"sync/atomic"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// Options bound a stress test.
type Options struct {
	Seed    uint64
	MaxSize int
	// Template gives each input its groups, and its flags for the checker and the validators.
	Template problem.Case
	// For is how long new rounds are started, and ShrinkFor the most that shrinking may take.
	For, ShrinkFor time.Duration
	// Guessed means that the problem's description is the judge's guess, which its statement may not bear out.
	Guessed bool
	// Files are given to the submission, beside any that the cases have.
	Files map[string]problem.Data
	// OnProgress, if set, is called often and from one goroutine.
	OnProgress func(Progress)
}

// Progress is how far a stress test has come.
type Progress struct {
	Rounds, Size int      // rounds passed, and the largest SIZE among them
	Waiting      string   // the role of a program that is holding up the search
	Best         *Failure // set while shrinking
	Tries        int
}

// Failure is an input on which the submission fails.
type Failure struct {
	Input, Answer string
	Answered      bool     // false where the problem needs no answer
	Generate      []string // the generator's arguments; nil once the input has been edited
	Result        runner.Result

	size int // the SIZE that it was generated with
}

// Case returns the failure as a case with no name.
func (f *Failure) Case() problem.Case {
	c := problem.Case{Input: problem.Text(f.Input)}
	if f.Answered {
		c.Answer = problem.Text(f.Answer)
	}
	return c
}

// Fault is a failure of anything but the submission.
type Fault struct {
	Role     string // such as "generator"
	Message  string
	Generate []string
	Input    string // empty if the generator gave none
}

// Report is the outcome of a stress test.
type Report struct {
	Runs    int // rounds in order, up to and including one that ended the search
	Size    int // the largest SIZE among those that judged the submission
	Elapsed time.Duration
	// Of the rounds, so many left their input out, and the others had so many different inputs.
	LeftOut, Different int
	// Found is the first failure and Shrunk the smallest. Both are nil if there is none.
	Found, Shrunk *Failure
	// Sound is the smallest that the problem's generator made or its validators accept. It is nil if there is none.
	Sound *Failure
	Fault *Fault
	// Inconclusive means that the fault is not that of one round, but says why the whole search shows too little.
	Inconclusive bool

	Tries int      // candidates tried while shrinking
	Notes []string // what limits the worth of the result
}

type tester struct {
	Options
	task        *runner.Task
	problem     *problem.Problem
	program     *runner.Program
	description *input.Description // nil if there is none
	guesser     *input.Description // nil if the problem can generate
	tally       tally
	report      Report
	slowest     time.Duration // that the problem's own programs have taken over a round
	warm        atomic.Bool   // the submission may have a warm start
}

// Run stress-tests a built program. p must be able to generate, or have a function. Only cancellation is an error.
func Run(ctx context.Context, task *runner.Task, program *runner.Program, options Options) (*Report, error) {
	if program.Failure != "" {
		f := &Failure{Result: runner.Result{Outcome: problem.Outcome{Verdict: problem.CE, Message: program.Failure}}}
		return &Report{Found: f, Shrunk: f}, nil
	}
	t := newTester(task, program, options)
	if p := task.Problem; !p.CanGenerate() {
		arguments, _ := p.Function.Types()
		var err error
		t.guesser, err = input.GuessFunction(arguments, inputsOf(p))
		if err != nil {
			return nil, err
		}
	}
	t.search(ctx)
	if t.report.Found != nil {
		t.shrink(ctx)
	} else if t.report.Fault == nil {
		t.conclude(ctx)
	}
	t.noteGuesses()
	return &t.report, ctx.Err()
}

// Shrink returns a failure that is as small as the time allows, and still sound. The one given came from the generator.
func Shrink(ctx context.Context, task *runner.Task, program *runner.Program, found *Failure, options Options) *Failure {
	t := newTester(task, program, options)
	found.size, _ = strconv.Atoi(found.Generate[1]) // the caller made it
	t.report.Found = found
	t.shrink(ctx)
	return t.report.Sound
}

func newTester(task *runner.Task, program *runner.Program, options Options) *tester {
	if options.OnProgress == nil {
		options.OnProgress = func(Progress) {}
	}
	p := task.Problem
	t := &tester{Options: options, task: task, problem: p, program: program}
	t.warm.Store(program.Language.StartsWarm() && !p.Talks())
	t.description, _ = p.Description(t.Template.Groups()...) // generating or validating reports a mistake in it
	return t
}

// isGuessing reports whether the judge makes the inputs by what the examples look like.
func (t *tester) isGuessing() bool { return t.guesser != nil || t.Guessed }

// isChecked reports whether anything that the author gave says which inputs are valid.
func (t *tester) isChecked() bool {
	if len(t.problem.Validators) > 0 {
		return true
	}
	// The bounds that are assumed for a description say nothing of what a generator program keeps to.
	return t.description != nil && !t.Guessed && (t.problem.Generator == nil || t.description.Unbounded() == nil)
}

// Assumed returns the constraints that generated inputs keep to where the problem's description gives no bounds.
func Assumed(p *problem.Problem, template problem.Case) (constraints []string) {
	description, _ := p.Description(template.Groups()...) // generating reports a mistake in it
	if description == nil || p.Generator != nil {
		return nil
	}
	return description.Assumed()
}

func (t *tester) note(text string) { t.report.Notes = append(t.report.Notes, text) }
