package formats

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// isCode reports whether a file is a source or a header.
func isCode(name string) bool { return toolchain.LanguageOf(name) != "" || lex.IsHeader(name) }

// language is the language of a program; its name is "" if it has no source.
type language struct {
	name string
	// evident says that the judge reads the same from the extensions.
	evident bool
}

func stated(name string) language { return language{name: name} }

// override returns the value for [problem.Source.Language].
func (l language) override() string {
	if l.evident {
		return ""
	}
	return l.name
}

// languageRank prefers C and C++, and then the other languages that are built to machine code.
func languageRank(id string) int {
	switch language := toolchain.BuiltIn()[id]; {
	case language == nil:
		return 3
	case language.HasRuntime():
		return 2
	case !language.HasHeaders():
		return 1
	}
	return 0
}

// filesOf returns the files of a program; none if its author has disabled it.
func (t *tree) filesOf(it confine.Item) ([]string, error) {
	switch {
	case path.Ext(it.Path) == ".disabled":
		return nil, nil
	case it.IsDir:
		return t.Files(it.Path)
	}
	return []string{it.Path}, nil
}

var python2, perl = text.Regexp(`^#!.*python2\b`), text.Regexp(`^#!.*perl\b`)

// language returns the language that most of a program's files are in.
func (t *tree) language(it confine.Item) (language, error) {
	names, err := t.filesOf(it)
	most, count := language{evident: true}, map[string]int{}
	for _, file := range names {
		name := toolchain.LanguageOf(file)
		if name == "" {
			continue
		}
		if name == "python" || name == "prolog" {
			head, err := problem.File(t.FS, file).Normalised().Head(128)
			if err != nil {
				return most, err
			}
			if python2().Match(head) {
				return stated("python2"), nil
			} else if perl().Match(head) {
				return stated("perl"), nil
			}
		}
		// C++ wins a tie with C, since it can usually build both.
		count[name]++
		if count[name] > count[most.name] || count[name] == count[most.name] && name == "cpp" {
			most.name = name
		}
		seen := toolchain.BuiltIn().Of(file)
		most.evident = most.evident && seen != nil && seen.ID == name && len(count) == 1
	}
	return most, err
}

func (g *gatherer) addGraderFile(language, name string, data problem.Data) {
	if g.p.Grader == nil {
		g.p.Grader = map[string]map[string]problem.Data{}
	}
	if g.p.Grader[language] == nil {
		g.p.Grader[language] = map[string]problem.Data{}
	}
	g.p.Grader[language][name] = data
}

// nameFiles sets the files that stand for stdin and stdout, as config names them.
func (g *gatherer) nameFiles(config, input, output string) error {
	for _, name := range []string{input, output} {
		if name != "" && (name == "." || !fs.ValidPath(name) || strings.ContainsAny(name, "/\x00")) {
			return fmt.Errorf("%s: %q cannot be the input or output file; give a name with no folder", config, name)
		}
	}
	g.p.InputFile, g.p.OutputFile = input, output
	return nil
}

// requireFiles leaves a submission only the named files, where it has no interactor to talk to.
func (g *gatherer) requireFiles() {
	if g.p.Talks() || g.p.IsOutputOnly() {
		g.p.InputFile, g.p.OutputFile = "", ""
	}
	g.p.RequireFiles = g.p.InputFile != "" || g.p.OutputFile != ""
}

// addValidator takes the result of looking for a validator. Judging needs none, so a missing one does not stop it.
func (g *gatherer) addValidator(source *problem.Source, err error) {
	if err != nil {
		g.skip("%v", err)
	} else {
		g.p.Validators = append(g.p.Validators, *source)
	}
}
