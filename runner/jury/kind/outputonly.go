package kind

import (
	"context"
	"path"
	"strings"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/slots"
)

// checkHandedIn checks the output that was handed in for the case.
func (t *Trial) checkHandedIn(ctx context.Context, slot *slots.Slot) (result Result, err error) {
	output, fault := t.Submission.Outputs.For(t.Case.Name, t.Jury.namesakes()[baseName(t.Case.Name)] > 1)
	if fault != nil {
		return Unjudged(t.Case.Name, problem.WA, fault.Error()), nil
	}
	// An editor may have saved it, so text is cleaned as a case's is.
	if t.Jury.Problem.Checker.Name != "exact" && !strings.ContainsRune(head(output.Normalised(), 4096), 0) {
		output = output.Normalised()
	}
	file := t.files.Stage(output)
	if t.files.Err != nil {
		return result, t.files.Err
	}
	if program.SizeOf(file) > t.Limits.Output {
		result.Outcome = problem.Failure(problem.OLE, "the output is larger than "+program.Size(t.Limits.Output))
		return result, nil
	}
	result.Outcome, err = t.check(ctx, slot, problem.Opened(file))
	if result.Verdict != problem.AC && !t.isScored(result.Outcome) {
		result.keepStart(output)
	}
	return result, err
}

func baseName(caseName string) string { return strings.ToLower(path.Base(caseName)) }

func countNames(cases []problem.Case) map[string]int {
	counts := map[string]int{}
	for _, c := range cases {
		counts[baseName(c.Name)]++
	}
	return counts
}
