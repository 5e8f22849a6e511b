package guess

import (
	"iter"
	"math"
	"slices"
)

const (
	maxFields = 6  // before a list on the same line
	maxCounts = 16 // how far back a count may be, in fields
	// testsCost is that of a first line that counts tests, where the statement does not say so.
	testsCost = 2.5
	leastCost = 1.25 // of a line that the statement does not give
)

// search is one through the layouts that all its samples begin with. Each departure from the statement's lines has
// a cost, which is higher for what statements ask for more rarely.
type search struct {
	samples  []sample
	lines    []*Line
	isStrict bool // as a matcher may be
	guesses  bool // it tries forms that the statement does not give
	work     int  // that is left

	best layout
	cost float64 // of the best
}

// run allows dearer layouts step by step, so that no time goes into those before the cheap ones have been seen.
func (s *search) run() {
	s.work = maxWork / 10
	s.extend(layout{}, 0, 0)
	if len(s.lines) > 0 && s.lines[0].isUncounted() {
		s.tryUncounted(s.lines[0].HasEnd)
	}
	most, found := s.cost, s.best
	s.guesses, s.work = true, maxWork/10
	if s.lines == nil {
		s.work = maxWork // there is nothing to narrow the search
	}
	for limit := 0.0; limit < most; limit += 3 {
		s.best, s.cost = layout{}, min(most, limit+3)
		s.extend(layout{}, 0, 0)
		s.extend(testsAfterCount(), 0, 2*testsCost)
		if s.best.parts != nil {
			return
		}
	}
	s.best, s.cost = found, most
}

// extend goes through the layouts that start with one, for which the statement's lines before next are used up.
func (s *search) extend(start layout, next int, cost float64) {
	if !s.affords(cost) {
		return
	}
	f, ok := s.begin(start)
	if !ok {
		return
	}
	isWhole := s.explains(start)
	if isWhole {
		total := cost
		for _, line := range s.lines[next:] {
			total += line.skipCost()
		}
		if total < s.cost {
			total += s.penalty(start)
		}
		if total < s.cost {
			s.best, s.cost = start, total
		}
	}
	if next < len(s.lines) {
		s.follow(start, f, next, cost)
		s.extend(start, next+1, cost+s.lines[next].skipCost())
	}
	if s.guesses && len(start.parts) == 1 && start.tests == nil && f.fields == 1 && start.parts[0].hint != nil {
		s.extend(layout{parts: start.parts, tests: &count{field: 1}, blockAt: 1}, next, cost+testsCost)
	}
	if isWhole || !s.guesses || f.leftOver == 0 || !s.affords(cost+leastCost) {
		return
	}
	for p := range f.parts(false) {
		if s.affords(cost + p.cost()) {
			s.extend(start.with(p), next, cost+p.cost())
		}
	}
	for rows := range f.counts() {
		s.extend(start.with(part{rows: rows, isGuessed: true}), next, cost+keyedCost)
	}
}

// affords reports whether a layout of that cost is still worth trying.
func (s *search) affords(cost float64) bool {
	s.work--
	return cost < s.cost && s.work > 0
}

// follow extends a layout by the statement's next line.
func (s *search) follow(start layout, f fit, next int, cost float64) {
	line := s.lines[next]
	s.work -= 50
	if line.OpensBlock {
		if tests := resolveRows(line.Rows, start.fields()); tests != nil && start.tests == nil {
			start.tests, start.blockAt = tests, len(start.parts)
			s.extend(start, next+1, cost)
		}
		return
	}
	for _, r := range line.readings(start.fields(), f.width) {
		s.extend(start.with(r.parts...), next+1, cost+r.cost)
		// What follows a count may be on its line, and so may a line's items be told in two sentences.
		if next+1 < len(s.lines) && len(r.parts) == 1 {
			if joined, ok := s.lines[next+1].joinedTo(r.parts[0], start.fields()); ok {
				s.extend(start.with(joined), next+2, cost+r.cost+0.6)
			}
		}
	}
	if !s.guesses || f.leftOver == 0 || !s.affords(cost) {
		return
	}
	rows := resolveRows(line.Rows, start.fields())
	if rows != nil {
		for _, form := range f.forms(false) {
			p := line.name(part{rows: rows, forms: [][]field{form}})
			s.extend(start.with(p), next+1, cost+line.costOf(p)-0.5)
		}
		s.extend(start.with(part{rows: rows, hint: line, isGuessed: true}), next+1, cost+keyedCost-2)
	}
	for p := range f.parts(false) {
		if s.affords(cost + p.cost()) {
			s.extend(start.with(line.name(p)), next+1, cost+line.costOf(p))
		}
	}
}

// tryUncounted takes the samples for tests that have no count. Nearly any could be such, so they must follow the
// statement closely. Their end is a line of zeros, or of -1, that every sample ends in.
func (s *search) tryUncounted(hasEnd bool) {
	const cost, mostCost = 1.2, 3
	end := s.samples[0][len(s.samples[0])-1]
	lacksIt := func(lines sample) bool { return !slices.Equal(lines[len(lines)-1], end) }
	isData := func(word string) bool { return word != "0" && word != "-1" }
	if !hasEnd || slices.ContainsFunc(end, isData) || slices.ContainsFunc(s.samples, lacksIt) {
		end = nil
	}
	open := &search{samples: s.samples, lines: s.lines, work: maxWork / 20, cost: min(s.cost, mostCost)}
	open.extend(layout{tests: &count{isOpen: true, end: end}}, 0, cost)
	if open.best.parts != nil {
		s.best, s.cost = open.best, open.cost
	}
}

// keyedCost is that of lines of several forms, which their first words tell apart.
const keyedCost = 6

func (p part) cost() float64 {
	singles, cost := 0, 2.0
	for _, f := range p.forms[0] {
		if f.length == nil {
			singles++
			continue
		}
		cost -= 2 * float64(f.length.plus)
		if singles > 0 {
			cost += 1.5
		}
		if f.isSpelt {
			cost -= 0.75 // which makes it less than a word of any length
		}
	}
	if p.rows != nil && p.rows.field > 0 && p.rows.plus < 0 {
		cost++
	}
	return cost + float64(singles)/2 + float64(max(0, singles-4))
}

// penalty is the cost of counts that the samples bear out only weakly, and of values that go unexplained.
func (s *search) penalty(candidate layout) (cost float64) {
	if !slices.ContainsFunc(candidate.parts, func(p part) bool { return p.isGuessed }) {
		return 0
	}
	s.work -= 500
	spelt := candidate.spell(s.samples)
	if spelt == nil {
		return maxCost
	}
	for _, c := range spelt.columns {
		_, most := ends(c.words)
		switch isConstant := len(slices.Compact(slices.Clone(c.words))) == 1; {
		case c.guessedCounts == 0:
		case most <= 1:
			cost += 4
		case most <= 3 && isConstant: // pairs and triples are common
			cost += 1.5 * float64(c.guessedCounts-1)
			if c.countsWidth {
				cost += 2
			}
		}
		cost += float64(max(0, c.guessedCounts-1)) / 10 // of two equal values, each is likelier to count its own
	}
	return cost
}

// fit is how far a layout goes in the samples.
type fit struct {
	fields, width int    // of the layout, and of the next line
	leftOver      int    // lines, in all
	isOther       []bool // by field, whether it is anything but an integer
}

func (s *search) match(l layout, text sample, all bool) (*matcher, bool) {
	m := &matcher{rest: text, isStrict: s.isStrict}
	ok := m.match(l, all)
	s.work -= 10 + m.work
	return m, ok
}

// begin matches the start of each sample: of repeated tests, the first.
func (s *search) begin(l layout) (f fit, ok bool) {
	for _, text := range s.samples {
		m, ok := s.match(l, text, false)
		if !ok {
			return f, false
		}
		f.fields = len(m.values)
		if f.isOther == nil {
			f.isOther = make([]bool, f.fields)
		}
		for i := max(0, f.fields-maxCounts); i < f.fields; i++ {
			f.isOther[i] = f.isOther[i] || math.IsNaN(integer(m.values[i]))
		}
		f.leftOver += len(m.rest)
		if len(m.rest) > 0 {
			f.width = len(m.rest[0])
		}
	}
	return f, true
}

// explains reports whether a layout takes the whole of every sample.
func (s *search) explains(l layout) bool {
	return len(l.parts) > l.blockAt && !slices.ContainsFunc(s.samples, func(text sample) bool {
		m, ok := s.match(l, text, true)
		return !ok || len(m.rest) > 0
	})
}

// counts yields those that the fields so far can give, the latest first.
func (f fit) counts() iter.Seq[*count] {
	return func(yield func(*count) bool) {
		for short := range 2 {
			for field := f.fields; field > max(0, f.fields-maxCounts); field-- {
				if !f.isOther[field-1] && !yield(&count{field: field, plus: -short}) {
					return
				}
			}
		}
	}
}

// forms lists those that the next line may have, with counted lists first.
func (f fit) forms(free bool) (forms [][]field) {
	for short := range 2 {
		for own := range min(f.width, maxFields) + 1 {
			for at := f.fields + own; at > max(0, f.fields+own-maxCounts); at-- {
				if at <= f.fields && f.isOther[at-1] {
					continue
				}
				list := field{length: &count{field: at, plus: -short}}
				forms = append(forms, append(make([]field, own), list))
				if short == 0 && own == f.width-1 {
					list.isSpelt = true
					forms = append(forms, append(make([]field, own), list))
				}
			}
		}
	}
	singles := make([]field, min(f.width, maxCounts))
	if f.width > maxNamed { // the earlier ones are too far back to be counts
		singles = append([]field{{length: &count{plus: f.width - maxCounts}}}, singles...)
	} else {
		singles = make([]field, f.width)
	}
	forms = append(forms, singles)
	if free {
		forms = append(forms, []field{{isFree: true}})
	}
	return forms
}

// maxNamed is the most fields of one line that each get a name.
const maxNamed = 64

// parts yields each that may come next, with counted lines first.
func (f fit) parts(free bool) iter.Seq[part] {
	forms := f.forms(free)
	return func(yield func(part) bool) {
		for _, rows := range append(slices.Collect(f.counts()), nil) {
			for i := range forms {
				if !yield(part{rows: rows, forms: forms[i : i+1], isGuessed: true}) {
					return
				}
			}
		}
	}
}
