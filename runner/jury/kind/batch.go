package kind

import (
	"cmp"
	"context"
	"strings"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/blame"
	"example.com/cpjudge/runner/sandbox/slots"
)

// maxOutputShown bounds Result.Output.
const maxOutputShown = 64 << 10

// startBatch starts the one run of the submission, and finishBatch checks what it printed.
func (t *Trial) startBatch(slot *slots.Slot) error {
	p := t.Jury.Problem
	var named map[string]problem.Data
	if p.InputFile != "" {
		named = map[string]problem.Data{p.InputFile: t.Case.Input}
	}
	t.prepare(named)
	stdin := t.Case.Input
	if t.requiresFiles() && p.InputFile != "" {
		stdin = nil
	}
	t.command.Stdin, t.command.Stdout = t.files.Stage(stdin), t.files.Create()
	t.command.Links, t.command.Loose = t.inputLinks(), true
	if p.OutputFile != "" {
		t.command.Get = []string{p.OutputFile}
	}
	if t.files.Err != nil {
		return t.files.Err
	}
	return slot.Start(t.boxed, t.command)
}

func (t *Trial) finishBatch(ctx context.Context, slot *slots.Slot) (result Result, err error) {
	ended, err := slot.Wait(ctx)
	if err != nil {
		return result, err
	}
	defer ended.CloseFiles()
	output := program.OutputOf(t.command, ended)
	lacksFile := t.requiresFiles() && t.Jury.Problem.OutputFile != "" && output == t.command.Stdout
	if lacksFile {
		output = nil
	}
	result.Usage = program.UsageOf(ended.Usage)
	if output != t.command.Stdout && program.SizeOf(output) > t.Limits.Output {
		result.Usage.Limit, ended.Fault = string(sandbox.Output), blame.Submission
	}
	if t.KeepOutput != nil {
		if err := t.KeepOutput(t.Case.Name, problem.Opened(output)); err != nil {
			return result, err
		}
	}
	if ended.Fault != blame.Nobody {
		result.Outcome = t.Submission.Verdict(result.Usage, t.Limits)
	}
	// In golf, a right output excuses how the program ended.
	crashed := result.Verdict == problem.RE && result.Usage.Limit == ""
	excusable := crashed && t.Jury.Problem.Scoring == problem.Golf && t.AnswerTo == nil
	if lacksFile && result.Verdict == "" {
		result.Verdict, result.Message = problem.WA, "the program did not write "+t.Jury.Problem.OutputFile
	} else if result.Verdict == "" && t.Jury.Problem.TakesClaims() {
		result.Outcome = t.claim(result.Usage.Stderr)
	} else if result.Verdict == "" || excusable && !lacksFile {
		checked, err := t.check(ctx, slot, problem.Opened(output))
		if err != nil {
			return result, err
		}
		if !excusable || checked.Verdict == problem.AC || checked.Verdict == problem.JE {
			result.Outcome = checked
		}
	}
	unchecked := t.makesAnswer() || result.Verdict == problem.SKIP
	if t.Submission.ThreadCrashed(ended) && (result.Verdict == problem.WA || unchecked) {
		result.Outcome = t.Submission.Verdict(result.Usage, t.Limits)
	}
	if result.Verdict != problem.AC && !t.isScored(result.Outcome) {
		result.keepStart(problem.Opened(output))
	}
	if result.Verdict != problem.AC && *cmp.Or(result.Points, new(0.0)) <= 0 { // points show that its files were found
		t.adviseOnFiles(&result, lacksFile, ended.Left)
		result.Message = strings.TrimPrefix(result.Message, "\n")
	}
	return result, nil
}

// keepStart sets Output, OutputLines and Excerpt.
func (r *Result) keepStart(output problem.Data) {
	excerpt := output.ExcerptAt(cmp.Or(r.DiffersAt, &problem.Offsets{}).Output)
	r.Output, r.OutputLines = head(output, maxOutputShown), excerpt.Lines
	if r.DiffersAt != nil {
		r.Excerpt = excerpt
	}
}
