package runner

import (
	"context"
	"io"
	"slices"
	"sync"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
)

// openResults opens the journal of a program's results, or returns nil if the program cannot be named.
func (t *Task) openResults(ctx context.Context, submission *Program, limits problem.Limits) *journal[Result] {
	rules, err := t.runKey(ctx, submission, limits)
	if err != nil {
		return nil
	}
	r, tooLow := t.Runner, program.BoxLimits(limits).TooLow(sandbox.Ulimits())
	path := r.host.Cache.Journal(cache.Key("results", rules, version(), r.Sandbox(), tooLow))
	return openJournal[Result](path, r.options.Fresh)
}

// recall returns the result that a test had in an earlier command, or nil.
func (j *judging) recall(test keyedTest) *Result {
	result, found := j.journal.find(test.key)
	if !found {
		return nil
	}
	result.Case, result.Remembered = test.Name, true
	return &result
}

// remember keeps a new result, unless it is JE.
func (j *judging) remember(test keyedTest, result Result) {
	if result.Remembered || result.Verdict == problem.JE {
		return
	}
	const kept = 2000
	result.Output = result.Output[:min(len(result.Output), kept)]
	result.Usage.Stderr = result.Usage.Stderr[max(0, len(result.Usage.Stderr)-kept):]
	j.journal.add(test.key, result)
}

// remembered returns what the task's validators said of a test in an earlier command,
// or else calls find, which also says whether to keep its result. Each topic has one type.
func remembered[V any](
	ctx context.Context, t *Task, test problem.Test, topic string, find func() (found V, keep bool, err error),
) (V, error) {
	var known *journal[V]
	r, validators := t.Runner, t.validatorsOf(test.Case)
	seesName := slices.ContainsFunc(validators, func(v problem.Validator) bool { return v.Env != nil }) // no key has it
	if r.options.Remember && !seesName && len(validators)+len(t.Problem.AnswerValidators) > 0 {
		if rules, err := t.validationKey(ctx); err == nil { // find names a program that does not build by its role
			path := r.host.Cache.Journal(cache.Key(topic, rules, t.groupFlag(), version()))
			open := sync.OnceValue(func() io.Closer { return openJournal[V](path, r.options.Fresh) })
			opened, _ := r.journals.LoadOrStore(path, open)
			known = opened.(func() io.Closer)().(*journal[V])
		}
	}
	key := sync.OnceValue(func() string { return t.validatedKey(test) })
	if found, ok := known.find(key); ok {
		return found, nil
	}
	found, keep, err := find()
	if keep && err == nil {
		known.add(key, found)
	}
	return found, err
}
