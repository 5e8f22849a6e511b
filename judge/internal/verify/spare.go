package verify

import (
	"maps"
	"slices"

	"example.com/cpjudge/runner/problem"
)

// catch is one thing that a case shows: that a submission fails a group in one way, or else a bound that it reaches.
type catch struct {
	row     int
	group   string
	verdict problem.Verdict
	bound   boundID
}

// findSpare names the cases that catch nothing which the others do not. They are
// no fault: they may catch the mistakes that the author has not thought of.
func (v *verifier) findSpare() {
	caught := v.catches()
	if !slices.ContainsFunc(caught, func(catches map[catch]bool) bool { return len(catches) > 0 }) {
		return
	}
	for i, bounds := range v.reached {
		for _, b := range bounds {
			if b.Reached {
				caught[i][catch{bound: v.idOf(b)}] = true
			}
		}
	}
	catchers := map[catch]int{}
	for _, catches := range caught {
		for c := range catches {
			catchers[c]++
		}
	}
	// A spare case stops counting at once, so that of two which catch the same, one is kept.
	for i, c := range slices.Backward(v.p.Cases) {
		catches := slices.Collect(maps.Keys(caught[i]))
		if c.Sample || slices.ContainsFunc(catches, func(c catch) bool { return catchers[c] == 1 }) {
			continue
		}
		v.Spare = append(v.Spare, c.Name)
		for _, c := range catches {
			catchers[c]--
		}
	}
	slices.Reverse(v.Spare)
	if len(v.Spare) > 0 && v.options.EveryCase { // unasked, it reads as advice to delete them
		v.add(Passed, "spare", "cases that catch nothing which the others do not (%d of %d): %s", len(v.Spare), len(v.p.Cases), Some(v.Spare))
	}
}

// catches returns the failures that each case finds in the submissions that should have some.
func (v *verifier) catches() []map[catch]bool {
	caught := make([]map[catch]bool, len(v.p.Cases))
	for i, c := range v.p.Cases {
		caught[i] = map[catch]bool{}
		for j, row := range v.Rows {
			r, ok := row.Result(i)
			if !ok || !r.Failed() || r.Verdict == problem.JE || row.Want == problem.AC {
				continue
			}
			for _, group := range append(c.Groups(), "") {
				caught[i][catch{row: j, group: group, verdict: r.Verdict}] = true
			}
		}
	}
	return caught
}
