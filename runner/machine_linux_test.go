package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/cpjudge/runner/problem"
)

// processOf waits until the program is running, and returns its pid.
func processOf(program *Program) int {
	exe, _ := os.Stat(filepath.Join(program.Built.Entry.Dir, "main"))
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		links, _ := filepath.Glob("/proc/[0-9]*/exe")
		for _, link := range links {
			if info, err := os.Stat(link); err == nil && os.SameFile(info, exe) {
				pid, _ := strconv.Atoi(strings.Split(link, "/")[2])
				return pid
			}
		}
	}
	return 0
}

func TestSignalFromOutside(t *testing.T) {
	t.Parallel()
	for _, level := range []string{"namespaces", "landlock"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			// A cache of its own, so that the only process of this executable is the test's.
			a := newArena(t, Options{Sandbox: level, Jobs: 1, CacheDir: t.TempDir()})
			p := problemOf("sleep 400")
			p.Limits.Wall = time.Second
			for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGSTOP} {
				sent := make(chan bool, 1)
				go func() {
					pid := processOf(a.guest)
					sent <- pid > 0 && syscall.Kill(pid, signal) == nil
				}()
				got := judge(t, a.r, p, a.guest)[0]
				for got.Verdict == problem.AC && len(sent) == 0 { // on a busy machine the sender may miss a run
					got = judge(t, a.r, p, a.guest)[0]
				}
				if got.Verdict != problem.AC || !<-sent {
					t.Errorf("after %v: %s %s, or the signal was not sent", signal, got.Verdict, got.Message)
				}
			}
			for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
				if got := a.try(fmt.Sprint("raise ", int(signal)), "nothing"); got[0].Verdict != problem.RE || got[1].Verdict != problem.AC {
					t.Errorf("a program that sends itself %v: %s, then %s", signal, got[0].Verdict, got[1].Verdict)
				}
			}
		})
	}
}

func TestDamagedBuildIsMadeAgain(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func(dir string) error{
		"the folder's mode": func(dir string) error { return os.Chmod(dir, 0o700) },
		"the note": func(dir string) error {
			manifest := filepath.Join(filepath.Dir(dir), "manifest")
			text, _ := os.ReadFile(manifest)
			return os.WriteFile(manifest, []byte(strings.Replace(string(text), `"Note":"a.sh`, `"Note":"b.sh`, 1)), 0o600)
		},
	} {
		r, p, script := newRunner(t, Options{CacheDir: t.TempDir()}), problemOf(""), source("a.sh", "#!/bin/sh\necho ok\n")
		if err := damage(build(t, r, p, script).Built.Entry.Dir); err != nil {
			t.Fatal(err)
		}
		again := build(t, r, p, script)
		if got := judge(t, r, p, again)[0]; got.Verdict != problem.AC || again.BuildTime == 0 {
			t.Errorf("with %s damaged: %s %s; built again in %v", name, got.Verdict, got.Message, again.BuildTime)
		}
	}
}

func TestInterruptedValidationWarnsOfNothing(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	r, p := newRunner(t, Options{}), problemOf("1")
	group := fmt.Sprint("interrupted", os.Getpid())
	p.Groups, p.Cases[0].Group = []problem.Group{{Name: group}}, group
	const sleepsIfTold = "#include <unistd.h>\nint main(int argc, char **argv) { if (argc > 1) sleep(15); }"
	p.Validators = []problem.Source{*source("slow.c", sleepsIfTold)}
	isTold := func(file string) bool {
		words, _ := os.ReadFile(file) // a process may end at any moment
		return strings.Contains(string(words), group)
	}
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			if files, _ := filepath.Glob("/proc/[0-9]*/cmdline"); slices.ContainsFunc(files, isTold) {
				cancel()
			}
		}
	}()
	defer cancel()
	if found, err := r.Load(p).Validation(ctx, p.Cases[0]); !errors.Is(err, context.Canceled) || len(found.Warnings) > 0 {
		t.Errorf("got %+v and the error %v, want only the cancellation", found, err)
	}
}
