package runner

import (
	"context"
	"time"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
)

var (
	// ErrBadSource marks an error from Build for a source that is unreadable,
	// too large, or in no known language.
	ErrBadSource = toolchain.ErrSource
	// ErrNotInstalled marks an error from Build for a toolchain that is missing.
	ErrNotInstalled = toolchain.ErrMissing
)

// BuildOptions change how a source is built.
type BuildOptions struct {
	Flags []string // for the compiler, after the language's own
	// Debug adds sanitizers and checks where the language has them, and relaxes the limits to suit.
	Debug bool
	// As is "function" or "program". If empty, the source decides.
	As string
}

// Program is a built source in any role.
type Program struct {
	Name         string // of the source
	Language     string // its id, such as "cpp"
	LanguageName string // such as "C++23"
	Function     bool   // it was wrapped, to be called as the problem's function
	Outputs      bool   // it is no program, but the outputs for an output-only problem
	Text         []byte // the source as the user saved it
	// Failure is the compiler's message if the source did not build. Judging such a program gives CE.
	Failure string
	// BuildTime is zero if the program came from the cache.
	BuildTime time.Duration

	built *program.Program
	alone func() bool
}

// Build builds src with p's languages, headers and function. A source that does
// not compile is no error: see [Program.Failure]. If p is output-only, src may be a folder or zip of outputs.
func (r *Runner) Build(ctx context.Context, p *problem.Problem, src problem.Source, options BuildOptions) (*Program, error) {
	built, err := r.host.Build(ctx, p, src, program.Options(options))
	if err != nil {
		return nil, err
	}
	return &Program{
		Name: built.Name, Language: built.Language.ID, LanguageName: built.LanguageName(), Function: built.Function,
		Outputs: built.Outputs != nil, Text: built.Text, Failure: built.Failure, BuildTime: built.BuildTime, built: built,
		alone: func() bool { return built.Built == nil || r.buildsAlone(p, src, built.Language.ID) },
	}, nil
}

// Alone reports whether the program was built and runs with no file of its problem's, and sees none. If it
// does see any, then whatever it or its compiler prints may be a copy of them, in any disguise.
func (program *Program) Alone() bool { return program.alone() }

func (r *Runner) buildsAlone(p *problem.Problem, src problem.Source, language string) bool {
	if grader, _ := r.Grader(p, language); len(grader) > 0 || r.Sandbox() == "none" {
		return false
	} else if len(p.Include) == 0 {
		return true
	}
	listing, err := r.List(p, src)
	return err == nil && len(listing.Includes) == 0
}

// Limits returns the limits that the program runs under on p's cases: the
// problem's, stretched by its language's time factor and by a debug build. The
// memory limit is at least the 4 MiB that can be measured.
func (program *Program) Limits(p *problem.Problem) problem.Limits {
	return program.built.Limits(p.Limits)
}

// BuildAhead builds p's own programs side by side, so that they are ready when they are needed. One that does not build is reported then.
func (r *Runner) BuildAhead(ctx context.Context, p *problem.Problem) { r.task(p).BuildAhead(ctx) }

// StartsWarm reports whether [JudgeOptions.Warm] can make a difference to the program.
func (program *Program) StartsWarm() bool {
	return !program.Outputs && program.built.Language.StartsWarm()
}

// Advice returns what is likely to mend the failures in a report of the program's, where their signs are clear.
func (program *Program) Advice(report *Report) (texts []string) {
	outcomes := append(report.Outcomes(), problem.Outcome{Verdict: report.Verdict, Message: report.Message})
	asked := map[problem.Verdict]bool{problem.AC: true}
	for _, o := range outcomes {
		if !asked[o.Verdict] {
			texts = append(texts, program.built.Language.Advice(o.Verdict, program.Text, o.Message)...)
		}
		asked[o.Verdict] = true
	}
	return texts
}
