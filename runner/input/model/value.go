package model

import (
	"strconv"
	"strings"

	"example.com/cpjudge/runner/input/signature"
)

// Form is the sort of a [Value].
type Form uint8

const (
	Atom   Form = iota // a number, a literal, true, false or null
	Letter             // one character of a word
	Count              // an atom that gives the length of the lists with the same Tie
	Tuple              // a fixed number of items
	List               // any number of items; a word is a list of letters
)

// Value is an input that has been read, or a part of one. Lengths are written afresh, so they stay true when a list
// is edited; whether the rules still hold is for validation to say.
type Value struct {
	Text  string // of an atom or a letter; of a call, the name of its method
	Items []Value
	// Variable is what an atom or a word is a value of. For a function's list, it is the length.
	Variable *Variable
	Tie      int32 // joins a count and its lists; 0 for none
	Short    int8  // how much shorter a list is than its count says
	Form     Form
	Joint    byte // what stands between the items: a space, a line end, or 0 for nothing
}

// Number returns the value if it is an atom and an integer, written the usual way.
func (v *Value) Number() (int64, bool) {
	n, ok := ParseInteger([]byte(v.Text))
	return n, ok && v.Form == Atom
}

// Word returns the text of an atom or a word, with no quotes.
func (v *Value) Word() string {
	if len(v.Items) == 0 {
		return v.Text
	}
	var word strings.Builder
	for _, letter := range v.Items {
		word.WriteString(letter.Text)
	}
	return word.String()
}

// All yields v and everything in it, outermost first. The addresses name places in the tree.
func (v *Value) All(yield func(*Value) bool) { v.walk(yield) }

func (v *Value) walk(yield func(*Value) bool) bool {
	if !yield(v) {
		return false
	}
	for i := range v.Items {
		if !v.Items[i].walk(yield) {
			return false
		}
	}
	return true
}

// Rewrite returns a copy made from the inside out. change gets each place, and its copy so far, which it may alter.
func (v *Value) Rewrite(change func(place *Value, copied Value) Value) Value {
	copied := *v
	copied.Items = make([]Value, len(v.Items))
	for i := range v.Items {
		copied.Items[i] = v.Items[i].Rewrite(change)
	}
	return change(v, copied)
}

func (v *Value) isQuoted() bool {
	return v.Variable != nil && v.Variable.Kind == Word && v.Variable.Spelling == AsJSON
}

// Write returns the text. It fails if lists that share a count differ in length, or a bare word has no letters.
func (v *Value) Write() (text string, ok bool) {
	w := &writer{lengths: map[int32]int{}}
	for list := range v.All {
		if list.Form != List {
			continue
		}
		length := len(list.Items) + int(list.Short)
		known, isKnown := w.lengths[list.Tie]
		if isKnown && known != length || list.Joint == 0 && len(list.Items) == 0 && !list.isQuoted() {
			return "", false
		}
		if list.Tie != 0 {
			w.lengths[list.Tie] = length
		}
	}
	w.value(v)
	return string(w.out), true
}

type writer struct {
	out     []byte
	lengths map[int32]int // by tie
}

// Separate ends a text with a space, unless it is at the start of a line.
func Separate(text []byte) []byte {
	if len(text) > 0 && text[len(text)-1] != '\n' {
		return append(text, ' ')
	}
	return text
}

func (w *writer) token(text string) { w.out = append(Separate(w.out), text...) }

func (w *writer) value(v *Value) {
	switch length, isKnown := w.lengths[v.Tie]; {
	case v.Form == Count && isKnown:
		w.token(strconv.Itoa(length))
	case v.isQuoted():
		w.token(signature.JSON(v.Word()))
	case v.Joint == 0:
		w.token(v.Word())
	default:
		w.group(v)
	}
}

func (w *writer) group(v *Value) {
	items := v.Items
	if v.Text != "" {
		w.token(v.Text)
	}
	if v.Variable != nil {
		for v.Variable.CountsNodes && len(items) > 0 && items[len(items)-1].Text == "null" {
			items = items[:len(items)-1]
		}
		w.token(strconv.Itoa(len(items)))
		if v.Joint == '\n' {
			w.out = append(w.out, '\n')
		}
	}
	for i := range items {
		w.value(&items[i])
		if v.Joint == '\n' && items[i].Joint != '\n' {
			w.out = append(w.out, '\n')
		}
	}
}
