package native

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/files/tomlfile"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

var (
	orders                = []string{"fixed", "any", "any-nested"}
	freeLevels            = map[string]int{"fixed": 0, "any": 1, "any-nested": signature.MaxDepth}
	errOrderNeedsFunction = errors.New("applies only to a function's result; set function, or use a checker program")
)

// loader turns one [problem.ID] table and its folder into a Problem.
type loader struct {
	*Set
	table tomlfile.Value
	spec  spec
	home  string // the problem's folder, relative to the set
	p     *problem.Problem

	interactor *problem.Source // until the kind is settled
	counted    int             // the sum of the cases' counts so far
}

func (l *loader) load() error {
	if err := l.table.Decode(&l.spec); err != nil {
		return err
	}
	id := l.table.Name()
	l.home = "problems/" + id
	l.p = &problem.Problem{
		ID: id, Title: cmp.Or(string(l.spec.Title), id), URL: l.spec.URL, Dir: l.diskDir,
		Letter: string(l.spec.Letter), Format: problem.Native,
		Explain: texts(l.spec.Explain), Languages: l.text, CapPoints: l.spec.CapPoints,
		SubmissionRules: problem.SubmissionRules{
			AllowedLanguages: texts(l.spec.Languages), Defines: texts(l.spec.Defines),
			GraderIsLibrary: l.spec.GraderIsLibrary, NoFileWriting: !l.spec.FileWriting,
		},
	}
	if statement, err := l.files.file(l.home + "/statement.md"); err == nil {
		l.p.Statement = statement.Normalised()
	}
	err := read.Steps(
		l.readChoices, l.readLimits, l.readSystemRules, l.readFileNames, l.readFunction, l.readPrograms,
		l.readValidators, l.readGenerators, l.readGrader, l.readIncludes, l.readChecker, l.readKind,
		l.readPoints, l.readGroups, l.readDescription, l.readCases,
	)
	if err != nil {
		return err
	}
	l.leaveOutSamples()
	l.warnOfGroups()
	if err := l.set("accept_partial", strconv.FormatBool(l.spec.AcceptPartial)); err != nil {
		return err
	}
	return l.readSubmissions()
}

// key returns the place that a key's value came from.
func (l *loader) key(name string) tomlfile.Value {
	if inherited := l.defaults.Get(name); inherited.Exists() && !l.sets(name) {
		return inherited
	}
	return l.table.Get(name)
}

// sets reports whether the problem's own table has the key.
func (l *loader) sets(name string) bool { return l.table.Get(name).Exists() }

// blame puts err, if there is one, at a place in a file.
func blame(at tomlfile.Value, err error) error {
	if err == nil {
		return nil
	}
	return at.Errorf("%v", err)
}

func (l *loader) blame(key string, err error) error { return blame(l.key(key), err) }

func (l *loader) warn(format string, args ...any) {
	l.p.Warnings = append(l.p.Warnings, problem.Warningf(format, args...))
}

func (l *loader) warnAt(at tomlfile.Value, format string, args ...any) {
	l.p.Warnings = append(l.p.Warnings, problem.Warning{Message: at.Errorf(format, args...).Error(), Topic: format})
}

func (l *loader) readChoices() error {
	var orderErr error
	l.spec.Order, orderErr = choose(l.spec.Order, orders...)
	return cmp.Or(
		l.set("protocol", l.spec.Protocol), l.set("scoring", l.spec.Scoring),
		l.blame("order", orderErr), l.set("checker_points", l.spec.CheckerPoints),
	)
}

func (l *loader) set(key, value string) error { return l.blame(key, SetKey(l.p, key, value)) }

func (l *loader) readKind() error {
	s := l.spec
	keys := kind.Keys{
		Interactor: l.interactor, OutputOnly: s.OutputOnly, Passes: s.Passes, InteractivePasses: s.InteractivePasses,
		Processes: s.Processes, FIFOs: s.FIFOs, NumbersLoneProcess: s.NumberLoneProcess,
	}
	if conflict := keys.Conflict(l.p); conflict != nil {
		return l.key(conflict.Key).Errorf("%s", conflict.Reason)
	}
	l.p.Kind = keys.Kind(l.p.Protocol)
	return nil
}

func (l *loader) readLimits() error {
	s := l.spec
	l.p.MaxSize = s.MaxSize
	l.p.Limits = problem.Limits{
		Time: time.Duration(s.TimeLimit), Wall: time.Duration(s.WallLimit),
		Memory: int64(s.MemoryLimit), Output: int64(s.OutputLimit),
	}
	switch {
	case s.WallLimit != 0 && s.WallLimit < s.TimeLimit:
		return l.key("wall_limit").Errorf("%v is less than the time limit of %s, %v; raise it or remove it",
			l.p.Limits.Wall, l.p.ID, l.p.Limits.Time)
	case s.MaxSize < 0:
		return l.key("max_size").Errorf("%d is negative; give the generator's largest SIZE", s.MaxSize)
	}
	return nil
}

func (l *loader) readFileNames() error {
	return cmp.Or(
		l.set("input_file", l.spec.InputFile), l.set("output_file", l.spec.OutputFile),
		l.set("require_files", strconv.FormatBool(l.spec.RequireFiles)),
	)
}

func (l *loader) readFunction() (err error) {
	if l.spec.Function == nil {
		return nil
	}
	if l.spec.Interactor != nil {
		return l.key("interactor").Errorf("a function cannot talk to an interactor; remove this key or function")
	}
	l.p.Function, err = problem.ParseSignature(*l.spec.Function)
	return l.blame("function", err)
}

func (l *loader) readChecker() (err error) {
	s, c := l.spec, &l.p.Checker
	if name := fold(s.Checker); BuiltInChecker(name, !l.files.Lacks(s.Checker)) {
		c.Name = name
		for _, role := range []string{"checker", "interactor"} {
			if stray, _ := l.files.find(l.home + "/" + role); stray != nil && !l.sets(role) {
				place := l.home + "/" + path.Base(stray.Path)
				unused := fmt.Errorf("%s is not used; set %s = %q, or else remove it", stray.Name, role, place)
				l.lacks(problem.NoVerdicts, unused, "checker")
			}
		}
	} else if !strings.ContainsAny(name, `./\`) && l.files.Lacks(s.Checker) {
		return l.key("checker").Errorf("%.40q is neither built in nor a path; %s",
			s.Checker, text.Suggest(name, ownCheckers))
	} else if c.Program, err = l.program("checker", &s.Checker, ""); err != nil {
		return err
	}
	c.IgnoreCase = s.IgnoreCase
	if s.Tolerance != nil {
		if err := l.set("tolerance", fmt.Sprint(*s.Tolerance)); err != nil {
			return err
		}
	} else if l.p.Function != nil && c.Name != "icpc" {
		c.Tolerance = l.p.Function.Tolerance()
	}
	// Arguments go with their checker. They come after the keys, since in one table they outrank those.
	if l.sets("checker_args") || !l.sets("checker") || l.settings.Checker == s.Checker {
		c.Args = texts(s.CheckerArgs)
	}
	if l.p.Function != nil || l.sets("order") { // a default is only for the problems that have a function
		if err := l.set("order", s.Order); err != nil {
			return err
		}
	}
	l.warnOfIdleKeys()
	return l.set("answers", s.Answers)
}

func (l *loader) warnOfIdleKeys() {
	c := l.p.Checker
	byToken := c.Name == "tokens" || c.Name == "lines"
	for _, k := range []struct {
		name          string
		used, lenient bool // lenient means that it asks for outputs to pass which would not
	}{
		{"tolerance", byToken || c.Name == "icpc", c.Tolerance != 0},
		{"ignore_case", byToken, c.IgnoreCase && (c.Name != "icpc" || slices.Contains(c.Args, "case_sensitive"))},
		{"order", byToken, c.FreeOrder > 0},
		{"checker_args", c.HasFlags() || l.p.HasJury(), false},
	} {
		if k.used || !l.sets(k.name) {
			continue
		}
		const idle = "has no effect with the checker %q; remove it"
		if k.lenient && c.Program == nil {
			l.lacks(problem.NoVerdicts, l.key(k.name).Errorf(idle, l.spec.Checker))
		} else {
			l.warnAt(l.key(k.name), idle, l.spec.Checker)
		}
	}
}

func (l *loader) readDescription() error {
	l.p.InputFormat, l.p.Constraints = l.spec.InputFormat, texts(l.spec.Constraints)
	if _, err := l.p.Description(); err != nil {
		return l.blame(keyAtFault(err, l.sets("input_format")), err)
	}
	for _, g := range l.p.Groups {
		if _, err := l.p.Description(g.Name); err != nil {
			return blame(l.spec.Group.Get(g.Name).Get(keyAtFault(err, g.InputFormat != "")), err)
		}
	}
	return nil
}

func keyAtFault(err error, hasLayout bool) string {
	if mistake, ok := errors.AsType[*input.Error](err); !hasLayout || ok && mistake.Constraint >= 0 {
		return "constraints"
	}
	return "input_format"
}
