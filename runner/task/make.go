package task

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"strings"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
)

func (t Task) generator(ctx context.Context, c problem.Case) (*program.Program, error) {
	return t.own(ctx, cmp.Or(c.Generator, t.Problem.Generator), "generator")
}

// Generate runs the generator with the case's arguments, and writes the input.
func (t Task) Generate(ctx context.Context, c problem.Case, input io.Writer) error {
	return t.generate(ctx, c, input, nil)
}

// generate also writes the answer, if that is not nil and the generator gives one.
func (t Task) generate(ctx context.Context, c problem.Case, input, answer io.Writer) error {
	if t.isDescribed(c) {
		return t.generateDescribed(ctx, c, input)
	}
	generator, err := t.generator(ctx, c)
	if err != nil {
		return err
	}
	how := cmp.Or(c.Generation, &problem.Generation{})
	command := program.Command{Args: c.Generate, Stdin: how.Stdin, Files: how.Files, Stdout: input, Outputs: c.GeneratedFiles}
	if how.Dir != "" {
		command.Dir, command.Files = how.Dir, map[string]problem.Data{}
		for name, data := range how.Files {
			command.Files[path.Join(how.Dir, name)] = data
		}
	}
	if how.Answers {
		command.Stderr = cmp.Or(answer, io.Discard)
	}
	if err := program.Copy(input, orEmpty(how.Header)); err != nil {
		return err
	}
	usage, err := t.Host.Run(ctx, generator, command)
	if err == nil && !usage.OK() {
		return fmt.Errorf("the generator (%s) %s", strings.Join(append([]string{generator.Name}, c.Generate...), " "), usage.Failure())
	}
	return cmp.Or(err, program.Copy(input, orEmpty(how.Footer)))
}

func orEmpty(data problem.Data) problem.Data {
	if data == nil {
		return problem.Text("")
	}
	return data
}

// Solve runs the reference on the case's input, and writes the answer.
func (t Task) Solve(ctx context.Context, c problem.Case, answer io.Writer) error {
	return t.runReference(ctx, &kind.Trial{Case: c, AnswerTo: answer})
}

// Dialogue returns the dialogue that is stored for a case, or else the reference's, if that can be recorded.
func (t Task) Dialogue(ctx context.Context, c problem.Case) (string, error) {
	if c.Dialogue != nil {
		text, err := c.Dialogue.Normalised().Head(1 << 20)
		return string(text), err
	}
	p := t.Problem
	if p.Interactor == nil || p.Reference == nil || protocol.Named(p.Protocol).Manages {
		return "", nil
	}
	var transcript strings.Builder
	err := t.runReference(ctx, &kind.Trial{Case: c, AnswerTo: io.Discard, TranscriptTo: &transcript})
	return transcript.String(), err
}

// runReference completes a trial with the reference and ten times the problem's time, and runs it.
func (t Task) runReference(ctx context.Context, trial *kind.Trial) (err error) {
	if trial.Case, err = t.withInput(ctx, trial.Case); err != nil {
		return err
	}
	reference, err := t.own(ctx, t.Problem.Reference, "reference")
	if err != nil {
		return err
	}
	if trial.Jury, err = t.Jury(ctx); err != nil {
		return err
	}
	limits, own := reference.Limits(t.Problem.LimitsOf(trial.Case)), program.OwnLimits
	trial.Submission, trial.Warm = reference, true
	trial.Limits = program.WithWall(problem.Limits{Time: max(10*limits.Time, own.Time/2), Memory: max(limits.Memory, own.Memory), Output: own.Output})
	result, err := trial.Run(ctx, t.Host.Pool.Acquire)
	switch {
	case err != nil:
		return err
	case result.Verdict == problem.AC || result.Points != nil:
		return nil
	case result.Usage.OK():
		return fmt.Errorf("the reference %s got %s: %s", reference.Name, result.Verdict, result.Message)
	}
	return fmt.Errorf("the reference %s %s", reference.Name, result.Usage.Failure())
}

// Explain writes the reference's walk-through of a case.
func (t Task) Explain(ctx context.Context, c problem.Case, w io.Writer) error {
	p := t.Problem
	if p.Explain == nil {
		return fmt.Errorf("%s has no walk-through; to give it one, set explain to the arguments that make the reference print it", p.ID)
	}
	c, err := t.withInput(ctx, c)
	if err != nil {
		return err
	}
	reference, err := t.own(ctx, p.Reference, "reference")
	if err != nil {
		return err
	}
	command := program.Command{Args: p.Explain, Stdin: c.Input, Stdout: w, Files: c.Files}
	if p.RequireFiles && p.InputFile != "" { // the reference may keep to that rule
		command.Files = map[string]problem.Data{p.InputFile: c.Input}
		maps.Copy(command.Files, c.Files)
	}
	if p.RequireFiles && p.OutputFile != "" {
		command.Outputs = []string{p.OutputFile}
	}
	usage, err := t.Host.Run(ctx, reference, command)
	if err == nil && !usage.OK() {
		return fmt.Errorf("the reference %s %s", reference.Name, usage.Failure())
	}
	return err
}
