package mutant

import (
	"slices"

	"example.com/cpjudge/runner/build/lex"
)

// directiveAt returns the tokens of the C directive that starts at i.
func directiveAt(ts lex.Tokens, i int) lex.Tokens {
	end := i + 1
	for ts.At(end).Directive && !ts[end].StartLine {
		end++
	}
	return ts[i:end]
}

// preprocess drops C's directives and the code that they leave out, and returns what follows the name of each macro.
func preprocess(ts lex.Tokens) (code lex.Tokens, macros map[string]lex.Tokens) {
	macros = map[string]lex.Tokens{}
	type branch struct{ active, done bool }
	var open []branch
	active := true
	for i := 0; i < len(ts); i++ {
		if !ts[i].Directive {
			if active {
				code = append(code, ts[i])
			}
			continue
		}
		line := directiveAt(ts, i)
		i += len(line) - 1
		switch word := line.At(1).Text; {
		case among(word, "if ifdef ifndef"):
			taken := isTaken(line, macros)
			open = append(open, branch{taken, taken})
		case among(word, "elif else") && len(open) > 0:
			last := &open[len(open)-1]
			last.active = !last.done && isTaken(line, macros)
			last.done = last.done || last.active
		case word == "endif" && len(open) > 0:
			open = open[:len(open)-1]
		case word == "define" && len(line) > 2 && active:
			macros[line[2].Text] = line[3:]
		}
		active = !slices.ContainsFunc(open, func(b branch) bool { return !b.active })
	}
	return code, macros
}

// isTaken guesses whether a directive's condition is true. Contest code mostly asks whether it is being debugged.
func isTaken(line lex.Tokens, macros map[string]lex.Tokens) bool {
	if line.Match(1, "else") {
		return true
	}
	defined := slices.ContainsFunc(line[2:], func(t lex.Token) bool {
		_, known := macros[t.Text]
		return known || among(t.Text, "ONLINE_JUDGE __cplusplus __GNUC__ 1")
	})
	negated := line.Match(1, "ifndef") || line.Match(2, "!")
	return defined != negated
}

// afterIncludes returns the offset after the #include lines that open a C source. Code
// before them would keep the compiler from using a precompiled header.
func afterIncludes(f *file) (offset int) {
	ts := f.language.syntax.Lex([]byte(f.text))
	depth, included := 0, false
	for i := 0; ts.At(i).Directive; {
		line := directiveAt(ts, i)
		i += len(line)
		switch word := line.At(1).Text; {
		case among(word, "if ifdef ifndef"):
			depth++
		case word == "endif":
			depth--
		case word == "include":
			included = true
		}
		if included && depth == 0 {
			offset, included = line[len(line)-1].End(), false
		}
	}
	return offset
}
