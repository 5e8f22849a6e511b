package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

const (
	excerptLines = 6
	labelWidth   = 8
	indent       = "       "
)

// evidence shows up to n lines each of a resolved case and of what a program made of it.
func (p *Printer) evidence(of *problem.Problem, c problem.Case, r runner.Result, function bool, n int) {
	output := start(problem.Text(r.Output), n)
	if len(r.Output) >= 64<<10 && len(output) > n {
		output[n] = "…"
	}
	if args, want := notation(of, c); function && args != nil {
		p.block("args", args)
		if got := resultNotation(of, r.Output); got != "" {
			output = []string{got}
		}
		if want != "" {
			p.block("expected", []string{want})
		}
		if r.Output != "" {
			p.block("returned", output)
		}
	} else {
		p.block("input", start(c.Input, n))
		if r.Verdict == problem.WA && c.Answer != nil && of.Interactor == nil {
			p.block("answer", start(c.Answer, n))
		}
		if r.Verdict == problem.SKIP {
			output = start(problem.Text(r.Output), 100)
		}
		if r.Output != "" || r.Verdict == problem.WA && of.Interactor == nil {
			p.block("output", output)
		}
	}
	if r.Dialogue != "" {
		p.block("dialogue", splitLines(r.Dialogue))
	}
	if strings.TrimSpace(r.Usage.Stderr) != "" {
		p.block("stderr", lastWords(r.Usage.Stderr))
	}
}

// block prints lines under a label, cut to the width.
func (p *Printer) block(label string, lines []string) {
	for _, line := range lines {
		p.Linef(indent+"%s %s", p.dim(string(column(label, labelWidth))), fit(line, max(20, p.width-len(indent)-labelWidth-1)))
		label = ""
	}
}

// start returns the first n lines of a text, and a line that counts the rest.
func start(data problem.Data, n int) []string {
	r, err := data()
	if err != nil {
		return []string{"(" + err.Error() + ")"}
	}
	defer r.Close()
	head, _ := io.ReadAll(io.LimitReader(r, 64<<10)) // what could be read is shown
	if len(head) == 0 {
		return []string{"(empty)"}
	}
	count := lineCounter{}
	_, _ = io.Copy(&count, io.MultiReader(bytes.NewReader(head), r))
	lines := splitLines(string(head))
	if count.lines() == len(lines) && len(lines) <= n+1 {
		return lines
	}
	lines = lines[:min(n, len(lines))]
	if rest := count.lines() - len(lines); rest > 0 {
		lines = append(lines, "… "+Count(rest, "more line"))
	}
	return lines
}

type lineCounter struct {
	newlines int
	open     bool // the last line has no newline yet
}

func (c *lineCounter) Write(p []byte) (int, error) {
	if len(p) > 0 {
		c.newlines, c.open = c.newlines+bytes.Count(p, []byte("\n")), p[len(p)-1] != '\n'
	}
	return len(p), nil
}

func (c *lineCounter) lines() int {
	if c.open {
		return c.newlines + 1
	}
	return c.newlines
}

func splitLines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

// ends returns the first and last lines of a text: a crash explains itself at one end or the other.
func ends(text string, first, last int) []string {
	lines := splitLines(strings.Trim(text, "\n"))
	if len(lines) <= first+last+1 {
		return lines
	}
	return append(append(lines[:first:first], "…"), lines[len(lines)-last:]...)
}

// notation returns a case's arguments and result as LeetCode writes them, or
// nothing if the problem has no function or they are too large to show.
func notation(p *problem.Problem, c problem.Case) (args []string, result string) {
	const limit = 1 << 20
	if p.Function == nil || c.Input == nil {
		return nil, ""
	}
	text, err := c.Input.Head(limit)
	values, readErr := p.Function.ReadArgs(bytes.NewReader(text))
	if err != nil || readErr != nil || len(text) == limit {
		return nil, ""
	}
	for i, value := range values {
		args = append(args, fmt.Sprintf("%s = %s", p.Function.Params[i].Name, asJSON(value)))
	}
	return args, answerNotation(p, c.Answer)
}

func answerNotation(p *problem.Problem, answer problem.Data) string {
	if p.Function == nil || answer == nil {
		return ""
	}
	text, _ := answer.Head(1 << 20) // what is cut short does not parse
	return resultNotation(p, string(text))
}

func resultNotation(p *problem.Problem, text string) string {
	values, err := p.Function.ReadResults(strings.NewReader(text))
	if err != nil || len(values) != 1 {
		return ""
	}
	return asJSON(values[0])
}

func asJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a signature's values always encode
	return strings.TrimSpace(text.String())
}

// lastWords cuts a failed program's stderr to fit. Of AddressSanitizer's report, which
// ends in pages of shadow bytes, it keeps the error and the program's own frames.
func lastWords(stderr string) []string {
	_, report, found := strings.Cut(stderr, "ERROR: AddressSanitizer: ")
	if !found {
		return ends(stderr, 6, 8)
	}
	lines := splitLines(report)
	kind, _, _ := strings.Cut(lines[0], " on ")
	kept := []string{"AddressSanitizer: " + kind}
	for _, line := range lines[1:] {
		if strings.HasPrefix(line, "SUMMARY") || len(kept) == 12 {
			break
		} else if _, frame, ok := strings.Cut(line, " in "); ok && strings.HasPrefix(strings.TrimSpace(line), "#") {
			if !slices.ContainsFunc([]string{" ../", " (/", " /usr/"}, func(library string) bool { return strings.Contains(frame, library) }) {
				kept = append(kept, "  in "+frame)
			}
		} else if _, place, ok := strings.Cut(line, " is located "); ok {
			kept = append(kept, "the address is "+place)
		}
	}
	return kept
}
