package toolchain

import (
	"os"
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

func TestOnlyAFailureThatMayBeDueToTheEncodingHasAdviceOnIt(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ tool, name, text, want string }{
		{"python3", "latin.py", "print('\xe9')", pythonEncodingAdvice},
		{"python3", "declared.py", "# coding: latin-1\nprint('\xe9')", ""},
		{"rustc", "latin.rs", "fn main() {} // \xe9", encodingAdvice},
		{"rustc", "mistaken.rs", "fn main() { é", ""},
		{"gcc", "latin.c", "int main( // \xe9", ""}, // its compiler takes any bytes
	} {
		t.Run(test.name, func(t *testing.T) {
			f := newFolder(t, test.tool)
			src := problem.Source{FS: os.DirFS(f.dir), Path: f.write(test.name, test.text), Name: test.name}
			unit, err := f.table.Read(src)
			f.check(err)
			f.check(unit.Complete(src, &problem.Problem{}, nil))
			builder := &Builder{Cache: sharedCache, Pool: f.pool, Warmth: &Warmth{}, KeepFailures: true}
			recipe, err := builder.Plan(t.Context(), f.table, unit, nil, false)
			f.check(err)
			for _, reuse := range []bool{false, true} {
				builder.ReuseFailures = reuse
				built, err := builder.Build(t.Context(), recipe)
				f.check(err)
				if built.Entry != nil {
					built.Entry.Release()
				}
				if built.EncodingAdvice != test.want || !strings.HasSuffix(built.Failure, test.want) {
					t.Errorf("reused %t: the advice is %q, with the failure %q", reuse, built.EncodingAdvice, built.Failure)
				}
				if reuse && !built.Cached {
					t.Error("it was compiled again")
				}
			}
		})
	}
}

func TestAllowingPythonAllowsPyPyButNotPython2(t *testing.T) {
	table, p := BuiltIn(), new(problem.Problem)
	p.AllowedLanguages = []string{"python3"}
	for id, want := range map[string]bool{Python: true, "pypy": true, Python2: false} {
		if err := table.Forbids(table[id], p); (err == nil) != want {
			t.Errorf("%s: %v", id, err)
		}
	}
}
