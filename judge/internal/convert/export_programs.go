package convert

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// listing is a program's files, with what is known of its language.
type listing struct {
	*runner.Listing
	runner.LanguageTraits
	source problem.Source
}

// list reads a program in a form that builds elsewhere. No judge takes an
// include path and DOMjudge drops folders, so C and C++ are made flat.
func (e *exporter) list(src problem.Source) (listing, error) {
	read, err := e.List(e.p, src)
	if err != nil {
		return listing{}, err
	}
	l := listing{read, e.Traits(e.p, read.Language), src}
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
		if !slices.Contains(l.Sources, name) && e.traitsOf(name).HasHeaders {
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
func withFlatIncludes(source []byte, dir string, includeDirs []string, newNames map[string]string) []byte {
	var splices []text.Splice
	for _, include := range lex.Includes(source) {
		dirs := includeDirs
		if include.Quoted {
			dirs = append([]string{dir}, dirs...)
		}
		for _, dir := range dirs {
			if name, ok := newNames[path.Join(dir, include.Name)]; ok {
				splices = append(splices, text.Splice{Start: include.Start, End: include.End, Text: `"` + name + `"`})
				break
			}
		}
	}
	return []byte(text.Spliced(string(source), splices))
}

// withDefines puts the problem's macros at the top of a source in C or C++, as a package has no flags.
func (e *exporter) withDefines(source []byte) []byte {
	var lines []byte
	for _, define := range e.p.Defines {
		lines = append(lines, lex.Define(define)...)
	}
	return append(lines, source...)
}

// writeProgram puts a program in dir as one file if it can be, or else as a folder, and returns the path of that.
func (e *exporter) writeProgram(dir string, l listing) string {
	name := dir + "/" + stemOf(l.source)
	// Java's file is named after its class.
	if len(l.Files) > 1 || len(l.Sources) != 1 || l.Driver == "java" {
		name = unused(name, e.drafted)
		e.writeFiles(name, l.Files)
		return name
	}
	file := l.Sources[0]
	name = unused(name+path.Ext(file), e.drafted)
	e.writeText(name, string(l.Files[file]))
	return name
}

func stemOf(src problem.Source) string { return portable(filename.Stem(src.Name)) }

// submissions returns the problem's own, and the reference.
func (e *exporter) submissions() []problem.Submission {
	all, reference := e.p.Submissions, e.p.Reference
	if reference != nil && !slices.ContainsFunc(all, func(s problem.Submission) bool { return s.Source.Name == reference.Name }) {
		all = append([]problem.Submission{{Source: *reference, Want: problem.AC}}, all...)
	}
	return all
}

func (e *exporter) writeSubmissions(ctx context.Context) {
	var functions, homeless, unstated []string
	rules := map[string]rule{} // by path under submissions/
	for _, s := range e.submissions() {
		l, err := e.list(s.Source)
		if !errors.Is(err, runner.ErrBadSource) {
			e.check(err)
		}
		isKnown := err == nil
		if isKnown && l.Function {
			functions = append(functions, path.Base(s.Source.Name))
			continue
		}
		var name string
		switch folder := e.folderFor(ctx, s); {
		case folder == "":
			homeless = append(homeless, s.Source.Name)
			continue
		case isKnown:
			name = e.writeProgram("submissions/"+folder, l)
		default: // the other judge may know its language
			name = unused("submissions/"+folder+"/"+portable(path.Base(s.Source.Path)), e.drafted)
			e.copyTree(s.Source, name)
		}
		name = strings.TrimPrefix(name, "submissions/")
		if c, ok := e.claimOf(s); ok && e.Modern && e.p.Scoring == problem.Points {
			rules[name] = e.ruleFor(c)
		} else if ok {
			unstated = append(unstated, name)
		}
		// A folder of Python would start at __main__.py.
		if r := rules[name]; e.Modern && isKnown && len(l.Files) > 1 && path.Ext(l.Entry) == ".py" {
			r.Entry = l.Entry
			rules[name] = r
		}
		e.Submissions++
	}
	e.leftOut("being functions", functions)
	e.leftOut("since no folder of a package expects the same", homeless)
	e.warnIf(!e.drafted("submissions/accepted"),
		"Kattis needs an accepted submission; add a whole program to submissions/accepted")
	slices.Sort(unstated)
	e.warnIf(unstated != nil, "the format can expect only a verdict, and no score or groups, of %s", strings.Join(unstated, ", "))
	e.writeRules(rules)
}

// folderFor judges the submissions whose folder depends on what they score.
func (e *exporter) folderFor(ctx context.Context, s problem.Submission) string {
	if e.Modern && slices.Contains([]string{partial, "rejected", "brute_force"}, s.Label) {
		return "rejected"
	}
	verdict, lenient := s.Want, e.isLenient()
	if e.err == nil && (s.Label == partial && !lenient || verdict != problem.AC && lenient) {
		program, err := e.task.Build(ctx, s.Source, runner.BuildOptions{})
		if errors.Is(err, runner.ErrNotInstalled) || errors.Is(err, runner.ErrBadSource) || !e.check(err) {
			return ""
		}
		report, err := e.task.Judge(ctx, program, runner.JudgeOptions{})
		if !e.check(err) {
			return ""
		}
		passed := func(g problem.GroupScore) bool { return g.Verdict == problem.AC }
		verdict = report.Verdict
		isWhole := verdict == problem.AC && report.Points >= report.Max
		if lenient && !isWhole && (report.Points > 0 || slices.ContainsFunc(report.Groups, passed)) {
			return partial
		}
	}
	if verdict == problem.MLE {
		verdict = problem.RE // as the format sees it
	}
	return nativeFolders[verdict]
}
