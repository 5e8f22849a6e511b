package convert

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// nativeFolders gives the folder under submissions/ for an expected verdict.
var nativeFolders = map[problem.Verdict]string{
	problem.AC: "accepted", problem.WA: "wrong_answer", problem.TLE: "time_limit_exceeded",
	problem.MLE: "memory_limit_exceeded", problem.RE: "run_time_error",
}

const partial = "partially_accepted"

func (m *importer) copyPrograms() error {
	reference, err := m.copySubmissions()
	if err != nil {
		return err
	}
	for _, role := range []struct {
		key    string
		source *problem.Source
	}{{"checker", m.p.Checker.Program}, {"interactor", m.p.Interactor()}, {"generator", m.p.Generator}, {"reference", m.p.Reference}} {
		if role.key == "reference" && reference != "" {
			m.add(role.key, reference)
		} else if role.source != nil {
			name, err := m.copyProgram(*role.source, role.key)
			if err != nil {
				return err
			}
			m.add(role.key, name)
		}
	}
	if err := cmp.Or(m.copyValidators("validator", m.p.Validators), m.copyValidators("answer_validator", m.p.AnswerValidators)); err != nil {
		return err
	}
	return cmp.Or(m.copyGenerators(), m.copyGrader())
}

func (m *importer) copyGenerators() error {
	m.generators = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(m.p.Generators)) {
		src := m.p.Generators[name]
		to, err := m.copyProgram(*src, "generators")
		if err != nil {
			return err
		}
		m.generators[name] = name
		if path.Base(to) != path.Base(src.Path) {
			m.generators[name] = path.Base(to)
		}
	}
	return nil
}

// copyHeaders comes after every program has been copied.
func (m *importer) copyHeaders() error {
	if len(m.unbuilt) > 0 {
		m.warn("copied, but in no language that is set up here: %s", strings.Join(m.unbuilt, ", "))
	}
	// In these formats the folders serve submissions too, which may include any header there.
	if m.p.Format == problem.Native || m.p.Format == "library-checker" {
		for _, dir := range m.p.Include {
			for _, name := range headersIn(dir) {
				text, err := fs.ReadFile(dir, name)
				if err != nil {
					return err
				}
				if _, taken := m.headers[name]; !taken {
					m.headers[name] = text
				}
			}
		}
	}
	if len(m.headers) > 0 {
		m.add("include_dirs", []any{m.home + "/include"})
	}
	return m.writeFiles(m.home+"/include", m.headers)
}

func (m *importer) copyValidators(key string, sources []problem.Source) error {
	var names []string
	for _, src := range sources {
		name, err := m.copyProgram(src, key+"s")
		if err != nil {
			return err
		}
		names = append(names, name)
	}
	m.set(key, names, names != nil)
	return nil
}

// copyGrader gives each language's files a folder, beside those for every language.
func (m *importer) copyGrader() error {
	dir := m.home + "/grader"
	m.set("grader", dir, len(m.p.Grader) > 0)
	m.set("grader_is_library", true, m.p.GraderIsLibrary)
	for language, files := range m.p.Grader {
		for name, data := range files {
			if to := path.Join(dir, language, name); !m.drafted(to) {
				if err := m.write(to, data); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// copySubmissions returns the path of the one that is the reference, if one is.
func (m *importer) copySubmissions() (reference string, err error) {
	var homeless []string
	for _, s := range m.p.Submissions {
		folder := nativeFolders[s.Want]
		stated, isStated := m.claimOf(s)
		if folder == "" && (s.Label == partial || m.solvesSomeGroups(s) || m.isPartial(stated)) {
			folder = partial
		} else if folder == "" {
			homeless = append(homeless, fmt.Sprintf("%s (%s)", s.Source.Name, s.Label))
			continue
		}
		name, err := m.copyProgram(s.Source, "submissions/"+folder)
		if err != nil {
			return "", err
		}
		if isStated && s.Want != problem.AC {
			m.addClaim(folder+"/"+path.Base(name), stated)
		}
		if m.Submissions++; m.p.Reference != nil && m.p.Reference.Name == s.Source.Name {
			reference = name
		}
	}
	if m.claims != nil {
		m.add("submission", m.claims)
	}
	m.leftOut("since no native folder expects the same", homeless)
	return reference, nil
}

// addClaim makes the table [problem.ID.submission.NAME].
func (m *importer) addClaim(name string, c claim) {
	var keys []casefile.Key
	if c.score != nil {
		keys = append(keys, casefile.Key{Name: "score", Value: c.scoreValue()})
	}
	if c.solves != nil {
		keys = append(keys, casefile.Key{Name: "solves", Value: c.solves})
	}
	m.claims = append(m.claims, casefile.Key{Name: name, Value: keys})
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

func (m *importer) copyOnce(src problem.Source, dir string) (name string, err error) {
	if m.copies[src.Name] == "" {
		m.copies[src.Name], err = m.copyProgram(src, dir)
	}
	return m.copies[src.Name], err
}

// copyProgram copies a file or folder into dir, and returns its path in the set.
func (m *importer) copyProgram(src problem.Source, dir string) (string, error) {
	info, err := fs.Stat(src.FS, src.Path)
	if err != nil {
		return "", err
	}
	name := strings.TrimLeft(path.Base(src.Path), ".#")
	listing, err := m.List(m.p, src)
	switch {
	case errors.Is(err, runner.ErrBadSource):
		listing, m.unbuilt = new(runner.Listing), append(m.unbuilt, name)
		if _, err := m.List(m.p, problem.Source{FS: src.FS, Path: src.Path}); err == nil && !info.IsDir() {
			name += "." + src.Language // or Python 2 would pass for Python 3
		}
	case err != nil:
		return "", err
	case listing.Language == "python2" && !info.IsDir():
		name = stem(name) + ".py2"
	case src.Language != "" && !info.IsDir():
		// The native format knows a language by the extension alone.
		name = stem(name) + path.Ext(listing.Sources[0])
	case !m.startsByItself(src):
		m.warn("%s may not start, as no key gives a folder's language or entry point; name its main file main", src.Name)
	}
	headers := headersOf(listing, info.IsDir())
	for file, text := range headers {
		if other, ok := m.headers[file]; ok && !bytes.Equal(other, text) && info.IsDir() {
			return "", fmt.Errorf("%s and another program include different headers named %s; rename one", src.Name, file)
		} else if ok && !bytes.Equal(other, text) { // it takes its own along, in a folder
			to := unused(path.Join(m.home, dir, stem(name)), m.drafted)
			headers[name] = listing.Files[listing.Sources[0]]
			return to, m.writeFiles(to, headers)
		}
	}
	maps.Copy(m.headers, headers)
	to := unused(path.Join(m.home, dir, name), m.drafted)
	return to, m.copyTree(src, to)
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
func (c *conversion) copyTree(src problem.Source, to string) error {
	return fs.WalkDir(src.FS, src.Path, func(name string, entry fs.DirEntry, err error) error {
		hidden := err == nil && name != src.Path && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil || hidden || entry.IsDir():
			return err
		case name == src.Path:
			return c.write(to, problem.File(src.FS, name))
		}
		if info, err := fs.Stat(src.FS, name); err != nil || !info.Mode().IsRegular() {
			return nil // a build does not see it either
		}
		return c.writeCode(path.Join(to, strings.TrimPrefix(name, src.Path+"/")), problem.File(src.FS, name))
	})
}
