// Package convert writes a problem in another format than it was read from:
// [Import] makes it a native problem, and [Export] an ICPC package. Both build
// their result beside its place and rename it there, so a failure leaves nothing.
// Before that they find their losses, which are all that could change a verdict or a score.
package convert

import (
	"cmp"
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
	task   *runner.Task     // of the problem as converted
	p      *problem.Problem // the task's
	losses []string
	// acceptsPartial says that p is accepted if any group passes, and isRescored that it lost its way of scoring.
	acceptsPartial, isRescored bool

	draft string // the folder being filled
	// err is the first failure in filling it. Nothing is written after that, so the steps need not return errors.
	err error
}

func newConversion(task *runner.Task, id, path string) conversion {
	result := Result{Problem: id, Path: filepath.Clean(path), Warnings: []string{}}
	return conversion{Runner: task.Runner, task: task, p: task.Problem, Result: result}
}

// change replaces the problem by a copy that edit has suited to the new format. Nothing else changes a problem.
func (c *conversion) change(edit func(p *problem.Problem)) {
	p := c.p.WithCases(slices.Clone(c.p.Cases))
	edit(p)
	c.task, c.p = c.task.For(p), p
}

// check records an error, if it is the first, and reports whether all is still well.
func (c *conversion) check(err error) bool {
	c.err = cmp.Or(c.err, err)
	return c.err == nil
}

// writeResult has fill make the draft, which then becomes the folder or zip of the result.
func (c *conversion) writeResult(ctx context.Context, fill func(context.Context)) (*Result, error) {
	err := inPlaceOf(c.Path, func(draft string) error {
		c.draft = draft
		fill(ctx)
		return cmp.Or(c.err, ctx.Err())
	})
	return &c.Result, err
}

func (c *conversion) warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(c.Warnings, text) {
		c.Warnings = append(c.Warnings, text)
	}
}

func (c *conversion) warnIf(matters bool, format string, args ...any) {
	if matters {
		c.warn(format, args...)
	}
}

// leftOut warns of all the names at once, if there are any.
func (c *conversion) leftOut(why string, names []string) {
	c.warnIf(len(names) > 0, "left out, %s: %s", why, strings.Join(names, ", "))
}

// write makes a file in the draft. It never replaces one.
func (c *conversion) write(name string, data problem.Data) { c.writeAs(name, data, 0o666) }

func (c *conversion) writeText(name, text string) { c.write(name, problem.Text(text)) }

// writeCode is write for a program's file, which may have to be executable.
func (c *conversion) writeCode(name string, data problem.Data) {
	head, _ := data.Head(4) // writing reports the same failure
	base, mode := filepath.Base(name), os.FileMode(0o666)
	if base == "build" || base == "run" || strings.HasPrefix(string(head), "#!") || string(head) == "\x7fELF" {
		mode = 0o777
	}
	c.writeAs(name, data, mode)
}

func (c *conversion) writeAs(name string, data problem.Data, mode os.FileMode) {
	path := filepath.Join(c.draft, name)
	if c.err != nil || !c.check(os.MkdirAll(filepath.Dir(path), 0o777)) {
		return
	}
	from, err := data()
	if err != nil {
		c.check(fmt.Errorf("%s: %w", name, err))
		return
	}
	defer from.Close()
	to, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if c.check(err) {
		_, err = io.Copy(to, from)
		c.check(errors.Join(err, to.Close()))
	}
}

// files is a program's text, by file name.
type files map[string][]byte

func (c *conversion) writeFiles(dir string, all files) {
	for name, text := range all {
		c.writeCode(dir+"/"+name, problem.Text(string(text)))
	}
}

// madeCases returns all the problem's cases with their data made, or none after a failure.
func (c *conversion) madeCases(ctx context.Context) (cases []problem.Case) {
	if c.err != nil {
		return nil
	}
	tests, err := c.task.Tests(ctx)
	c.check(err)
	for _, test := range tests {
		test.Generate = nil
		cases = append(cases, test.Case)
	}
	return cases
}

// judged leaves out the cases that nothing could judge, and counts the others for the result.
func (c *conversion) judged(cases []problem.Case) []problem.Case {
	cases = slices.DeleteFunc(slices.Clone(cases), c.isUnjudged)
	c.Cases = len(cases)
	return cases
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

func (c *conversion) traitsOf(file string) runner.LanguageTraits {
	return c.Traits(c.p, c.Language(c.p, file))
}
