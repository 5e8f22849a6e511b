package shape

import (
	"iter"
	"slices"
)

// maxLabel is the largest number that is taken for the label of a node.
const maxLabel = 1 << 20

// maxShortened is the most numbers among which pairs of merges are worth their tries.
const maxShortened = 200

// numbering is a guess at how numbers name things.
type numbering struct {
	first, last int64
	table       *value // a list with an item for each label, such as adjacency lists; nil if there is none
}

// numberings guesses that the numbers are plain labels, or the indexes of a list from 0 or from 1.
func numberings(root *value) (guesses []numbering) {
	for v := range root.all {
		if n := int64(len(v.items)); v.kind == list && n > 1 && isTable(root, v) {
			first := int64(1)
			if numbers := v.numbers(); slices.Contains(numbers, 0) && !slices.Contains(numbers, n) {
				first = 0
			}
			guesses = append(guesses, numbering{first, first + n - 1, v})
		}
	}
	return append(guesses, numbering{0, maxLabel, nil})
}

// isTable reports whether a list holds lists of numbers, or is an outermost list of numbers.
func isTable(root, v *value) bool {
	if _, ok := v.items[0].number(); !ok {
		return row(&v.items[0]) != nil
	}
	for i := range root.items {
		if row(&root.items[i]) == v {
			return true
		}
	}
	return false
}

// row returns the list of numbers that v is or ends with, or nil.
func row(v *value) *value {
	if v.kind == tuple && len(v.items) > 0 {
		v = &v.items[len(v.items)-1]
	}
	if v.kind != list || len(v.items) > 0 && v.items[0].kind != word {
		return nil
	}
	return v
}

// rowOf returns the neighbours that the table lists for a label, or nil.
func (n numbering) rowOf(label int64) *value {
	if n.table == nil || label < n.first || label > n.last {
		return nil
	}
	return row(&n.table.items[label-n.first])
}

// removeLabels takes a number for a node and closes the gap that it leaves: first
// with all that mentions it removed, and then merged into each of its neighbours.
func removeLabels(root *value, yield func(func() value) bool) {
	for m := range mergers(root) {
		if !yield(func() value { return m.merge(root, m.label, m.into) }) {
			return
		}
	}
}

// shortenPaths merges three nodes in a row, for a failure that depends on the parity of a path.
func shortenPaths(root *value, yield func(func() value) bool) {
	if len(root.numbers()) > maxShortened {
		return
	}
	for first := range mergers(root) {
		if first.into >= first.label || first.into < first.first {
			continue
		}
		merged := first.merge(root, first.label, first.into)
		for m := range mergers(&merged) {
			next := m.label == first.into && m.into != m.label && m.first == first.first && (m.table == nil) == (first.table == nil)
			if next && !yield(func() value { return m.merge(&merged, m.label, m.into) }) {
				return
			}
		}
	}
}

type merger struct {
	numbering
	label, into int64
}

func mergers(root *value) iter.Seq[merger] {
	neighbours := map[int64][]int64{}
	for v := range root.all {
		for i := range v.items {
			if a, b, ok := ends(v.items[i]); ok && v.kind == list {
				neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
			}
		}
	}
	numbers := slices.Compact(slices.Sorted(slices.Values(root.numbers())))
	return func(yield func(merger) bool) {
		for _, n := range numberings(root) {
			for _, label := range slices.Backward(numbers) {
				if label < n.first || label > n.last {
					continue
				}
				targets := append([]int64{label}, neighbours[label]...)
				if r := n.rowOf(label); r != nil {
					targets = append(targets, r.numbers()...)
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
func ends(v value) (a, b int64, ok bool) {
	if len(v.items) < 2 || len(v.items) > 4 {
		return 0, 0, false
	}
	a, okA := v.items[0].number()
	b, okB := v.items[1].number()
	return min(a, b), max(a, b), okA && okB
}

// merge gives label's place to into, or removes it if they are the same, and lowers the labels above it.
func (n numbering) merge(root *value, label, into int64) value {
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
	merged := root.rewrite(func(place *value, v value) value {
		if place == to && from != nil {
			v.items = slices.DeleteFunc(append(v.items, from.items...), func(item value) bool {
				x, _ := item.number()
				return x == label || x == into
			})
		}
		if place == n.table {
			v.items = slices.Delete(v.items, int(label-n.first), int(label-n.first+1))
			if from == nil {
				return v
			}
		}
		if v.kind == list && (place != n.table || from == nil) {
			v.items = dropEchoes(v.items, label, into)
		}
		return v
	})
	return merged.rewrite(func(_ *value, v value) value {
		if x, ok := v.number(); ok {
			return numberOf(rename(x))
		}
		return v
	})
}

// dropEchoes removes the numbers and edges that merging turns into loops or repeats.
// If label is merged into nothing else, those are all that mention it.
func dropEchoes(items []value, label, into int64) []value {
	const itself = -1 // the far end of a bare number
	seen := map[int64]bool{}
	return slices.DeleteFunc(items, func(item value) bool {
		a, b, ok := ends(item)
		if x, bare := item.number(); bare {
			a, b, ok = x, itself, true
		}
		if b == label || b == into && a != label {
			a, b = b, a
		}
		if !ok || a != label && a != into {
			return false
		}
		echo := label == into || b == label || b == into || seen[b]
		seen[b] = true
		return echo
	})
}

// removeLinks removes an edge from both ends, where each node lists its neighbours.
func removeLinks(root *value, yield func(func() value) bool) {
	for _, n := range numberings(root) {
		for a := n.first; n.rowOf(a) != nil; a++ {
			for _, b := range n.rowOf(a).numbers() {
				if b > a && n.rowOf(b) != nil && !yield(func() value { return unlink(root, map[*value]int64{n.rowOf(a): b, n.rowOf(b): a}) }) {
					return
				}
			}
		}
	}
}

func unlink(root *value, gone map[*value]int64) value {
	return root.rewrite(func(place *value, v value) value {
		if label, ok := gone[place]; ok {
			v.items = slices.DeleteFunc(v.items, func(item value) bool { return item.text == numberOf(label).text })
		}
		return v
	})
}
