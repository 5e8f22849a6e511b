package describe

import "strings"

// Part is a value of an input or a group of them, for a shrinker.
type Part struct {
	Text   string // of a value
	IsWord bool
	Items  []Part
	// Joint stands between the items: a space, or a line end. It is 0 for a value.
	Joint byte
	// CanShrink marks a group that may lose items.
	CanShrink bool
	// Tie is the same for a value and for the lists and words whose length it gives; Short is how much shorter they are.
	Tie   int32
	Short int8
}

// Outline takes a valid input apart.
func (d *Description) Outline(input string) (Part, error) {
	r := newReader(d.model, strings.NewReader(input))
	r.outline = &outliner{parts: []Part{{}}, ties: make([]int32, len(d.model.variables))}
	if err := r.read(); err != nil {
		return Part{}, err
	}
	return r.outline.parts[0].Items[0], nil
}

// outliner builds the parts as a walker meets them. A nil one does nothing.
type outliner struct {
	parts   []Part  // those that are open
	ties    []int32 // by variable, of its latest value
	lastTie int32
}

func (o *outliner) open(n *node) {
	if o == nil {
		return
	}
	part := Part{Joint: '\n'}
	if n.kind == lineNode || n.kind == repeatNode && n.scope.inLine {
		part.Joint = ' '
	}
	if n.kind == repeatNode {
		part.Tie, part.Short = o.tieOf(n.scope.count)
		part.CanShrink = part.Tie != 0 || n.scope.isOpen
	}
	o.parts = append(o.parts, part)
}

// tieOf takes a length such as n, n-1 or n+1, and returns 0 for any other.
func (o *outliner) tieOf(length *expr) (tie int32, short int8) {
	if length.op == opAdd || length.op == opSubtract {
		by := length.args[1]
		if by.op != opConstant || magnitude(by.constant.n) > 100 {
			return 0, 0
		}
		if short = int8(by.constant.n); length.op == opAdd {
			short = -short
		}
		length = length.args[0]
	}
	if length.op != opVariable {
		return 0, 0
	}
	return o.ties[length.variable.id], short
}

func (o *outliner) close() {
	if o != nil {
		last := o.parts[len(o.parts)-1]
		o.parts = o.parts[:len(o.parts)-1]
		o.add(last)
	}
}

func (o *outliner) add(part Part) {
	group := &o.parts[len(o.parts)-1]
	group.Items = append(group.Items, part)
}

func (o *outliner) leaf(v *variable, token []byte) {
	if o == nil {
		return
	}
	part := Part{Text: string(token), IsWord: v != nil && v.kind == word}
	if part.IsWord {
		for _, r := range v.length.rules {
			if length := r.boundOn(v.length, true); length != nil && r.test.op == opEqual {
				part.Tie, part.Short = o.tieOf(length)
			}
		}
	} else if v != nil {
		o.lastTie++
		part.Tie, o.ties[v.id] = o.lastTie, o.lastTie
	}
	o.add(part)
}
