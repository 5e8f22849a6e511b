package runner

import (
	"path/filepath"

	"github.com/kballard/go-shellquote"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// openJuror opens a checker, an interactor or a tool that a flag names. One in Rust is built with its
// Cargo project, as AtCoder's tools need.
func (o Overrides) openJuror(path string) (problem.Source, error) {
	if filepath.Ext(path) != ".rs" {
		return OpenSource(path)
	}
	src, err := OpenOwnSource(path)
	if err == nil && o.toolsDir != "" { // the user has not named it, so it is the problem's, and gets no more trust
		src.Path, _ = filepath.Rel(o.toolsDir, path) // it lies there
		src.FS, err = confine.Open(o.toolsDir)
	}
	return src, err
}

// withContestTools has a folder of inputs scored by AtCoder's tools, if it came with them and no flag names others.
// A contest has a tester only if it is interactive, and then its visualiser cannot run a solver.
func (o Overrides) withContestTools(p *problem.Problem) Overrides {
	isScored := problem.Scoring(o.Keys["scoring"]).Optimises()
	if !isScored || p.Format != problem.Plain || p.HasJury() || o.Checker+o.Interactor+o.Tool != "" {
		return o
	}
	for _, dir := range []string{p.Dir, filepath.Dir(p.Dir)} {
		dir = filename.FromHere(dir)
		tester, visualiser := filepath.Join(dir, "src/bin/tester.rs"), filepath.Join(dir, "src/bin/vis.rs")
		switch {
		case !exists(filepath.Join(dir, "Cargo.toml")):
		case exists(tester):
			o.Tool, o.toolsDir = shellquote.Join(tester, toolSolution), dir
			return o
		case exists(visualiser):
			o.Checker, o.toolsDir = visualiser, dir
			return o
		}
	}
	return o
}
