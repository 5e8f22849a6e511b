package problem

import "cmp"

// Scoring is what submissions compete for. Its values are those of the key scoring.
type Scoring string

// The ways of scoring.
const (
	PassFail Scoring = "pass-fail"
	Points   Scoring = "points"
	Golf     Scoring = "golf" // pass-fail, ranked by size
	Maximize Scoring = "maximize"
	Minimize Scoring = "minimize"
)

// Optimises reports whether submissions compete for the highest or the lowest score.
func (s Scoring) Optimises() bool { return s == Maximize || s == Minimize }

// Unit is the meaning of a number that the checker gives. Its values are those of the key checker_points.
type Unit string

// The units.
const (
	Share      Unit = "share"      // of the case, from 0 to 1
	Multiplier Unit = "multiplier" // a share that may be above 1
	Floor      Unit = "floor"      // a share, whose points are rounded down
	Percent    Unit = "percent"
	CasePoints Unit = "points"  // up to what the case is worth
	Bounded    Unit = "bounded" // likewise, but the checker's verdict stands, as in ICPC's 2025-09
	AnyScore   Unit = "score"   // the case's score, whatever it is
	NoPoints   Unit = "none"    // the number is ignored
	// Forbidden makes any number JE. No key has it: it is for a pass-fail group of ICPC's 2025-09.
	Forbidden Unit = "forbidden"
)

// Aggregate is how a group's points follow from those of its parts. Its values are those of the key aggregate.
type Aggregate string

// The aggregates.
const (
	Sum     Aggregate = "sum"
	Average Aggregate = "avg"
	Min     Aggregate = "min"
	Max     Aggregate = "max"
	All     Aggregate = "all" // the group's worth if every case passes
	// ByVerdict is the group's worth if its verdict is AC, though some cases may not have run. No key has it.
	ByVerdict Aggregate = "verdict"
)

// VerdictRule is how a group's verdict follows from those of its parts, as ICPC's graders name it.
type VerdictRule string

// The rules.
const (
	FirstError   VerdictRule = "first_error"
	WorstError   VerdictRule = "worst_error"
	AlwaysAccept VerdictRule = "always_accept"
)

// TakesScores reports whether a case's score is whatever number the checker gives.
func (p *Problem) TakesScores() bool { return p.Scoring.Optimises() || p.CheckerPoints == AnyScore }

// Scorer returns the program that has the last word on a case; nil if there is none.
func (p *Problem) Scorer() *Source { return cmp.Or(p.Checker.Program, p.Interactor()) }
