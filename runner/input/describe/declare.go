package describe

import "slices"

const maxDecimals = 30

func (e *expr) isDeclaration() bool { return e.isCall("word", "line", "chars", "matches", "decimals") }

// declare gives the names in a constraint such as word(s) their kind.
func (c *compiler) declare(e *expr) {
	if !e.isDeclaration() {
		return
	}
	names := e.args
	if !e.isCall("word", "line") {
		names = names[:max(0, len(names)-1)]
	}
	if len(names) == 0 {
		fail(e.at, `write this as word(s), line(s), chars(s, "a-z"), matches(s, "[1-9][0-9]*") or decimals(x, 6)`)
	}
	for _, name := range names {
		for _, v := range c.each(name) {
			c.declareOne(v, e)
		}
	}
}

func (c *compiler) declareOne(v *variable, e *expr) {
	if e.isCall("decimals") {
		c.define(v, decimal, e.at)
		places := e.args[len(e.args)-1]
		if places.op != opConstant || places.kind != integer || places.constant.n > maxDecimals {
			fail(places.at, "want a number of decimals, from 0 to %d", maxDecimals)
		}
		v.decimals = int(places.constant.n)
		return
	}
	c.define(v, word, e.at)
	hasSpaces := e.isCall("line")
	if e.isCall("chars", "matches") {
		test := apply(opMatches, valueOf(v))
		test.pattern = patternOf(e)
		v.patterns = append(v.patterns, test.pattern)
		hasSpaces = test.pattern.namesSpace
		c.addRule(test, e.at)
	}
	if hasSpaces && v.spelling == plain {
		v.spelling = toLineEnd
	}
}

func (c *compiler) define(v *variable, of kind, at int) {
	if v.isDefined && v.kind != of {
		fail(at, "%s is %s, so it cannot be %s", v.name, v.kind, of)
	}
	if v.kind, v.isDefined = of, true; of == word {
		c.lengthOf(v)
	}
}

// infer takes a name for a word if a constraint uses it as one.
func (c *compiler) infer(constraint *expr) {
	for e := range constraint.all {
		var name *expr
		switch {
		case e.isCall("len", "count", "chars", "matches") && len(e.args) > 0:
			name = e.args[0]
		case e.isComparison() && e.args[0].kind == word:
			name = e.args[1]
		case e.isComparison() && e.args[1].kind == word:
			name = e.args[0]
		}
		if name == nil || name.op != opName {
			continue
		}
		for _, v := range c.names[name.name] {
			if !v.isDefined && (!v.inList || !e.isCall("len")) { // there, the list's length may be meant
				c.define(v, word, name.at)
			}
		}
	}
	if name, words := listedWords(constraint); words != nil {
		for _, v := range c.each(name) {
			v.patterns = append(v.patterns, oneOf(words))
		}
	}
}

// listedWords reads a constraint such as s == "YES" || s == "NO", and returns no words for any other.
func listedWords(e *expr) (name *expr, words []string) {
	switch {
	case e.op == opEqual && e.args[0].op == opName && e.args[1].kind == word:
		return e.args[0], []string{e.args[1].constant.s}
	case e.op == opOr:
		name, words := listedWords(e.args[0])
		other, more := listedWords(e.args[1])
		if words != nil && more != nil && name.name == other.name {
			return name, slices.Concat(words, more)
		}
	}
	return nil, nil
}
