package harness

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
)

var javascriptLanguage = language{
	reserved: "arguments await catch class debugger delete do enum eval export extends false finally function in " +
		"instanceof let new null super this throw true try typeof void while with yield",
	typeName: spelling("%s[]",
		"void,number,number,number,number,boolean,string,character,ListNode,TreeNode,_Node,NestedInteger"),
	lex:           lex.JavaScript.Lex,
	declarations:  declaredInJavaScript,
	isFunction:    func(source []byte, name string) bool { return parseJavaScript(source).isFunction(name) },
	wrap:          wrapJavaScript,
	nameAnonymous: func(s *submission) { s.nameInScript(parseJavaScript(s.source), "=>", "(") },
}

// javascriptEnds approximates where statements end, semicolons or not.
func javascriptEnds(ts lex.Tokens, from, i int) bool {
	switch ts[i].Text {
	case "else", "catch", "finally", "in", "instanceof":
		return false
	}
	declaration := ts.Match(from, "function") || ts.Match(from, "async", "function") || ts.Match(from, "class")
	before := ts[i-1]
	return before.Text == ";" || before.Text == "}" && declaration ||
		ts[i].IsWord() && lex.EndsOperand(before) && (ts[i].StartLine || before.Text == "}")
}

func parseJavaScript(source []byte) script {
	ts := lex.JavaScript.Lex(source)
	statements := split(ts, func(from, i int) bool { return ts[i-1].Text == "," || javascriptEnds(ts, from, i) })
	for i, st := range statements {
		statements[i].defines, statements[i].function = javascriptDefinition(ts[st.from:st.to])
	}
	return script{all: ts, statements: statements, reads: func(i int) bool {
		switch t := ts[i]; t.Text {
		case "stdin", "openStdin", "readFile", "readFileSync", "readSync", "createReadStream", "createInterface":
			return true
		default:
			return t.Literal && strings.Trim(t.Text, "\"'`") == "/dev/stdin"
		}
	}}
}

func javascriptDefinition(ts lex.Tokens) (name string, function bool) {
	skip := func(words ...string) {
		for slices.Contains(words, ts.At(0).Text) {
			ts = ts[1:]
		}
	}
	skip("export", "default", "async", "var", "let", "const")
	if ts.Match(0, "function") || ts.Match(0, "class") {
		return ts.At(1).Text, !ts.Match(2, "(", ")")
	}
	name = "=>" // a function with no name is never run
	if ts.Match(1, "=") {
		name, ts = ts[0].Text, ts[2:]
		skip("async")
	}
	switch {
	case ts.Match(0, "function") && !ts.Has(0, "}", "("):
		return name, !ts.Match(1, "(", ")")
	case ts.Match(1, "=>") || ts.Match(0, "(") && ts.Match(ts.Closer(0)+1, "=>"):
		return name, !ts.Match(0, "(", ")")
	}
	return "", false
}

func wrapJavaScript(s *submission) (Wrapped, error) {
	parsed := parseJavaScript(s.source)
	s.Driver, s.Pieces = parsed.runsRead(), []int{}
	s.supplyNodes(parsed.all, func(string) bool { return false }) // the source's own take the names
	if s.Driver {
		for _, st := range split(parsed.all, func(from, i int) bool { return javascriptEnds(parsed.all, from, i) }) {
			s.Pieces = append(s.Pieces, parsed.all[st.from].Offset)
		}
	}
	// The extension keeps a package.json further up from making the harness a module.
	return Wrapped{
		Files:   map[string][]byte{s.File: s.source, "judge_call.cjs": render("call.cjs.tmpl", s)},
		Sources: []string{"judge_call.cjs"},
		Entry:   "judge_call.cjs",
		Probe:   true,
	}, nil
}
