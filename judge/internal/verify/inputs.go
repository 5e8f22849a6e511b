package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// input is what one pass over a case found.
type input struct {
	problem.Case
	runner.Validation
	probe     bool           // not a case: a trial of the generator
	digest    problem.Digest // as submissions get it
	size      int64
	answer    string         // if it is short
	generated problem.Digest // as the generator printed it
	at        time.Time
	unlike    string // the part, if any, whose hash is not the one on record
	err       error
}

// valid reports whether the input is a case's, and passed the validators.
func (in input) valid() bool { return !in.probe && in.err == nil && in.Reason == "" }

func (v *verifier) readInputs(ctx context.Context) []input {
	inputs := lists.Map(v.p.Cases, func(c problem.Case) input { return input{Case: c} })
	triesGenerator := func(c problem.Case) bool { return c.Input == nil && c.Generator == nil && c.DescribedBy == nil }
	if v.p.CanGenerate() && !slices.ContainsFunc(v.p.Cases, triesGenerator) {
		for seed, size := range []int{3, 10, 50} {
			if v.p.MaxSize > 0 {
				size = min(size, v.p.MaxSize)
			}
			args := []string{fmt.Sprint(seed + 1), fmt.Sprint(size)}
			inputs = append(inputs, input{Case: problem.Case{Name: fmt.Sprintf("generator %s %s", args[0], args[1]), Generate: args}, probe: true})
		}
	}
	v.each(ctx, "inputs", len(inputs), func(i int) { inputs[i].err = v.readInput(ctx, &inputs[i]) })
	return inputs
}

func (v *verifier) readInput(ctx context.Context, in *input) (err error) {
	if in.Input == nil && cmp.Or(in.Generator, v.p.Generator) != nil { // a description needs no second try
		if in.generated, err = v.generate(ctx, in.Case); err != nil {
			return err
		}
		in.at = time.Now()
	}
	if in.Validation, err = v.task.Validation(ctx, in.Case); err != nil || in.Reason != "" || in.probe {
		return err
	}
	resolved, err := v.task.Answer(ctx, in.Case)
	if err != nil {
		return err
	}
	if in.Answer == nil && len(v.p.AnswerValidators) > 0 { // only now is there an answer
		if in.Validation, err = v.task.Validation(ctx, resolved.Case); err != nil {
			return err
		}
	}
	if resolved.Answer != nil {
		if head, _ := resolved.Answer.Head(maxShortAnswer); len(head) < maxShortAnswer { // judging reports an error
			in.answer = strings.Join(strings.Fields(string(head)), " ")
		}
	}
	if in.digest, in.size, err = resolved.Input.Digest(); err != nil || in.Hashes == nil {
		return err
	}
	var answer problem.Digest
	if resolved.Answer != nil {
		answer, _, err = resolved.Answer.Digest()
	}
	switch {
	case !in.digest.Matches(in.Hashes.Input):
		in.unlike = "input"
	case !answer.Matches(in.Hashes.Answer):
		in.unlike = "answer"
	}
	return err
}

// sameFile reports whether two inputs are one file, as a link and its target are.
func sameFile(a, b problem.Data) bool {
	identify := func(r io.Reader) (fs.FileInfo, error) {
		if file, ok := r.(fs.File); ok {
			return file.Stat()
		}
		return nil, nil
	}
	if a == nil || b == nil {
		return false
	}
	x, _ := problem.Read(a, identify) // without it, the two count as different
	y, _ := problem.Read(b, identify)
	return x != nil && y != nil && (x == y || os.SameFile(x, y))
}

func (v *verifier) generate(ctx context.Context, c problem.Case) (problem.Digest, error) {
	return problem.DigestOfWritten(func(w io.Writer) error { return v.task.Generate(ctx, c, w) })
}

func (v *verifier) checkInputs(ctx context.Context, inputs []input) {
	bad, repeated := faults{}, faults{like: "duplicate"}
	first := map[problem.Digest]*input{}
	for i, in := range inputs {
		for _, warning := range in.Warnings {
			v.add(Warning, "groups", "%s", warning)
		}
		switch earlier := first[in.digest]; {
		case in.err != nil:
			bad.add(in.Name, in.err.Error())
			v.unmade[in.Name] = true
		case in.OfAnswer:
			bad.add(in.Name, "invalid answer: "+in.Reason)
		case in.Reason != "":
			bad.add(in.Name, "invalid input: "+in.Reason)
		case in.probe:
		case earlier == nil:
			first[in.digest] = &inputs[i]
		case v.errorIfNative() == Error || !sameFile(in.Input, earlier.Input): // a package shares a case between groups by a link
			message := "duplicate of " + earlier.Name + ": the inputs are the same"
			// Deleting it would weaken its group. A sample cannot stand in for it, as that may be left out of the points.
			if v.errorIfNative() == Error && !in.Sample && !earlier.Sample && !slices.Equal(in.Groups(), earlier.Groups()) {
				message += `; keep one, and put it in the groups of both with group = ["A", "B"]`
			}
			repeated.add(in.Name, message)
		}
	}
	valid := "every input is valid"
	if len(v.p.AnswerValidators) > 0 {
		valid = "every input and answer is valid"
	}
	if !v.hasValidators(ctx) {
		valid = ""
		v.add(Skipped, "inputs", "no validator runs, so the inputs are not checked against the rules")
	}
	v.report(bad, Error, "inputs", valid)
	v.report(repeated, v.errorIfNative(), "duplicates", "no two cases are the same")
}

// hasValidators reports whether any input validator runs, and names those that are left out.
func (v *verifier) hasValidators(ctx context.Context) bool {
	description, _ := v.p.Description() // the loader has compiled it
	runs := description != nil || slices.ContainsFunc(v.p.Groups, func(g problem.Group) bool { return len(g.Validators)+len(g.Constraints) > 0 })
	for i, src := range slices.Concat(v.p.Validators, v.p.AnswerValidators) {
		var err error
		if r := v.task.Runner; r.Traits(v.p, r.Language(v.p, src.Path)).Validates {
			_, err = r.Build(ctx, v.p.Bare(), src, runner.BuildOptions{})
		}
		if errors.Is(err, runner.ErrNotInstalled) {
			v.add(Skipped, "inputs", "%s does not run: %v", src.Name, err)
		} else {
			runs = runs || i < len(v.p.Validators)
		}
	}
	return runs
}

// checkHashes compares the data with what its author recorded of it.
func (v *verifier) checkHashes(inputs []input) {
	var unlike faults
	passed := "the data has the hashes on record"
	for _, in := range inputs {
		if in.unlike != "" {
			unlike.add(in.Name, "the "+in.unlike+" does not have the hash on record, so it is not the author's")
		} else if in.Hashes == nil || in.err != nil || in.Reason != "" {
			passed = ""
		}
	}
	v.report(unlike, Error, "hashes", passed)
}

// checkGenerator makes each generated input again, in a later second than the
// first time, because a generator seeded by the clock repeats itself within one.
func (v *verifier) checkGenerator(ctx context.Context, inputs []input) {
	generated := lists.Filter(inputs, func(in input) bool { return !in.at.IsZero() })
	if len(generated) == 0 {
		return
	}
	differs := make([]bool, len(generated))
	v.each(ctx, "generator", len(generated), func(i int) {
		const lag = 20 * time.Millisecond // time(2) may trail the precise clock by a tick
		select {
		case <-time.After(time.Until(generated[i].at.Truncate(time.Second).Add(time.Second + lag))):
		case <-ctx.Done():
		}
		again, err := v.generate(ctx, generated[i].Case)
		differs[i] = err != nil || again != generated[i].generated
	})
	var unstable faults
	for i, in := range generated {
		if differs[i] {
			unstable.add(in.Name, "the generator is not deterministic: the same arguments gave another input; seed it from its arguments only")
		}
	}
	v.report(unstable, Error, "generator", "the generator is deterministic")
}
