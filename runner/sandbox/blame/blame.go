// Package blame says who is at fault for the way that a run ended.
package blame

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"example.com/cpjudge/runner/sandbox"
)

// Party is who may be at fault.
type Party int

// The parties.
const (
	Nobody     Party = iota
	Submission       // it gets a verdict, which may be remembered
	Problem          // the verdict is JE
	Machine          // the run is repeated, or the verdict is JE
)

// Run is all that is known about how a run ended.
type Run struct {
	sandbox.Usage
	Owner    Party            // whose program it is: Submission or Problem
	Compiler bool             // it is a step of a build
	Earlier  []sandbox.Usage  // the attempts before this one
	Ulimits  []sandbox.Ulimit // the hard limits that are too low for it
}

// Finding is who is at fault. The other fields are set only for the Machine.
type Finding struct {
	Party Party
	Cause error
	Rerun bool // the cause may be gone on another attempt
}

// ErrOverloaded is the cause when a program got too little of a core to be judged.
var ErrOverloaded = errors.New("the machine is too busy to run the program; try again, or with fewer jobs")

const (
	// LongPause is a break in a run that could upset a program which watches the clock.
	LongPause = 500 * time.Millisecond
	// maxOutsideSignals is how many attempts in a row a signal from outside is believed to end.
	maxOutsideSignals = 3
)

// Of says who is at fault for how a run ended.
func Of(run Run) Finding {
	machine := func(rerun bool, format string, args ...any) Finding {
		return Finding{Machine, fmt.Errorf(format, args...), rerun}
	}
	ulimit := slices.IndexFunc(run.Ulimits, run.mayHaveMet)
	switch {
	case run.Paused >= LongPause && len(run.Earlier) == 0:
		// Pauses are not charged to the wall limit, so a second attempt counts even with one.
		return machine(true, "the machine paused during the run")
	case run.DiskFull:
		return machine(false, "the disk that holds the scratch folder is full; free some space, or set TMPDIR to another folder")
	case run.Hit == sandbox.Wall && run.Overloaded:
		return Finding{Machine, ErrOverloaded, false}
	case run.OK() || run.Hit == sandbox.Cancelled:
		return Finding{Party: Nobody}
	case ulimit >= 0:
		return machine(false, "%v, which may be why the program failed; raise it, and try again", run.Ulimits[ulimit])
	case run.outsideSignal() != "" && !run.endedAsBefore():
		return machine(true, "the program got a signal from outside: %s", run.outsideSignal())
	case run.Compiler && run.Hit == "" && run.Signal == unix.SIGKILL:
		return machine(false, "the compiler was killed from outside, perhaps for want of memory; try again with fewer jobs")
	case run.Owner == Problem && run.Hit == "" && run.Signal == 0:
		return Finding{Party: Nobody} // a problem's programs answer with their exit status
	}
	return Finding{Party: run.Owner}
}

// ownSignals come from what a program does, or from its call of abort.
var ownSignals = []syscall.Signal{unix.SIGSEGV, unix.SIGBUS, unix.SIGFPE, unix.SIGILL, unix.SIGTRAP, unix.SIGSYS, unix.SIGABRT, unix.SIGXFSZ}

// relayedSignals are those that shells and the JVM report by exiting with 128 plus the signal.
var relayedSignals = []syscall.Signal{unix.SIGHUP, unix.SIGINT, unix.SIGKILL, unix.SIGTERM}

// outsideSignal names the signal that ended or held up the run, if another process
// may have sent it. The kernel does not say who did, so only a second attempt can tell.
func (run Run) outsideSignal() string {
	relayed := syscall.Signal(run.Exit - 128)
	switch {
	case run.Hit == sandbox.Wall && run.Stopped:
		return "SIGSTOP"
	case run.Hit != "":
		return ""
	case run.Signal != 0 && !slices.Contains(ownSignals, run.Signal):
		return sandbox.SignalName(run.Signal)
	case slices.Contains(relayedSignals, relayed):
		return sandbox.SignalName(relayed)
	case run.Compiler && ReportsSignal(string(run.Stderr)):
		return "one that ended a part of the compiler"
	}
	return ""
}

// ReportsSignal reports whether a compiler's message may say that one of its own processes was killed.
func ReportsSignal(message string) bool {
	return regexp.MustCompile(`signal terminated program|with signal \d|signal: |\b(Killed|Terminated)\b|Broken pipe`).MatchString(message)
}

func (run Run) endedAsBefore() bool {
	same := func(before sandbox.Usage) bool {
		return before.Exit == run.Exit && before.Signal == run.Signal && before.Hit == run.Hit && before.Stopped == run.Stopped
	}
	return slices.ContainsFunc(run.Earlier, same) || len(run.Earlier) >= maxOutsideSignals
}

// mayHaveMet reports whether a failed run looks like one that met a hard limit.
func (run Run) mayHaveMet(limit sandbox.Ulimit) bool {
	says := func(words ...string) bool {
		said := strings.ToLower(string(run.Stderr))
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(said, word) })
	}
	// A compiler or a checker exits with a status every day.
	routine := run.Signal == 0 && run.Hit == "" && (run.Compiler || run.Owner == Problem)
	switch limit.Resource {
	case unix.RLIMIT_STACK:
		return run.Signal == unix.SIGSEGV || says("overflowed its stack", "stack-overflow")
	case unix.RLIMIT_AS, unix.RLIMIT_DATA:
		return run.Hit != sandbox.Memory && run.Hit != sandbox.Output && (!routine || says("memory", "alloc", "reserve"))
	case unix.RLIMIT_CPU:
		return run.Hit == "" && (run.Signal == unix.SIGKILL || run.Signal == unix.SIGXCPU)
	case unix.RLIMIT_FSIZE:
		return run.Signal == unix.SIGXFSZ || says("file too large", "file size limit")
	case unix.RLIMIT_NOFILE:
		return says("too many open files")
	case unix.RLIMIT_NPROC:
		return says("resource temporarily unavailable", "thread")
	}
	return false
}

// RecoverAs, deferred, turns a panic over somebody's source or output into an error that blames the judge.
func RecoverAs(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("a bug in the judge, not in any submission: %v", fault)
	}
}
