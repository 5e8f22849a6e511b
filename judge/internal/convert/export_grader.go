package convert

import (
	"cmp"
	"io/fs"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/problem"
)

// icpcCodes gives the format's name for a language, where that is not its id.
var icpcCodes = map[string]string{"python": "python3"}

// included returns the files that the other judge is to lay over each submission, by language.
func (e *exporter) included() map[string]map[string]problem.Data {
	included := map[string]map[string]problem.Data{}
	for name := range e.p.Grader[""] {
		if language := e.Language(e.p, name); language != "" && !strings.Contains(name, "/") {
			included[language], _ = e.Grader(e.p, language)
		}
	}
	for name := range e.p.Grader {
		if traits := e.Traits(e.p, name); traits.ID != "" {
			included[traits.ID], _ = e.Grader(e.p, name)
		}
	}
	return included
}

func (e *exporter) findLostIncludes() {
	included, headers := e.included(), e.usedHeaders()
	e.loseOnDOMjudge(len(included) > 0, "the grader, as it never reads include/")
	e.loseOnDOMjudge(len(headers) > 0, "the headers that solutions take from include_dirs, as it never reads include/")
	for name := range e.p.Grader[""] {
		isCommon := e.Language(e.p, name) == "" && !lex.IsHeader(name) && !strings.Contains(name, "/")
		e.loseIf(isCommon || len(included) == 0, "the grader's files, in a language that has no grader of its own")
	}
	for _, dir := range e.p.Include {
		for _, name := range headersIn(dir) {
			// Only the problem's own programs use testlib.
			e.loseIf(e.p.Format == problem.Native && headers[name] == nil && path.Base(name) != "testlib.h",
				"the headers in include_dirs that none of the problem's own solutions includes")
		}
	}
}

// writeGrader fills include/.
func (e *exporter) writeGrader() {
	included, headers := e.included(), e.usedHeaders()
	for _, file := range []string{"a.c", "a.cpp"} {
		if language := e.Language(e.p, file); len(headers) > 0 {
			all := maps.Clone(headers)
			maps.Copy(all, included[language])
			included[language] = all
		}
	}
	for language, files := range included {
		_, callers := e.Grader(e.p, language)
		for name, data := range files {
			names := []string{name}
			traits := e.traitsOf(name)
			if slices.Contains(callers, name) && traits.NeedsEntry && traits.ID == language {
				e.warn("Kattis keeps a submission's own name, so ask for solution%s", path.Ext(name))
				names = []string{"main" + path.Ext(name)}
				if path.Ext(name) == ".py" { // the format starts here, and problemtools at main.py
					names = append(names, "__main__.py")
				}
			}
			if len(e.p.Defines) > 0 && traits.HasHeaders {
				source, err := data.Normalised().Head(math.MaxInt64)
				e.check(err)
				data = problem.Text(string(e.withDefines(source)))
			}
			for _, name := range names {
				e.write(path.Join("include", cmp.Or(icpcCodes[language], language), name), data)
			}
		}
	}
}

// usedHeaders returns those that the author's solutions take from include_dirs, since a contestant's needs them too.
func (e *exporter) usedHeaders() map[string]problem.Data {
	headers := map[string]problem.Data{}
	if len(e.p.Include) == 0 {
		return headers
	}
	for _, s := range e.submissions() {
		l, err := e.List(e.p, s.Source)
		if err != nil {
			continue // writing the submissions reports it
		}
		for name, text := range headersOf(l, true) {
			headers[name] = problem.Text(string(text))
		}
	}
	return headers
}

// headersIn lists the headers in a folder. Some libraries give theirs no extension.
func headersIn(dir fs.FS) (names []string) {
	_ = fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // no build can read it either
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case lex.IsHeader(name) || path.Ext(name) == "":
			const start = "#include"
			head, err := problem.File(dir, name).Head(int64(len(start)))
			if err == nil && (lex.IsHeader(name) || string(head) == start) {
				names = append(names, name)
			}
		}
		return nil
	})
	return names
}
