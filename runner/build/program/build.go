package program

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"
	"time"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/blame"
)

// Options change how a source is built.
type Options struct {
	Flags []string // for the compiler, after the language's own
	// Debug adds sanitizers and checks where the language has them, and relaxes the limits to suit.
	Debug bool
	// As is "function" or "program". If empty, the source decides.
	As string
}

// Build builds a submission with p's languages, headers, grader and function.
// A source that does not compile is no error: see [Program.Failure].
func (h *Host) Build(ctx context.Context, p *problem.Problem, src problem.Source, options Options) (*Program, error) {
	built, err := h.build(ctx, p, src, options, blame.Submission)
	if err != nil {
		return nil, err
	}
	built.Alone = func() bool { return built.Built == nil || h.buildsAlone(p, src, built.Language) }
	if p.CodeLimit > 0 && built.size > p.CodeLimit && built.Language.ID != "executable" {
		built.Failure = fmt.Sprintf("the submission has %d bytes, and the problem allows %d", built.size, p.CodeLimit)
	}
	return built, nil
}

func (h *Host) buildsAlone(p *problem.Problem, src problem.Source, language *toolchain.Language) bool {
	table, _ := h.Languages(p) // the build has read it
	level, _ := h.Pool.Level()
	if level == sandbox.None || len(table.GraderFiles(language, p.Grader)) > 0 {
		return false
	} else if len(p.Include) == 0 {
		return true
	}
	unit, _, err := h.Read(p, src)
	return err == nil && len(unit.Includes) == 0
}

// Reference is the role of the one program of a problem's that is built and run as a submission is.
const Reference = "reference"

// BuildOwn builds one of the problem's own programs, which must compile. Its role names it in errors.
func (h *Host) BuildOwn(ctx context.Context, p *problem.Problem, src problem.Source, role string) (*Program, error) {
	options, owner := Options{As: "program"}, blame.Problem
	if role == Reference {
		options.As, owner = "", blame.Submission
	}
	built, err := h.buildOld(ctx, p, src, options, owner)
	if err != nil {
		return nil, fmt.Errorf("cannot build the %s %s: %w", role, src.Name, err)
	}
	if built.Failure != "" {
		return nil, fmt.Errorf("the %s %s does not compile:\n%s", role, src.Name, built.Failure)
	}
	return built, nil
}

// buildOld gives a problem's C++ that does not build every standard header, as older libraries did
// with the few that it names. If that does not help, the message is the first one.
func (h *Host) buildOld(
	ctx context.Context, p *problem.Problem, src problem.Source, options Options, owner blame.Party,
) (*Program, error) {
	built, err := h.build(ctx, p, src, options, owner)
	if err != nil || built.Language.ID != "cpp" || !lacksDeclaration().MatchString(built.Failure) {
		return built, err
	}
	options.Flags = []string{"-include", "bits/stdc++.h"}
	if again, err := h.build(ctx, p, src, options, owner); err == nil && again.Failure == "" {
		return again, nil
	}
	return built, ctx.Err()
}

var lacksDeclaration = text.Regexp(`was not declared|is not a member of|does not name a type|undeclared identifier`)

// Read copies a source and its headers, and builds nothing. It also reports whether Build would wrap it as a function.
func (h *Host) Read(p *problem.Problem, src problem.Source) (unit *toolchain.Unit, function bool, err error) {
	table, err := h.Languages(p)
	if err != nil {
		return nil, false, err
	}
	if holdsOutputs(table, p, src) {
		outputs, err := readOutputs(src)
		if err != nil {
			return nil, false, err
		}
		// Outputs may be large, so their key stands for them.
		return &toolchain.Unit{
			Language: outputs.Language, Files: map[string][]byte{"outputs": []byte(outputs.key)},
			Sources: []string{"outputs"},
		}, false, nil
	}
	if unit, err = table.Read(src); err != nil {
		return nil, false, err
	}
	if function, err = isFunction(p, unit, src, ""); err != nil {
		return nil, false, err
	}
	return unit, function, h.complete(unit, src, p)
}

// ReadToBundle copies a source with all that its bundle is to hold.
func (h *Host) ReadToBundle(p *problem.Problem, src problem.Source) (*toolchain.Unit, error) {
	table, err := h.Languages(p)
	if err != nil {
		return nil, err
	}
	unit, err := table.Read(src)
	if err != nil {
		return nil, err
	}
	unit.ToBundle = true
	return unit, h.complete(unit, src, p)
}

func (h *Host) complete(unit *toolchain.Unit, src problem.Source, p *problem.Problem) error {
	config, err := h.userConfig()
	if err != nil {
		return err
	}
	return unit.Complete(src, p, config.includeDirs)
}

// build takes a .C file that is no C for C++, as it is on Unix.
func (h *Host) build(
	ctx context.Context, p *problem.Problem, src problem.Source, options Options, owner blame.Party,
) (*Program, error) {
	asC, err := h.buildAsStated(ctx, p, src, options, owner)
	if err != nil || asC.Failure == "" || src.Language != "" || path.Ext(src.Path) != ".C" {
		return asC, err
	}
	src.Language = toolchain.FactsOf(asC.Language.ID).SubsetOf
	if src.Language == "" {
		return asC, nil
	}
	asCpp, err := h.buildAsStated(ctx, p, src, options, owner)
	stoppedAtHeader := strings.Contains(asC.Failure, "#include <") // of C++
	if err == nil && asCpp.Failure != "" && !stoppedAtHeader {
		return asC, nil
	}
	return asCpp, err
}

func (h *Host) buildAsStated(
	ctx context.Context, p *problem.Problem, src problem.Source, options Options, owner blame.Party,
) (_ *Program, err error) {
	defer blame.RecoverAs(&err)
	if err := h.Admit(p); err != nil {
		return nil, err
	}
	table, err := h.Languages(p)
	if err != nil {
		return nil, err
	}
	if owner == blame.Submission && holdsOutputs(table, p, src) {
		return readOutputs(src)
	}
	unit, err := table.Read(src)
	if err != nil {
		return nil, err
	}
	size := unit.Size()
	unit.Own, unit.OnlyDefines = owner == blame.Problem, p.OnlyDefines
	var data map[string]problem.Data
	var refusal error // the contestant's
	eitherPython, err := h.choosePython(table, unit, src, owner)
	if err != nil {
		return nil, err
	}
	if owner == blame.Submission {
		standard, _ := toolchain.For(table, unit.Language, p.Standards)
		unit.Standard = cmp.Or(unit.Standard, standard)
		if data, err = table.AddGrader(unit, src, p); err != nil {
			return nil, err
		}
		refusal = table.LacksGrader(unit.Language, p)
		if p.Reference == nil || src.Name != p.Reference.Name { // the author's own may be in any language
			refusal = cmp.Or(table.Forbids(unit.Language, p), refusal)
			eitherPython = eitherPython && table.Forbids(table[toolchain.Python2], p) == nil
		}
	}
	function, err := isFunction(p, unit, src, options.As)
	if err != nil {
		return nil, err
	}
	if function && unit.Language.ID == toolchain.Python2 {
		return nil, toolchain.SourceError("%s is a function in Python 2; --lang python judges it as Python 3", src.Name)
	}
	if function && refusal == nil {
		refusal = wrap(p, unit)
	}
	if refusal != nil {
		return &Program{
			Name: src.Name, Language: unit.Language, Text: unit.Original, Function: function, Failure: refusal.Error(),
		}, nil
	}
	if err := h.complete(unit, src, p); err != nil {
		return nil, err
	}
	options.Flags = append(unit.Language.Defining(p.Defines), options.Flags...)
	compile := h.compile
	if eitherPython && !function {
		compile = h.compileEitherPython
	}
	built, err := compile(ctx, table, unit, options)
	if err != nil {
		return nil, err
	}
	if function && built.Failure != "" && !unit.Probe {
		built.Failure += "\nthe function wanted is: " + harness.Wanted(unit.Language.Family(), p.Function)
	}
	built.Name, built.Function, built.Data, built.owner = src.Name, function, data, owner
	if owner == blame.Submission {
		built.size, built.readOnly = size, p.NoFileWriting && p.OutputFile == ""
		built.rate, _ = toolchain.For(table, built.Language, p.Rates)
	}
	return built, nil
}

func (h *Host) compile(
	ctx context.Context, table toolchain.Table, unit *toolchain.Unit, options Options,
) (*Program, error) {
	start := time.Now()
	recipe, err := h.Builder.Plan(ctx, table, unit, options.Flags, options.Debug)
	if err != nil {
		return nil, err
	}
	built, err := h.Builder.Build(ctx, recipe)
	if err != nil {
		return nil, err
	}
	language := unit.Language
	p := &Program{
		Language: language, Text: unit.Original, Built: built, Failure: built.Failure,
		key:   cache.Key(recipe.Key, recipe.Language.Run, language.OutOfMemory, language.Crash, language.ThreadCrash),
		owner: blame.Submission, relaxed: options.Debug && len(language.DebugFlags) > 0,
	}
	if !built.Cached {
		p.BuildTime = time.Since(start)
	}
	if p.Failure == "" {
		h.Hold(built.Entry)
	}
	return p, nil
}

func isFunction(p *problem.Problem, unit *toolchain.Unit, src problem.Source, as string) (bool, error) {
	possible := p.Function != nil && len(unit.Sources) == 1 && harness.Supports(unit.Language.Family())
	switch {
	case as == "" && possible:
		language, source := unit.Language.Family(), unit.Files[unit.Sources[0]]
		isPasted := p.Format == problem.Examples // a main is then the author's own test
		return harness.IsFunction(language, source, p.Function) ||
			isPasted && harness.Declares(language, source, p.Function), nil
	case as == "":
		return false, nil
	case as == "program" || as == "function" && possible:
		return as == "function", nil
	case as != "function":
		return false, fmt.Errorf("a source can be taken as a function or a program, not %q", as)
	case p.Function == nil:
		return false, fmt.Errorf("%s asks for a whole program; "+
			"to judge functions, give it a function key in problems.toml", p.ID)
	}
	return false, fmt.Errorf("%s cannot be taken as a function: "+
		"that needs one source file in %s", src.Name, harness.Languages)
}

// wrap makes a function into a program. Its error is the contestant's.
func wrap(p *problem.Problem, unit *toolchain.Unit) error {
	name := unit.Sources[0]
	wrapped, err := harness.Wrap(unit.Language.Family(), name, unit.Files[name], p.Function, p.Scoring == problem.Golf)
	if err != nil {
		return err
	}
	unit.Wrap(wrapped)
	return nil
}
