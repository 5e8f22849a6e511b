package generate

import (
	"math/bits"
	"slices"

	"example.com/cpjudge/runner/input/model"
)

// shape is the way that a list's values, a word's letters or a graph's edges are chosen.
type shape uint8

const (
	anyShape shape = iota
	leastShape
	greatestShape
	equalShape
	fewShape
	sortedShape
	reversedShape
	periodicShape
	extremesShape
	smallShape
	spreadShape // over the orders of magnitude
	highShape
	mostlyShape // one value, with a few others
	palindromeShape

	pathShape
	orderedPathShape
	starShape
	caterpillarShape
	bushyShape
	deepShape

	// These say how values and sizes go together.
	widestShape
	squareShape
	denseShape
	sparseShape

	// These are traps for well-known algorithms.
	middleShape
	medianShape
	bucketsShape
	probesShape
	primeShape
	ladderShape
	hubShape
	// The others put letters of which there is a fixed number, such as a maze's start, into the first lines.
	scatteredShape
)

// shapeNames are in the order of the shapes. They are what a case's generate may name, so none may change.
var shapeNames = []string{
	"random", "min", "max", "equal", "few", "sorted", "reversed",
	"periodic", "extremes", "small", "spread", "high", "mostly", "palindrome",
	"path", "ordered-path", "star", "caterpillar", "bushy", "deep",
	"widest", "square", "dense", "sparse",
	"middle", "median", "buckets", "probes", "prime", "ladder", "hub",
	"scattered",
}

func (s shape) isEnd() bool      { return s == leastShape || s == greatestShape }
func (s shape) isOfGraphs() bool { return s >= pathShape && s <= deepShape }

// position is where a value lies in its list.
type position struct {
	index, count int64
	salt         uint64 // the same for the whole list
}

// draw returns a number from lo to hi in a shape.
func (r *random) draw(s shape, at position, lo, hi int64) int64 {
	switch s {
	case leastShape, starShape:
		return lo
	case greatestShape, pathShape, orderedPathShape:
		return hi
	case equalShape:
		return scaled(at.salt, lo, hi)
	case fewShape:
		return scaled(mix(at.salt+uint64(r.intN(2+int(at.salt%3)))), lo, hi)
	case periodicShape:
		return scaled(mix(at.salt+uint64(at.index)%(2+at.salt%5)), lo, hi)
	case palindromeShape:
		return scaled(mix(at.salt+uint64(min(at.index, at.count-1-at.index))), lo, hi)
	case sortedShape, reversedShape:
		index := min(at.index, at.count-1)
		if s == reversedShape {
			index = at.count - 1 - index
		}
		fraction, _ := bits.Div64(uint64(index), r.next(), uint64(at.count))
		return scaled(fraction, lo, hi)
	case extremesShape:
		return [2]int64{lo, hi}[r.intN(2)]
	case smallShape:
		return r.between(nearZero(lo, hi, 1+at.salt%4+uint64(min(at.count, 1<<20))/4*(at.salt>>8%2)))
	case spreadShape:
		return r.between(nearZero(lo, hi, 1<<r.intN(max(1, bits.Len64(uint64(hi-lo))))))
	case highShape, deepShape, caterpillarShape:
		return hi - int64(min(uint64(hi-lo), uint64(r.intN(2+int(at.salt%8)))))
	case middleShape, medianShape, bucketsShape:
		return trapValue(s, at, lo, hi)
	case bushyShape:
		return lo + int64(uint64(hi-lo)/2)
	case mostlyShape:
		if r.intN(4<<(at.salt%6)) > 0 {
			return scaled(at.salt, lo, hi)
		}
	}
	return r.between(lo, hi)
}

// nearZero returns the part of a range that is within a radius of its value nearest to zero.
func nearZero(lo, hi int64, radius uint64) (int64, int64) {
	nearest := min(max(0, lo), hi)
	return nearest - int64(min(radius, uint64(nearest-lo))), nearest + int64(min(radius, uint64(hi-nearest)))
}

// isStructure reports whether the shapes of graphs apply to v: it is an end of an edge, a node of a binary tree,
// or bounded by its index, as a node's parent is.
func (p *Planner) isStructure(v *model.Variable) bool {
	usesIndex := func(r *model.Rule) bool { return slices.Contains(r.Test.Variables(), v.Scope.Index) }
	return p.traits[v.ID].graph != nil || v.Scope.IsTree || slices.ContainsFunc(v.Rules, usesIndex)
}
