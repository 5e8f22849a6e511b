package search

import (
	"context"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Options bound a stress test.
type Options struct {
	Maker
	// For is how long new rounds are started, and ShrinkFor the most that shrinking may take.
	For, ShrinkFor time.Duration
	// OnProgress, if set, is called often and from one goroutine.
	OnProgress func(Progress)
}

// Progress is how far a stress test has come.
type Progress struct {
	Rounds, Size int      // rounds passed, and the largest SIZE among them
	Waiting      Role     // of a program that is holding up the search
	Best         *Failure // set while shrinking
	Tries        int
}

// Report is the outcome of a stress test.
type Report struct {
	Runs    int // rounds in order, up to and including one that ended the search
	Size    int // the largest SIZE among those that judged the submission
	Elapsed time.Duration
	// Of the rounds, so many left their input out, and the others had so many different inputs.
	LeftOut, Different int
	// Undecided is how many outputs differed from the answer, where that does not make them wrong.
	Undecided int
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

// Stress tries a program on generated inputs of rising sizes, and shrinks the first that it fails.
// The problem must be able to generate.
func Stress(ctx context.Context, program *runner.Program, options Options) (*Report, error) {
	if program.Failure != "" {
		f := &Failure{Candidate: &Candidate{}}
		f.Result.Verdict, f.Result.Message = problem.CE, program.Failure
		return &Report{Found: f, Shrunk: f}, nil
	}
	p := options.Task.Problem
	s := &stress{tester: &tester{Options: options, subject: Subject{Program: program}, problem: p}}
	s.run(ctx, s.risingSizes())
	if found := s.report.Found; found != nil {
		if s.ShrinkFor > 0 && s.varies(ctx, found.Candidate) {
			s.note(p.Generator.Name + " prints different inputs for the same arguments, " +
				"so --seed cannot repeat this; seed it with its first argument")
		}
		s.shrink(ctx)
	} else if s.report.Fault == nil && ctx.Err() == nil {
		s.conclude(ctx)
	}
	s.noteGuesses()
	return &s.report, ctx.Err()
}

func (t *tester) note(text string) { t.report.Notes = append(t.report.Notes, text) }

func (t *tester) progress(now Progress) {
	if t.OnProgress != nil {
		t.OnProgress(now)
	}
}
