package describe

import (
	"math/bits"
	"slices"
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
)

// shapeNames are in the order of the shapes. They are what a case's generate may name, so none may change.
func shapeNames() []string {
	return []string{
		"random", "min", "max", "equal", "few", "sorted", "reversed", "periodic", "extremes", "small", "spread", "high", "mostly", "palindrome",
		"path", "ordered-path", "star", "caterpillar", "bushy", "deep",
		"widest", "square", "dense", "sparse",
	}
}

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
		return along(at.salt, lo, hi)
	case fewShape:
		return along(mix(at.salt+uint64(r.below(2+int(at.salt%3)))), lo, hi)
	case periodicShape:
		return along(mix(at.salt+uint64(at.index)%(2+at.salt%5)), lo, hi)
	case palindromeShape:
		return along(mix(at.salt+uint64(min(at.index, at.count-1-at.index))), lo, hi)
	case sortedShape, reversedShape:
		index := min(at.index, at.count-1)
		if s == reversedShape {
			index = at.count - 1 - index
		}
		fraction, _ := bits.Div64(uint64(index), r.next(), uint64(at.count))
		return along(fraction, lo, hi)
	case extremesShape:
		return [2]int64{lo, hi}[r.below(2)]
	case smallShape:
		return r.between(nearZero(lo, hi, 1+at.salt%4+uint64(min(at.count, 1<<20))/4*(at.salt>>8%2)))
	case spreadShape:
		return r.between(nearZero(lo, hi, 1<<r.below(max(1, bits.Len64(uint64(hi-lo))))))
	case highShape, deepShape, caterpillarShape:
		return hi - int64(min(uint64(hi-lo), uint64(r.below(2+int(at.salt%8)))))
	case bushyShape:
		return lo + int64(uint64(hi-lo)/2)
	case mostlyShape:
		if r.below(4<<(at.salt%6)) > 0 {
			return along(at.salt, lo, hi)
		}
	}
	return r.between(lo, hi)
}

// nearZero returns the part of a range that is within reach of its value nearest to zero.
func nearZero(lo, hi int64, reach uint64) (int64, int64) {
	nearest := min(max(0, lo), hi)
	return nearest - int64(min(reach, uint64(nearest-lo))), nearest + int64(min(reach, uint64(hi-nearest)))
}

// Shapes returns arguments for the generator, each of which gives another kind of input.
func (d *Description) Shapes() (shapes [][]string) {
	p, names := d.planner(), shapeNames()
	chosen := []shape{anyShape, greatestShape}
	has := func(is func(*variable, *guide) bool) bool {
		return slices.ContainsFunc(p.picked, func(v *variable) bool { return is(v, &p.guides[v.id]) })
	}
	var sizes, singles []string
	for _, v := range p.picked {
		if v.kind == word || p.static.start[v.id].lo == p.static.start[v.id].hi || p.countsLines(v) {
			continue
		} else if p.guides[v.id].isSized {
			sizes = append(sizes, v.name)
		} else if v.scope.repeat() == nil || v.scope.isBlock {
			singles = append(singles, v.name)
		}
	}
	if has(func(v *variable, g *guide) bool { return g.graph != nil || v.scope.isTree || v.boundsByIndex() }) {
		chosen = append(chosen, pathShape, starShape, orderedPathShape, caterpillarShape, bushyShape, deepShape, denseShape, sparseShape)
	}
	if has(func(_ *variable, g *guide) bool { return g.isLesser }) {
		chosen = append(chosen, widestShape)
	}
	if len(sizes) > 1 {
		chosen = append(chosen, squareShape)
	}
	if len(sizes) > 0 {
		chosen = append(chosen, equalShape, sortedShape, reversedShape, fewShape, smallShape, extremesShape, periodicShape, mostlyShape, palindromeShape)
	}
	for _, s := range append(chosen, highShape, spreadShape) {
		shapes = append(shapes, []string{names[s]})
	}
	for _, name := range slices.Compact(slices.Concat(sizes, singles)) {
		shapes = append(shapes, []string{name + "=max"}, []string{name + "=min"})
	}
	return shapes
}

// boundsByIndex reports whether v is like a node's parent, which comes before it.
func (v *variable) boundsByIndex() bool {
	return slices.ContainsFunc(v.rules, func(r *rule) bool { return slices.Contains(r.test.variables(), v.scope.index) })
}
