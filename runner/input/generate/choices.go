package generate

import (
	"slices"

	"example.com/cpjudge/runner/input/model"
)

// The shapes that make a difference to each sort of variable.
var (
	ofSizes   = []shape{greatestShape, leastShape, anyShape, spreadShape, smallShape, highShape}
	ofSingles = []shape{greatestShape, leastShape, anyShape, spreadShape, smallShape, highShape, primeShape}
	ofWords   = []shape{
		anyShape, leastShape, greatestShape, equalShape, fewShape, sortedShape, reversedShape, periodicShape,
		mostlyShape, palindromeShape, extremesShape,
	}
	ofLists = slices.Concat(ofWords, []shape{
		smallShape, spreadShape, highShape, middleShape, medianShape, bucketsShape, probesShape, primeShape,
	})
	ofGraphs = []shape{pathShape, starShape, orderedPathShape, caterpillarShape, bushyShape, deepShape}
)

func (p *Planner) shapesOf(v *model.Variable) []shape {
	switch {
	case v.Kind == model.Word:
		return ofWords
	case p.static.start[v.ID].isPoint(), p.countsLines(v):
		return nil
	case p.traits[v.ID].isSize:
		return ofSizes
	case p.isStructure(v):
		return ofGraphs
	case v.Scope.InnermostRepeat() == nil:
		return ofSingles
	}
	return ofLists
}

// Choices returns, for each name that has some, the arguments that give it a shape of its own.
func (p *Planner) Choices() (choices [][]string) {
	var names []string
	for _, v := range p.picked {
		var own []string
		for _, s := range p.shapesOf(v) {
			own = append(own, v.Name+"="+shapeNames[s])
		}
		if own != nil && !slices.Contains(names, v.Name) {
			names, choices = append(names, v.Name), append(choices, own)
		}
	}
	return choices
}

// Shapes returns arguments for the generator, each of which gives another kind of input. The likeliest to be hard
// come first.
func (p *Planner) Shapes() (shapes [][]string) {
	var sizes, singles []string
	hasList := false
	for _, v := range p.picked {
		switch {
		case v.Kind == model.Word, p.shapesOf(v) == nil:
		case p.traits[v.ID].isSize:
			sizes = append(sizes, v.Name)
		case v.Scope.InnermostRepeat() == nil, v.Scope.IsBlock:
			singles = append(singles, v.Name)
		default:
			hasList = hasList || !p.isStructure(v)
		}
	}
	chosen := []shape{anyShape, greatestShape}
	if slices.ContainsFunc(p.Variables, p.isRationed) {
		chosen = slices.Insert(chosen, 0, scatteredShape)
	}
	if slices.ContainsFunc(p.picked, p.isStructure) {
		chosen = slices.Concat(chosen, ofGraphs, []shape{denseShape, sparseShape})
	}
	if slices.ContainsFunc(p.traits, func(t traits) bool { return t.graph != nil && t.graph.Find("tree") == nil }) {
		chosen = append(chosen, ladderShape, hubShape)
	}
	if slices.ContainsFunc(p.traits, func(t traits) bool { return t.isLesser }) {
		chosen = append(chosen, widestShape)
	}
	if len(sizes) > 1 {
		chosen = append(chosen, squareShape)
	}
	if len(sizes) > 0 {
		chosen = append(chosen, equalShape, sortedShape, reversedShape, fewShape, smallShape, extremesShape,
			periodicShape, mostlyShape, palindromeShape)
	}
	if hasList {
		chosen = append(chosen, bucketsShape, probesShape, middleShape, medianShape)
	}
	for _, s := range append(chosen, highShape, spreadShape, primeShape) {
		shapes = append(shapes, []string{shapeNames[s]})
	}
	for _, name := range slices.Compact(slices.Concat(sizes, singles)) {
		shapes = append(shapes, []string{name + "=max"}, []string{name + "=min"})
	}
	return shapes
}
