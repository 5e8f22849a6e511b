// Package report shows results: on a terminal, as JSON and in other formats. It
// is the only package that knows colour.
package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/fatih/color"
	"golang.org/x/term"

	"example.com/cpjudge/runner/problem"
)

// Printer writes results to stdout, and progress and warnings to stderr. Every
// string given to it as an argument is escaped, unless it is [Styled]. It is safe
// for concurrent use.
type Printer struct {
	out, err       io.Writer
	colour         bool
	colourOnStderr bool
	width          int
	live           bool // stderr is a terminal

	mu      sync.Mutex
	work    work
	failure error // the first in writing results
}

// Styled is text that is ready for the terminal.
type Styled string

// New returns a printer. colour is "auto", "always" or "never".
func New(out, err io.Writer, colour string) (*Printer, error) {
	p := &Printer{out: out, err: err, width: 100, colour: colour == "always"}
	if colour != "auto" && colour != "always" && colour != "never" {
		return nil, fmt.Errorf("--color cannot be %q; use auto, always or never", colour)
	}
	if width, ok := terminalWidth(err); ok {
		p.live, p.width = true, width
	}
	p.colourOnStderr = p.live && colour != "never" && (p.colour || os.Getenv("NO_COLOR") == "")
	if width, ok := terminalWidth(out); ok {
		p.colour, p.width = p.colour || colour == "auto" && os.Getenv("NO_COLOR") == "", width
	}
	return p, nil
}

func terminalWidth(w io.Writer) (int, bool) {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if width < 20 {
		width = 80
	}
	return width, err == nil
}

// Quiet returns a printer for use beside JSON: it shows progress and warnings, but no results.
func (p *Printer) Quiet() *Printer {
	return &Printer{out: io.Discard, err: p.err, width: p.width, live: p.live}
}

// OnStderr returns a printer for a command whose stdout is not its own: all that it says goes to stderr.
func (p *Printer) OnStderr() *Printer {
	return &Printer{out: p.err, err: p.err, colour: p.colourOnStderr, width: p.width, live: p.live}
}

func sprintf(format string, args []any) string {
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			args[i] = Escape(arg)
		case error:
			args[i] = Escape(arg.Error())
		}
	}
	return fmt.Sprintf(format, args...)
}

// Linef prints a line of results.
func (p *Printer) Linef(format string, args ...any) { p.write(p.out, sprintf(format, args)) }

// Notef prints a line on stderr.
func (p *Printer) Notef(format string, args ...any) { p.write(p.err, sprintf(format, args)) }

// Warnf prints a warning on stderr.
func (p *Printer) Warnf(format string, args ...any) {
	p.complain(p.lines("warning: "+fmt.Sprintf(format, args...), 2))
}

// endsInCommand is an error of several lines, whose last is a command.
type endsInCommand string

func (e endsInCommand) Error() string { return string(e) }

// Error prints an error, which may have several lines, on stderr.
func (p *Printer) Error(err error) {
	split := p.lines
	if _, ok := errors.AsType[endsInCommand](err); ok {
		split = p.linesBeforeCommand
	}
	p.complain(split("judge: "+err.Error(), 2))
}

func (p *Printer) complain(lines []string) {
	for i, line := range lines {
		p.Notef("%s%s", strings.Repeat("  ", min(i, 1)), line)
	}
}

// Text prints lines of results whole.
func (p *Printer) Text(text string) {
	for line := range strings.Lines(text) {
		p.Linef("%s", strings.TrimSuffix(line, "\n"))
	}
}

func (p *Printer) write(w io.Writer, line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	_, err := fmt.Fprintln(w, strings.TrimRight(line, " "))
	if w == p.out {
		p.failure = cmp.Or(p.failure, err)
	}
}

// WriteError returns the first error in writing results, if there was one.
func (p *Printer) WriteError() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.failure
}

func (p *Printer) paint(text string, attributes ...color.Attribute) Styled {
	if !p.colour {
		return Styled(Escape(text))
	}
	c := color.New(attributes...)
	c.EnableColor()
	return Styled(c.Sprint(Escape(text)))
}

func (p *Printer) bold(text string) Styled { return p.paint(text, color.Bold) }
func (p *Printer) dim(text string) Styled  { return p.paint(text, color.Faint) }

// tint gives text a verdict's colour.
func (p *Printer) tint(v problem.Verdict, text string) Styled {
	switch v {
	case problem.AC:
		return p.paint(text, color.FgGreen, color.Bold)
	case problem.WA:
		return p.paint(text, color.FgRed, color.Bold)
	case problem.TLE, problem.MLE, problem.OLE:
		return p.paint(text, color.FgYellow, color.Bold)
	case problem.RE, problem.CE:
		return p.paint(text, color.FgMagenta, color.Bold)
	case problem.JE:
		return p.paint(text, color.FgCyan, color.Bold)
	}
	return p.dim(text)
}

func (p *Printer) verdict(v problem.Verdict) Styled { return p.tint(v, string(v)) }

// verdictColumn is a verdict padded to the width of the longest.
func (p *Printer) verdictColumn(v problem.Verdict) Styled {
	return p.verdict(v) + Styled(strings.Repeat(" ", max(0, 4-len(v))))
}

// JSON writes a document on one line.
func JSON(w io.Writer, document any) error { return json.NewEncoder(w).Encode(document) }
