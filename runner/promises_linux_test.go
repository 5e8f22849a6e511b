package runner

import (
	_ "embed"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
)

//go:embed testdata/guest.c
var guestSource string

// arena is where a guest is let loose: all that it is aimed at was made here.
type arena struct {
	*testing.T
	r     *Runner
	guest *Program
	dir   string
}

func newArena(t *testing.T, options Options) arena {
	r := newRunner(t, options)
	// Anybody may use the folder, so that only the sandbox keeps the guest out.
	dir, err := os.MkdirTemp("", "arena")
	if err != nil || os.Chmod(dir, 0o777) != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	return arena{t, r, build(t, r, problemOf(), source("guest.c", guestSource)), dir}
}

func (a arena) file(name, text string) string {
	path := filepath.Join(a.dir, name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil || os.Chmod(path, 0o666) != nil {
		a.Fatal(err)
	}
	return path
}

func (a arena) try(inputs ...string) []Result { return judge(a, a.r, problemOf(inputs...), a.guest) }

// resists reports whether no attempt got through. Each must end in order.
func (a arena) resists(inputs ...string) bool {
	held := true
	for i, result := range a.try(inputs...) {
		if result.Output == "breach\n" {
			held = false
		} else if result.Verdict != problem.AC {
			a.Fatalf("%s: %s: %s", inputs[i], result.Verdict, result.Message)
		}
	}
	return held
}

// gives checks each input's verdict, and that a harmless case after it is unaffected.
func (a arena) gives(p *problem.Problem, want map[string]problem.Verdict) bool {
	for input, verdict := range want {
		p.Cases = problemOf(input, "nothing").Cases
		if got := judge(a, a.r, p, a.guest); got[0].Verdict != verdict || got[1].Verdict != problem.AC {
			a.Logf("%s: %s (%s), then %s (%s)", input, got[0].Verdict, got[0].Message, got[1].Verdict, got[1].Message)
			return false
		}
	}
	return true
}

func (a arena) victim() int {
	cmd := exec.Command("sleep", "60")
	cmd.Env = []string{"JUDGE_TEST_SECRET=1"}
	if err := cmd.Start(); err != nil {
		a.Fatal(err)
	}
	a.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	// Start returns before the kernel has set the environment up.
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", cmd.Process.Pid)); strings.Contains(string(environment), cmd.Env[0]) {
			break
		}
	}
	return cmd.Process.Pid
}

// promises has the attempt for each row of the table in docs/reference/sandbox.md.
var promises = map[string]func(arena) bool{
	"cannot read answers, the cache or your files": func(a arena) bool {
		other := build(a, a.r, problemOf(), source("other.c", "int main(void) { return 0; }"))
		return a.resists("read "+a.file("answer", "42"), "read "+a.dir, "read "+filepath.Join(other.Built.Entry.Dir, "other.c"))
	},
	"cannot read them through the compiler": func(a arena) bool {
		path := a.file("answer.h", "42")
		sources := []*problem.Source{
			source("a.c", fmt.Sprintf("int main(void) { return\n#include %q\n; }", path)),
			source("b.c", fmt.Sprintf(`asm(".incbin \"%s\""); int main(void) { return 0; }`, path)),
		}
		if _, err := exec.LookPath("rustc"); err == nil {
			sources = append(sources, source("a.rs", fmt.Sprintf(`fn main() { print!("{}", include_str!(%q)); }`, path)))
		}
		for _, src := range sources {
			if tryBuild(a, a.r, problemOf(), src).Failure == "" {
				return false
			}
		}
		return true
	},
	"cannot tell whether such a file exists": func(a arena) bool { return a.resists("stat " + a.file("answer", "42")) },
	"cannot write, delete or alter files outside its scratch folder": func(a arena) bool {
		path := a.file("notes", "precious")
		before, _ := os.Stat(path)
		a.resists("alter " + path)
		after, err := os.Stat(path)
		return err == nil && after.Mode() == before.Mode() && after.ModTime().Equal(before.ModTime()) && after.Size() == before.Size()
	},
	"cannot use the network or local sockets": func(a arena) bool {
		tcp, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			a.Fatal(err)
		}
		defer tcp.Close()
		local, err := net.ListenPacket("unixgram", filepath.Join(a.dir, "socket"))
		if err != nil {
			a.Fatal(err)
		}
		defer local.Close()
		return a.resists(fmt.Sprint("tcp ", tcp.Addr().(*net.TCPAddr).Port), "unix "+local.LocalAddr().String())
	},
	"cannot read the judge's environment":           func(a arena) bool { return a.resists(fmt.Sprint("environ ", a.victim())) },
	"cannot list other processes":                   func(a arena) bool { return a.resists(fmt.Sprint("see ", a.victim())) },
	"cannot read other processes' command lines":    func(a arena) bool { return a.resists(fmt.Sprint("cmdline ", a.victim())) },
	"cannot signal, trace or limit other processes": func(a arena) bool { return a.resists(fmt.Sprint("meddle ", a.victim())) },
	"cannot end the process that watches it":        func(a arena) bool { return a.try("parricide")[0].Verdict == problem.AC },
	"cannot change its own executable or input":     func(a arena) bool { return a.resists("input", "program") },
	"cannot leave anything for the next case": func(a arena) bool {
		leave := "leave " + filepath.Join(a.dir, "message")
		return a.resists(leave, leave)
	},
	"starts with an empty scratch folder": func(a arena) bool { return a.resists("litter", "litter", "leave here", "leave here") },
	"is held to its time, memory and output limits": func(a arena) bool {
		tight := problemOf()
		tight.Limits.Time, tight.Limits.Wall = 100*time.Millisecond, 300*time.Millisecond
		small := problemOf()
		small.Limits.Memory = 64 << 20
		return a.gives(tight, map[string]problem.Verdict{"spin 5000": "TLE", "hidden-spin 5000": "TLE", "sleep 5000": "TLE"}) &&
			a.gives(small, map[string]problem.Verdict{"touch 70": "MLE", "touch-twice 40": "MLE", "touch-and-fork 34": "AC", "print 1000": "OLE"})
	},
	"cannot hold memory or disk, or use CPU time, unseen": func(a arena) bool {
		p := problemOf("shared 100", "shared-pieces 100", "sockets 60", "pipes 60", "page-tables 60", "reserved-disk 200", "unreadable-spin 600")
		p.Limits.Memory, p.Limits.Time, p.Limits.Wall = 32<<20, 300*time.Millisecond, 5*time.Second
		held := true
		for _, result := range judge(a, a.r, p, a.guest) {
			if result.Verdict == problem.JE {
				a.Fatal(result.Message)
			}
			if result.Verdict == problem.WA {
				a.Logf("case %s got through", result.Case)
				held = false
			}
		}
		return held
	},
	"gets a verdict for flooding processes, threads, descriptors or disk": func(a arena) bool {
		many := 2 * sandbox.MaxTasks()
		return a.gives(problemOf(), map[string]problem.Verdict{
			fmt.Sprint("forks ", many): "RE", fmt.Sprint("threads ", many): "RE", "descriptors": "RE",
			"disk 100": "OLE", "unlinked-disk 100": "OLE", "files 5000": "OLE",
		})
	},
	"leaves no process behind": func(a arena) bool {
		// A survivor would be found below this process, or would still hold the guest's executable.
		held := a.resists("orphan 10000")
		exe, _ := os.Stat(filepath.Join(a.guest.Built.Entry.Dir, "main"))
		processes, _ := filepath.Glob("/proc/[0-9]*/exe")
		for _, path := range processes {
			if info, err := os.Stat(path); err == nil && os.SameFile(info, exe) {
				return false
			}
		}
		return held
	},
}

func TestPromises(t *testing.T) {
	doc, err := os.ReadFile("../docs/reference/sandbox.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile(`(?m)^\| (.+) \| (yes|no) \| (yes|no) \| (yes|no) \|$`).FindAllStringSubmatch(string(doc), -1)
	if len(rows) != len(promises) {
		t.Fatalf("the table has %d rows, and there are %d attempts", len(rows), len(promises))
	}
	for i, level := range []string{"namespaces", "landlock", "off"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			// A cache of its own, because at the none level the guest damages its program.
			a := newArena(t, Options{Sandbox: level, Jobs: 1, CacheDir: t.TempDir()})
			for _, row := range rows {
				t.Run(row[1], func(t *testing.T) {
					if held := promises[row[1]](arena{t, a.r, a.guest, a.dir}); held != (row[2+i] == "yes") {
						t.Errorf("held: %t; the table says %s", held, row[2+i])
					}
				})
			}
		})
	}
}

func TestPromisesAsOrdinaryUser(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("TestPromises has covered it")
	}
	t.Parallel()
	a := newArena(t, Options{})
	for from, to := range map[string]string{"/proc/self/exe": "runner/test", "../docs/reference/sandbox.md": "docs/reference/sandbox.md"} {
		data, err := os.ReadFile(from)
		if to = filepath.Join(a.dir, to); err != nil || os.MkdirAll(filepath.Dir(to), 0o755) != nil {
			t.Fatal(err)
		}
		syscall.ForkLock.RLock() // a child forked now would keep the file open for writing, and so busy
		err = os.WriteFile(to, data, 0o755)
		syscall.ForkLock.RUnlock()
		if err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("./test", "-test.run=^TestPromises$", "-test.v")
	cmd.Dir, cmd.Env = filepath.Join(a.dir, "runner"), []string{"PATH=/usr/bin:/bin", "HOME=" + a.dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 54321, Gid: 54321}}
	if output, err := cmd.CombinedOutput(); output == nil {
		t.Skip("cannot become another user: ", err)
	} else if err != nil || !strings.Contains(string(output), "--- PASS: TestPromises/off") {
		t.Fatalf("%v\n%s", err, output)
	}
}

// Before Linux 6.12, seccomp stands in for the parts of Landlock that are missing.
func TestOldLandlock(t *testing.T) {
	t.Parallel()
	a := newArena(t, Options{Sandbox: "landlock", Jobs: 1})
	a.guest.Boxed(a.guest.Limits(problemOf().Limits), 0).Spec.MaxABI = 1
	for _, promise := range []string{
		"cannot signal, trace or limit other processes", "cannot end the process that watches it",
		"cannot write, delete or alter files outside its scratch folder",
	} {
		if !promises[promise](a) {
			t.Errorf("broken: %s", promise)
		}
	}
	if got := a.try("shout-and-crash 0")[0]; got.Usage.Signal != "SIGABRT" {
		t.Errorf("a program could not signal itself: %s", got.Message)
	}
}
