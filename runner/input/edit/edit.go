// Package edit makes inputs that are near a given one, by changing its tree of values at random. A tree is never
// changed in place. An edit keeps the counts true; whether the rules still hold is for validation to say.
package edit

import (
	"math/rand/v2"
	"strconv"

	"example.com/cpjudge/runner/input/model"
)

// Hints say which values are worth a try.
type Hints struct {
	// Range gives the ends that a variable's constraints allow, which may be infinite.
	Range   func(*model.Variable) (least, most float64)
	Numbers []int64
	Words   []string
}

// editor makes one change to one tree.
type editor struct {
	Hints
	*rand.Rand
	root *model.Value
	// The places in it. A group has items that may change places.
	numbers, counts, letters, words, lists, groups []*model.Value
}

func newEditor(root *model.Value, hints Hints, random *rand.Rand) *editor {
	e := &editor{Hints: hints, Rand: random, root: root}
	for v := range root.All {
		_, err := strconv.ParseFloat(v.Text, 64)
		switch {
		case v.Form == model.Count:
			e.counts = append(e.counts, v)
		case v.Form == model.Atom && v.Variable != nil && err == nil:
			e.numbers = append(e.numbers, v)
		case v.Form == model.Letter:
			e.letters = append(e.letters, v)
		case v.Form == model.List && v.Joint == 0:
			e.words = append(e.words, v)
		}
		if v.Form == model.List && len(v.Items) > 0 {
			e.lists = append(e.lists, v)
		}
		if len(v.Items) > 1 && isAlike(&v.Items[0], &v.Items[len(v.Items)-1]) {
			e.groups = append(e.groups, v)
		}
	}
	return e
}

func isAlike(a, b *model.Value) bool { return a.Form == b.Form && a.Form != model.Count }

// change gives each place of a tree its new value. A move returns nil where the tree has no place for it.
type change func(place *model.Value, copied model.Value) model.Value

// moves are chosen evenly, so the most useful are here more than once.
var moves = []func(*editor) change{
	(*editor).setNumber, (*editor).setNumber, (*editor).setNumber, (*editor).setEqualNumbers, (*editor).moveNumbers,
	(*editor).setLetter, (*editor).setLetter, (*editor).spell,
	(*editor).cutRun, (*editor).repeatRun, (*editor).reorder, (*editor).reorder,
}

// Random returns the tree with one change.
func Random(root *model.Value, hints Hints, random *rand.Rand) *model.Value {
	e := newEditor(root, hints, random)
	for _, i := range random.Perm(len(moves)) {
		if apply := moves[i](e); apply != nil {
			if changed := new(root.Rewrite(apply)); isTidy(changed) || !isTidy(root) {
				return changed
			}
		}
	}
	return root
}

// oneOf returns the zero value if there is nothing to choose from.
func oneOf[T any](e *editor, items []T) (chosen T) {
	if len(items) > 0 {
		chosen = items[e.IntN(len(items))]
	}
	return chosen
}

// place chooses one. Each variable is as likely as any other, however many values it has.
func (e *editor) place(among []*model.Value) *model.Value {
	var variables []*model.Variable
	places := map[*model.Variable][]*model.Value{}
	for _, v := range among {
		if places[v.Variable] == nil {
			variables = append(variables, v.Variable)
		}
		places[v.Variable] = append(places[v.Variable], v)
	}
	alike := places[oneOf(e, variables)]
	if len(alike) > 2 && e.IntN(4) == 0 { // the first and the last are the usual special cases
		return alike[e.IntN(2)*(len(alike)-1)]
	}
	return oneOf(e, alike)
}

// setText changes the places that a test picks.
func setText(text string, picks func(*model.Value) bool) change {
	return func(place *model.Value, v model.Value) model.Value {
		if picks(place) {
			v.Text = text
		}
		return v
	}
}

// setItems changes one place.
func setItems(at *model.Value, items func([]model.Value) []model.Value) change {
	return func(place *model.Value, v model.Value) model.Value {
		if place == at {
			v.Items = items(v.Items)
		}
		return v
	}
}

// Longest returns the length of the longest list or word.
func Longest(root *model.Value) (length int) {
	for v := range root.All {
		if v.Form == model.List {
			length = max(length, len(v.Items))
		}
	}
	return length
}
