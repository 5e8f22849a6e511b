package shrink

import (
	"strconv"
	"strings"

	"example.com/cpjudge/runner/input/model"
)

// lowerSteps is the number of steps in lowering one value.
const lowerSteps = 3 + 63

// lowerEach lowers one value at a time.
func lowerEach(root *model.Value, yield func(change) bool) {
	for v := range root.All {
		isIt := func(place *model.Value) bool { return place == v }
		if (v.Form == model.Atom || v.Form == model.Letter) && !lower(root, v, isIt, yield) {
			return
		}
	}
}

// lowerAlike lowers equal values together, for a failure that needs them equal.
func lowerAlike(root *model.Value, yield func(change) bool) {
	seen := map[string]int{}
	for v := range root.All {
		if v.Form != model.Atom && v.Form != model.Letter {
			continue
		}
		alike := func(place *model.Value) bool { return place.Form == v.Form && place.Text == v.Text }
		seen[v.Text]++
		if seen[v.Text] == 2 && !lower(root, v, alike, yield) {
			return
		}
	}
}

func lower(root, v *model.Value, chosen func(*model.Value) bool, yield func(change) bool) bool {
	for step := range lowerSteps {
		var apply change
		if text := lowered(v, step); text != "" && text != v.Text {
			apply = func() model.Value {
				return root.Rewrite(func(place *model.Value, copied model.Value) model.Value {
					if chosen(place) {
						copied.Text = text
					}
					return copied
				})
			}
		}
		if !yield(apply) {
			return false
		}
	}
	return true
}

// lowered returns a simpler text for v, or "" if the step has none. After the simplest
// values an integer loses ever smaller powers of two, which is a binary search.
func lowered(v *model.Value, step int) string {
	if v.Form == model.Letter {
		const firsts = "0Aa1Bb"
		if step < len(firsts) && firsts[step:step+1] < v.Text {
			return firsts[step : step+1]
		}
		return ""
	}
	n, integer := v.Number()
	whole, fraction, decimal := strings.Cut(v.Text, ".")
	switch {
	case v.Text == "0" || v.Text == "true" || v.Text == "false":
		return ""
	case step < 2:
		return "01"[step : step+1]
	case step == 2:
		return strings.TrimPrefix(v.Text, "-")
	case integer:
		if by := int64(1) << (lowerSteps - 1 - step); n > by {
			return strconv.FormatInt(n-by, 10)
		} else if n < -by {
			return strconv.FormatInt(n+by, 10)
		}
	case decimal && step == 3:
		return whole
	case decimal && step-3 < len(fraction):
		return whole + "." + fraction[:step-3]
	case !decimal && step-2 < len(whole): // too long for an int64
		return whole[:step-2]
	}
	return ""
}
