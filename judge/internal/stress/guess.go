package stress

import (
	"fmt"
	"strings"

	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

const (
	// Only so many cases, and only small ones, are learnt from.
	maxLearnt, maxLearntBytes = 100, 1 << 20
	// hopeless is how many guessed inputs may be refused, before any is taken.
	hopeless = 200
)

// inputsOf returns the problem's stored inputs that are small, with the samples first.
func inputsOf(p *problem.Problem) (inputs []string) {
	for _, isSample := range []bool{true, false} {
		for _, c := range p.Cases {
			if c.Input == nil || c.Sample != isSample || len(inputs) == maxLearnt {
				continue
			}
			if text, err := c.Input.Normalised().Head(maxLearntBytes); err == nil && len(text) < maxLearntBytes {
				inputs = append(inputs, string(text))
			}
		}
	}
	return inputs
}

// Guess returns a description that fits the problem's stored inputs, or says why there is none.
func Guess(p *problem.Problem) (input.Spec, error) { return input.Guess(inputsOf(p)) }

// checkResult refuses one such as Python's None, which is how a reference often takes an input that has no answer.
func checkResult(function *problem.Signature, answer string) error {
	if _, err := function.ReadResults(strings.NewReader(answer)); err != nil {
		return fmt.Errorf("the reference gave no result of the signature's type: %w", err)
	}
	return nil
}

// refuse takes the fault of a validator or the reference on a guessed input for a sign that the statement forbids it.
func (t *trial) refuse() {
	if t.isGuessing() && t.fault != nil && (t.fault.Role == "generator" || t.fault.Role == "reference") {
		t.refusal, t.fault = t.fault, nil
	}
}

// noteGuesses says what an input that nothing has checked is worth.
func (t *tester) noteGuesses() {
	report := &t.report
	if report.LeftOut > 0 && report.Fault == nil {
		t.note(t.leftOut())
	}
	if report.Found != nil && t.guesser != nil { // nobody could use these arguments
		report.Found.Generate, report.Shrunk.Generate = nil, nil
	}
	switch {
	case report.Shrunk == report.Sound:
	case t.guesser != nil:
		t.note("the inputs were made from the signature and the examples, so check that the statement allows this one; --where gives its constraints")
	case t.Guessed:
		t.note("the inputs were made from a guess, so this may be one that the statement forbids")
	default:
		t.note("there is no validator, so shrinking may have made an input that the statement forbids; --validator or --input-format checks each")
	}
}
