package report

import (
	"bytes"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

const (
	excerptLines = 6
	labelWidth   = 8
	indent       = "       "
	empty        = "(empty)"
)

// evidence shows up to n lines each of a resolved case and of what a program made of it.
func (p *Printer) evidence(of *problem.Problem, c problem.Case, r runner.Result, function bool, n int) {
	p.exchange(of, c, r, function, n)
	p.stderr(r.Usage.Stderr, false)
}

// exchange is evidence without the program's stderr.
func (p *Printer) exchange(of *problem.Problem, c problem.Case, r runner.Result, function bool, n int) {
	defer p.dialogue(r.Dialogue)
	if function && r.Verdict != problem.JE { // the text form may then be what is wrong
		p.call(of, c, r.Output)
		return
	}
	if input := start(c.Input, n); !of.Talks() || input[0] != empty {
		p.block("input", input)
	}
	if r.Excerpt != nil && r.DiffersAt != nil && c.Answer != nil {
		p.difference(c.Answer, r, n)
		return
	}
	if (r.Verdict == problem.WA || r.Verdict == problem.SKIP) && c.Answer != nil && !of.Talks() {
		p.block("answer", start(c.Answer, n))
	}
	if r.Verdict == problem.SKIP {
		n = 100
	}
	if r.Output != "" || r.Verdict == problem.WA && !of.Talks() {
		p.block("output", first(r.Output, r.OutputLines, n))
	}
}

// call shows a function's arguments and results as LeetCode does. The message tells of a result that cannot be shown so.
func (p *Printer) call(of *problem.Problem, c problem.Case, output string) {
	args, want := notation(of, c)
	if args == nil {
		args = []string{"(too large to show)"}
	}
	p.block("args", args)
	if want != "" {
		p.block("expected", []string{want})
	}
	if got := resultNotation(of, output); got != "" {
		p.block("returned", []string{got})
	} else if words := strings.Fields(output); len(words) == 1 { // such as <None>
		p.block("returned", words)
	}
}

func (p *Printer) dialogue(text string) {
	if text != "" {
		p.block("dialogue", splitLines(text))
	}
}

// block prints lines under a label, cut to the width.
func (p *Printer) block(label string, lines []string) {
	p.styledBlock(label, lists.Map(lines, func(line string) Styled { return fit(line, p.room()) }))
}

func (p *Printer) styledBlock(label string, lines []Styled) {
	for _, line := range lines {
		p.Linef(indent+"%s %s", p.dim(string(column(label, labelWidth))), line)
		label = ""
	}
}

// room is the width that is left beside a label.
func (p *Printer) room() int { return max(20, p.width-len(indent)-labelWidth-1) }

// start returns the first n lines of a text, and a line that counts the rest.
func start(data problem.Data, n int) []string {
	head, err := data.Head(64 << 10)
	if len(head) == 0 && err != nil {
		return []string{"(" + err.Error() + ")"}
	}
	var counter text.LineCounter
	_ = data.CopyTo(&counter) // what could be read is shown
	return first(string(head), counter.Count(), n)
}

// first is start for a text of which there are only the head and the number of lines.
func first(head string, count, n int) []string {
	if head == "" {
		return []string{empty}
	}
	shown := splitLines(head)
	if count <= len(shown) && len(shown) <= n+1 {
		return shown
	}
	shown = shown[:min(n, len(shown))]
	if rest := count - len(shown); rest > 0 {
		shown = append(shown, "… "+Count(rest, "more line"))
	}
	return shown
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
		args = append(args, signature.JSON(value))
		if p.Function.Methods == nil {
			args[i] = p.Function.Params[i].Name + " = " + args[i]
		}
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
	return signature.JSON(values[0])
}
