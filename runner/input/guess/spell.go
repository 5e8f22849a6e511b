package guess

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/formula"
)

// maxKeywords is the most forms of a query that samples can be believed to show.
const maxKeywords = 6

// AnyDecimals ends the declaration of a real number whose decimals nobody has stated.
const AnyDecimals = " 30)"

// slot is a field, with all the values that the samples have for it.
type slot struct {
	field
	value   *formula.Value
	words   []string
	inRows  bool
	isCount bool
	// guessedCounts is how many lists are guessed to have it as their length, and countsWidth whether one is a row.
	guessedCounts int
	countsWidth   bool
}

// spelling is a layout as a description.
type spelling struct {
	Found
	columns  []*slot
	reserved map[string]bool // the statement's names
}

// spell gathers the samples' words, and names the fields. It returns nil if the forms of some queries are not clear.
func (l layout) spell(samples []sample) *spelling {
	l, ok := l.withKeywords(samples)
	if !ok {
		return nil
	}
	s := &spelling{Found: Found{Made: map[*Line][]*formula.Value{}}, reserved: map[string]bool{}}
	slots := make([][][]*slot, len(l.parts))
	for i, p := range l.parts {
		for _, form := range p.forms {
			var line []*slot
			for _, f := range form {
				line = append(line, &slot{field: f, inRows: p.rows != nil})
				s.reserved[f.Base] = true
			}
			slots[i] = append(slots[i], line)
		}
	}
	for _, lines := range samples {
		var taken sample
		m := &matcher{rest: lines, took: func(part, form int, line []string, words [][]string) {
			taken = append(taken, line)
			for i, own := range words {
				c := slots[part][form][i]
				c.words = append(c.words, own...)
			}
		}}
		m.match(l, true)
		s.Samples = append(s.Samples, taken.String())
	}
	s.write(l, slots)
	return s
}

// withKeywords gives forms to the lines that have none yet: one for each first word, which must tell their width.
func (l layout) withKeywords(samples []sample) (layout, bool) {
	l.parts = slices.Clone(l.parts)
	for i := range l.parts {
		if l.parts[i].forms != nil {
			continue
		}
		widths, ok := map[string]int{}, true
		for _, lines := range samples {
			m := &matcher{rest: lines, took: func(part, _ int, line []string, _ [][]string) {
				if part == i {
					ok = ok && cmp.Or(widths[line[0]], len(line)) == len(line) && len(line) <= maxFields
					widths[line[0]] = len(line)
				}
			}}
			m.match(l, true)
		}
		isCounted := len(widths) > 2 // the first word only counts the others
		for _, keyword := range slices.Sorted(maps.Keys(widths)) {
			form := make([]field, widths[keyword])
			form[0].Literal, ok = keyword, ok && (len(keyword) == 1 || areLetters(keyword))
			isCounted = isCounted && keyword == strconv.Itoa(len(form)-1)
			l.parts[i].forms = append(l.parts[i].forms, form)
		}
		widthsDiffer := len(slices.Compact(slices.Sorted(maps.Values(widths)))) > 1
		if !ok || isCounted || len(widths) > maxKeywords || !widthsDiffer {
			return l, false
		}
	}
	return l, true
}

func (s *spelling) write(l layout, slots [][][]*slot) {
	var visible []*slot
	var counts [][]*slot // by part, the fields before it
	use := func(c *count, fields []*slot, isGuessed, isWidth bool) {
		if c != nil && c.field > 0 {
			counter := fields[c.field-1]
			counter.isCount, counter.countsWidth = true, counter.countsWidth || isWidth
			if isGuessed {
				counter.guessedCounts++
			}
		}
	}
	for i, p := range l.parts {
		counts = append(counts, visible)
		use(p.rows, visible, p.isGuessed, false)
		for _, line := range slots[i] {
			for _, c := range line {
				isWidth, isTold := p.rows != nil && !c.isSpelt, p.hint.hasList()
				use(c.length, slices.Concat(visible, line), p.isGuessed && !isTold, isWidth && !isTold)
			}
		}
		if p.rows == nil {
			visible = slices.Concat(visible, slots[i][0])
		}
	}
	if l.tests != nil && l.tests.field > 0 {
		use(l.tests, visible, l.parts[0].hint == nil, false)
		visible[l.tests.field-1].value = &formula.Value{Name: "t"}
	}
	var lines []string
	for i, p := range l.parts {
		var forms []string
		earlier := len(s.Values)
		for _, line := range slots[i] {
			s.nameAll(p, i, line, earlier)
			forms = append(forms, s.spellLine(line, slices.Concat(counts[i], line)))
		}
		lines = append(lines, strings.Join(forms, " | "))
		// Each line's own list is what a statement calls sorted or distinct.
		hasOwnCount := len(forms) == 1 && len(slots[i][0]) > 1 && slots[i][0][0].isCount
		if p.rows != nil && hasOwnCount && s.Samples != nil {
			lines[i] = "{" + lines[i] + "}"
		}
		if p.rows != nil {
			lines[i] = p.rows.spell(counts[i]) + ": " + lines[i]
		}
		s.IsGuessed = s.IsGuessed || p.isGuessed
	}
	if l.tests != nil && l.blockAt < len(lines) {
		block := fmt.Sprintf("%s: {%s}", l.tests.spell(visible), strings.Join(lines[l.blockAt:], "; "))
		lines = append(lines[:l.blockAt], block)
		if l.tests.end != nil {
			lines = append(lines, strings.Join(l.tests.end, " "))
		}
	}
	s.Layout = strings.Join(lines, "; ")
}

func (c *count) spell(fields []*slot) string {
	if c.isOpen {
		return "*"
	}
	e := cmp.Or(c.expr, formula.Integer(0))
	if c.field > 0 {
		e = formula.Named(strconv.Itoa(c.field))
	}
	e = e.Replace(func(name *formula.Expr) *formula.Expr {
		if i, _ := strconv.Atoi(name.Text); i > 0 {
			return formula.Named(fields[i-1].value.Name)
		}
		return formula.Named("index()")
	})
	return strings.ReplaceAll(e.Plus(c.plus).String(), " ", "")
}

func (s *spelling) spellLine(line, fields []*slot) string {
	var words []string
	for _, c := range line {
		switch {
		case c.Literal != "" && isNumber(c.Literal):
			words = append(words, c.Literal)
			continue
		case c.Literal != "":
			words = append(words, formula.Quote(c.Literal))
			continue
		}
		word := c.value.Name
		switch {
		case c.isFree && c.IsWord:
			s.declare("line(%s)", word)
		case c.isFree:
			word += "[*]"
		case c.isSpelt:
			s.declare("len(%s) == %s", word, c.length.spell(fields))
		case c.length != nil:
			word += "[" + c.length.spell(fields) + "]"
		}
		if c.value.IsWord && s.Samples != nil {
			s.declare("word(%s)", c.value.Name)
		} else if c.value.IsReal {
			s.declare("decimals(%s,%s", c.value.Name, AnyDecimals)
		}
		words = append(words, word)
	}
	return cmp.Or(strings.Join(words, " "), `""`)
}

func (s *spelling) declare(format string, args ...any) {
	if constraint := fmt.Sprintf(format, args...); !slices.Contains(s.Constraints, constraint) {
		s.Constraints = append(s.Constraints, constraint)
	}
}

var notInName = text.Regexp(`[^\pL\pN_]`)

// nameAll gives each value of a line its name. The forms of a query, whose values start at earlier, may share one.
func (s *spelling) nameAll(p part, index int, line []*slot, earlier int) {
	for _, c := range line {
		if c.Literal != "" {
			continue
		}
		s.columns = append(s.columns, c)
		v := &formula.Value{Base: c.Base, Fixed: c.Fixed, Line: index, First: c.First}
		v.IsWord = c.isSpelt || c.isFree && c.IsWord || !areNumbers(c.words) || c.IsWord && !c.isCount
		v.IsDigits = v.IsWord && !c.IsWord && !c.isSpelt && strings.Trim(strings.Join(c.words, ""), "0123456789") == ""
		v.IsReal = !v.IsWord && (decimalsOf(c.words) > 0 || c.IsReal && !c.isCount)
		if c.length != nil && !c.isSpelt {
			v.Depth++
		}
		if p.rows != nil {
			v.Depth++
		}
		if p.hint != nil && p.hint.Rows != nil && p.rows != nil {
			v.First = p.hint.First
		} else if c.Base == "" {
			v.First = 1
		}
		isSame := func(other *formula.Value) bool {
			return v.Base != "" && other.Base == v.Base && other.Fixed == v.Fixed
		}
		if i := slices.IndexFunc(s.Values[earlier:], isSame); i >= 0 && len(p.forms) > 1 {
			c.value = s.Values[earlier+i]
			continue
		} else if slices.ContainsFunc(s.Values, isSame) && v.Depth == 0 {
			v.Base, v.Fixed = "", "" // the statement only speaks of the earlier one again
		}
		v.Name = s.freeName(c, strings.ReplaceAll(v.Base, "'", "_")+notInName().ReplaceAllString(v.Fixed, ""))
		c.value, s.Values = v, append(s.Values, v)
		s.Made[p.hint] = append(s.Made[p.hint], v)
		if p.joined != nil {
			s.Made[p.joined] = []*formula.Value{v}
		}
	}
}

// freeName returns the one wanted, or else a letter such as statements use.
func (s *spelling) freeName(c *slot, wanted string) string {
	letters := "kxyzwabcdefgh"
	switch {
	case wanted != "":
		letters = ""
	case c.value != nil:
		letters = c.value.Name
	case c.isCount:
		letters = "nmqk"
	case c.isSpelt || c.IsWord || !areNumbers(c.words):
		letters = "stpr"
	case c.length != nil || c.isFree:
		letters = "abcdefgh"
	case c.inRows:
		letters = "xyzuvwabcdefgh"
	}
	names := append(strings.Split(letters, ""), cmp.Or(wanted, "x"))
	for i := 0; ; i++ {
		name := fmt.Sprint(names[len(names)-1], i-len(names)+2)
		if i < len(names) {
			name = names[i]
		}
		isTaken := func(v *formula.Value) bool { return v.Name == name }
		if !slices.ContainsFunc(s.Values, isTaken) && (wanted != "" || !s.reserved[name]) {
			return name
		}
	}
}
