package kind

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/checker"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/slots"
)

const (
	maxMessage = 2000
	// juryFiles is the room that a checker or an interactor has for a case's files.
	juryFiles = 3 << 30
)

// Jury is a problem's checker and interactor, built.
type Jury struct {
	Problem *problem.Problem
	Limits  problem.Limits // of its programs
	// Standard is the built-in checker that takes the place of the problem's program, if one does.
	Standard string

	host                *program.Host
	protocol            *protocol.Protocol
	checker, interactor *juror // nil if the problem has none
	needsAnswers        bool
	takesNoAnswer       atomic.Bool           // the checker has been seen to refuse a third argument
	namesakes           func() map[string]int // how many cases have each name, but for their folders
}

// juror is one of the jury's programs.
type juror struct {
	*program.Program
	role string
	Call protocol.Call
}

// Build returns one of a problem's own programs, built. Its role names it in errors.
type Build func(src *problem.Source, role string) (*program.Program, error)

// NewJury builds p's checker and interactor.
func NewJury(host *program.Host, p *problem.Problem, build Build) (*Jury, error) {
	if err := CheckSettings(p); err != nil {
		return nil, err
	}
	j := &Jury{
		Problem: p, Limits: program.OwnLimits, host: host, protocol: protocol.Named(p.Protocol),
		needsAnswers: p.NeedsAnswers(),
	}
	j.Limits.Time = max(j.Limits.Time/2, 2*p.Limits.Time, p.JuryLimits.Time)
	j.Limits.Memory = max(j.Limits.Memory, p.JuryLimits.Memory)
	j.Limits.Wall = j.Limits.Time + time.Second
	j.namesakes = sync.OnceValue(func() map[string]int { return countNames(p.Cases) })
	var checkerErr, interactorErr error
	j.Standard = standardChecker(p)
	if j.Standard == "" {
		j.checker, checkerErr = build.juror(p.Checker.Program, "checker", j.protocol.Checker)
	}
	role := "interactor"
	if j.protocol.Manages {
		role = "manager"
	}
	j.interactor, interactorErr = build.juror(p.Interactor(), role, j.protocol.Interactor)
	return j, cmp.Or(checkerErr, interactorErr)
}

func (build Build) juror(src *problem.Source, role string, call protocol.Call) (*juror, error) {
	if src == nil {
		return nil, nil
	}
	built, err := build(src, role)
	return &juror{built, role, call}, err
}

// standardChecker returns the name of the built-in checker that does the work of p's checker
// program, if that is known to be one of testlib's and is called as they expect. Otherwise it returns "".
func standardChecker(p *problem.Problem) string {
	src, isTestlib := p.Checker.Program, protocol.Named(p.Protocol) == protocol.Named("testlib")
	if src == nil || !isTestlib || p.IsMultiPass() || len(p.Checker.Args) > 0 {
		return ""
	}
	const longest = 16 << 10
	source, err := problem.File(src.FS, src.Path).Normalised().Head(longest)
	if err != nil || len(source) == longest {
		return "" // its build reports the error
	}
	return checker.StandardName(source)
}

// Queues reports whether a case can wait at a slot behind another, as it can if that needs nothing more from the slot.
func (j *Jury) Queues(submission *program.Program) bool {
	return j.stepsFor(submission).start != nil && j.checker == nil && j.Problem.InputFile+j.Problem.OutputFile == ""
}

// Check judges an output as if a submission had printed it for the test.
func (j *Jury) Check(ctx context.Context, c problem.Test, output problem.Data) (problem.Outcome, error) {
	j.PrepareWarm(ctx, program.Forked)
	slot, err := j.host.Pool.Acquire(ctx, nil)
	if err != nil {
		return problem.Outcome{}, err
	}
	defer slot.Release()
	t := &Trial{Jury: j, Case: c}
	defer t.files.Close()
	outcome, err := t.checkOutput(ctx, slot, output)
	outcome.Case = c.Name
	return outcome, err
}

// check passes the submission's output on to whoever wants it.
func (t *Trial) check(ctx context.Context, slot *slots.Slot, output problem.Data) (problem.Outcome, error) {
	switch {
	case t.makesAnswer():
		return problem.Outcome{Verdict: problem.AC}, output.CopyTo(t.AnswerTo)
	case t.Case.Answer == nil && t.Jury.needsAnswers:
		return noAnswer, nil
	}
	return t.checkOutput(ctx, slot, output)
}

var noAnswer = problem.Outcome{Verdict: problem.SKIP, Message: "not judged: the case has no answer"}

// checkOutput uses the slot only for a checker program.
func (t *Trial) checkOutput(ctx context.Context, slot *slots.Slot, output problem.Data) (problem.Outcome, error) {
	if t.Jury.checker == nil {
		return t.compare(output)
	}
	if t.mayDropAnswer() {
		return t.askScorer(ctx, slot, output)
	}
	first := t.Case.Answer
	defer func() { t.Case.Answer = first }()
	return t.withAnyAnswer(first, func(answer problem.Data) (problem.Outcome, error) {
		t.Case.Answer = answer
		return t.askChecker(ctx, slot, output, false)
	})
}

// withAnyAnswer returns the outcome against the answer, unless one of the case's others fits, or cannot be tried.
func (t *Trial) withAnyAnswer(
	answer problem.Data, judge func(answer problem.Data) (problem.Outcome, error),
) (problem.Outcome, error) {
	outcome, err := judge(answer)
	for _, other := range t.Case.OtherAnswers {
		if err != nil || outcome.Verdict != problem.WA {
			break
		} else if better, err := judge(other); err != nil || better.Verdict != problem.WA {
			return better, err
		}
	}
	return outcome, err
}

// PrepareWarm readies the checker for trials that start in some way. The caller must hold no slot.
func (j *Jury) PrepareWarm(ctx context.Context, start program.Start) {
	if j.checker != nil {
		j.host.PrepareWarm(ctx, j.checker.Program, max(program.Forked, start))
	}
}

func (t *Trial) askChecker(
	ctx context.Context, slot *slots.Slot, output problem.Data, dropsAnswer bool,
) (problem.Outcome, error) {
	checker := t.call(t.Jury.checker)
	checker.boxed = checker.BoxedWarm(t.Jury.Limits, juryFiles, max(program.Forked, t.Warm))
	command := &checker.command
	if checker.isScorer = dropsAnswer; dropsAnswer {
		command.Args = []string{checker.Call.Input, checker.Call.Output}
	}
	command.Args = append(command.Args, t.Case.CheckerOnlyArgs...)
	command.Stdout = t.files.Create()
	if checker.Call.Output == "" {
		command.Stdin = t.files.Stage(output)
	} else {
		command.Put[checker.Call.Output] = t.files.Stage(output)
	}
	if t.files.Err != nil {
		return problem.Outcome{}, t.files.Err
	}
	ended, err := slot.Run(ctx, checker.boxed, *command)
	defer ended.CloseFiles()
	t.handOn(checker, ended)
	return checker.rule(ended), err
}

func (t *Trial) checkerArgs() []string {
	if t.Case.CheckerArgs != nil {
		return t.Case.CheckerArgs
	}
	return t.Jury.Problem.Checker.Args
}
