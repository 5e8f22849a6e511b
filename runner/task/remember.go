package task

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// Validations remember what was found of valid cases, in a journal for each set of validators.
type Validations struct {
	mu       sync.Mutex
	journals map[string]*Journal
}

func (v *Validations) journal(path string, fresh bool) *Journal {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.journals == nil {
		v.journals = map[string]*Journal{}
	}
	if v.journals[path] == nil {
		v.journals[path] = openJournal(path, fresh)
	}
	return v.journals[path]
}

// Close ends the use of the journals.
func (v *Validations) Close() {
	for _, journal := range v.journals {
		journal.Close()
	}
}

// Memory says where results are remembered. The zero value remembers nothing.
type Memory struct {
	Validations *Validations
	Fresh       bool // earlier results are replaced, and not used
}

// ValidateOnce is Validate, but for a case that these validators have passed in an earlier command.
func (t Task) ValidateOnce(ctx context.Context, c problem.Case, memory Memory) (Validation, error) {
	return remembered(ctx, t, c, memory, "valid", func(c problem.Case) (Validation, bool, error) {
		found, err := t.Validate(ctx, c)
		return found, found.Reason == "", err
	})
}

// remembered returns what these validators said of a case in an earlier command, or else calls
// find, which also says whether to keep its result.
func remembered[T any](ctx context.Context, t Task, c problem.Case, memory Memory, topic string,
	find func(problem.Case) (found T, keep bool, err error)) (found T, err error) {
	if c, err = t.withInput(ctx, c); err != nil {
		return found, err
	}
	var journal *Journal
	validators := t.validatorsOf(c)
	seesName := slices.ContainsFunc(validators, func(v problem.Validator) bool { return v.Env != nil }) // no key has it
	if memory.Validations != nil && !seesName && len(validators)+len(t.Problem.AnswerValidators) > 0 {
		if rules, err := t.validationKey(ctx); err == nil { // find names a program that does not build by its role
			journal = memory.Validations.journal(t.Host.Cache.Journal(cache.Key(topic, rules, t.groupFlag(), version())), memory.Fresh)
		}
	}
	known := Case{Case: c, Key: sync.OnceValue(func() string { return t.validatedKey(c) })}
	if result := journal.Find(known); result != nil && json.Unmarshal([]byte(result.Message), &found) == nil {
		return found, nil
	}
	found, keep, err := find(c)
	if keep && err == nil {
		text, _ := json.Marshal(found) // it is plain data
		journal.Add(known, kind.Unjudged("", problem.AC, string(text)))
	}
	return found, err
}
