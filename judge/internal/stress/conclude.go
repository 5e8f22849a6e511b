package stress

import (
	"context"
	"fmt"
	"hash/maphash"
	"strings"
)

const (
	// So many different inputs are made again, to see whether the generator repeats itself.
	maxRepeated = 3
	// From so many different inputs on, one answer for them all is no chance.
	manyInputs = 20
	// probeSize is large enough for a generator to have a choice, and small enough to be quick.
	probeSize = 100
)

// tally is what the rounds of a search have tested.
type tally struct {
	seed    maphash.Seed
	inputs  map[uint64]bool
	latest  map[int]uint64 // the input, by SIZE
	echoes  int            // rounds with the same input as the last of their SIZE
	early   []*trial       // the first rounds with different inputs
	refusal *Fault         // of the first round that was left out

	answersDiffer, answered bool // the second means that one was more than white space
}

// count takes in the next round.
func (t *tester) count(round *trial) {
	tally, report := &t.tally, &t.report
	if round.refusal != nil {
		if report.LeftOut++; tally.refusal == nil {
			tally.refusal = round.refusal
		}
		return
	}
	if tally.inputs == nil {
		tally.seed, tally.inputs, tally.latest = maphash.MakeSeed(), map[uint64]bool{}, map[int]uint64{}
	}
	input := maphash.String(tally.seed, round.input)
	if tally.latest[round.size] == input {
		tally.echoes++
	}
	if !tally.inputs[input] && len(tally.early) < maxRepeated {
		tally.early = append(tally.early, round)
	}
	tally.inputs[input], tally.latest[round.size] = true, input
	tally.answersDiffer = tally.answersDiffer || round.answer != tally.early[0].answer
	tally.answered = tally.answered || strings.TrimSpace(round.answer) != ""
	report.Size, report.Different = max(report.Size, round.size), len(tally.inputs)
}

// conclude gives a search that found no failure a fault, if it tested too little to say that there is none.
func (t *tester) conclude(ctx context.Context) {
	report := &t.report
	compares := t.problem.MakesAnswers() && t.problem.Checker.Program == nil
	if 2*report.LeftOut >= report.Runs {
		report.Fault = t.mostLeftOut()
	} else if cause := t.sameness(ctx); cause != "" {
		report.Fault = &Fault{Role: "generator", Message: t.problem.Generator.Name + " " + cause}
	} else if compares && !t.tally.answered {
		message := fmt.Sprintf("the reference %s printed nothing, so nothing was compared", t.problem.Reference.Name)
		report.Fault = &Fault{Role: "reference", Message: message}
	} else if compares && !t.tally.answersDiffer && report.Different >= manyInputs {
		answer := strings.TrimSpace(t.tally.early[0].answer)
		t.note(fmt.Sprintf("every input had the answer %.40q, so no other was tested", answer))
	}
	report.Inconclusive = report.Fault != nil
}

func (t *tester) leftOut() string {
	const format = "%d of the %d inputs were left out, as the reference or a validator failed on them"
	return fmt.Sprintf(format, t.report.LeftOut, t.report.Runs)
}

// mostLeftOut returns nil only if the search was cancelled before its first round ended.
func (t *tester) mostLeftOut() *Fault {
	fault, advice := t.tally.refusal, "give more constraints with --where, or a --generator"
	switch {
	case fault == nil:
		return nil
	case t.guesser != nil:
		fault.Generate = nil
		advice = "they were made from the signature alone, so give its constraints with --where, or a --generator"
	case t.Guessed:
		advice = "the guess is probably wrong, so edit it and give it as flags"
	}
	fault.Message = fmt.Sprintf("%s; %s\nthe first time, %s", t.leftOut(), advice, fault.Message)
	return fault
}

// sameness says why a generator program gave the same inputs again and again, unless it has only few to give.
func (t *tester) sameness(ctx context.Context) (cause string) {
	if t.problem.Generator == nil {
		return ""
	}
	differs := func(again, round *trial) bool { return again.generate(ctx) && again.input != round.input }
	if 2*t.tally.echoes > t.report.Runs {
		for _, round := range t.tally.early {
			if differs(&trial{tester: t, args: round.args}, round) {
				return "repeats its inputs for a while, as if the clock seeded it; seed it with its first argument"
			}
		}
	}
	if t.report.Different > 1 {
		return ""
	}
	for i := range uint64(maxRepeated) { // the search may have been too short to tell
		if differs(t.generated(t.random(sampleSeeds+i), min(t.MaxSize, probeSize)), t.tally.early[0]) {
			return ""
		}
	}
	return "prints the same input whatever its arguments, SEED and SIZE; seed it with the first, and not by the clock"
}
