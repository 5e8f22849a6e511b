package naming

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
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
	// Author is the name as it is written, less any problem, version and such words as "hw1".
	Author string
	// Before is all that is written before any problem.
	Before string
	// Authored is the problem of NAME_PROBLEM or PROBLEM-NAME, whose author may be named like another.
	Authored []string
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

var dashNumber = text.Regexp(`^(.+)-[1-9]\d?$`)

// Read returns what a name says. The words of owner, whose file it is, stand for no problem if any other does.
func (c *Catalogue) Read(name string, owner ...string) Name {
	var n Name
	name, n.Copy = CutCopy(Tidy(name))
	words := split(name)
	if id := c.exact[Fold(name)]; id != "" {
		n.Problems, n.IsExact = []string{id}, true
		return n
	}
	n.Problems = c.findPhrases(words)
	if match := dashNumber().FindStringSubmatch(name); match != nil && n.Problems != nil {
		if words[len(words)-1].role == ofProblem { // task-1 is task1, or task again
			n.Problems = append(n.Problems, c.findPhrases(split(match[1]))...)
		}
	}
	assignRoles(words)
	n.findVersion(words)
	if n.Problems == nil {
		n.Problems = c.findLetters(withoutInitials(words, owner))
		n.ByLetter = n.Problems != nil
	}
	n.Problems = slices.Compact(slices.Sorted(slices.Values(n.Problems)))
	n.describe(words, n.findTrailingNumber(name, words))
	n.findAuthor(name, words)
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

// describe fills in what the words' roles say. The last word may be a number that is no part of the bare name.
func (n *Name) describe(words []word, endsInNumber bool) {
	n.IsExact = n.Problems != nil
	var bare []string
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
		if !endsInNumber || i < len(words)-1 {
			bare = append(bare, w.text)
		}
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

// findAuthor takes the text before the last problem or, if there is none, the text after it.
func (n *Name) findAuthor(name string, words []word) {
	start := len(words) - 1
	for start >= 0 && words[start].problems == nil {
		start--
	}
	if start < 0 {
		n.Author, n.Before = textOf(name, words, 0, len(words)), name
		return
	}
	n.Authored, n.Before = words[start].problems, strings.TrimRight(name[:words[start].start], "_- .")
	if len(n.Problems) > 1 && !slices.ContainsFunc(words[:start], func(w word) bool { return w.role == ofProblem }) {
		n.Authored = n.Problems
	}
	before := start
	if start > 0 && n.ByLetter && words[start-1].role == task { // as in "problem A"
		before--
	}
	if n.Author = textOf(name, words, 0, before); n.Author != "" {
		return
	}
	end := len(words)
	for start < end && words[start].role == ofProblem {
		start++
	}
	for start < end && words[end-1].role != personal {
		end--
	}
	n.Author = textOf(name, words, start, end)
}

// textOf returns words[i:j] as they are written, less a version or such words as "hw1" at either end.
func textOf(name string, words []word, i, j int) string {
	isNumbered := func(pair []word) bool { return pair[0].role == task && numbers(pair, 1) }
	for i < j {
		if words[j-1].role == ofVersion {
			j--
		} else if words[i].role == ofVersion {
			i++
		} else if j-i > 1 && isNumbered(words[j-2:j]) {
			j -= 2
		} else if j-i > 1 && isNumbered(words[i:i+2]) {
			i += 2
		} else {
			break
		}
	}
	if j < len(words) {
		name = name[:words[j].start]
	}
	if i > 0 {
		name = name[words[i-1].end:]
	}
	return strings.TrimLeft(strings.TrimRight(name, "_- .,([#"), "_- .,)]")
}
