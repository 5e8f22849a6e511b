package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

const (
	// So many different inputs are made again, to see whether the generator repeats itself.
	maxRepeated = 3
	// From so many different inputs on, one answer for them all is no chance.
	manyInputs = 20
	// probeSize is large enough for a generator to have a choice, and small enough to be quick.
	probeSize = 100
)

// conclude gives a search that found no failure a fault, if it tested too little to say that there is none.
func (s *Search) conclude(ctx context.Context) {
	p, report := s.problem, &s.report
	compares := p.MakesAnswers() && p.Checker.Program == nil
	if report.Runs == 0 {
		report.Fault = s.noneJudged()
	} else if 2*report.LeftOut >= report.Runs {
		report.Fault = s.mostLeftOut()
	} else if c := s.firstUndecided; c != nil {
		err := fmt.Errorf("nothing crashed or passed a limit, but %d outputs differ from the reference's, and may be "+
			"right too; %s", report.Undecided, p.Answers.Advice())
		report.Fault = &Fault{Role: "checker", Err: err, Generate: c.Generate, Input: c.Text()}
	} else if cause := s.whyInputsRepeat(ctx); cause != "" {
		report.Fault = &Fault{Role: Generator, Err: fmt.Errorf("%s %s", p.Generator.Name, cause)}
	} else if compares && !s.answered {
		err := fmt.Errorf("the reference %s printed nothing, so nothing was compared", p.Reference.Name)
		report.Fault = &Fault{Role: Reference, Err: err}
	} else if compares && !s.answersDiffer && len(report.Inputs) >= manyInputs {
		answer := strings.TrimSpace(s.early[0].Printed)
		s.note(fmt.Sprintf("every input had the answer %.40q, so no other was tested", answer))
	}
	report.Inconclusive = report.Fault != nil
}

func (s *Search) noneJudged() *Fault {
	if s.report.TooHard > 0 {
		const format = "the reference %s cannot do even the smallest inputs in %g s"
		return &Fault{Role: Reference, Err: fmt.Errorf(format, s.problem.Reference.Name, s.Patience.Seconds())}
	}
	return &Fault{Role: Generator, Err: cmp.Or(s.firstRejection, errors.New("there was no time for any input"))}
}

func (s *Search) leftOut() string {
	const format = "%d of the %d inputs were left out, as the reference or a validator failed on them"
	return fmt.Sprintf(format, s.report.LeftOut, s.report.Runs)
}

func (s *Search) mostLeftOut() *Fault {
	fault, advice := s.firstLeftOut, "give more constraints with --where, or a --generator"
	if s.problem.Inferred != nil {
		advice = "the description probably allows too much, so correct it with --where or --input-format"
	}
	fault.Err = fmt.Errorf("%s; %s\nthe first time, %w", s.leftOut(), advice, fault.Err)
	return fault
}

// varies is [Maker.Varies] for a generator program alone. One that fails the second time shows nothing.
func (s *Search) varies(ctx context.Context, c *Candidate) bool {
	if s.problem.Generator == nil {
		return false
	}
	varies, _ := s.Varies(ctx, c)
	return varies
}

// whyInputsRepeat says why a generator program gave the same inputs again and again, unless it has only few to give.
func (s *Search) whyInputsRepeat(ctx context.Context) (cause string) {
	varies := func(c *Candidate) bool { return c.Generate != nil && s.varies(ctx, c) }
	if 2*s.repeats > s.report.Runs && slices.ContainsFunc(s.early, varies) {
		return "repeats its inputs for a while, as if the clock seeded it; seed it with its first argument"
	}
	if s.problem.Generator == nil || len(s.report.Inputs) > 1 {
		return ""
	}
	for i := range uint64(maxRepeated) { // the search may have been too short to tell
		if c := s.Nth(sampleSeeds+i, min(s.MaxSize, probeSize)); s.Generate(ctx, c) && !s.report.Inputs[c.Digest] {
			return ""
		}
	}
	return "prints the same input whatever its arguments, SEED and SIZE; seed it with the first, and not by the clock"
}

// noteGuesses says what an input that nothing has checked is worth.
func (s *Search) noteGuesses() {
	report := &s.report
	if report.LeftOut > 0 && report.Fault == nil {
		s.note(s.leftOut())
	}
	if report.TooHard > 0 && report.Fault == nil && report.Found == nil {
		s.note(fmt.Sprintf("the reference was too slow for %d of the inputs, or broke on them, so those and "+
			"most like them were not compared", report.TooHard))
	}
	inferred := s.problem.Inferred
	switch {
	case report.Found == nil && report.Fault == nil && s.isInferred() && slices.ContainsFunc(inferred.Assumed, isCap):
		s.note("values larger than the assumed bounds were never tried, so an overflow would not show; " +
			"give the statement, or the real bounds with --where")
	case report.Shrunk == report.Sound, s.isInferred() && inferred.HasStatement: // what was not read is shown
	case s.isInferred():
		s.note("the inputs were made from a guess, so this may be one that the statement forbids")
	default:
		s.note("there is no validator, so shrinking may have made an input that the statement forbids; " +
			"--validator or --input-format checks each")
	}
}

var numericCap = text.Regexp(`<= \d+$`)

func isCap(constraint string) bool { return numericCap().MatchString(constraint) }
