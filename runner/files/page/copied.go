package page

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/cpjudge/runner/files/text"
)

// A copy of a page has lost its marks. Chromium ends a line after each formula that MathJax has set, and runs its
// scripts into their bases; of MathJax 3 it copies no formula at all. KaTeX has a file of its own.

// maxProse bounds the text that is looked at closely. A real statement has a few thousand bytes.
const maxProse = 64 << 10

var oddSpaces = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("\u00a0", " ", "\u3000", " ", "\u2009", " ", "\u202f", " ", "\ufeff", "")
})

func linesOf(content string) (blocks []Block) {
	for line := range strings.Lines(oddSpaces().Replace(content)) {
		blocks = append(blocks, Block{Text: strings.TrimSuffix(line, "\n")})
	}
	return blocks
}

// rewrite is one replacement.
type rewrite struct {
	pattern func() *regexp.Regexp
	with    string
}

func rewritten(s string, rewrites []rewrite) string {
	for _, r := range rewrites {
		s = r.pattern().ReplaceAllString(s, r.with)
	}
	return s
}

var (
	hasTeX       = text.Regexp(`\\(?:le|ge|times|cdot)|10\^\{`)
	lostFormulas = []rewrite{
		{text.Regexp(`\(\n\)`), "($$" + Lost + "$$)"},
		{text.Regexp(` \n( [^ \n]|[).,])`), " $$" + Lost + "$$$1"},
	}
	// brokenLines are those that a formula or the width of an editor has ended.
	brokenLines = []rewrite{
		{text.Regexp(`\n( [^ \n]|[),;]|\.(?:\s|$)|-th\b|-st\b)`), "$1"},
		{text.Regexp(`(\p{Ll}{2},?) ?\n(\p{Ll}{2,}[ ,.])`), "$1 $2"},
	}
	powers = []rewrite{
		{text.Regexp(`([^\d.,^]|\D,|^)10([3-9]|1[0-8])\b`), "${1}10^{$2}"},
		{text.Regexp(`\b10 ?[-−] ?(\d\d?)\b`), "10^{-$1}"},
		{text.Regexp(`\b2(3[012]|6[0-4])( ?[-−] ?1\b)`), "2^{$1}$2"},
		{text.Regexp(`(< ?|[-−])2(3[012]|6[0-4])\b`), "${1}2^{$2}"},
	}
	subscripts = []rewrite{
		{text.Regexp(`((?:…|⋯|\.\.\.)[ ,+<≤]*[a-zA-Z])([nmkqtNMKQ](?: ?[-−] ?1)?|2n)\b`), "${1}_{$2}"},
		{text.Regexp(`\b([a-zA-Z])(i ?[-+−] ?1|i,j|ij|[ij]|\d)\b`), "${1}_{$2}"},
	}
)

// mendCopy makes paragraphs of the lines of copied text, and restores their formulas.
func (p *Page) mendCopy() {
	isKaTeX := slices.ContainsFunc(p.Sections, isSetByKaTeX)
	isFlat := !strings.ContainsAny(p.Text, "⁴⁵⁶⁹") && !hasTeX().MatchString(p.Text[:min(len(p.Text), maxProse)]) &&
		!isKaTeX
	lacksFormulas := isFlat && !strings.ContainsAny(p.Text, "≤<")
	room := maxProse
	for i, s := range p.Sections {
		whole := strings.Join(textsOf(s.Blocks), "\n")
		if s.Role == Other || len(whole) > room {
			continue
		}
		room -= len(whole)
		if lacksFormulas {
			whole = rewritten(whole, lostFormulas)
		}
		if isKaTeX {
			whole = withoutKaTeX(whole)
		}
		whole = rewritten(whole, brokenLines)
		if isFlat && s.Role != Examples {
			whole = rewritten(rewritten(whole, powers), subscripts)
		}
		p.Sections[i].Blocks = linesOf(whole)
	}
}
