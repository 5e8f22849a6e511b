package convert

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// adapter is a folder that answers with 42 or 43 for programs that do not. Its
// run script is some variables, a function for each program, and a shipped script.
type adapter struct {
	files  files
	script strings.Builder
}

// role is a program, under the name by which the script calls it.
type role struct {
	name   string
	source *problem.Source
	listing
}

func (a *adapter) set(variable, value string) {
	fmt.Fprintf(&a.script, "%s=%s\n", variable, shellquote.Join(value))
}

// words sets a variable to a list, for eval to split.
func (a *adapter) words(variable string, list []string) { a.set(variable, shellquote.Join(list...)) }

func (a *adapter) assemble(roles []role, script string) error {
	var names []string
	for _, r := range roles {
		names = append(names, r.name)
	}
	a.set("programs", strings.Join(names, " "))
	build := "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\n"
	for _, r := range roles {
		if len(r.Sources) == 1 && r.Driver != "java" { // so that two programs named main fit
			text := r.Files[r.Sources[0]]
			delete(r.Files, r.Sources[0])
			r.Entry = r.name + cmp.Or(path.Ext(r.Sources[0]), ".exe")
			r.Files[r.Entry], r.Sources = text, []string{r.Entry}
		}
		compile, run, err := commands(r)
		if err := cmp.Or(err, a.addFiles(r)); err != nil {
			return err
		}
		build += compile
		fmt.Fprintf(&a.script, "%s() { %s \"$@\"; }\n", r.name, run)
	}
	a.files["build"] = []byte(build)
	a.files["run"] = fmt.Appendf(nil, "#!/bin/sh\nhere=$(dirname \"$0\")\n%s\n%s", &a.script, shipped(script))
	return nil
}

// addFiles keeps the programs side by side, since DOMjudge drops folders.
func (a *adapter) addFiles(r role) error {
	for name, text := range r.Files {
		if other, ok := a.files[name]; ok && !bytes.Equal(other, text) {
			return fmt.Errorf("the interactor and the %s have different files named %s; rename one", r.name, name)
		}
		a.files[name] = text
	}
	return nil
}

// commands returns the lines that build a program, and the words that run it.
func commands(r role) (build, run string, err error) {
	switch {
	case r.Driver == "script": // its own scripts make way for the adapter's
		r.Files["own-build"], r.Files["own-run"] = r.Files["build"], r.Files["run"]
		build = "mv run adapter\nmv own-run run\nchmod +x run own-build\n./own-build\nmv run own-run\nmv adapter run\n"
		return build, `"$here"/own-run`, nil
	case r.Export == nil:
		return "", "", fmt.Errorf("the %s %s is in %s, which a package cannot build; write it in a built-in language, or give the language an export key", r.name, r.source.Name, r.Language)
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
