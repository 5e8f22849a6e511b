// Package convert writes a problem in another format than it was read from:
// [Import] makes it a native problem, and [Export] an ICPC package. Both build
// their result beside its place and rename it there, so a failure leaves nothing.
// Before that they find their losses, which are all that could change a verdict or a score.
package convert

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Result says what a conversion wrote.
type Result struct {
	Problem     string `json:"problem"`
	Path        string `json:"path"`
	Cases       int    `json:"cases"`
	Submissions int    `json:"submissions"`
	// IsHandout means that only the samples were written, and Cases counts those.
	IsHandout bool `json:"-"`
	// Warnings name the losses that were accepted, and what else was left out.
	Warnings []string `json:"warnings"`
}

// conversion is what both directions share.
type conversion struct {
	*runner.Runner
	Result
	original *runner.Task
	p        *problem.Problem // a variant of its problem, with what has been changed to suit the new format
	draft    string           // the folder being filled
	losses   []string
	// acceptsPartial says that p is accepted if any group passes, and isRescored that it lost its way of scoring.
	acceptsPartial, isRescored bool
}

func newConversion(task *runner.Task, id, path string) conversion {
	result := Result{Problem: id, Path: path, Warnings: []string{}}
	return conversion{Runner: task.Runner, original: task, p: task.Problem, Result: result}
}

func (c *conversion) task() *runner.Task { return c.original.For(c.p) }

func (c *conversion) warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(c.Warnings, text) {
		c.Warnings = append(c.Warnings, text)
	}
}

// leftOut warns of all the names at once, if there are any.
func (c *conversion) leftOut(why string, names []string) {
	if len(names) > 0 {
		c.warn("left out, %s: %s", why, strings.Join(names, ", "))
	}
}

// write makes a file in the draft. It never replaces one.
func (c *conversion) write(name string, data problem.Data) error {
	return c.writeAs(name, data, 0o666)
}

// writeCode is write for a program's file, which may have to be executable.
func (c *conversion) writeCode(name string, data problem.Data) error {
	head, _ := data.Head(4) // writing reports the same failure
	if base := filepath.Base(name); base == "build" || base == "run" || strings.HasPrefix(string(head), "#!") || string(head) == "\x7fELF" {
		return c.writeAs(name, data, 0o777)
	}
	return c.write(name, data)
}

func (c *conversion) writeAs(name string, data problem.Data, mode os.FileMode) error {
	path := filepath.Join(c.draft, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	from, err := data()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer from.Close()
	to, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

// files is a program's text, by file name.
type files map[string][]byte

func (c *conversion) writeFiles(dir string, all files) error {
	for name, text := range all {
		if err := c.writeCode(dir+"/"+name, problem.Text(string(text))); err != nil {
			return err
		}
	}
	return nil
}

// materialise returns the cases with their data made, but for those that keep
// excuses. It leaves out the cases that nothing could judge.
func (c *conversion) materialise(ctx context.Context, keep func(problem.Case) bool) ([]problem.Case, error) {
	cases := slices.Clone(c.p.Cases)
	if wanted := slices.DeleteFunc(slices.Clone(cases), keep); len(wanted) > 0 {
		made, err := c.original.For(c.p.WithCases(wanted)).Tests(ctx)
		if err != nil {
			return nil, err
		}
		for i := range cases {
			if !keep(cases[i]) {
				cases[i], made = made[0].Case, made[1:]
				cases[i].Generate = nil
			}
		}
	}
	cases = slices.DeleteFunc(cases, c.isUnjudged)
	c.Cases = len(cases)
	return cases, nil
}

// isUnjudged reports whether a case lacks the answer that it needs, and that no reference can make.
func (c *conversion) isUnjudged(one problem.Case) bool {
	return !one.BringsAnswer() && !c.p.MakesAnswers() && c.p.NeedsAnswers()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (c *conversion) drafted(name string) bool { return exists(filepath.Join(c.draft, name)) }
