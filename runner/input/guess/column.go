package guess

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/generate"
	"example.com/cpjudge/runner/input/model"
)

// column is all the values that the samples have for one variable.
type column struct {
	*model.Variable
	name        string // that a constraint knows it by
	words       []string
	least, most float64 // that the constraints allow
	length      *column // of a word
	counts      bool    // it is the length of a list, or the number of some lines
	depth       int     // of the repeats around it, but for the one of tests or calls
	within      string  // the count that it stays within, if it looks like an index
}

// isShort reports whether there are fewer of its values than a count, as there are of a tree's edges.
func (c *column) isShort() bool { return c.Scope.Count != nil && c.Scope.Count.Op == model.OpSubtract }

// columnsOf returns one for each value that the input has, in order. It uses the model up.
func columnsOf(m *model.Model, samples []string) (columns []*column) {
	byID := make([]*column, len(m.Variables))
	for _, v := range m.Variables {
		byID[v.ID] = &column{Variable: v, name: v.Name, depth: DepthOf(m, v)}
	}
	for _, text := range samples {
		root, _ := m.Read(text) // the referee has validated it
		for v := range root.All {
			add := func(of *model.Variable, word string) { byID[of.ID].words = append(byID[of.ID].words, word) }
			switch of := v.Variable; {
			case of == nil, v.Text == "null":
			case of.IsLength:
				add(of, strconv.Itoa(len(v.Items)))
			case v.Form == model.List:
				add(of.Length, strconv.Itoa(len(v.Items)))
				fallthrough
			default:
				add(of, v.Word())
			}
		}
	}
	for _, s := range m.Scopes {
		if s.Count != nil {
			for _, v := range s.Count.Variables() {
				byID[v.ID].counts = true
			}
		}
	}
	planner := generate.NewPlanner(m)
	for _, c := range byID {
		c.least, c.most = planner.Range(c.Variable)
		if !c.IsWritten {
			continue
		}
		if c.Length != nil {
			c.length = byID[c.Length.ID]
			if m.IsFunction && !strings.Contains(c.name, "[") {
				c.length.name = "len(" + c.name + strings.Repeat("[i]", c.depth) + ")"
			}
		}
		columns = append(columns, c)
	}
	return columns
}

// DepthOf returns how many repeats are around a variable, but for that of the tests or the calls.
func DepthOf(m *model.Model, v *model.Variable) (depth int) {
	for s := v.Scope; s.Parent != nil; s = s.Parent {
		if s.Count == nil && m.IsFunction || s.IsBlock && !m.IsFunction {
			break
		} else if s.Count != nil {
			depth++
		}
	}
	return depth
}

var plainNumber = text.Regexp(`^(?:0|-?[1-9]\d{0,18}|-?(?:0|[1-9]\d*)\.\d{1,30})$`)

func isNumber(word string) bool {
	_, isInteger := model.ParseInteger([]byte(word))
	return isInteger || strings.Contains(word, ".") && plainNumber().MatchString(word)
}

func areNumbers(words []string) bool {
	return !slices.ContainsFunc(words, func(w string) bool { return !isNumber(w) })
}

func decimalsOf(words []string) (places int) {
	for _, w := range words {
		_, fraction, _ := strings.Cut(w, ".")
		places = max(places, len(fraction))
	}
	return places
}

func ends(words []string) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, w := range words {
		x, _ := strconv.ParseFloat(w, 64) // only numbers are asked
		least, most = min(least, x), max(most, x)
	}
	return least, most
}
