package harness

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/input/signature"
)

// declaredInBraces reads the functions of C, C++ or Java, at the top level and in classes.
func declaredInBraces(ts lex.Tokens, class string) (found []Declaration) {
	private := false
	for start, i := 0, 0; i < len(ts); i++ {
		switch t := ts[i]; {
		case t.Directive || t.Text == ";":
			start = i + 1
		case t.Text == ":" && i == start+1:
			private, start = !ts.Match(start, "public"), i+1
		case t.Text == "@": // an annotation
			if i++; ts.Match(i+1, "(") {
				i = ts.Closer(i + 1)
			}
			start = i + 1
		case t.Text == "{":
			head := ts[start:i]
			if at := max(head.Index(t.Depth, "class"), head.Index(t.Depth, "struct")); at >= 0 && !head.Has(t.Depth, "=") {
				found = append(found, declaredInBraces(blockAt(ts, i), head.At(at+1).Text)...)
			}
			i = ts.Closer(i)
			start = i + 1
		case t.Text == "(" && i > start && ts[i-1].IsWord() && !ts[start:i].Has(t.Depth, "="):
			d, end := declaredAt(ts, start, i, class)
			if end >= len(ts) || ts.Match(end, "{") { // a header alone has no body
				d.Private = d.Private || private
				found = append(found, d)
				end = ts.Closer(min(end, len(ts)-1))
			}
			i, start = end, end+1
		}
	}
	return found
}

// declaredAt reads the header that starts at ts[start] and has its parameters at ts[open]. It returns the index of its body.
func declaredAt(ts lex.Tokens, start, open int, class string) (d Declaration, end int) {
	d = Declaration{Name: ts[open-1].Text, Class: class}
	result := ts[start : open-1]
	if ts.Match(open-2, "::") && len(result) >= 2 {
		d.Class, result = ts[open-3].Text, result[:len(result)-2]
	}
	d.Private = result.Has(lex.AnyDepth, "private")
	parts, optional, closer := paramsAt(ts, open)
	end = until(ts, closer+1, ts[open].Depth, "{", ";")
	if ts.Match(closer+1, "-", ">") {
		result = ts[closer+3 : end]
	}
	d.body = blockAt(ts, end)
	d.Result = parseType(textOf(result), true)
	stars := []int{strings.Count(textOf(result), "*")}
	for i, part := range parts {
		name := len(part) - 1
		for name > 0 && (!part[name].IsWord() || isDigit(part[name].Text[0])) { // as in int a[]
			name--
		}
		if textOf(part) == "void" {
			continue
		}
		param := parseType(textOf(slices.Concat(part[:name], part[name+1:])), true)
		param.Name, param.Optional = part[name].Text, optional[i]
		d.Params, stars = append(d.Params, param), append(stars, strings.Count(textOf(part), "*"))
	}
	d.foldSizes(stars[0], stars[1:])
	return d, end
}

// foldSizes makes lists of C's pointers, and drops the parameters that carry their lengths.
func (d *Declaration) foldSizes(resultStars int, stars []int) {
	returned := 0
	for i := len(d.Params) - 1; i >= 0 && resultStars > 0 && stars[i] > 0 && isResultSize(d.Params[i].Name); i-- {
		returned++
	}
	d.Result.point(resultStars, returned)
	given := d.Params[:len(d.Params)-returned]
	d.Params = nil
	for i := 0; i < len(given); i++ {
		param, sizes := given[i], 0
		for sizes < stars[i] && i+sizes+1 < len(given) && isSize(given[i+sizes+1].Name) {
			sizes++
		}
		i += param.point(stars[i], sizes)
		d.Params = append(d.Params, param)
	}
}

func isSize(name string) bool { return strings.Contains(Squash(name), "size") }

func isResultSize(name string) bool { return strings.HasPrefix(name, "ret") }

// point gives a type with that many stars its lists, and returns how many parameters then hold their lengths.
func (d *Declared) point(stars, sizes int) int {
	switch {
	case stars == 0:
		return 0
	case d.Leaf == signature.Char && sizes < stars:
		d.Leaf, stars = signature.String, stars-1
	case slices.Contains(nodeKinds, d.Leaf) || signature.Named(d.Leaf) == nil:
		stars--
	}
	d.Depth += stars
	return stars
}

// declaredInC also finds classes, as in stackCreate and stackPush(Stack* obj, int x).
func declaredInC(source []byte) []Declaration {
	found := declaredInBraces(lex.C.Lex(source), "")
	for i := range found {
		d := &found[i]
		if class := string(d.Result.Leaf); Squash(d.Name) == Squash(class+"Create") {
			d.Name, d.Class = class, class
		} else if len(d.Params) > 0 {
			class := string(d.Params[0].Leaf)
			if len(d.Name) > len(class) && signature.Named(d.Params[0].Leaf) == nil && strings.EqualFold(d.Name[:len(class)], class) {
				d.Name, d.Class, d.Params = d.Name[len(class):], class, d.Params[1:]
			}
		}
	}
	return found
}

func declaredInGo(source []byte) (found []Declaration) {
	ts := lex.Go.Lex(source)
	for i := 0; i < len(ts); i++ {
		if ts[i].Depth > 0 || ts[i].Text != "func" {
			continue
		}
		var d Declaration
		if ts.Match(i+1, "(") {
			i = ts.Closer(i + 1)
			d.Class = ts.At(i - 1).Text
		}
		if !ts.At(i+1).IsWord() || !ts.Match(i+2, "(") {
			continue
		}
		d.Name = ts[i+1].Text
		parts, _, closer := paramsAt(ts, i+2)
		d.Params = declaredGoParams(parts)
		i = until(ts, closer+1, 0, "{")
		d.Result, d.body = declaredGoResult(ts[min(closer+1, i):i]), blockAt(ts, i)
		if d.Name == "Constructor" {
			d.Name, d.Class = string(d.Result.Leaf), string(d.Result.Leaf)
		}
		found = append(found, d)
	}
	return found
}

// declaredGoParams gives a name with no type that of the next.
func declaredGoParams(parts []lex.Tokens) []Declared {
	params := make([]Declared, len(parts))
	var shared Declared
	for i, part := range slices.Backward(parts) {
		if len(part) > 1 {
			shared = parseType(textOf(part[1:]), true)
		}
		params[i] = shared
		params[i].Name = part[0].Text
	}
	return params
}

func declaredGoResult(ts lex.Tokens) Declared {
	if ts.Match(0, "(") {
		if parts, _, _ := paramsAt(ts, 0); len(parts) == 1 && len(parts[0]) > 1 && parts[0][0].IsWord() { // it has a name
			ts = parts[0][1:]
		}
	}
	return declaredResult(ts)
}

func declaredResult(ts lex.Tokens) Declared {
	if len(ts) == 0 {
		return Declared{Leaf: Void, Exact: true}
	}
	return parseType(textOf(ts), true)
}

// declaredInRust gives the names in camelCase, as the other languages have them.
func declaredInRust(source []byte) (found []Declaration) {
	ts, class := lex.Rust.Lex(source), ""
	for i := 0; i < len(ts); i++ {
		if ts[i].Depth == 0 && ts[i].Text == "{" {
			class = ts.At(i - 1).Text
		}
		if ts[i].Depth > 1 || ts[i].Text != "fn" {
			continue
		}
		d, depth := Declaration{Name: camelCase(ts.At(i + 1).Text)}, ts[i].Depth
		if depth == 1 {
			d.Class, d.Private = class, !ts.Match(i-1, "pub")
		}
		if d.Name == "new" {
			d.Name = d.Class
		}
		open := until(ts, i, depth, "(")
		if open == len(ts) {
			break
		}
		parts, _, closer := paramsAt(ts, open)
		for _, part := range parts {
			if colon := part.Index(lex.AnyDepth, ":"); colon > 0 {
				param := parseType(textOf(part[colon+1:]), true)
				param.Name = camelCase(part[colon-1].Text)
				d.Params = append(d.Params, param)
			}
		}
		i = until(ts, closer+1, depth, "{", ";")
		d.Result = declaredResult(ts[min(closer+3, i):i])
		if ts.Match(i, "{") {
			d.body = blockAt(ts, i)
			i = ts.Closer(i)
		}
		found = append(found, d)
	}
	return found
}

func camelCase(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}
