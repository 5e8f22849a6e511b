package runner

import (
	"fmt"
	"slices"

	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
)

// Language returns the id of the language that a file's extension stands for in p, or "".
func (r *Runner) Language(p *problem.Problem, file string) string {
	if table, err := r.host.Languages(p); err == nil && table.Of(file) != nil { // Build reports the error
		return table.Of(file).ID
	}
	return ""
}

// LanguageTraits are what a tool that handles sources needs to know of their language.
type LanguageTraits struct {
	ID string
	// Driver names the language's special steps, such as "go" or "java"; it is empty if there are none.
	Driver     string
	HasHeaders bool    // sources include headers, as in C
	NeedsEntry bool    // a program of several files must be told which one starts it
	Effort     float64 // the rough cost of a submission beyond that of one in C
	// Export holds the lines with which a shell elsewhere builds and runs a program; nil if they are not known.
	Export []string
	// Validates means that its programs are input validators, which are left out where it is not installed.
	Validates bool
}

// Traits describes one of p's languages. They are zero for one that is not set up.
func (r *Runner) Traits(p *problem.Problem, language string) LanguageTraits {
	table, _ := r.host.Languages(p) // Build reports the error
	l := table[table.Canonical(language)]
	if l == nil {
		return LanguageTraits{}
	}
	return LanguageTraits{l.ID, l.Driver, l.HasHeaders(), l.NeedsEntry(), l.Effort, slices.Clone(l.Export), l.Validates}
}

// Template returns a starting point for solving p in a language.
func (r *Runner) Template(p *problem.Problem, language string) (string, error) {
	table, err := r.host.Languages(p)
	if err != nil {
		return "", err
	}
	l, err := table.Named(language)
	switch {
	case err != nil:
		return "", err
	case p.Function != nil && harness.Supports(l.Family()):
		return harness.Template(l.Family(), p.Function)
	case l.Template == "":
		return "", fmt.Errorf("there is no template for %s; give [language.%s] a template", l.Name, l.ID)
	}
	return l.Template, nil
}

// IsSource reports whether a file's name is that of a source in one of the built-in languages.
func IsSource(name string) bool { return toolchain.LanguageOf(name) != "" }
