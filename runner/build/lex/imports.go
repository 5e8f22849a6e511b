package lex

import (
	"bytes"
	"regexp"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// Import is a module that a Python source imports by its full name.
type Import struct {
	Module string // such as os.path
	Offset int    // of the statement
	// Outer means that the statement is at the very start of a line of code, and so is sure to run.
	Outer bool
}

// Top returns the module or package at the top of the name.
func (i Import) Top() string {
	top, _, _ := strings.Cut(i.Module, ".")
	return top
}

// PythonImports returns those of a source. It looks into strings too, as a program may run one.
func PythonImports(source []byte) []Import { return pythonImports(source, false) }

func pythonImports(source []byte, inString bool) (found []Import) {
	last := bytes.LastIndex(source, []byte("import"))
	var clause Tokens // an import or a from, and what follows
	for t := range Python.scan(source) {
		isKeyword := t.Text == "import" || t.Text == "from"
		switch {
		case t.Text == "import" && clause.Match(0, "from") && !t.StartLine:
			found, clause = append(found, modulesOf(source, clause)...), nil
		case isKeyword || t.StartLine || t.Text == ";":
			if clause.Match(0, "import") {
				found = append(found, modulesOf(source, clause)...)
			}
			clause = nil
			if t.Offset > last {
				return found
			} else if isKeyword {
				clause = Tokens{t}
			}
		case clause != nil:
			clause = append(clause, t)
		}
		if t.Literal && !inString && strings.Contains(t.Text, "import") {
			for _, i := range pythonImports([]byte(strings.Trim(t.Text, t.Text[:1])), true) {
				found = append(found, Import{Module: i.Module, Offset: t.Offset})
			}
		}
	}
	if clause.Match(0, "import") {
		found = append(found, modulesOf(source, clause)...)
	}
	return found
}

// modulesOf reads a clause such as "import a.b as c, d". A relative name, which starts with a dot, is left out.
func modulesOf(source []byte, clause Tokens) (found []Import) {
	offset := clause[0].Offset
	for i, t := range clause {
		if (i == 0 || t.Text == ",") && clause.At(i+1).IsWord() {
			module := clause[i+1].Text
			for j := i + 2; clause.Match(j, ".") && clause.At(j+1).IsWord(); j += 2 {
				module += "." + clause[j+1].Text
			}
			found = append(found, Import{module, offset, offset == 0 || source[offset-1] == '\n'})
		}
	}
	return found
}

// PythonImportedNames returns the words of a source's imports, and of the strings that could name a module.
func PythonImportedNames(source []byte) (names []string) {
	isImport := false
	for t := range Python.scan(source) {
		if t.StartLine && t.Depth == 0 || t.Text == ";" {
			isImport = false
		}
		isImport = isImport || t.Text == "import" || t.Text == "from"
		mayName := !strings.ContainsAny(t.Text, " \n") && !strings.Contains(t.Text, "__main__")
		if t.Literal && (mayName || strings.Contains(t.Text, "import")) {
			names = append(names, Words([]byte(t.Text))...)
		} else if isImport && t.IsWord() {
			names = append(names, t.Text)
		}
	}
	return names
}

var (
	// Of "from a import b" only a is a module, but "from . import b" names one after its keyword.
	importLine = text.Regexp(`(?im)^\s*from\s+\.*\w[\w.]*\s+import\b|` +
		`^[^#/\n]*\b(?:import|require\w*|include\w*|mod|uses?|source|dofile|from)\b.*`)
	moduleName = text.Regexp(`[\pL\pN_-]+`)
)

// ImportWords guesses, in any language, at the modules that a source takes in: it returns
// every word of the lines that seem to do so.
func (s Syntax) ImportWords(source []byte) []string {
	return Words(bytes.Join(importLine().FindAll(s.uncommented(source), -1), []byte("\n")))
}

// Words returns all that could be the name of a module in a text.
func Words(source []byte) []string { return moduleName().FindAllString(string(source), -1) }

// Imports reports whether a source in any language names a module straight after a keyword that imports.
func (s Syntax) Imports(source []byte, module string) bool {
	pattern := `\b(import|from|mod|require)\W+` + regexp.QuoteMeta(module) + `\b`
	return regexp.MustCompile(pattern).Match(s.uncommented(source))
}

var importByPath = text.Regexp(`\brequire_relative\b|\b(?:require|include|import|from|dofile|source)\w*\s*\(?\s*["']\.\.?/`)

// ImportsByPath reports whether a script loads a file by a path from its own.
func (s Syntax) ImportsByPath(source []byte) bool { return importByPath().Match(s.uncommented(source)) }

// uncommented returns a source with spaces in place of its comments.
func (s Syntax) uncommented(source []byte) []byte {
	if s.pragma != "" {
		source = bytes.ReplaceAll(source, []byte(s.pragma), []byte(" "))
	}
	code := bytes.Repeat([]byte(" "), len(source))
	for t := range s.scan(source) {
		copy(code[t.Offset:], t.Text)
		if t.StartLine && t.Offset > 0 {
			code[t.Offset-1] = '\n'
		}
	}
	return code
}
