package verify

import (
	"bytes"
	"context"
	"embed"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

//go:embed garbage.sh
var garbageScript embed.FS

const notText = "garbage bytes"

var garbage = []struct{ name, text string }{
	{"an empty output", ""},
	{"garbage words", "no sensible answer ~!?\n"},
	{notText, "\x00\xff\x7f\x01\n"},
	{"a garbage number", "-" + strings.Repeat("9", 400) + "\n"},
}

// checkJudges gives the checker or the interactor outputs that cannot be right.
func (v *verifier) checkJudges(ctx context.Context) {
	if v.p.TakesClaims() {
		return
	}
	role := "checker"
	if v.p.Talks() {
		role = "interactor"
	}
	var accepted, crashed, fragile faults
	note := func(c problem.Case, what string, result runner.Result, err error) {
		switch {
		case err != nil:
			crashed.add(c.Name, err.Error())
		case result.Verdict == problem.JE && what == notText:
			fragile.add(c.Name, "the "+role+" fails on output that is not UTF-8, so such output would get JE")
		case result.Verdict == problem.JE && len(crashed.messages) > 0: // one traceback is enough
		case result.Verdict == problem.JE:
			crashed.add(c.Name, "the "+role+" fails on "+what+", where it should reject it: "+result.Message)
		case result.Verdict == problem.AC && v.p.Scoring == problem.Maximize && result.Points != nil && *result.Points <= 0: // it earns nothing
		case result.Verdict == problem.AC:
			accepted.add(c.Name, "the "+role+" accepts "+what)
		}
	}
	tried := 0
	for _, c := range v.p.Cases {
		test, err := v.task.Answer(ctx, c)
		c := test.Case
		if err != nil || c.Answer == nil && v.p.NeedsAnswers() {
			continue // reported with the inputs, or not judged at all
		}
		if !v.p.HasOneOutput() {
			result, err := v.talkGarbage(ctx, c)
			note(c, "garbage words", result, err)
		}
		for _, g := range garbage {
			if v.p.HasOneOutput() && (g.text != "" || !isBlank(c.Answer)) {
				result, err := v.task.Check(ctx, c, problem.Text(g.text))
				note(c, g.name, result, err)
			}
		}
		if tried++; tried == 3 || len(crashed.messages) > 0 {
			break
		}
	}
	v.report(crashed, Error, role, "")
	v.report(fragile, Warning, role, "")
	if tried > 0 && len(crashed.messages) == 0 {
		v.report(accepted, v.errorIfNative(), role, "the "+role+" rejects garbage")
	}
	v.checkStoredAnswers(ctx)
	v.runSelfChecks(ctx)
}

func isBlank(data problem.Data) bool {
	if data == nil {
		return true
	}
	head, _ := data.Head(4096)
	return len(bytes.TrimSpace(head)) == 0
}

func (v *verifier) talkGarbage(ctx context.Context, c problem.Case) (runner.Result, error) {
	script := problem.Source{FS: garbageScript, Path: "garbage.sh", Language: "executable"}
	program, err := v.task.Runner.Build(ctx, v.p.Bare(), script, runner.BuildOptions{})
	if err != nil {
		return runner.Result{}, err
	}
	report, err := v.task.Judge(ctx, program, runner.JudgeOptions{Cases: []problem.Case{c}})
	if err != nil {
		return runner.Result{}, err
	} else if len(report.Results) == 0 {
		return runner.Result{Outcome: problem.Outcome{Verdict: report.Verdict, Message: report.Message}}, nil
	}
	return report.Results[0], nil
}

// checkStoredAnswers gives a checker program each sample's answer as an output.
// It only warns, since an answer file may be just a hint for the checker.
func (v *verifier) checkStoredAnswers(ctx context.Context) {
	var rejected faults
	for _, c := range v.p.Cases {
		if c.Sample && c.Answer != nil && v.p.Checker.Program != nil && v.p.HasOneOutput() {
			if result, err := v.task.Check(ctx, c, c.Answer.Normalised()); err == nil && result.Verdict == problem.WA {
				rejected.add(c.Name, "the checker rejects this sample's own answer")
			}
		}
	}
	v.report(rejected, Warning, "checker", "")
}
