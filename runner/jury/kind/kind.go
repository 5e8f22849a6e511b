// Package kind takes a submission through one case, to one verdict. Each [problem.Kind] has a file here.
package kind

import (
	"context"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/slots"
)

// steps are those of a trial of one kind.
type steps struct {
	// start, if set, begins the run without waiting for it, so that cases can queue at a slot.
	start func(*Trial, *slots.Slot) error
	// judge does the rest on the same slot, and takes no other. It leaves the result's Case and Time to the trial.
	judge func(*Trial, context.Context, *slots.Slot) (Result, error)
}

func (j *Jury) stepsFor(submission *program.Program) steps {
	switch j.Problem.Kind.(type) {
	case problem.Interactive:
		return steps{judge: (*Trial).interact}
	case problem.MultiPass:
		return steps{judge: (*Trial).runPasses}
	case problem.Communication:
		return steps{judge: (*Trial).communicate}
	case problem.OutputOnly:
		if submission.Outputs != nil {
			return steps{judge: (*Trial).checkHandedIn}
		}
	}
	return steps{start: (*Trial).startBatch, judge: (*Trial).finishBatch}
}

// Result is the judgement of one case.
type Result struct {
	problem.Outcome
	Usage program.Usage
	// Output is the first 64 KiB of what the program printed, unless the verdict is AC.
	Output string
	// OutputLines counts the lines of the whole output.
	OutputLines int
	// Excerpt is the part of the output at DiffersAt.
	Excerpt *text.Excerpt `json:"-"`
	// Dialogue is the last lines of an interaction that failed, each after "> "
	// if the solution wrote it and "< " if the interactor did.
	Dialogue string
	// Rerun marks a borderline case that was run again with the machine to itself.
	Rerun bool
	// Remembered marks a result that came from the cache.
	Remembered bool
	// Unmade marks a JE for a case whose input or answer could not be made.
	Unmade bool
}

// Unjudged returns the result of a case that did not run.
func Unjudged(name string, verdict problem.Verdict, message string) Result {
	return Result{Outcome: problem.Outcome{Case: name, Verdict: verdict, Message: message}}
}

// Failed reports whether the case was judged and not accepted.
func (r Result) Failed() bool { return r.Verdict != problem.AC && r.Verdict != problem.SKIP }
