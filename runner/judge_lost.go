package runner

import (
	"sync"

	"example.com/cpjudge/runner/problem"
)

// lostCases knows the cases that an earlier failure has made needless. It is safe for concurrent use.
type lostCases struct {
	evaluator *problem.Evaluator
	mu        sync.Mutex
	since     map[string]int // by name: the first case to make it needless
}

// add takes the outcome of the i-th case.
func (l *lostCases) add(i int, outcome problem.Outcome) {
	if l.has(i, outcome.Case) {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, name := range l.evaluator.Lost(outcome) {
		if first, lost := l.since[name]; !lost || i < first {
			l.since[name] = i
		}
	}
}

// has reports whether the i-th case was lost before it.
func (l *lostCases) has(i int, name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	first, lost := l.since[name]
	return lost && first < i
}
