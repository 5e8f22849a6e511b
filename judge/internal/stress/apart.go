package stress

import (
	"context"
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/describe"
	"example.com/cpjudge/runner/input/shape"
)

// read takes the best input apart, and returns a quick test of whether an edit is worth a try.
// Where nothing checks the inputs, that test keeps them like those that the generator gives.
func (s *shrinker) read(ctx context.Context) (input *shape.Input, allows func(string) bool, err error) {
	allows = func(string) bool { return true }
	if s.description != nil {
		p := s.problem
		bounded := p.WithDescription(p.InputFormat, slices.Concat(p.Constraints, Assumed(p, s.Template)))
		description, err := bounded.Description(s.Template.Groups()...)
		if err != nil {
			return nil, nil, err
		}
		allows = validBy(description)
	}
	function := s.problem.Function
	switch {
	case function != nil:
		if !s.isChecked() && s.guesser != nil {
			allows = s.guesser.allows
		} else if !s.isChecked() {
			allows = newGuesser(function, append(s.samples(ctx), s.best.Input)).allows
		}
		input, err = shape.OfArgs(function, s.best.Input)
	case s.description != nil:
		input, err = shape.OfDescribed(s.description, s.best.Input)
	default:
		samples := s.samples(ctx)
		input = shape.OfText(s.best.Input, samples)
		if spec, err := shape.Guess(append(samples, s.best.Input)); err == nil && !s.isChecked() {
			if guessed, err := describe.Compile(spec); err == nil && validBy(guessed)(s.best.Input) {
				allows = validBy(guessed)
			}
		}
	}
	return input, allows, err
}

func validBy(d *describe.Description) func(string) bool {
	return func(input string) bool { return d.Validate(strings.NewReader(input)) == nil }
}

// samples returns further inputs to go by, since one alone leaves open which of its numbers are counts.
func (s *shrinker) samples(ctx context.Context) (samples []string) {
	for i := range 10 {
		if sample := s.generated(s.random(sampleSeeds+uint64(i)), min(3+i, s.MaxSize)); sample.generate(ctx) && len(sample.input) <= maxEdited {
			samples = append(samples, sample.input)
		}
	}
	return samples
}
