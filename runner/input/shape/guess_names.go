package shape

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// column is all the values that the samples have for one name.
type column struct {
	name     string
	words    []string
	line     int  // the part that it is in
	repeated bool // within one test
	inList   bool
	counts   int    // how many lists have it as their length
	length   string // of a word, if another value gives that
}

func (c *column) ends() (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, w := range c.words {
		x, _ := strconv.ParseFloat(w, 64) // only numbers are asked
		least, most = min(least, x), max(most, x)
	}
	return least, most
}

// namer writes a layout as a description does, and gathers its columns.
type namer struct{ columns []*column }

// reading is how one part's values are sorted into columns.
type reading struct {
	part
	own  []*column
	tail *column
	seen []*column // all the fields that its counts may name
}

func (n *namer) add(line int, repeated bool) *column {
	n.columns = append(n.columns, &column{line: line, repeated: repeated})
	return n.columns[len(n.columns)-1]
}

func (n *namer) layout(l layout, texts [][][]string) string {
	if l.parts == nil {
		return ""
	}
	var fields []*column
	if l.repeated {
		fields = []*column{n.add(-1, false)}
		fields[0].name, fields[0].counts = "t", 1
	}
	readings := make([]reading, len(l.parts))
	for i, p := range l.parts {
		r := reading{part: p}
		for range p.fields {
			r.own = append(r.own, n.add(i, p.rows > 0))
		}
		if r.seen = slices.Concat(fields, r.own); p.rows == 0 {
			fields = r.seen
		} else {
			r.seen[p.rows-1].counts++
		}
		if p.length > 0 {
			r.tail = n.add(i, p.rows > 0 || !p.spelt)
			r.tail.inList = !p.spelt
			r.seen[p.length-1].counts++
		}
		readings[i] = r
	}
	for _, lines := range texts {
		gather(lines, readings, l.repeated)
	}
	n.name()
	var lines []string
	for _, r := range readings {
		lines = append(lines, r.String())
	}
	if l.repeated {
		return "t; t: {" + strings.Join(lines, "; ") + "}"
	}
	return strings.Join(lines, "; ")
}

// gather sorts the words of a text that the layout is known to fit.
func gather(lines [][]string, readings []reading, repeated bool) {
	if repeated {
		tests := readings[0].seen[0]
		tests.words, lines = append(tests.words, lines[0][0]), lines[1:]
	}
	for len(lines) > 0 {
		for _, r := range readings {
			rows := 1
			if r.rows > 0 {
				count := r.seen[r.rows-1].words
				rows, _ = strconv.Atoi(count[len(count)-1])
				rows -= int(r.short)
			}
			for _, words := range lines[:rows] {
				for i, c := range r.own {
					c.words = append(c.words, words[i])
				}
				if r.tail != nil {
					r.tail.words = append(r.tail.words, words[len(r.own):]...)
				}
			}
			lines = lines[rows:]
		}
	}
}

func (r reading) String() string {
	count := func(field int, short int8) string { return r.seen[field-1].name + strings.Repeat("-1", int(short)) }
	var words []string
	if r.rows > 0 {
		words = []string{count(r.rows, r.short) + ":"}
	}
	for _, c := range r.own {
		words = append(words, c.name)
	}
	if r.spelt {
		words, r.tail.length = append(words, r.tail.name), count(r.length, 0)
	} else if r.tail != nil {
		words = append(words, r.tail.name+"["+count(r.length, r.form.short)+"]")
	}
	return strings.Join(words, " ")
}

// likeLines takes samples whose lines are all alike, and have no count. It returns "" for any others.
func (n *namer) likeLines(texts [][][]string) string {
	all, count := slices.Concat(texts...), strconv.Itoa(len(texts[0]))
	if slices.ContainsFunc(all, func(words []string) bool { return len(words) != len(all[0]) }) || len(all[0]) > maxFields {
		return ""
	}
	// A first line that differs in kind is a count that nothing has explained.
	for i := range all[0] {
		if slices.ContainsFunc(all, func(words []string) bool { return isNumber(words[i]) != isNumber(all[0][i]) }) {
			return ""
		}
	}
	if slices.ContainsFunc(texts, func(lines [][]string) bool { return len(lines) != len(texts[0]) }) {
		count = "*"
	}
	r := reading{}
	for i := range all[0] {
		r.own = append(r.own, n.add(0, true))
		for _, words := range all {
			r.own[i].words = append(r.own[i].words, words[i])
		}
	}
	n.name()
	return count + ": " + r.String()
}

// name gives each column a letter such as statements use.
func (n *namer) name() {
	taken := map[string]bool{"t": len(n.columns) > 0 && n.columns[0].name == "t"}
	for i, c := range n.columns {
		letters := "kxyzwabcdefgh"
		switch {
		case c.name != "":
			continue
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
