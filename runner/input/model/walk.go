package model

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// maxIdleRounds ends a repeat whose rounds are all empty, as a count of 10^18 would otherwise never do.
const maxIdleRounds = 1 << 20

// Source gives a walker the values of an input.
type Source interface {
	BeginLine(*Node) error
	EndLine() error
	// Run sets each of a run's variables, and commits it.
	Run(*Node) error
	Choose(*Node) (*Node, error)
	// Enter is told of a repeat's count, and returns it; for an open one it gives the most rounds.
	Enter(s *Scope, count int64) (int64, error)
	// HasMore reports whether an open repeat goes on.
	HasMore(*Scope) bool
}

// Walker goes through a layout, and holds the values to its rules.
type Walker struct {
	State
	source  Source
	Steps   int          // lines and values so far
	reached []bool       // by rule, whether its two sides have met; nil unless that is asked
	tree    *treeBuilder // likewise
}

// Violation is a constraint that an input breaks.
type Violation struct{ Constraint, values string }

func (v *Violation) Error() string { return v.values + ", which breaks " + v.Constraint }

func NewWalker(m *Model, from Source) *Walker {
	return &Walker{source: from, State: State{
		Values: make([]Scalar, len(m.Variables)),
		Kept:   make([][]Scalar, len(m.Variables)),
		Counts: make([]int64, len(m.Scopes)),
		Rounds: make([]uint64, len(m.Scopes)),
		Sets:   make([]map[Key]int64, m.SetCount),
		edges:  map[*Graph][]Edge{},
	}}
}

func (w *Walker) walk(n *Node) error {
	switch n.Kind {
	case RunNode:
		w.Steps++
		return w.source.Run(n)
	case RepeatNode:
		return w.repeat(n)
	case ChoiceNode:
		line, err := w.source.Choose(n)
		if err != nil {
			return err
		}
		return w.Round(line.Scope, line)
	case LineNode:
		w.Steps++
		if err := w.source.BeginLine(n); err != nil {
			return err
		}
	}
	w.tree.open(n)
	for _, item := range n.Items {
		if err := w.walk(item); err != nil {
			return err
		}
	}
	w.tree.close()
	if n.Kind == LineNode {
		return w.source.EndLine()
	}
	return nil
}

// Round walks the body of a scope once.
func (w *Walker) Round(s *Scope, body *Node) error {
	w.Rounds[s.ID]++
	for _, v := range s.Totals {
		w.Values[v.ID] = v.Total.Initial()
	}
	for _, v := range s.Counters {
		w.Values[v.ID].Int = 0
	}
	for _, set := range s.Sets {
		w.Sets[set] = map[Key]int64{}
	}
	if s.Index != nil && (s.Index.Rules != nil || s.Index.Terms != nil) {
		if err := w.Commit(s.Index); err != nil {
			return err
		}
	}
	if err := w.walk(body); err != nil || s.FinalRules == nil {
		return err
	}
	return w.check(s.FinalRules)
}

func (w *Walker) repeat(n *Node) error {
	s := n.Scope
	w.IsUndefined = false
	count := w.Int(s.Count)
	if !s.IsOpen && (count < 0 || w.IsUndefined) {
		return &Violation{"the count " + s.Count.String(), w.show(s.Count)}
	}
	for _, v := range s.Kept {
		w.Kept[v.ID] = w.Kept[v.ID][:0]
	}
	for _, g := range s.Graphs {
		w.edges[g], w.Path = w.edges[g][:0], path{}
	}
	count, err := w.source.Enter(s, count)
	if err != nil {
		return err
	}
	w.Counts[s.ID] = count
	w.tree.open(n)
	for i, idle := int64(0), 0; i < count && idle < maxIdleRounds && (!s.IsOpen || w.source.HasMore(s)); i++ {
		steps := w.Steps
		w.Values[s.Index.ID].Int = i + 1
		if err := w.Round(s, n.Items[0]); err != nil {
			return err
		}
		for _, g := range s.Graphs {
			w.edges[g] = append(w.edges[g], Edge{w.Int(g.From), w.Int(g.To)})
		}
		idle++
		if w.Steps > steps {
			idle = 0
		}
	}
	w.tree.close()
	for _, g := range s.Graphs {
		if err := w.checkGraph(g, w.edges[g]); err != nil {
			return err
		}
	}
	return nil
}

// SetWord gives a word its value, and so the values that are derived from it.
func (s *State) SetWord(v *Variable, text string) {
	s.Values[v.ID].Text = text
	s.Values[v.Length.ID].Int = int64(utf8.RuneCountInString(text))
	for _, count := range v.Counts {
		s.Values[count.ID].Int = count.Counted.countIn(text)
	}
}

// Commit checks the value that a variable has been given, and adds it to what is kept.
func (w *Walker) Commit(v *Variable) error {
	if v.Length != nil {
		for _, part := range append([]*Variable{v.Length}, v.Counts...) {
			if err := w.Commit(part); err != nil {
				return err
			}
		}
	}
	if !w.IsPlainlyValid(v) || w.reached != nil {
		if err := w.check(v.Rules); err != nil {
			return err
		}
	}
	for _, m := range v.Members {
		k := w.KeyOf(m)
		if _, found := w.Sets[m.Set][k]; found && m.Distinct != "" {
			return &Violation{m.Distinct, w.show(m.Values...) + " again"}
		}
		w.Sets[m.Set][k] = 0
	}
	for _, t := range v.Terms {
		w.add(t)
	}
	if v.KeptBy != nil {
		w.Kept[v.ID] = append(w.Kept[v.ID], w.Values[v.ID])
	}
	if v.Previous != nil {
		w.Values[v.Previous.ID] = w.Values[v.ID]
		w.Values[v.EarlierCount.ID].Int++
	}
	return nil
}

func (w *Walker) check(rules []*Rule) error {
	for _, r := range rules {
		if !w.Holds(r) {
			return &Violation{r.Text, w.show(r.Test)}
		}
		if w.reached != nil && !w.reached[r.ID] && r.Tight != nil {
			w.reached[r.ID] = w.isTrue(r.Tight)
		}
	}
	return nil
}

// show words the values that the expressions use, with the latest first.
func (s *State) show(values ...*Expr) string {
	var leaves []*Expr
	var collect func(e *Expr)
	collect = func(e *Expr) {
		isSame := func(leaf *Expr) bool { return leaf.Variable == e.Variable }
		if e.Variable != nil && !slices.ContainsFunc(leaves, isSame) {
			leaves = append(leaves, e)
		}
		for i := 0; i < len(e.Args) && !e.IsPaired; i++ {
			collect(e.Args[i])
		}
	}
	for _, e := range values {
		collect(e)
	}
	if len(values) == 1 {
		slices.SortStableFunc(leaves, func(a, b *Expr) int { return b.Variable.Order - a.Variable.Order })
	}
	parts := make([]string, len(leaves))
	for i, e := range leaves {
		s.IsUndefined = false
		parts[i] = e.String() + " is " + s.Leaf(e).Format(e.Kind)
		if s.IsUndefined {
			parts[i] = "there is no " + e.String()
		}
	}
	return strings.Join(parts, " and ")
}
