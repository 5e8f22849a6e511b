package slots

import (
	"context"
	"errors"
	"time"

	"example.com/cpjudge/runner/internal/sandbox"
)

// Party is one side of an interaction. Its command has no Stdin or Stdout.
type Party struct {
	Program *Program
	Command sandbox.Command
}

// Interaction is how a solution and an interactor ended.
type Interaction struct {
	Solution, Interactor sandbox.Usage
	InteractorFirst      bool
	// Dialogue is the last lines that passed, each after "> " if the solution
	// wrote it and "< " if it read it.
	Dialogue string
}

// chatty is the number of messages above which recording them slows a run noticeably.
const chatty = 2000

// grace is long enough for a program that is exiting to be gone.
const grace = 200 * time.Millisecond

// Interact runs a solution and an interactor, each reading what the other writes.
// Once the interactor has ended with a usage for which settled is true, the
// solution no longer matters and is stopped.
func (s *Slot) Interact(ctx context.Context, solution, interactor Party, settled func(sandbox.Usage) bool) (Interaction, error) {
	record, waited, dialogue := true, false, ""
	for attempt := 1; ; attempt++ {
		talk, err := connect(record)
		if err != nil {
			return Interaction{}, err
		}
		result, failed, err := s.converse(ctx, [2]Party{solution, interactor}, talk, settled)
		talk.close()
		if record {
			dialogue = talk.dialogue()
		}
		result.Dialogue = dialogue
		late := result.Solution.Hit == sandbox.CPU || result.Solution.Hit == sandbox.Wall
		switch {
		case err == nil && record && late && talk.messages > chatty:
			record = false // the relay may be to blame, so direct pipes decide
		case err == nil && !waited && result.Solution.Hit == sandbox.Wall && result.Interactor.Hit == "" && result.Interactor.CPU > result.Solution.Wall/4:
			waited = true // the solution was waiting for the interactor, which is entitled to its own time
			solution.Command.Limits.Wall += interactor.Command.Limits.CPU
		case err == nil:
			return result, nil
		case !s.recover(failed, err) || attempt >= maxAttempts+2:
			result.Interactor.CloseFiles()
			return Interaction{}, err
		}
		result.Interactor.CloseFiles()
	}
}

// converse returns, with an error, the program whose box it came from.
func (s *Slot) converse(ctx context.Context, parties [2]Party, talk *conversation, settled func(sandbox.Usage) bool) (result Interaction, failed *Program, err error) {
	var boxes [2]*sandbox.Box
	for i, party := range parties {
		if boxes[i], err = s.box(party.Program); err != nil {
			return result, party.Program, err
		}
	}
	for i, party := range parties {
		party.Command.Stdin, party.Command.Stdout = talk.sides[i].stdin, talk.sides[i].stdout
		if err := boxes[i].Send(party.Command); err != nil {
			s.drop(parties[0].Program)
			return result, party.Program, err
		}
	}
	type ending struct {
		side  int
		usage sandbox.Usage
		err   error
	}
	endings := make(chan ending, 2)
	second, stop := context.WithCancel(ctx)
	defer stop()
	for i, box := range boxes {
		go func() {
			usage, err := receive(second, box)
			endings <- ending{i, usage, err}
		}()
	}
	// Neither side sees the other's end until it is recorded here, so a failure
	// that the first caused can never be taken for the first.
	first := <-endings
	result.InteractorFirst = first.side == 1
	if first.side == 0 && first.err == nil && (first.usage.Exit != 0 || first.usage.Signal != 0) && first.usage.Hit == "" && talk.interactorSpokeLast() {
		// The solution may have tripped over a word of rejection, from an interactor that is on its way out.
		select {
		case last := <-endings:
			endings <- last
			result.InteractorFirst = true
		case <-time.After(grace):
		}
	}
	talk.hangUp(first.side)
	switch {
	case first.err != nil:
		stop()
	case first.side == 0:
		defer time.AfterFunc(parties[1].Command.Limits.CPU, stop).Stop()
	case settled(first.usage):
		// A moment to end by itself keeps its box and its figures.
		defer time.AfterFunc(grace, stop).Stop()
	}
	last := <-endings
	if last.err != nil && ctx.Err() == nil && errors.Is(last.err, context.Canceled) {
		s.drop(parties[last.side].Program)
		last.usage.Hit, last.err = sandbox.Wall, nil
	}
	usages := [2]*sandbox.Usage{&result.Solution, &result.Interactor}
	for _, end := range []ending{last, first} {
		*usages[end.side] = end.usage
		if end.err != nil {
			s.recover(parties[end.side].Program, end.err)
			failed, err = parties[end.side].Program, end.err
		}
	}
	return result, failed, err
}
