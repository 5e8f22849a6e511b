package guess

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/model"
	"example.com/cpjudge/runner/input/syntax"
)

// maxKept bounds the constraints, each of which has all the others compiled again.
const maxKept = 150

// Referee keeps the constraints that all the samples obey.
type Referee struct {
	syntax.Spec
	Samples []string
}

// Check compiles the description with further constraints, and validates the samples by it.
func (r *Referee) Check(constraints ...string) (*model.Model, error) {
	spec := r.Spec
	spec.Constraints = slices.Concat(r.Constraints, constraints)
	m, err := syntax.Compile(spec)
	for i := 0; i < len(r.Samples) && err == nil; i++ {
		err = m.Validate(strings.NewReader(r.Samples[i]))
	}
	return m, err
}

// Keep adds the constraints if the samples obey them all, and reports whether they do.
func (r *Referee) Keep(constraints ...string) bool {
	var fresh []string
	for _, c := range constraints {
		if !slices.Contains(r.Constraints, c) && !slices.Contains(fresh, c) {
			fresh = append(fresh, c)
		}
	}
	if fresh == nil {
		return true
	} else if len(r.Constraints)+len(fresh) > maxKept {
		return false
	}
	_, err := r.Check(fresh...)
	if err == nil {
		r.Constraints = append(r.Constraints, fresh...)
	}
	return err == nil
}

func (r *Referee) try(format string, args ...any) bool {
	constraint := fmt.Sprintf(format, args...)
	isInChain := func(other string) bool {
		return strings.Contains(other, "<= "+constraint+" <") && !strings.Contains(other, "|")
	}
	return slices.ContainsFunc(r.Constraints, isInChain) || r.Keep(constraint)
}

func (r *Referee) holds(format string, args ...any) bool {
	_, err := r.Check(fmt.Sprintf(format, args...))
	return err == nil
}
