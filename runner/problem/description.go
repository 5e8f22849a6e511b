package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/input/describe"
)

// descriptions holds each that has been compiled, as every case needs its own again.
var descriptions cache.Memo[string, *describe.Description]

// Description compiles the problem's InputFormat and Constraints, with those of the groups
// named. It returns nil if there are none. Its type is the judge's own, and may change.
func (p *Problem) Description(groups ...string) (*describe.Description, error) {
	spec := describe.Spec{Layout: p.InputFormat, Constraints: p.Constraints}
	for _, g := range p.Groups {
		if slices.Contains(groups, g.Name) {
			spec.Layout, spec.Constraints = cmp.Or(g.InputFormat, spec.Layout), slices.Concat(spec.Constraints, g.Constraints)
		}
	}
	signature := ""
	switch {
	case spec.Layout == "" && len(spec.Constraints) == 0:
		return nil, nil
	case p.Function != nil && spec.Layout != "":
		return nil, errors.New("a function's signature is its layout, so give only constraints, which name its parameters")
	case p.Function != nil:
		signature = p.Function.String()
	case spec.Layout == "":
		return nil, errors.New("constraints need a layout that names the values, such as 'n; a[n]'")
	}
	return descriptions.Get(fmt.Sprintf("%q %q %q", signature, spec.Layout, spec.Constraints), func() (*describe.Description, error) {
		if p.Function != nil {
			spec.Arguments, _ = p.Function.Types()
		}
		return describe.Compile(spec)
	})
}

// CanGenerate reports whether the problem has a Generator, or a description to stand in for one.
func (p *Problem) CanGenerate() bool {
	return p.Generator != nil || p.InputFormat != "" || len(p.Constraints) > 0
}

func (l *loader) readDescription() error {
	l.p.InputFormat, l.p.Constraints = l.spec.InputFormat, texts(l.spec.Constraints)
	if _, err := l.p.Description(); err != nil {
		return l.blame(keyAtFault(err, l.sets("input_format")), err)
	}
	for _, g := range l.p.Groups {
		if _, err := l.p.Description(g.Name); err != nil {
			return l.spec.Group.Get(g.Name).Get(keyAtFault(err, g.InputFormat != "")).Errorf("%v", err)
		}
	}
	return nil
}

func keyAtFault(err error, hasLayout bool) string {
	if mistake, ok := errors.AsType[*describe.Error](err); !hasLayout || ok && mistake.Constraint >= 0 {
		return "constraints"
	}
	return "input_format"
}
