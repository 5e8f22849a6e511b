package slots

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"example.com/cpjudge/runner/sandbox"
)

// Communication is how a manager and the processes of a solution ended.
type Communication struct {
	Processes []Ending
	Manager   Ending
	// Culprit is the process whose failure decides the verdict, or -1 if the manager's ruling does.
	Culprit int
}

// Communicate runs a manager and a solution's processes, joined by FIFOs as in CMS. The manager gets two for
// each process as its first arguments. A process gets its two likewise or, unless byName, as stdin and stdout.
//
// When one side ends, the other sees the end of a file, and may crash for that. So if a process fails, the
// run is repeated with the judge holding every FIFO open. Then only a side that fails by itself does.
func (s *Slot) Communicate(ctx context.Context, processes []Party, manager Party, byName bool) (Communication, error) {
	parties := append(slices.Clone(processes), manager)
	earlier := make([][]sandbox.Usage, len(parties))
	var open *Communication // the result with the FIFOs left alone, once that is in doubt
	for attempt, extended := 1, false; ; attempt++ {
		e, err := s.exchange(ctx, parties, earlier, byName, open != nil)
		if err != nil {
			return Communication{}, err
		}
		result := Communication{e.endings[:e.manager], e.endings[e.manager], e.culprit()}
		stuck := result.Culprit >= 0 && e.endings[result.Culprit].Hit == sandbox.Wall
		switch {
		case e.spoiled != nil:
		case stuck && !extended && attempt < maxAttempts && e.waitedFor(result.Culprit):
			extended = true
			for i := range processes {
				extendWall(&parties[i], manager)
			}
		case open != nil && (stuck || e.hung): // these programs need to see each other close the FIFOs
			return *open, nil
		case open != nil || attempt >= maxAttempts:
			return result, nil
		case e.isInDoubt(result.Culprit):
			open = &result
			continue
		default:
			return result, nil
		}
		if err := e.discard(attempt); err != nil {
			return Communication{}, err
		}
	}
}

// exchange is one attempt at a communication. The parties are the processes, and then the manager.
type exchange struct {
	*group
	manager  int
	holding  bool   // the judge holds the FIFOs open
	to, from []fifo // by process
	opening  []bool // the process waits for the manager to open its FIFOs

	busyAt  time.Time // when a process last ran
	heardAt time.Time // when the manager last had a failed process's words to read
}

// stdio is a process's two FIFOs, opened.
type stdio struct {
	process       int
	stdin, stdout *os.File
	err           error
}

func (s *Slot) exchange(ctx context.Context, parties []Party, earlier [][]sandbox.Usage, byName, holding bool) (_ *exchange, err error) {
	n := len(parties) - 1
	e := &exchange{manager: n, holding: holding, to: make([]fifo, n), from: make([]fifo, n), opening: make([]bool, n), busyAt: time.Now()}
	if err := cmp.Or(s.makeFIFOs(n), rewind(parties[n].Command)); err != nil {
		return nil, err
	}
	if e.group, err = s.newGroup(parties, earlier); err != nil {
		return nil, err
	}
	defer e.unpin()
	managing, named := parties[n].Command, []string{}
	for i := range n {
		own := ProcessFIFOs(i)
		e.to[i].path, e.from[i].path = s.fifoPath(own, toProcess), s.fifoPath(own, fromProcess)
		named = append(named, filepath.Join(e.boxes[n].FIFODir(), own, fromProcess), filepath.Join(e.boxes[n].FIFODir(), own, toProcess))
		if holding {
			err = errors.Join(err, e.to[i].hold(), e.from[i].hold())
			defer e.to[i].release()
			defer e.from[i].release()
		}
	}
	if err != nil {
		return nil, err
	}
	managing.Args = append(named, managing.Args...)
	e.start(ctx, n, managing)
	opened := make(chan stdio, n)
	for i := range n {
		if byName {
			command, dir := parties[i].Command, e.boxes[i].FIFODir()
			command.Args = append([]string{filepath.Join(dir, toProcess), filepath.Join(dir, fromProcess)}, command.Args...)
			e.start(ctx, i, command)
		} else {
			e.opening[i] = true
			go func() { opened <- e.open(i) }()
		}
	}
	e.follow(ctx, opened)
	return e, nil
}

// open returns when the manager has opened both of a process's FIFOs, in either order.
func (e *exchange) open(process int) stdio {
	var stdin *os.File
	reading := make(chan error)
	go func() {
		var err error
		stdin, err = openFIFO(e.to[process].path, unix.O_RDONLY)
		reading <- err
	}()
	stdout, err := openFIFO(e.from[process].path, unix.O_WRONLY)
	err = errors.Join(err, <-reading)
	return stdio{process, stdin, stdout, err}
}

// follow starts the processes as their FIFOs open, and waits for every party to end.
func (e *exchange) follow(ctx context.Context, opened <-chan stdio) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for last := time.Now(); e.anyRunning(); last = time.Now() {
		select {
		case files := <-opened:
			e.startOn(ctx, files)
		case r := <-e.reports:
			e.end(r)
		case <-ticker.C:
			e.stopWaiting()
		}
		e.tendFIFOs()
		e.notePause(last)
	}
	stopped := slices.ContainsFunc(e.endings, func(ending Ending) bool { return ending.Stopped }) && len(e.earlier[e.manager]) == 0
	if (e.paused || stopped) && slices.ContainsFunc(e.endings, func(ending Ending) bool { return ending.Hit == sandbox.Wall }) {
		e.spoil(machinePaused)
	}
}

func (e *exchange) startOn(ctx context.Context, files stdio) {
	defer files.stdin.Close()
	defer files.stdout.Close()
	i := files.process
	e.opening[i] = false
	if files.err != nil || e.cancelled[i] {
		e.reports <- report{party: i, usage: sandbox.Usage{Hit: sandbox.Cancelled}, err: files.err}
		return
	}
	command := e.parties[i].Command
	command.Stdin, command.Stdout = files.stdin, files.stdout
	e.start(ctx, i, command)
}

// tendFIFOs keeps a party from waiting for one that has ended. While the judge holds the FIFOs, it hides a failure.
func (e *exchange) tendFIFOs() {
	hidden := func(party int) bool { return e.running(party) || e.holding && e.failed[party] }
	for i := range e.manager {
		switch {
		case !hidden(e.manager):
			e.to[i].wake()
			e.from[i].drain()
			if e.from[i].held == nil {
				e.from[i].wake()
			}
		case !hidden(i):
			e.from[i].wake()
			e.to[i].drain()
			if e.to[i].held == nil {
				e.to[i].wake()
			}
		}
	}
}

// stopWaiting ends the parties whose further work cannot change the verdict.
func (e *exchange) stopWaiting() {
	for i := range e.manager {
		if e.running(i) && !e.opening[i] {
			e.busyAt = time.Now()
		}
	}
	failed := e.firstFailure()
	switch {
	case !e.running(e.manager):
		// A moment to end by themselves keeps the processes' figures, and their last words.
		if e.failed[e.manager] && time.Since(e.endedAt[e.manager]) > grace {
			e.cancelAll()
		}
	case failed >= 0 && e.endings[failed].Hit != sandbox.Wall:
		// The manager may yet reject what the process said before it failed.
		if e.heardAt.IsZero() || e.holding && hasUnread(e.from[failed].held) && time.Since(e.endedAt[failed]) < time.Second {
			e.heardAt = time.Now()
		}
		if time.Since(e.heardAt) > grace {
			e.cancelAll()
		}
	case e.holding && failed >= 0:
		e.cancelAll()
	case time.Since(e.busyAt) > e.parties[e.manager].Command.Limits.CPU+time.Second:
		e.hung = true
		e.cancelAll()
	}
}

// firstFailure returns the process that failed first, or -1.
func (e *exchange) firstFailure() int {
	first := -1
	for i := range e.manager {
		if e.failed[i] && (first < 0 || e.failedBefore(i, first)) {
			first = i
		}
	}
	return first
}

// failedBefore orders two failures. Stopping a process at a limit closes its FIFOs, and a crash that
// follows from that may be reported sooner. A crash that came first would have ended the run in time.
func (e *exchange) failedBefore(a, b int) bool {
	stopped := func(process int) bool {
		return !slices.Contains([]sandbox.Limit{"", sandbox.Cancelled}, e.endings[process].Hit)
	}
	if !e.holding && stopped(a) != stopped(b) {
		return stopped(a)
	}
	return e.endedAt[a].Before(e.endedAt[b])
}

func (e *exchange) culprit() int {
	failed, manager := e.firstFailure(), e.endings[e.manager]
	switch {
	case failed < 0 || manager.Hit == sandbox.Cancelled:
	case e.holding && e.failed[e.manager]: // it saw no sign of the failure
		return -1
	case e.endings[failed].Hit == sandbox.Wall && manager.Hit != "": // the process waited for a manager that hung
		return -1
	}
	return failed
}

// isInDoubt reports whether one side may have failed only because another had gone.
func (e *exchange) isInDoubt(culprit int) bool {
	if culprit < 0 {
		manager := e.endings[e.manager] // a closed FIFO kills it by SIGPIPE or, as in Python, by an error
		return !manager.OK() && manager.Hit == ""
	}
	switch e.endings[culprit].Hit {
	case sandbox.Wall:
		return false
	case sandbox.CPU:
		return e.endedAt[culprit].Sub(e.endedAt[e.manager]) > tick
	}
	return true
}
