// Package checker holds the built-in ways to compare an output with an answer:
// tokens, lines, exact, the ICPC format's default validator, and the standard checkers
// of testlib, Hydro and DMOJ. The first four stream through two fixed buffers, whatever
// the length of a line or token, unless they compare a function's results by value.
package checker

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"sync"

	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

// layout says which differences in whitespace matter.
type layout int

const (
	anyLayout layout = iota
	sameLines
	sameSpaces
	sameBytes
)

// Checker compares outputs with answers. It is safe for concurrent use.
type Checker struct {
	layout     layout
	ignoreCase bool
	skipBOM    bool
	tolerance  tolerance

	standard   standard           // set for one of testlib's
	lineRule   lineRule           // set for one that takes a line at a time
	byValue    *problem.Signature // nil when text is compared
	freeOrder  int
	hidesLines bool // of the text form, in a message
}

// New returns the comparison that spec names. sig is nil unless the problem
// asks for a function.
func New(spec problem.Checker, sig *problem.Signature) (*Checker, error) {
	if !validTolerance(spec.Tolerance) {
		return nil, fmt.Errorf("the tolerance %v is not valid; use a number such as 1e-6", spec.Tolerance)
	}
	switch spec.Name {
	case "tokens":
		return newNative(anyLayout, spec, sig), nil
	case "lines":
		return newNative(sameLines, spec, sig), nil
	case "exact":
		return &Checker{layout: sameBytes}, nil
	case "icpc":
		return newICPC(spec)
	case "trimmed":
		return newTrimmed(spec.Args)
	case "dmoj":
		return newDMOJ(spec.Args)
	}
	if compare := standards()[spec.Name]; compare != nil {
		return &Checker{standard: compare, skipBOM: true}, nil
	}
	return nil, fmt.Errorf("there is no built-in checker %q; use tokens, lines, exact, icpc or one of testlib's, such as wcmp", spec.Name)
}

// IsBorrowed reports whether a name is that of a built-in checker which copies one of testlib's, Hydro's or DMOJ's.
func IsBorrowed(name string) bool {
	return standards()[name] != nil || name == "trimmed" || name == "dmoj"
}

func newNative(l layout, spec problem.Checker, sig *problem.Signature) *Checker {
	c := &Checker{layout: l, ignoreCase: spec.IgnoreCase, skipBOM: true, freeOrder: spec.FreeOrder}
	c.tolerance = toleranceOf(spec.Tolerance)
	c.tolerance.decimal, c.tolerance.exactIntegers = true, true
	if sig == nil {
		return c
	}
	_, result := sig.Types()
	leaf, lengths := result.Leaf()
	c.freeOrder = min(c.freeOrder, len(lengths)) // the order of nodes always matters
	// A float is a float even when it is printed without a point.
	c.tolerance.exactIntegers = leaf.Kind != signature.Float
	isWord := slices.Contains([]signature.Kind{signature.Int, signature.Int64, signature.Uint32, signature.Float, signature.Bool}, leaf.Kind)
	if !isWord || spec.FreeOrder > 0 {
		c.byValue = sig
	}
	return c
}

// newICPC reads the default validator's flags. spec.Tolerance applies only
// where they set none.
func newICPC(spec problem.Checker) (*Checker, error) {
	c := &Checker{ignoreCase: true}
	for args := spec.Args; len(args) > 0; args = args[1:] {
		switch flag := args[0]; flag {
		case "case_sensitive":
			c.ignoreCase = false
		case "space_change_sensitive":
			c.layout = sameSpaces
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			if args = args[1:]; len(args) == 0 {
				return nil, fmt.Errorf("the checker flag %s needs a number after it, such as 1e-6", flag)
			}
			e, err := strconv.ParseFloat(args[0], 64)
			if err != nil || !validTolerance(e) {
				return nil, fmt.Errorf("the checker flag %s needs a number such as 1e-6, not %q", flag, args[0])
			}
			c.tolerance.on = true
			if flag != "float_relative_tolerance" {
				c.tolerance.absolute = e
			}
			if flag != "float_absolute_tolerance" {
				c.tolerance.relative = e
			}
		default:
			return nil, fmt.Errorf("unknown checker flag %q; use case_sensitive, space_change_sensitive, "+
				"float_tolerance, float_absolute_tolerance or float_relative_tolerance", flag)
		}
	}
	if !c.tolerance.on {
		c.tolerance = toleranceOf(spec.Tolerance)
	}
	return c, nil
}

func validTolerance(e float64) bool { return e >= 0 && !math.IsInf(e, 0) }

// comparison is the state of one call to FirstDifference.
type comparison struct {
	*Checker
	out, ans   stream
	got, want  number
	onlyInCase bool // of the token that differs
	at         *problem.Offsets
}

var comparisons = sync.Pool{New: func() any {
	return &comparison{out: stream{buf: make([]byte, bufferSize)}, ans: stream{buf: make([]byte, bufferSize)}}
}}

// Difference is how an output differs from the answer. It is zero if the output is accepted.
type Difference struct {
	Message    string
	Share      float64          // that the output earns in spite of it
	OnlyInCase bool             // the first token that differs does so only in its letter case
	At         *problem.Offsets // nil if the texts were not compared side by side
}

// FirstDifference describes the first difference. It fails only if reading fails or the answer is unusable.
func (c *Checker) FirstDifference(output, answer io.Reader) (d Difference, err error) {
	if c.lineRule != nil {
		d.Message, d.Share, err = compareByLine(c.lineRule, output, answer)
		return d, err
	}
	m := comparisons.Get().(*comparison)
	defer comparisons.Put(m)
	m.Checker, m.onlyInCase, m.at = c, false, nil
	m.out.reset(output, &place{})
	m.ans.reset(answer, nil)
	if c.skipBOM {
		m.out.skipBOM()
	}
	switch {
	case c.standard != nil:
		d.Message, err = c.standard(m)
	case c.byValue != nil:
		d.Message, err = m.values()
	case c.layout == sameBytes:
		d.Message = m.exact()
	default:
		d.Message = m.tokens(c.layout)
	}
	if err := cmp.Or(m.out.failure("output"), m.ans.failure("answer"), err); err != nil {
		return Difference{}, err
	}
	d.OnlyInCase, d.At = m.onlyInCase, m.at
	return d, nil
}
