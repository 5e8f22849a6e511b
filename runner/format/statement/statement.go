// Package statement makes a problem of a statement: its samples are the cases, and it gives the limits and says how
// answers compare. The description of its input is read later, by whoever searches, as it is for any other format.
package statement

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/examples"
	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/format/plain"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// File is a page, or only some examples.
type File struct {
	Name string
	*page.Page
}

// Read parses a file, which has that name.
func Read(name string, text problem.Data) (File, error) {
	content, err := text.Normalised().Head(page.MaxBytes + 1)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return File{}, fmt.Errorf("cannot read %s: %v", name, pathErr.Err)
	} else if err != nil {
		return File{}, err
	}
	p, err := page.Parse(name, content)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	return File{name, p}, nil
}

var namedValue = text.Regexp(`(?:Input:|输入：)\s*\w+ = `)

// IsOfFunction reports whether its examples are a function's arguments, and not a program's input.
func (f File) IsOfFunction() bool {
	isPlain := func(s page.Sample) bool {
		return !strings.ContainsAny(s.Input, `["=`) && strings.Contains(strings.TrimSpace(s.Input), " ")
	}
	// LeetCode calls a problem with a hidden API interactive, but names the values in its examples.
	isInteractive := f.IsInteractive && !namedValue().MatchString(f.Text)
	isOfProgram := f.DescribesInput() || isInteractive || slices.ContainsFunc(f.Samples, isPlain)
	return !isOfProgram && examples.Has(problem.Text(f.Text))
}

// Examples returns the text to take a function's examples from.
func (f File) Examples() examples.Text {
	return examples.Text{Name: f.Name, Content: f.Text, HasLines: f.HasLines}
}

const noSamples = `%s has no samples that the judge can find; it looked for "Sample Input", for "Input" and ` +
	`"Output" under "Example", and for lines that start with "Input:" or "输入："` + "\n" +
	"save the problem's own page from the browser, or paste the whole of it as UTF-8"

// OpenProgram returns the problem of a statement whose solutions are whole programs.
func (f File) OpenProgram() (*problem.Problem, error) {
	p := plain.New("", nil)
	p.ID, p.Format = f.Name, problem.Page
	cases, err := f.Cases()
	if err != nil {
		return nil, err
	} else if cases == nil && !f.IsInteractive {
		return nil, text.Errorf(fs.ErrNotExist, noSamples, f.Name)
	}
	p.Cases = cases
	f.Apply(p)
	return p, nil
}

// Cases returns the samples. Those of an interactive problem only show a dialogue, so they are none.
func (f File) Cases() (cases []problem.Case, _ error) {
	for i, s := range f.Samples {
		if f.IsInteractive {
			break
		} else if s.IsJoined {
			return nil, fmt.Errorf("%s: the copy has run sample %d and its output together, so that nothing tells "+
				"where one ends; save the page as HTML instead", f.Name, i+1)
		}
		c := problem.Case{Name: fmt.Sprint("sample-", i+1), Sample: true, Input: problem.Text(s.Input)}
		if s.HasAnswer {
			c.Answer = problem.Text(s.Answer)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// Apply gives a problem of pairs or examples what the statement says of it.
func (f File) Apply(p *problem.Problem) {
	if !f.HasProse() {
		return
	}
	p.Title = cmp.Or(f.Title, p.Title)
	p.Statement = func() (io.ReadCloser, error) { return problem.Text(f.Markdown())() }
	keys := [][2]string{{"input_file", f.InputFile}, {"output_file", f.OutputFile}}
	if f.Time >= time.Millisecond {
		keys = append(keys, [2]string{"time_limit", fmt.Sprint(f.Time.Milliseconds(), "ms")})
	}
	if f.Memory > 0 {
		keys = append(keys, [2]string{"memory_limit", fmt.Sprint(f.Memory>>10, "KiB")})
	}
	for _, key := range keys {
		if trial := *p; key[1] != "" && native.SetKey(&trial, key[0], key[1]) == nil {
			*p = trial
		} else if key[1] != "" {
			p.Warnings = append(p.Warnings, problem.Warningf("%s: cannot use %s as the %s", f.Name, key[1], key[0]))
		}
	}
	if f.IsInteractive && p.Function == nil {
		const reason = "it is interactive, so it needs its site's testing tool or an interactor"
		p.Gaps = append(p.Gaps, problem.Gap{Level: problem.NoVerdicts, Reason: reason, Keys: []string{"interactor"}})
	}
	if p.Checker.Program == nil {
		compareBy(input.ReadAnswers(f.Page, p.Function != nil), p)
	}
}

func compareBy(a input.Answers, p *problem.Problem) {
	c := &p.Checker
	c.Tolerance, c.IgnoreCase = cmp.Or(a.Tolerance, c.Tolerance), a.AnyCase || c.IgnoreCase
	if p.Answers == problem.Near {
		p.Answers = "" // the page tells how near
	}
	lists, hasResult := 0, p.Function != nil && p.Function.Methods == nil
	if hasResult {
		_, result := p.Function.Types()
		_, lengths := result.Leaf()
		lists = len(lengths)
	}
	if a.AnyOrder && lists > 0 {
		c.FreeOrder = 1
	}
	lacksTolerance := c.Tolerance == 0 && !a.IsRounded && hasLongFractions(p.Cases)
	switch {
	case a.Several, lacksTolerance, a.AnyOrder && hasResult && lists == 0: // such as the letters of a string
		p.Answers = problem.SeveralAnswers
	case a.AnyOrder && lists != 1, a.IsSet && !a.AnyOrder && lists > 0: // the page does not say whose order is free
		p.Answers = problem.AnyOrder
	}
}

var longFraction = text.Regexp(`(?m)(?:^| )-?\d+\.\d{3,}(?: |$)`)

// hasLongFractions reports whether the answers are real numbers, which no site compares to the last digit.
func hasLongFractions(cases []problem.Case) bool {
	return slices.ContainsFunc(cases, func(c problem.Case) bool {
		if c.Answer == nil {
			return false
		}
		start, _ := c.Answer.Head(4096) // judging reports the error
		return longFraction().Match(start)
	})
}
