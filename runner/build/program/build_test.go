package program

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
)

func TestTheStandardThatASourceGets(t *testing.T) {
	t.Parallel()
	const (
		cpp    = "#include <cstdio>\n#include <vector>\nusing namespace std;\n"
		saysOK = "int main() { puts(\"ok\"); }\n"
		wide   = "begin if sizeof(Integer) = 4 then writeln('ok') end.\n"
	)
	h := newHost(t)
	for _, c := range []struct{ name, text, stated, want string }{
		{"a.cpp", "#include <iostream>\n" + cpp + "char s[9]; void f() { cin >> (s + 1); }\n" + saysOK, "", "C++17"},
		{"a.cpp", cpp + "int size; auto f() { return size; }\n" + saysOK, "", "C++14"},
		{"a.cpp", cpp + "int cbegin; int f() { return cbegin; }\n" + saysOK, "", "C++11"},
		{"a.cpp", cpp + "static_assert(__cplusplus == 201402, \"\");\n" + saysOK, "14", "C++14"},
		{"a.cpp", cpp + saysOK, "11", "C++11"},
		{"a.cpp", cpp + "int f() { return ssize(vector<int>()); }\n" + saysOK, "14", "C++2"},
		{"a.c", "#include <stdio.h>\nint main(void) { if (__STDC_VERSION__ == 199901) puts(\"ok\"); }\n", "99", "C99"},
		{"a.rs", "fn main() { let async = \"ok\"; println!(\"{}\", async); }\n", "", "Rust 2015"},
		{"a.DPR", wide, "", "Pascal Delphi"},
		{"a.pas", "function f: string; begin Result := 'ok' end;\nbegin writeln(f) end.\n", "", "Pascal Delphi"},
		{"a.pas", strings.Replace(wide, "4", "2", 1), "", "Pascal"},
	} {
		t.Run(c.want, func(t *testing.T) {
			p := &problem.Problem{}
			p.Standards = map[string]string{"c++": c.stated, "c": c.stated}
			program := build(t, h, p, source(c.name, c.text))
			if !strings.HasPrefix(program.LanguageName(), c.want) {
				t.Errorf("built as %s", program.LanguageName())
			}
			prints(t, h, program, "ok")
		})
	}
}

func TestWhichStandardsAFailingSourceIsTriedUnder(t *testing.T) {
	t.Parallel()
	h, p := newHost(t), &problem.Problem{}
	// The source is its own compiler. Its third run works, and the program then prints the standards that were tried.
	p.Languages = problem.Text(`[language.counted]
extensions = [".counted"]
standards = ["5", "4", "3", "2", "1"]
build = ["sh", "{entry}", "{standard}"]
run = ["cat", "{dir}/tried"]
`)
	const counts = "echo $1 >> tried; [ $(wc -l < tried) = 3 ] && exit\n"
	typo := tryBuild(t, h, p, source("a.counted", counts+"echo 'a:1: error: typo' >&2; echo under $1 >&2; exit 1\n"))
	if !strings.HasSuffix(typo.Failure, "under 5") {
		t.Errorf("the same error under the newest and the oldest gave %q, as %s", typo.Failure, typo.LanguageName())
	}
	prints(t, h, build(t, h, p, source("a.counted", counts+"echo \"a:$1: error: typo\" >&2; exit 1\n")), "5 1 4")
}

func TestOnlyDefinesLeavesOutOnlineJudge(t *testing.T) {
	t.Parallel()
	const c = "#ifdef ONLINE_JUDGE\n#define SAID \"true\"\n#else\n#define SAID \"ok\"\n#endif\n" +
		"int main() { puts(SAID); }\n"
	h := newHost(t)
	for name, text := range map[string]string{
		"a.c":   "#include <stdio.h>\n" + c,
		"a.cpp": "#include <cstdio>\n" + c,
		"a.pas": "begin {$ifndef ONLINE_JUDGE} writeln('ok') {$else} writeln('true') {$endif} end.\n",
		"a.cs": "class A { static void Main() { System.Console.WriteLine(\n" +
			"#if ONLINE_JUDGE\n\"true\"\n#else\n\"ok\"\n#endif\n); } }\n",
		"A.java": "class A { public static void main(String[] a) {\n" +
			"System.out.println(System.getProperty(\"ONLINE_JUDGE\", \"ok\")); } }\n",
	} {
		t.Run(name, func(t *testing.T) {
			p := &problem.Problem{}
			prints(t, h, build(t, h, p, source(name, text)), "true")
			p.OnlyDefines = true
			prints(t, h, build(t, h, p, source(name, text)), "ok")
		})
	}
}

func TestAGradersJarIsOnTheClassPath(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	const library = "public class Word { public static String get() { return \"ok\"; } }\n"
	_, err := builder.Locate(t.Context(), toolchain.BuiltIn()["java"])
	if err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip(err)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "Word.java"), []byte(library), 0o644); err != nil {
		t.Fatal(err)
	}
	javac := exec.Command("javac", "-J-XX:TieredStopAtLevel=1", filepath.Join(dir, "Word.java"))
	if said, err := javac.CombinedOutput(); err != nil {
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
	p := &problem.Problem{}
	p.Grader = map[string]map[string]problem.Data{"": {"lib/word.jar": problem.Text(jar.String())}}
	for name, text := range map[string]string{
		"A.java": "class A { public static void main(String[] a) { System.out.println(Word.get()); } }\n",
		"a.kt":   "fun main() = println(Word.get())\n",
	} {
		t.Run(name, func(t *testing.T) { prints(t, h, build(t, h, p, source(name, text)), "ok") })
	}
}

func TestTheVerdictOfARunThatFailed(t *testing.T) {
	limits := problem.Limits{Time: time.Second, Wall: 3 * time.Second, Memory: 64 << 20, Output: 1 << 20}
	for _, test := range []struct {
		language string
		usage    Usage
		want     string
	}{
		{"c", Usage{Limit: "time"}, "TLE used more than 1 s of CPU time"},
		{"c", Usage{Limit: "wall", CPU: time.Second, Wall: time.Second}, "TLE ran past the wall limit of 3 s"},
		{"c", Usage{Limit: "wall", Wall: time.Second}, "TLE idle: .*try --debug"},
		{"python", Usage{Limit: "wall", Wall: time.Second}, `TLE idle: .*more input\?$`},
		{"c", Usage{Limit: "memory", Signal: "SIGKILL"}, "MLE used more than 64 MiB"},
		{"cpp", Usage{Signal: "SIGABRT", Stderr: "std::bad_alloc"}, "MLE asked for more memory"},
		{"c", Usage{Signal: "SIGABRT", Stderr: "std::bad_alloc"}, "RE killed by SIGABRT: a failed assertion"},
		{"python", Usage{Exit: 1, Stderr: "RecursionError"}, "RE exit code 1: the stack overflowed"},
		{"executable", Usage{Exit: 127, Stderr: "No such file or directory"}, "RE exit code 127: it may need a file"},
		{"c", Usage{Exit: 127, Stderr: "No such file or directory"}, "RE exit code 127$"},
	} {
		program := &Program{Language: toolchain.BuiltIn()[test.language]}
		got := program.Verdict(test.usage, limits)
		if !regexp.MustCompile("^" + test.want).MatchString(string(got.Verdict) + " " + got.Message) {
			t.Errorf("%+v: got %s %s", test, got.Verdict, got.Message)
		}
	}
}
