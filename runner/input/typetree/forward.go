// Package typetree forwards to signature, until its callers have moved.
package typetree

import (
	"bytes"
	"fmt"
	"math/rand/v2"

	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/input/signature"
)

type (
	Kind = signature.Kind
	Type = signature.Type
)

const (
	Int, Int64, Uint32, Float = signature.Int, signature.Int64, signature.Uint32, signature.Float
	Bool, String, Char        = signature.Bool, signature.String, signature.Char
	NodeValue, Results        = signature.NodeValue, signature.Results
	MaxDepth                  = signature.MaxDepth
)

var (
	JSON, ParseJSON, HasNull = signature.JSON, signature.ParseJSON, signature.HasNull
)

var ReadAll, Text = signature.ReadAll, signature.Text

type Pattern struct {
	of      *Type
	guessed *input.Description
}

func PatternOf(t *Type, values []any) *Pattern {
	var samples []string
	for _, v := range values {
		text, _ := Text("", t, v)
		samples = append(samples, text)
	}
	guessed, _ := input.GuessFunction(t, samples)
	return &Pattern{t, guessed}
}

func (p *Pattern) Generate(random *rand.Rand, size int) any {
	text, _ := p.guessed.Generate([]string{fmt.Sprint(random.Uint32()), fmt.Sprint(size)})
	v, _ := ReadAll(bytes.NewReader(text), "", p.of)
	return v
}

func (p *Pattern) Allows(v any) bool {
	text, _ := Text("", p.of, v)
	return p.guessed.Allows(text)
}
