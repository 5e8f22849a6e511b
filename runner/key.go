package runner

import (
	"context"
	"reflect"
	"strings"
	"sync"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// flatProblem has a problem's fields, and those of its kind.
type flatProblem struct {
	problem.Problem
	kind.Keys
}

// problemFields and caseFields list every field: one with a + has a say in how a program does on given data, a plain
// one only in the marks, and one with a - in neither. A test fails on one that is missing.
// Saved results hold a hash of these names in this order, and of the values' own fields, so add only at the end.
var (
	problemFields = fieldsOf[flatProblem](`ID +Limits +Rates CodeLimit +StderrIsOutput +InputFile +OutputFile
		+RequireFiles +Checker +Interactor +Protocol Reference +JuryLimits Generator +Function InputFormat Constraints
		+Passes +InteractivePasses +Processes +FIFOs +NumbersLoneProcess +OutputOnly Grader GraderIsLibrary
		AllowedLanguages +BannedNames +NoFileWriting Defines OnlyDefines Standards +Scoring +CheckerPoints CapPoints
		ScorePrecision Groups ScoreTree Calibration +Answers Points ` +
		// The first five count through the keys, cases, programs and languages that they give.
		`-Kind -Cases -Generators -Include -Languages -Title -Letter -URL -Dir -Statement -Validators -AnswerValidators
		-Explain -MaxSize -Submissions -SelfChecks -Warnings -Skipped -Incomplete -Gaps -TimeIsGuessed -Format
		-Inferred`)
	caseFields = fieldsOf[problem.Case](`Name Sample Group AlsoIn +Input +Answer +OtherAnswers Generate Points +Args
		+Files +CheckerArgs +CheckerOnlyArgs Generator GeneratedFiles Generation +Limits ` +
		// The first three count through the data.
		`-Raw -AnswerMayBeOutput -DescribedBy -ValidatorArgs -AnswerValidatorArgs -Dialogue -Hashes -GeneratorName`)
)

// effect is what a field has a say in. Each includes those before it.
type effect int

const (
	onNothing effect = iota
	onMarks
	onVerdict
)

type field struct {
	reflect.StructField
	effect effect
}

func fieldsOf[T any](list string) func() []field {
	return sync.OnceValue(func() (fields []field) {
		for word := range strings.FieldsSeq(list) {
			found := field{effect: onMarks}
			if effect, ok := map[byte]effect{'+': onVerdict, '-': onNothing}[word[0]]; ok {
				found.effect, word = effect, word[1:]
			}
			found.StructField, _ = reflect.TypeFor[T]().FieldByName(word) // the test finds a wrong name
			fields = append(fields, found)
		}
		return fields
	})
}

// testKey names a test by all that it brings to a verdict; "" if it cannot be read.
func testKey(c problem.Test) string {
	h := newHasher()
	h.fields(c.Case, caseFields(), onVerdict)
	if key, err := h.key(); err == nil { // running the case reports the error
		return key
	}
	return ""
}

// runKey names all that decides a built program's verdict on any case, here and under these limits.
func (t *Task) runKey(ctx context.Context, submission *Program, limits problem.Limits) (string, error) {
	jury, err := t.buildJury(ctx)
	if err != nil {
		return "", err
	}
	h := newHasher()
	h.program = func(src *problem.Source) (string, error) {
		if jury.Standard != "" && src == t.Problem.Checker.Program {
			return jury.Standard, nil
		}
		built, err := t.own(ctx, src, "program")
		return built.Key(), err
	}
	flat := flatProblem{*t.Problem, kind.KeysOf(t.Problem.Kind)}
	flat.Limits = limits
	h.fields(flat, problemFields(), onVerdict)
	h.add(submission.Key(), t.Problem.NeedsAnswers())
	return h.key()
}

// validationKey names all of the problem that decides whether a case is valid.
func (t *Task) validationKey(ctx context.Context) (string, error) {
	p, h := t.Problem, newHasher()
	h.program = func(src *problem.Source) (string, error) {
		built, err := t.validator(ctx, src, "validator")
		return built.Key(), err
	}
	h.add(p.Protocol, p.Function, p.InputFormat, p.Constraints, p.JuryLimits, len(p.Validators))
	if p.Inferred != nil {
		h.add("inferred")
	}
	for i := range p.Validators {
		h.add(&p.Validators[i])
	}
	for _, g := range p.Groups {
		h.add(g.Name, g.Validators, g.InputFormat, g.Constraints)
	}
	for i := range p.AnswerValidators {
		built, err := t.validator(ctx, &p.AnswerValidators[i], "answer validator")
		h.digest(built.Key(), err)
	}
	return h.key()
}

// validatedKey names all of a case that its validators see; "" if that cannot be read.
func (t *Task) validatedKey(c problem.Test) string {
	h := newHasher()
	h.add(c.Input, c.Files, c.ValidatorArgs, c.Groups())
	if len(t.Problem.AnswerValidators) > 0 {
		h.add(c.Answer, c.AnswerValidatorArgs)
	}
	if key, err := h.key(); err == nil {
		return key
	}
	return ""
}

// inputKey names all that a generated input is made of.
func (t *Task) inputKey(ctx context.Context, c problem.Case) (string, error) {
	if t.isDescribed(c) {
		rules, err := t.validationKey(ctx)
		return cache.Key("described", version(), rules, c.Generate, c.Groups()), err
	}
	generator, err := t.generator(ctx, c)
	if err != nil {
		return "", err
	}
	key := cache.Key("input", generator.Key(), c.Generate, c.GeneratedFiles)
	if c.Generation == nil {
		return key, nil
	}
	h := newHasher()
	h.add(key, c.Generation)
	return h.key()
}

// answerKey names the answer that the reference gives to a case, which no limit changes.
func (t *Task) answerKey(ctx context.Context, reference *Program, c problem.Test) (string, error) {
	rules, err := t.runKey(ctx, reference, problem.Limits{})
	return cache.Key("answer", rules, testKey(c)), err
}
