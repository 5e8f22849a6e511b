package harness

import (
	"bytes"
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
)

var pythonLanguage = language{
	reserved: "False None True and as assert async await class def del elif except finally from global in is lambda " +
		"nonlocal not or pass raise self try while with yield",
	typeName: spelling("List[%s]",
		"None,int,int,int,float,bool,str,str,Optional[ListNode],Optional[TreeNode],Optional[Node],NestedInteger"),
	lex:           lex.Python.Lex,
	declarations:  declaredInPython,
	isFunction:    func(source []byte, name string) bool { return parsePython(source).isFunction(name) },
	wrap:          wrapPython,
	nameAnonymous: func(s *submission) { s.nameInScript(parsePython(s.source), "lambda") },
}

var (
	formatPrefix = text.Regexp(`^(?i:r?f|fr)$`)
	formatField  = text.Regexp(`\{[^{}]*\}`)
)

// lexPython also gives the tokens of the code inside strings: the fields of
// f-strings, and every string if the source calls exec or eval.
func lexPython(source []byte) lex.Tokens {
	outer := lex.Python.Lex(source)
	evaluates := outer.Has(lex.AnyDepth, "exec", "(") || outer.Has(lex.AnyDepth, "eval", "(")
	var ts lex.Tokens
	for i, t := range outer {
		ts = append(ts, t)
		var code string
		switch before := outer.At(i - 1); {
		case !t.Literal || t.StartLine:
			continue
		case evaluates:
			code = strings.ReplaceAll(strings.Trim(t.Text, t.Text[:1]), `\n`, " ")
		case before.End() == t.Offset && formatPrefix().MatchString(before.Text):
			code = strings.Join(formatField().FindAllString(t.Text, -1), " ")
		}
		for _, inner := range lex.Python.Lex([]byte(code)) {
			ts = append(ts, lex.Token{Text: inner.Text, Literal: inner.Literal, Offset: t.Offset, Depth: t.Depth + 1})
		}
	}
	return ts
}

func parsePython(source []byte) script {
	ts := lexPython(source)
	statements := split(ts, func(from, i int) bool {
		if ts[i].StartLine {
			return source[ts[i].Offset-1] == '\n'
		}
		return ts[i-1].Text == ";" && !ts.Match(from, "def") && !ts.Match(from, "class")
	})
	for i, st := range statements {
		statements[i].defines, statements[i].function = pythonDefinition(ts[st.from:st.to])
		decorated := i > 0 && ts.Match(statements[i-1].from, "@")
		statements[i].eager = decorated || ts.Match(st.from, "class") && !ts.Match(st.from+1, "Solution")
	}
	// As a variable, input is only a name, unless it is called.
	ownInput := ts.Has(lex.AnyDepth, "input", "=") || ts.Has(lex.AnyDepth, "input", ":") || ts.Has(lex.AnyDepth, "input", "in") ||
		slices.ContainsFunc(statements, func(st statement) bool { return takesInput(ts[st.from:st.to]) })
	return script{all: ts, statements: statements, reads: func(i int) bool {
		switch t := ts[i]; t.Text {
		case "stdin", "__stdin__", "fileinput", "raw_input":
			return true
		case "input":
			return !ts.Match(i-1, ".") && (!ownInput || ts.Match(i+1, "("))
		case "open", "read", "fdopen", "FileIO", "mmap":
			return ts.Match(i+1, "(", "0") || t.Text == "open" && ts.At(i+2).Literal && ts.Match(i+3, ")")
		default:
			return t.Literal && strings.Trim(t.Text, `"'`) == "/dev/stdin"
		}
	}}
}

// takesInput reports whether a def in ts has a parameter called input.
func takesInput(ts lex.Tokens) bool {
	for i := 0; i < len(ts); i++ {
		if ts.Match(i, "def") && ts.Match(i+2, "(") {
			end := ts.Closer(i + 2)
			if params := ts[i+2 : end]; params.Has(lex.AnyDepth, "(", "input") || params.Has(lex.AnyDepth, ",", "input") {
				return true
			}
			i = end
		}
	}
	return false
}

func pythonDefinition(ts lex.Tokens) (name string, function bool) {
	switch first := ts[0].Text; {
	case first == "def" || first == "class":
		return ts.At(1).Text, !ts.Match(2, "(", ")")
	case first == "lambda":
		return first, true
	case first == "import" || first == "from":
		if i := ts.Index(0, "as"); i >= 0 {
			return ts.At(i + 1).Text, false
		}
		return first, false
	case ts.Match(1, "=", "lambda"):
		return first, !ts.Match(3, ":")
	case ts.Match(1, "=") && !ts.Has(lex.AnyDepth, "(") && !ts.Has(lex.AnyDepth, "[") && !ts.Has(lex.AnyDepth, ","):
		return first, false // an alias, such as input = sys.stdin.readline
	}
	return "", false
}

var asciiWord = text.Regexp(`[A-Za-z_]\w*`)

// Words returns those of a Python source. It errs towards more, as strings may hold code.
func (s *submission) Words() []string {
	words := append([]string{}, asciiWord().FindAllString(string(s.source), -1)...)
	slices.Sort(words)
	return slices.Compact(words)
}

// Encoding returns that of a Python source.
func (s *submission) Encoding() string { return cmp.Or(text.PythonCoding(s.source), "utf-8") }

// pythonEntry imports the harness, as only a module is run from the byte code that the build made.
const pythonEntry = "import judge_call\n\njudge_call.main()\n"

//go:embed supplied/sortedcontainers.py
var sortedContainers []byte

func wrapPython(s *submission) (Wrapped, error) {
	parsed := parsePython(s.source)
	s.Driver = parsed.runsRead()
	s.supplyNodes(parsed.all, func(string) bool { return false }) // the source's own take the names
	files := map[string][]byte{s.File: s.source, "judge_call.py": render("call.py.tmpl", s), "judge_main.py": []byte(pythonEntry)}
	if bytes.Contains(s.source, []byte("Sorted")) {
		files["judge_supplied/sortedcontainers.py"] = sortedContainers
	}
	if s.Special() {
		files["judge_supplied/judge_special.py"] = specialDrivers
	}
	return Wrapped{
		Files:   files,
		Sources: []string{s.File, "judge_call.py", "judge_main.py"},
		Entry:   "judge_main.py",
		Probe:   true,
	}, nil
}
