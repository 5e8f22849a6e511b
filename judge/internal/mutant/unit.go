package mutant

import "strings"

// form is the grammatical part that a unit plays, which decides how it is switched.
type form int

const (
	statement form = iota // one that declares nothing, with its semicolon
	condition
	value
)

// role is what a unit does for the code around it.
type role int

const (
	plain         role = iota
	guard              // the condition of an if that deals with a special case
	loopStart          // the first value of a loop's variable
	loopTest           // a loop's condition
	loopLimit          // the last argument of a macro such as rep(i, n)
	loopRange          // what a for loop takes its items from
	endsIteration      // a statement after which a loop might be left too early
	result             // it gives the value of a function that returns a 64-bit integer
)

// unit is the piece of code that a switch repeats for each mistake in it. Units never overlap.
type unit struct {
	span
	form     form
	role     role
	inLoop   bool   // a break here would leave a loop
	noSwitch bool   // no switch can stand here
	untyped  bool   // the value decides the type of a variable
	indent   string // in Python, that of a line which the statement could have to itself
}

// scope is what a parser knows of the code around a statement.
type scope struct {
	depth       int // of statements around it
	inLoop      bool
	constant    bool // the compiler may have to evaluate it, so no switch can stand in it
	returnsWide bool // the function returns a 64-bit integer
	tagless     bool // directly in a Go switch whose cases are conditions
}

// maxUnit keeps out tables of data, and the cost of copying them for each mutant.
const maxUnit = 200

// add records a unit. It returns one even where there is nothing to record, so that callers need not check.
func (f *file) add(s span, form form, role role, in scope) *unit {
	u := &unit{span: s, form: form, role: role, inLoop: in.inLoop}
	if s.from < s.to && s.to-s.from <= maxUnit && !f.isDiagnostic(s) {
		u.noSwitch = in.constant || strings.Contains(f.code(s), "\n") // as in a string of several lines
		f.units = append(f.units, u)
	}
	return u
}

// isDiagnostic reports whether code only serves debugging or the handling of errors.
func (f *file) isDiagnostic(s span) bool {
	const words = "assert static_assert assert_eq debug_assert cerr clog stderr Stderr eprintln dbg debug panic " +
		"throw raise Fatal Fatalf Errorf setrecursionlimit sync_with_stdio setprecision reserve"
	return f.mentions(s, words) || f.in("go java") && f.mentions(s, "err")
}

// markLast gives the role endsIteration to the statement that ends at end, if there is one.
func (f *file) markLast(end int) {
	if len(f.units) == 0 {
		return
	}
	u := f.units[len(f.units)-1]
	if u.form == statement && u.inLoop && u.to == end && !f.is(u.from, jumps) {
		u.role = endsIteration
	}
}

const jumps = "return continue break goto exit"

// isSpecialCase reports whether an if with that condition and body sets a case apart.
func (f *file) isSpecialCase(test, body span) bool {
	return f.has(test, "== ===") || f.has(body, jumps)
}

// dropIfOnlyReading forgets a loop that does nothing but read and store input. Its units are those from
// the index first on. The ones that read stay, to tell a loop around this one.
func (f *file) dropIfOnlyReading(first int, body span) {
	var reading []*unit
	for _, u := range f.units[first:] {
		switch {
		case u.from < body.from: // the loop's header
		case f.readsInput(u.span):
			reading = append(reading, u)
		case !f.mentions(u.span, "push_back emplace_back append add push"):
			return
		}
	}
	if reading != nil {
		f.units = append(f.units[:first], reading...)
	}
}
