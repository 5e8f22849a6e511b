package toolchain

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
)

// Python2 is the id of that language.
const Python2 = "python2"

// Python2Odds says how likely it is that a program in Python, whose version nobody stated, is in Python 2.
type Python2Odds struct {
	// Possible means that Python 2 should be tried if Python 3 cannot parse it.
	Possible bool
	// Likely means that Python 2 should be tried first, since Python 3 may parse it and fail only as it runs.
	Likely bool
	// Sign is the evidence, such as "it calls xrange". There may be none for a problem's own program.
	Sign string
}

// Python2Odds reads a completed unit. A submission needs a sign, since Python 2 also parses
// some plain mistakes in Python 3, such as mixed tabs and spaces.
func (u *Unit) Python2Odds() Python2Odds {
	main := u.text
	if main == nil {
		main = u.Files[u.Entry]
	}
	python, version := pythonOfLine(shebang(main))
	if version == "3" {
		return Python2Odds{}
	}
	var sign string
	for _, name := range u.Sources {
		if sign = python2Sign(u.Files[name]); sign != "" {
			break
		}
	}
	if sign == "" && u.Own && python == "pypy" { // as systems name it; contestants write that line for either
		sign = "its #! line names pypy, and not pypy3"
	}
	return Python2Odds{Possible: sign != "" || u.Own, Likely: sign != "" && (u.Own || python != ""), Sign: sign}
}

// startsInPython2 reports whether the #! line of a folder's entry point says so.
func (u *Unit) startsInPython2() bool {
	entries := []string{u.Entry}
	if u.Entry == "" {
		entries = u.entries()
	}
	return slices.ContainsFunc(entries, func(name string) bool {
		_, version := pythonOfLine(shebang(u.Files[name]))
		return version == "2"
	})
}

var pythonCommand = text.Regexp(`^(python|pypy)([23]?)[0-9.]*$`)

// pythonOfLine returns "python" or "pypy" if the words of a #! line name one, and any major version that they give.
func pythonOfLine(words []string) (python, version string) {
	for _, word := range words {
		if match := pythonCommand().FindStringSubmatch(path.Base(word)); match != nil {
			return match[1], match[2]
		}
	}
	return "", ""
}

var (
	printWithoutBracket = text.Regexp(`print[ \t]*[^ \t(]`)
	python2Only         = []string{"raw_input", "xrange"}
)

// python2Sign says what the source has that works only in Python 2, or returns "".
func python2Sign(source []byte) string {
	mentioned := func(name string) bool { return bytes.Contains(source, []byte(name)) }
	if !printWithoutBracket().Match(source) && !slices.ContainsFunc(python2Only, mentioned) {
		return "" // most sources are spared the tokenizer
	}
	tokens := lex.Python.Lex(source)
	if onlyCalls(tokens, "input") && mentioned("input().") {
		return "" // only Python 3's gives a string
	}
	for i := range tokens {
		if isPrintStatement(tokens, i) {
			return "it has a print statement"
		}
	}
	for _, name := range python2Only {
		if onlyCalls(tokens, name) && !mentioned("version_info") && !mentioned("NameError") { // as code for both does
			return "it calls " + name
		}
	}
	return ""
}

func isPrintStatement(tokens lex.Tokens, i int) bool {
	word, before, next := tokens[i], tokens.At(i-1).Text, tokens.At(i+1)
	startsStatement := word.Depth == 0 && (word.StartLine || before == ":" || before == ";")
	if word.Text != "print" || !startsStatement || next.StartLine || next.Text == "" {
		return false
	}
	if next.IsWord() {
		return !slices.Contains([]string{"if", "and", "or", "in", "is"}, next.Text)
	}
	return next.Literal || strings.Contains("-[{`>", next.Text)
}

// onlyCalls reports whether the tokens call a function that they neither define nor name otherwise.
func onlyCalls(tokens lex.Tokens, function string) (called bool) {
	for i, token := range tokens {
		if token.Text != function || tokens.At(i-1).Text == "." {
			continue
		}
		if tokens.At(i+1).Text != "(" || tokens.At(i-1).Text == "def" {
			return false
		}
		called = true
	}
	return called
}

// markUTF8 puts back the BOM that was cleaned away, or one like it. Without it, Python 2 refuses all but ASCII.
func (r *Recipe) markUTF8() {
	for _, name := range r.Sources {
		source := r.Files[name]
		if utf8.RuneCount(source) < len(source) && utf8.Valid(source) && text.PythonCoding(source) == "" {
			r.supplied[name] = append([]byte("\uFEFF"), source...)
		}
	}
}
