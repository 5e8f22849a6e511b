// Package mutant makes versions of a source that each have one mistake which people make.
//
// A source is cut into units: conditions, values and simple statements. A mistake is
// an edit within a unit of live code. Most mistakes are built as one program, in which
// each unit is repeated under a switch; those that change a type are built singly.
package mutant

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/memfs"
	"example.com/cpjudge/runner/problem"
)

// Mutant is a source with one mistake.
type Mutant struct {
	Source string // the name of the original, as shown to the user; in a folder, with that of the file
	// Kind is a short word for the mistake, fit for a case's name: "comparison", "bound",
	// "special-case", "int32", "operator", "cut-short", "index", "modulus" or "reset".
	Kind          string
	Line          int
	Before, After string // that line, trimmed
	Program       *runner.Program
	// Files are to be added to those of each case, to switch this mutant on in Program. They are nil if it needs none.
	Files map[string]problem.Data
}

// maxJointBuilds allows for compilers that report errors in phases, or only the first few.
const maxJointBuilds = 4

// Supports reports whether mutants can be made of a source: one of at most MaxSize bytes in a function
// language, which is a file, a folder with one source file, or a folder of Go.
func Supports(r *runner.Runner, p *problem.Problem, src problem.Source) bool {
	l, _ := read(r, p, src)
	return l != nil
}

// Build yields up to most mutants of a source as they become ready, and returns how many did not build. It stops when
// yield returns false. A source that is not supported has none; one that does not compile itself is an error.
func Build(ctx context.Context, r *runner.Runner, p *problem.Problem, src problem.Source, most int, yield func(Mutant) bool) (dropped int, err error) {
	if most <= 0 {
		return 0, nil
	}
	b, err := newBuilder(ctx, r, p, src)
	if b == nil {
		return 0, err
	}
	err = b.buildAll(ctx, choose(b.mistakes, most, b.singles), yield)
	return b.dropped, err
}

// builder builds the mutants of one source.
type builder struct {
	runner   *runner.Runner
	problem  *problem.Problem
	source   problem.Source
	options  runner.BuildOptions
	mistakes []*mistake
	singles  int // builds of one mutant that are still allowed
	dropped  int
}

// newBuilder returns nil for a source that is not supported.
func newBuilder(ctx context.Context, r *runner.Runner, p *problem.Problem, src problem.Source) (*builder, error) {
	l, texts := read(r, p, src)
	if l == nil {
		return nil, nil
	}
	original, err := r.Build(ctx, p, src, runner.BuildOptions{})
	if err != nil {
		return nil, err
	}
	if original.Failure != "" {
		return nil, fmt.Errorf("%s does not compile:\n%s", src.Name, original.Failure)
	}
	b := &builder{runner: r, problem: p, source: src, singles: l.singles, options: runner.BuildOptions{As: "program"}}
	e := entries{explain: p.Explain}
	if original.Function {
		b.options.As, e.function = "function", p.Function
	}
	var files []*file
	for _, t := range texts {
		files = append(files, newFile(t.path, t.name, t.text, l))
	}
	b.mistakes = findMistakes(files, e)
	if among(p.Protocol, "tool launcher") { // these keep a case's files from the submission
		for _, m := range b.mistakes {
			m.unit = nil
		}
	}
	return b, nil
}

func (b *builder) buildAll(ctx context.Context, chosen []*mistake, yield func(Mutant) bool) error {
	var switched, single []*mistake
	for _, m := range chosen {
		if m.unit != nil {
			switched = append(switched, m)
		} else {
			single = append(single, m)
		}
	}
	program, switched, err := b.buildJoint(ctx, switched)
	if err != nil {
		return err
	}
	if program == nil {
		single, switched = append(single, switched...), nil
	}
	for i, m := range switched {
		if ctx.Err() != nil || !yield(m.mutant(program, switchOn(i))) {
			return ctx.Err()
		}
	}
	for i, m := range single {
		if i == b.singles {
			b.dropped += len(single) - i
			break
		}
		program, err := b.buildSingle(ctx, m)
		if err != nil {
			return err
		}
		if program.Failure != "" {
			b.dropped++
		} else if !yield(m.mutant(program, nil)) {
			break
		}
	}
	return nil
}

// buildJoint drops the mistakes that the compiler names, and returns the program
// of the rest. The program is nil if that never built.
func (b *builder) buildJoint(ctx context.Context, mistakes []*mistake) (*runner.Program, []*mistake, error) {
	for try := 0; try < maxJointBuilds && len(mistakes) > 0; try++ {
		j := join(mistakes)
		program, err := b.build(ctx, j.texts)
		if err != nil || program.Failure == "" {
			return program, mistakes, err
		}
		blamed := j.blamed(program.Failure)
		if len(blamed) == 0 {
			break
		}
		b.dropped += len(blamed)
		mistakes = slices.DeleteFunc(mistakes, func(m *mistake) bool { return blamed[m] })
	}
	return nil, mistakes, nil
}

func (b *builder) buildSingle(ctx context.Context, m *mistake) (*runner.Program, error) {
	return b.build(ctx, map[*file]string{m.file: apply(m.file.text, 0, m.edits)})
}

func (b *builder) build(ctx context.Context, texts map[*file]string) (*runner.Program, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	changed := map[string][]byte{}
	for f, text := range texts {
		changed[f.path] = []byte(text)
	}
	src := b.source // whose headers the mutant must find too
	src.FS = memfs.Overlay{Base: src.FS, Content: func(name string) ([]byte, error) { return changed[name], nil }}
	return b.runner.Build(ctx, b.problem, src, b.options)
}

// mutant describes a mistake by the lines of its first edit, which are nearly always one.
func (m *mistake) mutant(program *runner.Program, files map[string]problem.Data) Mutant {
	f := m.file
	start, end := f.lineStart(m.edits[0].start), len(f.text)
	if length := strings.IndexByte(f.text[m.edits[0].end:], '\n'); length >= 0 {
		end = m.edits[0].end + length
	}
	edits := slices.DeleteFunc(slices.Clone(m.edits), func(e edit) bool { return e.end > end })
	before := f.text[start:end]
	return Mutant{
		Source: f.name, Kind: m.kind, Line: m.line, Before: oneLine(before), After: oneLine(apply(before, start, edits)),
		Program: program, Files: files,
	}
}

func oneLine(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, " ")
}
