package convert

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/cpjudge/runner/files/text"
)

// role is a program, under the name by which an adapter calls it.
type role struct {
	name string
	listing
}

// variable returns the line of shell that sets one.
func variable(name, value string) string { return name + "=" + shellquote.Join(value) + "\n" }

// listVariable is variable for a list, which eval is to split.
func listVariable(name string, list []string) string { return variable(name, shellquote.Join(list...)) }

// adapter returns a folder that answers with 42 or 43 for programs that do not. Its run script is the variables,
// a function for each program, and a shipped script. The programs lie side by side, since DOMjudge drops folders.
func (e *exporter) adapter(script, variables string, roles ...role) files {
	var names []string
	var functions string
	all, build := files{}, "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\n"
	for _, r := range roles {
		if len(r.Sources) == 1 && r.Driver != "java" { // so that two programs named main fit
			text := r.Files[r.Sources[0]]
			delete(r.Files, r.Sources[0])
			r.Entry = r.name + cmp.Or(path.Ext(r.Sources[0]), ".exe")
			r.Files[r.Entry], r.Sources = text, []string{r.Entry}
		}
		compile, run, err := commands(r)
		e.check(err)
		for name, text := range r.Files {
			if other, ok := all[name]; ok && !bytes.Equal(other, text) {
				e.check(fmt.Errorf("the interactor and the %s have different files named %s; rename one", r.name, name))
			}
			all[name] = text
		}
		names = append(names, r.name)
		build += compile
		functions += fmt.Sprintf("%s() { %s \"$@\"; }\n", r.name, run)
	}
	variables += variable("programs", strings.Join(names, " "))
	all["build"] = []byte(build)
	all["run"] = fmt.Appendf(nil, "#!/bin/sh\nhere=$(dirname \"$0\")\n%s\n%s", variables+functions, shipped(script))
	return all
}

// commands returns the lines that build a program, and the words that run it.
func commands(r role) (build, run string, err error) {
	switch {
	case r.Driver == "script": // its own scripts make way for the adapter's
		r.Files["own-build"], r.Files["own-run"] = r.Files["build"], r.Files["run"]
		build = "mv run adapter\nmv own-run run\nchmod +x run own-build\n./own-build\nmv run own-run\nmv adapter run\n"
		return build, `"$here"/own-run`, nil
	case r.Export == nil:
		return "", "", fmt.Errorf("the %s %s is in %s, which a package cannot build; "+
			"write it in a built-in language, or give the language an export key", r.name, r.source.Name, r.Language)
	case r.Driver == "java":
		r.Entry = mainClass(r)
	}
	fill := strings.NewReplacer(
		"{out}", r.name+".bin", "{dir}", `"$here"`, "{sources}", shellquote.Join(r.Sources...), "{entry}", shellquote.Join(r.Entry),
	)
	return fill.Replace(r.Export[0]) + "\n", fill.Replace(r.Export[1]), nil
}

var javaMain = text.Regexp(`\bstatic\s+(public\s+)?void\s+main\b`)

func mainClass(r role) string {
	for _, name := range r.Sources {
		if javaMain().Match(r.Files[name]) {
			return cmp.Or(r.Entry, strings.ReplaceAll(strings.TrimSuffix(name, ".java"), "/", "."))
		}
	}
	return cmp.Or(r.Entry, "Main")
}
