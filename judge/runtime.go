package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"example.com/cpjudge/runner/problem"
)

// heapTarget is the size from which saving memory matters more than saving time.
const heapTarget = 460 << 20

// tuneCollector suits the usual heap of a few MiB, where collecting takes a core from the programs.
func tuneCollector() {
	debug.SetGCPercent(200)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(heapTarget)
	}
}

// tuneScheduler leaves Go a spare processor while each slot's goroutine waits in the kernel.
// Without one, its monitor polls every few microseconds, and hands goroutines from thread to thread.
func tuneScheduler() { runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2) }

// tuneCollectorFor leaves less room for garbage once a problem's cases have made the heap large.
func tuneCollectorFor(p *problem.Problem) {
	const manyCases = 20000
	if len(p.Cases) > manyCases {
		debug.SetGCPercent(20)
	}
}
