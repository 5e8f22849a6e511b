package kind

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/blame"
	"example.com/cpjudge/runner/sandbox/slots"
)

// crowdedSlack is the CPU time allowed, as a multiple of the limit, when there
// are more jobs than cores. What ends within it is run again alone.
const crowdedSlack = 1.5

// Trial is one submission on one test. It is a job for the scheduler.
type Trial struct {
	Jury       *Jury
	Submission *program.Program
	Case       problem.Test
	Limits     problem.Limits // the submission's
	Crowded    bool           // there are more slots than cores
	// AnswerTo, if set, gets the output in place of the checker.
	AnswerTo io.Writer
	// TranscriptTo, if set, gets the start of each interaction.
	TranscriptTo io.Writer
	// WantsDialogue means that the dialogue of a failure is worth running a long interaction again for.
	WantsDialogue bool
	// WholeDialogue asks for all of the dialogue, whatever the verdict.
	WholeDialogue bool
	// KeepOutput, if set, gets the whole output of each run.
	KeepOutput func(caseName string, output problem.Data) error
	// Warm is how the submission may start. Any but a cold start leaves the runtime's start-up out of the time.
	Warm program.Start

	files   program.Files
	put     int64 // the room that its files take in the submission's working folder
	boxed   *slots.Program
	passes  passes
	command sandbox.Command
	result  Result
	err     error
}

// prepare sets what every kind gives the submission: its arguments, files and limits.
func (t *Trial) prepare(files map[string]problem.Data) {
	t.command = sandbox.Command{Args: t.Case.Args, Limits: program.BoxLimits(t.Limits)}
	t.command.Limits.CountsStderr = t.Jury.Problem.StderrIsOutput
	if t.Crowded {
		t.command.Limits.CPU = time.Duration(crowdedSlack * float64(t.Limits.Time))
	}
	t.put = 0
	ofCase := t.Case.Files
	if t.Jury.protocol.IsTool {
		ofCase = nil
	}
	for _, some := range []map[string]problem.Data{t.Submission.Data, ofCase, files} {
		t.put += t.files.Put(&t.command, some)
	}
	t.boxed = t.Boxed()
}

// Boxed returns the submission as slots know it.
func (t *Trial) Boxed() *slots.Program {
	if !t.Jury.Problem.Talks() {
		return t.Submission.BoxedWarm(t.Limits, t.put, t.Warm)
	}
	return t.Submission.Boxed(t.Limits, t.put)
}

// Start begins the trial, if its kind can do that without waiting.
func (t *Trial) Start(slot *slots.Slot) (staged int64) {
	if start := t.Jury.stepsFor(t.Submission).start; start != nil {
		t.err = start(t, slot)
	}
	return t.files.Staged
}

// Finish judges the case. It is not done if that failed, or if the machine may be to blame for the verdict.
func (t *Trial) Finish(ctx context.Context, slot *slots.Slot) (took time.Duration, done bool) {
	defer t.files.Close()
	if t.err == nil {
		t.result, t.err = t.Jury.stepsFor(t.Submission).judge(t, ctx, slot)
	}
	t.result.Case, t.result.Time = t.Case.Name, t.result.Usage.CPU
	t.result.Usage.Stderr = t.Submission.Rename(t.result.Usage.Stderr)
	if name := t.bannedName(); name != "" && t.err == nil {
		t.result.Outcome = Unjudged(t.Case.Name, problem.JE, "the problem forbids using "+name+
			", and the judge cannot tell whether this source does so as it runs; remove the name").Outcome
	}
	if t.result.Usage.Limit == string(sandbox.Output) && t.Jury.Problem.StderrIsOutput {
		t.result.Reword("%s; stderr counts too")
	}
	if t.err == nil && t.result.Verdict != problem.AC && t.Submission.Function {
		// The harness cannot read an input of the wrong shape, through no fault of the function.
		if reason, _ := SignatureMismatch(t.Jury.Problem, t.Case); reason != "" {
			t.result.Verdict, t.result.Message, t.result.Public = problem.JE, reason, ""
		}
	}
	return t.result.Usage.Wall, t.err == nil && !t.needsRerun() && !t.needsRuntimeCheck()
}

// bannedName returns one of the problem's banned names that the submission has, if any. The reference may have them.
func (t *Trial) bannedName() string {
	if t.AnswerTo != nil || t.Submission.Language == nil {
		return ""
	}
	for _, name := range t.Jury.Problem.BannedNames[t.Submission.Language.ID] {
		if bytes.Contains(t.Submission.Text, []byte(name)) {
			return name
		}
	}
	return ""
}

// needsRerun reports whether the case might have been in time with the machine to itself.
func (t *Trial) needsRerun() bool {
	if !t.Crowded || t.err != nil {
		return t.Crowded && errors.Is(t.err, blame.ErrOverloaded)
	}
	u, jobs := t.result.Usage, t.Jury.host.Pool.Size()
	starved := t.result.Verdict == problem.TLE && u.Limit == string(sandbox.Wall) &&
		u.CPU > u.Wall/time.Duration(10*jobs)
	return starved || u.CPU > t.Limits.Time && u.Limit != string(sandbox.CPU)
}

func (t *Trial) needsRuntimeCheck() bool {
	return t.err == nil && t.result.Verdict == problem.RE && t.Submission.Language.HasRuntime()
}

// Result clears any doubt that Finish left, which takes a slot. An error becomes JE.
func (t *Trial) Result(ctx context.Context) Result {
	host, language := t.Jury.host, t.Submission.Language
	if t.needsRerun() {
		again := &Trial{
			Jury: t.Jury, Submission: t.Submission, Case: t.Case, Limits: t.Limits,
			WantsDialogue: t.WantsDialogue, WholeDialogue: t.WholeDialogue, KeepOutput: t.KeepOutput,
		}
		t.result, t.err = again.Run(ctx, host.Pool.AcquireAlone)
		t.result.Rerun = true
	}
	if t.needsRuntimeCheck() {
		if err := host.RuntimeFault(ctx, language); err != nil {
			t.err = fmt.Errorf("%s cannot run even a trivial program; see judge doctor: %w", language.Name, err)
		}
	}
	if t.err != nil {
		return Unjudged(t.Case.Name, problem.JE, t.err.Error())
	}
	return t.result
}

// Run takes a slot for just this trial.
func (t *Trial) Run(
	ctx context.Context, acquire func(context.Context, *slots.Program) (*slots.Slot, error),
) (Result, error) {
	slot, err := acquire(ctx, t.Boxed())
	if err != nil {
		return Result{}, err
	}
	defer slot.Release()
	t.Start(slot)
	t.Finish(ctx, slot)
	return t.result, t.err
}

// SignatureMismatch says how an input differs from the text form of the problem's function.
func SignatureMismatch(p *problem.Problem, c problem.Test) (string, error) {
	if p.Function == nil {
		return "", nil
	}
	return problem.Read(c.Input, func(input io.Reader) (string, error) {
		if _, err := p.Function.ReadArgs(input); err != nil {
			return fmt.Sprintf("the input does not fit %s: %v", p.Function, err), nil
		}
		return "", nil
	})
}
