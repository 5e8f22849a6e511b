package program

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
)

// NoSandboxError refuses to run other people's code on a system that has no sandbox.
type NoSandboxError struct {
	Code    string   // what would have run; empty if that is not known yet
	Reasons []string // why each level is not there
}

func (e *NoSandboxError) Error() string {
	need, why := "a sandbox is required", ""
	if e.Code != "" {
		need += " for " + e.Code
	}
	if len(e.Reasons) > 0 {
		why = " (" + strings.Join(e.Reasons, "; ") + ")"
	}
	return fmt.Sprintf("%s, but there is none here%s; only for code that you trust, "+
		`give --sandbox off, or put sandbox = "off" in your config.toml`, need, why)
}

// Admit returns a [*NoSandboxError] if p brings code that would run with no sandbox, and the user has not chosen that.
func (h *Host) Admit(p *problem.Problem) error {
	if len(h.Pool.Levels) == 0 {
		return nil
	}
	code := h.foreignCode(p)
	if code == "" { // finding the level costs a process
		return nil
	}
	if level, reasons := h.Pool.Level(); level == sandbox.None {
		return &NoSandboxError{code, reasons}
	}
	return nil
}

// foreignCode names a part of p that is code, or goes into a build, and that the user did not name; "" if none is.
func (h *Host) foreignCode(p *problem.Problem) string {
	for _, src := range sourcesOf(p) {
		if src != nil && !confine.IsNamed(src.FS) {
			return src.Name
		}
	}
	table, _ := h.Languages(p) // a build reports the error
	switch {
	case len(p.Grader) > 0:
		return "the grader of " + p.ID
	case slices.ContainsFunc(p.Include, func(folder fs.FS) bool { return !confine.IsNamed(folder) }):
		return "the headers of " + p.ID
	case slices.ContainsFunc(p.Defines, func(macro string) bool { return strings.Contains(macro, "=") }):
		return "the macros of " + p.ID
	case table.HasSetTables():
		return "the [language] tables of problems.toml"
	}
	return ""
}

// sourcesOf lists all of p's programs, with nil for some that it lacks.
func sourcesOf(p *problem.Problem) []*problem.Source {
	sources := []*problem.Source{p.Checker.Program, p.Interactor(), p.Generator, p.Reference}
	for _, name := range slices.Sorted(maps.Keys(p.Generators)) {
		sources = append(sources, p.Generators[name])
	}
	for _, validator := range slices.Concat(p.Validators, p.AnswerValidators) {
		sources = append(sources, &validator)
	}
	for i := range p.Cases {
		if generator := p.Cases[i].Generator; generator != nil {
			sources = append(sources, generator)
		}
	}
	for _, group := range p.Groups {
		sources = append(sources, group.Scorer)
		for _, validator := range group.Validators {
			sources = append(sources, validator.Program)
		}
	}
	for i := range p.Submissions {
		sources = append(sources, &p.Submissions[i].Source)
	}
	for part := range p.ScoreTree.All() {
		if part.Scorer != nil {
			sources = append(sources, part.Scorer)
		}
	}
	return sources
}
