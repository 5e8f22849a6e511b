package convert

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/problem"
)

// listing is a program's files, with what is known of its language.
type listing struct {
	*runner.Listing
	runner.LanguageTraits
}

// list reads a program in a form that builds elsewhere. No judge takes an
// include path and DOMjudge drops folders, so C and C++ are made flat.
func (e *exporter) list(src problem.Source) (listing, error) {
	read, err := e.List(e.p, src)
	if err != nil {
		return listing{}, err
	}
	l := listing{read, e.Traits(e.p, read.Language)}
	if l.Driver == "go" {
		maps.DeleteFunc(l.Files, func(name string, _ []byte) bool { return strings.HasSuffix(name, "_test.go") })
	}
	if l.Driver == "script" && l.Files["build"] == nil {
		l.Files["build"] = []byte("#!/bin/sh\n") // problemtools knows such a folder by it
	}
	if !l.HasHeaders {
		return l, nil
	}
	names, flat := map[string]string{}, files{}
	for _, name := range slices.Sorted(maps.Keys(l.Files)) {
		short := name
		if top, below, _ := strings.Cut(name, "/"); slices.Contains(l.Includes, top) {
			short = below
		}
		// An included source must not be compiled by itself too.
		if !slices.Contains(l.Sources, name) && e.Traits(e.p, e.Language(e.p, name)).HasHeaders {
			short += ".h"
		}
		names[name] = unused(portable(short), func(name string) bool { _, taken := flat[name]; return taken })
		flat[names[name]] = nil
	}
	for name, text := range l.Files {
		flat[names[name]] = withFlatIncludes(text, path.Dir(name), l.Includes, names)
	}
	for i, name := range l.Sources {
		l.Sources[i] = names[name]
		flat[names[name]] = e.withDefines(flat[names[name]])
	}
	l.Files = flat
	return l, nil
}

// withFlatIncludes has a source that lay in dir include files by their new names.
func withFlatIncludes(source []byte, dir string, includeDirs []string, newNames map[string]string) (flat []byte) {
	copied := 0
	for _, include := range lex.Includes(source) {
		dirs := includeDirs
		if include.Quoted {
			dirs = append([]string{dir}, dirs...)
		}
		for _, dir := range dirs {
			if name, ok := newNames[path.Join(dir, include.Name)]; ok {
				flat = fmt.Appendf(flat, `%s"%s"`, source[copied:include.Start], name)
				copied = include.End
				break
			}
		}
	}
	return append(flat, source[copied:]...)
}

// withDefines puts the problem's macros at the top of a source in C or C++, as a package has no flags.
func (e *exporter) withDefines(source []byte) []byte {
	var lines []byte
	for _, define := range e.p.Defines {
		lines = append(lines, lex.Define(define)...)
	}
	return append(lines, source...)
}

// writeProgram puts src in dir as one file if it can be, or else as a folder, and returns the path of that.
func (e *exporter) writeProgram(dir string, src problem.Source, l listing) (string, error) {
	name := dir + "/" + stemOf(src)
	// Java's file is named after its class.
	if len(l.Files) > 1 || len(l.Sources) != 1 || l.Driver == "java" {
		name = unused(name, e.drafted)
		return name, e.writeFiles(name, l.Files)
	}
	file := l.Sources[0]
	name = unused(name+path.Ext(file), e.drafted)
	return name, e.write(name, problem.Text(string(l.Files[file])))
}

func stemOf(src problem.Source) string {
	name := path.Base(src.Name)
	return portable(strings.TrimSuffix(name, path.Ext(name)))
}

// submissions returns the problem's own, and the reference.
func (e *exporter) submissions() []problem.Submission {
	all, reference := e.p.Submissions, e.p.Reference
	if reference != nil && !slices.ContainsFunc(all, func(s problem.Submission) bool { return s.Source.Name == reference.Name }) {
		all = append([]problem.Submission{{Source: *reference, Want: problem.AC}}, all...)
	}
	return all
}

func (e *exporter) writeSubmissions(ctx context.Context) error {
	var functions, homeless []string
	claims, entries := map[string]claim{}, map[string]string{} // by path under submissions/
	for _, s := range e.submissions() {
		l, err := e.list(s.Source)
		if err != nil && !errors.Is(err, runner.ErrBadSource) {
			return err
		} else if l.Listing != nil && l.Function {
			functions = append(functions, path.Base(s.Source.Name))
			continue
		}
		folder, err := e.folderFor(ctx, s)
		if err != nil {
			return err
		} else if folder == "" {
			homeless = append(homeless, s.Source.Name)
			continue
		}
		var name string
		if dir := "submissions/" + folder; l.Listing != nil {
			name, err = e.writeProgram(dir, s.Source, l)
		} else { // the other judge may know its language
			name = unused(dir+"/"+portable(path.Base(s.Source.Path)), e.drafted)
			err = e.copyTree(s.Source, name)
		}
		if err != nil {
			return err
		}
		if c, ok := e.claimOf(s); ok {
			claims[strings.TrimPrefix(name, "submissions/")] = c
		}
		// A folder of Python would start at __main__.py.
		if e.Modern && l.Listing != nil && len(l.Files) > 1 && path.Ext(l.Entry) == ".py" {
			entries[strings.TrimPrefix(name, "submissions/")] = l.Entry
		}
		e.Submissions++
	}
	e.leftOut("being functions", functions)
	e.leftOut("since no folder of a package expects the same", homeless)
	if !e.drafted("submissions/accepted") {
		e.warn("Kattis needs an accepted submission; add a whole program to submissions/accepted")
	}
	return e.writeExpectations(claims, entries)
}

// folderFor judges the submissions whose folder depends on what they score.
func (e *exporter) folderFor(ctx context.Context, s problem.Submission) (string, error) {
	if e.Modern && slices.Contains([]string{partial, "rejected", "brute_force"}, s.Label) {
		return "rejected", nil
	}
	verdict, lenient := s.Want, e.isLenient()
	if s.Label == partial && !lenient || verdict != problem.AC && lenient {
		program, err := e.Build(ctx, e.p, s.Source, runner.BuildOptions{})
		if errors.Is(err, runner.ErrNotInstalled) || errors.Is(err, runner.ErrBadSource) {
			return "", nil
		} else if err != nil {
			return "", err
		}
		report, err := e.task().Judge(ctx, program, runner.JudgeOptions{})
		if err != nil {
			return "", err
		}
		passed := func(g problem.GroupScore) bool { return g.Verdict == problem.AC }
		verdict = report.Verdict
		isWhole := verdict == problem.AC && report.Points >= report.Max
		if lenient && !isWhole && (report.Points > 0 || slices.ContainsFunc(report.Groups, passed)) {
			return partial, nil
		}
	}
	if verdict == problem.MLE {
		verdict = problem.RE // as the format sees it
	}
	return nativeFolders[verdict], nil
}
