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

func (s *sentence) has(keys ...string) bool { return has(s.tokens, keys...) }

// splitter makes sentences of blocks.
type splitter struct {
	names         *formula.Names
	count, tokens int // so far
}

func (s *splitter) sentences(blocks []page.Block, role page.Role) (all []*sentence) {
	const rest = "the rest, which is longer than the judge reads"
	for _, b := range blocks {
		texts := []string{b.Text}
		if b.Kind == page.Verbatim || role == page.Constraints {
			texts = strings.Split(b.Text, "\n")
		}
		for _, text := range texts {
			if s.count > maxSentences || s.tokens > maxAllTokens || len(text) > maxBlockBytes {
				return append(all, &sentence{text: rest, role: role, isCut: true})
			}
			all = append(all, s.split(text, role)...)
		}
	}
	return all
}

func (s *splitter) split(text string, role page.Role) (all []*sentence) {
	tokens := formula.Tokens(text, s.names.IsFunction)
	for len(tokens) > 0 {
		n := sentenceLength(text, tokens)
		own := &sentence{role: role, starts: all == nil, isCut: n > maxTokens || isTooDeep(tokens[:n])}
		// The marks around a formula are no tokens.
		start := len(strings.TrimRight(text[:tokens[0].Start], "$`"))
		end := len(text) - len(strings.TrimLeft(text[tokens[n-1].End:], "$`"))
		own.text = strings.Join(strings.Fields(text[start:end]), " ")
		if !own.isCut {
			own.tokens = simplified(withNames(withOrdinals(tokens[:n]), s.names))
		}
		all, tokens = append(all, own), tokens[n:]
		s.count, s.tokens = s.count+1, s.tokens+n
	}
	return all
}

func isTooDeep(tokens []formula.Token) bool {
	depth := 0
	for _, t := range tokens {
		if t.Is("(", "[", "{", "⌊", "⌈") {
			depth++
		} else if t.Is(")", "]", "}", "⌋", "⌉") {
			depth = max(0, depth-1)
		}
		if depth > maxBrackets {
			return true
		}
	}
	return false
}

func sentenceLength(text string, tokens []formula.Token) int {
	for p := (&formula.Parser{Tokens: tokens}); p.At < len(tokens)-1; p.At++ {
		before, t, next := p.Peek(-1), p.Peek(0), p.Peek(1)
		isShortened := p.Peek(-2).Is(".") && len(before.Text) == 1 && !before.IsApart || before.Is("ex", "vs", "mr")
		isNumbered := before.Kind == formula.Number && p.Peek(-2).Is("as") // as in "the same as 1. Two Sum"
		isStop := t.Is(".", "!", "?") && !t.IsMarked && !isShortened && !isNumbered
		goesOn := next.Kind == formula.Word && next.Source == next.Text && len(next.Text) > 1 // in lower case
		isChinese := t.Start < len(text) && text[t.Start] > '~'
		if isStop && (isChinese || next.IsApart && !goesOn) || quotesSentence(t) && next.Source == "The" {
			return p.At + 1
		}
	}
	return len(tokens)
}

func quotesSentence(t formula.Token) bool {
	return t.Kind == formula.Literal && len(t.Text) > 5 && strings.TrimRight(t.Text, ".!?") != t.Text
}

// withOrdinals makes one word of "i-th", so that its name does not pass for a value's. It drops the plural of "0's".
func withOrdinals(tokens []formula.Token) (joined []formula.Token) {
	ordinal := formula.Token{Kind: formula.Word, Text: "ith", IsApart: true}
	for i := 0; i < len(tokens); i++ {
		t, last := tokens[i], len(joined)-1
		switch ending := ordinalEnding(tokens[i:]); {
		case t.Is("ith"):
			joined = append(joined, ordinal)
		case last < 0:
			joined = append(joined, t)
		case t.Is("s") && !t.IsApart && joined[last].Is("'"):
			joined = joined[:last]
		case t.Is("s") && !t.IsApart && joined[last].Kind != formula.Sign:
		case ending > 0:
			for last > 0 && joined[last].IsMarked && !joined[last].IsFirst {
				last--
			}
			joined = append(joined[:last], ordinal)
			i += ending - 1
		default:
			joined = append(joined, t)
		}
	}
	return joined
}

// ordinalEnding returns how many tokens one has that starts these; 0 if none does.
func ordinalEnding(tokens []formula.Token) int {
	isIt := func(t formula.Token, key string) bool { return t.Text == key }
	endings := [][]string{{"-", "th"}, {"'", "th"}, {"th"}, {"-", "st"}, {"-", "nd"}, {"^", "{", "th", "}"}}
	for _, ending := range endings {
		if slices.EqualFunc(window(tokens, 0, len(ending)), ending, isIt) {
			return len(ending)
		}
	}
	return 0
}
