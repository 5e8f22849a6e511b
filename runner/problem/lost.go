package problem

import "slices"

// Lost returns the cases that need not run after a weighed outcome, as they cannot change their group's verdict
// or points. The problem as a whole is lost only if it stops counting at a failure, or if that is TLE:
// other failures cost little, and show which cases catch what.
func (e *Evaluator) Lost(o Outcome) (cases []string) {
	leaf := e.cases[o.Case]
	if leaf == nil || !failed(o.Verdict) || o.Verdict == JE {
		return nil
	}
	parents, hasPoints := e.parents(), o.Points != nil || o.Stated
	// Skipping leaves a group incomplete, unless it breaks. That is harmless only if all above it fail anyway.
	allFail := true
	for group := parents[leaf]; group != nil; group = parents[group] {
		allFail = allFail && group.failsWithAPart()
	}
	for part, group := leaf, parents[leaf]; group != nil; part, group = group, parents[group] {
		scoresNothing := group.Aggregate == All || group.Aggregate == ByVerdict ||
			group.Aggregate == Min && part == leaf && !hasPoints && leaf.Rejected == 0 && leaf.Unit != AnyScore
		decided := allFail && scoresNothing && group.VerdictRule != WorstError
		if group.Break || decided && (group != e.root || o.Verdict == TLE) {
			for _, later := range group.Parts[slices.Index(group.Parts, part)+1:] {
				cases = append(cases, later.CaseNames()...)
			}
		}
		if !group.failsWithAPart() {
			break
		}
	}
	return slices.DeleteFunc(cases, func(name string) bool { return e.shared[name] }) // another group may need it
}

func (group *ScoreTree) failsWithAPart() bool {
	return group.VerdictRule != AlwaysAccept && !group.AcceptAny && !group.LastOnly && group.Scorer == nil
}

func (e *Evaluator) findParents() map[*ScoreTree]*ScoreTree {
	parents := map[*ScoreTree]*ScoreTree{}
	for group := range e.root.All() {
		for _, part := range group.Parts {
			parents[part] = group
		}
	}
	return parents
}
