package syntax

import (
	"regexp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/model"
)

const maxDecimals = 30

var declarations = []string{"word", "line", "chars", "matches", "decimals"}

// declare gives the names in a constraint such as word(s) their kind.
func (c *compiler) declare(e *model.Expr) {
	if !e.IsCall(declarations...) {
		return
	}
	names := e.Args
	if !e.IsCall("word", "line") {
		names = names[:max(0, len(names)-1)]
	}
	if len(names) == 0 {
		fail(e.At, `write this as word(s), line(s), chars(s, "a-z"), matches(s, "[1-9][0-9]*") or decimals(x, 6)`)
	}
	for _, name := range names {
		variables := c.variablesOf(name)
		isWord := func(v *model.Variable) bool { return v.Kind == model.Word }
		for _, v := range variables {
			if !c.IsFunction || isWord(v) || e.IsCall("decimals") || !slices.ContainsFunc(variables, isWord) {
				c.declareOne(v, e)
			}
		}
	}
}

func (c *compiler) declareOne(v *model.Variable, e *model.Expr) {
	if e.IsCall("decimals") {
		c.define(v, model.Decimal, e.At)
		places := e.Args[len(e.Args)-1]
		if !places.IsConstant(model.Integer) || places.Constant.Int > maxDecimals {
			fail(places.At, "want a number of decimals, from 0 to %d", maxDecimals)
		}
		v.Decimals = int(places.Constant.Int)
		return
	}
	c.define(v, model.Word, e.At)
	hasSpaces := e.IsCall("line")
	if e.IsCall("chars", "matches") {
		test := model.Apply(model.OpMatches, v.Expr())
		test.Pattern = patternOf(e)
		v.Patterns = append(v.Patterns, test.Pattern)
		hasSpaces = test.Pattern.AllowsSpace
		c.addRule(test, e.At)
	}
	if hasSpaces && v.Spelling == model.Plain {
		v.Spelling = model.ToLineEnd
	}
}

func (c *compiler) define(v *model.Variable, of model.Kind, at int) {
	if v.IsDefined && v.Kind != of {
		fail(at, "%s is %s, so it cannot be %s", v.Name, v.Kind, of)
	}
	v.Kind, v.IsDefined = of, true
	if of == model.Word {
		c.lengthOf(v)
	}
}

// infer takes a name for a word if a constraint uses it as one.
func (c *compiler) infer(constraint *model.Expr) {
	for e := range constraint.All {
		var name *model.Expr
		switch {
		case e.IsCall("len", "count", "chars", "matches") && len(e.Args) > 0 && !countsNumbers(e):
			name = e.Args[0]
		case e.IsComparison() && e.Args[0].Kind == model.Word:
			name = e.Args[1]
		case e.IsComparison() && e.Args[1].Kind == model.Word:
			name = e.Args[0]
		}
		if name == nil || name.Op != model.OpName {
			continue
		}
		for _, v := range c.names[name.Name] {
			if !v.IsDefined && (!v.InList || !e.IsCall("len")) { // there, the list's length may be meant
				c.define(v, model.Word, name.At)
			}
		}
	}
	if name, words := listedWords(constraint); words != nil {
		for _, v := range c.variablesOf(name) {
			v.Patterns = append(v.Patterns, oneOf(words))
		}
	}
}

// listedWords reads a constraint such as s == "YES" || s == "NO", and returns no words for any other.
func listedWords(e *model.Expr) (name *model.Expr, words []string) {
	switch {
	case e.Op == model.OpEqual && e.Args[0].Op == model.OpName && e.Args[1].Kind == model.Word:
		return e.Args[0], []string{e.Args[1].Constant.Text}
	case e.Op == model.OpOr:
		name, words := listedWords(e.Args[0])
		other, more := listedWords(e.Args[1])
		if words != nil && more != nil && name.Name == other.Name {
			return name, slices.Concat(words, more)
		}
	}
	return nil, nil
}

// patternOf reads the last argument of chars, count or matches.
func patternOf(call *model.Expr) *model.Pattern {
	last, read := call.Args[len(call.Args)-1], model.NewAlphabet
	if !last.IsConstant(model.Word) || last.Constant.Text == "" {
		fail(last.At, `want text in quotes, such as "a-z"`)
	}
	if call.IsCall("matches") {
		read = model.NewRegexp
	}
	p, err := read(last.Constant.Text)
	if err != nil {
		fail(last.At, "%v", err)
	}
	return p
}

func oneOf(words []string) *model.Pattern {
	for i, text := range words {
		words[i] = regexp.QuoteMeta(text)
	}
	p, err := model.NewRegexp(strings.Join(words, "|"))
	if err != nil {
		fail(0, "%v", err)
	}
	return p
}
