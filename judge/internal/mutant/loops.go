package mutant

// searchLimit is where a loop is cut short: beyond most samples, and within most constraints.
const searchLimit = "100"

// loopBounds makes a loop start or end one step off.
func (n *finder) loopBounds() {
	u := n.unit
	switch {
	case u.role == loopStart && u.to-u.from == 1 && n.is(u.from, "0 1"):
		n.replace("bound", u.span, swapped(n.at(u.from), "0 1"))
	case u.role == loopStart && n.isArithmetic(u.span) && !n.isNumber(u.to-1) && n.countsUp():
		n.replace("bound", u.span, n.code(u.span)+" + 1")
	case u.role == loopLimit && n.isArithmetic(u.span),
		u.role == loopTest && n.isCounting() && n.at(u.from+1) == "<" && n.at(u.to-1) != "1",
		u.role == loopRange && n.in("go") && n.at(u.from) == "len":
		n.replace("bound", u.span, n.code(u.span)+" - 1")
	}
}

// countsUp reports whether the loop whose first value is the unit has a number for its variable.
func (n *finder) countsUp() bool {
	return n.is(n.unit.to, ".. ..=") || n.at(n.unit.to) == ";" && n.is(n.unit.to+2, "< <=")
}

// isArithmetic reports whether a term can be added to s with no parentheses.
func (f *file) isArithmetic(s span) bool {
	return s.from < s.to && !f.has(s, "< <= > >= == != === !== && || & | ^ << >> ? , = if and or")
}

// isCounting reports whether a loop's condition is like i < n.
func (n *finder) isCounting() bool {
	u := n.unit
	return n.isName(u.from) && n.is(u.from+1, "< <=") && n.isArithmetic(span{u.from + 2, u.to})
}

// pythonRange moves the ends of a range that counts up.
func (n *finder) pythonRange(i int) {
	if !n.in("python") || !n.tokens.Match(i, "range", "(") {
		return
	}
	arguments := n.split(n.inside(i+1), ",")
	stop := arguments[len(arguments)-1]
	if len(arguments) > 2 || !n.isArithmetic(stop) || !n.isArithmetic(arguments[0]) || n.at(stop.from) == "*" {
		return
	}
	if n.at(stop.to-1) != "1" {
		n.replace("bound", stop, n.code(stop)+" - 1")
	}
	if n.unit.role != loopRange {
		return
	}
	if len(arguments) == 1 {
		n.replace("bound", stop, "1, "+n.code(stop))
	} else {
		n.replace("bound", arguments[0], n.code(arguments[0])+" + 1")
	}
	if !n.isSmall(stop) {
		n.replace("cut-short", stop, "min("+n.code(stop)+", "+searchLimit+")")
	}
}

func (f *file) isSmall(s span) bool {
	return s.to-s.from == 1 && f.isNumber(s.from) && len(f.at(s.from)) < len(searchLimit)
}

// cutShort leaves a loop too early.
func (n *finder) cutShort() {
	u := n.unit
	switch {
	case n.at(u.from) == "continue" && u.inLoop:
		n.replace("cut-short", one(u.from), "break")
	case u.role == endsIteration && n.in("python go"):
		n.replace("cut-short", u.span, n.code(span{u.from, n.find(u.span, ";")})+"; break")
	case u.role == endsIteration:
		n.replace("cut-short", u.span, "{ "+n.code(span{u.from, n.find(u.span, ";")})+"; break; }")
	case u.role == loopTest && n.isCounting() && n.at(u.to) == ";" && !n.isSmall(span{u.from + 2, u.to}):
		n.replace("cut-short", u.span, n.code(u.span)+" && "+n.at(u.from)+" < "+searchLimit)
	case u.role == loopLimit && n.in("rust") && !n.isSmall(u.span):
		n.replace("cut-short", u.span, "std::cmp::min("+n.code(u.span)+", "+searchLimit+")")
	}
}
