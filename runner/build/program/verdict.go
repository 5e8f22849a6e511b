package program

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/slots"
)

var signalHints = map[string]string{
	"SIGSEGV": "a bad memory access, or a stack overflow",
	"SIGBUS":  "a bad memory access",
	"SIGABRT": "a failed assertion or an uncaught exception",
	"SIGFPE":  "a division by zero",
	"SIGILL":  "an illegal instruction, often from a function that returns no value",
	"SIGTRAP": "a trap, often from a function that returns no value",
	"SIGSYS":  "a system call that is not allowed",
}

// overflowSigns are how runtimes report a full stack.
var overflowSigns = []string{
	"StackOverflow", "RecursionError", "Maximum call stack size exceeded", "stack overflow", "stack-overflow",
	"stack level too deep", "Stack_overflow", "Stack overflow", "Runtime error 202", "eval stack size",
}

// numberSigns are how sanitizers and checked arithmetic report a number that does not fit its type.
var numberSigns = []string{"integer overflow", "with overflow", "cannot be represented", "Runtime error 215"}

// sanitizerSigns are how AddressSanitizer reports that it cannot start, or has run out of room.
var sanitizerSigns = []string{
	"AddressSanitizer failed to", "hadow memory range", "ASan runtime", "AddressSanitizer: CHECK failed",
	"allocator is out of memory", "AddressSanitizer: out of memory", "error while loading shared libraries",
}

func (u Usage) shows(signs []string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(u.Stderr, sign) })
}

// ShowsBug reports whether a debug build crashed by the program's own fault. Its stack and its memory are not those
// of the real build, and a sanitizer may fail too.
func (u Usage) ShowsBug() bool {
	return !u.OK() && u.Limit == "" && !u.shows(overflowSigns) && !u.shows(sanitizerSigns)
}

// OverflowedNumber reports whether a debug build says that a number did.
func (u Usage) OverflowedNumber() bool { return u.shows(numberSigns) }

// Verdict gives the verdict for a run that failed by the program's own fault.
func (p *Program) Verdict(u Usage, limits problem.Limits) problem.Outcome {
	o := p.failure(u, limits, fmt.Sprint("exit code ", u.Exit))
	o.Public = p.failure(u, limits, "an exit code other than 0").Message // the program chose the number
	return o
}

// failure words an exit status as it is given.
func (p *Program) failure(u Usage, limits problem.Limits, exit string) problem.Outcome {
	outcome := func(verdict problem.Verdict, format string, args ...any) problem.Outcome {
		return problem.Outcome{Verdict: verdict, Message: fmt.Sprintf(format, args...)}
	}
	switch sandbox.Limit(u.Limit) {
	case sandbox.CPU:
		return outcome(problem.TLE, "used more than %g s of CPU time", limits.Time.Seconds())
	case sandbox.Wall:
		if u.CPU > u.Wall/2 {
			return outcome(problem.TLE, "ran past the wall limit of %g s", limits.Wall.Seconds())
		}
		advice := ""
		if len(p.Language.DebugFlags) > 0 && !p.relaxed {
			advice = " A write past the end of an array can also do this; try --debug"
		}
		return outcome(problem.TLE, "%s; is it sleeping, or waiting for more input?%s", u.Idle(), advice)
	case sandbox.Memory:
		const format = "used more than %s; the stack counts too, so check for endless recursion"
		return outcome(problem.MLE, format, Size(limits.Memory))
	case sandbox.Output:
		return outcome(problem.OLE, "printed more than %s", Size(limits.Output))
	case sandbox.Disk:
		return outcome(problem.OLE, "filled its scratch folder with files")
	case sandbox.Tasks:
		return outcome(problem.RE, "started more than %d processes and threads", sandbox.MaxTasks())
	}
	// 127 is how the dynamic loader and env say that something is missing.
	if p.Language.IsUnchecked() && u.Exit == 127 && strings.Contains(u.Stderr, "No such file or directory") {
		return outcome(problem.RE, "%s: it may need a file that the sandbox does not show; "+
			"link it statically, or add the folder to reads under [language.executable]", exit)
	}
	if p.Language.RanOutOfMemory(u.Stderr) {
		return outcome(problem.MLE, "asked for more memory than %s allows", Size(limits.Memory))
	}
	ending := exit
	if u.Signal != "" {
		ending = "killed by " + u.Signal
	} else if u.OK() {
		ending = "a thread crashed"
	}
	if strings.Contains(u.Stderr, "RecursionError") {
		return outcome(problem.RE, "%s: the stack overflowed; unless the recursion is endless, call sys.setrecursionlimit", ending)
	} else if u.shows(overflowSigns) {
		return outcome(problem.RE, "%s: the stack overflowed; check for endless recursion", ending)
	}
	if hint := signalHints[u.Signal]; hint != "" {
		ending += ": " + hint
	}
	return outcome(problem.RE, "%s", ending)
}

// ThreadCrashed reports whether a run ended well but for an uncaught exception in a
// thread. That counts as a failure only if the output is wrong.
func (p *Program) ThreadCrashed(ended slots.Ending) bool {
	return ended.OK() && p.Language.ThreadCrashed(string(ended.Stderr))
}

// Idle describes a run that spent its wall time waiting.
func (u Usage) Idle() string {
	return fmt.Sprintf("idle: %.2f s of CPU time in %.2f s of wall time", u.CPU.Seconds(), u.Wall.Seconds())
}

// Size shows an amount of memory.
func Size(bytes int64) string { return fmt.Sprintf("%.5g MiB", float64(bytes)/(1<<20)) }
