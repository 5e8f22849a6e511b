// Package harness turns a function submission into an ordinary program, source
// to source. The program reads arguments in the signature's text form, calls the
// function and prints the result, over and over until its input ends. Whatever
// the function itself prints goes to stderr.
package harness

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

// Wrapped is a program ready to be written to an empty folder and built there.
type Wrapped struct {
	Files   map[string][]byte
	Sources []string // what the compiler is given, in this order
	Entry   string   // the main file; for Java, the main class
	Own     string   // the file that has the source
	// Probe asks for one run on empty input after the build. The exit status
	// [ProbeFailed] makes that a compile error, with stderr as its message.
	Probe bool
}

// ProbeFailed is the exit status of a wrapped program that cannot call the
// submitted function.
const ProbeFailed = 86

// language holds one language's conventions. Its declarations are the templates
// NAME.wanted and NAME.start.
type language struct {
	reserved     string              // words that cannot be names, besides Go's keywords
	spell        func(string) string // the signature's names in local style; nil keeps them
	typeName     func(value) string
	lex          func(source []byte) lex.Tokens
	declarations func(source []byte) []Declaration
	isFunction   func(source []byte, name string) bool
	wrap         func(*submission) (Wrapped, error)
	// nameAnonymous gives a name to a golfed function that has none. It is nil where every function has one.
	nameAnonymous func(*submission)
}

var languages = map[string]language{
	"c": cLanguage, "cpp": cppLanguage, "go": goLanguage, "java": javaLanguage,
	"javascript": javascriptLanguage, "python": pythonLanguage, "rust": rustLanguage, "typescript": typescriptLanguage,
}

// Languages names those that have functions, for a message.
const Languages = "C, C++, Go, Java, JavaScript, Python, Rust or TypeScript"

// Supports reports whether functions in the named language can be wrapped.
func Supports(language string) bool {
	_, ok := languages[language]
	return ok
}

// IsFunction reports whether source is meant as a function rather than a whole
// program. A function under the wrong name is still a function.
func IsFunction(language string, source []byte, sig *problem.Signature) bool {
	lang, ok := languages[language]
	return ok && lang.isFunction(submitted(source), lang.title(sig))
}

// IsBareSolution reports whether source is plainly LeetCode's class and no program, where there is no signature to go by.
func IsBareSolution(source []byte) bool {
	has := func(text string) bool { return bytes.Contains(source, []byte(text)) }
	return has("class Solution") && !has("print") && !has("main")
}

// Declares reports whether source has the function or the class, whatever else it has.
func Declares(language string, source []byte, sig *problem.Signature) bool {
	return slices.ContainsFunc(Declarations(language, source), func(d Declaration) bool {
		return Squash(cmp.Or(d.Class, d.Name)) == Squash(sig.Name)
	})
}

// Wrap builds a program around the function in source. With golf the function
// may also be called f, or have no name. An error is a compile error to show the contestant.
func Wrap(language, fileName string, source []byte, sig *problem.Signature, golf bool) (Wrapped, error) {
	if !Supports(language) {
		return Wrapped{}, unsupported(language)
	}
	if strings.HasPrefix(strings.ToLower(fileName), "judge_") { // the harness's own files
		fileName = "my_" + fileName
	}
	s := &submission{
		function: describe(language, sig),
		Wanted:   Wanted(language, sig),
		File:     fileName,
		Golf:     golf,
		source:   submitted(source),
	}
	if s.Special() && language != "python" {
		return Wrapped{}, errors.New(onlyPython(sig.Name))
	}
	s.Names = []string{s.Name}
	if golf && sig.Methods == nil {
		s.Names = append(s.Names, golfName)
		if name := languages[language].nameAnonymous; name != nil {
			name(s)
		}
	}
	wrapped, err := languages[language].wrap(s)
	wrapped.Own = s.File
	return wrapped, err
}

// Wanted gives the declaration that a submission must have, on one line. It is
// empty for a language that is not supported.
func Wanted(language string, sig *problem.Signature) string {
	if !Supports(language) {
		return ""
	}
	return string(render(language+".wanted", describe(language, sig)))
}

// Template gives a submission that builds and returns a placeholder.
func Template(language string, sig *problem.Signature) (string, error) {
	if !Supports(language) {
		return "", unsupported(language)
	}
	return string(render(language+".start", describe(language, sig))), nil
}

func unsupported(language string) error {
	return fmt.Errorf("functions in %q are not supported; write a whole program, or use %s", language, Languages)
}

// submission is what a language's wrap works on and its templates see.
type submission struct {
	function
	Names  []string // that the function may have, best first
	Wanted string
	File   string
	Golf   bool
	Callee string // the expression that names the function, once it is found
	Owner  string // in Java, the class that has it
	// Supplied holds the node types that the signature or the source names, and the source does not define.
	Supplied map[string]bool
	// Driver is set if a script's top-level code reads stdin. It gets none, and the statements
	// that fail for want of it are skipped.
	Driver bool
	Pieces []int // in JavaScript, the offset of each of those statements
	// Compiled, if set, is the file that the build makes of the source, and that runs in its place.
	Compiled string
	source   []byte // a copy, free to edit
}

func (s *submission) supplyNodes(ts lex.Tokens, defined func(name string) bool) {
	s.Supplied = map[string]bool{}
	for _, kind := range nodeKinds {
		name := value{Kind: kind}.Tag()
		mayBorrow := kind == signature.LinkedList || kind == signature.Tree // any source may have a Node of its own
		s.Supplied[name] = (s.Uses(kind) || mayBorrow && s.borrows(ts, name)) && !defined(name)
	}
}

// borrows reports whether the source names a type, and has nothing that may declare it.
func (s *submission) borrows(ts lex.Tokens, name string) bool {
	has := func(words ...string) bool { return ts.Has(lex.AnyDepth, words...) }
	declares := func(word string) bool { return has(word, name) }
	return has(name) && !has(name, ";") && !has("struct", name, "{") && !ownHeader().Match(s.source) &&
		!slices.ContainsFunc(strings.Fields("class record interface enum union using type define"), declares)
}

var ownHeader = text.Regexp(`#\s*include\s*"`)

// NeedsNodes reports whether the harness must have them, if only for the source's own use.
func (s *submission) NeedsNodes() bool {
	return s.HasNodes() || s.Supplied["ListNode"] || s.Supplied["TreeNode"]
}

// find sets Callee to the first thing that callee makes of an allowed name.
func (s *submission) find(callee func(name string) string) error {
	for _, name := range s.Names {
		if s.Callee = callee(name); s.Callee != "" {
			return nil
		}
	}
	return errors.New(s.Missing())
}

// findNamed is find for a function that is called by its bare name.
func (s *submission) findNamed(defined func(name string) bool) error {
	return s.find(func(name string) string {
		if defined(name) {
			return name
		}
		return ""
	})
}

// Missing is the message for a source that lacks the function.
func (s *submission) Missing() string {
	what := "function"
	if s.Methods != nil && s.Names[0] == s.Name {
		what = "class"
	}
	return fmt.Sprintf("%s: no %s %s found; declare it as\n%s", s.File, what, strings.Join(s.Names, " or "), s.Wanted)
}

// Mistyped is the message for a function that cannot take the arguments.
func (s *submission) Mistyped() string {
	return fmt.Sprintf("%s: the function does not have the signature wanted; declare it as\n%s", s.File, s.Wanted)
}

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"probeFailed": func() int { return ProbeFailed },
		"cycle":       func() string { return signature.Cycle },
		// JSON strings and lists are literals in Python, JavaScript and Java too.
		"json": func(v any) (string, error) {
			b, err := json.Marshal(v)
			return string(b), err
		},
	}).ParseFS(templateFiles, "templates/*"))
})

func render(name string, data any) []byte {
	var b bytes.Buffer
	if err := templates().ExecuteTemplate(&b, name, data); err != nil {
		panic(err) // a fault in the embedded templates; no input causes it
	}
	return b.Bytes()
}
