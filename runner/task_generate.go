package runner

import (
	"cmp"
	"context"
	"io"
	"path"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
)

func (t *Task) generator(ctx context.Context, c problem.Case) (*Program, error) {
	return t.own(ctx, cmp.Or(c.Generator, t.Problem.Generator), "generator")
}

// Generate runs the generator with the case's arguments, and writes the input. It uses no cache.
func (t *Task) Generate(ctx context.Context, c problem.Case, input io.Writer) error {
	return t.generate(ctx, c, input, nil, program.Forked)
}

// generate also writes the answer, if that is not nil and the generator gives one.
func (t *Task) generate(ctx context.Context, c problem.Case, input, answer io.Writer, start program.Start) error {
	if t.isDescribed(c) {
		return t.generateDescribed(ctx, c, input, maxOffers)
	}
	generator, err := t.generator(ctx, c)
	if err != nil {
		return err
	}
	how := cmp.Or(c.Generation, &problem.Generation{})
	command := program.Command{
		Args: c.Generate, Stdin: how.Stdin, Files: how.Files, Stdout: input, Outputs: c.GeneratedFiles, Start: start,
	}
	if how.Dir != "" {
		command.Dir, command.Files = how.Dir, map[string]problem.Data{}
		for name, data := range how.Files {
			command.Files[path.Join(how.Dir, name)] = data
		}
	}
	if how.Answers {
		command.Stderr = cmp.Or(answer, io.Discard)
	}
	if err := orEmpty(how.Header).CopyTo(input); err != nil {
		return err
	}
	usage, err := t.Runner.host.Run(ctx, generator, command)
	if err == nil && !usage.OK() {
		return &GeneratorError{Call: append([]string{generator.Name}, c.Generate...), Usage: usage}
	}
	return cmp.Or(err, orEmpty(how.Footer).CopyTo(input))
}

func orEmpty(data problem.Data) problem.Data {
	if data == nil {
		return problem.Text("")
	}
	return data
}

// generated returns the case with what its generator makes, in place of what it lacks.
func (t *Task) generated(ctx context.Context, c problem.Case) (problem.Case, error) {
	if own := c.DescribedBy; own != nil && own != t.Problem {
		return t.For(own).generated(ctx, c)
	}
	key, err := t.inputKey(ctx, c)
	if err != nil {
		return c, err
	}
	answers := c.Generation != nil && c.Generation.Answers
	files, err := t.cached(key, func(dir string) error {
		return create(dir, dataFile, func(input io.Writer) error {
			if !answers {
				return t.Generate(ctx, c, input)
			}
			return create(dir, answerFile, func(answer io.Writer) error {
				return t.generate(ctx, c, input, answer, program.Forked)
			})
		})
	})
	if err == nil && c.Input == nil {
		c.Input = problem.File(files, dataFile)
	}
	if err == nil && c.Answer == nil && answers {
		c.Answer = problem.File(files, answerFile)
	}
	return c, err
}
