package convert

import (
	"io/fs"
	"reflect"
	"slices"

	"example.com/cpjudge/runner/problem"
)

// findLosses names what a native problem cannot say, in a set with these [language] tables.
func (m *importer) findLosses(languages map[string]any) error {
	decided := *m.p
	decided.Answers = "" // a native problem has a key for that
	if err := m.checkGaps(decided.AllGaps()); err != nil {
		return err
	}
	m.findSharedLosses()
	p := m.p
	m.loseIf(p.RequireFiles && (p.InputFile == "" || p.OutputFile == ""), "the rule that only one file is required")
	tellsOnlyChecker := slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return len(c.CheckerOnlyArgs) > 0 })
	m.loseIf(tellsOnlyChecker && p.Talks(), "the arguments that the checker gets and the interactor does not")
	for name, table := range tablesOf(p.Languages).Language {
		m.loseIf(!reflect.DeepEqual(table, languages[name]), "the [language] tables; copy them to %s first", setFile)
	}
	jury := []*problem.Source{p.Checker.Program, p.Interactor()}
	for _, g := range p.Groups {
		jury = append(jury, g.Scorer)
	}
	for _, src := range jury {
		if src != nil && !m.startsByItself(*src) {
			m.lose("the language or the entry point of %s; name its main file main", src.Name)
		}
	}
	return nil
}

// startsByItself reports whether a folder would be built and started as it is now, without being told how.
func (m *importer) startsByItself(src problem.Source) bool {
	info, err := fs.Stat(src.FS, src.Path)
	if err != nil || !info.IsDir() || src.Language == "script" || src.Language+src.Entry == "" {
		return true
	}
	told, err := m.List(m.p, src)
	if err != nil {
		return true // it does not start now either
	}
	src.Language, src.Entry = "", ""
	untold, err := m.List(m.p, src)
	return err == nil && untold.Language == told.Language && untold.Entry == told.Entry
}
