package runner

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge/runner/problem"
)

// accepted fails the test unless the program passes the first case.
func accepted(t *testing.T, r *Runner, p *problem.Problem, program *Program) {
	t.Helper()
	if result := judge(t, r, p, program)[0]; result.Verdict != problem.AC {
		t.Errorf("%s as %s: %s, %s", program.Name, program.LanguageName(), result.Verdict, result.Message)
	}
}

func TestTheStandardThatASourceGets(t *testing.T) {
	const (
		cpp    = "#include <cstdio>\n#include <vector>\nusing namespace std;\n"
		prints = "int main() { puts(\"ok\"); }\n"
		wide   = "begin if sizeof(Integer) = 4 then writeln('ok') end.\n"
	)
	r := newRunner(t, Options{})
	for _, c := range []struct{ name, text, stated, want string }{
		{"a.cpp", "#include <iostream>\n" + cpp + "char s[9]; void f() { cin >> (s + 1); }\n" + prints, "", "C++17"},
		{"a.cpp", cpp + "int size; auto f() { return size; }\n" + prints, "", "C++14"},
		{"a.cpp", cpp + "int cbegin; int f() { return cbegin; }\n" + prints, "", "C++11"},
		{"a.cpp", cpp + "static_assert(__cplusplus == 201402, \"\");\n" + prints, "14", "C++14"},
		{"a.cpp", cpp + prints, "11", "C++11"},
		{"a.cpp", cpp + "int f() { return ssize(vector<int>()); }\n" + prints, "14", "C++2"},
		{"a.c", "#include <stdio.h>\nint main(void) { if (__STDC_VERSION__ == 199901) puts(\"ok\"); }\n", "99", "C99"},
		{"a.rs", "fn main() { let async = \"ok\"; println!(\"{}\", async); }\n", "", "Rust 2015"},
		{"a.DPR", wide, "", "Pascal Delphi"},
		{"a.pas", "function f: string; begin Result := 'ok' end;\nbegin writeln(f) end.\n", "", "Pascal Delphi"},
		{"a.pas", strings.Replace(wide, "4", "2", 1), "", "Pascal"},
	} {
		t.Run(c.want, func(t *testing.T) {
			p := problemOf("ok")
			p.Standards = map[string]string{"c++": c.stated, "c": c.stated}
			program := build(t, r, p, source(c.name, c.text))
			if !strings.HasPrefix(program.LanguageName(), c.want) {
				t.Errorf("built as %s", program.LanguageName())
			}
			accepted(t, r, p, program)
		})
	}
}

func TestWhichStandardsAFailingSourceIsTriedUnder(t *testing.T) {
	r, p := newRunner(t, Options{}), problemOf("ok")
	// The source is its own compiler. Its third run works, and the program then prints the standards that were tried.
	p.Languages = problem.Text(`[language.counted]
extensions = [".counted"]
standards = ["5", "4", "3", "2", "1"]
build = ["sh", "{entry}", "{standard}"]
run = ["cat", "{dir}/tried"]
`)
	const counts = "echo $1 >> tried; [ $(wc -l < tried) = 3 ] && exit\n"
	typo := tryBuild(t, r, p, source("a.counted", counts+"echo 'a:1: error: typo' >&2; echo under $1 >&2; exit 1\n"))
	if !strings.HasSuffix(typo.Failure, "under 5") {
		t.Errorf("the same error under the newest and the oldest gave %q, as %s", typo.Failure, typo.LanguageName())
	}
	p.Cases[0].Answer = problem.Text("5 1 4\n")
	accepted(t, r, p, build(t, r, p, source("a.counted", counts+"echo \"a:$1: error: typo\" >&2; exit 1\n")))
}

func TestOnlyDefinesLeavesOutOnlineJudge(t *testing.T) {
	const c = "#ifdef ONLINE_JUDGE\n#define SAID \"no\"\n#else\n#define SAID \"ok\"\n#endif\n" +
		"int main() { puts(SAID); }\n"
	r := newRunner(t, Options{})
	for name, text := range map[string]string{
		"a.c":   "#include <stdio.h>\n" + c,
		"a.cpp": "#include <cstdio>\n" + c,
		"a.pas": "begin {$ifndef ONLINE_JUDGE} writeln('ok') {$endif} end.\n",
		"a.cs":  "class A { static void Main() {\n#if !ONLINE_JUDGE\nSystem.Console.WriteLine(\"ok\");\n#endif\n} }\n",
		"A.java": "class A { public static void main(String[] a) {\n" +
			"System.out.println(System.getProperty(\"ONLINE_JUDGE\", \"ok\")); } }\n",
	} {
		t.Run(name, func(t *testing.T) {
			usual, only := problemOf("ok"), problemOf("ok")
			only.OnlyDefines = true
			if result := judge(t, r, usual, build(t, r, usual, source(name, text)))[0]; result.Verdict != problem.WA {
				t.Errorf("with the macro: %s", result.Verdict)
			}
			accepted(t, r, only, build(t, r, only, source(name, text)))
		})
	}
}

func TestAGradersJarIsOnTheClassPath(t *testing.T) {
	r := newRunner(t, Options{})
	const library = "public class Word { public static String get() { return \"ok\"; }\n" +
		"public static void main(String[] a) {} }\n"
	build(t, r, problemOf(), source("Word.java", library))
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "Word.java"), []byte(library), 0o644); err != nil {
		t.Fatal(err)
	}
	if said, err := exec.Command("javac", filepath.Join(dir, "Word.java")).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	if err := os.Remove(filepath.Join(dir, "Word.java")); err != nil {
		t.Fatal(err)
	}
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	if err := errors.Join(w.AddFS(os.DirFS(dir)), w.Close()); err != nil {
		t.Fatal(err)
	}
	p := problemOf("ok")
	p.Grader = map[string]map[string]problem.Data{"": {"lib/word.jar": problem.Text(jar.String())}}
	for name, text := range map[string]string{
		"A.java": "class A { public static void main(String[] a) { System.out.println(Word.get()); } }\n",
		"a.kt":   "fun main() = println(Word.get())\n",
	} {
		t.Run(name, func(t *testing.T) { accepted(t, r, p, build(t, r, p, source(name, text))) })
	}
}

func TestCodeLimit(t *testing.T) {
	const text = "echo ok\n"
	r, p := newRunner(t, Options{}), problemOf("ok")
	p.CodeLimit = int64(len(text))
	p.Reference, p.Cases[0].Answer = source("long.sh", text+"exit\n"), nil
	accepted(t, r, p, build(t, r, p, source("a.sh", text))) // the reference makes the answer all the same
	files := fstest.MapFS{"a/main.sh": {Data: []byte(text)}, "a/table.txt": {Data: []byte("1")}}
	for _, src := range []*problem.Source{source("a.sh", text+"\n"), {FS: files, Path: "a", Name: "a"}, p.Reference} {
		report, err := r.Load(p).Judge(t.Context(), tryBuild(t, r, p, src), JudgeOptions{})
		if err != nil || report.Verdict != problem.CE {
			t.Errorf("%s: %+v, %v; want CE", src.Name, report, err)
		}
	}
}

func TestRatesMultiplyALanguagesLimits(t *testing.T) {
	r, p := newRunner(t, Options{}), problemOf("ok")
	p.Limits.Time = time.Second / 10
	p.Rates = map[string]problem.Rate{"bash": {Time: 100, Memory: 1.5}, "c": {Time: 3}}
	slow := build(t, r, p, source("a.sh", "sleep 1.5; echo ok\n"))
	if limits := slow.Limits(p.Limits); limits.Time != 10*time.Second || limits.Memory != 384<<20 {
		t.Errorf("the limits are %+v", limits)
	}
	accepted(t, r, p, slow)
	if limits := build(t, r, p, source("a.pl", "1;\n")).Limits(p.Limits); limits.Time != p.Limits.Time {
		t.Errorf("another language's limits are %+v", limits)
	}
}

func TestABinaryNamedLikeAShellScript(t *testing.T) {
	echo, err := os.ReadFile("/bin/echo")
	if err != nil {
		t.Fatal(err)
	}
	r := newRunner(t, Options{})
	if program := build(t, r, problemOf(), source("generator.sh", string(echo))); program.Language.ID != "executable" {
		t.Errorf("built as %s", program.Language.ID)
	}
}

func TestOnlyAProblemsOwnProgramsMayLackAHeader(t *testing.T) {
	t.Parallel()
	r, p := newRunner(t, Options{}), problemOf("1")
	p.Cases[0].Answer = nil
	p.Reference = source("old.cpp", "#include <cstdio>\nint main() { int a[] = {3, 4}; printf(\"%d\\n\", std::accumulate(a, a + 2, 0)); }")
	if tryBuild(t, r, p, p.Reference).Failure == "" {
		t.Error("it builds as a submission")
	}
	c, err := r.Load(p).Answer(t.Context(), p.Cases[0])
	if err != nil {
		t.Fatal(err)
	}
	if answer, _ := c.Answer.Head(10); string(answer) != "7\n" {
		t.Errorf("the answer is %q", answer)
	}
}
