package edit

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/model"
)

// letter returns one of the input, of a hint or of a word's alphabet, where the ends of ranges count most.
func (e *editor) letter() string {
	var alphabet []rune
	word := oneOf(e, e.words)
	if word != nil && word.Variable != nil {
		for _, p := range word.Variable.Patterns {
			alphabet = append(alphabet, p.Letters...)
		}
	}
	switch e.IntN(5) {
	case 0:
		alphabet = []rune(e.hintFor(word))
	case 1:
		alphabet = slices.DeleteFunc(slices.Clone(alphabet), func(r rune) bool {
			return slices.Contains(alphabet, r-1) && slices.Contains(alphabet, r+1)
		})
	case 2, 3:
		alphabet = nil
	}
	if len(alphabet) == 0 {
		return oneOf(e, e.letters).Text
	}
	return string(oneOf(e, alphabet))
}

// setLetter changes one, or all that are like it.
func (e *editor) setLetter() change {
	v := e.place(e.letters)
	if v == nil {
		return nil
	}
	setsAll := e.IntN(4) == 0
	return setText(e.letter(), func(place *model.Value) bool {
		return place == v || setsAll && place.Form == model.Letter && place.Text == v.Text
	})
}

// spell puts a hint, or a part of another word, into a word or in its place.
func (e *editor) spell() change {
	v := e.place(e.words)
	if v == nil {
		return nil
	}
	text := e.hintFor(v)
	if text == "" || e.IntN(2) == 0 {
		text = oneOf(e, e.words).Word()
	}
	var piece []model.Value
	for letter := range strings.SplitSeq(text, "") {
		piece = append(piece, model.Value{Form: model.Letter, Text: letter})
	}
	if len(piece) > 0 && e.IntN(3) == 0 {
		start, end := e.run(len(piece))
		piece = piece[start:end]
	}
	if e.IntN(8) == 0 {
		slices.Reverse(piece)
	}
	start, way := e.IntN(len(v.Items)+1), e.IntN(3)
	return setItems(v, func(letters []model.Value) []model.Value {
		switch {
		case way == 0 || v.Tie != 0: // other lists share its length
			copy(letters[min(start, max(0, len(letters)-len(piece))):], piece)
			return letters
		case way == 1:
			return slices.Insert(letters, start, piece...)
		}
		return piece
	})
}

// hintFor returns a word of the hints, or "". Where no rule gives the letters, it keeps to a to z, as generating does.
func (e *editor) hintFor(word *model.Value) string {
	hint := oneOf(e, e.Words)
	isRuled := word != nil && word.Variable != nil && word.Variable.Patterns != nil
	if !isRuled && strings.ContainsFunc(hint, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return ""
	}
	return hint
}

// isTidy is false if a word has a space at an end or two together, which statements forbid more often than they say.
func isTidy(root *model.Value) bool {
	for v := range root.All {
		if v.Form == model.List && v.Joint == 0 && len(v.Items) > 0 && strings.Contains(" "+v.Word()+" ", "  ") {
			return false
		}
	}
	return true
}
