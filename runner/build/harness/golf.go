package harness

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
)

// golfName is what a golfed function may be called, whatever the signature says.
const golfName = "f"

// insert puts text before an offset of the source, and at its end.
func (s *submission) insert(offset int, before, after string) {
	s.source = slices.Concat(s.source[:offset], []byte(before), s.source[offset:], []byte(after))
}

// nameInScript names the last statement that is only a function, unless another has one of the names already.
// Such a statement has one of the marks in place of a name.
func (s *submission) nameInScript(parsed script, marks ...string) {
	if slices.ContainsFunc(s.Names, parsed.defines) {
		return
	}
	for _, st := range slices.Backward(parsed.statements) {
		if slices.Contains(marks, st.defines) {
			s.insert(parsed.all[st.from].Offset, golfName+"=", "")
			return
		}
	}
}

// lastStatement returns the index of the token that starts the source's last declaration, after any imports.
func lastStatement(ts lex.Tokens) (start int) {
	for i, t := range ts[:max(0, len(ts)-1)] {
		if t.Directive || t.Depth == 0 && t.Text == ";" {
			start = i + 1
		}
	}
	return start
}

func nameInCpp(s *submission) {
	ts := lex.C.Lex(s.source)
	if i := lastStatement(ts); ts.Match(i, "[") && !ts.Match(i+1, "[") { // two start an attribute
		if ts.Match(i+1, "&", "]") { // outside a function there is nothing to capture
			erase(s.source[ts[i+1].Offset:ts[i+1].End()])
		}
		s.insert(ts[i].Offset, "auto "+golfName+"=", "\n;")
	}
}

func nameInGo(s *submission) {
	ts := lex.Go.Lex(s.source)
	named := slices.ContainsFunc(s.Names, func(name string) bool { return definesInGo(ts, name) })
	if i := ts.Index(0, "func", "("); !named && i >= 0 && (ts[i].StartLine || ts.Match(i-1, ";")) {
		s.insert(ts[i].Offset, "var "+golfName+"=", "")
	}
}

// nameInRust calls the closure through a function pointer, whose type tells those of its parameters.
func nameInRust(s *submission) {
	ts := lex.Rust.Lex(s.source)
	if i := lastStatement(ts); ts.Match(i, "|") {
		end := "\n;"
		if ts.Match(len(ts)-1, ";") {
			end = ""
		}
		s.insert(ts[i].Offset, string(render("rust.closure", s.function)), end+"g("+string(render("names", s.function))+")}")
	}
}

// nameInJava puts a lambda behind a method, with one interface for each time that it is called.
func nameInJava(s *submission) {
	ts := lex.Java.Lex(s.source)
	i := lastStatement(ts)
	arrow := i + 1
	if ts.Match(i, "(") {
		arrow = ts.Closer(i) + 1
	}
	if !ts.Match(arrow, "-", ">") {
		return
	}
	steps := [][]value{s.Params}
	if len(s.Params) > 1 && !ts[i:arrow].Has(lex.AnyDepth, ",") {
		steps = slices.Collect(slices.Chunk(s.Params, 1))
	}
	var interfaces, calls strings.Builder
	for n, params := range steps {
		step := function{Name: "apply", Params: params, Result: value{Type: fmt.Sprint("JudgeStep", n+1)}}
		if n == len(steps)-1 {
			step.Result = s.Result
		}
		fmt.Fprintf(&interfaces, "interface JudgeStep%d { %s throws Exception; } ", n, render("java.method", step))
		fmt.Fprintf(&calls, ".apply(%s)", render("names", step))
	}
	keyword := "return"
	if s.Result.Kind == "" {
		keyword = ""
	}
	method := fmt.Sprintf("\n; %s throws Exception { %s judgeLambda%s; }", render("java.method", s.function), keyword, &calls)
	s.insert(ts[i].Offset, interfaces.String()+"JudgeStep0 judgeLambda=", method)
}
