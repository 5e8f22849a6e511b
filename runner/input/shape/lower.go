package shape

import "strings"

// lowerSteps is the number of steps in lowering one value.
const lowerSteps = 3 + 63

// lowerEach lowers one value at a time.
func lowerEach(root *value, yield func(func() value) bool) {
	for v := range root.all {
		if (v.kind == word || v.kind == letter) && !lower(root, v, func(place *value) bool { return place == v }, yield) {
			return
		}
	}
}

// lowerAlike lowers equal values together, for a failure that needs them equal.
func lowerAlike(root *value, yield func(func() value) bool) {
	seen := map[string]int{}
	for v := range root.all {
		if v.kind != word && v.kind != letter {
			continue
		}
		alike := func(place *value) bool { return place.kind == v.kind && place.text == v.text }
		if seen[v.text]++; seen[v.text] == 2 && !lower(root, v, alike, yield) {
			return
		}
	}
}

func lower(root, v *value, chosen func(*value) bool, yield func(func() value) bool) bool {
	for step := range lowerSteps {
		var change func() value
		if text := v.lowered(step); text != "" && text != v.text {
			change = func() value {
				return root.rewrite(func(place *value, copied value) value {
					if chosen(place) {
						copied.text = text
					}
					return copied
				})
			}
		}
		if !yield(change) {
			return false
		}
	}
	return true
}

// lowered returns a simpler text for v, or "" if the step has none. After the simplest
// values an integer loses ever smaller powers of two, which is a binary search.
func (v *value) lowered(step int) string {
	if v.kind == letter {
		const firsts = "0Aa1Bb"
		if step < len(firsts) && firsts[step:step+1] < v.text {
			return firsts[step : step+1]
		}
		return ""
	}
	n, integer := v.number()
	whole, fraction, decimal := strings.Cut(v.text, ".")
	switch {
	case v.text == "0" || v.text == "true" || v.text == "false":
		return ""
	case step < 2:
		return "01"[step : step+1]
	case step == 2:
		return strings.TrimPrefix(v.text, "-")
	case integer:
		if by := int64(1) << (lowerSteps - 1 - step); n > by {
			return numberOf(n - by).text
		} else if n < -by {
			return numberOf(n + by).text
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
