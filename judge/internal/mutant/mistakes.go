package mutant

import (
	"slices"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/files/text"
)

// mistake is a mutant that is not built yet.
type mistake struct {
	file  *file
	kind  string
	edits []text.Splice // in order; only a change of type has more than one
	unit  *unit         // nil if it cannot be switched
	early bool          // it is the likeliest of its kind to build and to matter
	line  int
}

// finder collects the mistakes that can be made in one unit.
type finder struct {
	*file
	unit  *unit
	found []*mistake
}

// findMistakes returns all the mistakes that can be made in the live code of a source's files.
func findMistakes(files []*file, e entryPoints) (all []*mistake) {
	for _, f := range files {
		f.parse()
	}
	markLive(files, e)
	for _, f := range files {
		var found []*mistake
		for _, u := range f.units {
			if f.isLive(u.from) && (e.function != nil || !f.readsInput(u.span)) {
				found = append(found, f.mistakesIn(u)...)
			}
		}
		found = append(found, f.narrowedTypes(e)...)
		slices.SortStableFunc(found, func(a, b *mistake) int { return a.edits[0].Compare(b.edits[0]) })
		line, counted := 1, 0
		for _, m := range found {
			line += strings.Count(f.text[counted:m.edits[0].Start], "\n")
			m.line, counted = line, m.edits[0].Start
		}
		all = append(all, found...)
	}
	return all
}

func (f *file) mistakesIn(u *unit) []*mistake {
	n := &finder{file: f, unit: u}
	for i := u.from; i < u.to; i++ {
		if f.generic[i] {
			continue
		}
		if i > u.from && f.endsOperand(i-1) {
			n.comparison(i)
			n.offByOne(i)
			n.operator(i)
			n.modulus(i)
			n.index(i)
		}
		n.opposite(i)
		n.narrowedOperand(i)
		n.pythonRange(i)
	}
	n.loopBounds()
	n.specialCase()
	n.reset()
	n.cutShort()
	n.narrowedResult()
	return n.found
}

// replace records a mistake that puts code in the place of a span.
func (n *finder) replace(kind string, s span, code string) *mistake {
	start, end := n.offsets(s)
	if code == "" && s.from > n.unit.from && n.endsOperand(s.from-1) {
		start = n.tokens[s.from-1].End() // leaves no gap behind
	}
	m := &mistake{file: n.file, kind: kind, edits: []text.Splice{{Start: start, End: end, Text: code}}, unit: n.unit}
	// Go evaluates every version of a value, and a changed index could panic in one that is switched off.
	if n.unit.noSwitch || n.in("go") && n.unit.form == value && (kind == "index" || n.isInIndex(s.from)) {
		m.unit = nil
	}
	if !slices.ContainsFunc(n.found, func(other *mistake) bool { return other.edits[0] == m.edits[0] }) {
		n.found = append(n.found, m)
	}
	return m
}

func (n *finder) isInIndex(i int) bool {
	return span{n.unit.from, i}.any(func(open int) bool { return n.at(open) == "[" && n.partner[open] > i })
}

func one(i int) span { return span{i, i + 1} }

// swapped returns the other word of the pair that has word, or "". A list holds pairs, one after another.
func swapped(word, pairs string) string {
	words := strings.Fields(pairs)
	if i := slices.Index(words, word); i >= 0 {
		return words[i^1]
	}
	return ""
}

func (n *finder) comparison(i int) {
	kind := "comparison"
	if n.unit.role == loopTest {
		kind = "bound"
	}
	if other := swapped(n.at(i), "< <= > >="); other != "" {
		n.replace(kind, one(i), other)
	}
}

func (n *finder) offByOne(i int) {
	if n.is(i, "+ -") && n.at(i+1) == "1" && !n.is(i+2, "* / % ** // . as") {
		n.replace("bound", span{i, i + 2}, "")
	}
}

func (n *finder) operator(i int) {
	if n.isString(i-1) || n.isString(i+1) || n.at(i) == "+" && n.joinsStrings(i) || n.in("python") && n.isListLiteral(i-1) {
		return
	}
	if n.in("cpp") && (n.is(i+1, "begin") || n.tokens.Match(i+2, ".", "begin")) { // iterators cannot be added
		return
	}
	switch n.at(i) {
	case "+", "-", "-=", "&&", "||", "and", "or":
		n.replace("operator", one(i), swapped(n.at(i), "+ - += -= && || and or"))
	case "+=", "|=":
		n.replace("operator", one(i), "=")
	case "*":
		pointerType := n.is(i+1, ") * , >") || n.in("go") && n.at(i-1) == "]" && n.isName(i+1) && (n.isMapKey(i-1) || unicode.IsUpper(rune(n.at(i + 1)[0])))
		if !pointerType {
			n.replace("operator", one(i), "+")
		}
	case "++", "--":
		if n.unit.form == statement && n.unit.to-i <= 2 {
			n.replace("operator", one(i), swapped(n.at(i), "++ --"))
		}
	}
}

func (f *file) isString(i int) bool {
	return f.tokens.At(i).Literal && (f.at(i)[0] != '\'' || f.in("python javascript"))
}

// joinsStrings reports whether the sum that has the + at i has a string among its terms.
func (n *finder) joinsStrings(i int) bool {
	const ends = "( [ { ) ] } , ; = ? : == != && ||"
	from := i
	for from > n.unit.from && (!n.is(from-1, ends) || n.is(from-1, ") ]")) {
		from = min(from-1, n.partner[from-1])
	}
	for j := from; j < n.unit.to && (!n.is(j, ends) || n.is(j, "( [")); j = n.next(j) {
		if n.isString(j) || n.is(j, "str string String to_string toString substr substring") {
			return true
		}
	}
	return false
}

func (f *file) isListLiteral(closer int) bool {
	return f.at(closer) == "]" && !f.endsOperand(f.partner[closer]-1)
}

func (f *file) isMapKey(closer int) bool { return f.at(f.partner[closer]-1) == "map" }

// opposite swaps a name for its counterpart.
func (n *finder) opposite(i int) {
	pairs := "min max min_element max_element lower_bound upper_bound bisect_left bisect_right floor ceil"
	if other := swapped(n.at(i), pairs); other != "" && n.at(i+1) == "(" && (n.at(i-1) != "::" || n.at(i+2) != ")") && n.isAvailable(i, other) {
		n.replace("operator", one(i), other)
	}
	if other := swapped(n.at(i), "first second"); other != "" && n.in("cpp") && n.is(i-1, ". ->") && n.uniformPairs {
		n.replace("index", one(i), other)
	}
}

// pairsAreUniform reports whether the halves of every pair have one type. A failed build of C++ is too slow to risk.
func (f *file) pairsAreUniform() bool {
	return !f.all().any(func(i int) bool {
		return f.is(i, "pair map unordered_map multimap") && f.at(i+1) == "<" && !f.tokens.Match(i+3, ",", f.at(i+2))
	})
}

// isAvailable reports whether a function could be called in place of the one at i. C has no min or max of its own.
func (n *finder) isAvailable(i int, name string) bool {
	_, isMacro := n.macros[name]
	return !n.in("c") || !n.is(i, "min max") || isMacro ||
		slices.ContainsFunc(n.definitions, func(d definition) bool { return d.name == name })
}

func (n *finder) modulus(i int) {
	small := n.isNumber(i+1) && len(n.at(i+1)) < 4
	lone := n.tokens.At(i+1).IsWord() && !n.is(i+2, "( [ . :: -> ** as")
	keepsPositive := n.at(i) == "+" && n.tokens.Match(i+2, ")", "%", n.at(i+1)) && !n.in("python") // (a - b + M) % M
	switch {
	case small || !lone || n.isString(i-1):
	case n.at(i) == "%" || keepsPositive:
		n.replace("modulus", span{i, i + 2}, "")
	case n.at(i) == "%=" && n.unit.form == statement:
		n.replace("modulus", n.unit.span, n.language.noOp)
	}
}

// index swaps two indices, or takes one for another of the same unit.
func (n *finder) index(i int) {
	if !n.isPlainIndex(i) {
		return
	}
	switch own := n.at(i + 1); {
	case own == "0" || own == "1":
		n.replace("index", one(i+1), swapped(own, "0 1"))
	case !n.isName(i + 1):
	case n.isPlainIndex(i+3) && n.isName(i+4) && n.at(i+4) != own:
		n.replace("index", span{i + 1, i + 5}, n.at(i+4)+"]["+own)
	default:
		for j := n.unit.from + 1; j < n.unit.to; j++ {
			if n.isPlainIndex(j) && n.isName(j+1) && n.at(j+1) != own && len(n.at(j+1)) == len(own) {
				n.replace("index", one(i+1), n.at(j+1))
				return
			}
		}
	}
}

// isPlainIndex reports whether the bracket at i holds one word, which is no type or size.
func (n *finder) isPlainIndex(i int) bool {
	if n.at(i) != "[" || n.at(i+2) != "]" || !n.endsOperand(i-1) || n.at(i-1) == "map" || n.generic[i] {
		return false
	}
	for n.at(i-1) == "]" {
		i = n.partner[i-1]
	}
	return n.at(i-2) != "new" && !n.is(i-1, "List Optional list")
}

// specialCase drops a branch, or one part of a condition.
func (n *finder) specialCase() {
	u := n.unit
	if u.role == guard {
		n.replace("special-case", u.span, n.language.falseText)
	}
	if u.form != condition || n.has(u.span, "? if ,") {
		return
	}
	parts := n.split(u.span, "|| or")
	if len(parts) == 1 {
		parts = n.split(u.span, "&& and")
	}
	for i, part := range parts {
		switch {
		case len(parts) == 1 || part.from == part.to:
		case i == 0:
			n.replace("special-case", span{part.from, parts[1].from + 1}, n.at(parts[1].from))
		default:
			n.replace("special-case", span{part.from - 1, part.to}, "")
		}
	}
}

// reset drops a statement that empties something.
func (n *finder) reset() {
	u := n.unit
	if u.form != statement || n.is(u.from, jumps) {
		return
	}
	equals := n.find(u.span, "=")
	assigned := strings.ReplaceAll(n.code(span{equals + 1, n.find(u.span, ";")}), " ", "")
	empties := assigned != "" && among(assigned, `0 -1 0LL 0L false False "" '' [] {} set() nil null nullptr NULL None`)
	clears := equals == u.to && n.has(u.span, "memset fill clear assign") && n.has(u.span, "(")
	if clears || empties && (!n.in("python") || n.isAssignedBefore(span{u.from, equals})) {
		n.replace("reset", u.span, n.language.noOp)
	}
}

// isAssignedBefore reports whether a Python target would exist without this assignment.
func (n *finder) isAssignedBefore(target span) bool {
	if n.has(target, "[") {
		return true
	}
	start := 0
	for _, d := range n.definitions {
		if d.from < target.from && target.from < d.to {
			start = max(start, d.from)
		}
	}
	return span{start, target.from}.any(func(i int) bool { return n.at(i) == n.at(target.to-1) && n.is(i+1, "= ,") })
}
