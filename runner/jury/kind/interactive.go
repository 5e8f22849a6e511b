package kind

import (
	"context"
	"fmt"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/blame"
	"example.com/cpjudge/runner/sandbox/slots"
)

// interactionEvents are what happened in an interaction.
type interactionEvents struct {
	solutionFailed bool // it crashed, or went past a limit
	threadCrashed  bool
	accepted       bool // by the interactor, with or without points
	wantedMore     bool // see slots.Interaction, as for flooded
	flooded        bool
}

// solutionDecides reports whether the verdict is the solution's failure, and not the interactor's ruling.
func (e interactionEvents) solutionDecides() bool {
	switch {
	case e.flooded:
		return true
	case e.accepted:
		return e.solutionFailed
	}
	return e.wantedMore && (e.solutionFailed || e.threadCrashed)
}

// interact joins the submission to the interactor.
func (t *Trial) interact(ctx context.Context, slot *slots.Slot) (result Result, err error) {
	t.prepare(nil)
	interactor := t.call(t.Jury.interactor)
	if output := interactor.Call.Output; output != "" {
		interactor.command.Get = append(interactor.command.Get, output)
	}
	if t.files.Err != nil {
		return result, t.files.Err
	}
	solution := t.party()
	talk, err := slot.Interact(ctx, solution, interactor.party(solution), t.record())
	if err != nil {
		return result, err
	}
	defer talk.Interactor.CloseFiles()
	if talk.Solution.Hit == sandbox.Cancelled {
		talk.Solution.Hit = sandbox.Wall // Usage has no other word for it
	}
	result.Usage = program.UsageOf(talk.Solution.Usage)
	result.Outcome = interactor.rule(talk.Interactor)
	events := interactionEvents{
		solutionFailed: talk.Solution.Fault != blame.Nobody,
		threadCrashed:  t.Submission.ThreadCrashed(talk.Solution),
		accepted:       !rejects(result.Outcome),
		wantedMore:     talk.WantedMore,
		flooded:        talk.Flooded,
	}
	t.handOn(interactor, talk.Interactor)
	if t.TranscriptTo != nil {
		fmt.Fprint(t.TranscriptTo, talk.Transcript())
	}
	switch {
	case t.Jury.protocol.IsTool && events.accepted && talk.Unheard && !talk.WantedMore:
		const message = "the tool ended with status 0 before the solution had said anything, so it tested nothing"
		result.Outcome = problem.Outcome{Verdict: problem.JE, Message: message}
	case events.solutionDecides():
		result.Outcome = t.interactionFailure(talk, result.Usage)
	case result.Verdict == problem.AC && interactor.Call.Output != "" && t.passes.next == nil:
		// What the interactor wrote down is checked, if there is anything to check it by.
		written := talk.Interactor.Files[interactor.Call.Output]
		if t.Jury.Problem.Checker.Program != nil || t.AnswerTo != nil ||
			t.Case.Answer != nil && program.SizeOf(written) > 0 {
			result.Outcome, err = t.check(ctx, slot, problem.Opened(written))
		}
	}
	if t.WholeDialogue || result.Verdict != problem.AC && !t.isScored(result.Outcome) {
		result.Dialogue = talk.Dialogue
	}
	if t.KeepOutput != nil && err == nil {
		err = t.KeepOutput(t.Case.Name, problem.Text(talk.Output()))
	}
	return result, err
}

func (t *Trial) record() slots.Record {
	switch {
	case t.TranscriptTo != nil:
		return slots.RecordAll
	case t.WholeDialogue || t.KeepOutput != nil:
		return slots.RecordWhole
	case t.WantsDialogue:
		return slots.RecordFailure
	}
	return slots.RecordNothing
}

// party is the submission, as one of several programs that run together.
func (t *Trial) party() slots.Party {
	fails := func(ended slots.Ending) bool { return ended.Fault != blame.Nobody || t.Submission.ThreadCrashed(ended) }
	return slots.Party{Program: t.boxed, Command: t.command, Failed: fails}
}

func (t *Trial) interactionFailure(talk slots.Interaction, usage program.Usage) problem.Outcome {
	switch {
	case talk.Flooded && (usage.OK() || talk.Solution.Hit == sandbox.Wall):
		return problem.Failure(problem.TLE, "sent more lines than the interactor could answer in time; "+
			"read every reply")
	case talk.Solution.Hit == sandbox.Wall && talk.WantedMore:
		return unflushed(usage)
	}
	return t.Submission.Verdict(usage, t.Limits)
}

func unflushed(usage program.Usage) problem.Outcome {
	return problem.Failure(problem.TLE, usage.Idle()+"; flush after each line, and read every reply")
}
