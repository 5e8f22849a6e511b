package report

import (
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Exec shows a program that runs on the user's own streams. All that the judge has to say goes to stderr.
type Exec struct {
	p              *Printer
	stdout, stderr *os.File
	screen         *screen // nil unless one of them is a terminal
}

// Exec returns the view, and takes the progress line away.
func (p *Printer) Exec(stdout, stderr *os.File) *Exec {
	p.EndProgress()
	return &Exec{p: p.OnStderr(), stdout: stdout, stderr: stderr}
}

// Streams returns where the program is to read and write. A terminal gets its text escaped, and anything else its very bytes.
func (v *Exec) Streams(stdin io.Reader) runner.Streams {
	streams := runner.Streams{Stdin: stdin, Stdout: v.stdout, Stderr: v.stderr, Terminal: term.IsTerminal(int(v.stdout.Fd()))}
	if term.IsTerminal(int(v.stderr.Fd())) {
		v.screen = &screen{to: v.stderr}
		streams.Stderr = v.screen
	}
	if streams.Terminal && v.screen != nil {
		streams.Stderr = nil // so that the two keep their order
	}
	if streams.Terminal {
		v.screen = &screen{to: v.stdout}
		streams.Stdout = v.screen
	}
	return streams
}

// End prints how the run ended.
func (v *Exec) End(program *runner.Program, usage runner.Usage, outcome problem.Outcome) {
	if v.screen != nil {
		v.screen.endLine()
	}
	p := v.p
	if outcome.Verdict == problem.CE {
		p.paragraph("", strings.Join(ends(outcome.Message, 30, 4), "\n"))
	}
	if outcome.Verdict != problem.AC {
		p.likelyBugs(program)
	}
	for _, advice := range program.Advice(outcome.Verdict, usage) {
		p.paragraph("", advice)
	}
	figures := []Styled{Styled(Duration(usage.CPU) + " CPU"), Styled(Duration(usage.Wall) + " wall"), Styled(Size(usage.Memory))}
	switch outcome.Verdict {
	case problem.AC:
		p.parts(figures)
	case problem.CE:
		p.Linef("%s", p.verdict(problem.CE))
	default:
		p.parts(append([]Styled{p.verdict(outcome.Verdict) + " " + Styled(Escape(outcome.Message))}, figures...))
	}
}

// screen is a writer that escapes all but line ends, as the text comes.
type screen struct {
	to      io.Writer
	pending string // the start of a character, or a CR that may be half a line end
	midLine bool
}

func (s *screen) Write(p []byte) (int, error) {
	text := strings.ReplaceAll(s.pending+string(p), "\r\n", "\n")
	whole := len(strings.TrimSuffix(text, "\r"))
	for i := max(0, len(text)-utf8.UTFMax+1); i < whole; i++ {
		if !utf8.FullRuneInString(text[i:]) {
			whole = i
		}
	}
	s.pending = text[whole:]
	return len(p), s.show(text[:whole])
}

func (s *screen) show(text string) error {
	if text == "" {
		return nil
	}
	lines := lists.Map(strings.Split(text, "\n"), Escape)
	s.midLine = !strings.HasSuffix(text, "\n")
	_, err := io.WriteString(s.to, strings.Join(lines, "\n"))
	return err
}

func (s *screen) endLine() {
	if s.midLine || s.pending != "" {
		_ = s.show(s.pending + "\n") // the run has shown whether it can be written to
	}
}
