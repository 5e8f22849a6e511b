package harness

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
)

var (
	// LeetCode's Python 2 templates have their types in a docstring, and those of JavaScript in a comment.
	docstringType = text.Regexp(`:(?:type\s+(\w+)|rtype)\s*:[ \t]*([\w\[\]]+)`)
	commentType   = text.Regexp(`@(?:param|returns?)\s*\{([^}\n]*)\}[ \t]*(\w*)`)
)

// describe gives the parameter of that name the type, unless it has one.
func (d *Declaration) describe(name, spelt string) {
	if i := slices.IndexFunc(d.Params, func(p Declared) bool { return p.Name == name }); i >= 0 && d.Params[i].Leaf == "" {
		optional := d.Params[i].Optional
		d.Params[i] = parseType(spelt, false)
		d.Params[i].Name, d.Params[i].Optional = name, optional
	}
}

// settleResult goes by the body where nothing is said of the result.
func (d *Declaration) settleResult(returnsValue bool) {
	if d.Result == (Declared{}) && len(d.body) > 0 && !returnsValue {
		d.Result.Leaf = Void
	}
}

// pythonBlocks gives the indentation of each token that starts a statement's line, and -1 for the others.
func pythonBlocks(source []byte, ts lex.Tokens) []int {
	indents := make([]int, len(ts))
	for i, t := range ts {
		if indents[i] = -1; t.StartLine && t.Depth == 0 && !strings.Contains(")]}", t.Text) {
			indents[i] = t.Offset - bytes.LastIndexByte(source[:t.Offset], '\n') - 1
		}
	}
	return indents
}

// blockEnd returns the index after the statement that starts at i.
func blockEnd(indents []int, i int) int {
	end := i + 1
	for end < len(indents) && (indents[end] < 0 || indents[end] > indents[i]) {
		end++
	}
	return end
}

func declaredInPython(source []byte) (found []Declaration) {
	ts := lex.Python.Lex(source)
	indents := pythonBlocks(source, ts)
	class, classEnd := "", 0
	for i := 0; i < len(ts); i++ {
		if i >= classEnd {
			class = ""
		}
		switch {
		case indents[i] < 0:
		case ts.Match(i, "class") && class == "":
			class, classEnd = ts.At(i+1).Text, blockEnd(indents, i)
		case ts.Match(i, "class"):
			i = blockEnd(indents, i) - 1
		case ts.Match(i, "def") && ts.Match(i+2, "("):
			end := blockEnd(indents, i)
			found = append(found, declaredDef(ts[i:end], indents[i:end], class))
			i = end - 1
		case ts.Match(i+1, "=", "lambda") && class == "":
			d := Declaration{Name: ts[i].Text, body: ts[i:blockEnd(indents, i)]}
			for j := i + 3; j < until(ts, i, 0, ":"); j = until(ts, j, 0, ",", ":") + 1 {
				d.Params = append(d.Params, Declared{Name: ts[j].Text, Optional: ts.Match(j+1, "=")})
			}
			found = append(found, d)
		}
	}
	return found
}

func declaredDef(ts lex.Tokens, indents []int, class string) Declaration {
	d := Declaration{Name: ts[1].Text, Class: class, Private: strings.HasPrefix(ts[1].Text, "_")}
	if d.Name == "__init__" {
		d.Name = class
	}
	parts, optional, closer := paramsAt(ts, 2)
	for i, part := range parts {
		if name := part[0].Text; part[0].IsWord() && (i > 0 || name != "self" && name != "cls") {
			d.Params = append(d.Params, Declared{Name: name, Optional: optional[i]})
			d.describe(name, textOf(part[min(2, len(part)):]))
		}
	}
	colon := until(ts, closer+1, 0, ":")
	d.Result, d.body = parseType(textOf(ts[min(closer+3, colon):colon]), false), ts[min(colon+1, len(ts)):]
	for _, match := range docstringType().FindAllStringSubmatch(d.body.At(0).Text, -1) {
		if d.describe(match[1], match[2]); match[1] == "" && d.Result.Leaf == "" {
			d.Result = parseType(match[2], false)
		}
	}
	returnsValue := false
	for i := colon + 1; i < len(ts); i++ {
		if indents[i] >= 0 && ts.Match(i, "def") {
			i = blockEnd(indents, i) - 1
		} else if ts.Match(i, "return") && i+1 < len(ts) && indents[i+1] < 0 {
			returnsValue = true
		}
	}
	d.settleResult(returnsValue)
	return d
}

// declaredInJavaScript reads the types of TypeScript too.
func declaredInJavaScript(source []byte) []Declaration {
	return declaredInScope(source, lex.JavaScript.Lex(source), "", 0)
}

// declaredInScope reads the functions at the top level, or the methods of a class whose body starts at an offset.
func declaredInScope(source []byte, ts lex.Tokens, class string, offset int) (found []Declaration) {
	for i := 0; i < len(ts); i++ {
		d, open := Declaration{Class: class}, -1
		switch t := ts[i]; {
		case t.Depth > ts[0].Depth || !t.IsWord():
		case t.Text == "class":
			name := ts.At(i + 1).Text
			if ts.Match(i-1, "=") {
				name = ts.At(i - 2).Text
			}
			i = until(ts, i, t.Depth, "{")
			found = append(found, declaredInScope(source, blockAt(ts, i), name, ts.At(i).Offset)...)
		case ts.Match(i+1, "(") && (class != "" || ts.Match(i-1, "function")):
			d.Name, open = t.Text, i+1
		case ts.Match(i+1, "="):
			if d.Name, open = t.Text, arrowOrFunction(ts, i+2); ts.Match(i-3, ".", "prototype", ".") {
				d.Class = ts.At(i - 4).Text
			}
		}
		if open < 0 {
			continue
		}
		if d.Name == "constructor" {
			d.Name = class
		}
		before := source[offset:ts[i].Offset]
		i = d.readJavaScript(ts, open, before[max(0, bytes.LastIndex(before, []byte("/**"))):])
		offset = ts[min(i, len(ts)-1)].Offset
		found = append(found, d)
	}
	return found
}

// arrowOrFunction returns the index of the parameters of a function that starts at ts[i], or -1.
func arrowOrFunction(ts lex.Tokens, i int) int {
	switch {
	case ts.Match(i, "function", "("):
		return i + 1
	case ts.Match(i, "function") && ts.Match(i+2, "("):
		return i + 2
	case ts.Match(i+1, "=>"), ts.Match(i, "(") && ts.Match(afterResultType(ts, ts.Closer(i)), "=>"):
		return i
	}
	return -1
}

// afterResultType returns the index of what follows the parameters that end at ts[end], and any type after them.
func afterResultType(ts lex.Tokens, end int) int {
	if !ts.Match(end+1, ":") {
		return end + 1
	}
	return until(ts, end+3, ts[end].Depth, "{", "=>", ";")
}

// readJavaScript completes a function whose parameters are at ts[open], and returns the index of its end.
func (d *Declaration) readJavaScript(ts lex.Tokens, open int, comment []byte) (end int) {
	parts, optional, end := []lex.Tokens{ts[open : open+1]}, []bool{false}, open
	if ts.Match(open, "(") {
		parts, optional, end = paramsAt(ts, open)
	}
	for i, part := range parts {
		colon := until(part, 0, part[0].Depth, ":")
		name := part.At(colon - 1).Text // after any modifier
		if name == "?" {
			name, optional[i] = part.At(colon-2).Text, true
		}
		d.Params = append(d.Params, Declared{Name: name, Optional: optional[i]})
		d.describe(name, textOf(part[min(colon+1, len(part)):]))
	}
	brace := afterResultType(ts, end)
	if brace > end+1 {
		d.Result = parseType(textOf(ts[end+2:brace]), false)
	}
	position := 0
	for _, match := range commentType().FindAllSubmatch(comment, -1) {
		if spelt := string(match[1]); !bytes.HasPrefix(match[0], []byte("@param")) {
			d.Result = cmp.Or(d.Result, parseType(spelt, false))
		} else if position++; position <= len(d.Params) { // people rename a parameter, and leave the comment
			d.describe(d.Params[position-1].Name, spelt)
		}
	}
	if ts.Match(brace, "=>") {
		brace++
	}
	if !ts.Match(brace, "{") {
		return end
	}
	d.body = blockAt(ts, brace)
	d.settleResult(returnsInJavaScript(d.body))
	return ts.Closer(brace)
}

// returnsInJavaScript reports whether a body returns a value, other than from the functions inside it.
func returnsInJavaScript(body lex.Tokens) bool {
	for i := 0; i < len(body); i++ {
		switch {
		case body.Match(i, "function"), body.Match(i, "=>", "{"):
			i = body.Closer(min(until(body, i, body[i].Depth, "{"), len(body)-1))
		case body.Match(i, "return") && i+1 < len(body) && !body[i+1].StartLine && !strings.Contains(";}", body[i+1].Text):
			return true
		}
	}
	return false
}
