package kind

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/slots"
)

// passes is all that goes from one pass to the next. It is zero for a trial of any other kind.
type passes struct {
	problem.MultiPass
	number     int          // of the one under way, from 1
	firstInput problem.Data // the case's own
	next       problem.Data // the input that this one handed on
	feedback   map[string]problem.Data
	files      *program.Files // holds those two
}

// runPasses runs the submission several times on a case. The jury's program hands each run its input.
func (t *Trial) runPasses(ctx context.Context, slot *slots.Slot) (Result, error) {
	kind, first := t.Jury.Problem.Kind.(problem.MultiPass), t.Case.Input
	t.passes = passes{MultiPass: kind, firstInput: first, files: &program.Files{}}
	defer func() {
		t.Case.Input = first
		t.passes.files.Close()
	}()
	var most program.Usage
	for t.passes.number = 1; ; t.passes.number++ {
		result, err := t.runPass(ctx, slot)
		t.files.Close()
		if err = cmp.Or(err, t.passes.files.Err); err != nil {
			return result, err
		}
		// The limits hold for each pass, so the figures are the largest.
		u := &result.Usage
		u.CPU, u.Wall, u.Memory = max(u.CPU, most.CPU), max(u.Wall, most.Wall), max(u.Memory, most.Memory)
		most = *u
		switch {
		case result.Verdict != problem.AC && result.Points == nil:
			result.Reword(fmt.Sprint("pass ", t.passes.number, ": %s"))
			return result, nil
		case result.Verdict != problem.AC || t.passes.next == nil:
			return result, nil
		case t.passes.number == kind.Passes:
			return result, fmt.Errorf("the jury's program asked for more than the problem's %d passes", kind.Passes)
		}
		t.Case.Input, t.passes.next = t.passes.next, nil
		if t.TranscriptTo != nil {
			fmt.Fprintln(t.TranscriptTo, "---")
		}
	}
}

func (t *Trial) runPass(ctx context.Context, slot *slots.Slot) (Result, error) {
	if t.Jury.Problem.Talks() && t.passes.number <= cmp.Or(t.passes.InteractivePasses, t.passes.Passes) {
		return t.interact(ctx, slot)
	}
	if err := t.startBatch(slot); err != nil {
		return Result{}, err
	}
	return t.finishBatch(ctx, slot)
}

// mayGoOn reports whether another pass can follow this one.
func (t *Trial) mayGoOn() bool {
	return t.passes.number > 0 && (t.passes.number < t.passes.Passes || !t.passes.RunsEveryPass)
}

// makesAnswer reports whether this run's output is to be kept as the answer, and not checked.
func (t *Trial) makesAnswer() bool { return t.AnswerTo != nil && !t.mayGoOn() }

// handOn keeps what the jury's program left for the next pass.
func (t *Trial) handOn(run *juryRun, ended slots.Ending) {
	if !t.mayGoOn() {
		return
	}
	earlier, kept := t.passes.files, &program.Files{}
	keep := func(file *os.File) problem.Data { return problem.Opened(kept.Stage(problem.Opened(file))) }
	next := ended.Files[run.Call.Next]
	if run.Call.Next == protocol.Stdout {
		next = run.command.Stdout
	}
	if next != nil || t.passes.RunsEveryPass {
		t.passes.next = keep(next)
	}
	t.passes.feedback = map[string]problem.Data{}
	for name, file := range ended.Files {
		if name != run.Call.Next {
			t.passes.feedback[name] = keep(file)
		}
	}
	t.passes.files = kept
	earlier.Close()
}

// filesFor returns the case's data, under the names that one of the jury's programs knows it by.
func (t *Trial) filesFor(j *juror) map[string]problem.Data {
	ps := t.passes
	files := map[string]problem.Data{j.Call.Input: t.Case.Input, j.Call.Answer: t.Case.Answer}
	for name, script := range j.Call.Scripts {
		files[name] = problem.Text(script)
	}
	if j.Call.Source != "" {
		files[j.Call.Source] = problem.Text("")
		if t.Submission != nil { // an output may be checked with no program behind it
			files[j.Call.Source] = problem.Text(string(t.Submission.Text))
		}
	}
	if ps.number > 0 {
		maps.Copy(files, ps.feedback)
		files["first-input"] = ps.firstInput
	}
	if ps.number > 0 && j == t.Jury.checker && t.Jury.Problem.Talks() {
		files[j.Call.Input] = ps.firstInput // it runs only at the end, as on Codeforces
	}
	return files
}
