package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// Overrides are what a user lays over a problem. Each has the flag of its name, which its errors speak of.
type Overrides struct {
	// Keys have the values of keys in problems.toml; see [OverridableKeys].
	Keys map[string]string
	// Checker is the name of a built-in one, or else a path, as the other programs are.
	Checker, Interactor, Reference, Validator string
	Generator                                 string // a path, or else a name among the problem's generators
	Tool                                      string // the command of a site's testing tool
	Include                                   []string
	// InputFormat replaces the problem's description, and Where adds to it.
	InputFormat string
	Where       []string
	// KeepsGenerator means that those two only validate.
	// Otherwise they make new inputs, in place of the problem's generator.
	KeepsGenerator bool
	MaxSize        int
	// Infers says where a problem with no description and no generator gets one. Where then corrects that.
	// With AlwaysInfers, one with a generator gets it too.
	Infers       Inference
	AlwaysInfers bool

	toolsDir string // set if Checker or Tool was found there, and not given
}

// OverridableKeys are applied in this order.
var OverridableKeys = []string{
	"time_limit", "memory_limit", "protocol", "scoring", "checker_points", "tolerance", "ignore_case", "order",
	"answers", "input_file", "output_file", "require_files",
}

// FlagOf returns the name of a key's flag.
func FlagOf(key string) string { return strings.ReplaceAll(key, "_", "-") }

// Describes reports whether the overrides describe the input.
func (o Overrides) Describes() bool { return o.InputFormat != "" || len(o.Where) > 0 }

// ChangesGeneration reports whether new inputs may be other than those that the problem itself would make.
func (o Overrides) ChangesGeneration() bool {
	return o.Describes() || o.Generator != "" || o.Validator != ""
}

// Apply returns a copy of a problem with the overrides. Its error never wraps [fs.ErrNotExist].
func (o Overrides) Apply(original *problem.Problem) (*problem.Problem, error) {
	p := new(*original)
	o = o.withContestTools(p)
	if len(o.Keys) > 0 || o.Tool != "" || o.ChangesGeneration() { // there may be very many
		p.Cases = slices.Clone(p.Cases)
	}
	for _, step := range []func(*problem.Problem) error{
		o.setChecker, o.setKeys, o.setIncludes, o.setReference, o.checkComparison, o.setKind, o.setGeneration,
	} {
		if err := step(p); err != nil {
			return nil, errors.New(err.Error())
		}
	}
	return p, nil
}

func (o Overrides) setChecker(p *problem.Problem) error {
	if o.Checker == "" {
		return nil
	} else if native.BuiltInChecker(o.Checker, exists(o.Checker)) {
		return native.SetKey(p, "checker", o.Checker)
	}
	src, err := o.openJuror(o.Checker)
	if err != nil {
		return fmt.Errorf("--checker: %w; "+
			"give tokens, lines, exact, a name such as wcmp, or the path of a checker", err)
	}
	p.Checker.Name, p.Checker.Program, p.Checker.Args = "", &src, nil
	return nil
}

func (o Overrides) setKeys(p *problem.Problem) error {
	for _, key := range OverridableKeys {
		if value := o.Keys[key]; value != "" {
			if err := native.SetKey(p, key, value); err != nil {
				return fmt.Errorf("--%s: %w", FlagOf(key), err)
			}
			p.Gaps = problem.StillOpen(p.Gaps, key)
		}
	}
	if o.Checker+o.Interactor+o.Tool != "" {
		p.Gaps = problem.StillOpen(p.Gaps, "checker")
	}
	if o.Interactor+o.Tool != "" {
		p.Gaps = problem.StillOpen(p.Gaps, "interactor")
	}
	return nil
}

func (o Overrides) setIncludes(p *problem.Problem) error {
	for _, dir := range slices.Backward(o.Include) {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("-I: %s is not a folder", dir)
		}
		p.Include = append([]fs.FS{os.DirFS(dir)}, p.Include...)
	}
	return nil
}

func (o Overrides) setReference(p *problem.Problem) error {
	if o.Reference == "" {
		return nil
	}
	src, err := OpenOwnSource(o.Reference)
	if err != nil {
		return fmt.Errorf("--reference: %w", err)
	}
	p.Reference, p.Gaps = &src, problem.StillOpen(p.Gaps, "reference")
	return nil
}

// checkComparison refuses the keys that the checker would ignore.
func (o Overrides) checkComparison(p *problem.Problem) error {
	c := p.Checker
	byToken := c.Name == "tokens" || c.Name == "lines" || o.Tool != ""
	switch {
	case o.Keys["order"] != "" && !byToken:
		return errors.New("--order works only with --checker tokens or lines")
	case o.Keys["tolerance"]+o.Keys["ignore_case"] != "" && !byToken && c.Name != "icpc":
		return errors.New("--tolerance and --ignore-case work only with --checker tokens or lines")
	case o.Keys["tolerance"] != "" && c.Tolerance >= 1 && o.Tool == "":
		return fmt.Errorf("--tolerance %g lets almost any number pass; give a negative power, such as 1e-6",
			c.Tolerance)
	}
	return nil
}

// setKind settles the kind again, since another interactor or protocol may change it.
func (o Overrides) setKind(p *problem.Problem) (err error) {
	keys := kind.KeysOf(p.Kind)
	if o.Interactor != "" {
		src, err := o.openJuror(o.Interactor)
		if err != nil {
			return fmt.Errorf("--interactor: %w", err)
		}
		keys.Interactor = &src
	}
	if o.Tool != "" {
		if keys.Interactor, err = o.setTool(p); err != nil {
			return fmt.Errorf("--tool: %w", err)
		}
	}
	return keys.Settle(p)
}
