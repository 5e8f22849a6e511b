package task

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
)

// effect is what a field of a problem or of a case has a say in.
type effect int

const (
	none    effect = iota
	marks          // the marks, though not how a given program does on given data
	verdict        // that too
)

// problemFields and caseFields list every field. A test fails on one that is missing.
var (
	problemFields = fieldsBy(map[effect]string{
		verdict: "Limits InputFile OutputFile RequireFiles Checker Interactor Protocol JuryLimits Function Scoring CheckerPoints " +
			"Passes InteractivePasses Processes FIFOs NumbersLoneProcess OutputOnly NoFileWriting StderrIsOutput Rates BannedNames",
		marks: "ID Reference Generator InputFormat Constraints Grader GraderIsLibrary AllowedLanguages Defines OnlyDefines " +
			"Standards CodeLimit CapPoints ScorePrecision Groups ScoreTree Calibration",
		// Cases, Generators, Include and Languages count through the cases, programs and languages that they give.
		none: "Cases Generators Include Languages Title Letter URL Dir Statement Validators AnswerValidators Explain MaxSize Submissions SelfChecks Warnings Skipped Incomplete " +
			"Gaps TimeIsGuessed Format",
	})
	caseFields = fieldsBy(map[effect]string{
		verdict: "Input Answer OtherAnswers Args Files CheckerArgs CheckerOnlyArgs Limits",
		marks:   "Name Sample Group AlsoIn Points Generate Generator GeneratedFiles Generation",
		none:    "Raw AnswerMayBeOutput ValidatorArgs AnswerValidatorArgs Dialogue Hashes GeneratorName", // the first two count through the data
	})
)

func fieldsBy(names map[effect]string) map[string]effect {
	fields := map[string]effect{}
	for effect, list := range names {
		for name := range strings.FieldsSeq(list) {
			fields[name] = effect
		}
	}
	return fields
}

// hasher hashes values by their content.
type hasher struct {
	hash.Hash
	data    func(problem.Data) (string, error)
	program func(*problem.Source) (string, error)
	err     error
}

func newHasher() *hasher { return &hasher{Hash: sha256.New(), data: program.Digest} }

func (h *hasher) key() (string, error) { return hex.EncodeToString(h.Sum(nil)[:20]), h.err }

// fields adds those of a struct that have at least the given effect.
func (h *hasher) fields(value any, effects map[string]effect, least effect) {
	v := reflect.ValueOf(value)
	for i := range v.NumField() {
		if field := v.Field(i); !field.IsZero() && effects[v.Type().Field(i).Name] >= least {
			h.add(v.Type().Field(i).Name, field.Interface())
		}
	}
}

func (h *hasher) add(values ...any) {
	for _, value := range values {
		h.value(reflect.ValueOf(value))
	}
}

func (h *hasher) value(v reflect.Value) {
	if v.IsZero() {
		fmt.Fprint(h, "0,")
		return
	}
	switch value := v.Interface().(type) {
	case problem.Data:
		h.digest(h.data(value))
	case *problem.Source:
		h.digest(h.program(value))
	case *problem.Signature:
		h.add(value.String())
	default:
		h.parts(v)
	}
}

func (h *hasher) digest(digest string, err error) {
	h.err = cmp.Or(h.err, err)
	h.add(digest)
}

func (h *hasher) parts(v reflect.Value) {
	fmt.Fprint(h, "(")
	switch v.Kind() {
	case reflect.Pointer:
		h.value(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			h.value(v.Field(i))
		}
	case reflect.Slice:
		for i := range v.Len() {
			h.value(v.Index(i))
		}
	case reflect.Map:
		for _, key := range slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }) {
			h.value(key)
			h.value(v.MapIndex(key))
		}
	default:
		fmt.Fprintf(h, "%#v", v)
	}
	fmt.Fprint(h, ")")
}

// caseKey names a resolved case by all that it brings to a verdict; "" if it cannot be read.
func caseKey(c problem.Case) string {
	h := newHasher()
	h.fields(c, caseFields, verdict)
	if key, err := h.key(); err == nil { // running the case reports the error
		return key
	}
	return ""
}

// RunKey names all that decides a built program's verdict on any case, here and under these limits.
func (t Task) RunKey(ctx context.Context, submission *program.Program, limits problem.Limits) (string, error) {
	h := newHasher()
	h.program = func(src *problem.Source) (string, error) {
		if name := t.Host.StandardChecker(t.Problem); name != "" && src == t.Problem.Checker.Program {
			return name, nil
		}
		built, err := t.own(ctx, src, "program")
		return built.Key(), err
	}
	p := *t.Problem
	p.Limits = limits
	h.fields(p, problemFields, verdict)
	h.add(submission.Key(), p.NeedsAnswers())
	return h.key()
}

// validationKey names all of the problem that decides whether a case is valid.
func (t Task) validationKey(ctx context.Context) (string, error) {
	p, h := t.Problem, newHasher()
	h.program = func(src *problem.Source) (string, error) {
		built, err := t.validator(ctx, src, "validator")
		return built.Key(), err
	}
	h.add(p.Protocol, p.Function, p.InputFormat, p.Constraints, p.JuryLimits, len(p.Validators))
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
func (t Task) validatedKey(c problem.Case) string {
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
func (t Task) inputKey(ctx context.Context, c problem.Case) (string, error) {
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
func (t Task) answerKey(ctx context.Context, reference *program.Program, c problem.Case) (string, error) {
	if _, err := t.Jury(ctx); err != nil { // it names each program by its role
		return "", err
	}
	rules, err := t.RunKey(ctx, reference, problem.Limits{})
	return cache.Key("answer", rules, caseKey(c)), err
}

// RulesKey names all that decides the problem's marks. It runs nothing, and is the same wherever
// the problem is kept and whatever is installed. digests saves it from reading files that have not changed.
func (t Task) RulesKey(digests *FileDigests) (string, error) {
	p := t.Problem
	table, err := t.Host.Languages(p)
	if err != nil {
		return "", err
	}
	var listings cache.Memo[*problem.Source, string]
	h := newHasher()
	h.program = func(src *problem.Source) (string, error) {
		return listings.Get(src, func() (string, error) {
			unit, _, err := t.Host.Read(p, *src)
			if err != nil {
				return "", nil // its build reports that
			}
			return cache.Key(unit.Files), nil
		})
	}
	h.fields(*p, problemFields, marks)
	h.add(p.NeedsAnswers())
	for _, id := range table.IDs() {
		if id == toolchain.Python2 && table[id] == toolchain.BuiltIn()[id] {
			continue // saved results have keys from before it was built in
		}
		h.add(id, table[id].TimeFactor, table[id].Flags)
	}
	for _, c := range p.Cases {
		h.data = func(data problem.Data) (string, error) { return digests.of(data, t.isRaw(c)) }
		h.fields(c, caseFields, marks)
	}
	return h.key()
}

// FileDigests remembers the digests of files for as long as they stay the same.
type FileDigests struct {
	known cache.Memo[fileVersion, string]
}

type fileVersion struct {
	path          string
	size, changed int64
	raw           bool
}

func (d *FileDigests) of(data problem.Data, raw bool) (string, error) {
	digest := func() (string, error) {
		if raw {
			return program.Digest(data)
		}
		return program.Digest(data.Normalised())
	}
	r, err := data()
	if err != nil {
		return "", err
	}
	defer r.Close()
	if file, ok := r.(*os.File); ok {
		// A file that has just been written may change again within its clock's tick.
		if info, err := file.Stat(); err == nil && time.Since(info.ModTime()) > 2*time.Second {
			return d.known.Get(fileVersion{file.Name(), info.Size(), info.ModTime().UnixNano(), raw}, digest)
		}
	}
	return digest()
}
