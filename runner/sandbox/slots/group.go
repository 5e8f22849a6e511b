package slots

import (
	"context"
	"errors"
	"slices"
	"syscall"
	"time"

	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/blame"
)

const (
	tick = 10 * time.Millisecond
	// grace is long enough for a program that is exiting to be gone.
	grace = 200 * time.Millisecond
)

// Party is one of several programs that run together.
type Party struct {
	Program *Program
	Command sandbox.Command
	// Failed reports whether a solution went wrong, or the jury's program did not accept it.
	Failed func(Ending) bool
}

// group is one attempt to run any number of programs at once on a slot, each in
// its own box. It knows nothing of how they are wired. Its slices go by party.
type group struct {
	slot    *Slot
	parties []Party
	boxes   []*sandbox.Box
	earlier [][]sandbox.Usage // the attempts that the machine spoilt
	reports chan report
	pin     sandbox.Pin // the core that they share
	unpin   func()

	endings           []Ending
	endedAt           []time.Time // zero while a party runs
	failed, cancelled []bool
	spoiled           *blame.Finding // set if the machine interfered
	hung              bool           // the jury's program, which is the last party, outlived the solutions by more than its own time
	paused            bool           // the judge itself stood still
}

// report is what a box said of a party's run.
type report struct {
	party int
	usage sandbox.Usage
	err   error
}

// newGroup readies the boxes. The caller must call unpin.
func (s *Slot) newGroup(parties []Party, earlier [][]sandbox.Usage) (*group, error) {
	n := len(parties)
	s.spare = max(s.spare, n-2)
	g := &group{
		slot: s, parties: parties, earlier: earlier, reports: make(chan report, n),
		endings: make([]Ending, n), endedAt: make([]time.Time, n), failed: make([]bool, n), cancelled: make([]bool, n),
	}
	for _, party := range parties {
		box, err := s.box(party.Program)
		if err != nil {
			return nil, err
		}
		g.boxes = append(g.boxes, box)
	}
	g.pin, g.unpin = s.pool.pins.take()
	return g, nil
}

// start runs a party with its wired command. One report follows, whatever happens.
func (g *group) start(ctx context.Context, party int, command sandbox.Command) {
	command.Piped, command.Pin = true, g.pin
	if err := g.boxes[party].Send(command); err != nil {
		g.reports <- report{party: party, err: err}
		return
	}
	go func() {
		usage, err := receive(ctx, g.boxes[party])
		g.reports <- report{party, usage, err}
	}()
}

func (g *group) running(party int) bool { return g.endedAt[party].IsZero() }
func (g *group) anyRunning() bool       { return slices.ContainsFunc(g.endedAt, time.Time.IsZero) }

// end takes a party's report. If the machine spoilt the run, it ends the others and returns false.
func (g *group) end(r report) bool {
	party, earlier := g.parties[r.party], g.earlier[r.party]
	if g.hung && r.party == len(g.parties)-1 && r.usage.Hit == sandbox.Cancelled {
		r.usage.Hit = sandbox.Wall
	}
	if r.usage.Signal == syscall.SIGPIPE { // it comes from within the group, so there is no need to see it twice
		earlier = append(slices.Clip(earlier), r.usage)
	}
	finding := party.Program.blame(r.usage, party.Command.Limits, earlier)
	if r.err != nil {
		finding = blame.Finding{Party: blame.Machine, Cause: r.err, Rerun: g.slot.recover(party.Program, r.err)}
	}
	g.endedAt[r.party], g.endings[r.party] = time.Now(), Ending{r.usage, finding.Party}
	g.failed[r.party] = party.Failed(g.endings[r.party])
	if finding.Party == blame.Machine {
		g.spoil(finding)
		g.cancelAll()
	}
	return finding.Party != blame.Machine
}

func (g *group) cancel(party int) {
	if g.running(party) && !g.cancelled[party] {
		g.cancelled[party] = true
		g.boxes[party].Cancel()
	}
}

// notePause is called on each turn of a loop that wakes at every tick.
func (g *group) notePause(lastTurn time.Time) {
	g.paused = g.paused || time.Since(lastTurn) > blame.LongPause
}

func (g *group) cancelAll() {
	for party := range g.parties {
		g.cancel(party)
	}
}

// spoil keeps the first of the machine's faults, unless a later one rules out another attempt.
func (g *group) spoil(finding blame.Finding) {
	if g.spoiled == nil || g.spoiled.Rerun && !finding.Rerun {
		g.spoiled = &finding
	}
}

// discard ends an attempt whose result is not wanted. It returns an error if the machine rules out another.
func (g *group) discard(attempt int) error {
	for party, ending := range g.endings {
		ending.CloseFiles()
		if g.spoiled != nil {
			g.earlier[party] = append(g.earlier[party], ending.Usage)
		}
	}
	if g.spoiled != nil && (!g.spoiled.Rerun || attempt >= maxAttempts) {
		return g.spoiled.Cause
	}
	return nil
}

// waitedFor reports whether a solution's wall time went on the work of the jury's program, which
// is the last party, or on the others' wait for a core.
func (g *group) waitedFor(solution int) bool {
	waited := g.endings[len(g.endings)-1].CPU
	for party, ending := range g.endings {
		if party != solution {
			waited += ending.Starved
		}
	}
	return g.endings[solution].Hit == sandbox.Wall && waited > g.endings[solution].Wall/4
}

// extendWall gives a solution's clock room for the jury's own time, and for its share of a busy machine.
func extendWall(solution *Party, jury Party) {
	wall := &solution.Command.Limits.Wall
	*wall += max(jury.Command.Limits.CPU, 9**wall)
}

var machinePaused = blame.Finding{Party: blame.Machine, Cause: errors.New("the machine paused during the interaction"), Rerun: true}
