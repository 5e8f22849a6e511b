package input

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/input/model"
)

const (
	// A word with up to this many different letters is taken for a map, in which each of them stands for something.
	maxSymbols = 5
	// maxHeld is how many values a name may be held to.
	maxHeld = 30
)

// Likenesses returns constraints that the samples meet, and that unread sentences often state. With traits, values
// stay distinct and positive, and words keep each of their symbols. With held as well, words and whatever those
// sentences name take only the samples' values.
func (d *Description) Likenesses(samples, unread []string) (traits, held []string) {
	samples = slices.DeleteFunc(slices.Clone(samples), func(text string) bool { return !d.Allows(text) })
	holds := func(constraint string) bool {
		narrower, err := d.With(constraint)
		return err == nil && !slices.ContainsFunc(samples, func(text string) bool { return !narrower.Allows(text) })
	}
	variables, values := d.valuesIn(samples)
	for _, v := range variables {
		seen := slices.Compact(slices.Sorted(slices.Values(values[v])))
		traits = append(traits, "distinct("+v.Name+")")
		if v.Kind == model.Word {
			traits = append(traits, symbolsKept(v.Name, seen)...)
		} else {
			traits = append(traits, v.Name+" > 0")
		}
		if len(seen) <= maxHeld && (v.Kind == model.Word || isNamedIn(v.Name, unread)) {
			held = append(held, oneOf(v, seen))
		}
	}
	fails := func(constraint string) bool { return !holds(constraint) }
	return slices.DeleteFunc(traits, fails), slices.DeleteFunc(held, fails)
}

// valuesIn returns the variables that are no counts, with the values that they have in some valid texts.
func (d *Description) valuesIn(texts []string) (variables []*model.Variable, values map[*model.Variable][]string) {
	values = map[*model.Variable][]string{}
	for _, text := range texts {
		root, err := d.Read(text)
		if err != nil {
			continue
		}
		for place := range root.All {
			v := place.Variable
			if v == nil || v.IsLength || place.Form == model.Count {
				continue
			} else if values[v] == nil {
				variables = append(variables, v)
			}
			values[v] = append(values[v], place.Word())
		}
	}
	return variables, values
}

func symbolsKept(name string, words []string) (constraints []string) {
	symbols := slices.Compact(slices.Sorted(strings.SplitSeq(strings.Join(words, ""), "")))
	for i := 0; i < len(symbols) && len(symbols) <= maxSymbols; i++ {
		for _, form := range []string{"count(%s, %q) >= 1", "sum(count(%s, %q)) >= 1", "sum(count(%s, %q)) <= 1"} {
			constraints = append(constraints, fmt.Sprintf(form, name, symbols[i]))
		}
	}
	return constraints
}

// isNamedIn reports whether a formula of some sentences has the name.
func isNamedIn(name string, sentences []string) bool {
	name, _, _ = strings.Cut(name, "[")
	word := regexp.MustCompile(`(^|[^\pL])` + regexp.QuoteMeta(name) + `($|[^\pL])`)
	marked := strings.ReplaceAll(strings.Join(sentences, " "), "`", "$")
	for i, part := range strings.Split(marked, "$") {
		if i%2 == 1 && word.MatchString(part) {
			return true
		}
	}
	return false
}

func oneOf(v *model.Variable, values []string) string {
	alternatives := make([]string, len(values))
	for i, value := range values {
		if v.Kind == model.Word {
			value = strconv.Quote(value)
		}
		alternatives[i] = v.Name + " == " + value
	}
	return strings.Join(alternatives, " || ")
}
