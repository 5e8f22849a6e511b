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

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/memfs"
	"example.com/cpjudge/runner/files/text"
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
	return read(r, p, src) != nil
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
	files := read(r, p, src)
	if files == nil {
		return nil, nil
	}
	original, err := r.Build(ctx, p, src, runner.BuildOptions{})
	if err != nil {
		return nil, err
	}
	if original.Failure != "" {
		return nil, fmt.Errorf("%s does not compile:\n%s", src.Name, original.Failure)
	}
	b := &builder{runner: r, problem: p, source: src, options: runner.BuildOptions{As: "program"}}
	e := entryPoints{explain: p.Explain}
	if original.Function {
		b.options.As, e.function = "function", p.Function
	}
	b.mistakes, b.singles = findMistakes(files, e), files[0].language.singles
	if among(p.Protocol, "tool launcher") { // these keep a case's files from the submission
		for _, m := range b.mistakes {
			m.unit = nil
		}
	}
	return b, nil
}

func (b *builder) buildAll(ctx context.Context, chosen []*mistake, yield func(Mutant) bool) error {
	switched := lists.Filter(chosen, func(m *mistake) bool { return m.unit != nil })
	single := lists.Filter(chosen, func(m *mistake) bool { return m.unit == nil })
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
		rejected := j.rejected(program.Failure)
		if len(rejected) == 0 {
			break
		}
		b.dropped += len(rejected)
		mistakes = slices.DeleteFunc(mistakes, func(m *mistake) bool { return rejected[m] })
	}
	return nil, mistakes, nil
}

func (b *builder) buildSingle(ctx context.Context, m *mistake) (*runner.Program, error) {
	return b.build(ctx, map[*file]string{m.file: text.Spliced(m.file.text, m.edits)})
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
	f, first := m.file, m.edits[0]
	restOfLine, _, _ := strings.Cut(f.text[first.End:], "\n")
	start, end := f.lineStart(first.Start), first.End+len(restOfLine)
	edits := lists.Filter(m.edits, func(e text.Splice) bool { return e.End <= end })
	return Mutant{
		Source: f.name, Kind: m.kind, Line: m.line, Program: program, Files: files,
		Before: oneLine(f.text[start:end]), After: oneLine(text.Spliced(f.text[:end], edits)[start:]),
	}
}

func oneLine(code string) string {
	return strings.Join(lists.Map(slices.Collect(strings.Lines(code)), strings.TrimSpace), " ")
}
