package toolchain

import (
	"bytes"
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
)

// The ids of the two languages that share an extension, and so must be told apart by a source's text.
const Python, Python2 = "python", "python2"

// IsCPython reports whether the language is Python under its usual interpreter.
func (l *Language) IsCPython() bool { return l.ID == Python && l.Run[0] == "python3" }

// PyPyAdvice follows a sentence about a slow program for which [Language.IsCPython].
const PyPyAdvice = "many contests run Python with PyPy, which is often several times as fast; try --python pypy"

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

// choosePython2 makes that the language of a folder in Python, if the #! line of its entry point says so.
func (t Table) choosePython2(u *Unit) {
	if u.Language.ID != Python {
		return
	}
	entries := []string{u.Entry}
	if u.Entry == "" {
		entries = u.entries()
	}
	for _, name := range entries {
		if _, version := pythonOfLine(shebang(u.Files[name])); version == "2" {
			u.Language = t[Python2]
		}
	}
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

// withoutPythonVersion turns a command such as python2.7 or pypy3.10 into the name of its language.
func withoutPythonVersion(command string) string {
	if _, version := pythonOfLine([]string{command}); version == "2" {
		return Python2
	} else if strings.HasPrefix(command, "pypy3") {
		return "pypy3"
	}
	return command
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

const pythonEncodingAdvice = encodingAdvice + ", or in the first line, as in # coding: gbk"

// isMisencodedPython reports whether Python would refuse to start the program, which no step of a build would find.
func (u *Unit) isMisencodedPython() bool {
	source := u.Files[u.Entry]
	return u.Language.Driver == driverPython && !utf8.Valid(source) && text.PythonCoding(source) == ""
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

//go:embed supplied/sitecustomize.py
var forkingWorkers []byte

// supplyPython gives a program in Python the packages that it may use, and the files that the judge adds to it.
func (r *Recipe) supplyPython() {
	isPython := r.Language.Driver == driverPython
	if isPython && r.ownLibraries {
		r.tools = r.tools.withUserSite()
	}
	if r.Language.ID == Python2 {
		r.markUTF8()
	} else if isPython && (r.mentions("multiprocessing") || r.mentions("ProcessPoolExecutor")) {
		r.supplied["supplied/sitecustomize.py"] = forkingWorkers
		r.tools = r.tools.with(nil, "PYTHONPATH={dir}/supplied")
	}
}

// addModules copies the modules and packages that a Python program imports from beside it, or from PYTHONPATH.
func (l *libraries) addModules(u *Unit) error {
	dirs, seen := append([]string{l.dir}, searchPath("PYTHONPATH")...), map[string]bool{}
	var todo []lex.Import
	for _, name := range u.Sources {
		todo = append(todo, lex.PythonImports(u.Files[name])...)
	}
	for ; len(todo) > 0; todo = todo[1:] {
		module := todo[0].Top()
		if seen[module] {
			continue
		}
		seen[module] = true
		dir, names := l.findModule(dirs, module)
		if names == nil && u.ToBundle && module == "atcoder" {
			_, sites := userSites()
			dir, names = l.findModule(sites, module)
		}
		for _, name := range names {
			if u.Files[name] != nil {
				continue
			}
			if err := u.add(name, onDisk(filepath.Join(dir, name))); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			u.locate(name, filepath.Join(dir, name))
			todo = append(todo, lex.PythonImports(u.Files[name])...)
		}
	}
	return nil
}

// findModule returns the first folder that has the module, and its files from there.
func (l *libraries) findModule(dirs []string, module string) (dir string, names []string) {
	isPython := func(file string) bool { return path.Ext(file) == ".py" && file != l.source }
	for _, dir = range dirs {
		for _, top := range []string{module + ".py", module} {
			// What cannot be read is not imported.
			_ = fs.WalkDir(os.DirFS(dir), top, func(name string, entry fs.DirEntry, err error) error {
				isModule := err == nil && !entry.IsDir() && path.Ext(name) == ".py"
				if isModule && l.admits(filepath.Join(dir, name), isPython) {
					names = append(names, name)
				}
				return nil
			})
		}
		if names != nil {
			break
		}
	}
	return dir, names
}

// withUserSite returns the tools with what pip --user has installed.
func (t *Tools) withUserSite() *Tools {
	base, sites := userSites()
	if len(sites) == 0 {
		return t
	}
	return t.with(sites, "PYTHONUSERBASE="+base)
}

func userSites() (base string, sites []string) {
	base = os.Getenv("PYTHONUSERBASE")
	if home, err := os.UserHomeDir(); base == "" && err == nil {
		base = filepath.Join(home, ".local")
	}
	if filepath.IsAbs(base) {
		sites, _ = filepath.Glob(filepath.Join(base, "lib", "py*", "site-packages")) // a bad pattern matches nothing
	}
	return base, sites
}
