package shape

import "slices"

// removeRuns cuts runs of items out of lists, from all of a list down to single items.
func removeRuns(root *value, yield func(func() value) bool) {
	for _, lists := range dimensions(root) {
		n := len(lists[0].items)
		for run := n; run > 0; run = min(run-1, (run+1)/2) {
			for start := 0; start < n; start += run {
				if !yield(func() value { return cut(root, lists, start, start+run) }) {
					return
				}
			}
		}
	}
}

// dimensions groups the lists that must, or may have to, lose the same items: those
// with one count, and those without a count that are of one length, such as the rows of a grid.
func dimensions(root *value) (groups [][]*value) {
	type key struct{ tie, length int }
	index := map[key]int{}
	var alone [][]*value
	for v := range root.all {
		if v.kind != list || len(v.items) == 0 {
			continue
		}
		k := key{tie: int(v.tie)}
		if v.tie == 0 {
			k.length, alone = len(v.items), append(alone, []*value{v})
		}
		if _, ok := index[k]; !ok {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], v)
	}
	for _, group := range groups {
		// A square grid may lose a column and keep its rows.
		if group[0].tie == 0 && len(group) > 2 && len(group[0].items) == len(group)-1 {
			alone = append(alone, group[1:])
		}
	}
	return append(groups, alone...)
}

func cut(root *value, lists []*value, start, end int) value {
	chosen := make(map[*value]bool, len(lists))
	for _, l := range lists {
		chosen[l] = true
	}
	return root.rewrite(func(place *value, v value) value {
		if n := len(v.items); v.kind == list && chosen[place] {
			// Where a list is one short of its count, it describes the items from the second on.
			shift := int(lists[0].short) - int(v.short)
			from := max(0, min(start+shift, n-(min(end, len(lists[0].items))-start)))
			v.items = slices.Delete(v.items, from, min(n, from+min(end, len(lists[0].items))-start))
		}
		return v
	})
}
