package toolchain

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/slots"
)

// sharedCache serves every test, so that each program is built once.
var sharedCache *cache.Cache

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "toolchain-test-")
	if err == nil {
		sharedCache, err = cache.Open(dir)
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}

// prints42 is a program in C. What the tests build prints that number if all is well.
const prints42 = "int puts(const char *);\nint main(void) { return puts(\"42\") < 0; }\n"

// folder is a user's folder of sources, and the settings under which they are built.
type folder struct {
	*testing.T
	dir         string
	table       Table
	pool        *slots.Pool
	warmth      *Warmth
	includeDirs []string
	language    string // as by --lang
	foreign     bool   // the sources are somebody else's
}

// newFolder skips the test unless the tools are installed.
func newFolder(t *testing.T, tools ...string) *folder {
	t.Helper()
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
			t.Skip(tool, " is not installed")
		}
	}
	pool := slots.NewPool(1)
	pool.Levels = []sandbox.Level{sandbox.Namespaces, sandbox.Landlock}
	t.Cleanup(pool.Close)
	f := &folder{T: t, table: BuiltIn(), pool: pool, warmth: &Warmth{}}
	t.Cleanup(f.warmth.Close)
	var err error
	f.dir, err = filepath.EvalSymlinks(t.TempDir())
	f.check(err)
	return f
}

func (f *folder) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// write makes an executable file, and returns its name. $DIR in the text stands for the folder.
func (f *folder) write(name, text string) string {
	f.Helper()
	f.check(os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	f.check(os.WriteFile(f.path(name), []byte(strings.ReplaceAll(text, "$DIR", f.dir)), 0o755))
	return name
}

func (f *folder) link(name, target string) {
	f.Helper()
	f.check(os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	f.check(os.Symlink(target, f.path(name)))
}

// shell runs a command in the folder, unconfined.
func (f *folder) shell(command string) {
	f.Helper()
	cmd := exec.Command("sh", "-ec", command)
	cmd.Dir = f.dir
	if output, err := cmd.CombinedOutput(); err != nil {
		f.Fatalf("%s: %v\n%s", command, err, output)
	}
}

// configure replaces the tables of the user's config.toml, and of a set. Either may be empty.
func (f *folder) configure(user, set string) {
	f.Helper()
	fill := strings.NewReplacer("$DIR", f.dir).Replace
	table, err := BuiltIn().Override("config.toml", []byte(fill(user)), User)
	f.check(err)
	f.table, err = table.Override("problems.toml", []byte(fill(set)), Set)
	f.check(err)
}

// build builds a source as a judge that has just started would.
func (f *folder) build(name string, flags ...string) (*Built, error) {
	src := problem.Source{FS: os.DirFS(f.dir), Path: name, Name: name, Language: f.language}
	if !f.foreign {
		src.OwnPath = f.path(name)
	}
	unit, err := f.table.Read(src)
	if err != nil {
		return nil, err
	}
	if err := unit.Complete(src, &problem.Problem{}, f.includeDirs); err != nil {
		return nil, err
	}
	builder := &Builder{Cache: sharedCache, Pool: f.pool, Warmth: f.warmth}
	recipe, err := builder.Plan(f.Context(), f.table, unit, flags, false)
	if err != nil {
		return nil, err
	}
	built, err := builder.Build(f.Context(), recipe)
	if err == nil && built.Entry != nil {
		f.Cleanup(built.Entry.Release)
	}
	return built, err
}

// run returns all that a program says, on either stream.
func (f *folder) run(built *Built) string {
	f.Helper()
	slot, err := f.pool.Acquire(f.Context(), nil)
	f.check(err)
	defer slot.Release()
	stdout, err := sandbox.NewFile()
	f.check(err)
	defer stdout.Close()
	spec := built.Spec(buildLimits.Memory)
	spec.Scratch = 1 << 20
	ending, err := slot.RunOnce(f.Context(), spec, sandbox.Command{Stdout: stdout, Limits: buildLimits})
	f.check(err)
	output, err := io.ReadAll(io.NewSectionReader(stdout, 0, 1<<20))
	f.check(err)
	return strings.TrimSpace(string(output) + string(ending.Stderr))
}

// gives builds and runs a source, and matches the outcome with a pattern. The outcome is what
// the program says, or else "CE: ", "bad source: ", "missing: " or "error: " and the message.
func (f *folder) gives(want, name string, flags ...string) *Built {
	f.Helper()
	built, err := f.build(name, flags...)
	var got string
	switch {
	case errors.Is(err, ErrSource):
		got = fmt.Sprint("bad source: ", err)
	case errors.Is(err, ErrMissing):
		got = fmt.Sprint("missing: ", err)
	case err != nil:
		got = fmt.Sprint("error: ", err)
	case built.Failure != "":
		got = "CE: " + built.Failure
	default:
		got = f.run(built)
	}
	if !regexp.MustCompile(`(?s)^(?:` + want + `)$`).MatchString(got) {
		f.Fatalf("%s gives %q, want %#q", name, got, want)
	}
	return built
}
