package input

import (
	"cmp"
	"context"
	"iter"

	"example.com/cpjudge/runner/input/guess"
	"example.com/cpjudge/runner/input/shrink"
	"example.com/cpjudge/runner/input/signature"
)

// Edit is a proposal for a smaller input.
type Edit = shrink.Edit

// Guide is what is known of the inputs of a problem.
type Guide struct {
	Description *Description    // nil if there is none
	Arguments   *signature.Type // nil unless it is a function
	// Samples returns other inputs, since one alone leaves open which numbers are counts. It is called only if needed.
	Samples func() []string
	// IsChecked means that the caller validates each edit. Otherwise edits are kept like the samples.
	IsChecked bool
}

// Shrink offers edits to choose, which returns the one to go on from or nil, until none is chosen. Each is smaller than
// the last one chosen, and allowed by the guide. An error means that the text could not be taken apart.
func Shrink(ctx context.Context, text string, guide Guide, choose func(iter.Seq[*Edit]) *Edit) error {
	root, guessed, err := guide.read(text)
	if err != nil {
		return err
	}
	shrink.Run(ctx, text, root, func(edited string) (string, bool) {
		edited, ok := guide.allows(edited)
		return edited, ok && (guessed == nil || guessed.Allows(edited))
	}, choose)
	return nil
}

// read takes a text apart. Where nothing checks the edits, it also guesses a description for them, if it can.
func (g Guide) read(text string) (root *Value, guessed *Description, err error) {
	spec := Spec{Arguments: g.Arguments, IsLoose: true}
	switch {
	case g.Arguments != nil:
		text, err = signature.Normalise(g.Arguments, text)
		if !g.IsChecked {
			guessed = likeSamples(g.Arguments, append(g.Samples(), text))
		}
	case g.Description != nil:
		spec = g.Description.spec
	default:
		samples := g.Samples()
		spec, text = guess.Loose(text, samples)
		if !g.IsChecked {
			guessed = likeSamples(nil, append(samples, text))
		}
	}
	if guessed != nil && !guessed.Allows(text) {
		guessed = nil
	}
	d, compileErr := Compile(spec)
	if err != nil || compileErr != nil {
		return nil, nil, cmp.Or(err, compileErr)
	}
	root, err = d.Read(text)
	return root, guessed, err
}

// likeSamples returns a description of inputs that look like them; nil if there is none.
func likeSamples(arguments *signature.Type, samples []string) *Description {
	r, err := Read(nil, arguments, samples)
	if err != nil {
		return nil
	}
	constraints, assumed, _ := r.Corrected(nil) // only a correction can be wrong
	d, _ := Compile(Spec{Layout: r.Layout, Arguments: arguments, Constraints: append(constraints, assumed...)})
	return d
}
