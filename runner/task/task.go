// Package task readies a problem for judging: it makes the data that is not stored,
// validates it, and names each case and the rules by their content. It changes no Problem.
package task

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// Task is a problem, and the host that runs its programs.
type Task struct {
	Host    *program.Host
	Problem *problem.Problem
}

// Case is a resolved case, or the reason why it could not be.
type Case struct {
	problem.Case
	Err error
	// Key names all that the case brings to a verdict; it is "" if that cannot be read.
	Key func() string
}

// Joined returns a case that stands for several resolved ones in a journal.
func Joined(name string, cases []problem.Case) Case {
	key := func() (all string) {
		for _, c := range cases {
			all += caseKey(c)
		}
		return all
	}
	return Case{Case: problem.Case{Name: name}, Key: sync.OnceValue(key)}
}

// Jury returns the programs that decide on the problem's outputs.
func (t Task) Jury(ctx context.Context) (*kind.Jury, error) {
	return kind.NewJury(ctx, t.Host, t.Problem)
}

func (t Task) own(ctx context.Context, src *problem.Source, role string) (*program.Program, error) {
	return t.Host.Own(ctx, t.Problem, src, role)
}

// BuildAhead builds all of the problem's own programs side by side.
func (t Task) BuildAhead(ctx context.Context) {
	p := t.Problem
	var builds sync.WaitGroup
	build := func(src *problem.Source, role string) {
		builds.Go(func() { _, _ = t.own(ctx, src, role) }) // the host keeps the error
	}
	builds.Go(func() { _, _ = t.Jury(ctx) })
	for i := range p.Validators {
		build(&p.Validators[i], "validator")
	}
	for _, g := range p.Groups {
		for _, v := range g.Validators {
			build(v.Program, "validator")
		}
	}
	build(p.Generator, "generator")
	build(p.Reference, "reference")
	builds.Wait()
}

// ResolveAll resolves cases side by side. It takes slots, so the caller must hold none. Only cancellation is an error.
func (t Task) ResolveAll(ctx context.Context, cases []problem.Case) ([]Case, error) {
	resolved := make([]Case, len(cases))
	var making errgroup.Group
	making.SetLimit(t.Host.Pool.Size())
	for i, c := range cases {
		r := &resolved[i]
		r.Key = sync.OnceValue(func() string { return caseKey(r.Case) })
		resolve := func() error {
			r.Case, r.Err = t.Resolve(ctx, c)
			return ctx.Err()
		}
		if c.Input == nil || c.Answer == nil {
			making.Go(resolve)
		} else if resolve() != nil {
			break
		}
	}
	return resolved, cmp.Or(making.Wait(), ctx.Err())
}

// Resolve returns the case as a submission meets it.
func (t Task) Resolve(ctx context.Context, c problem.Case) (problem.Case, error) {
	raw := t.isRaw(c)
	c, err := t.withInput(ctx, c)
	if err != nil || c.Answer != nil || !t.Problem.MakesAnswers() {
		return c, err
	}
	reference, err := t.own(ctx, t.Problem.Reference, "reference")
	if err != nil {
		return c, err
	}
	key, err := t.answerKey(ctx, reference, c)
	if err != nil {
		return c, err
	}
	files, err := t.cached(key, func(dir string) error {
		return create(dir, dataFile, func(w io.Writer) error { return t.Solve(ctx, c, w) })
	})
	if err != nil {
		return c, err
	}
	c.Answer = problem.File(files, dataFile)
	if !raw {
		c.Answer = c.Answer.Normalised()
	}
	return c, nil
}

// isRaw reports whether a case's bytes matter, so that its text must not be normalised.
func (t Task) isRaw(c problem.Case) bool { return c.Raw || t.Problem.Checker.Name == "exact" }

// withInput is the half of Resolve that needs no reference.
func (t Task) withInput(ctx context.Context, c problem.Case) (problem.Case, error) {
	if c.Input == nil || c.Answer == nil && c.Generation != nil && c.Generation.Answers {
		var err error
		if c, err = t.generated(ctx, c); err != nil {
			return c, err
		}
	}
	for _, data := range []*problem.Data{&c.Input, &c.Answer} {
		if *data != nil && !t.isRaw(c) {
			*data = data.Normalised()
		}
	}
	c.Raw = true
	return c, nil
}

// generated returns the case with what its generator makes, in place of what it lacks.
func (t Task) generated(ctx context.Context, c problem.Case) (problem.Case, error) {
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
			return create(dir, answerFile, func(answer io.Writer) error { return t.generate(ctx, c, input, answer) })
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

// The files of a cache entry. Only a generator that answers leaves the second.
const dataFile, answerFile = "data", "answer"

func create(dir, name string, write func(io.Writer) error) error {
	file, err := os.Create(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

func (t Task) cached(key string, fill func(dir string) error) (fs.FS, error) {
	entry, err := t.Host.Cache.Make(key, func(dir string) (string, error) { return "", fill(dir) })
	if err != nil {
		return nil, err
	}
	t.Host.Hold(entry)
	return os.DirFS(entry.Dir), nil
}
