package runner

import (
	"context"
	"fmt"
	"io"
	"os"

	"example.com/cpjudge/runner/internal/sandbox"
	"example.com/cpjudge/runner/internal/slots"
	"example.com/cpjudge/runner/problem"
)

// maxOutputShown bounds Result.Output.
const maxOutputShown = 64 << 10

// trial is one run of a solution on one resolved case.
type trial struct {
	*jury
	program *Program
	c       problem.Case
	allowed problem.Limits
	// answerTo, if set, gets the output in place of the checker.
	answerTo io.Writer

	open    files
	boxed   *slots.Program
	command sandbox.Command
}

func (j *jury) newTrial(program *Program, c problem.Case, limits problem.Limits) *trial {
	t := &trial{jury: j, program: program, c: c, allowed: limits}
	setup := setupOf(j.p, c)
	t.command = sandbox.Command{Args: setup.Args, Limits: boxLimits(limits)}
	if j.interactor == nil {
		t.command.Stdin, t.command.Stdout = t.open.stage(c.Input), t.open.create()
	}
	if j.p.OutputFile != "" {
		t.command.Get = []string{j.p.OutputFile}
	}
	var extra int64
	put := func(name string, file *os.File) {
		if t.command.Put == nil {
			t.command.Put = map[string]*os.File{}
		}
		t.command.Put[name] = file
		extra += sizeOf(file) + 1
	}
	for name, data := range setup.Files {
		put(name, t.open.stage(data))
	}
	if j.p.InputFile != "" && j.interactor == nil {
		put(j.p.InputFile, t.command.Stdin)
	}
	t.boxed = j.boxed(program, limits, extra)
	return t
}

// runAlone takes a slot for just this trial.
func (t *trial) runAlone(ctx context.Context, acquire func(context.Context, *slots.Program) (*slots.Slot, error)) (Result, error) {
	defer t.open.close()
	slot, err := acquire(ctx, t.boxed)
	if err != nil {
		return Result{}, err
	}
	defer slot.Release()
	if err := t.start(slot); err != nil {
		return Result{}, err
	}
	return t.finish(ctx, slot)
}

func (t *trial) start(slot *slots.Slot) error {
	if t.open.err != nil || t.interactor != nil {
		return t.open.err
	}
	return slot.Start(t.boxed, t.command)
}

func (t *trial) finish(ctx context.Context, slot *slots.Slot) (result Result, err error) {
	if t.interactor != nil {
		result, err = t.interact(ctx, slot)
	} else {
		result, err = t.collect(ctx, slot)
	}
	result.Case, result.Time = t.c.Name, result.Usage.CPU
	if err == nil && result.Verdict != problem.AC && t.program.Function {
		// The harness cannot read an input of the wrong shape, through no fault of the function.
		if reason, _ := misshapen(t.p, t.c); reason != "" {
			result.Verdict, result.Message = problem.JE, reason
		}
	}
	return result, err
}

func (t *trial) collect(ctx context.Context, slot *slots.Slot) (result Result, err error) {
	ended, err := slot.Wait(ctx)
	if err != nil {
		return result, err
	}
	defer ended.CloseFiles()
	output := firstOf(ended.Files, t.command.Get, t.command.Stdout)
	if result.Usage = usageOf(ended); output != t.command.Stdout && sizeOf(output) > t.allowed.Output {
		result.Usage.Limit = string(sandbox.Output)
	}
	result.Outcome = t.program.blame(result.Usage, t.allowed)
	// In golf, a right output excuses how the program ended.
	excusable := t.p.Scoring == "golf" && result.Verdict == problem.RE && result.Usage.Limit == "" && t.answerTo == nil
	if result.Verdict == "" || excusable {
		checked, err := t.deliver(ctx, slot, dataOf(output))
		if err != nil {
			return result, err
		} else if !excusable || checked.Verdict == problem.AC || checked.Verdict == problem.JE {
			result.Outcome = checked
		}
	}
	if result.Verdict != problem.AC {
		result.Output = string(head(output, maxOutputShown))
	}
	return result, nil
}

func (t *trial) deliver(ctx context.Context, slot *slots.Slot, output problem.Data) (problem.Outcome, error) {
	if t.answerTo != nil {
		return problem.Outcome{Verdict: problem.AC}, copyData(t.answerTo, output)
	}
	// A folder of pairs may hold inputs that are only there to be run.
	if t.c.Answer == nil && t.checker != nil && t.p.Format != nil && t.p.Format.Name() == "plain" && hasAnswers(t.p) {
		return t.compare(t.c, output)
	}
	return t.check(ctx, slot, t.c, output)
}

func hasAnswers(p *problem.Problem) bool {
	for _, c := range p.Cases {
		if c.Answer != nil {
			return true
		}
	}
	return false
}

func (t *trial) interact(ctx context.Context, slot *slots.Slot) (result Result, err error) {
	command := t.call(&t.open, t.c)
	if t.p.Protocol != "icpc" {
		command.Get = []string{"output"}
	}
	if t.open.err != nil {
		return result, t.open.err
	}
	// The interactor's clock must outlast the solution's, however that is stretched.
	command.Limits.Wall += 10 * t.allowed.Wall
	ruling := func(ended sandbox.Usage) problem.Outcome { return t.ruling("interactor", t.interactor, ended) }
	rejects := func(ended sandbox.Usage) bool { o := ruling(ended); return o.Verdict != problem.AC && o.Points == nil }
	talk, err := slot.Interact(ctx, slots.Party{Program: t.boxed, Command: t.command}, slots.Party{Program: t.box(t.interactor), Command: command}, rejects)
	if err != nil {
		return result, err
	}
	defer talk.Interactor.CloseFiles()
	defer talk.Solution.CloseFiles()
	result = Result{Outcome: ruling(talk.Interactor), Usage: usageOf(talk.Solution), Dialogue: talk.Dialogue}
	blame, written := t.program.blame(result.Usage, t.allowed), talk.Interactor.Files["output"]
	switch {
	case talk.InteractorFirst && rejects(talk.Interactor):
	case result.Verdict == problem.JE && (t.p.Protocol == "icpc" || talk.Interactor.Hit != "" || blame.Verdict == ""):
		// Under testlib, an interactor that only tripped over a failed solution's EOF is excused.
	case blame.Verdict != "":
		if result.Outcome = blame; result.Usage.Limit == string(sandbox.Wall) && !talk.InteractorFirst {
			result.Message = fmt.Sprintf("%s; flush after each line, and read every reply", idle(result.Usage))
		}
	case result.Verdict != problem.AC || t.p.Protocol == "icpc":
	case written == nil && (t.checker != nil || t.answerTo != nil):
		result.Outcome, err = t.deliver(ctx, slot, problem.Text(""))
	case t.checker != nil || t.answerTo != nil || t.c.Answer != nil && written != nil && sizeOf(written) > 0:
		result.Outcome, err = t.deliver(ctx, slot, dataOf(written))
	}
	if result.Verdict == problem.AC {
		result.Dialogue = ""
	}
	return result, err
}
