package program

import (
	"fmt"
	"strings"
	"syscall"
	"time"

	"example.com/cpjudge/runner/sandbox"
)

// Usage is how a run ended and what it used.
type Usage struct {
	Exit      int    // the exit status, if no signal ended it
	Signal    string // such as "SIGSEGV"
	CPU, Wall time.Duration
	Memory    int64 // peak resident bytes
	// Limit names the limit that the run went past, if any: "time", "wall", "memory", "output", "disk" or "processes".
	Limit  string
	Stderr string // its start and its end
}

// OK reports whether the run ended with status 0 within its limits.
func (u Usage) OK() bool { return u.Exit == 0 && u.Signal == "" && u.Limit == "" }

// Ending completes a sentence about the program.
func (u Usage) Ending() string {
	switch {
	case u.Limit != "":
		return fmt.Sprintf("was stopped at its %s limit after %.1f s", u.Limit, u.Wall.Seconds())
	case u.Signal != "":
		return "was killed by " + u.Signal
	}
	return fmt.Sprintf("exited with status %d", u.Exit)
}

// Failure is Ending, with the last of what the program said.
func (u Usage) Failure() string {
	lines := strings.Split(strings.TrimSpace(u.Stderr), "\n")
	if said := strings.Join(lines[max(0, len(lines)-8):], "\n"); said != "" {
		return u.Ending() + ":\n" + said
	}
	return u.Ending()
}

// UsageOf converts what the sandbox measured.
func UsageOf(u sandbox.Usage) Usage {
	usage := Usage{
		Exit: u.Exit, CPU: u.CPU, Wall: u.Wall, Memory: u.Memory, Limit: string(u.Hit), Stderr: string(u.Stderr),
	}
	if u.Signal != 0 {
		usage.Signal = sandbox.SignalName(u.Signal)
	}
	if u.Signal == syscall.SIGXFSZ && u.Hit == "" {
		usage.Limit = string(sandbox.Disk)
	}
	return usage
}

// GeneratorError is a run of a generator that failed.
type GeneratorError struct {
	Call  []string // its name and its arguments
	Usage Usage
}

func (e *GeneratorError) Error() string {
	return fmt.Sprintf("the generator (%s) %s", strings.Join(e.Call, " "), e.Usage.Failure())
}
