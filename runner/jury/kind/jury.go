package kind

import (
	"cmp"
	"context"
	"sync"
	"time"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/slots"
)

const (
	maxMessage = 2000
	// juryFiles is the room that a checker or an interactor has for a case's files.
	juryFiles = 3 << 30
)

// Jury is a problem's checker and interactor, built. It never changes.
type Jury struct {
	Problem *problem.Problem
	Limits  problem.Limits // of its programs

	host                *program.Host
	protocol            *protocol.Protocol
	checker, interactor *juror // nil if the problem has none
	standard            string // the built-in checker that takes the place of the problem's program, if one does
	needsAnswers        bool
	namesakes           func() map[string]int // how many cases have each name, but for their folders
}

// juror is one of the jury's programs.
type juror struct {
	*program.Program
	role string
	Call protocol.Call
}

// NewJury builds p's programs, or takes them from the host if it has.
func NewJury(ctx context.Context, host *program.Host, p *problem.Problem) (*Jury, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	j := &Jury{Problem: p, Limits: program.OwnLimits, host: host, protocol: protocol.Named(p.Protocol), needsAnswers: p.NeedsAnswers()}
	j.Limits.Time = max(j.Limits.Time/2, 2*p.Limits.Time, p.JuryLimits.Time)
	j.Limits.Memory = max(j.Limits.Memory, p.JuryLimits.Memory)
	j.Limits.Wall = j.Limits.Time + time.Second
	j.namesakes = sync.OnceValue(func() map[string]int { return countNames(p.Cases) })
	var checkerErr, interactorErr error
	if j.standard = host.StandardChecker(p); j.standard == "" {
		j.checker, checkerErr = j.build(ctx, p.Checker.Program, "checker", j.protocol.Checker)
	}
	role := "interactor"
	if j.protocol.Manages {
		role = "manager"
	}
	j.interactor, interactorErr = j.build(ctx, p.Interactor, role, j.protocol.Interactor)
	return j, cmp.Or(checkerErr, interactorErr)
}

func (j *Jury) build(ctx context.Context, src *problem.Source, role string, call protocol.Call) (*juror, error) {
	if src == nil {
		return nil, nil
	}
	built, err := j.host.Own(ctx, j.Problem, src, role)
	return &juror{built, role, call}, err
}

// Queues reports whether a case can wait at a slot behind another, as it can if that needs nothing more from the slot.
func (j *Jury) Queues(submission *program.Program) bool {
	return j.kindFor(submission).start != nil && j.checker == nil && j.Problem.InputFile+j.Problem.OutputFile == ""
}

// Check judges an output as if a submission had printed it for the resolved case.
func (j *Jury) Check(ctx context.Context, c problem.Case, output problem.Data) (problem.Outcome, error) {
	slot, err := j.host.Pool.Acquire(ctx, nil)
	if err != nil {
		return problem.Outcome{}, err
	}
	defer slot.Release()
	t := &Trial{Jury: j, Case: c}
	defer t.files.Close()
	outcome, err := t.runChecker(ctx, slot, output)
	outcome.Case = c.Name
	return outcome, err
}

// check passes the submission's output on to whoever wants it.
func (t *Trial) check(ctx context.Context, slot *slots.Slot, output problem.Data) (problem.Outcome, error) {
	switch {
	case t.makesAnswer():
		return problem.Outcome{Verdict: problem.AC}, program.Copy(t.AnswerTo, output)
	case t.Case.Answer == nil && t.Jury.needsAnswers:
		return noAnswer, nil
	}
	return t.runChecker(ctx, slot, output)
}

var noAnswer = problem.Outcome{Verdict: problem.SKIP, Message: "not judged: the case has no answer"}

// runChecker uses the slot only for a checker program.
func (t *Trial) runChecker(ctx context.Context, slot *slots.Slot, output problem.Data) (problem.Outcome, error) {
	if t.Jury.checker == nil {
		return t.compare(output)
	}
	first := t.Case.Answer
	defer func() { t.Case.Answer = first }()
	return t.withAnyAnswer(first, func(answer problem.Data) (problem.Outcome, error) {
		t.Case.Answer = answer
		return t.askChecker(ctx, slot, output)
	})
}

// withAnyAnswer returns the outcome against the answer, unless one of the case's others fits, or cannot be tried.
func (t *Trial) withAnyAnswer(answer problem.Data, judge func(answer problem.Data) (problem.Outcome, error)) (problem.Outcome, error) {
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

func (t *Trial) askChecker(ctx context.Context, slot *slots.Slot, output problem.Data) (problem.Outcome, error) {
	checker := t.call(t.Jury.checker)
	checker.boxed = checker.BoxedWarm(t.Jury.Limits, juryFiles)
	command := &checker.command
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
