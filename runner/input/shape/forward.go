// Package shape forwards to input, until its callers have moved.
package shape

import (
	"context"
	"iter"

	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

type Edit = input.Edit

var Guess = input.Guess

type Input struct {
	text  string
	guide input.Guide
}

func OfArgs(function *problem.Signature, text string) (*Input, error) {
	t, _ := function.Types()
	in := &Input{text, input.Guide{Arguments: t, IsChecked: true}}
	return in, input.Shrink(context.Background(), text, in.guide, func(iter.Seq[*Edit]) *Edit { return nil })
}

func OfDescribed(d *input.Description, text string) (*Input, error) {
	_, err := d.Read(text)
	return &Input{text, input.Guide{Description: d, IsChecked: true}}, err
}

func OfText(text string, samples []string) *Input {
	return &Input{text, input.Guide{Samples: func() []string { return samples }, IsChecked: true}}
}

func (in *Input) Shrink(choose func(iter.Seq[*Edit]) *Edit) {
	_ = input.Shrink(context.Background(), in.text, in.guide, choose)
}
