package runner

import (
	"context"
	"fmt"
	"strings"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
)

var (
	// ErrBadSource marks an error from Build for a source that is unreadable,
	// too large, or in no known language.
	ErrBadSource = toolchain.ErrSource
	// ErrNotInstalled marks an error from Build for a toolchain that is missing.
	ErrNotInstalled = toolchain.ErrMissing
)

// The types of building and running, which need no task.
type (
	BuildOptions   = program.Options
	Program        = program.Program
	Command        = program.Command
	Streams        = program.Streams
	Usage          = program.Usage
	Warmth         = toolchain.Warmth
	GeneratorError = program.GeneratorError
)

// Build builds src with p's languages, headers and function. A source that does not compile is no error:
// its program has a Failure. If p is output-only, src may be a folder or zip of outputs.
func (r *Runner) Build(
	ctx context.Context, p *problem.Problem, src problem.Source, options BuildOptions,
) (*Program, error) {
	return r.host.Build(ctx, p, src, options)
}

// Run runs a program once, on a slot.
func (r *Runner) Run(ctx context.Context, p *Program, c Command) (Usage, error) {
	return r.host.Run(ctx, p, c)
}

// Stream runs a program once, with limits on its CPU time and memory, and none on its output or its wait for input.
func (r *Runner) Stream(
	ctx context.Context, p *Program, args []string, limits problem.Limits, s Streams,
) (Usage, error) {
	usage, left, err := r.host.Stream(ctx, p, args, limits, s)
	if len(left) > 0 {
		const format = "%s wrote %s in a folder of its own, which is gone; " +
			"it sees none of your files, so use stdin and stdout"
		r.warn(fmt.Sprintf(format, p.Name, strings.Join(left, ", ")))
	}
	return usage, err
}
