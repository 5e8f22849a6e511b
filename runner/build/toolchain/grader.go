package toolchain

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// GraderFiles returns the grader's files for a language: its own, or else the common ones but for other languages' sources.
func (t Table) GraderFiles(language *Language, grader map[string]map[string]problem.Data) map[string]problem.Data {
	if own, found := For(t, language, grader); found {
		return own
	}
	files := maps.Clone(grader[""])
	maps.DeleteFunc(files, func(name string, _ problem.Data) bool {
		folder, _, nested := strings.Cut(name, "/")
		return nested && t[t.Canonical(folder)] != nil || t.Of(name) != nil && !language.owns(name)
	})
	return files
}

// IsGrader reports whether one of p's grader's sources has a name that says it calls the submission.
func IsGrader(p *problem.Problem, file string) bool {
	return !p.GraderIsLibrary && slices.Contains([]string{"grader", "stub"}, strings.ToLower(filename.Stem(file)))
}

// Forbids says so if the problem takes no submission in the language.
func (t Table) Forbids(language *Language, p *problem.Problem) error {
	isIt := func(name string) bool {
		id := t.Canonical(name)
		return id == language.ID || id == language.Family() && !FactsOf(language.ID).Dialect
	}
	if len(p.AllowedLanguages) == 0 || slices.ContainsFunc(p.AllowedLanguages, isIt) {
		return nil
	}
	return fmt.Errorf("the problem does not allow %s; it takes %s",
		language.Name, strings.Join(p.AllowedLanguages, ", "))
}

// LacksGrader says so if other languages have a grader to call a submission, and this one has none.
func (t Table) LacksGrader(language *Language, p *problem.Problem) error {
	var others []string
	for name := range p.Grader[""] {
		if other := t.Of(name); other != nil && IsGrader(p, name) {
			others = append(others, other.Name)
		}
	}
	if others == nil || slices.ContainsFunc(slices.Collect(maps.Keys(t.GraderFiles(language, p.Grader))), language.owns) {
		return nil
	}
	slices.Sort(others)
	return fmt.Errorf("the problem has no grader for %s; it takes %s", language.Name, strings.Join(slices.Compact(others), ", "))
}

// AddGrader lays a problem's grader over a submission. It returns the files that the program only reads as it runs.
func (t Table) AddGrader(u *Unit, src problem.Source, p *problem.Problem) (data map[string]problem.Data, err error) {
	files := t.GraderFiles(u.Language, p.Grader)
	if len(files) == 0 {
		return nil, nil
	}
	added, data := &Unit{Language: u.Language, Files: map[string][]byte{}}, map[string]problem.Data{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := added.add(name, files[name]); err != nil {
			return nil, fmt.Errorf("cannot read the grader's %s: %v", name, err) // wrapping could blame the source
		}
		switch {
		case u.Language.compiles(name):
			added.Sources, added.Files[name] = append(added.Sources, name), u.clean(added.Files[name])
		case u.Language.takesJar(name):
			u.jars = append(u.jars, name)
		case !lex.IsHeader(name):
			data[name] = files[name]
		}
	}
	callsSubmission := func(name string) bool { return IsGrader(p, name) }
	driver := cmp.Or(added.shallowest(callsSubmission), added.shallowest(isMain)) // a mere library has none

	if len(u.Sources) > 1 { // the others are the contestant's copies of the grader's files
		u.Sources = slices.DeleteFunc(u.Sources, func(name string) bool { return files[name] != nil })
	}
	if len(u.Sources) == 1 {
		u.nameBeside(added, driver, src)
	}
	maps.Copy(u.Files, added.Files)
	u.Sources = append(u.Sources, added.Sources...)
	if u.Language.Driver == driverJava {
		driver = strings.ReplaceAll(driver, "/", ".")
	}
	u.Entry = cmp.Or(driver, u.Entry)
	return data, nil
}

// nameBeside gives a submission's one source a name by which the grader finds it, and which the grader does not use.
// That is solution, unless the grader imports it by the name that it came with.
func (u *Unit) nameBeside(grader *Unit, driver string, src problem.Source) {
	old := u.Sources[0]
	imported := driver != "" && u.Language.NeedsEntry()
	if !imported && grader.Files[old] == nil {
		return
	}
	name, own := "solution"+path.Ext(old), old
	facts := FactsOf(u.Language.Family())
	if declared := facts.ModuleName.find(u.Files[old]); declared != nil {
		name = strings.ToLower(string(declared[1])) + path.Ext(old)
	}
	if u.Language.owns(src.Path) {
		own = filename.Stem(src.Path) + path.Ext(old)
	}
	imports := func(file string) bool {
		return facts.Syntax().Imports(grader.Files[driver], filename.Stem(file))
	}
	if imported && !imports(name) && imports(own) && grader.Files[own] == nil {
		name = own
	}
	if grader.Files[name] != nil {
		name = "submitted_" + name
	}
	content := u.Files[old]
	delete(u.Files, old)
	u.Files[name], u.Sources[0] = content, name
}
