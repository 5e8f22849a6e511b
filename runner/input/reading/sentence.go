package reading

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
)

// A real sentence has at most some 150 tokens, and a real statement some 200 sentences.
const (
	maxTokens     = 400
	maxSentences  = 1000
	maxBlockBytes = 32 << 10
	maxBrackets   = 12     // that are open at once
	maxAllTokens  = 20_000 // of the sections that one splitter is given
)

// sentence is one of a statement.
type sentence struct {
	text   string
	role   page.Role
	tokens []formula.Token // simplified
	starts bool            // it is the first of its block
	// lines are those of the input that it describes, each from one of its tokens on.
	lines []placedLine
	isCut bool // it is past a limit, and has no tokens
}

type placedLine struct {
	*guess.Line
	at int
}

// splitter makes sentences of blocks.
type splitter struct {
	isKnown    func(name string) bool
	isFunction bool
	count, tokens int // so far
}

func (s *splitter) sentences(blocks []page.Block, role page.Role) (all []*sentence) {
	for _, b := range blocks {
		texts := []string{b.Text}
		if b.Kind == page.Verbatim || role == page.Constraints {
			texts = strings.Split(b.Text, "\n")
		}
		for _, text := range texts {
			if s.count > maxSentences || s.tokens > maxAllTokens || len(text) > maxBlockBytes {
				return append(all, &sentence{text: "the rest, which is longer than the judge reads", role: role, isCut: true})
			}
			all = append(all, s.split(text, role)...)
		}
	}
	return all
}

func (s *splitter) split(text string, role page.Role) (all []*sentence) {
	tokens := formula.Tokens(text, s.isFunction)
	for len(tokens) > 0 {
		n := sentenceLength(text, tokens)
		own := &sentence{role: role, starts: all == nil, isCut: n > maxTokens || isTooDeep(tokens[:n])}
		start, end := tokens[0].Start, tokens[n-1].End
		start -= len(text[:start]) - len(strings.TrimRight(text[:start], "$`"))
		end += len(text[end:]) - len(strings.TrimLeft(text[end:], "$`"))
		own.text = strings.Join(strings.Fields(text[start:end]), " ")
		if !own.isCut {
			own.tokens = simplified(s.withNames(withOrdinals(tokens[:n])))
		}
		all, tokens = append(all, own), tokens[n:]
		s.count, s.tokens = s.count+1, s.tokens+n
	}
	return all
}

func isTooDeep(tokens []formula.Token) bool {
	depth := 0
	return slices.ContainsFunc(tokens, func(t formula.Token) bool {
		if t.Kind == formula.Sign && strings.Contains("([{⌊⌈", t.Text) {
			depth++
		} else if t.Kind == formula.Sign && strings.Contains(")]}⌋⌉", t.Text) {
			depth = max(0, depth-1)
		}
		return depth > maxBrackets
	})
}

func sentenceLength(text string, tokens []formula.Token) int {
	for i, t := range tokens[:len(tokens)-1] {
		next := tokens[i+1]
		isShortened := i > 1 && tokens[i-2].Is(".") && len(tokens[i-1].Text) == 1 && !tokens[i-1].IsApart ||
			i > 0 && (tokens[i-1].Is("ex") || tokens[i-1].Is("vs") || tokens[i-1].Is("mr"))
		endsQuote := t.Kind == formula.Literal && len(t.Text) > 5 && strings.ContainsAny(t.Text[len(t.Text)-1:], ".!?") && next.Source == "The"
		isEnd := endsQuote || (t.Is(".") || t.Is("!") || t.Is("?")) && !t.IsMarked && !isShortened && (next.IsApart || text[t.Start] > '~')
		if isEnd && (next.Kind != formula.Word || next.Source != next.Text || len(next.Text) == 1 || text[t.Start] > '~') {
			return i + 1
		}
	}
	return len(tokens)
}

// withOrdinals makes one word of "i-th", so that its name does not pass for a value's.
func withOrdinals(tokens []formula.Token) (joined []formula.Token) {
	for i := 0; i < len(tokens); i++ {
		t, length := tokens[i], 0
		for _, ending := range [][]string{{"-", "th"}, {"'", "th"}, {"th"}, {"-", "st"}, {"-", "nd"}, {"^", "{", "th", "}"}} {
			isIt := func(t formula.Token, key string) bool { return t.Text == key }
			if i > 0 && slices.EqualFunc(tokens[i:min(len(tokens), i+len(ending))], ending, isIt) {
				length = len(ending)
			}
		}
		if n := len(joined); t.Is("s") && !t.IsApart && n > 0 && (joined[n-1].Kind != formula.Sign || joined[n-1].Is("'")) {
			joined = slices.DeleteFunc(joined, func(mark formula.Token) bool { return mark.End == t.Start && mark.Is("'") })
			continue // a plural, as in 0's
		} else if t.Is("ith") {
			length, joined = 1, append(joined, t)
		} else if length == 0 || len(joined) == 0 {
			joined = append(joined, t)
			continue
		}
		start := len(joined) - 1
		for start > 0 && joined[start].IsMarked && !joined[start].IsFirst {
			start--
		}
		joined = append(joined[:start], formula.Token{Kind: formula.Word, Text: "ith", IsApart: true})
		i += length - 1
	}
	return joined
}

// afterName are words that follow a name, and never an article or an adjective.
var afterName = set("and or is are has have consists consist contains contain only of to in will denotes was does")

// withNames finds the names that the page does not mark as formulas.
func (s *splitter) withNames(tokens []formula.Token) []formula.Token {
	tokens = slices.Clone(tokens)
	p := &formula.Parser{Tokens: tokens}
	isMarked := slices.ContainsFunc(tokens, func(t formula.Token) bool { return t.IsMarked })
	for i, t := range tokens {
		p.At = i
		before, after := p.Peek(-1), p.Peek(1)
		isOperand := func(t formula.Token) bool {
			return t.Kind == formula.Name || t.Kind == formula.Number || len(t.Text) == 1 && t.Kind == formula.Word
		}
		if t.Text == "x" && t.Kind <= formula.Name && t.IsApart && after.IsApart && isOperand(before) && isOperand(after) &&
			!s.isKnown("x") && !before.Is("a") && (s.isFunction || !t.IsMarked) {
			tokens[i].Kind, tokens[i].Text = formula.Sign, "*"
		}
		if tokens[i].Kind != formula.Word || t.Source == "" || t.Source[0] > '~' || t.IsMarked {
			continue
		}
		hasMember := after.Is(".") && !p.Peek(2).IsApart && (p.Peek(2).Is("length") || p.Peek(2).Is("val") || p.Peek(2).Is("size"))
		isCall := after.Is("(") && !after.IsApart && len(t.Text) > 2 && formula.IsFunction(t.Source)
		isInFormula := hasMember || isCall || !after.IsApart && (after.Is("_") || after.Is("[")) || before.Is("[") && !t.IsApart ||
			before.Is(",") && (after.Is("]") || after.Is(",")) && p.Peek(-2).Kind == formula.Name && !isMarked && len(t.Text) > 1 && strings.HasSuffix(t.Text, "i") ||
			!isMarked && (after.IsComparison() && !before.Is(".") && before.Kind != formula.Word || before.IsComparison() && (after.Kind != formula.Word || after.Is("and")))
		endsPhrase := after.Kind == formula.Sign && !after.Is("-") || afterName[after.Text] || after.Text > "~"
		switch {
		case before.Is(".") && !t.IsApart, after.Is(".") && !p.Peek(2).IsApart && !hasMember && len(t.Text) == 1:
		case isInFormula,
			len(t.Text) == 1 && (t.Text != "a" && t.Source != "I" || endsPhrase && (!isMarked || !after.Is("(")) && after.Text < "~") && (!after.Is("-") || after.IsApart || p.Peek(2).Kind != formula.Word),
			len(t.Text) > 1 && s.isKnown(t.Source) && (endsPhrase && !isMarked || words()[t.Text] == nil && phrases()[t.Text] == nil):
			tokens[i].Kind, tokens[i].Text = formula.Name, t.Source
		}
	}
	return tokens
}

func (s *sentence) has(keys ...string) bool {
	return slices.ContainsFunc(s.tokens, func(t formula.Token) bool { return slices.ContainsFunc(keys, t.Is) })
}
