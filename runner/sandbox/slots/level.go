package slots

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"example.com/cpjudge/runner/sandbox"
)

// Isolation finds the best sandbox level that works here. The first box that is
// needed anyway is the test of the best one, so usually finding out is free.
type Isolation struct {
	Levels []sandbox.Level // to try, best first; after them comes none
	OnNone func()          // called once, before anything runs, if none it is

	mu      sync.Mutex
	level   sandbox.Level
	reasons []string
}

// Level returns the level in use, and why no better one is.
func (i *Isolation) Level() (sandbox.Level, []string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.level == "" {
		if i.level = i.probe(); i.level == sandbox.None && i.OnNone != nil {
			i.OnNone()
		}
	}
	return i.level, i.reasons
}

func (i *Isolation) probe() sandbox.Level {
	for _, level := range i.Levels {
		box, err := startBox(sandbox.Spec{Level: level, Scratch: 1 << 20})
		if err == nil {
			box.Close()
			return level
		}
		reason, _, _ := strings.Cut(err.Error(), "\n")
		i.reasons = append(i.reasons, fmt.Sprintf("no %s: %s", level, reason))
	}
	return sandbox.None
}

// start makes a box at the level in use.
func (i *Isolation) start(spec sandbox.Spec) (*sandbox.Box, error) {
	i.mu.Lock()
	unknown := i.level == "" && len(i.Levels) > 0
	i.mu.Unlock()
	if unknown {
		spec.Level = i.Levels[0]
		if box, err := sandbox.Start(spec); err == nil {
			i.mu.Lock()
			defer i.mu.Unlock()
			if i.level == "" {
				i.level = spec.Level
			}
			return box, nil
		} // an empty box tells whether the fault was the level's or the program's
	}
	spec.Level, _ = i.Level()
	return startBox(spec)
}

// startBox tries again if the box is killed while it starts, which says nothing about its level.
func startBox(spec sandbox.Spec) (*sandbox.Box, error) {
	box, err := sandbox.Start(spec)
	if errors.Is(err, sandbox.ErrDied) {
		return sandbox.Start(spec)
	}
	return box, err
}
