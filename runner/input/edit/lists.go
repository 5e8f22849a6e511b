package edit

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"

	"example.com/cpjudge/runner/input/model"
)

// run chooses a part of so many items, which is often short or at an end.
func (e *editor) run(items int) (start, end int) {
	length := 1 + int(e.anyMagnitude(int64(items-1)))%items
	start = oneOf(e, []int{0, items - length, e.IntN(items - length + 1), e.IntN(items - length + 1)})
	return start, start + length
}

// resize changes a list, and all that share its count. It is told which run of each to change.
func resize(list *model.Value, start, end int, items func(all []model.Value, start, end int) []model.Value) change {
	return func(place *model.Value, v model.Value) model.Value {
		if place == list || place.Form == model.List && list.Tie != 0 && place.Tie == list.Tie {
			last := min(end, len(v.Items))
			v.Items = items(v.Items, max(0, last-(end-start)), last)
		}
		return v
	}
}

func (e *editor) cutRun() change {
	list := e.place(e.lists)
	if list == nil {
		return nil
	}
	start, end := e.run(len(list.Items))
	return resize(list, start, end, slices.Delete)
}

func (e *editor) repeatRun() change {
	list := e.place(e.lists)
	if list == nil {
		return nil
	}
	start, end := e.run(len(list.Items))
	times := 1 + int(e.anyMagnitude(int64(16/(end-start))))
	return resize(list, start, end, func(all []model.Value, start, end int) []model.Value {
		return slices.Insert(all, end, slices.Repeat(all[start:end], times)...)
	})
}

// reorder swaps, copies, reverses, sorts or mirrors items.
func (e *editor) reorder() change {
	group := e.place(e.groups)
	if group == nil {
		return nil
	}
	i, j, way := e.IntN(len(group.Items)), e.IntN(len(group.Items)), e.IntN(8)
	start, end := e.run(len(group.Items))
	if end-start == 1 {
		start, end = 0, len(group.Items)
	}
	return setItems(group, func(items []model.Value) []model.Value {
		run := items[start:end]
		switch way {
		case 0, 1:
			items[i], items[j] = items[j], items[i]
		case 2, 3:
			items[i] = items[j]
		case 4:
			slices.Reverse(run)
		case 5:
			slices.SortStableFunc(run, compare)
		case 6:
			copy(run, slices.Repeat(items[i:i+1], len(run)))
		default:
			for k := range len(run) / 2 {
				run[len(run)-1-k] = run[k]
			}
		}
		return items
	})
}

func compare(a, b model.Value) int {
	return cmp.Or(cmp.Compare(whole(&a), whole(&b)), cmp.Compare(a.Text, b.Text),
		slices.CompareFunc(a.Items, b.Items, compare))
}

// Longer returns the tree with one list longer by a share of its length, and by at least one item. The new items
// are like the old: they repeat the whole list or some of its items, or they carry on where it ends.
func Longer(root *model.Value, share float64, random *rand.Rand) *model.Value {
	e := newEditor(root, Hints{}, random)
	list := e.place(e.lists)
	if list == nil {
		return root
	}
	added, way, where := max(1, int(share*float64(len(list.Items)))), e.IntN(4), e.Float64()
	return new(root.Rewrite(resize(list, 0, 0, func(all []model.Value, _, _ int) []model.Value {
		n := len(all)
		longer := make([]model.Value, n+added)
		for i := 0; i < len(longer) && n > 0; i++ {
			switch at := int(where * float64(n)); {
			case way == 0:
				longer[i] = all[i%n]
			case way == 1:
				longer[i] = all[i*n/len(longer)]
			case way == 2:
				longer[i] = all[min(i, max(at, i-added))]
			case i < max(n, 2):
				longer[i] = all[i%n]
			default:
				longer[i] = following(&longer[i-2], &longer[i-1])
			}
		}
		return longer
	})))
}

// following returns the item in which each number has moved on by as much again.
func following(before, last *model.Value) model.Value {
	next := *last
	if n, isNumber := last.Number(); isNumber {
		next.Text = strconv.FormatInt(2*n-whole(before), 10)
	}
	if len(before.Items) == len(last.Items) {
		next.Items = make([]model.Value, len(last.Items))
		for i := range next.Items {
			next.Items[i] = following(&before.Items[i], &last.Items[i])
		}
	}
	return next
}
