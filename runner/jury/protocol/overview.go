package protocol

import "strings"

// Bound is an end of a variable's range, or a feature. It converts to the public type of that name.
type Bound struct {
	Group   string // the group that the validator was checking; "" for the problem as a whole
	Name    string
	Kind    string // "minimum", "maximum" or "feature"
	Value   string // "" if it varies, or is not given
	Reached bool
}

// ReadOverview reads testlib's overview log. The lines that matter look like these:
//
//	"n": min-value-hit max-value-hit
//	feature "tree": hit
//	constant-bounds "n": 1 ?
func ReadOverview(log string) (bounds []Bound) {
	minimumAt := map[string]int{}
	for line := range strings.Lines(log) {
		label, rest, _ := strings.Cut(line, `"`)
		end := strings.LastIndex(rest, `":`)
		if end < 0 {
			continue
		}
		name, said := rest[:end], rest[end+2:]
		switch strings.TrimSpace(label) {
		case "":
			minimumAt[name] = len(bounds)
			bounds = append(bounds,
				Bound{Name: name, Kind: "minimum", Reached: strings.Contains(said, "min-value-hit")},
				Bound{Name: name, Kind: "maximum", Reached: strings.Contains(said, "max-value-hit")})
		case "feature":
			bounds = append(bounds, Bound{Name: name, Kind: "feature", Reached: strings.Contains(said, "hit")})
		case "constant-bounds":
			i, known := minimumAt[name]
			if values := strings.Fields(said); known && len(values) == 2 {
				bounds[i].Value, bounds[i+1].Value = strings.Trim(values[0], "?"), strings.Trim(values[1], "?")
			}
		}
	}
	return bounds
}
