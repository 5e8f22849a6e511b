package describe

import (
	"fmt"
	"slices"
	"strings"
)

// maxIdleRounds ends a repeat whose rounds are all empty, as a count of 10^18 would otherwise never do.
const maxIdleRounds = 1 << 20

// source gives a walker the values of an input.
type source interface {
	beginLine(*node) error
	endLine() error
	// run sets each of a run's variables, and commits it.
	run(*node) error
	choose(*node) (*node, error)
	// enter is told of a repeat's count, and returns it; for an open one it gives the most rounds.
	enter(s *scope, count int64) (int64, error)
	// hasMore reports whether an open repeat goes on.
	hasMore(*scope) bool
}

// walker goes through a layout, and holds the values to its rules.
type walker struct {
	state
	source  source
	steps   int       // lines and values so far
	reached []bool    // by rule, whether its two sides have met; nil unless that is asked
	outline *outliner // likewise
}

// violation is a constraint that an input breaks.
type violation struct{ constraint, values string }

func (v *violation) Error() string {
	return fmt.Sprintf("%s, which breaks %s", v.values, v.constraint)
}

func newWalker(m *model, from source) *walker {
	w := &walker{source: from, state: state{edges: map[*graph][]edge{}}}
	w.values, w.kept = make([]value, len(m.variables)), make([][]value, len(m.variables))
	w.counts, w.rounds = make([]int64, len(m.scopes)), make([]uint64, len(m.scopes))
	w.sets = make([]map[key]int64, m.setCount)
	return w
}

func (w *walker) walk(n *node) (err error) {
	switch n.kind {
	case runNode:
		w.steps++
		return w.source.run(n)
	case repeatNode:
		return w.repeat(n)
	case choiceNode:
		if n, err = w.source.choose(n); err != nil {
			return err
		}
		return w.round(n.scope, n)
	case lineNode:
		w.steps++
		if err := w.source.beginLine(n); err != nil {
			return err
		}
	}
	w.outline.open(n)
	for _, item := range n.items {
		if err := w.walk(item); err != nil {
			return err
		}
	}
	if w.outline.close(); n.kind == lineNode {
		return w.source.endLine()
	}
	return nil
}

// round walks the body of a scope once.
func (w *walker) round(s *scope, body *node) error {
	w.rounds[s.id]++
	for _, v := range s.totals {
		w.values[v.id] = v.total.start()
	}
	for _, v := range s.counters {
		w.values[v.id].n = 0
	}
	for _, set := range s.sets {
		w.sets[set] = map[key]int64{}
	}
	if s.index != nil && (s.index.rules != nil || s.index.terms != nil) {
		if err := w.commit(s.index); err != nil {
			return err
		}
	}
	if err := w.walk(body); err != nil || s.closing == nil {
		return err
	}
	return w.check(s.closing)
}

func (w *walker) repeat(n *node) (err error) {
	s := n.scope
	w.isUndefined = false
	count := w.integer(s.count)
	if !s.isOpen && (count < 0 || w.isUndefined) {
		return &violation{"the count " + s.count.String(), w.show(s.count)}
	}
	for _, v := range s.kept {
		w.kept[v.id] = w.kept[v.id][:0]
	}
	for _, g := range s.graphs {
		w.edges[g], w.path = w.edges[g][:0], path{}
	}
	if count, err = w.source.enter(s, count); err != nil {
		return err
	}
	w.counts[s.id] = count
	w.outline.open(n)
	for i, idle := int64(0), 0; i < count && idle < maxIdleRounds && (!s.isOpen || w.source.hasMore(s)); i++ {
		steps := w.steps
		w.values[s.index.id].n = i + 1
		if err := w.round(s, n.items[0]); err != nil {
			return err
		}
		for _, g := range s.graphs {
			w.edges[g] = append(w.edges[g], edge{w.integer(g.from), w.integer(g.to)})
		}
		if idle++; w.steps > steps {
			idle = 0
		}
	}
	w.outline.close()
	for _, g := range s.graphs {
		if err := w.checkGraph(g, w.edges[g]); err != nil {
			return err
		}
	}
	return nil
}

// setWord gives a word its value, and so the values that are derived from it.
func (s *state) setWord(v *variable, text string) {
	s.values[v.id].s = text
	s.values[v.length.id].n = int64(lengthInLetters(text))
	for _, count := range v.counts {
		s.values[count.id].n = count.counted.countIn(text)
	}
}

// commit checks the value that a variable has been given, and adds it to what is kept.
func (w *walker) commit(v *variable) error {
	if v.length != nil {
		for _, part := range append([]*variable{v.length}, v.counts...) {
			if err := w.commit(part); err != nil {
				return err
			}
		}
	}
	if !w.isPlainlyValid(v) || w.reached != nil {
		if err := w.check(v.rules); err != nil {
			return err
		}
	}
	for _, m := range v.members {
		k := w.keyOf(m)
		if _, found := w.sets[m.set][k]; found && m.distinct != "" {
			return &violation{m.distinct, w.show(m.values...) + " again"}
		}
		w.sets[m.set][k] = 0
	}
	for _, t := range v.terms {
		w.add(t)
	}
	if v.keptBy != nil {
		w.kept[v.id] = append(w.kept[v.id], w.values[v.id])
	}
	if v.previous != nil {
		w.values[v.previous.id] = w.values[v.id]
		w.values[v.earlier.id].n++
	}
	return nil
}

func (w *walker) check(rules []*rule) error {
	for _, r := range rules {
		if !w.holds(r) {
			return &violation{r.text, w.show(r.test)}
		}
		if w.reached != nil && !w.reached[r.id] && r.reach != nil {
			w.reached[r.id] = w.isTrue(r.reach)
		}
	}
	return nil
}

// show words the values that the expressions use, with the latest first.
func (s *state) show(values ...*expr) string {
	var leaves []*expr
	var collect func(e *expr)
	collect = func(e *expr) {
		if e.variable != nil && !slices.ContainsFunc(leaves, func(leaf *expr) bool { return leaf.variable == e.variable }) {
			leaves = append(leaves, e)
		}
		for i := 0; i < len(e.args) && !e.isPaired; i++ {
			collect(e.args[i])
		}
	}
	for _, e := range values {
		collect(e)
	}
	if len(values) == 1 {
		slices.SortStableFunc(leaves, func(a, b *expr) int { return b.variable.order - a.variable.order })
	}
	parts := make([]string, len(leaves))
	for i, e := range leaves {
		s.isUndefined = false
		if parts[i] = e.String() + " is " + s.leaf(e).text(e.kind); s.isUndefined {
			parts[i] = "there is no " + e.String()
		}
	}
	return strings.Join(parts, " and ")
}
