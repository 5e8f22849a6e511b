package reading

import (
	"math"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
	"example.com/cpjudge/runner/input/model"
	"example.com/cpjudge/runner/input/syntax"
)

// Translated returns a user's constraints for a description. They may be written as a page prints them.
func Translated(spec syntax.Spec, texts []string) []string {
	m, err := syntax.Compile(spec)
	if err != nil {
		return texts
	}
	names := &formula.Names{IsFunction: m.IsFunction}
	if m.IsFunction {
		names.Values = parametersOf(spec.Arguments)
	}
	for _, v := range m.Variables {
		if v.IsWritten && !m.IsFunction && !names.Knows(v.Name) {
			value := &formula.Value{Name: v.Name, Base: v.Name, Depth: guess.DepthOf(m, v), First: 1, Line: v.Scope.ID}
			value.IsWord = v.Kind == model.Word
			names.Values = append(names.Values, value)
		}
	}
	return translated(spec, names, texts)
}

func translated(spec syntax.Spec, names *formula.Names, texts []string) (constraints []string) {
	given := spec.Constraints
	for _, text := range texts {
		spec.Constraints = slices.Concat(given, constraints, []string{text})
		_, err := syntax.Compile(spec)
		if spelt, ok := spell(names, text); err != nil && ok {
			constraints = append(constraints, joined(spelt)...)
		} else {
			constraints = append(constraints, text) // whoever compiles it reports any mistake
		}
	}
	return constraints
}

// spell reads a text that is all relations, and returns a constraint for each comparison.
func spell(names *formula.Names, text string) (constraints []string, ok bool) {
	mark := "$"
	if names.IsFunction {
		mark = "`"
	}
	tokens := formula.Tokens(mark+strings.ReplaceAll(text, "$", ""), names.IsFunction)
	if len(tokens) > maxTokens {
		return nil, false
	}
	for p := (&formula.Parser{Tokens: tokens}); p.At < len(tokens); {
		if p.Accept(",", ";", "(", ")", "and", ".") {
			continue
		}
		terms := p.Terms()
		r := p.Relation(terms)
		if terms == nil || r == nil {
			return nil, false
		}
		spelt, isWhole := names.Constraints(r)
		if !isWhole {
			return nil, false
		}
		constraints = append(constraints, spelt...)
	}
	return constraints, constraints != nil
}

// bound is one comparison, with the lesser side first.
type bound struct{ low, sign, high string }

var comparison = text.Regexp(` (<=|<|==|>=|>) `)

// boundsOf takes apart a chain that this package has spelt. It returns nil for any other constraint.
func boundsOf(constraint string) (bounds []bound) {
	sides, signs := comparison().Split(constraint, -1), comparison().FindAllString(constraint, -1)
	for i, sign := range signs {
		if strings.ContainsAny(constraint, `|&"`) {
			return nil
		} else if sign[1] == '>' {
			bounds = append(bounds, bound{sides[i+1], strings.Replace(sign, ">", "<", 1), sides[i]})
		} else {
			bounds = append(bounds, bound{sides[i], sign, sides[i+1]})
		}
	}
	return bounds
}

func (b bound) String() string { return b.low + b.sign + b.high }

func constantOf(side string) float64 {
	if e := (&formula.Parser{Tokens: formula.Tokens("$"+side, false)}).Expr(); e != nil {
		return e.Constant()
	}
	return math.NaN()
}

func isSame(a, b string) bool {
	bare := strings.NewReplacer("[i]", "", "[j]", "")
	return a == b || !strings.HasPrefix(a, "len(") && bare.Replace(a) == bare.Replace(b)
}

// replaces reports whether a user's bound takes the place of another. A number replaces a number, and leaves a bound
// by another value, unless that is only assumed.
func (b bound) replaces(old bound, isAssumed bool) bool {
	low, high, oldLow, oldHigh := constantOf(b.low), constantOf(b.high), constantOf(old.low), constantOf(old.high)
	switch {
	case b.sign == " == " && old.sign != " == ":
		reversed := bound{b.high, " <= ", b.low}
		return reversed.replaces(old, isAssumed) || bound{b.low, " <= ", b.high}.replaces(old, isAssumed)
	case isSame(b.low, old.high) && isSame(b.high, old.low), isSame(b.low, old.low) && isSame(b.high, old.high):
		return true
	case math.IsNaN(low) && isSame(b.low, old.low):
		return !math.IsNaN(high) && (isAssumed || !math.IsNaN(oldHigh))
	case math.IsNaN(high) && isSame(b.high, old.high):
		return !math.IsNaN(low) && (isAssumed || !math.IsNaN(oldLow))
	case math.IsNaN(high) && isSame(b.high, old.low):
		return low > oldHigh || old.sign == " == " && isAssumed
	}
	return isSame(b.low, old.high) && high < oldLow
}

var spelling = text.Regexp(`^\s*(?:chars|matches)\(\s*(\w+)`)

// without returns the constraints less what the user's replace.
func without(constraints []string, corrections []bound, respelt []string, isAssumed bool) (kept []string) {
	for _, c := range constraints {
		if m := spelling().FindStringSubmatch(c); m != nil && slices.Contains(respelt, m[1]) {
			continue
		}
		bounds := boundsOf(c)
		left := slices.DeleteFunc(slices.Clone(bounds), func(old bound) bool {
			return slices.ContainsFunc(corrections, func(b bound) bool { return b.replaces(old, isAssumed) })
		})
		if len(left) == len(bounds) {
			kept = append(kept, c)
			continue
		}
		var parts []string
		for _, b := range left {
			parts = append(parts, b.String())
		}
		kept = append(kept, joined(parts)...)
	}
	return kept
}

// Corrected returns the constraints with a user's, which replace the bounds that they give anew. It also returns
// those that keep new inputs like the samples, where the others leave them free.
func (r *Reading) Corrected(texts []string) (constraints, assumed []string, err error) {
	given := translated(r.Spec, r.names, texts)
	var corrections []bound
	var respelt []string
	for _, c := range given {
		if m := spelling().FindStringSubmatch(c); m != nil {
			respelt = append(respelt, m[1])
		}
		spelt, _ := spell(r.names, c)
		for _, one := range spelt {
			corrections = append(corrections, boundsOf(one)...)
		}
	}
	// A function's signature needs no guess, so with no page the user's constraints are the whole description.
	isOwn := texts != nil && r.Arguments != nil
	doubt := guess.NoDoubt
	if r.HasStatement && r.Unread != nil || !r.HasStatement && !isOwn {
		doubt = guess.InDoubt
	}
	assumed = guess.Referee{Spec: r.Spec, Samples: r.samples}.Assume(doubt)
	assumed = without(assumed, corrections, respelt, true)
	constraints = append(without(r.Constraints, corrections, respelt, false), given...)
	spec := r.Spec
	spec.Constraints = slices.Concat(constraints, assumed)
	if _, err = syntax.Compile(spec); err != nil { // an assumption may not suit what the user has said
		spec.Constraints, assumed = constraints, nil
		_, err = syntax.Compile(spec)
	}
	return constraints, assumed, err
}
