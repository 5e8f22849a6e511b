package problem

import (
	"fmt"
	"math"
)

// pointsSlack forgives a checker that prints a third as 0.3333333.
const pointsSlack = 1e-6

// weigh returns the verdict and the points of a case, once the checker's number is taken into account.
func (e *Evaluator) weigh(leaf *ScoreTree, o Outcome) (Verdict, float64, error) {
	p := e.p
	if o.Stated && IsScore(leaf.Max) && leaf.Unit != NoPoints {
		return e.weighStated(leaf, o)
	}
	if o.Verdict != AC && o.Verdict != WA {
		return o.Verdict, leaf.Rejected, nil
	}
	switch leaf.Unit {
	case Share:
		return p.weighPart(leaf, o, 1)
	case Multiplier:
		return p.weighMultiplier(leaf, o)
	case Floor:
		verdict, points, err := p.weighPart(leaf, o, 1)
		if verdict == WA {
			points = math.Floor(points)
		}
		return verdict, points, err
	case Percent:
		return p.weighPart(leaf, o, 100)
	case CasePoints:
		return p.weighPart(leaf, o, e.Worth(leaf.Name)) // in its first group
	case AnyScore:
		return p.weighScore(leaf, o)
	case Bounded, Forbidden:
		return weighBounded(leaf, o)
	}
	if o.Verdict == AC {
		return AC, leaf.Max, nil
	}
	return WA, leaf.Rejected, nil
}

// weighStated keeps the checker's verdict, whatever the points.
func (e *Evaluator) weighStated(leaf *ScoreTree, o Outcome) (Verdict, float64, error) {
	points := leaf.Rejected
	if o.Points != nil {
		points = *o.Points
	} else if o.Share != nil && *o.Share < 1 {
		points = math.Floor(*o.Share * leaf.Max)
	} else if o.Share != nil {
		points = leaf.Max
	}
	if worth := e.Worth(leaf.Name); o.Points != nil && !Within(points, 0, worth) {
		return JE, 0, fmt.Errorf("the checker gave case %s %g points, but it is worth %g", o.Case, points, worth)
	}
	return o.Verdict, min(points, leaf.Max), nil
}

// weighPart takes the number for a part of the case, of which full is the whole. Only that is AC.
func (p *Problem) weighPart(leaf *ScoreTree, o Outcome, full float64) (Verdict, float64, error) {
	var share float64
	switch {
	case o.Points != nil && full == 0: // a case worth nothing passes with any points
		share = min(math.Ceil(*o.Points), 1)
	case o.Points != nil:
		share = *o.Points / full
	case o.Share != nil:
		share = *o.Share
	case o.Verdict == AC:
		share = 1
	}
	if p.CapPoints {
		share = min(max(share, 0), 1)
	}
	switch {
	case math.Abs(share-1) <= pointsSlack:
		return AC, leaf.Max, nil
	case 0 <= share && share < 1:
		return WA, share * leaf.Max, nil
	case o.Points == nil:
		return JE, 0, fmt.Errorf("the checker gave case %s the multiplier %v; make it give 0 to 1", o.Case, share)
	}
	return JE, 0, fmt.Errorf("the checker gave case %s %v points, but checker_points = %q allows 0 to %v; "+
		"correct the checker, or that key or its flag", o.Case, *o.Points, leaf.Unit, full)
}

// weighMultiplier takes the number for a share that may be above 1.
func (p *Problem) weighMultiplier(leaf *ScoreTree, o Outcome) (Verdict, float64, error) {
	switch {
	case o.Points == nil || p.CapPoints || Within(*o.Points, 0, 1):
		return p.weighPart(leaf, o, 1)
	case *o.Points < 0 || !IsScore(*o.Points):
		return JE, 0, fmt.Errorf("the checker gave case %s the multiplier %v, which is out of range", o.Case, *o.Points)
	}
	return AC, *o.Points * leaf.Max, nil
}

// weighScore takes the number for the case's score, whatever it is.
func (p *Problem) weighScore(leaf *ScoreTree, o Outcome) (Verdict, float64, error) {
	switch {
	case o.Points != nil && p.CapPoints && *o.Points <= 0:
		return WA, 0, nil
	case o.Points != nil && IsScore(*o.Points):
		return AC, *o.Points, nil
	case o.Points != nil:
		return JE, 0, fmt.Errorf("the checker gave case %s the score %v, which is too large to add up",
			o.Case, *o.Points)
	case o.Verdict == WA:
		return WA, leaf.Rejected, nil
	case IsScore(leaf.Max):
		return AC, leaf.Max, nil
	case p.CapPoints:
		return AC, 0, nil
	}
	return JE, 0, fmt.Errorf("the checker accepted case %s, but gave it no score; "+
		"it must give points, write score.txt, or print a line such as Score = 12", o.Case)
}

// weighBounded follows ICPC's 2025-09, in which an accepted case may score less than it is worth.
func weighBounded(leaf *ScoreTree, o Outcome) (Verdict, float64, error) {
	wrote := o.Points != nil || o.Share != nil
	var fault string
	switch {
	case o.Verdict == WA && wrote:
		fault = "rejected it, yet wrote a score"
	case o.Verdict == WA:
		return WA, 0, nil
	case leaf.Unit == Forbidden && wrote:
		fault = "wrote a score in a pass-fail group"
	case o.Points != nil && o.Share != nil:
		fault = "wrote both score.txt and score_multiplier.txt"
	case o.Points != nil && IsScore(*o.Points) && Within(*o.Points, 0, leaf.Max):
		return AC, *o.Points, nil
	case o.Points != nil:
		fault = fmt.Sprintf("wrote %g in score.txt, outside 0 to %g", *o.Points, leaf.Max)
	case !IsScore(leaf.Max):
		fault = "wrote no score.txt, which an unbounded group needs"
	case o.Share == nil:
		return AC, leaf.Max, nil
	case *o.Share >= 0 && *o.Share <= 1:
		return AC, leaf.Max * *o.Share, nil
	default:
		fault = fmt.Sprintf("wrote %g in score_multiplier.txt, outside 0 to 1", *o.Share)
	}
	return JE, 0, fmt.Errorf("%s: the output validator %s", o.Case, fault)
}

// IsScore reports whether x is a number that can be added up without overflow.
func IsScore(x float64) bool { return math.Abs(x) <= 1e100 }

// Within reports whether x is in a range. It allows for the six decimals with which graders print scores.
func Within(x, low, high float64) bool { return x >= low-pointsSlack && x <= high+pointsSlack }
