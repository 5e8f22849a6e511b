package guess

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxNamed is the most fields of one line that each get a name.
const maxNamed = 64

// column is all the values that the samples have for one name.
type column struct {
	name     string
	words    []string
	line     int  // the part that it is in
	repeated bool // within one test
	inList   bool
	counts   int    // how many lists have it as their length
	length   string // of a word, if another value gives that
	within   string // the count that it stays within, if it looks like an index
}

func (c *column) ends() (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, w := range c.words {
		x, _ := strconv.ParseFloat(w, 64) // only numbers are asked
		least, most = min(least, x), max(most, x)
	}
	return least, most
}

// namedPart is a part with its columns.
type namedPart struct {
	part
	own  []*column
	list *column
	seen []*column // all the fields that its counts may name
}

// newNamedPart sorts the words of the lines that a part has matched.
func newNamedPart(p part, index int, repeated bool, lines sample) namedPart {
	n := namedPart{part: p}
	for range p.fields {
		n.own = append(n.own, &column{line: index, repeated: repeated})
	}
	if p.length > 0 || p.free {
		n.list = &column{line: index, repeated: repeated || !p.spelt, inList: !p.spelt}
	}
	for _, words := range lines {
		for i, c := range n.own {
			c.words = append(c.words, words[i])
		}
		if n.list != nil {
			n.list.words = append(n.list.words, words[p.fields:]...)
		}
	}
	return n
}

// spell writes a layout as a description does, and gathers its columns from samples that it explains.
func (l layout) spell(samples []sample) (text string, columns []*column) {
	matched, tests := make([]sample, len(l.parts)), &column{name: "t", line: -1, counts: 1}
	for _, lines := range samples {
		(&matcher{rest: lines, matched: matched}).match(l, true)
		tests.words = append(tests.words, lines[0][0])
	}
	var fields []*column
	if l.repeated {
		fields, columns = []*column{tests}, []*column{tests}
	}
	var parts []namedPart
	for i, p := range l.parts {
		n := newNamedPart(p, i, p.rows > 0, matched[i])
		n.seen = slices.Concat(fields, n.own)
		if p.rows == 0 {
			fields = n.seen
		} else {
			n.seen[p.rows-1].counts++
		}
		if p.length > 0 {
			n.seen[p.length-1].counts++
		}
		columns = append(columns, n.own...)
		if n.list != nil {
			columns = append(columns, n.list)
		}
		parts = append(parts, n)
	}
	name(columns)
	var lines []string
	for _, n := range parts {
		lines = append(lines, n.spell())
	}
	if l.repeated {
		return "t; t: {" + strings.Join(lines, "; ") + "}", columns
	}
	return strings.Join(lines, "; "), columns
}

func (n namedPart) spell() string {
	count := func(field, short int) string { return n.seen[field-1].name + strings.Repeat("-1", short) }
	var words []string
	if n.rows > 0 {
		words = []string{count(n.rows, n.short) + ":"}
	}
	if len(n.own) > maxNamed { // the earlier ones are too far back to be counts
		words = append(words, fmt.Sprintf("%s[%d]", n.own[0].name, len(n.own)-maxCounts))
		n.own = n.own[len(n.own)-maxCounts:]
	}
	for _, c := range n.own {
		words = append(words, c.name)
	}
	switch {
	case n.free:
		words = append(words, n.list.name+"[*]")
	case n.spelt:
		words = append(words, n.list.name)
		n.list.length = count(n.length, 0)
	case n.list != nil:
		words = append(words, n.list.name+"["+count(n.length, n.form.short)+"]")
	case n.own == nil:
		words = append(words, `""`)
	}
	return strings.Join(words, " ")
}

// likeLines spells samples whose lines are all alike, and have no count. It returns "" for any others.
func likeLines(samples []sample) (text string, columns []*column) {
	all, count := slices.Concat(samples...), strconv.Itoa(len(samples[0]))
	// A first line that differs in kind is a count that nothing has explained.
	differs := func(words []string) bool {
		return !slices.EqualFunc(words, all[0], func(a, b string) bool { return isNumber(a) == isNumber(b) })
	}
	if len(all[0]) > maxFields || slices.ContainsFunc(all, differs) {
		return "", nil
	}
	if slices.ContainsFunc(samples, func(lines sample) bool { return len(lines) != len(samples[0]) }) {
		count = "*"
	}
	n := newNamedPart(part{form: form{fields: len(all[0])}}, 0, true, all)
	name(n.own)
	return count + ": " + n.spell(), n.own
}

// name gives each column a letter such as statements use.
func name(columns []*column) {
	taken := map[string]bool{}
	for i, c := range columns {
		letters := "kxyzwabcdefgh"
		switch {
		case c.name != "":
			letters = c.name
		case c.counts > 0:
			letters = "nmqk"
		case !c.isNumeric():
			letters = "stpr"
		case c.inList:
			letters = "abcdefgh"
		case c.repeated:
			letters = "xyzuvwabcdefgh"
		}
		c.name = fmt.Sprint("x", i)
		if free := strings.IndexFunc(letters, func(r rune) bool { return !taken[string(r)] }); free >= 0 {
			c.name = letters[free : free+1]
		}
		taken[c.name] = true
	}
}
