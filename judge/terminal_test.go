package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// session is a judge at a terminal.
type session struct {
	*testing.T
	cmd      *exec.Cmd
	terminal *os.File
	unread   string
}

func atTerminalIn(t *testing.T, dir string, args ...string) *session {
	s := &session{T: t, cmd: judgeIn(dir, append(args[:1:1], append([]string{"--color=never"}, args[1:]...)...)...)}
	s.cmd.Env = append(s.cmd.Env, "TERM=xterm", "TMPDIR="+t.TempDir())
	var err error
	if s.terminal, err = pty.StartWithSize(s.cmd, &pty.Winsize{Rows: 24, Cols: 200}); err != nil {
		t.Fatal(err)
	}
	stuck := time.AfterFunc(time.Minute, func() { _ = s.cmd.Process.Kill() })
	t.Cleanup(func() {
		stuck.Stop()
		s.terminal.Close()
	})
	return s
}

// expect reads up to a match, and returns its last group.
func (s *session) expect(pattern string) string {
	s.Helper()
	for buffer := make([]byte, 4096); ; {
		if at := regexp.MustCompile(pattern).FindStringSubmatchIndex(s.unread); at != nil {
			defer func() { s.unread = s.unread[at[1]:] }()
			return s.unread[at[len(at)-2]:at[len(at)-1]]
		}
		n, err := s.terminal.Read(buffer)
		if s.unread += string(buffer[:n]); err != nil {
			s.Fatalf("no %s in %q", pattern, s.unread)
		}
	}
}

func (s *session) answer(prompt, text string) {
	s.Helper()
	s.expect(prompt)
	if _, err := io.WriteString(s.terminal, text); err != nil {
		s.Fatal(err)
	}
}

func (s *session) exits(want int) {
	s.Helper()
	rest, _ := io.ReadAll(s.terminal) // a terminal ends in an error
	if _ = s.cmd.Wait(); s.cmd.ProcessState.ExitCode() != want {
		s.Errorf("exit status %d, want %d\n%s", s.cmd.ProcessState.ExitCode(), want, rest)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

const ctrlC, ctrlD = "\x03", "\x04"

func TestAddAsksForTheInputAndTheAnswer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := atTerminalIn(t, dir, "add")
	s.answer("type the input", "1 2\n"+ctrlD)
	s.answer("type the answer", "3\n"+ctrlD)
	s.exits(0)
	holds(t, filepath.Join(dir, "test", "case-1.in"), "1 2\n")
	holds(t, filepath.Join(dir, "test", "case-1.out"), "3\n")

	s = atTerminalIn(t, dir, "add")
	s.answer("type the input", "4 5\n"+ctrlD)
	s.answer("type the answer", ctrlD)
	s.expect("it has no answer")
	s.exits(0)
}

func TestAddKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	const kept = `the input that you typed is kept in (\S+)\r`
	s := atTerminalIn(t, t.TempDir(), "add")
	s.answer("type the input", "1 2\n"+ctrlD)
	s.answer("type the answer", ctrlC)
	holds(t, s.expect(kept), "1 2\n")
	s.exits(130)

	s = atTerminalIn(t, t.TempDir(), "add", "--answer", "absent.txt")
	s.answer("type the input", "3 4\n"+ctrlD)
	holds(t, s.expect(kept), "3 4\n")
	s.exits(2)
}

func TestExecAtATerminal(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"a.c": strings.Join([]string{
		`#include <stdio.h>`,
		`int main(void) { int n; for (puts("ready"); scanf("%d", &n) == 1;) printf("twice is %d\n", 2 * n); printf("\33[2Jé"); }`,
	}, "\n")})
	s := atTerminalIn(t, dir, "exec", "a.c")
	s.answer("ready", "21\n") // though nothing is flushed
	s.answer("twice is 42", ctrlD)
	s.expect(`\\x1b\[2Jé\r\n.* CPU`)
	s.exits(0)

	s = atTerminalIn(t, dir, "exec", "a.c")
	s.answer("ready", ctrlC)
	s.exits(130)
}

func TestLongWorkShowsABarAndTheTimeLeft(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	dir, files := t.TempDir(), map[string]string{
		"a.c":    "#include <stdio.h>\n#include <unistd.h>\nint main(void) { usleep(200000); puts(\"1\"); }",
		"same.c": "#include <stdio.h>\nint main(void) { puts(\"1\"); }",
	}
	for i := range 200 {
		files[fmt.Sprintf("test/%d.in", i)], files[fmt.Sprintf("test/%d.out", i)] = fmt.Sprintln(i), "1\n"
	}
	writeFiles(t, dir, files)
	for _, command := range []string{"run a.c -j 1", "stress a.c --reference same.c --for 1m", "time a.c --for 1m"} {
		s := atTerminalIn(t, dir, strings.Fields(command)...)
		s.answer(`\[[= ]{16}\] \d+ (s|min) left`, ctrlC)
		s.exits(130)
	}
}
