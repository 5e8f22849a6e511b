package typetree

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Generate returns a value with up to about size items in each of its lists and strings.
func (p *Pattern) Generate(random *rand.Rand, size int) any {
	g := &generator{Rand: random, size: size, span: 2 + random.IntN(size)}
	if random.IntN(4) == 0 {
		g.span = 0
	}
	return g.value(p, size)
}

// generator makes one value.
type generator struct {
	*rand.Rand
	size int
	span int   // of the numbers and the letters; few of them make ties likely. 0 is for as many as were seen.
	last []any // the latest linked list or tree
}

// value returns one of about room scalars.
func (g *generator) value(p *Pattern, room int) any {
	switch p.of.Kind {
	case Bool:
		return g.IntN(2) == 0
	case Float:
		if p.isBinary() {
			return float64(g.IntN(5)) / 4
		}
		return float64(g.number(p)) + float64(g.IntN(4))/4
	case Char:
		return g.word(p, 1)
	case String:
		return g.word(p, g.length(p, room))
	case NodeValue:
		if nodes := slices.DeleteFunc(slices.Clone(g.last), func(node any) bool { return node == nil }); len(nodes) > 0 {
			return nodes[g.IntN(len(nodes))]
		}
		return nil
	case Loop:
		return int64(g.IntN(len(g.last)+1) - 1)
	case Tuple:
		return g.tuple(p, room)
	case Calls:
		return g.calls(p, room)
	case Tree:
		g.last = g.tree(p.item, g.length(p, room))
		return g.last
	case List, LinkedList:
		g.last = g.list(p, g.length(p, room), room)
		return g.last
	}
	return g.number(p)
}

func (g *generator) number(p *Pattern) int64 {
	const widest = 1 << 52
	high := int64(g.span)
	switch {
	case p.isBinary():
		high = 1
	case g.span == 0:
		high = int64(min(widest, max(float64(g.size), p.high, -p.low-1)))
	}
	low := int64(math.Ceil(max(p.least(), float64(-high))))
	return low + g.Int64N(high-low+1)
}

func (g *generator) word(p *Pattern, length int) string {
	letters := p.alphabet()
	if g.span > 0 && g.span < len(letters) {
		first := g.size % (len(letters) - g.span + 1)
		letters = letters[first : first+g.span]
	}
	word := make([]rune, length)
	for i := range word {
		word[i] = letters[g.IntN(len(letters))]
	}
	return string(word)
}

func (g *generator) length(p *Pattern, room int) int {
	if p.of.Length > 0 {
		return p.of.Length
	} else if g.IntN(2) == 0 {
		return room
	}
	return room - g.IntN(room-int(p.least())+1)
}

func (g *generator) list(p *Pattern, length, room int) []any {
	inner, row := max(1, int(2*math.Sqrt(float64(room)))-1), p.item
	width := p.width()
	if width == 0 && !p.ragged && row.of.Kind == List {
		width = g.length(row, inner)
	}
	items := make([]any, length)
	for i := range items {
		if row.of.Kind == List && !p.ragged {
			items[i] = g.list(row, width, inner)
		} else {
			items[i] = g.value(row, inner)
		}
	}
	if p.keepsSorted() {
		slices.SortStableFunc(items, compareNumbers)
	}
	return items
}

// tree returns the level order of that many nodes.
func (g *generator) tree(node *Pattern, nodes int) []any {
	items, sparse := []any{}, g.Float64()*0.6
	for places := 1; nodes > 0; places-- {
		if places > 1 && g.Float64() < sparse {
			items = append(items, nil)
		} else {
			items, places, nodes = append(items, g.number(node)), places+2, nodes-1
		}
	}
	return items
}

func (g *generator) tuple(p *Pattern, room int) []any {
	values := make([]any, len(p.fields))
	namesNodes := slices.ContainsFunc(p.of.Fields, func(field *Type) bool { return field.Kind == NodeValue })
	for i, field := range p.fields {
		if values[i] = g.value(field, room); namesNodes && field.of.Kind == Tree {
			g.renumber(g.last)
		}
	}
	return values
}

// renumber makes a tree's values differ, so that each names one node.
func (g *generator) renumber(tree []any) {
	for i, value := range g.Perm(len(tree)) {
		if tree[i] != nil {
			tree[i] = int64(value + 1)
		}
	}
}

func (g *generator) calls(p *Pattern, room int) []any {
	calls := make([]any, 1+room)
	for i := range calls {
		called, inner := p.fields[0], room
		if i > 0 {
			called, inner = p.fields[1+g.IntN(len(p.fields)-1)], min(room, 3)
		}
		calls[i] = Call{called.of.Name, g.tuple(called, inner)}
	}
	return calls
}
