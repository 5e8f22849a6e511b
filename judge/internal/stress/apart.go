package stress

import (
	"context"

	"example.com/cpjudge/runner/input"
)

// guide says what is known of the inputs, so that edits keep to it.
func (s *shrinker) guide(ctx context.Context) (guide input.Guide, err error) {
	guide = input.Guide{Samples: func() []string { return s.samples(ctx) }, IsChecked: s.isChecked()}
	if s.problem.Function != nil {
		guide.Arguments, _ = s.problem.Function.Types()
	}
	if s.guesser != nil {
		guide.Samples = func() []string { return inputsOf(s.problem) }
	}
	if s.description != nil {
		guide.Description, err = s.description.With(Assumed(s.problem, s.Template)...)
	}
	return guide, err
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
