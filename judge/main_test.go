package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// sharedCache serves every test, so that each program is built once.
var sharedCache string

type withCache struct{ *testing.M }

func (m withCache) Run() int {
	var err error
	if sharedCache, err = os.MkdirTemp("", "judge-test-cache-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(sharedCache)
	return m.M.Run()
}

// TestMain puts this executable on the PATH as judge.
func TestMain(m *testing.M) { testscript.Main(withCache{m}, map[string]func(){"judge": main}) }

// testEnv is what a judge under test adds to the environment. dir is the test's own folder.
func testEnv(dir string) []string {
	env := []string{
		"JUDGE_CACHE=" + sharedCache, "JUDGE_PRECOMPILE=off", "GORACE=atexit_sleep_ms=0",
		"XDG_CONFIG_HOME=" + filepath.Join(dir, ".config"),
	}
	// Version managers and Go's build cache find themselves by these.
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "GOCACHE", "PYENV_ROOT", "PYENV_VERSION", "RUSTUP_HOME", "CARGO_HOME", "JUDGE_CORPUS"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// judgeIn returns the command that runs the judge in dir.
func judgeIn(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("judge", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), testEnv(dir)...)
	return cmd
}

// lacking says which of the tools is not installed, and whether that may be excused.
func lacking(tools ...string) (message string, excused bool) {
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			return tool + " is not installed", os.Getenv("JUDGE_TEST_ALL") == ""
		}
	}
	return "", true
}

func need(t testing.TB, tools ...string) {
	t.Helper()
	if message, excused := lacking(tools...); !excused {
		t.Fatal(message)
	} else if message != "" {
		t.Skip(message)
	}
}

func writeFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

// TestScripts runs the scripts in testdata/scripts. Beyond testscript's own commands they have:
//
//	need TOOL...             skip the script unless the tools are installed
//	exits STATUS COMMAND...  exec, expecting that exit status
//	printf FILE TEXT         write a Go string, escapes and all, to a file
//
// $REPO is the root of this repository.
func TestScripts(t *testing.T) { testscript.Run(t, scriptParams(t, "testdata/scripts")) }

func scriptParams(t *testing.T, dir string) testscript.Params {
	repo, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	return testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Values["t"] = env.T()
			env.Vars = append(append(env.Vars, testEnv(env.WorkDir)...), "REPO="+repo)
			return nil
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "root":
				return os.Geteuid() == 0, nil
			case "userns":
				return exec.Command("unshare", "-Urm", "true").Run() == nil, nil
			}
			return false, fmt.Errorf("unknown condition %q", name)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"need": func(ts *testscript.TestScript, _ bool, tools []string) {
				if message, excused := lacking(tools...); !excused {
					ts.Fatalf("%s", message)
				} else if message != "" {
					ts.Value("t").(testscript.T).Skip(message)
				}
			},
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				got := 0
				if err := ts.Exec(args[1], args[2:]...); err != nil {
					exit, ok := errors.AsType[*exec.ExitError](err)
					if !ok {
						ts.Fatalf("%v", err)
					}
					got = exit.ExitCode()
				}
				if fmt.Sprint(got) != args[0] {
					ts.Fatalf("exit status %d, want %s", got, args[0])
				}
			},
			"printf": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[1], `"`, `\"`) + `"`)
				ts.Check(err)
				ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o755))
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
			},
		},
	}
}
