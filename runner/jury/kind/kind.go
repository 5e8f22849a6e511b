// Package kind takes a submission through one case, to one verdict. Each kind of problem has a file, and a line in the table here.
package kind

import (
	"context"
	"slices"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/slots"
)

// kinds is the table of them all. A submission is judged by the first that fits it and its problem.
var kinds = []*kind{
	&outputOnly,
	&multiPass,
	&communication,
	&interactive,
	&batch,
}

// kind is a way to judge a case.
type kind struct {
	fits func(*Jury, *program.Program) bool
	// start, if set, begins the run without waiting for it, so that cases can queue at a slot.
	start func(*Trial, *slots.Slot) error
	// judge does the rest on the same slot, and takes no other. It leaves the result's Case and Time to the trial.
	judge func(*Trial, context.Context, *slots.Slot) (Result, error)
}

func (j *Jury) kindFor(submission *program.Program) *kind {
	return kinds[slices.IndexFunc(kinds, func(k *kind) bool { return k.fits(j, submission) })]
}

// Result is the judgement of one case. The public type of that name describes its fields.
type Result struct {
	problem.Outcome
	Usage             program.Usage
	Output, Dialogue  string
	Rerun, Remembered bool
	OutputLines       int
}

// Unjudged returns the result of a case that did not run.
func Unjudged(name string, verdict problem.Verdict, message string) Result {
	return Result{Outcome: problem.Outcome{Case: name, Verdict: verdict, Message: message}}
}

// Failed reports whether the case was judged and not accepted.
func (r Result) Failed() bool { return r.Verdict != problem.AC && r.Verdict != problem.SKIP }
