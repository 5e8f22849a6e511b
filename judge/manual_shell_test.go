package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// shell is the terminal of somebody who follows a page. It has a cache of its own, as output says what was remembered.
type shell struct {
	strict
	dir, cache string
}

func newShell(t *testing.T, example string) *shell {
	s := &shell{strict: strict{t}, dir: t.TempDir(), cache: t.TempDir()}
	if example != "" {
		s.check(os.CopyFS(s.dir, os.DirFS(filepath.Join("../docs/examples", example))))
	}
	return s
}

// follow runs each "$ " line of a block, and compares all of its output with the lines below it.
// It returns the block, which -update corrects.
func (s *shell) follow(b block) (corrected string) {
	for _, step := range strings.Split("\n"+strings.TrimSuffix(b.text, "\n"), "\n$ ")[1:] {
		command, shown, _ := strings.Cut(step+"\n", "\n")
		output, exit := s.run(command)
		if *update && !matches(shown, output, b.varies) {
			shown = output
		}
		if want := statusShown(shown); exit != want || !matches(shown, output, b.varies) {
			s.Fatalf("$ %s\n%sexit status %d; the manual has status %d and:\n%s", command, output, exit, want, shown)
		}
		corrected += "$ " + command + "\n" + shown
	}
	return corrected
}

func (s *shell) command(line string) *exec.Cmd {
	need(s, "gcc", "g++", "python3")
	if !hasUserNamespaces() && os.Getenv("JUDGE_TEST_ALL") == "" {
		s.Skip("the manual shows the output of the sandbox's best level")
	}
	cmd := judgeIn(s.dir)
	cmd.Path, cmd.Args = "/bin/sh", []string{"sh", "-ec", line}
	cmd.Env = append(cmd.Env, "JUDGE_CACHE="+s.cache)
	return cmd
}

func (s *shell) run(line string) (output string, exit status) {
	if strings.HasPrefix(line, "judge listen") {
		return s.listen(line), 0
	}
	cmd := s.command(line)
	printed, _ := cmd.CombinedOutput() // the status tells
	return strings.ReplaceAll(string(printed), s.cache, "~/.cache/judge"), status(cmd.ProcessState.ExitCode())
}

// listen plays the browser, which sends boats.request, and then presses Ctrl-C.
func (s *shell) listen(line string) string {
	cmd := s.command("exec " + line + " --port 0 2>&1")
	pipe, err := cmd.StdoutPipe()
	s.check(err)
	s.check(cmd.Start())
	defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	printed := bufio.NewReader(pipe)
	greeting, err := printed.ReadString('\n')
	s.check(err)
	problem := strings.NewReader(read(s.T, filepath.Join(s.dir, "boats.request")))
	reply, err := http.Post("http://"+address.FindString(greeting), "application/json", problem)
	s.check(err)
	s.check(reply.Body.Close())
	_, err = printed.Peek(1)
	s.check(err)
	s.check(cmd.Process.Signal(os.Interrupt))
	rest, err := io.ReadAll(printed)
	s.check(err)
	_ = cmd.Wait() // it was interrupted
	return address.ReplaceAllString(greeting, "127.0.0.1:10043") + string(rest)
}

var (
	address = regexp.MustCompile(`127\.0\.0\.1:\d+`)
	// measured is a time or a peak of memory. A limit has no decimals.
	measured = regexp.MustCompile(`[\d.]+ ?ms\b|\d+\.\d+ ?(s|MiB)\b`)
	standard = regexp.MustCompile(`C\+\+\d\d`)
	number   = regexp.MustCompile(`\d[\d.]*( inputs?\b| B\b)?`)
	// passedStage may or may not come before a failure of check, whose stages overlap.
	passedStage = regexp.MustCompile(`(?m)^  ok   (debug|largest) .*\n`)
	// slowness is noted or not, by how far a search gets.
	slowness = regexp.MustCompile(`(?s)note: the (reference was too slow.*?compared|debug build could not.*?checks)\n`)
	failure  = regexp.MustCompile(`(?m)^(WA|TLE|RE) |^\S+ fails · `)
)

func statusShown(shown string) status {
	if strings.HasPrefix(shown, "judge: ") {
		return broken
	} else if failure.MatchString(shown) {
		return failed
	}
	return 0
}

// matches reports whether output is all that is shown, but for what depends on the machine.
// "…" stands for any text in a line or, on a line of its own, for any lines.
func matches(shown, output string, varies bool) bool {
	settled := func(text string) string {
		if failure.MatchString(text) {
			text = passedStage.ReplaceAllString(text, "")
		}
		text = standard.ReplaceAllString(measured.ReplaceAllString(text, "#"), "C++")
		if varies {
			text = number.ReplaceAllString(slowness.ReplaceAllString(text, ""), "#")
		}
		var lines strings.Builder
		for line := range strings.Lines(text) {
			lines.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
		}
		return lines.String()
	}
	pattern := regexp.MustCompile(`(?m)^…\n`).ReplaceAllString(regexp.QuoteMeta(settled(shown)), `(?:.*\n)*`)
	return regexp.MustCompile(`\A` + strings.ReplaceAll(pattern, "…", ".*") + `\z`).MatchString(settled(output))
}

func TestOutputIsComparedWhole(t *testing.T) {
	const shown = "a.c · 1 s\n  AC  1  0.4 ms  2.1 MiB\n…\ninput 7 …\n"
	for output, want := range map[string]bool{
		"a.c · 1 s\n  AC  1  1.02 s  13.0 MiB\ninput 7 8 9\n":            true,
		"a.c · 1 s\n  AC  1  0.4 ms  2.1 MiB\none\ntwo\ninput 7 8\n":     true,
		"a.c · 2 s\n  AC  1  0.4 ms  2.1 MiB\ninput 7 8\n":               false,
		"a.c · 1 s\n  WA  1  0.4 ms  2.1 MiB\ninput 7 8\n":               false,
		"warning: x\na.c · 1 s\n  AC  1  0.4 ms  2.1 MiB\ninput 7 8\n":   false,
		"a.c · 1 s\n  AC  1  0.4 ms  2.1 MiB\ninput 7 8\nanother line\n": false,
	} {
		if got := matches(shown, output, false); got != want {
			t.Errorf("got %t for:\n%s", got, output)
		}
	}
}
