package problem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Expectation is one thing that an author says of a submission. What is left empty asks for nothing.
type Expectation struct {
	Where string          // the cases that it is about, as the author named them
	Cases map[string]bool // their names; nil means every case

	Permitted []Verdict // every one of the cases gets one of these
	Required  []Verdict // some case does
	Overall   []Verdict // the submission does, or else each of Groups
	Message   string    // some case's message holds this
	Timed     bool      // the times on the cases bound a derived time limit from below

	// WrongEarns, if it is "nothing" or "something", says which WA counts in Permitted and Required.
	WrongEarns string

	Points    []float64 // the least and the most that the submission scores, or else each of Groups
	Groups    []string
	NotPoints []float64 // scores that it does not get, as it is only partly right

	Solves, Fails []string // groups that it passes in full, with those that they need, and groups that it does not
}

// Covers reports whether the expectation is about the named case.
func (e Expectation) Covers(name string) bool { return e.Cases == nil || e.Cases[name] }

// Expectations are all that an author says of a submission.
type Expectations []Expectation

// Check says how a submission's results differ from the first expectation that they do not meet.
func (all Expectations) Check(outcomes []Outcome, score Score) error {
	// Neither counts as the failure that an author was hoping for.
	if v := score.Verdict; v == JE || v == CE {
		if slices.ContainsFunc(all, func(e Expectation) bool { return slices.Contains(e.Overall, v) }) {
			return nil
		}
		return fmt.Errorf("got %s", v)
	}
	for _, e := range all {
		if err := cmp.Or(e.checkVerdicts(outcomes, score), e.checkGroups(score), e.checkPoints(score)); err != nil {
			return err
		}
	}
	return nil
}

func allows(set []Verdict, v Verdict) bool { return len(set) == 0 || slices.Contains(set, v) }

func either(set []Verdict) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(set), "[]"), " ", " or ")
}

func (e Expectation) describe(set []Verdict) string {
	if e.WrongEarns == "" {
		return either(set)
	}
	return strings.Replace(either(set), string(WA), "a WA that earns "+e.WrongEarns, 1)
}

func earns(o Outcome) string {
	if *cmp.Or(o.Points, o.Share, new(0.0)) > 0 {
		return "something"
	}
	return "nothing"
}

// UnexpectedCase is the error for a case whose verdict is not permitted.
type UnexpectedCase struct {
	Case, Want string
	Got        Verdict
}

func (u *UnexpectedCase) Error() string {
	return fmt.Sprintf("expected %s on %s, got %s", u.Want, u.Case, u.Got)
}

func (e Expectation) checkVerdicts(outcomes []Outcome, score Score) error {
	if len(e.Groups) == 0 && !allows(e.Overall, score.Verdict) {
		return fmt.Errorf("expected %s, got %s", either(e.Overall), score.Verdict)
	}
	for _, name := range e.Groups {
		if got := score.byGroup[name].verdict; got != SKIP && !allows(e.Overall, got) {
			return fmt.Errorf("expected %s on the group %s, got %s", either(e.Overall), name, got)
		}
	}
	met, said := len(e.Required) == 0, e.Message == ""
	for _, o := range outcomes {
		if o.Verdict == SKIP || !e.Covers(o.Case) {
			continue
		}
		counts := o.Verdict != WA || e.WrongEarns == "" || e.WrongEarns == earns(o)
		if !allows(e.Permitted, o.Verdict) || len(e.Permitted) > 0 && !counts {
			return &UnexpectedCase{o.Case, e.describe(e.Permitted), o.Verdict}
		}
		met = met || allows(e.Required, o.Verdict) && counts
		said = said || strings.Contains(o.Message, e.Message)
	}
	where := "some case"
	if e.Where != "" {
		where += " of " + e.Where
	}
	switch {
	case !met:
		return fmt.Errorf("expected %s on %s, and got it on none", e.describe(e.Required), where)
	case !said:
		return fmt.Errorf("expected the message %q on %s, and got it on none", e.Message, where)
	}
	return nil
}

func (e Expectation) checkGroups(score Score) error {
	for _, name := range e.Solves {
		if got := score.byGroup[name]; got.blocked {
			return fmt.Errorf("expected to solve the group %s, but failed a group that it needs", name)
		} else if !got.passed() {
			return fmt.Errorf("expected to solve the group %s, got %s", name, got.verdict)
		}
	}
	for _, name := range e.Fails {
		if got := score.byGroup[name]; got.passed() && got.verdict == AC {
			return fmt.Errorf("expected to fail the group %s, but no case there catches it", name)
		}
	}
	return nil
}

func (e Expectation) checkPoints(score Score) error {
	if slices.ContainsFunc(e.NotPoints, func(x float64) bool { return Within(score.Points, x, x) }) {
		return fmt.Errorf("expected some of the points and not all, got %g", score.Points)
	}
	if e.Points == nil {
		return nil
	}
	if e.Cases != nil && len(e.Groups) == 0 {
		return fmt.Errorf("expected a score for %s, which is no scored group", e.Where)
	}
	check := func(name string, points float64) error {
		switch least, most := e.Points[0], e.Points[len(e.Points)-1]; {
		case Within(points, least, most):
			return nil
		case least == most:
			return fmt.Errorf("expected %s to score %g, got %g", name, least, points)
		default:
			return fmt.Errorf("expected %s to score %g to %g, got %g", name, least, most, points)
		}
	}
	if len(e.Groups) == 0 {
		return check("the submission", score.Points)
	}
	for _, name := range e.Groups {
		if err := check(name, score.byGroup[name].points); err != nil {
			return err
		}
	}
	return nil
}
