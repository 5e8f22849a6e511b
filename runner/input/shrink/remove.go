package shrink

import (
	"slices"

	"example.com/cpjudge/runner/input/model"
)

// removeRuns cuts runs of items out of lists, from all of a list down to single items.
func removeRuns(root *model.Value, yield func(change) bool) {
	for _, lists := range dimensions(root) {
		n := len(lists[0].Items)
		for run := n; run > 0; run = min(run-1, (run+1)/2) {
			for start := 0; start < n; start += run {
				if !yield(func() model.Value { return cut(root, lists, start, min(run, n-start)) }) {
					return
				}
			}
		}
	}
}

// dimensions groups the lists that must, or may have to, lose the same items: those
// with one count, and those without a count that are of one length, such as the rows of a grid.
func dimensions(root *model.Value) (groups [][]*model.Value) {
	type key struct{ tie, length int }
	index := map[key]int{}
	var alone [][]*model.Value
	for v := range root.All {
		if v.Form != model.List || len(v.Items) == 0 {
			continue
		}
		k := key{tie: int(v.Tie)}
		if v.Tie == 0 {
			k.length = len(v.Items)
			alone = append(alone, []*model.Value{v})
		}
		if _, ok := index[k]; !ok {
			index[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], v)
	}
	for _, group := range groups {
		// A square grid may lose a column and keep its rows.
		if group[0].Tie == 0 && len(group) > 2 && len(group[0].Items) == len(group)-1 {
			alone = append(alone, group[1:])
		}
	}
	return append(groups, alone...)
}

func cut(root *model.Value, lists []*model.Value, start, count int) model.Value {
	chosen := make(map[*model.Value]bool, len(lists))
	for _, l := range lists {
		chosen[l] = true
	}
	return root.Rewrite(func(place *model.Value, v model.Value) model.Value {
		if n := len(v.Items); chosen[place] {
			// Where a list is one short of its count, it describes the items from the second on.
			shift := int(lists[0].Short) - int(v.Short)
			from := max(0, min(start+shift, n-count))
			v.Items = slices.Delete(v.Items, from, min(n, from+count))
		}
		return v
	})
}
