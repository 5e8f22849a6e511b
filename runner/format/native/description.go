package native

import (
	"errors"

	"example.com/cpjudge/runner/input/describe"
)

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
