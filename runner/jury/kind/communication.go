package kind

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/slots"
)

// communicate joins several processes of the submission, each in its own sandbox, to the manager.
func (t *Trial) communicate(ctx context.Context, slot *slots.Slot) (result Result, err error) {
	kind := t.Jury.Problem.Kind.(problem.Communication)
	processes := t.processes(kind)
	manager := t.call(t.Jury.interactor)
	manager.boxed = manager.BoxedWithFIFOs(t.Jury.Limits, juryFiles, slots.ManagerFIFOs)
	manager.command.Stdin, manager.command.Stdout = t.files.Stage(t.Case.Input), t.files.Create()
	if t.files.Err != nil {
		return result, t.files.Err
	}
	managing, hasChecker := manager.party(processes[0]), t.Jury.checker != nil
	if hasChecker { // then it rules nothing, and prints the output to check
		managing.Failed = func(ended slots.Ending) bool { return !ended.OK() }
	}
	talk, err := slot.Communicate(ctx, processes, managing, kind.FIFOs)
	if err != nil {
		return result, err
	}
	result.Usage = totalUsage(talk, t.Jury.protocol.TimesEach)
	switch {
	case talk.Culprit >= 0:
		result.Outcome = t.processFailure(talk)
		return result, nil
	case hasChecker && talk.Manager.OK():
		result.Outcome, err = t.check(ctx, slot, problem.Opened(manager.command.Stdout))
	default:
		result.Outcome = manager.rule(talk.Manager)
	}
	if result.Usage.CPU > t.command.Limits.CPU && !rejects(result.Outcome) {
		result.Usage.Limit = string(sandbox.CPU) // as in CMS, the processes share the time limit
		result.Outcome = t.Submission.Verdict(result.Usage, t.Limits)
	}
	return result, err
}

// processes returns the copies of the submission, which get their numbers as an argument.
func (t *Trial) processes(kind problem.Communication) []slots.Party {
	n := max(1, kind.Processes)
	t.prepare(nil)
	t.command.Stdin = t.files.Stage(nil)
	t.command.Limits.Wall *= time.Duration(n) // each may wait for all the others
	parties := make([]slots.Party, n)
	for i := range parties {
		parties[i] = t.party()
		parties[i].Program = t.Submission.BoxedWithFIFOs(t.Limits, t.put, slots.ProcessFIFOs(i))
		if n > 1 || kind.NumbersLoneProcess {
			parties[i].Command.Args = append([]string{strconv.Itoa(i)}, t.command.Args...)
		}
	}
	return parties
}

// totalUsage takes the largest of the processes' figures, but adds up their CPU time unless each has its own limit.
func totalUsage(talk slots.Communication, timesEach bool) (total program.Usage) {
	if talk.Culprit >= 0 {
		total = program.UsageOf(talk.Processes[talk.Culprit].Usage)
		total.CPU = 0
	}
	for _, process := range talk.Processes {
		if timesEach {
			total.CPU = max(total.CPU, process.CPU)
		} else {
			total.CPU += process.CPU
		}
		total.Wall, total.Memory = max(total.Wall, process.Wall), max(total.Memory, process.Memory)
		total.Stderr = cmp.Or(total.Stderr, string(process.Stderr))
	}
	return total
}

func (t *Trial) processFailure(talk slots.Communication) problem.Outcome {
	usage := program.UsageOf(talk.Processes[talk.Culprit].Usage)
	outcome := t.Submission.Verdict(usage, t.Limits)
	if usage.Limit == string(sandbox.Wall) {
		outcome = unflushed(usage)
	}
	if len(talk.Processes) > 1 {
		outcome.Reword(fmt.Sprint("process ", talk.Culprit, ": %s"))
	}
	return outcome
}
