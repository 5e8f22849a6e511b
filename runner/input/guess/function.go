package guess

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/input/model"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/input/syntax"
)

const (
	minItems   = 6   // fewer of a function's items are sorted, or all 0 or 1, by chance
	maxLetters = 100 // so that an alphabet fits in a constraint
)

// Function is what the examples of a function's arguments have in common: signs, letters, order and shapes of grid.
// Its Spec has no upper bounds.
type Function struct {
	constrainer
	model   *model.Model // of the signature alone
	columns []column     // by variable
}

// Arguments learns from those samples that fit the type.
func Arguments(t *signature.Type, samples []string) (f *Function, err error) {
	f = &Function{}
	f.Arguments = renamed(t, new(0))
	f.model, err = syntax.Compile(f.Spec)
	if err != nil {
		return nil, err
	}
	f.columns = make([]column, len(f.model.Variables))
	for _, text := range samples {
		text, _ = signature.Normalise(t, text) // a bad one becomes empty
		if root, err := f.model.Read(text); err == nil {
			f.samples = append(f.samples, text)
			f.gather(root)
		}
	}
	for _, v := range f.model.Variables {
		switch {
		case v.IsLength:
			f.constrainLength(v)
		case v.Kind == model.Word:
			f.constrainWord(v)
		case isQuantity(v):
			f.constrainNumber(v)
		}
	}
	return f, nil
}

// renamed gives each parameter a name of its own, as two methods may use one for different things.
func renamed(t *signature.Type, count *int) *signature.Type {
	copied := *t
	copied.Fields = nil
	for _, field := range t.Fields {
		copied.Fields = append(copied.Fields, renamed(field, count))
	}
	if t.Kind != signature.Tuple {
		*count++
		copied.Name = fmt.Sprint("p", *count)
	}
	return &copied
}

// isQuantity reports whether v is a number that the signature leaves free.
func isQuantity(v *model.Variable) bool {
	return v.IsWritten && v.Kind != model.Word && v.Rules == nil && v.NodeOf == nil
}

func (f *Function) gather(root *model.Value) {
	add := func(v *model.Variable, word string) { f.columns[v.ID].words = append(f.columns[v.ID].words, word) }
	for v := range root.All {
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

// keepSign allows 0, or negative values, only if the samples have such.
func (f *Function) keepSign(v *model.Variable, name string) {
	if least, _ := f.columns[v.ID].ends(); least >= 0 {
		f.add("%g <= %s", min(least, 1), name)
	}
}

func (f *Function) constrainLength(v *model.Variable) {
	f.keepSign(v, v.Name)
	outer := v.Scope.Count
	if outer == nil || v.CountsNodes {
		return
	}
	// Rows of one short length are pairs or triples, unless that is the side of a square.
	least, most := f.columns[v.ID].ends()
	rows := float64(outer.Constant.Int)
	if outer.Variable != nil {
		_, rows = f.columns[outer.Variable.ID].ends()
	}
	if len(f.columns[v.ID].words) > 2 && least == most && 0 < most && most <= 3 && rows != most {
		f.add("%s == %g", v.Name, most)
	} else {
		f.try("prev(%s) == %[1]s", v.Name)
	}
}

func (f *Function) constrainWord(v *model.Variable) {
	if !v.IsChar {
		f.keepSign(v.Length, lengthName(v))
	}
	letters := slices.DeleteFunc(lettersOf(f.columns[v.ID].words), unicode.IsControl)
	letters = letters[:min(len(letters), maxLetters)]
	if !slices.Contains(letters, ' ') {
		f.add(`chars(%s, "%s")`, v.Name, cmp.Or(spellAlphabet("", letters), "abc"))
		return
	}
	class := "" // chars would never put a space at either end, or two together
	for _, r := range letters {
		class += fmt.Sprintf(`\x{%x}`, r)
	}
	f.add(`matches(%s, "[%s]*")`, v.Name, class)
}

// lengthName has more subscripts than any list, so that it means the string.
func lengthName(v *model.Variable) string {
	return "len(" + v.Name + strings.Repeat("[i]", signature.MaxDepth) + ")"
}

func (f *Function) constrainNumber(v *model.Variable) {
	f.keepSign(v, v.Name)
	c := &f.columns[v.ID]
	if len(c.words) < minItems {
		return
	}
	if least, most := c.ends(); least == 0 && most == 1 {
		f.add("%s <= 1", v.Name)
	}
	switch {
	case !v.InList, v.Kind != model.Integer, v.Scope.IsTree:
	case v.Scope.Depth == 1:
		f.try("sorted(%s)", v.Name)
	default: // sorted would spread each row over the whole range, so that all intervals overlap
		f.try("index(%s) == 1 || prev(%[1]s) <= %[1]s", v.Name)
	}
}

// At adds upper bounds for a SEED and a SIZE. Half the seeds keep numbers to a few, which makes ties likely; the others
// allow any as large as those seen.
func (f *Function) At(seed, size int) syntax.Spec {
	at := constrainer{Spec: f.Spec}
	at.Constraints = slices.Clone(f.Constraints)
	if f.Arguments.Kind == signature.Calls {
		at.add("calls == %d", size+1)
	}
	for _, v := range f.model.Variables {
		least, most := f.columns[v.ID].ends()
		switch {
		case v.IsLength && slices.Contains(f.Constraints, fmt.Sprintf("%s == %g", v.Name, most)):
		case v.IsLength:
			at.add("%s <= %d", v.Name, room(v.Scope, size))
		case v.Kind == model.Word && !v.IsChar:
			at.add("%s <= %d", lengthName(v), room(v.Scope, size))
		case isQuantity(v):
			high := float64(2 + seed/2%size)
			if v.Members != nil { // nodes that are named must differ, over all the calls of a class
				high = float64(4 * size)
			} else if seed%2 == 0 {
				high = min(1<<52, max(float64(size), most, -least-1, 2))
			}
			at.add("%.0f <= %s <= %.0f", -high, v.Name, high)
		}
		if v.Kind == model.Decimal {
			at.add("decimals(%s, 2)", v.Name)
		}
	}
	return at.Spec
}

// room returns the greatest length of a list or a string in a scope. Inner ones are shorter.
func room(s *model.Scope, size int) int {
	switch {
	case s.Parent == nil:
		return size
	case s.Count == nil: // a method
		return min(size, 3)
	}
	return max(1, int(2*math.Sqrt(float64(room(s.Parent, size))))-1)
}
