package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"
)

// buildGuest returns a program that does as its input says.
func buildGuest(t *testing.T) Spec {
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("gcc is not installed")
	}
	dir := t.TempDir()
	guest := filepath.Join(dir, "main")
	said, err := exec.Command("gcc", "-w", "-o", guest, "../testdata/guest.c", "-pthread").CombinedOutput()
	if err := errors.Join(err, os.Chmod(dir, 0o755), os.Chmod(guest, 0o755)); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return Spec{Dir: dir, Argv: []string{"{dir}/main"}}
}

func (s subject) tell(box *keptBox, input string) Usage {
	s.Helper()
	got := s.run(box, Command{Stdin: s.file(input)})
	if !got.OK() {
		s.Fatalf("%s: %+v", input, got)
	}
	return got
}

// The guest ends only when its own clocks say so. No load on the machine can break these bounds.
func TestCPUTimeIsAllThatTheProgramSpentAndNoneThatItSlept(t *testing.T) {
	guest := buildGuest(t)
	guest.Forks = true
	atEachLevel(t, func(s subject) {
		const length = 60 * time.Millisecond
		box := s.start(guest)
		least := map[string]time.Duration{"spin": length, "threads-spin": length, "hidden-spin": length}
		if len(Gaps(None)) > 0 { // with no perf counter, each child's time since the last sample is lost
			least["hidden-spin"] /= 2
		}
		for way, want := range least {
			if got := s.tell(box, fmt.Sprint(way, " ", length.Milliseconds())); got.CPU < want {
				s.Errorf("%s: only %v of %v is counted", way, got.CPU, length)
			}
		}
		if got := s.tell(box, fmt.Sprint("sleep ", length.Milliseconds())); got.CPU > got.Wall-length/2 {
			s.Errorf("a sleep of %v: %v of CPU time in %v", length, got.CPU, got.Wall)
		}
	})
}

func TestAProgramThatForksNeedsABoxThatAllowsIt(t *testing.T) {
	guest := buildGuest(t)
	atEachLevel(t, func(s subject) {
		box := s.start(guest)
		s.tell(box, "threads-spin 0") // threads are no processes
		s.send(box, Command{Stdin: s.file("hidden-spin 0")})
		if _, err := box.Receive(); errors.Is(err, ErrForks) != (s.level != None) {
			s.Errorf("got %v", err)
		}
	})
}

func TestMemoryIsTheProgramsOwn(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector's memory is the floor")
	}
	guest, ballast := buildGuest(t), slices.Repeat([]byte{1}, 100<<20)
	t.Cleanup(func() { runtime.KeepAlive(ballast) })
	atEachLevel(t, func(s subject) {
		runs := 30
		if s.level == Namespaces {
			runs = 3000 // enough for the box to grow
		}
		box, nothing := s.start(guest), s.file("nothing")
		for i := range runs + 1 {
			input, touched := nothing, int64(0)
			if i == runs {
				input, touched = s.file("touch 50"), 50<<20
			}
			_, err := input.Seek(0, 0)
			s.check(err)
			got := s.run(box, Command{Stdin: input})
			if extra := got.Memory - touched; !got.OK() || extra < 0 || extra > 6<<20 {
				s.Fatalf("run %d: status %d with %d KiB", i, got.Exit, got.Memory>>10)
			}
		}
	})
}
