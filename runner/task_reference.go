package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"
	"time"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// Solve runs the reference on the case's input, and writes the answer. It uses no cache.
func (t *Task) Solve(ctx context.Context, c problem.Case, answer io.Writer) error {
	return t.runReference(ctx, c, &kind.Trial{AnswerTo: answer, Warm: program.Forked})
}

// ErrTooHard marks an error from SolveWithin for an input on which the reference runs out of time or memory.
var ErrTooHard = errors.New("the input is too hard for the reference")

// SolveWithin is Solve for a search: with the warmest start, and a limit on the reference's CPU time, unless that is 0.
func (t *Task) SolveWithin(ctx context.Context, c problem.Case, limit time.Duration, answer io.Writer) error {
	return t.runReference(ctx, c, &kind.Trial{AnswerTo: answer, Warm: program.Shared, Limits: problem.Limits{Time: limit}})
}

// Dialogue shows an interactive case as the lines that pass, each after ">" if the submission
// writes it and "<" if it reads it. If none is stored it records the reference's; failing that, it is "".
func (t *Task) Dialogue(ctx context.Context, c problem.Case) (string, error) {
	if c.Dialogue != nil {
		text, err := c.Dialogue.Normalised().Head(1 << 20)
		return string(text), err
	}
	p := t.Problem
	if _, isManaged := p.Kind.(problem.Communication); isManaged || !p.Talks() || p.Reference == nil {
		return "", nil
	}
	var transcript strings.Builder
	err := t.runReference(ctx, c, &kind.Trial{AnswerTo: io.Discard, TranscriptTo: &transcript})
	return transcript.String(), err
}

// runReference completes a trial with the reference and runs it. Its time is ten times the problem's, if not set.
func (t *Task) runReference(ctx context.Context, c problem.Case, trial *kind.Trial) (err error) {
	if trial.Case, err = t.Input(ctx, c); err != nil {
		return err
	}
	reference, err := t.own(ctx, t.Problem.Reference, program.Reference)
	if err != nil {
		return err
	}
	if trial.Jury, err = t.buildJury(ctx); err != nil {
		return err
	}
	limits, own := reference.Limits(t.Problem.LimitsOf(c)), program.OwnLimits
	trial.Submission = reference
	t.Runner.host.PrepareWarm(ctx, reference, trial.Warm)
	patience := trial.Limits.Time
	trial.Limits = program.WithWall(problem.Limits{
		Time: cmp.Or(patience, max(10*limits.Time, own.Time/2)), Memory: max(limits.Memory, own.Memory), Output: own.Output,
	})
	result, err := trial.Run(ctx, t.Runner.host.Pool.Acquire)
	switch {
	case err != nil:
		return err
	case result.Verdict == problem.AC || result.Points != nil:
		return nil
	case patience > 0 && (result.Verdict == problem.TLE || result.Verdict == problem.MLE):
		return ErrTooHard
	case result.Usage.OK():
		return fmt.Errorf("the reference %s got %s: %s", reference.Name, result.Verdict, result.Message)
	}
	return fmt.Errorf("the reference %s %s", reference.Name, result.Usage.Failure())
}

// Explain writes the reference's walk-through of a case.
func (t *Task) Explain(ctx context.Context, c problem.Case, w io.Writer) error {
	p := t.Problem
	if p.Explain == nil {
		return fmt.Errorf("%s has no walk-through; to give it one, set explain to the arguments that make the reference print it", p.ID)
	}
	test, err := t.Input(ctx, c)
	if err != nil {
		return err
	}
	reference, err := t.own(ctx, p.Reference, program.Reference)
	if err != nil {
		return err
	}
	command := program.Command{Args: p.Explain, Stdin: test.Input, Stdout: w, Files: c.Files}
	if p.RequireFiles && p.InputFile != "" { // the reference may keep to that rule
		command.Files = map[string]problem.Data{p.InputFile: test.Input}
		maps.Copy(command.Files, c.Files)
	}
	if p.RequireFiles && p.OutputFile != "" {
		command.Outputs = []string{p.OutputFile}
	}
	usage, err := t.Runner.host.Run(ctx, reference, command)
	if err == nil && !usage.OK() {
		return fmt.Errorf("the reference %s %s", reference.Name, usage.Failure())
	}
	return err
}
