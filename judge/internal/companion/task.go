// Package companion receives problems from the Competitive Companion browser
// extension, and makes each a native problem.
package companion

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// Task is a problem as the extension sends it.
type Task struct {
	Name, Group, URL string
	TimeLimit        float64 // ms
	MemoryLimit      float64 // MB
	Interactive      bool
	Tests            []struct{ Input, Output string }
	Input, Output    stream
}

type stream struct{ Type, FileName, Pattern string }

const (
	maxSamples = 1000
	maxName    = 2000 // bytes of a name or URL

	// These stand in for limits that were not sent. They are generous, so that a guess fails no solution.
	ampleTime, ampleMemory = 10 * time.Second, 2 << 30
)

// parse reads a request's body, with or without the line that port 4243 gets first.
func parse(body []byte) (t Task, err error) {
	body = bytes.TrimPrefix(bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))), []byte("json"))
	switch err = json.Unmarshal(body, &t); {
	case err != nil:
		return t, fmt.Errorf("the body is not the extension's JSON: %w", err)
	case strings.TrimSpace(t.Name) == "":
		return t, errors.New("the problem has no name")
	case len(t.Tests) > maxSamples || max(len(t.Name), len(t.URL)) > maxName:
		return t, fmt.Errorf("a problem may have %d samples, and %d bytes in its name or URL", maxSamples, maxName)
	}
	t.Name = strings.Join(strings.Fields(t.Name), " ")
	return t, nil
}

// draft is a task on its way to being a problem.
type draft struct {
	problem.Problem
	notes []string // what the user must know before trusting a verdict
}

func (d *draft) note(format string, args ...any) {
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
}

// hasLeeway matches what sites often compare loosely. The extension does not say whether this one does.
var hasLeeway = text.Regexp(`\d\.\d|[A-Za-z]`)

func (t Task) draft() *draft {
	d := &draft{Problem: problem.Problem{
		ID: t.Name, Title: t.Name, URL: t.URL, Format: problem.Native,
		Protocol: "testlib", Scoring: problem.PassFail, Checker: problem.Checker{Name: "tokens"},
	}}
	var err error
	if d.Limits.Time, err = problem.ParseTime(fmt.Sprint(math.Round(t.TimeLimit), "ms")); err != nil {
		d.Limits.Time = ampleTime
		d.note("no usable time limit was sent, so it is %v", ampleTime)
	}
	if d.Limits.Memory, err = problem.ParseSize(fmt.Sprint(math.Round(t.MemoryLimit))); err != nil {
		d.Limits.Memory = ampleMemory
		d.note("no usable memory limit was sent, so it is %d MiB", ampleMemory>>20)
	}
	d.InputFile, d.OutputFile = d.fileOf(t.Input, "input", "stdin"), d.fileOf(t.Output, "output", "stdout")
	// For RoboContest the extension sends the headings of the samples, which state no rule.
	isRule := !t.Interactive && !strings.Contains(t.URL, "robocontest.uz/")
	d.RequireFiles = isRule && d.InputFile != "" && d.OutputFile != ""
	var dialogues strings.Builder
	for i, test := range t.Tests {
		if t.Interactive {
			fmt.Fprintf(&dialogues, "\n## Sample %d\n\nRead:\n\n```\n%s```\n\nWritten:\n\n```\n%s```\n", i+1, test.Input, test.Output)
			continue
		}
		d.Cases = append(d.Cases, problem.Case{
			Name: fmt.Sprint("sample-", i+1), Sample: true,
			Input: problem.Text(test.Input).Normalised(), Answer: problem.Text(test.Output).Normalised(),
		})
		if hasLeeway().MatchString(test.Output) {
			d.Answers = problem.Near
		}
	}
	switch {
	case t.Interactive:
		d.note("it is interactive, so its samples are no cases; " +
			"give the site's testing tool with --tool, or set interactor in problems.toml")
	case len(t.Tests) == 0:
		d.note("no samples were sent; add some with judge add")
	}
	statement := fmt.Sprintf("# %s\n\n%s\n\n%s\n", t.Name, t.Group, t.URL)
	for _, note := range d.notes {
		statement += "\nNote: " + note + ".\n"
	}
	d.Statement = problem.Text(statement + dialogues.String())
	return d
}

// fileOf returns the file that stands for a standard stream, if one can.
func (d *draft) fileOf(s stream, role, standard string) string {
	switch {
	case s.Type == "" || s.Type == standard:
	case s.Type == "regex":
		d.note("the site finds the %s file by the pattern %.80q; here a solution must use %s", role, s.Pattern, standard)
	case regexp.MustCompile(`^[\pL\pN_][\pL\pN_.+-]{0,59}$`).MatchString(s.FileName) && !strings.EqualFold(s.FileName, d.InputFile):
		return s.FileName
	default:
		d.note("%.80q cannot name the %s file; here a solution must use %s", cmp.Or(s.FileName, s.Type), role, standard)
	}
	return ""
}
