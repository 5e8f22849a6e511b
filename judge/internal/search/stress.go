package search

import (
	"context"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Options bound a search.
type Options struct {
	Maker
	// ShrinkFor is the most that shrinking may take, and ShrinkFlag is the user's way to raise it.
	ShrinkFor  time.Duration
	ShrinkFlag string
	// IsTimed means that the subject's times count, so that it gets no warm start.
	IsTimed bool
	// MayBeBrute means that the reference is not at fault if it crashes on a big input.
	MayBeBrute bool
	// Confirm, if set, has the last word on each failure. It may give another in its place, or none.
	Confirm func(context.Context, *Failure) (*Failure, error)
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
	Runs    int   // rounds in order, up to and including one that ended the search
	Size    int   // the largest SIZE among those that judged the submission
	Bytes   int64 // of the largest of those inputs
	Elapsed time.Duration
	// Of the rounds, so many left their input out, and the others had these inputs.
	LeftOut int
	Inputs  map[problem.Digest]bool
	// TooHard is how many further inputs the reference could not do.
	TooHard int
	// Time and Memory are the most that the subject used.
	Time   time.Duration
	Memory int64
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

// New returns a search that has had no round yet. The problem must be able to generate.
func New(program *runner.Program, options Options) *Search {
	t := &tester{Options: options, subject: Subject{Program: program}, problem: options.Task.Problem}
	t.report.Inputs = map[problem.Digest]bool{}
	return &Search{tester: t, latest: map[int]problem.Digest{}}
}

// Report returns what the rounds so far have shown.
func (s *Search) Report() *Report { return &s.report }

// Finish shrinks the failure, or else says what limits the worth of having found none.
func (s *Search) Finish(ctx context.Context) {
	if found := s.report.Found; found != nil {
		if s.ShrinkFor > 0 && found.Generate != nil && s.varies(ctx, found.Candidate) {
			s.note(s.problem.Generator.Name + " prints different inputs for the same arguments, " +
				"so --seed cannot repeat this; seed it with its first argument")
		}
		s.shrink(ctx)
	} else if s.report.Fault == nil && ctx.Err() == nil {
		s.conclude(ctx)
	}
	s.noteGuesses()
}

// Uncompiled returns the report on a program that did not compile, and nil for one that did.
func Uncompiled(program *runner.Program) *Report {
	if program.Failure == "" {
		return nil
	}
	f := &Failure{Candidate: &Candidate{}}
	f.Result.Verdict, f.Result.Message = problem.CE, program.Failure
	return &Report{Found: f, Shrunk: f}
}

// Stress tries a program on an explorer's candidates, and shrinks the first that it fails.
func Stress(
	ctx context.Context, program *runner.Program, literals Literals, limit time.Duration, options Options,
) (*Report, error) {
	if report := Uncompiled(program); report != nil {
		return report, nil
	}
	s := New(program, options)
	if !s.RunCautiously(ctx, literals, limit/2) {
		s.Run(ctx, s.Explorer(ctx, literals), limit-s.report.Elapsed)
	}
	s.Finish(ctx)
	return s.Report(), ctx.Err()
}

func (t *tester) note(text string) { t.report.Notes = append(t.report.Notes, text) }

func (t *tester) progress(now Progress) {
	if t.OnProgress != nil {
		t.OnProgress(now)
	}
}
