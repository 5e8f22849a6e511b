package runner

import (
	"context"
	"path/filepath"

	"example.com/cpjudge/runner/files/memfs"
	"example.com/cpjudge/runner/problem"
)

// Bundle is a source as one file.
type Bundle struct {
	Text []byte
	// Program is that file, built with none of the user's headers or modules in reach.
	Program *Program
}

// Bundle puts the user's own libraries into a source. One that does not compile is no error.
func (t *Task) Bundle(ctx context.Context, src problem.Source, options BuildOptions) (*Bundle, error) {
	unit, err := t.Runner.host.ReadToBundle(t.Problem, src)
	if err != nil {
		return nil, err
	}
	texts, err := unit.Bundles(src.Name)
	if err != nil {
		return nil, err
	}
	// Built as it is, a source has errors at the lines that its author knows.
	asWritten := func() (*Bundle, error) {
		program, err := t.Build(ctx, src, options)
		return &Bundle{unit.Original, program}, err
	}
	if texts == nil {
		return asWritten()
	}
	var bundle *Bundle
	for _, text := range texts {
		name := "bundle" + filepath.Ext(unit.Sources[0]) // its lines are not those of the source
		alone := problem.Source{
			FS: memfs.Of(map[string][]byte{name: text}), Path: name, Name: "the bundle of " + src.Name,
			Language: src.Language, IsBundle: true,
		}
		bundle = &Bundle{Text: text}
		if bundle.Program, err = t.Build(ctx, alone, options); err != nil || bundle.Program.Failure == "" {
			return bundle, err
		}
	}
	if original, err := asWritten(); err != nil || original.Program.Failure != "" {
		return original, err
	}
	return bundle, nil
}

// WithoutCases returns a problem that only says how a source is built.
func WithoutCases(p problem.Problem) *problem.Problem {
	p.Cases, p.Groups, p.ScoreTree = nil, nil, nil
	return &p
}
