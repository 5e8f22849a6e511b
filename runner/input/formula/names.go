package formula

import (
	"slices"
	"strings"
)

// Value is one of a description's names, as a statement speaks of it.
type Value struct {
	Name string // in the description
	// Base is the statement's name for it, or "" if that has given none yet. Fixed is any subscript that is part of
	// the name, as 1 is in x_1.
	Base, Fixed string
	Depth       int // how many subscripts pick one of its values
	First       int // the index of the first
	Line        int // values with the same lie side by side
	IsWord      bool
	IsReal      bool
	IsDigits    bool // it is a word that is a number, too long for 64 bits
	IsNodes     bool // it is a function's tree or linked list
}

// Names says what the names in a statement stand for.
type Names struct {
	Values     []*Value
	IsFunction bool
	It         []*Value // what the name It stands for

	Indexes []string // the letters that the sentence has as subscripts

	aliases map[string]*Expr // such as n for nums.length
}

// Knows reports whether a name is a value's, or has been defined.
func (n *Names) Knows(name string) bool {
	return n.aliases[name] != nil || slices.ContainsFunc(n.Values, func(v *Value) bool { return v.Base == name })
}

// Define lets a name stand for an expression of others, unless it has a meaning already.
func (n *Names) Define(name, meaning *Expr) bool {
	if name.Op != OpName || name.Text == It || n.isResolved(name) || n.isIndex(name) && name.Text != "k" {
		return false
	}
	meaning = n.expand(meaning)
	const mostNames = 8 // or definitions in terms of each other could double in size each time
	if len(meaning.Names()) > mostNames || meaning.Names() == nil && meaning.Op != OpNumber && meaning.Op != "^" ||
		slices.ContainsFunc(meaning.Names(), func(e *Expr) bool { return n.candidates(e) == nil }) {
		return false
	}
	if n.aliases == nil {
		n.aliases = map[string]*Expr{}
	}
	if len(n.It) > 0 {
		meaning = meaning.Replace(func(e *Expr) *Expr {
			if e.Text == It {
				return n.It[0].Expr()
			}
			return e
		})
	}
	n.aliases[aliasOf(name)] = meaning
	return true
}

// Expr returns the name that stands for each of the value's items.
func (v *Value) Expr() *Expr {
	e := Named(v.Name)
	for range v.Depth {
		e.Args = append(e.Args, anyIndex)
	}
	return e
}

// Length returns that of the value's lists which are so many levels in.
func (v *Value) Length(level int) *Expr {
	list := Named(v.Name)
	for range level {
		list.Args = append(list.Args, anyIndex)
	}
	return Apply(OpLength, list)
}

// aliasOf keeps a subscript that is no index, as in start_row.
func aliasOf(name *Expr) string {
	if len(name.Args) == 1 && (len(name.Args[0].Text) > 1 || name.Args[0].Op == OpNumber) {
		return name.Text + name.Args[0].Text
	}
	return name.Text
}

func (n *Names) isResolved(name *Expr) bool {
	return !slices.ContainsFunc(n.expand(name).Names(), func(e *Expr) bool { return n.candidates(e) == nil })
}

// isIndex reports whether e is a name such as i, which counts and is not in the input.
func (n *Names) isIndex(e *Expr) bool {
	return e.Op == OpName && e.Args == nil && !n.Knows(e.Text) &&
		(strings.Trim(e.Text, "ijk#") == "" && len(e.Text) <= 2 || slices.Contains(n.Indexes, e.Text))
}

// AreIndexes reports whether some terms name nothing but such.
func (n *Names) AreIndexes(terms []*Expr) bool {
	return !slices.ContainsFunc(NamesIn(terms), func(name *Expr) bool { return !n.isIndex(name) })
}

// candidates returns the values that a name may be: several for It, and for x_i where there are x_1 and x_2.
func (n *Names) candidates(name *Expr) (found []*Value) {
	if name.Text == It {
		return n.It
	}
	fixed := ""
	for _, s := range name.Args {
		fixed += s.Text
	}
	for _, matches := range []func(v *Value) bool{
		func(v *Value) bool { return v.Fixed != "" && v.Base+v.Fixed == name.Text+fixed },
		func(v *Value) bool {
			return v.Fixed != "" && v.Base+v.Fixed == name.Text+strings.TrimLeft(fixed, "ijk#")
		},
		func(v *Value) bool { return v.Base == name.Text && v.Fixed == "" },
		func(v *Value) bool { return v.Base == name.Text && strings.Trim(fixed, "ijk#") == "" },
		func(v *Value) bool { return v.Name == name.Text && name.Args == nil || v.Base == name.Text+fixed },
		func(v *Value) bool {
			return v.Name == name.Text && slices.ContainsFunc(name.Args, anyIndex.Equal)
		},
		func(v *Value) bool { return v.IsNodes && strings.EqualFold(name.Text, "node") },
		func(v *Value) bool { return strings.EqualFold(v.Base, name.Text) && !n.isIndex(name) },
	} {
		for _, v := range n.Values {
			if matches(v) {
				found = append(found, v)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// expand puts in what has been defined, and parts the names that are run together, as in HW or a_i copied as ai.
func (n *Names) expand(e *Expr) *Expr {
	return e.Replace(func(name *Expr) *Expr {
		if meaning := n.aliases[aliasOf(name)]; meaning != nil {
			return subscripted(meaning, name)
		} else if n.candidates(name) != nil || len(name.Text) < 2 {
			return name
		}
		last := len(name.Text) - 1
		base, subscript := strings.TrimSuffix(name.Text[:last], "_"), name.Text[last:]
		isKnown := func(s string) bool { return n.Knows(s) || n.candidates(Named(s)) != nil }
		switch {
		case name.Args == nil && strings.Contains("ij", subscript) && isKnown(base):
			return n.expand(&Expr{Op: OpName, Text: base, Args: []*Expr{Named(subscript)}})
		case len(name.Text) <= 3 && base != subscript && isKnown(base) && isKnown(subscript):
			return Apply(OpBeside, n.expand(Named(base)), n.expand(&Expr{Op: OpName, Text: subscript, Args: name.Args}))
		}
		return name
	})
}

// subscripted gives what an alias means the index of its use: where a_i is edges[i][0], a_j is edges[j][0].
func subscripted(meaning, use *Expr) *Expr {
	if meaning.Op == OpName && meaning.Args == nil && aliasOf(use) == use.Text {
		return &Expr{Op: OpName, Text: meaning.Text, Args: use.Args}
	} else if len(use.Args) != 1 || aliasOf(use) != use.Text || meaning.Op != OpName || len(meaning.Args) < 2 {
		return meaning
	}
	return &Expr{Op: OpName, Text: meaning.Text, Args: append([]*Expr{use.Args[0]}, meaning.Args[1:]...)}
}

// Adopt gives the names in e that mean nothing yet to values that have no name, in order.
func (n *Names) Adopt(e *Expr, among []*Value) {
	for _, name := range e.Names() {
		if n.isResolved(name) || n.isIndex(name) || name.Text == It {
			continue
		}
		fits := func(v *Value) bool { return v.Base == "" && (name.Args == nil || v.Depth > 0 || v.IsWord) }
		if i := slices.IndexFunc(among, fits); i >= 0 {
			among[i].Base = name.Text
		}
	}
}

// Subject is what a sentence says something of.
type Subject struct {
	Text  string // as a description spells it
	Value *Value // nil unless it is one
	// Beyond is how many subscripts it has past those of the value: 1 for the letters of a word, and less than 0
	// for a list.
	Beyond int
	Parts  []Subject // of a tuple
}

// IsWord reports whether it is a value that is one.
func (s Subject) IsWord() bool { return s.Value != nil && s.Value.IsWord }

// Depth returns that of its value; 0 if it is none.
func (s Subject) Depth() int {
	if s.Value == nil {
		return 0
	}
	return s.Value.Depth
}

// Subjects resolves an expression that is about every index. It returns nil if that fails.
func (n *Names) Subjects(e *Expr) (subjects []Subject) {
	if e.Op == OpTuple {
		items := General(e.Args)
		if len(items) == 1 {
			return n.Subjects(items[0])
		}
		var tuple Subject
		for _, item := range items {
			parts := n.Subjects(item)
			if len(parts) != 1 {
				return nil
			}
			tuple.Parts = append(tuple.Parts, parts[0])
		}
		return []Subject{tuple}
	}
	for _, r := range n.readings(e) {
		spelt, ok := r.spell(r.sides[0])
		if !ok || r.guards != nil {
			return nil
		}
		s := Subject{Text: spelt.String()}
		if name := r.sides[0]; name.Op == OpName {
			s.Value = r.values[name]
			s.Beyond = len(r.subscripts(name)) - s.Value.Depth
		}
		subjects = append(subjects, s)
	}
	return subjects
}

// Count spells the length of a list, where each name is a single value and i is the number of the line. It returns
// nil if e names anything else.
func (n *Names) Count(e *Expr, row string) *Expr {
	ok := true
	var spell func(e *Expr) *Expr
	spell = func(e *Expr) *Expr {
		switch found := n.candidates(e); {
		case e.Op == OpName && n.isIndex(e):
			return Named(row)
		case e.Op == OpName && len(found) == 1:
			return Named(found[0].Name)
		case e.Op == OpBars && e.Args[0].Op == OpName, e.Op == OpLength && e.Args[0].Op == OpName:
			return Apply(OpLength, spell(e.Args[0]))
		case e.Op != OpNumber && precedence(e.Op) == precedence(OpName):
			ok = false
			return e
		}
		spelt := &Expr{Op: e.Op, Text: e.Text}
		for _, arg := range e.Args {
			spelt.Args = append(spelt.Args, spell(arg))
		}
		return spelt
	}
	if e = spell(n.expand(e)); !ok {
		return nil
	}
	return e
}
