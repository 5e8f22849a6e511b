package naming

import (
	"slices"
	"strings"

	"example.com/cpjudge/internal/lazy"
)

// Name is what a name says, less any extension.
type Name struct {
	Problems []string // the ids of those that it holds
	ByLetter bool     // it holds only a letter of theirs, which may be an initial
	IsExact  bool     // beside a problem it has only such words as "problem" and "v2"
	IsTool   bool     // it is named like a generator or a test
	IsGroup  bool     // it is named like a section or a download
	Version

	// Personal are the words that may be somebody's name or number.
	Personal []string
	// Author is the rest of a name such as NAME_PROBLEM or PROBLEM-NAME, as it is written.
	Author string
}

// Problem returns the id of the problem, if the name holds just one.
func (n Name) Problem() string {
	if len(n.Problems) != 1 {
		return ""
	}
	return n.Problems[0]
}

// IsPersonal reports whether the name could be a student's. A small number alone more often counts problems or tries.
func (n Name) IsPersonal() bool {
	return slices.ContainsFunc(n.Personal, func(word string) bool { return !IsNumber(word) || len(word) > 2 })
}

var dashNumber = lazy.Regexp(`^(.+)-[1-9]\d?$`)

// Read returns what a name says. The words of owner, whose file it is, stand for no problem if any other does.
func (c *Catalogue) Read(name string, owner ...string) Name {
	var n Name
	name, n.Copy = CutCopy(Tidy(name))
	words := split(name)
	if id := c.exact[Fold(name)]; id != "" {
		n.Problems, n.IsExact, n.Bare = []string{id}, true, id
		return n
	}
	n.Problems = c.findPhrases(words)
	if match := dashNumber().FindStringSubmatch(name); match != nil && n.Problems != nil {
		n.Problems = append(n.Problems, c.findPhrases(split(match[1]))...) // task-1 may be task1, or task again
	}
	for i, w := range words {
		if w.role == personal {
			words[i].role = vocabulary()[w.text]
		}
	}
	n.findVersion(words)
	if n.Problems == nil {
		n.Problems = c.findLetters(withoutInitials(words, owner))
		n.ByLetter = n.Problems != nil
	}
	n.Problems = slices.Compact(slices.Sorted(slices.Values(n.Problems)))
	n.findTrailingNumber(words)
	n.describe(words)
	n.Author = authorIn(name, words)
	return n
}

// withoutInitials returns the words that do not spell the owner's name at either end, as "Ann B" does in "Ann B hw".
func withoutInitials(words []word, owner []string) []word {
	spellsOwner := func(part []word) bool {
		return slices.EqualFunc(part, owner, func(w word, text string) bool { return w.text == text })
	}
	switch n := len(owner); {
	case n < 2 || len(words) < n:
	case spellsOwner(words[:n]):
		return words[n:]
	case spellsOwner(words[len(words)-n:]):
		return words[:len(words)-n]
	}
	return words
}

// describe fills in what the words' roles say.
func (n *Name) describe(words []word) {
	n.IsExact = n.Problems != nil
	bare := slices.Clone(n.Problems)
	for i, w := range words {
		switch w.role {
		case ofProblem, ofVersion:
			continue
		case older:
			n.Lean--
			continue
		case newer:
			n.Lean++
			continue
		case tool:
			n.IsTool, n.IsExact = true, false
		case group:
			n.IsGroup = true
		case personal:
			if !numbers(words, i) {
				n.Personal, n.IsExact = append(n.Personal, w.text), false
			}
		}
		bare = append(bare, w.text)
	}
	n.Bare = strings.Join(bare, " ")
}

// numbers reports whether a word only numbers the one before it, as in "week 1", "fall 2026" and "section B".
func numbers(words []word, i int) bool {
	if i == 0 {
		return false
	}
	w, before := words[i], words[i-1].role
	isSmall := w.isNumber() && (len(w.text) <= 3 || isYear(w.text))
	return isSmall && before != personal && before != ofProblem || before == group && len(w.text) == 1
}

// authorIn returns the text before the problem or, if that is nobody's name, the text after it.
func authorIn(name string, words []word) string {
	isProblem := func(w word) bool { return w.role == ofProblem }
	first, last := slices.IndexFunc(words, isProblem), len(words)-1
	if first < 0 {
		return ""
	}
	for !isProblem(words[last]) {
		last--
	}
	start := last // of the last problem, as the name may hold one too
	for start > 0 && isProblem(words[start-1]) && !strings.Contains(name[words[start-1].end:words[start].start], "_") {
		start--
	}
	if letter := words[last]; letter.end-letter.start > 1 && words[first].end-words[first].start > 1 {
		start = first // a phrase, which may have underscores
	}
	before := words[:start]
	if n := len(before); n > 0 && before[n-1].role == task && len(words[start].text) <= 2 { // as in "problem A"
		before = before[:n-1]
	}
	if text := textOf(name, before); text != "" {
		return text
	}
	after := words[last+1:]
	if !slices.ContainsFunc(after, func(w word) bool { return w.role == personal }) {
		return ""
	}
	for after[len(after)-1].role != personal {
		after = after[:len(after)-1]
	}
	return textOf(name, after)
}

// textOf returns the words as they are written, less a version or such words as "hw1" at either end.
func textOf(name string, words []word) string {
	isNumbered := func(pair []word) bool { return pair[0].role == task && numbers(pair, 1) }
	for len(words) > 0 {
		switch n := len(words); {
		case words[n-1].role == ofVersion:
			words = words[:n-1]
		case words[0].role == ofVersion:
			words = words[1:]
		case n > 1 && isNumbered(words[n-2:]):
			words = words[:n-2]
		case n > 1 && isNumbered(words[:2]):
			words = words[2:]
		default:
			text := name[words[0].start:words[n-1].end]
			if rest := name[words[n-1].end:]; strings.HasPrefix(rest, ")") && strings.Contains(text, "(") {
				text += ")"
			}
			return text
		}
	}
	return ""
}
