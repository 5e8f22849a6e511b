package runner

import (
	"context"
	"slices"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
)

// sandboxChoices gives the levels to try for each value of Options.Sandbox.
var sandboxChoices = map[string][]sandbox.Level{
	"auto":       {sandbox.Namespaces, sandbox.Landlock},
	"require":    {sandbox.Namespaces, sandbox.Landlock},
	"namespaces": {sandbox.Namespaces},
	"landlock":   {sandbox.Landlock},
	"off":        nil,
}

// Diagnosis is what works on this machine.
type Diagnosis struct {
	// Lacks says why a better sandbox is not in use, and what this one cannot do.
	Lacks     []string
	CacheDir  string
	Languages []LanguageCheck
}

// LanguageCheck is the result of one language's self-test.
type LanguageCheck struct {
	ID, Tool string // Tool is the compiler or interpreter found
	Tested   bool   // false if the language has no self-test
	Usage    Usage
	Err      error // wraps ErrNotInstalled if the toolchain is missing
}

// Diagnose builds and runs a self-test in every language that p can use.
func (r *Runner) Diagnose(ctx context.Context, p *problem.Problem) (*Diagnosis, error) {
	refusal := r.Admit(p)
	if refusal != nil {
		p = &problem.Problem{}
	}
	table, err := r.host.Languages(p)
	if err != nil {
		return nil, err
	}
	level, reasons := r.host.Pool.Level()
	d := &Diagnosis{CacheDir: r.host.Cache.Dir, Lacks: slices.Concat(reasons, sandbox.Gaps(level))}
	if refusal != nil {
		d.Lacks = append(d.Lacks, refusal.Error())
	}
	for _, ulimit := range program.BoxLimits(program.OwnLimits).TooLow(sandbox.Ulimits()) {
		d.Lacks = append(d.Lacks, ulimit.String())
	}
	if !r.host.Cache.RunsPrograms() {
		d.Lacks = append(d.Lacks, "the cache is on a file system that is mounted noexec, "+
			"so compiled programs cannot start; set JUDGE_CACHE to a folder elsewhere")
	}
	for _, id := range table.IDs() {
		if len(table[id].Extensions) > 0 && !table[id].Validates {
			d.Languages = append(d.Languages, LanguageCheck{ID: id})
		}
	}
	return d, r.Each(ctx, len(d.Languages), func(i int) error {
		d.Languages[i].Err = r.selfTest(ctx, table[d.Languages[i].ID], &d.Languages[i])
		return nil
	})
}

func (r *Runner) selfTest(ctx context.Context, language *toolchain.Language, check *LanguageCheck) error {
	tools, err := r.host.Builder.Locate(ctx, language)
	if err != nil {
		return err
	}
	usage, err := r.host.SelfTest(ctx, language)
	check.Tool, check.Tested, check.Usage = tools.Main(language), language.SelfTest != "", usage
	return err
}
