package model

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const maxInstructions = 3000

// Pattern is what chars or matches allows a word to be.
type Pattern struct {
	Text        string
	Letters     []rune // in order; nil for a regular expression
	ascii       [utf8.RuneSelf]bool
	Regexp      *regexp.Regexp
	AllowsSpace bool
	Automaton   func() *Automaton
}

// NewAlphabet reads letters and ranges such as a-z. A hyphen anywhere else stands for itself.
func NewAlphabet(text string) (*Pattern, error) {
	p := &Pattern{Text: text}
	isEnd := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for runes := []rune(p.Text); len(runes) > 0; runes = runes[1:] {
		first := runes[0]
		if len(runes) > 2 && runes[1] == '-' && (isEnd(first) && isEnd(runes[2]) || runes[2] == '~') {
			runes = runes[2:]
			if runes[0] < first || runes[0]-first > 1000 {
				return nil, fmt.Errorf("%c-%c is no range of letters", first, runes[0])
			}
		}
		for r := first; r <= runes[0]; r++ {
			p.Letters = append(p.Letters, r)
		}
	}
	if slices.ContainsFunc(p.Letters, unicode.IsControl) {
		return nil, errors.New("a word holds only visible text")
	}
	slices.Sort(p.Letters)
	p.Letters = slices.Compact(p.Letters)
	for _, r := range p.Letters {
		if r < utf8.RuneSelf {
			p.ascii[r] = true
		}
	}
	p.AllowsSpace = p.ascii[' ']
	return p, nil
}

// NewRegexp reads a regular expression that a whole word must match.
func NewRegexp(text string) (*Pattern, error) {
	tree, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return nil, err
	}
	program, err := syntax.Compile(tree.Simplify())
	whole, wholeErr := regexp.Compile(`^(?:` + text + `)$`)
	if err != nil || wholeErr != nil || len(program.Inst) > maxInstructions {
		return nil, errors.New("this pattern is too long; give the word's length with len")
	}
	takesSpace := func(i syntax.Inst) bool { return takesLetter(i) && i.MatchRune(' ') }
	namesSpace := strings.Contains(strings.ReplaceAll(text, "^ ", ""), " ") || strings.Contains(text, `\s`)
	allowsSpace := namesSpace && slices.ContainsFunc(program.Inst, takesSpace)
	automaton := sync.OnceValue(func() *Automaton { return newAutomaton(program) })
	return &Pattern{Text: text, Regexp: whole, AllowsSpace: allowsSpace, Automaton: automaton}, nil
}

func (p *Pattern) Has(r rune) bool {
	if r < utf8.RuneSelf {
		return p.ascii[r]
	}
	_, found := slices.BinarySearch(p.Letters, r)
	return found
}

func (p *Pattern) countIn(text string) (count int64) {
	for _, r := range text {
		if p.Has(r) {
			count++
		}
	}
	return count
}

func (p *Pattern) matches(text string) bool {
	if p.Regexp != nil {
		return p.Regexp.MatchString(text)
	}
	return p.countIn(text) == int64(utf8.RuneCountInString(text))
}
