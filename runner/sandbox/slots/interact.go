package slots

import (
	"context"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/runner/sandbox"
)

// Interaction is how a solution and an interactor ended. It does not say which
// ended first, since that depends on how busy the machine is.
type Interaction struct {
	Solution, Interactor Ending
	// WantedMore means that the solution failed while the interactor still waited for its words.
	WantedMore bool
	// Flooded means that the interactor was stopped while it worked through
	// lines which the solution had sent without reading the replies.
	Flooded bool
	// Dialogue is the last lines that passed, each after "> " if the solution
	// wrote it and "< " if it read it.
	Dialogue string
	// Transcript is the first lines, as ICPC's .interaction files give them.
	Transcript func() string
	// Output returns what the solution wrote, under RecordWhole.
	Output func() string
	// Unheard means that the solution is known to have written nothing.
	Unheard bool
}

// Record says how much of an interaction's dialogue is wanted.
type Record int

// The amounts. More may be recorded where that costs little.
const (
	RecordNothing Record = iota
	RecordFailure        // the Dialogue, if either side fails
	RecordWhole          // the whole Dialogue and the Output, from a second run if recording would slow the first
	RecordAll            // that and the Transcript, even if recording slows the run
)

// wiring is how the two sides are joined.
type wiring int

const (
	relayAtFirst wiring = iota // the attempt is given up if the dialogue turns out chatty
	relay
	direct
)

// setup is what may differ between the attempts at an interaction.
type setup struct {
	wiring      wiring
	alwaysProbe bool // even while the solution runs
	room        int  // for the start of the dialogue, in bytes
}

// chatty is the number of turns above which recording them slows a run noticeably.
const chatty = 1000

// Interact runs a solution and an interactor, each reading what the other writes.
func (s *Slot) Interact(ctx context.Context, solutionParty, interactorParty Party, record Record) (Interaction, error) {
	parties := []Party{solutionParty, interactorParty}
	how := setup{wiring: relayAtFirst, room: maxTranscript}
	if record == RecordAll {
		how.wiring = relay
	} else if solutionParty.Program.chatty.Load() {
		how.wiring = direct
	}
	if record == RecordWhole {
		how.room = maxWhole
	}
	c, err := s.settle(ctx, parties, how)
	if err != nil {
		return Interaction{}, err
	}
	said := &c.record
	if c.wiring == direct {
		said = &dialogue{}
		if record == RecordWhole || record != RecordNothing && slices.Contains(c.failed, true) {
			said = s.replay(ctx, c)
		}
	}
	shown := said.String()
	if record == RecordWhole {
		shown = strings.Join(said.start(" "), "\n")
	}
	unheard := c.wiring != direct && said.lines[solution] == 0 && said.output() == ""
	return Interaction{
		c.endings[solution], c.endings[interactor], c.wantedMore, c.flooded, shown, said.transcript, said.output, unheard,
	}, nil
}

// settle makes attempts at an interaction until one counts.
func (s *Slot) settle(ctx context.Context, parties []Party, how setup) (*conversation, error) {
	earlier, extended := make([][]sandbox.Usage, 2), false
	for attempt := 1; ; attempt++ {
		c, err := s.converse(ctx, parties, how, earlier)
		if err != nil {
			return nil, err
		}
		switch {
		case c.spoiled != nil:
		case c.tooChatty:
			parties[solution].Program.chatty.Store(true)
			how.wiring = direct
		case c.flooded && how.wiring == direct:
			how.wiring = relay
		case c.isUndecided():
			how.alwaysProbe = true
		case c.flooded || attempt >= maxAttempts:
			return c, nil
		case !extended && !c.rejected() && c.waitedFor(solution):
			extendWall(&parties[solution], parties[interactor])
			extended = true
		case c.slowedByRelay():
			how.wiring = direct
		default:
			return c, nil
		}
		if err := c.discard(attempt); err != nil {
			return nil, err
		}
	}
}

// replay runs an interaction again, only to record it. The dialogue is empty unless both sides end as they did.
func (s *Slot) replay(ctx context.Context, first *conversation) *dialogue {
	const slowdown = 4 // more than the relay causes
	parties := slices.Clone(first.parties)
	work := first.endings[solution].CPU + first.endings[interactor].CPU
	for side := range parties {
		limits := &parties[side].Command.Limits
		limits.Wall += slowdown * work
		if first.endings[side].Hit != sandbox.CPU {
			limits.CPU *= slowdown
		}
	}
	if first.endings[solution].Hit != sandbox.Wall { // on a busy machine, it waits for the relay and the interactor
		extendWall(&parties[solution], parties[interactor])
	}
	how := first.setup
	how.wiring = relay
	again, err := s.converse(ctx, parties, how, make([][]sandbox.Usage, 2))
	if err != nil {
		return &dialogue{}
	}
	again.endings[interactor].CloseFiles()
	endsAlike := func(a, b Ending) bool {
		cancelled := a.Hit == sandbox.Cancelled || b.Hit == sandbox.Cancelled // how that side would have ended is not known
		return cancelled || a.Hit == b.Hit && a.Exit == b.Exit && a.Signal == b.Signal
	}
	if again.spoiled != nil || !slices.EqualFunc(first.endings, again.endings, endsAlike) {
		return &dialogue{}
	}
	return &again.record
}

// rejected reports whether the interactor had heard enough, so that more time would not help the solution.
func (c *conversation) rejected() bool { return c.failed[interactor] && !c.wantedMore }

// slowedByRelay reports whether the solution ran out of wall time in the middle of a relayed dialogue.
func (c *conversation) slowedByRelay() bool {
	player := c.endings[solution]
	stillTalking := c.endedAt[solution].Sub(c.record.lastTurn) < player.Wall/10
	return c.wiring == relayAtFirst && player.Hit == sandbox.Wall && !c.rejected() && stillTalking
}

// converse makes one attempt at an interaction.
func (s *Slot) converse(ctx context.Context, parties []Party, how setup, earlier [][]sandbox.Usage) (_ *conversation, err error) {
	c := &conversation{setup: how}
	if c.group, err = s.newGroup(parties, earlier); err != nil {
		return nil, err
	}
	defer c.unpin()
	if c.pipes, err = connect(how.wiring != direct, how.room, c.pin); err != nil {
		return nil, err
	}
	defer c.close()
	for side, party := range parties {
		party.Command.Stdin, party.Command.Stdout = c.stdin[side], c.stdout[side]
		c.start(ctx, side, party.Command)
	}
	c.handOver()
	c.startedAt = time.Now()
	c.follow()
	return c, nil
}
