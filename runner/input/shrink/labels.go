package shrink

import (
	"iter"
	"slices"
	"strconv"

	"example.com/cpjudge/runner/input/model"
)

// maxLabel is the largest number that is taken for the label of a node.
const maxLabel = 1 << 20

// maxShortened is the most numbers among which pairs of merges are worth their tries.
const maxShortened = 200

// numbering is a guess at how numbers name things.
type numbering struct {
	first, last int64
	table       *model.Value // a list with an item for each label, such as adjacency lists; nil if there is none
}

func numbersIn(root *model.Value) (numbers []int64) {
	for v := range root.All {
		if n, ok := v.Number(); ok {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// numberings guesses that the numbers are plain labels, or the indexes of a list from 0 or from 1.
func numberings(root *model.Value) (guesses []numbering) {
	for v := range root.All {
		if n := int64(len(v.Items)); v.Form == model.List && n > 1 && isTable(root, v) {
			first := int64(1)
			if numbers := numbersIn(v); slices.Contains(numbers, 0) && !slices.Contains(numbers, n) {
				first = 0
			}
			guesses = append(guesses, numbering{first, first + n - 1, v})
		}
	}
	return append(guesses, numbering{0, maxLabel, nil})
}

// isTable reports whether a list holds lists of numbers, or is an outermost list of numbers.
func isTable(root, v *model.Value) bool {
	if _, ok := v.Items[0].Number(); !ok {
		return row(&v.Items[0]) != nil
	}
	for i := range root.Items {
		if row(&root.Items[i]) == v {
			return true
		}
	}
	return false
}

// row returns the list of numbers that v is or ends with, or nil.
func row(v *model.Value) *model.Value {
	if v.Form == model.Tuple && len(v.Items) > 0 {
		v = &v.Items[len(v.Items)-1]
	}
	if v.Form != model.List || len(v.Items) > 0 && v.Items[0].Form != model.Atom {
		return nil
	}
	return v
}

// rowOf returns the neighbours that the table lists for a label, or nil.
func (n numbering) rowOf(label int64) *model.Value {
	if n.table == nil || label < n.first || label > n.last {
		return nil
	}
	return row(&n.table.Items[label-n.first])
}

// removeLabels takes a number for a node and closes the gap that it leaves: first
// with all that mentions it removed, and then merged into each of its neighbours.
func removeLabels(root *model.Value, yield func(change) bool) {
	for m := range mergers(root) {
		if !yield(func() model.Value { return m.merge(root, m.label, m.into) }) {
			return
		}
	}
}

// shortenPaths merges three nodes in a row, for a failure that depends on the parity of a path.
func shortenPaths(root *model.Value, yield func(change) bool) {
	if len(numbersIn(root)) > maxShortened {
		return
	}
	for first := range mergers(root) {
		if first.into >= first.label || first.into < first.first {
			continue
		}
		merged := first.merge(root, first.label, first.into)
		for m := range mergers(&merged) {
			isAlike := m.first == first.first && (m.table == nil) == (first.table == nil)
			isNext := isAlike && m.label == first.into && m.into != m.label
			if isNext && !yield(func() model.Value { return m.merge(&merged, m.label, m.into) }) {
				return
			}
		}
	}
}

// merger is a node that may go, and the one that takes its place.
type merger struct {
	numbering
	label, into int64
}

func mergers(root *model.Value) iter.Seq[merger] {
	neighbours := map[int64][]int64{}
	for v := range root.All {
		for i := range v.Items {
			if a, b, ok := ends(v.Items[i]); ok && v.Form == model.List {
				neighbours[a] = append(neighbours[a], b)
				neighbours[b] = append(neighbours[b], a)
			}
		}
	}
	numbers := slices.Compact(slices.Sorted(slices.Values(numbersIn(root))))
	return func(yield func(merger) bool) {
		for _, n := range numberings(root) {
			for _, label := range slices.Backward(numbers) {
				if label < n.first || label > n.last {
					continue
				}
				targets := append([]int64{label}, neighbours[label]...)
				if r := n.rowOf(label); r != nil {
					targets = append(targets, numbersIn(r)...)
				}
				for _, into := range targets {
					if !yield(merger{n, label, into}) {
						return
					}
				}
			}
		}
	}
}

// ends reads an item as an edge.
func ends(v model.Value) (a, b int64, ok bool) {
	if len(v.Items) < 2 || len(v.Items) > 4 {
		return 0, 0, false
	}
	a, okA := v.Items[0].Number()
	b, okB := v.Items[1].Number()
	return min(a, b), max(a, b), okA && okB
}

// merge gives label's place to into, or removes it if they are the same, and lowers the labels above it.
func (n numbering) merge(root *model.Value, label, into int64) model.Value {
	rename := func(x int64) int64 {
		if x == label {
			x = into
		}
		if x >= label && x <= n.last && x > n.first {
			x--
		}
		return x
	}
	from, to := n.rowOf(label), n.rowOf(into)
	merged := root.Rewrite(func(place *model.Value, v model.Value) model.Value {
		if place == to && from != nil {
			v.Items = slices.DeleteFunc(append(v.Items, from.Items...), func(item model.Value) bool {
				x, _ := item.Number()
				return x == label || x == into
			})
		}
		if place == n.table {
			v.Items = slices.Delete(v.Items, int(label-n.first), int(label-n.first+1))
			if from == nil {
				return v
			}
		}
		if v.Form == model.List && (place != n.table || from == nil) {
			v.Items = dropRedundant(v.Items, label, into)
		}
		return v
	})
	return merged.Rewrite(func(_ *model.Value, v model.Value) model.Value {
		if x, ok := v.Number(); ok {
			v.Text = strconv.FormatInt(rename(x), 10)
		}
		return v
	})
}

// dropRedundant removes the numbers and edges that merging turns into loops or repeats.
// If label is merged into nothing else, those are all that mention it.
func dropRedundant(items []model.Value, label, into int64) []model.Value {
	const itself = -1 // the far end of a bare number
	seen := map[int64]bool{}
	return slices.DeleteFunc(items, func(item model.Value) bool {
		a, b, ok := ends(item)
		if x, bare := item.Number(); bare {
			a, b, ok = x, itself, true
		}
		if b == label || b == into && a != label {
			a, b = b, a
		}
		if !ok || a != label && a != into {
			return false
		}
		isRedundant := label == into || b == label || b == into || seen[b]
		seen[b] = true
		return isRedundant
	})
}

// removeLinks removes an edge from both ends, where each node lists its neighbours.
func removeLinks(root *model.Value, yield func(change) bool) {
	for _, n := range numberings(root) {
		for a := n.first; n.rowOf(a) != nil; a++ {
			for _, b := range numbersIn(n.rowOf(a)) {
				if b > a && n.rowOf(b) != nil && !yield(func() model.Value { return n.unlink(root, a, b) }) {
					return
				}
			}
		}
	}
}

func (n numbering) unlink(root *model.Value, a, b int64) model.Value {
	gone := map[*model.Value]string{n.rowOf(a): strconv.FormatInt(b, 10), n.rowOf(b): strconv.FormatInt(a, 10)}
	return root.Rewrite(func(place *model.Value, v model.Value) model.Value {
		if label, ok := gone[place]; ok {
			v.Items = slices.DeleteFunc(v.Items, func(item model.Value) bool { return item.Text == label })
		}
		return v
	})
}
