package program

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sync/errgroup"
	"golang.org/x/term"

	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
)

// Streams are where a program reads and writes as it runs.
type Streams struct {
	Stdin  io.Reader // nil is empty
	Stdout io.Writer
	Stderr io.Writer // nil joins it to Stdout
	// Terminal makes the program see a terminal as its stdout, so that it passes on each line at once.
	Terminal bool
}

// Stream runs a program once, on streams. The program holds only pipes, or a terminal of its
// own: with a descriptor of the user's it could change the file, or read the keyboard.
// It also returns the names of some files that the program left, which are gone.
func (h *Host) Stream(
	ctx context.Context, p *Program, args []string, limits problem.Limits, streams Streams,
) (_ Usage, left []string, _ error) {
	if err := p.cannotRun(); err != nil {
		return Usage{}, nil, err
	}
	const scratch, endless = 1 << 30, 1000 * time.Hour
	limits.Wall, limits.Output = endless, scratch // it may wait for somebody to type
	command := sandbox.Command{Args: args, Limits: BoxLimits(limits), Loose: true}
	command.Limits.Output = math.MaxInt64 - 1
	var files Files
	defer files.Close()
	boxed := p.Boxed(limits, files.Put(&command, p.Data))
	var copies errgroup.Group
	command.Stdin = files.inlet(streams.Stdin)
	if streams.Stderr == nil {
		command.Stdout = files.outlet(&copies, renamer{streams.Stdout, p}, streams.Terminal)
		command.Stderr = command.Stdout
	} else {
		command.Stdout = files.outlet(&copies, streams.Stdout, streams.Terminal)
		command.Stderr = files.outlet(&copies, renamer{streams.Stderr, p}, false)
	}
	if files.Err != nil {
		return Usage{}, nil, files.Err
	}
	slot, err := h.Pool.Acquire(ctx, boxed)
	if err != nil {
		return Usage{}, nil, err
	}
	defer slot.Release()
	usage, err := slot.Stream(ctx, boxed, command)
	files.Close()
	left = slices.DeleteFunc(usage.Left, func(name string) bool { return p.Data[name] != nil })
	return UsageOf(usage), left, cmp.Or(err, copies.Wait())
}

// inlet returns a pipe that is fed from a reader. A read of that may be left waiting when the run ends.
func (f *Files) inlet(from io.Reader) *os.File {
	r, w, err := sandbox.Pipe()
	if f.Err = cmp.Or(f.Err, err); err != nil {
		return nil
	}
	go func() {
		_, _ = io.Copy(w, cmp.Or(from, io.Reader(strings.NewReader("")))) // a program need not read it all
		w.Close()
	}()
	f.all = append(f.all, r)
	return r
}

// outlet returns a pipe or a terminal, and copies what is written there until it is closed.
func (f *Files) outlet(copies *errgroup.Group, to io.Writer, terminal bool) *os.File {
	open := sandbox.Pipe
	if terminal {
		open = openTerminal
	}
	r, w, err := open()
	if f.Err = cmp.Or(f.Err, err); err != nil {
		return nil
	}
	copies.Go(func() error {
		defer r.Close()
		_, err := io.Copy(to, struct{ io.Reader }{r})
		if failure, ok := errors.AsType[*os.PathError](err); ok && failure.Op == "read" {
			return nil // a terminal tells so of its end
		}
		return err
	})
	f.all = append(f.all, w)
	return w
}

// openTerminal returns one that passes its bytes on unchanged.
func openTerminal() (master, slave *os.File, err error) {
	if master, slave, err = pty.Open(); err != nil {
		return nil, nil, err
	}
	_, err = term.MakeRaw(int(slave.Fd()))
	return master, slave, err
}

// renamer is a writer that names the program's files as its author does.
type renamer struct {
	io.Writer
	program *Program
}

func (r renamer) Write(p []byte) (int, error) {
	_, err := io.WriteString(r.Writer, r.program.Rename(string(p)))
	return len(p), err
}
