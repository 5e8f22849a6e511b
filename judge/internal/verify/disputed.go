package verify

import (
	"context"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Disputed returns the names of the cases whose stored answer the reference is wrong on too. wrong names
// those on which a submission got WA; with none, nothing is built or run.
// A reference that cannot run disputes nothing.
func Disputed(ctx context.Context, task *runner.Task, cases []problem.Case, wrong map[string]bool) (names []string) {
	p := task.Problem
	suspects := lists.Filter(cases, func(c problem.Case) bool { return wrong[c.Name] && c.Answer != nil })
	if len(suspects) == 0 || p.Reference == nil || p.Scoring.Optimises() {
		return nil
	}
	// The bundled problems are verified before each release, so nobody need wait for their references to build.
	if p.Format == problem.Native && p.Dir == "" && p.Reference.OwnPath == "" {
		return nil
	}
	reference, err := task.Build(ctx, *p.Reference, runner.BuildOptions{})
	if err != nil {
		return nil
	}
	lenient := task.For(p.WithOptionalFiles()) // a reference that uses stdin and stdout still knows the answer
	report, err := lenient.Judge(ctx, reference, runner.JudgeOptions{Cases: suspects, NoDialogue: true})
	if err != nil {
		return nil
	}
	for _, result := range report.Results {
		if result.Verdict == problem.WA {
			names = append(names, result.Case)
		}
	}
	return names
}
