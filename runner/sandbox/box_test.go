package sandbox

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// ample are limits that no test means to meet.
var ample = Limits{CPU: time.Minute, Wall: time.Minute, Memory: 256 << 20, Output: 8 << 20}

// shell is a program whose argument is a script.
var shell = Spec{Argv: []string{"/bin/sh", "-c"}, Env: []string{"PATH=/usr/bin:/bin"}, Forks: true}

// subject is a test at one level.
type subject struct {
	*testing.T
	level Level
}

func atEachLevel(t *testing.T, test func(s subject)) {
	t.Parallel()
	for _, level := range []Level{Namespaces, Landlock, None} {
		t.Run(string(level), func(t *testing.T) {
			t.Parallel()
			probe, err := Start(Spec{Level: level, Scratch: 1 << 20})
			if err != nil && level != None {
				t.Skip(err)
			}
			s := subject{t, level}
			s.check(err)
			probe.Close()
			test(s)
		})
	}
}

func (s subject) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// keptBox is a program's latest box. Any run may be the one after which a box retires.
type keptBox struct {
	*Box
	spec Spec
}

func (s subject) start(spec Spec) *keptBox {
	s.Helper()
	spec.Level, spec.Scratch = s.level, 1<<20
	box, err := Start(spec)
	s.check(err)
	s.Cleanup(box.Close)
	return &keptBox{box, spec}
}

func (s subject) file(text string) *os.File {
	s.Helper()
	file, err := NewFile()
	s.check(err)
	s.Cleanup(func() { file.Close() })
	_, err = file.WriteAt([]byte(text), 0)
	s.check(err)
	return file
}

func (s subject) read(file *os.File) string {
	s.Helper()
	text, err := io.ReadAll(io.NewSectionReader(file, 0, 1<<20))
	s.check(err)
	return string(text)
}

// send gives the command an empty input and ample limits, unless it has its own.
func (s subject) send(box *keptBox, c Command) {
	s.Helper()
	if box.Gone() {
		box.Close()
		*box = *s.start(box.spec)
	}
	if c.Stdin == nil {
		c.Stdin = s.file("")
	}
	if c.Limits == (Limits{}) {
		c.Limits = ample
	}
	s.check(box.Send(c))
}

func (s subject) receive(box *keptBox) Usage {
	s.Helper()
	usage, err := box.Receive()
	s.check(err)
	s.Cleanup(usage.CloseFiles)
	return usage
}

func (s subject) run(box *keptBox, c Command) Usage {
	s.Helper()
	s.send(box, c)
	return s.receive(box)
}

func script(text string) Command { return Command{Args: []string{text}} }

func TestARunReportsItsStreamsAndItsEnding(t *testing.T) {
	atEachLevel(t, func(s subject) {
		box, stdout := s.start(shell), s.file("")
		c := script("read word; echo $word $word; echo why >&2; exit 7")
		c.Stdin, c.Stdout = s.file("hello\n"), stdout
		got := s.run(box, c)
		if got.Exit != 7 || got.OK() || string(got.Stderr) != "why\n" || s.read(stdout) != "hello hello\n" {
			s.Errorf("status %d, %q and %q", got.Exit, s.read(stdout), got.Stderr)
		}
		if got := s.run(box, script("kill -ABRT $$")); got.Signal != syscall.SIGABRT || got.OK() {
			s.Errorf("the signal is %d", got.Signal)
		}
	})
}

func TestQueuedRunsEndInOrderAndShareNoFile(t *testing.T) {
	atEachLevel(t, func(s subject) {
		box, words := s.start(shell), []string{"a", "b", "c"}
		for _, word := range words {
			s.send(box, script(": >"+word+"; echo *"))
		}
		for _, word := range words {
			if got := string(s.receive(box).Stderr); got != word+"\n" {
				s.Errorf("the run that made %s saw %q", word, got)
			}
			if box.Gone() {
				s.Skip("the box retired, and dropped its queue")
			}
		}
	})
}

func TestLongStderrKeepsBothEnds(t *testing.T) {
	atEachLevel(t, func(s subject) {
		c := script("echo first; head -c 100000 /dev/zero; echo last")
		got := string(s.run(s.start(shell), c).Stderr)
		hasEnds := strings.HasPrefix(got, "first\n") && strings.HasSuffix(got, "last\n")
		if !hasEnds || !strings.Contains(got, "… 83627 bytes left out …") || len(got) > 2*kept+100 {
			s.Errorf("%d bytes: %q", len(got), strings.ReplaceAll(got, "\x00", ""))
		}
	})
}

func TestFilesGoInAndComeOut(t *testing.T) {
	atEachLevel(t, func(s subject) {
		c := script("cat deep/in other >out; echo 1 >made/a; echo 2 >UPPER")
		c.Put = map[string]*os.File{"deep/in": s.file("x"), "made/": nil}
		c.Links = map[string]string{"other": "deep/in"}
		c.Get = []string{"out", "made/", "upper", "absent"}
		box := s.start(shell)
		c.Loose = true
		got := s.run(box, c)
		for name, want := range map[string]string{"out": "xx", "made/a": "1\n", "upper": "2\n"} {
			if got.Files[name] == nil || s.read(got.Files[name]) != want {
				s.Errorf("%s is not %q; the run said %q", name, want, got.Stderr)
			}
		}
		if len(got.Files) != 3 || !slices.Contains(got.Left, "UPPER") {
			s.Errorf("got %d files, and %v were left", len(got.Files), got.Left)
		}
		c.Loose = false
		if s.run(box, c).Files["upper"] != nil && runtime.GOOS == "linux" { // macOS ignores case itself
			s.Error("letter case is ignored unasked")
		}
	})
}

func TestNoFileIsFetchedThroughALinkThatLeadsOut(t *testing.T) {
	atEachLevel(t, func(s subject) {
		dir := s.TempDir()
		s.check(os.WriteFile(filepath.Join(dir, "answer"), []byte("42"), 0o644))
		spec, c := shell, script("ln -s "+dir+"/answer out")
		spec.Reads, c.Get = []string{dir}, []string{"out"} // the box itself can read it
		if got := s.run(s.start(spec), c); !got.OK() || len(got.Files) > 0 {
			s.Errorf("got %d files; the run said %q", len(got.Files), got.Stderr)
		}
	})
}

func TestCancelEndsARunAndInterruptTheBox(t *testing.T) {
	atEachLevel(t, func(s subject) {
		box, sleeps := s.start(shell), script("exec sleep 30")
		sleeps.Piped = true
		s.send(box, sleeps)
		box.Cancel()
		if got := s.receive(box); got.Hit != Cancelled || !s.run(box, script("")).OK() {
			s.Errorf("it ended at %q, or spoilt the next run", got.Hit)
		}
		s.send(box, sleeps)
		box.Interrupt()
		if _, err := box.Receive(); !errors.Is(err, ErrDied) || !box.Gone() {
			s.Errorf("after an interruption: %v", err)
		}
	})
}

func TestOnlyAnUncheckedProgramIsBlamedForNotStarting(t *testing.T) {
	atEachLevel(t, func(s subject) {
		spec := Spec{Dir: s.TempDir(), Argv: []string{"{dir}/main"}}
		s.check(os.Chmod(spec.Dir, 0o755))
		s.check(os.Symlink("nowhere", filepath.Join(spec.Dir, "main")))
		box := s.start(spec)
		s.send(box, Command{})
		if _, err := box.Receive(); err == nil || !strings.Contains(err.Error(), "cannot start") {
			s.Errorf("a compiled program: %v", err)
		}
		spec.Unchecked = true
		if got := s.run(s.start(spec), Command{}); got.Exit != cannotStart {
			s.Errorf("an unchecked one: status %d", got.Exit)
		}
	})
}

func TestAlwaysShowsOnlyPlainPathsInTheSystem(t *testing.T) {
	for path, want := range map[string]bool{
		"/usr/include": true, "/usr/lib/gcc": true,
		"/usr": false, "/usr/src": false, "/usr/library": false, "/usr/lib/../src": false, "/usr/lib/*": false,
	} {
		if AlwaysShows(path) != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}

func TestOnlyAUlimitThatARunCouldMeetIsTooLow(t *testing.T) {
	for value, want := range map[int64]int{ample.Memory - 1: 1, ample.Memory: 0} {
		if got := ample.TooLow([]Ulimit{{Resource: syscall.RLIMIT_STACK, Value: uint64(value)}}); len(got) != want {
			t.Errorf("with a stack of %d: %v", value, got)
		}
	}
}

func TestAProgramStartsThroughALinkInTheTemporaryFolder(t *testing.T) {
	atEachLevel(t, func(s subject) {
		dir, err := os.MkdirTemp("/tmp", "judge-link-")
		s.check(err)
		defer os.RemoveAll(dir)
		link := filepath.Join(dir, "sh")
		s.check(errors.Join(os.Chmod(dir, 0o755), os.Symlink("/bin/sh", link)))
		for range 8 { // each box makes its links anew
			box := s.start(Spec{Argv: []string{link, "-c"}, Reads: []string{link}})
			if got := s.run(box, script("exit 7")); got.Exit != 7 {
				s.Errorf("status %d, %q", got.Exit, got.Stderr)
			}
		}
	})
}
