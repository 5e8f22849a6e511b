package reading

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/formula"
)

const treeMeaning = "tree(U, V)"

// applyToGraph keeps the meaning of a phrase about edges.
func (s *scan) applyToGraph(meaning string, m match) bool {
	if s.isSurvey {
		return false
	} else if from, to := m.exprs["A"], m.exprs["B"]; to != nil {
		return s.isDirected && s.keepOfEdges(fmt.Sprintf("reaches(U, V, %s, %s)", from, to))
	}
	// Along directed edges, a way between any two nodes is more than connected says.
	isOfWays := strings.HasPrefix(meaning, "connected") && !s.has("connected")
	if isOfWays && s.isDirected {
		return false
	}
	return s.keepOfEdges(meaning)
}

// keepOfEdges says something of the first values that can be the ends of edges. Any number of those may be trees.
func (s *scan) keepOfEdges(meaning string) (found bool) {
	isTree := meaning == treeMeaning
	if slices.ContainsFunc(s.Values, func(v *formula.Value) bool { return v.IsNodes }) {
		return isTree
	}
	for _, ends := range s.ends() {
		u, v := ends[0], ends[1]
		constraint := strings.NewReplacer("U, V", u+", "+v, "U != V", u+" != "+v).Replace(meaning)
		// A description has no word for edges that are single and may be loops.
		if rest, ok := strings.CutPrefix(constraint, "single"); ok {
			constraint = "simple" + rest
			if !s.keep(constraint) {
				constraint = "distinct" + rest
			}
		}
		found = s.keep(constraint) || s.keepWithNodes(constraint, u, v) || found
		if !isTree {
			return found
		}
	}
	return found || isTree && !s.IsFunction && s.isRetry && slices.ContainsFunc(s.Values, s.keepAsParents)
}

// ends returns the pairs of numbers that start a repeated line, or the rows of a function's list.
func (s *scan) ends() (pairs [][2]string) {
	for i, v := range s.Values {
		isBeside := func(back int) bool { return i >= back && s.Values[i-back].Line == v.Line }
		switch {
		case v.IsWord:
		case s.IsFunction && v.Depth == 2:
			pairs = append(pairs, [2]string{v.Name + "[i][0]", v.Name + "[i][1]"})
		case v.Depth == 1 && isBeside(1) && !isBeside(2) && s.Values[i-1].Depth == 1:
			pairs = append(pairs, [2]string{s.Values[i-1].Name, v.Name})
		}
	}
	return pairs
}

// keepAsParents takes a list that is one short of a count for a tree.
func (s *scan) keepAsParents(v *formula.Value) bool {
	isShort := strings.Contains(s.referee.Layout, "-1: "+v.Name) || strings.Contains(s.referee.Layout, "-1]")
	return v.Depth == 1 && isShort && s.keep("tree("+v.Name+")")
}

// keepWithNodes bounds the ends by the first count, where the statement leaves that to be understood.
func (s *scan) keepWithNodes(constraint, u, v string) bool {
	for _, n := range s.Values {
		countsTests := strings.Contains(s.referee.Layout, n.Name+": {")
		if s.isRetry && n.Depth == 0 && !n.IsWord && !countsTests {
			return s.keep("1 <= "+u+" <= "+n.Name, "1 <= "+v+" <= "+n.Name, constraint) ||
				s.keep("0 <= "+u+" < "+n.Name, "0 <= "+v+" < "+n.Name, constraint)
		}
	}
	return false
}
