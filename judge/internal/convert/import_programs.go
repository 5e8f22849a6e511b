package convert

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// nativeFolders gives the folder under submissions/ for an expected verdict.
var nativeFolders = map[problem.Verdict]string{
	problem.AC: "accepted", problem.WA: "wrong_answer", problem.TLE: "time_limit_exceeded",
	problem.MLE: "memory_limit_exceeded", problem.RE: "run_time_error",
}

const partial = "partially_accepted"

func (m *importer) copyPrograms() {
	copyAs := func(key string, src *problem.Source) {
		if src != nil {
			m.add(key, m.copyProgram(*src, key))
		}
	}
	reference := m.copySubmissions()
	copyAs("checker", m.p.Checker.Program)
	copyAs("interactor", m.p.Interactor())
	copyAs("generator", m.p.Generator)
	if reference != "" {
		m.add("reference", reference)
	} else {
		copyAs("reference", m.p.Reference)
	}
	m.copyValidators("validator", m.p.Validators)
	m.copyValidators("answer_validator", m.p.AnswerValidators)
	m.copyGenerators()
	m.copyGrader()
}

func (m *importer) copyGenerators() {
	m.generators = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(m.p.Generators)) {
		src := m.p.Generators[name]
		m.generators[name] = name
		if copied := path.Base(m.copyProgram(*src, "generators")); copied != path.Base(src.Path) {
			m.generators[name] = copied
		}
	}
}

// copyHeaders comes after every program has been copied.
func (m *importer) copyHeaders() {
	m.warnIf(len(m.unbuilt) > 0, "copied, but in no language that is set up here: %s", strings.Join(m.unbuilt, ", "))
	// In these formats the folders serve submissions too, which may include any header there.
	if m.p.Format == problem.Native || m.p.Format == "library-checker" {
		for _, dir := range m.p.Include {
			for _, name := range headersIn(dir) {
				text, err := fs.ReadFile(dir, name)
				if _, taken := m.headers[name]; m.check(err) && !taken {
					m.headers[name] = text
				}
			}
		}
	}
	m.addIf("include_dirs", []any{m.home + "/include"}, len(m.headers) > 0)
	m.writeFiles(m.home+"/include", m.headers)
}

func (m *importer) copyValidators(key string, sources []problem.Source) {
	names := lists.Map(sources, func(src problem.Source) string { return m.copyProgram(src, key+"s") })
	m.set(key, names, names != nil)
}

// copyGrader gives each language's files a folder, beside those for every language.
func (m *importer) copyGrader() {
	dir := m.home + "/grader"
	m.set("grader", dir, len(m.p.Grader) > 0)
	m.set("grader_is_library", true, m.p.GraderIsLibrary)
	for language, files := range m.p.Grader {
		for name, data := range files {
			if to := path.Join(dir, language, name); !m.drafted(to) {
				m.write(to, data)
			}
		}
	}
}

// copySubmissions returns the path of the one that is the reference, if one is.
func (m *importer) copySubmissions() (reference string) {
	var homeless []string
	var claims table // one for each submission of which more is stated than its folder
	for _, s := range m.p.Submissions {
		folder := nativeFolders[s.Want]
		stated, isStated := m.claimOf(s)
		if folder == "" && (s.Label == partial || m.solvesSomeGroups(s) || m.isPartial(stated)) {
			folder = partial
		} else if folder == "" {
			homeless = append(homeless, fmt.Sprintf("%s (%s)", s.Source.Name, s.Label))
			continue
		}
		name := m.copyProgram(s.Source, "submissions/"+folder)
		claims.addIf(folder+"/"+path.Base(name), stated.keys(), isStated && s.Want != problem.AC)
		m.Submissions++
		if m.p.Reference != nil && m.p.Reference.Name == s.Source.Name {
			reference = name
		}
	}
	m.addIf("submission", claims.keys, claims.keys != nil)
	m.leftOut("since no native folder expects the same", homeless)
	return reference
}

// keys returns those of the table [problem.ID.submission.NAME].
func (c claim) keys() []casefile.Key {
	var t table
	t.addIf("score", c.scoreValue(), c.score != nil)
	t.addIf("solves", c.solves, c.solves != nil)
	return t.keys
}

// isPartial reports whether a stated score is some of the groups' points, and not all.
func (m *importer) isPartial(c claim) bool {
	var total float64
	for _, g := range m.p.Groups {
		total += g.Points
	}
	return c.score != nil && slices.Min(c.score) > 0 && slices.Max(c.score) < total
}

// solvesSomeGroups reports whether a submission is expected to pass a group that has points, and to fail another.
func (m *importer) solvesSomeGroups(s problem.Submission) bool {
	var passes, fails bool
	for _, e := range s.Expected {
		if slices.ContainsFunc(m.p.Groups, func(g problem.Group) bool { return g.Name == e.Where && g.Points > 0 }) {
			passes = passes || slices.Equal(e.Permitted, []problem.Verdict{problem.AC})
			fails = fails || len(e.Required) > 0
		}
	}
	return passes && fails
}

func (m *importer) copyOnce(src problem.Source, dir string) string {
	if m.copies[src.Name] == "" {
		m.copies[src.Name] = m.copyProgram(src, dir)
	}
	return m.copies[src.Name]
}

// copyProgram copies a file or folder into dir, and returns its path in the set.
func (m *importer) copyProgram(src problem.Source, dir string) string {
	info, err := fs.Stat(src.FS, src.Path)
	if !m.check(err) {
		return ""
	}
	name := strings.TrimLeft(path.Base(src.Path), ".#")
	listing, err := m.List(m.p, src)
	switch {
	case errors.Is(err, runner.ErrBadSource):
		listing, m.unbuilt = new(runner.Listing), append(m.unbuilt, name)
		if _, err := m.List(m.p, problem.Source{FS: src.FS, Path: src.Path}); err == nil && !info.IsDir() {
			name += "." + src.Language // or Python 2 would pass for Python 3
		}
	case !m.check(err):
		return ""
	case listing.Language == "python2" && !info.IsDir():
		name = filename.Stem(name) + ".py2"
	case src.Language != "" && !info.IsDir():
		// The native format knows a language by the extension alone.
		name = filename.Stem(name) + path.Ext(listing.Sources[0])
	case !m.startsByItself(src):
		m.warn("%s may not start, as no key gives a folder's language or entry point; name its main file main",
			src.Name)
	}
	headers := headersOf(listing, info.IsDir())
	for file, text := range headers {
		if other, ok := m.headers[file]; ok && !bytes.Equal(other, text) && info.IsDir() {
			const clash = "%s and another program include different headers named %s; rename one"
			m.check(fmt.Errorf(clash, src.Name, file))
		} else if ok && !bytes.Equal(other, text) { // it takes its own along, in a folder
			to := unused(path.Join(m.home, dir, filename.Stem(name)), m.drafted)
			headers[name] = listing.Files[listing.Sources[0]]
			m.writeFiles(to, headers)
			return to
		}
	}
	maps.Copy(m.headers, headers)
	to := unused(path.Join(m.home, dir, name), m.drafted)
	m.copyTree(src, to)
	return to
}

// headersOf returns the files that a program needs besides its own file or folder.
func headersOf(listing *runner.Listing, isFolder bool) files {
	headers := files{}
	for file, text := range listing.Files {
		if top, below, _ := strings.Cut(file, "/"); slices.Contains(listing.Includes, top) {
			headers[below] = text
		} else if !isFolder && file != listing.Sources[0] {
			headers[file] = text
		}
	}
	return headers
}

// copyTree copies a program byte for byte, less its hidden files.
func (c *conversion) copyTree(src problem.Source, to string) {
	c.check(fs.WalkDir(src.FS, src.Path, func(name string, entry fs.DirEntry, err error) error {
		hidden := err == nil && name != src.Path && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil || hidden || entry.IsDir():
			return err
		case name == src.Path:
			c.write(to, problem.File(src.FS, name))
		default:
			if info, err := fs.Stat(src.FS, name); err == nil && info.Mode().IsRegular() { // a build sees no other
				c.writeCode(path.Join(to, strings.TrimPrefix(name, src.Path+"/")), problem.File(src.FS, name))
			}
		}
		return c.err
	}))
}
