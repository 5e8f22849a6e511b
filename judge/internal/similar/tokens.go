package similar

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/build/toolchain"
)

// word is a token as it was written. One that a macro stands for has the place of the macro's use.
type word struct {
	lex.Token
	place
}

// place counts lines from 1 and words from 0, through all the files of a try.
type place struct{ line, index int32 }

func (w word) is(texts ...string) bool { return slices.Contains(texts, w.Text) }

func (w word) isName() bool { return w.IsWord() && !unicode.IsDigit(rune(w.Text[0])) }

type file struct {
	header bool
	words  []word
}

func filesOf(language string, texts []record.File) (files []file) {
	facts, start := toolchain.FactsOf(language), place{line: 1}
	for _, f := range texts {
		tokens := facts.Syntax().Lex([]byte(f.Text))
		words := make([]word, len(tokens))
		line, offset := start.line, 0
		for i, t := range tokens {
			line += int32(strings.Count(f.Text[offset:t.Offset], "\n"))
			offset = t.Offset
			if facts.IgnoresCase && !t.Literal {
				t.Text = strings.ToLower(t.Text)
			}
			words[i] = word{t, place{line, start.index + int32(i)}}
		}
		files = append(files, file{lex.IsHeader(f.Name), words})
		start.line += int32(len(f.Lines()))
		start.index += int32(len(words))
	}
	return files
}

// token is a word as it is compared. All names have one hash.
type token struct {
	hash uint64
	place
	statement int32 // the length of the one that it starts, or 0
}

// keywords are those of all the languages together. A word that is a name in one of them only makes that name count.
var keywords = sync.OnceValue(func() map[string]bool {
	return lists.Set(strings.Fields(`if else elif elsif unless then for foreach while do repeat until loop downto
		switch case match break continue goto return yield try catch except finally throw raise
		in of and or not div mod new def fn func function procedure lambda class struct enum impl let var
		int long char bool boolean double float void string integer real`))
})

var seed = sync.OnceValue(maphash.MakeSeed)

// tokensOf leaves out what is a matter of layout or habit: braces, semicolons, directives, and lines that import.
// The head of a block, such as "if (a) {", is a statement of its own.
func tokensOf(language string, files []file) (tokens []token) {
	facts := toolchain.FactsOf(language)
	for _, f := range files {
		tokens = slices.Grow(tokens, len(f.words))
		importing, starts := false, true
		first := 0 // the token that starts the statement
		var open brackets
		for _, w := range f.words {
			if w.StartLine {
				importing = w.is("import", "from", "using", "use", "uses", "package")
				starts = starts || !facts.Semicolons && open.inBlock()
			}
			open.pass(w)
			switch {
			case importing, w.Directive:
				importing = importing && w.Text != ";"
			case w.is("{", "}", ";"), w.is(facts.BlockWords...):
				starts = starts || open.inBlock()
			default:
				if w.isName() && !keywords()[w.Text] {
					w.Text = ""
				}
				if starts {
					first = len(tokens)
				}
				tokens = append(tokens, token{hash: maphash.String(seed(), w.Text), place: w.place})
				tokens[first].statement++
				starts = open.inBlock() && w.is(":", "then", "do", "else")
			}
		}
	}
	return tokens
}

// brackets are those that are open, the innermost last.
type brackets []string

func (b *brackets) pass(w word) {
	switch {
	case w.Directive:
	case w.is("(", "[", "{"):
		*b = append(*b, w.Text)
	case w.is(")", "]", "}") && len(*b) > 0:
		*b = (*b)[:len(*b)-1]
	}
}

func (b *brackets) inBlock() bool { return len(*b) == 0 || (*b)[len(*b)-1] == "{" }
