package read

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// Reader fills in a problem from a tree. Each format's reader embeds one.
type Reader struct {
	*Tree
	P *problem.Problem
	// Written holds, by path, the files that the package's own tools would write before they build.
	Written map[string][]byte

	contents map[string][]byte          // of the sources that have been read, by path
	programs map[string]*problem.Source // by their files, so that each is built once
}

// NewReader starts from a problem that has the format's defaults.
func NewReader(t *Tree, p *problem.Problem) *Reader {
	return &Reader{
		Tree: t, P: p,
		Written: map[string][]byte{}, contents: map[string][]byte{}, programs: map[string]*problem.Source{},
	}
}

// Steps runs each in turn, until one fails.
func Steps(all ...func() error) error {
	for _, step := range all {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// Finish runs the steps, and returns the problem if its parts suit its kind.
func (r *Reader) Finish(all ...func() error) (*problem.Problem, error) {
	if err := Steps(all...); err != nil {
		return nil, err
	}
	return r.P, kind.CheckSettings(r.P)
}

// The next four tell of something without refusing the problem, from the mildest up.

// Warn tells of untidiness that leaves every result right.
func (r *Reader) Warn(format string, args ...any) {
	r.P.Warnings = append(r.P.Warnings, problem.Warningf(format, args...))
}

// Skip notes, once, a part of the package that does not run and that no verdict depends on.
func (r *Reader) Skip(format string, args ...any) {
	if part := fmt.Sprintf(format, args...); !slices.Contains(r.P.Skipped, part) {
		r.P.Skipped = append(r.P.Skipped, part)
	}
}

// MarkIncomplete says which cases are missing. The first reason is the one that is told.
func (r *Reader) MarkIncomplete(format string, args ...any) {
	r.P.Incomplete = cmp.Or(r.P.Incomplete, fmt.Sprintf(format, args...))
}

// AskFor withholds every verdict until the user has given the key's flag.
func (r *Reader) AskFor(key, format string, args ...any) {
	gap := problem.Gap{Level: problem.NoVerdicts, Reason: fmt.Sprintf(format, args...), Keys: []string{key}}
	r.P.Gaps = append(r.P.Gaps, gap)
}

// DefaultLimits apply where a problem states none.
var DefaultLimits = problem.Limits{Time: 10 * time.Second, Memory: 1 << 30, Output: 64 << 20}

// AddGraderFile adds a file that is built with each submission in a language, or with all if that is "".
func (r *Reader) AddGraderFile(language, name string, data problem.Data) {
	if r.P.Grader == nil {
		r.P.Grader = map[string]map[string]problem.Data{}
	}
	if r.P.Grader[language] == nil {
		r.P.Grader[language] = map[string]problem.Data{}
	}
	r.P.Grader[language][name] = data
}

// NameFiles sets the files that stand for stdin and stdout, as config names them.
func (r *Reader) NameFiles(config, input, output string) error {
	for _, name := range []string{input, output} {
		if name != "" && (name == "." || !fs.ValidPath(name) || strings.ContainsAny(name, "/\x00")) {
			return fmt.Errorf("%s: %q cannot be the input or output file; give a name with no folder", config, name)
		}
	}
	r.P.InputFile, r.P.OutputFile = input, output
	return nil
}

// RequireFiles leaves a submission only the named files, where it has no interactor to talk to.
func (r *Reader) RequireFiles() {
	if r.P.Talks() || r.P.IsOutputOnly() {
		r.P.InputFile, r.P.OutputFile = "", ""
	}
	r.P.RequireFiles = r.P.InputFile != "" || r.P.OutputFile != ""
}

// AddValidator takes the result of looking for a validator. Judging needs none, so a missing one does not stop it.
func (r *Reader) AddValidator(source *problem.Source, err error) {
	if err != nil {
		r.Skip("%v", err)
	} else {
		r.P.Validators = append(r.P.Validators, *source)
	}
}

// Verdicts is a set of verdicts; an empty one allows any.
type Verdicts = []problem.Verdict

// Also says which of our verdicts each of a format's own stands for, besides itself.
type Also map[problem.Verdict]problem.Verdict

// AddSubmission adds one, and returns it. The expectations are in the format's own verdicts.
func (r *Reader) AddSubmission(
	source *problem.Source, label string, all problem.Expectations, meanings ...Also,
) problem.Submission {
	s := problem.Submission{Source: *source, Label: label, Want: wanted(all)}
	for _, e := range all {
		for _, set := range []*[]problem.Verdict{&e.Permitted, &e.Required, &e.Overall} {
			for _, v := range *set {
				for _, other := range meanings {
					if other[v] != "" && !slices.Contains(*set, other[v]) {
						*set = append(slices.Clip(*set), other[v])
					}
				}
			}
		}
		s.Expected = append(s.Expected, e)
	}
	r.P.Submissions = append(r.P.Submissions, s)
	return s
}

func isAC(v problem.Verdict) bool { return v == problem.AC }

// wanted returns the one verdict that the expectations leave, if they do.
func wanted(all problem.Expectations) problem.Verdict {
	if slices.ContainsFunc(all, func(e problem.Expectation) bool { return e.NotPoints != nil }) {
		return ""
	}
	for _, e := range all {
		if len(e.Overall) == 1 && e.Groups == nil {
			return e.Overall[0]
		}
		if e.Cases != nil {
			continue
		}
		failures := slices.DeleteFunc(slices.Clone(e.Permitted), isAC)
		if len(e.Permitted) > 0 && len(failures) == 0 {
			return problem.AC
		}
		if len(failures) == 1 && (len(e.Permitted) == 1 || slices.Equal(e.Required, failures)) {
			return failures[0]
		}
	}
	return ""
}

// CasesWhere returns the names of the cases that pass the test.
func (r *Reader) CasesWhere(test func(problem.Case) bool) map[string]bool {
	names := map[string]bool{}
	for _, c := range r.P.Cases {
		if test(c) {
			names[c.Name] = true
		}
	}
	return names
}

// ExpectationOn returns e, as it is about one group's cases.
func (r *Reader) ExpectationOn(group string, e problem.Expectation) problem.Expectation {
	e.Where = group
	e.Cases = r.CasesWhere(func(c problem.Case) bool { return c.Group == group || slices.Contains(c.AlsoIn, group) })
	return e
}

// OlympiadAlso is for the tools that have no verdicts for too much output or memory.
var OlympiadAlso = Also{problem.WA: problem.OLE, problem.TLE: problem.OLE, problem.RE: problem.MLE}
