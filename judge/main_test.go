package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/cpjudge/runner/build/program"
)

// sharedCache serves every test, so that each program is built once.
var sharedCache string

// suite is the tests, with what they share.
type suite struct{ *testing.M }

func (s suite) Run() int {
	dir, err := os.MkdirTemp("", "judge-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	sharedCache = filepath.Join(dir, "cache")
	if err := preferSystemPython(dir); err != nil {
		panic(err)
	}
	return s.M.Run()
}

// preferSystemPython links it into a folder at the front of the PATH. Asking a version manager's shim where
// its Python is costs more than most commands here, and every judge would ask again.
func preferSystemPython(dir string) error {
	const system = "/usr/bin/python3"
	_, onPath := exec.LookPath("python3")
	_, installed := exec.LookPath(system)
	if onPath != nil || installed != nil || runtime.GOOS != "linux" { // on macOS that is a shim too
		return nil
	}
	return errors.Join(os.Symlink(system, filepath.Join(dir, "python3")), os.Setenv("PATH", dir+":"+os.Getenv("PATH")))
}

// TestMain puts this executable on the PATH as judge.
func TestMain(m *testing.M) { testscript.Main(suite{m}, map[string]func(){"judge": judgeUnderTest}) }

// judgeUnderTest lets $OWN_TIME_LIMIT shorten the wait for a problem's own program that hangs. No flag lowers that.
func judgeUnderTest() {
	if limit, err := time.ParseDuration(os.Getenv("OWN_TIME_LIMIT")); err == nil {
		program.OwnLimits.Time = limit
	}
	main()
}

// testEnv is what a judge under test adds to the environment. dir is the test's own folder.
func testEnv(dir string) []string {
	env := []string{
		"JUDGE_CACHE=" + sharedCache, "JUDGE_PRECOMPILE=off", "GORACE=atexit_sleep_ms=0",
		"XDG_CONFIG_HOME=" + filepath.Join(dir, ".config"), "XDG_STATE_HOME=" + filepath.Join(dir, ".state"),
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

// strict is a test that any error ends.
type strict struct{ *testing.T }

func (s strict) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func hasUserNamespaces() bool { return exec.Command("unshare", "-Urm", "true").Run() == nil }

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
//	scales A RATIO B         in stdout, the number that the pattern B captures is A's times a ratio such as 2/3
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
			case "all":
				return os.Getenv("JUDGE_TEST_ALL") != "", nil
			case "root":
				return os.Geteuid() == 0, nil
			case "userns":
				return hasUserNamespaces(), nil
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
			"scales": scales,
			"printf": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[1], `"`, `\"`) + `"`)
				ts.Check(err)
				ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o755))
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
			},
		},
	}
}

// scales checks a figure against the measurement that it comes from, whatever that was.
func scales(ts *testscript.TestScript, _ bool, args []string) {
	figure := func(pattern string) float64 {
		match := regexp.MustCompile("(?m)" + pattern).FindStringSubmatch(ts.ReadFile("stdout"))
		if match == nil {
			ts.Fatalf("no match for %#q in stdout", pattern)
		}
		number, err := strconv.ParseFloat(match[1], 64)
		ts.Check(err)
		return number
	}
	var times, per float64
	_, err := fmt.Sscanf(args[1], "%g/%g", &times, &per)
	ts.Check(err)
	want, got := figure(args[0])*times/per, figure(args[2])
	if rounding := 1 + times/per; math.Abs(got-want) > rounding {
		ts.Fatalf("got %g, want %g", got, want)
	}
}
