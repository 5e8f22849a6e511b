package timing

import (
	"cmp"
	"context"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

const (
	// MaxRounds ends the timing of very quick programs that do not settle.
	MaxRounds = 1000
	// maxTurns is how often in a round the programs take turns: after every case, unless there are more.
	maxTurns = 64
	// patience is how far the default budget stretches to reach MinRounds.
	patience = time.Minute
)

// Timing is one program's figures. It has none if it has a Failure.
type Timing struct {
	Subject
	Total   Samples // over all the cases
	Cases   []CaseTiming
	Memory  int64         // the peak of any run
	StartUp time.Duration // of a trivial program in the language; zero if there is none
	Ratio   *Ratio        // over the first program that did not fail; nil for that one
}

// CaseTiming is one program's figures on one case.
type CaseTiming struct {
	Name   string
	CPU    Samples
	Memory int64
}

// Measurement is the figures of programs that took turns.
type Measurement struct {
	Timings []*Timing
	Rounds  int
	Settled bool // otherwise the budget ended it
	Noisy   bool
}

// Passing returns the timings that have figures.
func (m *Measurement) Passing() []*Timing {
	return lists.Filter(m.Timings, func(t *Timing) bool { return t.Failure == nil })
}

// Measure times the programs on the cases. With reuse, a function must also pass [runner.ReuseCase].
func (t *Timer) Measure(ctx context.Context, programs []*runner.Program, cases []problem.Case, reuse bool) (*Measurement, error) {
	cases, err := t.resolve(ctx, cases)
	if err != nil {
		return nil, err
	}
	m, start := &Measurement{}, time.Now()
	for _, program := range programs {
		timing, done := &Timing{Subject: Subject{Program: program}}, 0
		timing.Cases = lists.Map(cases, func(c problem.Case) CaseTiming { return CaseTiming{Name: c.Name} })
		m.Timings = append(m.Timings, timing)
		t.Progress("warming up %s…", program.Name)
		warmUp := runner.JudgeOptions{Cases: cases, Reuse: reuse, OnResult: func(runner.Result) {
			done++
			t.Progress("warming up %s: case %d of %d", program.Name, min(done, len(cases)), len(cases))
		}}
		if _, err := timing.judge(ctx, t.Task, warmUp); err != nil {
			return nil, err
		}
	}
	for len(m.Passing()) > 0 && !m.Settled && m.Rounds < MaxRounds {
		began := time.Now()
		if err := t.round(ctx, m, cases); err != nil {
			return nil, err
		}
		series := lists.Map(m.Passing(), func(timing *Timing) Samples { return timing.Total })
		m.Rounds, m.Settled = m.Rounds+1, len(series) > 0 && settled(series)
		budget := cmp.Or(t.Budget, DefaultBudget)
		if t.Budget == 0 && m.Rounds < MinRounds {
			budget = patience
		}
		if time.Since(start)+time.Since(began) > budget {
			break
		}
	}
	passing := m.Passing()
	for i, timing := range passing {
		m.Noisy = m.Noisy || timing.Total.noisy(len(cases))
		if i > 0 {
			timing.Ratio = new(compare(passing[0].Total, timing.Total, len(cases)))
		}
	}
	return m, t.addStartUps(ctx, passing)
}

// round runs every program once on every case. Each goes first in its turn, since
// the one that follows finds the input in the processor's cache.
func (t *Timer) round(ctx context.Context, m *Measurement, cases []problem.Case) error {
	timings := m.Passing()
	for _, timing := range timings {
		timing.Total = append(timing.Total, 0)
	}
	stride := (len(cases) + maxTurns - 1) / maxTurns
	for from := 0; from < len(cases); from += stride {
		t.Progress("timing: round %d, case %d of %d", m.Rounds+1, from+1, len(cases))
		options := runner.JudgeOptions{Cases: cases[from:min(from+stride, len(cases))]}
		for i := range timings {
			timing := timings[(i+m.Rounds+from/stride)%len(timings)]
			if timing.Failure != nil {
				continue
			}
			results, err := timing.judge(ctx, t.Task, options)
			if err != nil {
				return err
			}
			for j, result := range results {
				c := &timing.Cases[from+j]
				c.CPU, c.Memory = append(c.CPU, result.Usage.CPU), max(c.Memory, result.Usage.Memory)
				timing.Total[m.Rounds] += result.Usage.CPU
				timing.Memory = max(timing.Memory, c.Memory)
			}
		}
	}
	return nil
}
