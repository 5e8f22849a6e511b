package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// eventually waits for something that another process does.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for ", what)
		}
	}
}

// running counts the processes with this name.
func running(name string) (n int) {
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		if stat, _ := os.ReadFile(file); bytes.Contains(stat, []byte("("+name+")")) && !bytes.Contains(stat, []byte(") Z ")) {
			n++
		}
	}
	return n
}

// sleeper forks, takes a name, writes to its scratch folder and sleeps.
func sleeper(name string) string {
	return fmt.Sprintf(`#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(void) { creat("litter", 0644); if (!fork()) setsid(); prctl(PR_SET_NAME, %q); sleep(150); }`, name)
}

func TestNothingOutlivesTheJudge(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	for i, level := range []string{"auto", "landlock", "off"} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
			t.Run(fmt.Sprint(level, "/", signal), func(t *testing.T) {
				dir, temp, name := t.TempDir(), t.TempDir(), fmt.Sprintf("n%d-%d-%d", os.Getpid(), i, signal)
				if judgeIn(dir, "show", "hungry-cat", "--template", "c", "--sandbox", level).Run() != nil {
					t.Skip("this level is not available")
				}
				writeFiles(t, dir, map[string]string{"a.c": sleeper(name), "test/1.in": "", "test/1.out": ""})
				cmd := judgeIn(dir, "run", "a.c", "--sandbox", level, "--time-limit", "100s")
				cmd.Env = append(cmd.Env, "TMPDIR="+temp)
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
				eventually(t, "the program to start", func() bool { return running(name) == 2 })
				clean := func() bool { left, _ := os.ReadDir(temp); return len(left) == 0 && running(name) == 0 }
				_, _ = cmd.Process.Signal(signal), cmd.Wait()
				if signal == syscall.SIGINT && (cmd.ProcessState.ExitCode() != 130 || !clean()) {
					t.Errorf("exit status %d; clean: %t", cmd.ProcessState.ExitCode(), clean())
				}
				eventually(t, "processes and scratch files to go", clean)
			})
		}
	}
}

func TestAnInterruptedVerifySaysHowFarItCame(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	dir, name := t.TempDir(), fmt.Sprint("verify", os.Getpid())
	writeFiles(t, dir, map[string]string{
		"problems.toml":            "[problem.slow]\ntime_limit = 100",
		"problems/slow/cases.toml": `case.a = { input = 1, answer = "" }`,
		"solutions/slow.c":         sleeper(name),
	})
	var output strings.Builder
	cmd := judgeIn(dir, "verify", "slow")
	cmd.Stdout = &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the reference to start", func() bool { return running(name) > 0 })
	_, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait()
	says := func(text string) bool { return strings.Contains("\n"+output.String(), text) }
	if !says("\nslow · 1 case") || !says("slow was not verified to the end") || says("canceled") || says("passes") {
		t.Errorf("it says:\n%s", &output)
	}
	if status := cmd.ProcessState.ExitCode(); status != 130 {
		t.Errorf("exit status %d", status)
	}
}

// transcript collects a running command's output.
type transcript struct {
	sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.Lock()
	defer s.Unlock()
	return s.text.Write(p)
}

// await waits for some text, and forgets all so far.
func (s *transcript) await(t *testing.T, text string) {
	t.Helper()
	eventually(t, text, func() bool {
		s.Lock()
		defer s.Unlock()
		found := strings.Contains(s.text.String(), text)
		if found {
			s.text.Reset()
		}
		return found
	})
}

func TestWatch(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	dir, name := t.TempDir(), fmt.Sprint("watch", os.Getpid())
	const prints = "#include <stdio.h>\n#include \"n.h\"\nint main(void) { printf(\"%d\", N); }"
	writeFiles(t, dir, map[string]string{"a.c": sleeper(name), "n.h": "#define N 1", "test/1.in": "", "test/1.out": "2"})
	var seen transcript
	cmd := judgeIn(dir, "run", "a.c", "--watch", "--time-limit", "100s")
	cmd.Stdout, cmd.Stderr = &seen, &seen
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait() }()
	eventually(t, "the first run", func() bool { return running(name) > 0 })

	writeFiles(t, dir, map[string]string{".a.c.swap": prints})
	if err := os.Rename(filepath.Join(dir, ".a.c.swap"), filepath.Join(dir, "a.c")); err != nil {
		t.Fatal(err)
	}
	seen.await(t, "WA 0/1")
	if running(name) > 0 {
		t.Error("the outdated run goes on")
	}
	writeFiles(t, dir, map[string]string{"n.h": "#define N 2"})
	seen.await(t, "AC 1/1")
	writeFiles(t, dir, map[string]string{"test/2.in": "", "test/2.out": "3"})
	seen.await(t, "WA 1/2")
}

func TestTwentyAddsAtOnce(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"problems.toml":    "format = 1\n[problem.copy]\n",
		"solutions/copy.c": "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) >= 0;) putchar(c); } // for twenty",
	})
	var adds sync.WaitGroup
	for i := range 20 {
		adds.Go(func() {
			cmd := judgeIn(dir, "add", "copy")
			cmd.Stdin = strings.NewReader(fmt.Sprintf("%d \\ ''' Σ", i))
			if output, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	adds.Wait()
	if output, err := judgeIn(dir, "run", "copy").CombinedOutput(); err != nil || !bytes.Contains(output, []byte("AC 20/20")) {
		t.Errorf("%v: %s", err, output)
	}
}

// withSmallHeader returns a folder with a test, and a small stand-in for bits/stdc++.h on the compiler's
// own path, which keeps builds quick. The compiler's -H flag names a precompiled header that it uses.
func withSmallHeader(t *testing.T) (dir string) {
	need(t, "g++")
	dir = t.TempDir()
	writeFiles(t, dir, map[string]string{"system/bits/stdc++.h": "#include <cstdio>\n", "test/1.in": "", "test/1.out": "",
		".config/judge/config.toml": fmt.Sprintf("[language.cpp]\nreads = [%[1]q]\nflags = [\"-H\", \"-isystem\", %[1]q]\n", filepath.Join(dir, "system"))})
	return dir
}

func TestHeaderIsPrecompiledAtOnceForSeveralSources(t *testing.T) {
	t.Parallel()
	dir, args := withSmallHeader(t), []string{"run", "--json", "-j", "1"}
	for i := range 8 {
		name := fmt.Sprint("a", i, ".cpp")
		writeFiles(t, dir, map[string]string{name: "#include <bits/stdc++.h>\ndoes not compile " + name})
		args = append(args, name)
	}
	cmd := judgeIn(dir, args...)
	cmd.Env = append(cmd.Env, "JUDGE_CACHE="+t.TempDir())
	if output, err := cmd.CombinedOutput(); !bytes.Contains(output, []byte("stdc++.h.gch")) {
		t.Errorf("no build used the header: %v: %s", err, output)
	}
}

func TestHeaderIsPrecompiledAfterTheFirstVerdict(t *testing.T) {
	t.Parallel()
	dir, cache := withSmallHeader(t), t.TempDir()
	uses := func(source, precompile string) bool {
		writeFiles(t, dir, map[string]string{"a.cpp": "#include <bits/stdc++.h>\n" + source})
		cmd := judgeIn(dir, "run", "a.cpp", "--json")
		cmd.Env = append(cmd.Env, "JUDGE_CACHE="+cache, "JUDGE_PRECOMPILE="+precompile)
		output, err := cmd.CombinedOutput()
		if _, ok := err.(*exec.ExitError); !ok || !bytes.Contains(output, []byte(`"CE"`)) {
			t.Fatalf("%v: %s", err, output)
		}
		return bytes.Contains(output, []byte("stdc++.h.gch"))
	}
	if uses("does not compile", "on") {
		t.Error("the first build waited for the header")
	}
	eventually(t, "the header", func() bool {
		found, _ := filepath.Glob(filepath.Join(cache, "judge-entries/*/files/bits/*.gch"))
		return len(found) > 0
	})
	// The file is there before its entry in the cache is complete. Each source is new, so that it is built.
	eventually(t, "a build that uses the header", func() bool { return uses(fmt.Sprint("nor does ", time.Now().UnixNano()), "off") })
	writeFiles(t, dir, map[string]string{"a.cpp": "#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() {}"})
	cmd := judgeIn(dir, "run", "a.cpp")
	cmd.Env = append(cmd.Env, "JUDGE_CACHE="+cache)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("a source that includes the header twice: %v: %s", err, output)
	}
}
