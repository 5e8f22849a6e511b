package toolchain

import (
	"bytes"
	_ "embed"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
)

// moduleFinder follows a table of the modules' texts, from which it imports them. Each so keeps its own names.
//
//go:embed supplied/bundled.py
var moduleFinder string

// bundleModules returns the entry point, with the modules that it may import before its first statement.
func (u *Unit) bundleModules() ([]byte, error) {
	var table bytes.Buffer
	for _, name := range u.importedModules() {
		source := text.Clean(u.Files[name])
		if !utf8.Valid(source) {
			return nil, SourceError("%s is not UTF-8; save it so, to have it put into one file", name)
		}
		fmt.Fprintf(&table, "    %q: %s,\n", name, pythonString(string(source)))
	}
	main := u.Files[u.Entry]
	at := afterPreamble(main)
	finder := strings.Replace(moduleFinder, "{}", "{\n"+table.String()+"}", 1)
	if at > 0 && main[at-1] != '\n' {
		finder = "\n" + finder
	}
	return slices.Concat(main[:at], []byte(finder+"\n\n"), main[at:]), nil
}

// importedModules leaves out those of a package that no import names, since a library may have hundreds.
func (u *Unit) importedModules() (kept []string) {
	isNamed := map[string]bool{}
	left := slices.DeleteFunc(slices.Sorted(maps.Keys(u.Files)), func(name string) bool {
		return name == u.Entry || path.Ext(name) != ".py"
	})
	for added := []string{u.Entry}; len(added) > 0; kept = append(kept, added...) {
		for _, name := range added {
			for _, word := range lex.PythonImportedNames(u.Files[name]) {
				isNamed[word] = true
			}
		}
		added = nil
		left = slices.DeleteFunc(left, func(name string) bool {
			parts := strings.Split(strings.TrimSuffix(strings.TrimSuffix(name, ".py"), "/__init__"), "/")
			isImported := !slices.ContainsFunc(parts, func(part string) bool { return !isNamed[part] })
			if isImported {
				added = append(added, name)
			}
			return isImported
		})
	}
	slices.Sort(kept)
	return kept
}

// pythonString returns a literal that keeps a text as readable as it can.
func pythonString(s string) string {
	if !strings.HasSuffix(s, "\n") {
		s += "\n"
	}
	for _, quotes := range []string{`'''`, `"""`} {
		if !strings.Contains(s, quotes) {
			return "r" + quotes + s + quotes
		}
	}
	return `'''` + strings.NewReplacer(`\`, `\\`, `'''`, `\'\'\'`).Replace(s) + `'''`
}

// afterPreamble returns the offset of the first line that may follow other code: the #! line, the encoding,
// the docstring and any import from __future__ must stay first.
func afterPreamble(source []byte) int {
	ts := lex.Python.Lex(source)
	for i, t := range ts {
		isDocstring := i == 0 && (t.Literal || ts.At(1).Literal && t.End() == ts[1].Offset)
		if t.StartLine && t.Depth == 0 && t.Text != ")" && !isDocstring && !ts.Match(i, "from", "__future__") {
			return bytes.LastIndexByte(source[:t.Offset], '\n') + 1
		}
	}
	return len(source)
}
