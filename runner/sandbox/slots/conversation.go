package slots

import (
	"time"

	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/blame"
)

const (
	// A flood leaves the interactor at least floodLines behind, and it replies in
	// floodTicks ticks after the solution has gone.
	floodLines, floodTicks = 100, 3
	// quietTicks is how long the interactor's input must be empty before it is
	// probed. Some readers take whatever arrives while they fill their buffer.
	quietTicks = 2
)

// conversation is one attempt at an interaction.
//
// When the solution fails, the verdict depends on whether the interactor had
// heard enough to reject it. The order of their endings cannot tell, so the judge
// withholds the end of the input, and sends a line end once the rest is read.
// An interactor that takes that too wanted more.
//
// A solution that closes its output and runs on may yet be right, so the interactor
// gets the end of its input with no line end added. If both then fail, the
// interaction is repeated, this time with the probe.
type conversation struct {
	*pipes
	*group

	setup
	wantedMore, flooded bool
	tooChatty           bool // it was cut short, to start again on direct pipes

	startedAt      time.Time
	closedAt       time.Time // when the last of the solution's output was passed on
	hungUp, probed bool
	hungUpEarly    bool // with no probe, while the solution still ran
	quiet          int  // ticks for which the interactor's input has been empty
	replies, late  int  // the interactor's lines so far; ticks in which it wrote to nobody
}

// follow waits for both sides to end.
func (c *conversation) follow() {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	relayed, last := c.relayed, time.Now()
	for c.anyRunning() {
		select {
		case r := <-c.reports:
			c.onEnd(r)
		case <-relayed:
			relayed, c.closedAt = nil, time.Now()
		case <-ticker.C:
			c.onTick()
		}
		c.notePause(last)
		last = time.Now()
		if !c.closedAt.IsZero() && !c.running(solution) && !c.failed[solution] {
			c.hangUp()
		}
	}
	c.checkWall()
}

func (c *conversation) onEnd(r report) {
	side := r.party
	if side == solution && c.relayed == nil && c.closedAt.IsZero() {
		c.closedAt = time.Now()
	}
	if sound := c.end(r); sound && side == interactor && c.probed && !c.hungUp {
		c.wantedMore = !c.unread()
	}
	c.discardInput(side)
}

func (c *conversation) onTick() {
	if !c.running(interactor) {
		// A moment to end by itself keeps the solution's figures, and its last words.
		// If the interactor may only have lacked words, the solution's own ending decides.
		if c.rejected() && !c.hungUpEarly && time.Since(c.endedAt[interactor]) > grace {
			c.cancel(solution)
		}
		return
	}
	if c.running(solution) {
		if c.wiring == relayAtFirst && c.record.turnCount() > chatty {
			c.tooChatty = true
			c.cancelAll()
		}
		if c.closedAt.IsZero() && c.outputClosed() {
			c.closedAt = time.Now()
		}
		if !c.hungUp && !c.closedAt.IsZero() && time.Since(c.closedAt) > grace {
			c.onLingering()
		}
		return
	}
	if c.failed[solution] && !c.hungUp && !c.closedAt.IsZero() {
		c.probe()
	}
	if c.isFlood() {
		c.flooded = true
		c.cancel(interactor)
	} else if time.Since(c.endedAt[solution]) > c.parties[interactor].Command.Limits.CPU+time.Second {
		c.hung = true
		c.cancel(interactor)
	}
	if c.wantedMore && c.endings[solution].Fault == blame.Submission {
		c.cancel(interactor) // nothing that it may say matters
	}
}

// onLingering ends the interactor's input for a solution that has closed its output, and runs on.
func (c *conversation) onLingering() {
	if c.alwaysProbe {
		c.probe()
		return
	}
	c.hungUpEarly = true
	c.hangUp()
}

// isUndecided reports whether the interactor may have rejected either the solution's words, or the lack of more.
func (c *conversation) isUndecided() bool {
	return c.hungUpEarly && c.failed[solution] && c.failed[interactor]
}

// probe takes the next step in finding out whether the interactor wants more.
func (c *conversation) probe() {
	switch {
	case c.unread():
		c.quiet = 0
	case c.probed:
		c.wantedMore = true
		c.hangUp()
	case c.quiet < quietTicks:
		c.quiet++
	default:
		_, err := c.toInteractor.WriteString("\n")
		c.probed = err == nil
	}
}

// isFlood reports whether the interactor, past the solution's wall limit, is
// still answering lines that the solution sent without waiting for a reply.
// On direct pipes the solution's lines are not counted, so it is only a suspicion.
func (c *conversation) isFlood() bool {
	lines := c.record.lineCounts()
	if lines[interactor] > c.replies {
		c.replies, c.late = lines[interactor], c.late+1
	}
	allowed := c.parties[solution].Command.Limits.Wall
	if !c.failed[solution] {
		allowed += c.parties[interactor].Command.Limits.CPU / 2 // it may yet be accepted
	}
	behind := c.wiring == direct || lines[solution]-lines[interactor] > floodLines
	return behind && c.late > floodTicks &&
		time.Since(c.startedAt) > allowed && time.Since(c.endedAt[solution]) > grace
}

// checkWall keeps the solution from being blamed for waiting on a judge or an interactor that was held up.
func (c *conversation) checkWall() {
	stopped := c.endings[interactor].Stopped && len(c.earlier[interactor]) == 0
	if (c.endings[solution].Hit == sandbox.Wall || c.flooded || c.hung) && (c.paused || stopped) {
		c.spoil(machinePaused)
	}
}

func (c *conversation) hangUp() {
	if !c.hungUp {
		c.hungUp = true
		c.toInteractor.Close()
	}
}
