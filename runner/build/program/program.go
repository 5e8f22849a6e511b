// Package program builds sources into programs, and runs them outside any case.
package program

import (
	"cmp"
	"strings"
	"sync/atomic"
	"time"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/blame"
	"example.com/cpjudge/runner/sandbox/slots"
)

// Program is a built source in any role.
type Program struct {
	Name      string // of the source
	Language  *toolchain.Language
	Text      []byte        // the source as the user saved it
	Function  bool          // it was wrapped, to be called as the problem's function
	Failure   string        // the compiler's message, if it did not build
	BuildTime time.Duration // zero if it came from the cache
	Built     *toolchain.Built
	Data      map[string]problem.Data // the grader's files that go in the working folder
	Outputs   *Outputs                // set in place of Built, if the submission is no program
	// Alone reports whether a submission was built and runs with no file of its problem's, and sees none.
	// If it does see any, then whatever it or its compiler prints may be a copy of them, in any disguise.
	Alone func() bool

	key       string
	owner     blame.Party
	relaxed   bool // it is a debug build
	readOnly  bool // it may write no file
	rate      problem.Rate
	size      int64                  // of the files that were submitted
	helperDir atomic.Pointer[string] // set once it can start warm
	boxes     cache.Memo[boxShape, *slots.Program]
}

// Key names a program, which may be nil, by all that went into it.
func (p *Program) Key() string {
	if p == nil {
		return ""
	}
	return p.key
}

// LanguageName has the standard too, where the build chose one.
func (p *Program) LanguageName() string {
	if p.Built == nil {
		return p.Language.Name
	}
	return p.Language.NameAs(p.Built.Standard)
}

// Rename gives the files in one of the program's messages the names that its author knows them by.
func (p *Program) Rename(message string) string {
	if p.Built == nil || message == "" {
		return message
	}
	return p.Built.Rename(message)
}

// Warnings returns those of the compiler's that point to a likely bug.
func (p *Program) Warnings() []string {
	if p.Built == nil || len(p.Built.Warnings) == 0 {
		return nil
	}
	return strings.Split(p.Rename(strings.Join(p.Built.Warnings, "\n")), "\n")
}

// Advice returns what is likely to mend a failure of the program's, where its signs are clear.
func (p *Program) Advice(verdict problem.Verdict, u Usage) []string {
	return p.Language.Advise(p.Text, toolchain.Failure{
		Verdict: verdict, CompilerSaid: p.Failure,
		UsedUpCPU: u.Limit == string(sandbox.CPU), Exited: u.Exit != 0 && u.Signal == "" && u.Limit == "",
	})
}

// Limits returns a problem's limits as they apply to this program: stretched by its language's
// time factor and by a debug build, and with at least the memory that can be measured.
func (p *Program) Limits(limits problem.Limits) problem.Limits {
	factor := p.Language.TimeFactor * cmp.Or(p.rate.Time, 1)
	if p.rate.Memory != 0 {
		limits.Memory = int64(p.rate.Memory * float64(limits.Memory))
	}
	if p.relaxed {
		factor *= cmp.Or(toolchain.FactsOf(p.Language.ID).DebugSlowdown, 10)
		limits.Memory = 4*limits.Memory + 512<<20
	}
	limits.Time, limits.Wall = time.Duration(factor*float64(limits.Time)), time.Duration(factor*float64(limits.Wall))
	limits.Memory = max(limits.Memory, sandbox.MinMemory)
	return WithWall(limits)
}

// OwnLimits bound generators, validators and the like.
var OwnLimits = problem.Limits{Time: 20 * time.Second, Memory: 2 << 30, Output: 1 << 30}

// WithWall gives limits the usual wall limit, if they have none.
func WithWall(l problem.Limits) problem.Limits {
	l.Wall = cmp.Or(l.Wall, 2*l.Time+time.Second)
	return l
}

// BoxLimits converts limits for the sandbox.
func BoxLimits(l problem.Limits) sandbox.Limits {
	return sandbox.Limits{CPU: l.Time, Wall: WithWall(l).Wall, Memory: l.Memory, Output: l.Output}
}

// boxShape is the part of a run's limits that is fixed when its box is made.
type boxShape struct {
	memory, scratch int64
	fifoDir, shell  string
	warm            bool
}

// Boxed returns the program as slots know it, with scratch space for its output and for the files put there.
func (p *Program) Boxed(l problem.Limits, put int64) *slots.Program {
	return p.boxed(l, put, boxShape{})
}

// BoxedWarm is Boxed for runs whose time nobody will see, and that talk to no other program.
func (p *Program) BoxedWarm(l problem.Limits, put int64, allowed Start) *slots.Program {
	return p.boxed(l, put, boxShape{warm: p.StartsWarm(allowed) && p.helperDir.Load() != nil})
}

// BoxedWithFIFOs is Boxed for a party to a communication; see [slots.Program].
func (p *Program) BoxedWithFIFOs(l problem.Limits, put int64, fifoDir string) *slots.Program {
	return p.boxed(l, put, boxShape{fifoDir: fifoDir})
}

// BoxedInShell is Boxed for a program that a script starts, having got its command as arguments.
func (p *Program) BoxedInShell(l problem.Limits, put int64, script string) *slots.Program {
	return p.boxed(l, put, boxShape{shell: script})
}

func (p *Program) boxed(l problem.Limits, put int64, shape boxShape) *slots.Program {
	if p.Outputs != nil {
		return nil
	}
	const step = 64 << 20 // so that cases of different sizes can share a box
	shape.memory, shape.scratch = l.Memory, max(l.Output, step)+(put+step-1)/step*step
	boxed, _ := p.boxes.Get(shape, func() (*slots.Program, error) { // it cannot fail
		spec := p.Built.Spec(shape.memory)
		if shape.warm {
			spec = p.Built.WarmSpec(shape.memory, *p.helperDir.Load())
		}
		if shape.shell != "" {
			spec.Argv, spec.Forks = append([]string{"/bin/sh", "-c", shape.shell, "sh"}, spec.Argv...), true
		}
		spec.Scratch, spec.ReadOnly = shape.scratch, p.readOnly
		return &slots.Program{Spec: spec, Owner: p.owner, FIFODir: shape.fifoDir}, nil
	})
	return boxed
}
