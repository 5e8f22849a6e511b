package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/cpjudge/judge/internal/companion"
)

// listener is a judge listen process, in a folder of its own.
type listener struct {
	strict
	dir, port string
	saved     *json.Decoder
}

func startListener(t *testing.T, flags ...string) *listener {
	l := &listener{strict: strict{t}, dir: t.TempDir()}
	cmd := judgeIn(l.dir, append([]string{"listen", "--port", "0", "--json"}, flags...)...)
	stdout, err := cmd.StdoutPipe()
	l.check(err)
	stderr, err := cmd.StderrPipe()
	l.check(err)
	l.check(cmd.Start())
	watchdog := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() {
		defer watchdog.Stop()
		l.check(cmd.Process.Signal(os.Interrupt))
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != int(interrupted) {
			t.Errorf("after Ctrl-C: %v", err)
		}
	})
	line, err := bufio.NewReader(stderr).ReadString('\n')
	l.check(err)
	l.port, l.saved = regexp.MustCompile(`:(\d+)`).FindStringSubmatch(line)[1], json.NewDecoder(stdout)
	return l
}

func (l *listener) request(body string, change func(*http.Request)) int {
	l.Helper()
	r, err := http.NewRequest(http.MethodPost, "http://127.0.0.1:"+l.port, strings.NewReader(body))
	l.check(err)
	r.Header.Set("Content-Type", "application/json")
	change(r)
	reply, err := http.DefaultClient.Do(r)
	l.check(err)
	defer reply.Body.Close()
	return reply.StatusCode
}

func header(name, value string) func(*http.Request) {
	return func(r *http.Request) { r.Header.Set(name, value) }
}

// send posts the bodies without waiting, and returns what became of each.
func (l *listener) send(bodies ...string) []companion.Saved {
	l.Helper()
	for i, body := range bodies {
		if status := l.request(body, header("Origin", []string{"chrome", "moz"}[i%2]+"-extension://abc")); status != http.StatusOK {
			l.Fatalf("status %d for %.80s", status, body)
		}
	}
	all := make([]companion.Saved, len(bodies))
	for i := range all {
		l.check(l.saved.Decode(&all[i]))
	}
	return all
}

func (l *listener) read(name string) string {
	text, err := os.ReadFile(filepath.Join(l.dir, name))
	l.check(err)
	return string(text)
}

func companionBody(name, url, more string) string {
	return fmt.Sprintf(`{"name":%q,"url":%q,"timeLimit":1500,"memoryLimit":64,"tests":[{"input":"1 2\n","output":"3\n"}]%s}`, name, url, more)
}

func TestListenSavesAContest(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	l := startListener(t)
	files := `,"input":{"type":"file","fileName":"in.txt"},"output":{"type":"file","fileName":"out.txt"}`
	var got []string
	for _, s := range l.send(
		"json\n"+companionBody("A. Sum", "https://codeforces.com/contest/234/problem/A", files),
		companionBody("../A/B", "https://example.com/1", `,"input":{"type":"file","fileName":"../x"}`),
		companionBody("A+B", "https://example.com/1", `,"input":{"type":"regex","pattern":".*"}`),
		companionBody("Ёж", "", `,"interactive":true`),
	) {
		got = append(got, fmt.Sprint(s.Problem, " ", s.Cases, " ", len(s.Warnings)))
	}
	if want := "234a 1 0, a-b 1 1, a-b-2 1 1, ёж 0 1"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
	writeFiles(t, l.dir, map[string]string{
		"problems/234a/cases.toml": l.read("problems/234a/cases.toml") + "[case.mine]\ninput = '2 2'\nanswer = 4\n",
		"a.c": `#include <stdio.h>
			int main() { int a, b; fscanf(fopen("in.txt", "r"), "%d %d", &a, &b); fprintf(fopen("out.txt", "w"), "%d", a + b); }`,
	})
	before := l.read("problems.toml")
	for _, s := range l.send(
		companionBody("A. Сумма", "https://codeforces.com/problemset/problem/234/A?locale=ru", ""),
		companionBody("A+B", "https://example.com/1", ""),
	) {
		if !s.Known || l.read("problems.toml") != before {
			t.Errorf("sent again: %+v", s)
		}
	}
	out, err := judgeIn(l.dir, "run", "234a", "a.c").CombinedOutput()
	if err != nil || !strings.Contains(string(out), "1.5 s, 64 MiB") || !strings.Contains(string(out), "AC 2/2") {
		t.Errorf("%v\n%s", err, out)
	}
	if !strings.Contains(before, "require_files = true") {
		t.Errorf("the site's files are not required:\n%s", before)
	}
}

func TestListenRefuses(t *testing.T) {
	t.Parallel()
	l := startListener(t)
	body := companionBody("Refused", "", "")
	for i, tt := range []struct {
		body   string
		change func(*http.Request)
		status int
	}{
		{body, header("Origin", "https://example.com"), 403},
		{body, header("Origin", "http://localhost:"+l.port), 403},
		{body, header("Origin", "null"), 403},
		{body, func(r *http.Request) { r.Host = "localhost.example.com" }, 403},
		{body, func(r *http.Request) { r.Method = http.MethodOptions }, 405},
		{body, header("Content-Type", "text/plain"), 415},
		{body[:20], header("Content-Type", "application/json; charset=utf-8"), 400},
		{"{}", func(*http.Request) {}, 400},
		{strings.Repeat(" ", 16<<20+1), header("Expect", "100-continue"), 413},
		{strings.Repeat(" ", 16<<20+1), func(r *http.Request) { r.ContentLength = -1 }, 413},
	} {
		if got := l.request(tt.body, tt.change); got != tt.status {
			t.Errorf("request %d: status %d, want %d", i, got, tt.status)
		}
	}
	// A client that stalls holds nobody up.
	stalled, err := net.Dial("tcp", "127.0.0.1:"+l.port)
	l.check(err)
	defer stalled.Close()
	_, err = io.WriteString(stalled, "POST / HTTP/1.1\r\n")
	l.check(err)
	if s := l.send(companionBody("Fine", "", ""))[0]; s.Problem != "fine" || strings.Contains(l.read("problems.toml"), "Refused") {
		t.Errorf("got %+v and\n%s", s, l.read("problems.toml"))
	}
	if out, err := judgeIn(l.dir, "listen", "--port", l.port).CombinedOutput(); err == nil || !strings.Contains(string(out), "choose another port") {
		t.Errorf("on a taken port: %v\n%s", err, out)
	}
}

func TestListenTakesTheNextPort(t *testing.T) {
	taken, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	port := taken.Addr().(*net.TCPAddr).Port
	if s, err := companion.Listen([]int{port, 0, 0}); err != nil || s.Port == port {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestListenCorpus(t *testing.T) {
	corpus := os.Getenv("JUDGE_CORPUS")
	if corpus == "" {
		t.Skip("JUDGE_CORPUS is not set")
	}
	l, ids := startListener(t), map[string]bool{}
	names, _ := filepath.Glob(filepath.Join(corpus, "companion/*/*.json"))
	for _, name := range names {
		body, err := os.ReadFile(name)
		l.check(err)
		var task companion.Task
		l.check(json.Unmarshal(body, &task))
		s := l.send(string(body), string(body))
		if ids[s[0].Problem] || s[0].Known || !s[1].Known || !task.Interactive && s[1].Cases != len(task.Tests) {
			t.Errorf("%s: %+v", name, s)
		}
		ids[s[0].Problem] = true
	}
	if !ids["234a"] {
		t.Errorf("got %v", ids)
	}
}

func TestListenStartsASource(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	const text = "print(sum(map(int, input().split())))\n"
	templates := t.TempDir()
	writeFiles(t, templates, map[string]string{"mine.py": text})
	l := startListener(t, "--template", filepath.Join(templates, "mine.py"))
	body := companionBody("A. Sum", "https://codeforces.com/contest/234/problem/A", "")
	source := l.send(body)[0].Source
	if out, err := judgeIn(l.dir, "run", source).CombinedOutput(); err != nil || source != "234a.py" || l.read(source) != text {
		t.Errorf("%s: %v\n%s", source, err, out)
	}
	writeFiles(t, l.dir, map[string]string{source: "my work"})
	if l.send(body); l.read(source) != "my work" {
		t.Error("the source was written over")
	}
}

func TestListenDoubtsAnOutputThatIsNear(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	l := startListener(t)
	l.send(
		companionBody("Third", "", `,"tests":[{"input":"1\n","output":"YES\n0.333333\n"}]`),
		companionBody("Count", "", ""),
	)
	const page = "Third\n\nPrint YES and a third, with an absolute error of at most 10^{-6}.\n\n" +
		"Sample Input\n1\n\nSample Output\nYES\n0.333333\n"
	for _, tt := range []struct{ args, output, want string }{
		{"third", "YES 0.333333", "AC"},
		{"third", "YES 0.3333333333", "SKIP"},
		{"third", "Yes 0.333333", "SKIP"},
		{"third", "YES 0.5", "WA"},
		{"third", "NO 0.333333", "WA"},
		{"third --tolerance 1e-6", "YES 0.3333333333", "AC"},
		{"third --tolerance 1e-6", "YES 0.33", "WA"},
		{"third --ignore-case", "Yes 0.333333", "AC"},
		{"third --answers one", "Yes 0.333333", "WA"},
		{"page.txt", "YES 0.3333333333", "AC"},
		{"page.txt", "YES 0.33", "WA"},
		{"count", "3.0", "WA"},
	} {
		writeFiles(t, l.dir, map[string]string{"third.py": fmt.Sprintf("print(%q)", tt.output), "page.txt": page})
		out, _ := judgeIn(l.dir, strings.Fields("run "+tt.args+" third.py")...).CombinedOutput()
		if !strings.Contains(string(out), "\n"+tt.want+" ") {
			t.Errorf("%s with the output %q is not %s:\n%s", tt.args, tt.output, tt.want, out)
		}
	}
}
