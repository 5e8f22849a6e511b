package shape

import "slices"

const (
	maxParts  = 16
	maxFields = 6          // before a list on the same line
	maxCounts = 16         // how far back a count may be, in fields
	maxWork   = 10_000_000 // lines and words read while looking for a layout
)

// layout is the form of a plain input. Its fields, the words outside any list,
// are numbered from 1, and a list's length is given by one of them.
type layout struct {
	parts    []part
	repeated bool // a first line counts the tests, each of which has these parts
}

// part is one line, or a counted number of like lines.
type part struct {
	form
	rows  int  // the field that counts the lines; 0 for one line
	short int8 // 1 if there is one line fewer, as with the edges of a tree
}

// form is the form of a line: some fields, and then perhaps a list.
type form struct {
	fields int
	length int  // the field that counts the list; 0 for none
	short  int8 // 1 if there is one item fewer
	spelt  bool // the list is the letters of one word
	free   bool // the list has no count
}

type learner struct {
	texts    [][][]string
	work     int
	best     layout // of those that are not repeated, the one that explains most lines
	leftOver int
}

// learn returns a layout that all the texts have or, failing that, all begin with.
func learn(texts [][][]string) layout {
	l := &learner{texts: texts}
	for _, lines := range texts {
		l.leftOver += len(lines)
	}
	// Lines with no count would pass for anything, so they are the last resort.
	for _, free := range []bool{false, true} {
		for _, repeated := range []bool{false, true} {
			l.work = maxWork / 4
			if found, ok := l.extend(layout{repeated: repeated}, free); ok {
				return found
			}
		}
	}
	return l.best
}

// extend searches depth first for a whole layout that starts with the given one.
func (l *learner) extend(start layout, free bool) (layout, bool) {
	fields, width, leftOver := 0, 0, 0
	// The samples are small, and turn down most layouts before the input itself is read.
	for _, lines := range slices.Backward(l.texts) {
		r, ok := l.begin(start, lines)
		if !ok {
			return start, false
		}
		if fields, leftOver = len(r.fields), leftOver+len(r.lines); len(r.lines) > 0 {
			width = len(r.lines[0])
		}
	}
	if !start.repeated && leftOver < l.leftOver {
		l.best, l.leftOver = start, leftOver
	}
	if len(start.parts) > 0 && l.whole(start) {
		return start, true
	}
	for _, p := range nextParts(fields, width, free) {
		if l.work <= 0 || len(start.parts) == maxParts || leftOver == 0 {
			break
		}
		if found, ok := l.extend(layout{append(slices.Clip(start.parts), p), start.repeated}, free); ok {
			return found, true
		}
	}
	return start, false
}

// begin reads the start of a text: of repeated tests, the first.
func (l *learner) begin(start layout, lines [][]string) (*reader, bool) {
	r, parts := &reader{lines: lines, counts: map[int32]bool{}}, start.parts
	if start.repeated {
		parts = append([]part{{form: form{fields: 1}}}, parts...)
	}
	_, ok := r.parts(parts)
	l.spend(lines, r)
	return r, ok
}

func (l *learner) whole(candidate layout) bool {
	for _, lines := range slices.Backward(l.texts) {
		r := &reader{lines: lines, counts: map[int32]bool{}}
		_, ok := r.read(candidate)
		if l.spend(lines, r); !ok || len(r.lines) > 0 {
			return false
		}
	}
	return true
}

func (l *learner) spend(lines [][]string, r *reader) {
	l.work -= 10
	for _, words := range lines[:len(lines)-len(r.lines)] {
		l.work -= 1 + len(words)
	}
}

// nextParts lists what may follow so many fields, at a line of width words, with counted things first.
func nextParts(fields, width int, free bool) (parts []part) {
	var forms []form
	for _, short := range []int8{0, 1} {
		for own := range min(width, maxFields) + 1 {
			for length := fields + own; length > max(0, fields+own-maxCounts); length-- {
				forms = append(forms, form{fields: own, length: length, short: short})
				if short == 0 && own == width-1 {
					forms = append(forms, form{fields: own, length: length, spelt: true})
				}
			}
		}
	}
	if forms = append(forms, form{fields: width}); free {
		forms = append(forms, form{free: true})
	}
	for _, short := range []int8{0, 1} {
		for rows := fields; rows > max(0, fields-maxCounts); rows-- {
			for _, f := range forms {
				parts = append(parts, part{f, rows, short})
			}
		}
	}
	for _, f := range forms {
		parts = append(parts, part{form: f})
	}
	return parts
}
