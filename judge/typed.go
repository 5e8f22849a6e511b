package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"example.com/cpjudge/runner/problem"
)

// maxTypedLine is the length, with its newline, at which Linux's terminals cut a line and say nothing.
const maxTypedLine = 4096

func atTerminal() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

// typing is a text that the user types.
type typing struct {
	what string
	mu   sync.Mutex
	text strings.Builder
}

func (t *typing) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func (t *typing) isBlank() bool { return strings.TrimSpace(t.String()) == "" }

// read goes on to the end, even after a line that was cut, so that the rest of a paste does not reach the shell.
func (t *typing) read() (cut error) {
	for in := bufio.NewReader(os.Stdin); ; {
		line, err := in.ReadString('\n')
		t.mu.Lock()
		t.text.WriteString(line)
		t.mu.Unlock()
		if len(line) == maxTypedLine {
			cut = fmt.Errorf("the terminal cut a line of %s at %d characters; give it in a file", t.what, maxTypedLine-1)
		}
		if err == io.EOF {
			return cut
		} else if err != nil {
			return err
		}
	}
}

// ask reads a text from the terminal.
func (a *app) ask(ctx context.Context, what string) (problem.Data, error) {
	a.out.Notef("type %s, then Ctrl-D on a line of its own", what)
	t := &typing{what: what}
	a.typed = append(a.typed, t)
	return untilInterrupted(ctx, func() (problem.Data, error) {
		err := t.read()
		return problem.Text(t.String()), err
	})
}

// keepTyped saves what was typed for a command that failed, and says where.
func (a *app) keepTyped() {
	for _, t := range a.typed {
		if t.isBlank() {
			continue
		}
		file, err := os.CreateTemp("", "judge-typed-*.txt")
		if err == nil {
			_, err = file.WriteString(t.String())
			err = cmp.Or(err, file.Close())
		}
		if err != nil {
			a.out.Warnf("cannot keep %s that you typed: %v", t.what, err)
		} else {
			a.out.Notef("%s that you typed is kept in %s", t.what, file.Name())
		}
	}
}
