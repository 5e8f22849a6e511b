package lex

// Token is a word, a string literal or a punctuation mark. Comments leave none.
type Token struct {
	Text      string
	Offset    int
	Depth     int  // brackets of any kind around it
	Literal   bool // a string, character or regular expression
	StartLine bool // the first token on its line
	Directive bool // part of a C preprocessor line
}

// End gives the offset after the token.
func (t Token) End() int { return t.Offset + len(t.Text) }

// IsWord reports whether the token is a name, a keyword or a number.
func (t Token) IsWord() bool { return !t.Literal && t.Text != "" && isWordByte(t.Text[0]) }

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// Tokens are those of a source or of a part of it, in order.
type Tokens []Token

// At gives an empty token beyond either end.
func (ts Tokens) At(i int) Token {
	if i < 0 || i >= len(ts) {
		return Token{}
	}
	return ts[i]
}

// Match reports whether the words stand at i, one after another.
func (ts Tokens) Match(i int, words ...string) bool {
	for j, word := range words {
		if ts.At(i+j).Text != word {
			return false
		}
	}
	return true
}

// AnyDepth lets Index and Has look inside any brackets.
const AnyDepth = -1

// Index finds the first place where the words stand at that depth, or gives -1.
func (ts Tokens) Index(depth int, words ...string) int {
	for i, t := range ts {
		if (depth == AnyDepth || t.Depth == depth) && ts.Match(i, words...) {
			return i
		}
	}
	return -1
}

// Has reports whether Index finds the words.
func (ts Tokens) Has(depth int, words ...string) bool { return ts.Index(depth, words...) >= 0 }

// Closer gives the index of the bracket that closes the one at i, or len(ts).
func (ts Tokens) Closer(i int) int {
	j := i + 1
	for j < len(ts) && (ts[j].Depth > ts[i].Depth || ts[j].Directive) {
		j++
	}
	return j
}
