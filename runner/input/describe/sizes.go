package describe

import "slices"

// Size is a count or a length, as it is in the largest input.
type Size struct {
	Name  string
	Value int
	// IsAssumed means that no constraint bounds it from above, so that the generator keeps it small.
	IsAssumed bool
	// IsCrowded means that the other sizes leave it no more room, as a sum of lengths does with the number of tests.
	IsCrowded bool
}

// Sizes returns those that SIZE raises, in the input that the shape "random" makes at a SIZE.
func (d *Description) Sizes(size int) (sizes []Size) {
	g := &generator{planner: d.planner()}
	if g.impossible != nil {
		return nil
	}
	g.reset()
	g.makePlan(request{size: int64(size), isShaped: true}, 0)
	for _, v := range g.picked {
		room := g.static.start[v.id]
		if !g.guides[v.id].isSized || room.lo == room.hi {
			continue
		}
		_, value := g.feasible(v)
		found := Size{v.name, int(value), g.guides[v.id].isCapAssumed, float64(value) < min(room.hi, float64(size))}
		if i := slices.IndexFunc(sizes, func(s Size) bool { return s.Name == v.name }); i < 0 {
			sizes = append(sizes, found)
		} else if found.Value > sizes[i].Value { // alternatives may share a name
			sizes[i] = found
		}
	}
	return sizes
}
