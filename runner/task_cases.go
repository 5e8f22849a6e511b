package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
)

// Input returns a case's test, without running the reference. An input that is not stored
// is made, or taken from the cache. There is an answer only if the case brings one.
func (t *Task) Input(ctx context.Context, c problem.Case) (test problem.Test, err error) {
	if c.Input == nil || c.Answer == nil && c.BringsAnswer() {
		if c, err = t.generated(ctx, c); err != nil {
			return problem.Test{Case: c}, err
		}
	}
	for _, data := range []*problem.Data{&c.Input, &c.Answer} {
		if *data != nil && !t.Problem.KeepsBytes(c) {
			*data = data.Normalised()
		}
	}
	c.Raw = true
	return problem.Test{Case: c}, nil
}

// Answer is Input, and also takes an answer that the case lacks from the reference, or from the cache.
// The answer stays nil only if the case needs none or cannot have one.
func (t *Task) Answer(ctx context.Context, c problem.Case) (problem.Test, error) {
	test, err := t.Input(ctx, c)
	if err != nil || test.Answer != nil || !t.Problem.MakesAnswers() {
		return test, err
	}
	reference, err := t.own(ctx, t.Problem.Reference, program.Reference)
	if err != nil {
		return test, err
	}
	key, err := t.answerKey(ctx, reference, test)
	if err != nil {
		return test, err
	}
	files, err := t.cached(key, func(dir string) error {
		return create(dir, dataFile, func(w io.Writer) error { return t.Solve(ctx, test.Case, w) })
	})
	if err != nil {
		return test, err
	}
	test.Answer = problem.File(files, dataFile)
	if !t.Problem.KeepsBytes(c) {
		test.Answer = test.Answer.Normalised()
	}
	return test, nil
}

// Tests returns those of all the problem's cases, with their answers.
func (t *Task) Tests(ctx context.Context) ([]problem.Test, error) {
	made, err := t.ownTests(ctx)
	if err != nil {
		return nil, err
	}
	tests := make([]problem.Test, len(made))
	for i, test := range made {
		if test.err != nil {
			return nil, fmt.Errorf("case %s: %w", test.Name, test.err)
		}
		tests[i] = test.Test
	}
	return tests, nil
}

// keyedTest is a test, or the reason why it could not be made.
type keyedTest struct {
	problem.Test
	err error
	// key names all that the test brings to a verdict; it is "" if that cannot be read.
	key func() string
}

func (t *Task) ownTests(ctx context.Context) ([]keyedTest, error) {
	return t.tests.get(func() ([]keyedTest, error) { return t.makeTests(ctx, t.Problem.Cases) })
}

// makeTests works side by side. It takes slots, so the caller must hold none. Only cancellation is an error.
func (t *Task) makeTests(ctx context.Context, cases []problem.Case) ([]keyedTest, error) {
	tests := make([]keyedTest, len(cases))
	var making errgroup.Group
	making.SetLimit(t.Runner.Jobs())
	step, end := t.Runner.count(len(cases))
	defer end()
	for i := range cases {
		test, c := &tests[i], &cases[i]
		test.key = sync.OnceValue(func() string { return testKey(test.Test) })
		answer := func() error {
			defer step()
			test.Test, test.err = t.Answer(ctx, *c)
			return ctx.Err()
		}
		if c.Input == nil || c.Answer == nil {
			making.Go(answer)
		} else if answer() != nil {
			break
		}
	}
	return tests, cmp.Or(making.Wait(), ctx.Err())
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

func (t *Task) cached(key string, fill func(dir string) error) (fs.FS, error) {
	entry, err := t.Runner.host.Cache.Make(key, func(dir string) (string, error) { return "", fill(dir) })
	if err != nil {
		return nil, err
	}
	t.Runner.host.Hold(entry)
	return os.DirFS(entry.Dir), nil
}

// Store puts data into the cache, where it takes no memory, and returns the path of that file too.
func (t *Task) Store(data problem.Data) (stored problem.Data, path string, err error) {
	h := newHasher()
	h.add("stored", data)
	key, err := h.key()
	if err != nil {
		return nil, "", err
	}
	entry, err := t.Runner.host.Cache.Make(key, func(dir string) (string, error) {
		return "", create(dir, dataFile, data.CopyTo)
	})
	if err != nil {
		return nil, "", err
	}
	t.Runner.host.Hold(entry)
	return problem.File(os.DirFS(entry.Dir), dataFile), filepath.Join(entry.Dir, dataFile), nil
}
