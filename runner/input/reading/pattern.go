package reading

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"example.com/cpjudge/runner/input/formula"
)

var (
	//go:embed words.txt
	wordsFile string
	//go:embed phrases.txt
	phrasesFile string
)

// maxSkipped is how many tokens a * stands for at most.
const maxSkipped = 6

// place is a part of a pattern.
type place struct {
	choices    [][]string // the tokens of each
	slot       string     // such as {a}, if it is one
	isOptional bool
}

// phrase is a pattern with its meaning.
type phrase struct {
	places  []place
	meaning string
	section string
	order   int
}

// table holds phrases by the tokens that they can start with. Those that start with a slot are under "".
type table map[string][]*phrase

var (
	words   = sync.OnceValue(func() table { return readTable(wordsFile) })
	phrases = sync.OnceValue(func() table { return readTable(phrasesFile) })
)

func readTable(file string) table {
	t, section, order := table{}, "", 0
	for line := range strings.Lines(file) {
		patterns, meaning, isPhrase := strings.Cut(line, " ->")
		if strings.HasPrefix(line, "[") && !isPhrase {
			section = strings.Trim(line, "[]\n")
		}
		if !isPhrase || strings.HasPrefix(line, "#") {
			continue
		}
		for pattern := range strings.SplitSeq(patterns, " | ") {
			order++
			p := &phrase{meaning: strings.TrimSpace(meaning), section: section, order: order}
			for text := range strings.FieldsSeq(pattern) {
				p.places = append(p.places, readPlace(text))
			}
			t.add(p)
		}
	}
	return t
}

func readPlace(text string) (p place) {
	text, p.isOptional = strings.CutSuffix(text, "?")
	if text == "*" || len(text) > 2 && text[0] == '{' && text[len(text)-1] == '}' {
		p.slot = text
		return p
	}
	for choice := range strings.SplitSeq(text, "/") {
		var keys []string
		for _, t := range formula.Tokens(strings.ReplaceAll(choice, "_", " "), false) {
			keys = append(keys, t.Text)
		}
		p.choices = append(p.choices, keys)
	}
	return p
}

func (t table) add(p *phrase) {
	for _, place := range p.places {
		keys := []string{""}
		if place.slot == "" {
			keys = nil
		}
		for _, choice := range place.choices {
			keys = append(keys, choice[0])
		}
		for _, key := range keys {
			if !slices.Contains(t[key], p) {
				t[key] = append(t[key], p)
			}
		}
		if !place.isOptional {
			return
		}
	}
}

// at returns the phrases that may start with a token, in the order of the file.
func (t table) at(token formula.Token) []*phrase {
	if len(t[""]) == 0 {
		return t[token.Text]
	}
	all := slices.Concat(t[token.Text], t[""])
	slices.SortFunc(all, func(a, b *phrase) int { return a.order - b.order })
	return all
}

// match is where a phrase ends, and what its slots took.
type match struct {
	end     int
	exprs   map[string]*formula.Expr
	letters string
	options []string
}

// match tries a phrase at a place in a sentence.
func (p *phrase) match(tokens []formula.Token, at int) (m match, ok bool) {
	return m, m.rest(p.places, tokens, at)
}

func (m *match) rest(places []place, tokens []formula.Token, at int) bool {
	if len(places) == 0 {
		m.end = at
		return true
	}
	p, later := places[0], places[1:]
	for _, choice := range p.choices {
		if startsWith(tokens[at:], choice) && m.rest(later, tokens, at+len(choice)) {
			return true
		}
	}
	if p.slot != "" && m.slot(p.slot, later, tokens, at) {
		return true
	}
	return p.isOptional && m.rest(later, tokens, at)
}

func (m *match) slot(slot string, later []place, tokens []formula.Token, at int) bool {
	switch slot {
	case "*":
		if len(later) == 0 {
			return m.rest(nil, tokens, len(tokens))
		}
		for end := at; end <= min(len(tokens), at+maxSkipped); end++ {
			if m.rest(later, tokens, end) {
				return true
			}
		}
		return false
	case "{letters}":
		letters, end := readLetters(tokens, at)
		m.letters = letters
		return end > at && m.rest(later, tokens, end)
	case "{options}":
		options, end := readOptions(tokens, at)
		m.options = options
		return end > at && m.rest(later, tokens, end)
	}
	parser := &formula.Parser{Tokens: tokens, At: at}
	e := parser.Expr()
	if e == nil || !m.rest(later, tokens, parser.At) {
		return false
	} else if m.exprs == nil {
		m.exprs = map[string]*formula.Expr{}
	}
	m.exprs[strings.ToUpper(slot[1:2])] = e
	return true
}

func startsWith(tokens []formula.Token, keys []string) bool {
	return slices.EqualFunc(window(tokens, 0, len(keys)), keys, func(t formula.Token, key string) bool {
		return t.Text == key && t.Kind != formula.Name && (t.Kind != formula.Literal || key == "0")
	})
}

// simplified returns a sentence in the words that the phrases know.
func simplified(tokens []formula.Token) []formula.Token {
	const maxRounds = 4
	for range maxRounds {
		var simpler []formula.Token
		isChanged := false
		for at := 0; at < len(tokens); {
			var best *phrase
			end := at + 1
			for _, p := range words().at(tokens[at]) {
				if m, ok := p.match(tokens, at); ok && (best == nil && m.end > at || m.end > end) {
					best, end = p, m.end
				}
			}
			if best == nil {
				simpler = append(simpler, tokens[at])
			} else {
				for _, t := range formula.Tokens(best.meaning, false) {
					t.Start, t.End, t.IsApart = tokens[at].Start, tokens[end-1].End, true
					t.Source = tokens[end-1].Source
					simpler = append(simpler, t)
				}
			}
			at, isChanged = end, isChanged || best != nil
		}
		if tokens = simpler; !isChanged {
			break
		}
	}
	return tokens
}
