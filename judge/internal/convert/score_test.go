package convert

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// puppet returns a checker that accepts "ok". With points, it also gives any number that the output holds.
func puppet(icpc, points bool) string {
	gives, accept, reject, output := `fprintf(stderr, "points %s", said); return 7;`, 0, 1, `fopen(argv[2], "r")`
	if icpc {
		gives, accept, reject, output = `fputs(said, fopen("feedback/score.txt", "w")); return 42;`, 42, 43, "stdin"
	}
	if !points {
		gives = ""
	}
	return fmt.Sprintf(`#include <stdio.h>
int main(int argc, char **argv) {
	char said[9] = "";
	fscanf(%s, "%%8s", said);
	if (said[0] <= '9') { %s }
	return said[0] == 'o' ? %d : %d;
}`, output, gives, accept, reject)
}

// dice makes up packages. Every case has an input of its own, by which it is known after a conversion.
type dice struct{ *rand.Rand }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d dice) polygon() map[string]string {
	files, tests, groups := map[string]string{"check.c": puppet(false, d.IntN(3) > 0)}, "", ""
	for i := 1; i <= 5; i++ {
		files[fmt.Sprintf("tests/%02d", i)], files[fmt.Sprintf("tests/%02d.a", i)] = fmt.Sprintln(i), "ok\n"
		tests += fmt.Sprintf(`<test group="%s" points="%s"/>`, d.pick("a", "b", "c"), d.pick("0", "10", "10", "25"))
	}
	if d.IntN(5) == 0 {
		tests = strings.Repeat(d.pick("<test/>", `<test points="0"/>`), 5)
	}
	for _, g := range [][2]string{{"a", "a"}, {"b", d.pick("a", "b")}, {"c", d.pick("a", "b", "c")}} {
		groups += fmt.Sprintf(`<group name="%s" points-policy="%s"><dependencies><dependency group="%s"/></dependencies></group>`, g[0], d.pick("each-test", "complete-group"), g[1])
	}
	files["problem.xml"] = fmt.Sprintf(`<problem><judging treat-points-from-checker-as-percent="%s"><testset name="tests">
<time-limit>1000</time-limit><memory-limit>268435456</memory-limit><tests>%s</tests><groups>%s</groups></testset></judging>
<assets><checker><source path="check.c"/></checker></assets></problem>`, d.pick("true", "false"), tests, groups)
	return files
}

func icpcPackage(config string) map[string]string {
	files := map[string]string{"problem.yaml": config, ".timelimit": "1"}
	for i, name := range []string{"sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"} {
		files["data/"+name+".in"], files["data/"+name+".ans"] = fmt.Sprintln(i), "ok\n"
	}
	return files
}

func (d dice) legacy() map[string]string {
	files := icpcPackage(d.pick("type: scoring\n", "type: scoring\n", "") + d.pick("validation: custom", "validation: custom score"))
	files["output_validators/v.c"] = puppet(true, d.IntN(3) > 0)
	files["data/testdata.yaml"] = "on_reject: continue\n" + d.pick("", "grader_flags: ignore_sample")
	files["data/secret/testdata.yaml"] = "grader_flags: " + d.pick("sum", "sum accept_if_any_accepted", "sum", "min")
	for _, group := range []string{"a", "b"} {
		files["data/secret/"+group+"/testdata.yaml"] = fmt.Sprintf("grader_flags: %s\non_reject: %s\naccept_score: %s\n",
			d.pick("min", "min", "sum", "avg", "max"), d.pick("break", "continue", "continue"), d.pick("1", "20"))
	}
	return files
}

func (d dice) modern() map[string]string {
	files := icpcPackage("problem_format_version: 2025-09\ntype: " + d.pick("scoring", "scoring", "pass-fail"))
	for group, needs := range map[string]string{"a": d.pick("", "sample"), "b": d.pick("", "sample", "secret/a")} {
		files["data/secret/"+group+"/test_group.yaml"] = fmt.Sprintf("max_score: %s\nscore_aggregation: %s\nrequire_pass: [%s]",
			d.pick("30", "50"), d.pick("pass-fail", "sum", "min"), needs)
	}
	return files
}

func (d dice) native() map[string]string {
	set := "[problem.p]\nscoring = " + d.pick("'points'", "'points'", "'pass-fail'") + "\n" + d.pick("", "checker = 'check.c'") + "\n"
	for _, g := range [][2]string{{"a", ""}, {"b", d.pick("", "'a'")}} {
		set += fmt.Sprintf("group.%s = {points = %s, per_case = %s, needs = [%s]%s}\n",
			g[0], d.pick("10", "45"), d.pick("true", "false"), g[1], d.pick("", "", ", aggregate = 'all'", ", aggregate = 'max'"))
	}
	var cases string
	for i, group := range []string{"a", "b", d.pick("a", "b"), d.pick("a", "b")} {
		cases += fmt.Sprintf("case.c%d = {input = %[1]d, answer = 'ok', group = %q, sample = %s%s}\n", i, group, d.pick("true", "false"), d.pick("", "", "", "", ", points = 2"))
	}
	return map[string]string{"problems.toml": set, "problems/p/cases.toml": cases, "check.c": puppet(false, false)}
}

// scorerOf returns a function that judges outputs, which go by each case's input, with the problem's own checker.
// It checks no output of a case twice.
func scorerOf(t *testing.T, r *runner.Runner, p *problem.Problem) func(outputs map[string]string) problem.Score {
	task, checked := r.Load(p), map[[2]string]problem.Outcome{}
	return func(outputs map[string]string) problem.Score {
		var outcomes []problem.Outcome
		for _, c := range p.Cases {
			output := outputs[strings.TrimSpace(string(must(c.Input.Head(9))))]
			key := [2]string{c.Name, output}
			if _, known := checked[key]; !known {
				checked[key] = must(task.Check(t.Context(), c, problem.Text(output))).Outcome
			}
			outcomes = append(outcomes, checked[key])
		}
		return problem.NewEvaluator(p).Score(outcomes, nil)
	}
}

func TestWhatIsNotRefusedScoresTheSame(t *testing.T) {
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("gcc is not installed")
	}
	r := must(runner.New(runner.Options{CacheDir: t.TempDir()}))
	defer r.Close()
	const seeds = 48
	compared := map[string]int{}
	for seed := range seeds {
		d, dir := dice{rand.New(rand.NewPCG(uint64(seed), 12))}, t.TempDir()
		source := fstest.MapFS{}
		for name, text := range []func() map[string]string{d.polygon, d.legacy, d.modern, d.native}[seed%4]() {
			source[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if err := os.CopyFS(dir+"/from", source); err != nil {
			t.Fatal(err)
		}
		from := dir + "/from"
		if source["problems.toml"] != nil {
			from += "/problems/p"
		}
		before := must(runner.Open(from, nil))
		scoreBefore := scorerOf(t, r, before)
		export := func(path string, options ExportOptions) func() (*Result, error) {
			return func() (*Result, error) { return Export(t.Context(), r.Load(before), dir+path, options) }
		}
		for way, convert := range map[string]func() (*Result, error){
			"import": func() (*Result, error) { return Import(t.Context(), r.Load(before), dir+"/set", "p", false) },
			"modern": export("/modern", ExportOptions{Modern: true}),
			"export": export("/exported", ExportOptions{}),
		} {
			result, err := convert()
			if _, isLoss := errors.AsType[*LossError](err); isLoss {
				continue
			} else if err != nil {
				t.Fatalf("seed %d, %s: %v", seed, way, err)
			}
			compared[way]++
			scoreAfter := scorerOf(t, r, must(runner.Open(result.Path, nil)))
			for range 5 {
				outputs := map[string]string{}
				for i := range 6 {
					outputs[fmt.Sprint(i)] = d.pick("ok", "ok", "ok", "ok", "no", "0", "1", "10", "50", "100")
				}
				want, got := scoreBefore(outputs), scoreAfter(outputs)
				// A package of 2025-09 that scores points has no verdict of its own.
				hasVerdict := way != "modern" || before.Scoring != problem.Points || want.Verdict == problem.JE
				if math.Abs(got.Points-want.Points) > 1e-4 || hasVerdict && got.Verdict != want.Verdict {
					t.Errorf("seed %d, outputs %v: %s %g, and after %s %s %g",
						seed, outputs, want.Verdict, want.Points, way, got.Verdict, got.Points)
				}
			}
		}
	}
	if compared["import"] < seeds/2 || compared["export"] < seeds/4 || compared["modern"] < seeds/4 {
		t.Errorf("too many conversions are refused for this test to mean much; it compared %v", compared)
	}
}
