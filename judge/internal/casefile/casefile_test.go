package casefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/problem"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newSet makes a set with the problem p, and returns the path of its cases.
func newSet(t *testing.T, keys ...Key) string {
	dir := t.TempDir()
	check(t, AppendProblem(filepath.Join(dir, "problems.toml"), "p", keys))
	check(t, os.MkdirAll(filepath.Join(dir, "problems/p"), 0o777))
	return filepath.Join(dir, "problems/p/cases.toml")
}

func load(cases string) *problem.Problem {
	return must(must(native.OpenSet(os.DirFS(filepath.Join(cases, "../../..")), ".", "", "")).Load("p"))
}

func all(d problem.Data) string { return string(must(d.Head(1 << 30))) }

func read(path string) string { return string(must(os.ReadFile(path))) }

func simple(name string) Case {
	return Case{Name: name, Input: problem.Text("1\n2\n"), Answer: problem.Text("3\n")}
}

func TestAnyBytesRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	parts := []string{"a", "1 2", " ", "\t", "\n", "\n", "\r", "\r\n", `\`, "\\\n", "'", "'''", `"`, `"""`, "é", "猫",
		"\ufeff", "\ufffd", "\U000e0001", "\x1b", "\x7f", "\u0085", "#", "[case.x]"}
	text := func() (s string) {
		for range random.IntN(6) {
			s += parts[random.IntN(len(parts))]
		}
		switch random.IntN(200) {
		case 0:
			s += "\x00"
		case 1:
			s += "\xe7"
		case 2:
			s += strings.Repeat("猫", maxInline/2)
		}
		return s
	}
	const comment = "# mine\r\n\r\n# no final newline"
	for _, start := range []string{
		"", "# mine\n", comment, "\ufeff" + comment,
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(comment)),
		must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(comment)),
	} {
		path := newSet(t)
		check(t, os.WriteFile(path, []byte(start), 0o666))
		cases := make([]Case, 500)
		for i := range cases {
			cases[i] = Case{Raw: random.IntN(2) == 0, Input: problem.Text(text()), Answer: problem.Text(text())}
		}
		names := append(must(Append(path, cases[:9]...)), must(Append(path, cases[9:]...))...)
		file := read(path)
		if !strings.HasPrefix(file, start) || strings.HasSuffix(start, comment) && strings.Count(file, "\n") != strings.Count(file, "\r\n") {
			t.Errorf("the start or the line ends of %q were not kept", start)
		}
		loaded := load(path).Cases
		for i, c := range cases {
			got := loaded[i]
			raw := c.Raw || !isText([]byte(all(c.Input)+" "+all(c.Answer)))
			if got.Name != names[i] || got.Raw != raw {
				t.Fatalf("got %s, raw %v; want %s, raw %v", got.Name, got.Raw, names[i], raw)
			}
			for _, pair := range [][2]string{{all(got.Input), all(c.Input)}, {all(got.Answer), all(c.Answer)}} {
				want := pair[1]
				if !raw && want != "" && len(want) <= maxInline && !strings.HasSuffix(want, "\n") {
					want += "\n"
				}
				if pair[0] != want {
					t.Fatalf("%s: got %.80q, want %.80q", got.Name, pair[0], want)
				}
			}
		}
	}
}

func TestLayout(t *testing.T) {
	path := newSet(t, Key{"group", []Key{{"small", []Key{{"points", 30}}}}}, Key{"function", "f(a []int64, s string) float64"})
	must(Append(path,
		Case{Sample: true, Input: problem.Text("1 5\n\"a\"\n"), Answer: problem.Text("3\n")},
		Case{Name: "case-1", Group: "small", Args: []any{[]any{json.Number("9007199254740993")}, "é\n"}, Returns: 0.5}))
	if got, want := read(path), `[case.case-2]
sample = true
input = '''
1 5
"a"
'''
answer = "3"

[case.case-1]
group = "small"
args = [[9007199254740993], "é\n"]
returns = 0.5
`; got != want {
		t.Errorf("got\n%s", got)
	}
	if got, want := read(filepath.Join(path, "../../../problems.toml")), `format = 1

[problem.p]
function = "f(a []int64, s string) float64"

[problem.p.group.small]
points = 30
`; got != want {
		t.Errorf("got\n%s", got)
	}
	if got := all(load(path).Cases[1].Input); got != "1 9007199254740993\n\"é\\n\"\n" {
		t.Errorf("got %q", got)
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	binary := Case{Input: problem.Text("\x00")}
	failing := func() (io.ReadCloser, error) { return nil, io.ErrUnexpectedEOF }
	for _, tt := range []struct {
		file  string
		add   Case
		taken bool
	}{
		{"[Case.A]\n", simple("a"), true},
		{"[case.a\n", simple("b"), false},
		{"[[case]]\n", simple("b"), false},
		{"", simple("a\nb"), false},
		{"", Case{}, false},
		{"", Case{Args: []any{make(chan int)}}, false},
		{"", Case{Input: binary.Input, Answer: failing}, false},
	} {
		path := newSet(t)
		check(t, os.WriteFile(path, []byte(tt.file), 0o666))
		_, err := Append(path, binary, tt.add)
		left := must(filepath.Glob(filepath.Join(path, "../data/*")))
		if err == nil || errors.Is(err, fs.ErrExist) != tt.taken || read(path) != tt.file || left != nil {
			t.Errorf("%q: error %v, file %q, left %v", tt.file, err, read(path), left)
		}
	}
	set := filepath.Join(newSet(t), "../../../problems.toml")
	if err := AppendProblem(set, "P", nil); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a taken id gave %v", err)
	}
	if err := AppendProblem(set, "../x", nil); err == nil {
		t.Error("an unsafe id was accepted")
	}
}

func TestKeepsLinkAndModeAndStaysInData(t *testing.T) {
	path, target := newSet(t), filepath.Join(t.TempDir(), "real.toml")
	check(t, errors.Join(os.WriteFile(target, nil, 0o600), os.Chmod(target, 0o662), os.Symlink(target, path)))
	for _, name := range []string{"../x", "/x"} {
		must(Append(path, Case{Name: name, Input: problem.Text(name + "\x00"), Answer: problem.Text("")}))
	}
	if must(os.Readlink(path)) != target || must(os.Stat(target)).Mode() != 0o662 {
		t.Error("the link or the mode changed")
	}
	if read(filepath.Join(path, "../data/x.in")) != "../x\x00" || all(load(path).Cases[1].Input) != "/x\x00" {
		t.Error("the data files are misplaced")
	}
}

func TestAppendPair(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	add := func(name string) string {
		return must(AppendPairs(dir, Case{Name: name, Input: problem.Text("in"), Answer: problem.Text("out")}))[0]
	}
	names := []string{add(""), add("")}
	check(t, os.WriteFile(filepath.Join(dir, "A.ans"), []byte("mine"), 0o666))
	if names = append(names, add("a")); !slices.Equal(names, []string{"case-1", "case-2", "a-2"}) {
		t.Errorf("got %v", names)
	}
	for file, want := range map[string]string{"case-2.in": "in", "case-2.out": "out", "A.ans": "mine", "a-2.ans": "out"} {
		if got := read(filepath.Join(dir, file)); got != want {
			t.Errorf("%s holds %q", file, got)
		}
	}
}

// TestMain lets the test binary stand in for another judge that changes the cases.
func TestMain(m *testing.M) {
	if path := os.Getenv("CASEFILE_CHURN"); path != "" {
		churn(path)
		return
	}
	path, input := os.Getenv("CASEFILE_PATH"), os.Getenv("CASEFILE_INPUT")
	if path == "" {
		os.Exit(m.Run())
	}
	must(Append(path, Case{Input: problem.Text(input), Answer: func() (io.ReadCloser, error) {
		fmt.Println("locked")
		return os.Stdin, nil
	}}))
}

func TestConcurrentAndKilledWriters(t *testing.T) {
	path := newSet(t)
	writer := func(input string) *exec.Cmd {
		cmd := exec.Command(must(os.Executable()))
		cmd.Env = append(os.Environ(), "CASEFILE_PATH="+path, "CASEFILE_INPUT="+input)
		cmd.Stderr = os.Stderr
		return cmd
	}
	stuck := writer("killed")
	defer must(stuck.StdinPipe()).Close()
	stdout := must(stuck.StdoutPipe())
	check(t, stuck.Start())
	must(stdout.Read(make([]byte, 1)))
	var writers []*exec.Cmd
	var want, got []string
	for i := range 20 {
		want = append(want, fmt.Sprintf("%02d\n", i))
		writers = append(writers, writer(want[i]))
		check(t, writers[i].Start())
	}
	check(t, stuck.Process.Kill())
	_ = stuck.Wait() // it reports the kill
	for _, w := range writers {
		check(t, w.Wait())
	}
	for _, c := range load(path).Cases {
		got = append(got, all(c.Input))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}
