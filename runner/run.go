package runner

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
)

// Command is one run of a program, outside any case.
type Command struct {
	Args   []string
	Stdin  problem.Data // nil is empty
	Stdout io.Writer    // gets the output once the run has ended; nil discards it
	// Limits that are zero take the generous values of a problem's own programs.
	Limits problem.Limits
}

// Usage is how a run ended and what it used.
type Usage struct {
	Exit      int    // the exit status, if no signal ended it
	Signal    string // such as "SIGSEGV"
	CPU, Wall time.Duration
	Memory    int64 // peak resident bytes
	// Limit names the limit that the run went past, if any: "time", "wall",
	// "memory", "output", "disk" or "processes".
	Limit  string
	Stderr string // its start and its end
}

// OK reports whether the run ended with status 0 within its limits.
func (u Usage) OK() bool { return program.Usage(u).OK() }

// Run runs a program once, on a slot.
func (r *Runner) Run(ctx context.Context, p *Program, c Command) (Usage, error) {
	usage, err := r.host.Run(ctx, p.built, program.Command{Args: c.Args, Stdin: c.Stdin, Stdout: c.Stdout, Limits: c.Limits})
	return Usage(usage), err
}

// Streams are where a program reads and writes as it runs.
type Streams struct {
	Stdin  io.Reader // nil is empty
	Stdout io.Writer
	Stderr io.Writer // nil joins it to Stdout
	// Terminal makes the program see a terminal as its stdout, so that it passes on each line at once.
	Terminal bool
}

// Stream runs a program once with p's limits on CPU time and memory, and none on its output or its wait for input.
func (r *Runner) Stream(ctx context.Context, p *problem.Problem, built *Program, args []string, streams Streams) (Usage, error) {
	usage, left, err := r.host.Stream(ctx, built.built, args, built.Limits(p), program.Streams(streams))
	if len(left) > 0 {
		r.warn(fmt.Sprintf("%s wrote %s in a folder of its own, which is gone; it sees none of your files, so use stdin and stdout", built.Name, strings.Join(left, ", ")))
	}
	return Usage(usage), err
}

// Verdict gives the verdict and the message for a run that was not OK, under p's limits.
func (r *Runner) Verdict(p *problem.Problem, built *Program, usage Usage) problem.Outcome {
	return built.built.Verdict(program.Usage(usage), built.Limits(p))
}
