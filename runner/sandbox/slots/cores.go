package slots

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"

	"example.com/cpjudge/runner/sandbox"
)

// Cores returns how many programs can run at once without slowing each other.
// GOMAXPROCS would not do: it rounds a quota up, to 2 at least, and the environment can set it.
var Cores = sync.OnceValue(func() int { return countCores(os.DirFS("/")) })

// countCores counts the cores in the affinity mask, as far as the CPU quota allows. Two threads of one core count once.
func countCores(root fs.FS) int {
	cores := map[string]bool{}
	for _, cpu := range sandbox.Processors() {
		cores[coreOf(cpu)] = true
	}
	return min(cmp.Or(len(cores), runtime.NumCPU()), quotaCores(root))
}

var hasThreads = sync.OnceValue(func() bool {
	active, _ := os.ReadFile("/sys/devices/system/cpu/smt/active")
	return string(active) != "0\n"
})

// cores holds what coreOf has found, by processor.
var cores sync.Map

// coreOf names the core that a processor is a thread of.
func coreOf(cpu int) string {
	if core, ok := cores.Load(cpu); ok {
		return core.(string)
	}
	core := fmt.Sprint(cpu)
	if hasThreads() {
		list, err := os.ReadFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu))
		if err == nil {
			core = string(list)
		}
	}
	cores.Store(cpu, core)
	return core
}

// pins counts the groups of programs that are kept to each core.
type pins struct {
	mu     sync.Mutex
	byCore map[string]int
}

// take picks a core with the fewest groups. It prefers the one that the judge is on, as the kernel has just found room there.
func (p *pins) take() (pin sandbox.Pin, release func()) {
	cpus := sandbox.Processors()
	if len(cpus) == 0 {
		return pin, func() {}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byCore == nil {
		p.byCore = map[string]int{}
	}
	cpu := slices.MinFunc(cpus, func(a, b int) int { return p.byCore[coreOf(a)] - p.byCore[coreOf(b)] })
	p.byCore[coreOf(cpu)]++
	return sandbox.Pin{On: true, CPU: cpu}, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.byCore[coreOf(cpu)]--
	}
}
