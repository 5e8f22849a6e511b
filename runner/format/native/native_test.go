package native

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/problem"
)

// loadP loads the problem p, given the text after its table's header, its cases,
// and further files, each of which holds its own name.
func loadP(keys, cases string, files ...string) (*problem.Problem, error) {
	fsys := fstest.MapFS{
		"set/problems.toml":         {Data: []byte("[problem.p]\n" + keys)},
		"set/problems/p/cases.toml": {Data: []byte(cases)},
	}
	for _, name := range files {
		fsys[confine.Under("set", name)] = &fstest.MapFile{Data: []byte(name)}
	}
	set, err := OpenSet(fsys, "set", "/set", "..")
	if err != nil {
		return nil, err
	}
	return set.Load("P")
}

func mustLoadP(t testing.TB, keys, cases string, files ...string) *problem.Problem {
	t.Helper()
	p, err := loadP(keys, cases, files...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func wantEqual(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestDefaults(t *testing.T) {
	p := mustLoadP(t, "", "")
	wantEqual(t, p.Limits, problem.Limits{Time: time.Second, Memory: 256 << 20, Output: 64 << 20})
	wantEqual(t, p.Checker, problem.Checker{Name: "tokens"})
	wantEqual(t, []string{p.ID, p.Title, p.Dir, p.Protocol, string(p.Scoring)}, []string{"p", "p", "/set", "testlib", "pass-fail"})

	p = mustLoadP(t, `time_limit = 2.5
		function = "f(n int) [][]float64"
		order = "Any"
		checker = "Lines"
		[defaults]
		time_limit = "9s"
		memory_limit = 32
		checker = "icpc"
		checker_args = ["case_sensitive"]`, "")
	wantEqual(t, p.Limits, problem.Limits{Time: 2500 * time.Millisecond, Memory: 32 << 20, Output: 64 << 20})
	wantEqual(t, p.Checker, problem.Checker{Name: "lines", Tolerance: 1e-5, FreeOrder: 1})
}

func TestPrograms(t *testing.T) {
	p := mustLoadP(t, `checker = 'tools\c.cpp'`+"\nvalidator = ['/v.py', '../v.py']\ninclude_dirs = ['../lib']", "",
		"tools/c.cpp", "../v.py", "../lib/a.h", "solutions/p.cpp", "solutions/p", "solutions/p.cpp~", "solutions/p.md",
		"problems/p/generator/main.go")
	var got []string
	for _, s := range append(p.Validators, *p.Reference, *p.Generator, *p.Checker.Program) {
		got = append(got, s.Path+" "+s.Name)
	}
	wantEqual(t, got, []string{"v.py /v.py", "v.py ../../v.py", "set/solutions/p.cpp ../solutions/p.cpp",
		"set/problems/p/generator ../problems/p/generator", "set/tools/c.cpp ../tools/c.cpp"})
	if _, err := fs.Stat(p.Include[0], "a.h"); err != nil {
		t.Error(err)
	}
}

func TestCases(t *testing.T) {
	p := mustLoadP(t, "function = 'f(a []int) int'\ngroup.1.points = 5", `
		[case]
		z = {input = "1 2", answer = 3, group = 1}
		values = {args = [[1, 2]], returns = 0}
		raw = {input = "0", answer_file = "a.ans", raw = true}
		none = {generate = []}
		some = {generate = [7, "x"]}`, "solutions/p.py", "problems/p/generator.py", "problems/p/a.ans")
	text := func(d problem.Data) string {
		if d == nil {
			return "-"
		}
		b, _ := d.Head(99)
		return string(b)
	}
	var got []string
	for _, c := range p.Cases {
		got = append(got, strings.Join([]string{c.Name, c.Group, text(c.Input), text(c.Answer)}, "|"))
	}
	wantEqual(t, got, []string{"z|1|1 2\n|3\n", "values||2 1 2\n|0\n", "raw||0|problems/p/a.ans", "none||-|-", "some||-|-"})
	wantEqual(t, [][]string{p.Cases[0].Generate, p.Cases[3].Generate, p.Cases[4].Generate}, [][]string{nil, {}, {"7", "x"}})
	wantEqual(t, string(p.Scoring), "points")
}

func TestLoadMistakes(t *testing.T) {
	const function = "function = 'f(a []int) int'"
	for _, tt := range []struct{ keys, cases, want string }{
		{"timelimit = 1", "", "../problems.toml:2: problem.p.timelimit: unknown key; did you mean time_limit?"},
		{"time_limit = 2000", "", "would mean seconds"},
		{"time_limit = 5\n[defaults]\nwall_limit = 3", "", ":4: defaults.wall_limit: 3s is less than"},
		{"checker = 'token'", "", "did you mean tokens?"},
		{"scoring = 'point'", "", "did you mean points?"},
		{"tolerance = -1", "", "is negative"},
		{"order = 'any'", "", "only to a function"},
		{"input_file = '../x'", "", "not a plain file name"},
		{"reference = 'solutions/qq.pu'", "", `"../solutions/qq.pu" does not exist; did you mean "solutions/qq.py"?`},
		{"include_dirs = ['../../x']", "", "include_dirs: "},
		{"function = 'f('", "", "problem.p.function: not a Go function"},
		{"group.small.needs = ['smal']", "", "did you mean small?"},
		{"group.a.needs = ['b']\ngroup.b.needs = ['a']", "", "a needs b needs a is a cycle"},
		{"[problem.P]", "", "only by letter case"},
		{"", "[case.a]\nanswer = 1", "../problems/p/cases.toml:1: case.a: has no input"},
		{"", "[case.a]\ninput = 1\ngenerate = []", ":3: case.a.generate: conflicts with input"},
		{"", "[case.a]\ninput = 1\nanswer = 1.50", "write text in quotes"},
		{"", "[case.a]\ninput_file = 'x.in'", "does not exist"},
		{"", "[case.a]\ninput_file = '.'", "not a regular file"},
		{"", "[case.a]\ngenerate = []", "has no generator"},
		{"", "[case.a]\nargs = [1]", "need a function"},
		{"", "case.a = {input = 1, answer = 1, group = 'g'}", `no group "g"`},
		{"", "[cases.a]", "did you mean case?"},
		{function, "case.a = {input = '2 1', answer = 1}", "case.a.input: line 1: argument a[1]"},
		{function, "case.a = {input = '0', answer = '1 2'}", "holds 2 results"},
		{function, "case.reuse = {input = '0', answer = 1}", "rename the case"},
	} {
		_, err := loadP(tt.keys, tt.cases, "solutions/qq.py")
		if err == nil || !strings.Contains(err.Error(), tt.want) || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q, %q: got %v, want %s", tt.keys, tt.cases, err, tt.want)
		}
	}
	if _, err := loadP("", "", "solutions/p.py", "solutions/p.c"); err == nil {
		t.Error("one of two references was picked")
	}
}

func TestSet(t *testing.T) {
	open := func(text string) (*Set, error) {
		return OpenSet(fstest.MapFS{setFile: {Data: []byte(text)}}, ".", "", "")
	}
	if _, err := open("a = 1\nformat = 2"); err == nil || !strings.Contains(err.Error(), "format 2 is newer") {
		t.Errorf("got %v", err)
	}
	set, err := open("[problem.z]\ntitle = []\n[problem.'../x']\n[problem.pairs]")
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, set.IDs(), []string{"z", "../x", "pairs"})
	for id, loads := range map[string]bool{"z": false, "../x": false, "pairs": true} {
		if _, err := set.Load(id); (err == nil) != loads || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v", id, err)
		}
	}
	if _, err := set.Load("pair"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "did you mean pairs?") {
		t.Errorf("got %v", err)
	}
}

func TestMisnamedCasesFileIsPointedOut(t *testing.T) {
	set, err := OpenSet(fstest.MapFS{setFile: {Data: []byte("[problem.p]")}, "problems/p/case.toml": {}}, ".", "", "")
	if err != nil {
		t.Fatal(err)
	}
	p, err := set.Load("p")
	if err != nil || len(p.Cases) > 0 || !strings.Contains(fmt.Sprint(p.Warnings), "rename it to cases.toml") {
		t.Errorf("got %v, %v", p, err)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		var cases strings.Builder
		for i := range n {
			fmt.Fprintf(&cases, "[case.c%d]\ninput = '''\n1 2\n'''\nanswer = '3'\n", i)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				mustLoadP(b, "", cases.String())
			}
		})
	}
}

func TestBundledSetLoads(t *testing.T) {
	set, err := OpenSet(os.DirFS("../../.."), ".", "", "")
	if err != nil {
		t.Fatal(err)
	}
	if len(set.IDs()) == 0 {
		t.Fatal("no problems")
	}
	for _, id := range set.IDs() {
		p, err := set.Load(id)
		if err != nil {
			t.Fatal(err)
		}
		if p.Reference == nil || p.Statement == nil || len(p.Cases) == 0 || len(p.Warnings) > 0 {
			t.Errorf("%s: reference %v, %d cases, warnings %q", id, p.Reference, len(p.Cases), p.Warnings)
		}
	}
}
