package convert

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// mutate changes a few of the words and gaps in text.
func mutate(random *rand.Rand, text string, words []string) string {
	parts := strings.Split(text, " ")
	for range random.IntN(3) {
		switch i, j := random.IntN(len(parts)), random.IntN(len(parts)); random.IntN(4) {
		case 0:
			parts[i], parts[j] = parts[j], parts[i]
		case 1:
			parts[i] += []string{" ", "\n", "\r", "\t"}[random.IntN(4)]
		default:
			parts[i] = words[random.IntN(len(words))]
		}
	}
	return strings.Join(parts, " ")
}

// TestComparisonsSurviveExport has each built-in checker and its package judge the same outputs.
func TestComparisonsSurviveExport(t *testing.T) {
	if _, err := exec.LookPath("g++"); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("g++ is not installed")
	}
	r := must(runner.New(runner.Options{CacheDir: t.TempDir()}))
	defer r.Close()
	numbers := strings.Fields("1000000 1000001 1000000.5 +1000000 01000000 1e6 0.100001 0.1000011 .1 0x1p-3 nan -0 0.0 yes YES 1e999")
	for _, tt := range []struct {
		name, result string
		checker      problem.Checker
		answer       string
		right, wrong []string
	}{
		{"tokens", "", problem.Checker{Name: "tokens"}, "Yes 1\n", []string{"Yes\n1"}, []string{"yes 1", "Yes 1.0"}},
		{"any case", "", problem.Checker{Name: "tokens", IgnoreCase: true}, "Yes 1\n", []string{"yES 1"}, []string{"no 1"}},
		{"tolerance", "", problem.Checker{Name: "tokens", Tolerance: 1e-6}, "1000000 0.1 0 yes\n",
			[]string{"1000000.5 0.100001 -0 yes", "\ufeff+1000000 .1 0 yes"}, []string{"1000001 0.1 0 yes", "1000000 0.1000011 0 yes", "1000000 0.1 0 YES"}},
		{"lines", "", problem.Checker{Name: "lines", IgnoreCase: true}, "a b \n \n c\n",
			[]string{" A  b\r\n\r\nc\n\n"}, []string{"a b\nc\n", "\na b\n\nc\n", "a\nb\n\nc", ""}},
		{"exact", "", problem.Checker{Name: "exact"}, "a b\r\n", []string{"a b\r\n"}, []string{"a b\n", "a b\r\n\n"}},
		{"icpc", "", problem.Checker{Name: "icpc", Args: []string{"case_sensitive"}, Tolerance: 1e-6}, "1000000 yes\n",
			[]string{"1000001 yes"}, []string{"1000000 YES"}},
		{"rcmp6", "", problem.Checker{Name: "rcmp6"}, "0.1 0.3\n",
			[]string{"0.100001 0.299999"}, []string{"0.1000011 0.3"}},
		{"floats", "[]float64", problem.Checker{Name: "tokens", Tolerance: 1e-6}, "2 1000000 0.1\n", []string{"2 1000001 0.1"}, []string{"2 0.1 1000000"}},
		{"strings", "[]string", problem.Checker{Name: "tokens"}, `2 "a b" "é😀/猫"`,
			[]string{`2 "a\u0020b" "\u00e9\ud83d\ude00\/\u732b"`}, []string{`2 "a  b" "é😀/猫"`, `2 "a b""é😀/猫"`, `2 "a b" "\ud83d"`, `2 "a b" "\`}},
		{"any order", "[][2]int", problem.Checker{Name: "tokens", FreeOrder: 1}, "2 1 0 1000000 4\n",
			[]string{"2 +1000000 4 1 -0"}, []string{"2 0 1 1000000 4", "2 1 0 1 0", "999999999 1 0", "+2 1 0 1000000 4"}},
		{"nested order", "[][]int", problem.Checker{Name: "tokens", FreeOrder: 4}, "2 2 1 0 1 1\n", []string{"2 1 1 2 0 1"}, []string{"2 1 0 2 1 1"}},
		{"rows of floats", "[][2]float64", problem.Checker{Name: "tokens", FreeOrder: 1, Tolerance: 1e-5}, "2 0.1 5 0.100001 7\n",
			[]string{"2 0.100002 5 0.1 7"}, []string{"2 0.1 5 0.1 5"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			p := &problem.Problem{
				ID: "p", Title: "P", Checker: tt.checker, Limits: problem.Limits{Time: 1e9, Memory: 1 << 28, Output: 1 << 20},
				Cases: []problem.Case{{Name: "only", Input: problem.Text("1\n"), Answer: problem.Text(tt.answer)}},
			}
			if tt.result != "" {
				p.Function = must(problem.ParseSignature("f(n int) " + tt.result))
			}
			path := filepath.Join(t.TempDir(), "p.zip")
			task := r.Load(p)
			must(Export(t.Context(), task, path, ExportOptions{Lossy: p.Function != nil}))
			back := r.Load(must(runner.Open(path, nil)))
			verdict := func(output string) problem.Verdict {
				before := must(task.Check(t.Context(), p.Cases[0], problem.Text(output)))
				after := must(back.Check(t.Context(), back.Problem.Cases[0], problem.Text(output)))
				if after.Verdict != before.Verdict {
					t.Errorf("%q was %s (%s), and is now %s (%s)", output, before.Verdict, before.Message, after.Verdict, after.Message)
				}
				return before.Verdict
			}
			for want, outputs := range map[problem.Verdict][]string{problem.AC: tt.right, problem.WA: tt.wrong} {
				for _, output := range outputs {
					if got := verdict(output); got != want {
						t.Errorf("%q is %s, want %s", output, got, want)
					}
				}
			}
			random := rand.New(rand.NewPCG(1, 2))
			for range 30 {
				verdict(mutate(random, tt.answer, numbers))
			}
		})
	}
}

func TestSlug(t *testing.T) {
	for name, want := range map[string]string{
		"A/B": "a-b", "../../etc": "etc", "G. Оборона крепости": "g-оборона-крепости", "-rf \x1b[0m": "rf-0m", "?!": "problem",
		"Ｃafe\u0301": "café", "\u0301 x": "x", strings.Repeat("abc ", 50): strings.Repeat("abc-", 7) + "abc",
	} {
		if got := Slug(name); got != want {
			t.Errorf("Slug(%q) = %q, want %q", name, got, want)
		}
	}
}
