package search

import (
	"os"
	"os/exec"
	"testing"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/memfs"
	"example.com/cpjudge/runner/problem"
)

var sharedCache string

func TestMain(m *testing.M) {
	var err error
	sharedCache, err = os.MkdirTemp("", "search")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(sharedCache)
	m.Run()
}

// bodies are those of the main functions of programs in C.
var bodies = map[string]string{
	"sum.c":     `for (scanf("%d", &n); n--; sum += x) scanf("%d", &x); printf("%d\n", sum);`,
	"no-nine.c": `for (scanf("%d", &n); n--; sum += x % 9) scanf("%d", &x); printf("%d\n", sum);`,
	"list.c": `srand(atoi(argv[1])); printf("%d\n", n = atoi(argv[2]));
		while (n--) printf("%d%c", 1 + rand() % 9, n ? ' ' : '\n');`,
	"size.c":       `puts(argv[2]);`,
	"fixed.c":      `printf("1\r\n5\r\n");`,
	"random.c":     `fread(&x, sizeof x, 1, fopen("/dev/urandom", "r")); printf("1\n%d\n", x);`,
	"even.c":       `scanf("%d", &x); return x % 2;`,
	"reject.c":     `return 1;`,
	"crash.c":      `abort();`,
	"mute.c":       ``,
	"mistake.c":    `return y;`,
	"step.c":       `scanf("%d", &n); printf("%d\n", n >= 1234567);`,
	"early-step.c": `scanf("%d", &n); printf("%d\n", n >= 1234566);`,
	"needle.c":     `char s[99]; scanf("%s", s); return strstr(s, "haystack") != 0;`,
	"chain.c": `int last = 1; for (scanf("%d", &n); n--; last = x, sum += x) { scanf("%d", &x); if (x % last) return 1; }
		return sum == 0;`,
	"short.c": `int first; scanf("%d %d", &n, &first); while (scanf("%d", &x) == 1);
		return n > 900 && x > first && x < 1000;`,
	"mixed.c": `int d; scanf("%d %d", &n, &d); while (scanf("%d", &x) == 1) sum += x == 1; return sum > 4000 && d > 1e8;`,
	"brute.c": `scanf("%d", &n); for (volatile long i = 0; n > 15 && i < 2e9; i++);
		for (; n--; sum += x) scanf("%d", &x); printf("%d\n", sum);`,
	"twice.c": `int seen[10] = {0}; for (scanf("%d", &n); n--; seen[x] = 1) { scanf("%d", &x); sum += x * !seen[x]; }
		printf("%d\n", sum - (seen[9] && sum > 9));`,
}

func sourceOf(name string) *problem.Source {
	text := "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" +
		"int main(int argc, char **argv) { int n, x, sum = 0; " + bodies[name] + " }\n"
	return &problem.Source{FS: memfs.Of(map[string][]byte{name: []byte(text)}), Path: name, Name: name}
}

// programs names those of a problem. With no generator, it has a description of what list.c gives.
type programs struct{ generator, validator, reference, answerValidator, checker string }

func (named programs) maker(t testing.TB, jobs int) Maker {
	t.Helper()
	p, err := runner.Blank("sum.c")
	if err != nil {
		t.Fatal(err)
	}
	if named.generator == "" {
		p = p.WithDescription("n; a[n]", []string{"1 <= n <= 100", "1 <= a <= 9"})
	} else {
		p.Generator = sourceOf(named.generator)
	}
	p.Reference = sourceOf(named.reference)
	if named.validator != "" {
		p.Validators = []problem.Source{*sourceOf(named.validator)}
	}
	if named.answerValidator != "" {
		p.AnswerValidators = []problem.Source{*sourceOf(named.answerValidator)}
	}
	if named.checker != "" {
		p.Checker = problem.Checker{Program: sourceOf(named.checker)}
	}
	return Maker{Task: load(t, p, jobs), Seed: 1, MaxSize: 100}
}

func load(t testing.TB, p *problem.Problem, jobs int) *runner.Task {
	t.Helper()
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("gcc is not installed")
	}
	r, err := runner.New(runner.Options{Jobs: jobs, CacheDir: sharedCache})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return r.Load(p)
}

func build(t testing.TB, task *runner.Task, src *problem.Source) *runner.Program {
	t.Helper()
	program, err := task.Build(t.Context(), *src, runner.BuildOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return program
}
