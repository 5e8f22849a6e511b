package describe

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const maxInstructions = 3000

// pattern is what chars or matches allows a word to be.
type pattern struct {
	text       string
	letters    []rune // in order; nil for a regular expression
	ascii      [utf8.RuneSelf]bool
	whole      *regexp.Regexp
	namesSpace bool
	automaton  func() *automaton
}

func lengthInLetters(text string) int { return utf8.RuneCountInString(text) }

// patternOf reads the last argument of chars or matches.
func patternOf(call *expr) *pattern {
	last := call.args[len(call.args)-1]
	if call.isCall("chars") {
		return newAlphabet(last)
	}
	return newRegexp(quoted(last), last.at)
}

func quoted(e *expr) string {
	if e.op != opConstant || e.kind != word || e.constant.s == "" {
		fail(e.at, `want text in quotes, such as "a-z"`)
	}
	return e.constant.s
}

// newAlphabet reads letters and ranges such as a-z. A hyphen anywhere else stands for itself.
func newAlphabet(e *expr) *pattern {
	p := &pattern{text: quoted(e)}
	isEnd := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for runes := []rune(p.text); len(runes) > 0; runes = runes[1:] {
		first := runes[0]
		if len(runes) > 2 && runes[1] == '-' && (isEnd(first) && isEnd(runes[2]) || runes[2] == '~') {
			if runes = runes[2:]; runes[0] < first || runes[0]-first > 1000 {
				fail(e.at, "%c-%c is no range of letters", first, runes[0])
			}
		}
		for r := first; r <= runes[0]; r++ {
			p.letters = append(p.letters, r)
		}
	}
	if slices.ContainsFunc(p.letters, unicode.IsControl) {
		fail(e.at, "a word holds only visible text")
	}
	slices.Sort(p.letters)
	p.letters = slices.Compact(p.letters)
	for _, r := range p.letters {
		if r < utf8.RuneSelf {
			p.ascii[r] = true
		}
	}
	p.namesSpace = p.ascii[' ']
	return p
}

func newRegexp(text string, at int) *pattern {
	tree, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		fail(at, "%v", err)
	}
	program, err := syntax.Compile(tree.Simplify())
	whole, wholeErr := regexp.Compile(`^(?:` + text + `)$`)
	if err != nil || wholeErr != nil || len(program.Inst) > maxInstructions {
		fail(at, "this pattern is too long; give the word's length with len")
	}
	return &pattern{
		text: text, whole: whole,
		namesSpace: slices.ContainsFunc(program.Inst, func(i syntax.Inst) bool { return takesLetter(i) && i.MatchRune(' ') }) &&
			(strings.Contains(strings.ReplaceAll(text, "^ ", ""), " ") || strings.Contains(text, `\s`)),
		automaton: sync.OnceValue(func() *automaton { return newAutomaton(program) }),
	}
}

func oneOf(words []string) *pattern {
	for i, text := range words {
		words[i] = regexp.QuoteMeta(text)
	}
	return newRegexp(strings.Join(words, "|"), 0)
}

func (p *pattern) has(r rune) bool {
	if r < utf8.RuneSelf {
		return p.ascii[r]
	}
	_, found := slices.BinarySearch(p.letters, r)
	return found
}

func (p *pattern) countIn(text string) (count int64) {
	for _, r := range text {
		if p.has(r) {
			count++
		}
	}
	return count
}

func (p *pattern) matches(text string) bool {
	if p.whole != nil {
		return p.whole.MatchString(text)
	}
	return p.countIn(text) == int64(lengthInLetters(text))
}
