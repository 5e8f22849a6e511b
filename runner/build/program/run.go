package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/slots"
)

// Command is one run of a program, outside any case.
type Command struct {
	Args   []string
	Env    []string                // further variables, as NAME=VALUE
	Dir    string                  // if set, it starts in this folder, which some of Files must be in
	Stdin  problem.Data            // nil is empty
	Stdout io.Writer               // gets the output once the run has ended; nil discards it
	Stderr io.Writer               // if set, gets all of stderr likewise
	Limits problem.Limits          // those that are zero are taken from OwnLimits
	Files  map[string]problem.Data // for the working folder
	// Outputs name files. The first that the program leaves is its output, in place of stdout.
	Outputs []string
	Start   Start
}

// script returns one that sets Env and Dir, if there are any, since a box has the same for all its runs.
func (c Command) script() string {
	var steps []string
	if c.Env != nil {
		steps = append(steps, "export "+shellquote.Join(c.Env...))
	}
	if c.Dir != "" {
		steps = append(steps, "cd "+shellquote.Join("./"+c.Dir))
	}
	if steps == nil {
		return ""
	}
	return strings.Join(append(steps, `exec "$@"`), " && ")
}

// Run runs a program once, on a slot.
func (h *Host) Run(ctx context.Context, p *Program, c Command) (Usage, error) {
	if err := p.cannotRun(); err != nil {
		return Usage{}, err
	}
	limits := problem.Limits{
		Time:   cmp.Or(c.Limits.Time, OwnLimits.Time),
		Wall:   c.Limits.Wall,
		Memory: max(cmp.Or(c.Limits.Memory, OwnLimits.Memory), sandbox.MinMemory),
		Output: cmp.Or(c.Limits.Output, OwnLimits.Output),
	}
	var files Files
	defer files.Close()
	command := sandbox.Command{
		Args: c.Args, Stdin: files.Stage(c.Stdin), Stdout: files.Create(), Limits: BoxLimits(limits), Get: c.Outputs,
	}
	if c.Stderr != nil {
		command.Stderr = files.Create()
	}
	put := files.Put(&command, p.Data) + files.Put(&command, c.Files)
	var boxed *slots.Program
	if script := c.script(); script != "" {
		boxed = p.BoxedInShell(limits, put, script)
	} else {
		h.PrepareWarm(ctx, p, c.Start)
		boxed = p.BoxedWarm(limits, put, c.Start)
	}
	if files.Err != nil {
		return Usage{}, files.Err
	}
	slot, err := h.Pool.Acquire(ctx, boxed)
	if err != nil {
		return Usage{}, err
	}
	ended, err := slot.Run(ctx, boxed, command)
	slot.Release()
	defer ended.CloseFiles()
	if err == nil && c.Stdout != nil {
		err = problem.Opened(OutputOf(command, ended)).CopyTo(c.Stdout)
	}
	usage := UsageOf(ended.Usage)
	if err == nil && c.Stderr != nil {
		const shown = 2000
		start, _ := problem.Opened(command.Stderr).Head(shown) // copying reports the same failure
		usage.Stderr, err = string(start), problem.Opened(command.Stderr).CopyTo(c.Stderr)
	}
	usage.Stderr = p.Rename(usage.Stderr)
	return usage, err
}

func (p *Program) cannotRun() error {
	switch {
	case p.Failure != "":
		return fmt.Errorf("%s does not compile:\n%s", p.Name, p.Failure)
	case p.Outputs != nil:
		return fmt.Errorf("%s holds outputs, so it cannot be run", p.Name)
	}
	return nil
}

// RuntimeFault says why no program in the language could run, if none could.
func (h *Host) RuntimeFault(ctx context.Context, language *toolchain.Language) error {
	_, err := h.runtimes.Get(language, func() (struct{}, error) {
		_, err := h.SelfTest(ctx, language)
		return struct{}{}, err
	})
	return err
}

// SelfTest builds and runs the language's trivial program, if it has one.
func (h *Host) SelfTest(ctx context.Context, language *toolchain.Language) (Usage, error) {
	unit := language.SelfTestUnit()
	if unit == nil {
		return Usage{}, nil
	}
	p, err := h.compile(ctx, nil, unit, Options{})
	if err != nil {
		return Usage{}, err
	}
	if p.Failure != "" {
		return Usage{}, errors.New(p.Failure)
	}
	var output strings.Builder
	usage, err := h.Run(ctx, p, Command{Stdin: problem.Text("20 22\n"), Stdout: &output})
	switch got := strings.TrimSpace(output.String()); {
	case err != nil:
		return usage, err
	case !usage.OK():
		return usage, fmt.Errorf("the self-test %s", usage.Failure())
	case got != "42":
		return usage, fmt.Errorf("the self-test printed %q for the sum of 20 and 22", got)
	}
	return usage, nil
}
