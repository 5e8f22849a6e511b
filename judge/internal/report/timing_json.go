package report

import (
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/timing"
	"example.com/cpjudge/runner/problem"
)

// TimingDocument is the JSON of judge time.
type TimingDocument struct {
	record.Header
	Problem string        `json:"problem"`
	Timings []timingEntry `json:"timings"`
	Ratio   *timing.Ratio `json:"ratio,omitempty"` // for two sources
	*roundsEntry
	Limit *limitEntry `json:"limit,omitempty"`

	isInconclusive bool
}

type roundsEntry struct {
	Rounds  int  `json:"rounds"`
	Settled bool `json:"settled"`
	Noisy   bool `json:"noisy"`
}

type timingEntry struct {
	Submission string          `json:"submission"`
	Language   string          `json:"language"`
	Verdict    problem.Verdict `json:"verdict"`
	Case       string          `json:"case,omitempty"` // that failed, or that bounds the limit
	Message    string          `json:"message,omitempty"`
	Median     *float64        `json:"median_ms"` // null for a source that failed
	*figuresEntry
	*growthEntry
	*boundEntry
}

type figuresEntry struct {
	Min       float64       `json:"min_ms"`
	Spread    float64       `json:"spread"`
	MemoryKiB int64         `json:"memory_kib"`
	StartUp   *float64      `json:"startup_ms"`
	Ratio     *timing.Ratio `json:"ratio,omitempty"`
	Cases     []pointEntry  `json:"cases"`
}

// pointEntry is the use on a named case, or at a size.
type pointEntry struct {
	Name      string  `json:"name,omitempty"`
	Size      int     `json:"size,omitempty"`
	CPU       float64 `json:"cpu_ms"`
	MemoryKiB int64   `json:"memory_kib"`
}

type growthEntry struct {
	Exponent       *float64     `json:"exponent"`
	MemoryExponent *float64     `json:"memory_exponent"`
	Predicted      *float64     `json:"predicted_ms"`
	Notes          []string     `json:"notes,omitempty"`
	Stopped        string       `json:"stopped,omitempty"`
	Within         *bool        `json:"within_limit"`
	Measured       bool         `json:"measured"`
	Points         []pointEntry `json:"points"`
}

type boundEntry struct {
	Expected problem.Verdict `json:"expected"`
	Factor   float64         `json:"time_factor"`
	AtLeast  bool            `json:"at_least"`
}

type limitEntry struct {
	Low       *float64 `json:"low_ms"`
	High      *float64 `json:"high_ms"`
	Suggested *float64 `json:"suggested_ms"`
	LeftOut   []string `json:"left_out,omitempty"`
}

// msOrNull is null for a time that is not known.
func msOrNull(d time.Duration) *float64 {
	if d == 0 {
		return nil
	}
	return new(record.Milliseconds(d))
}

// add appends a program's entry. figures fills it in, unless the program failed.
func (d *TimingDocument) add(s *timing.Subject, figures func(*timingEntry)) {
	e := timingEntry{Submission: s.Program.Name, Language: s.Program.Language.ID, Verdict: s.Verdict()}
	if s.Failure != nil {
		e.Case, e.Message = s.Failure.Case, s.Failure.Message
	} else {
		figures(&e)
	}
	d.Timings = append(d.Timings, e)
}

// Verdicts returns the verdict of each program.
func (d *TimingDocument) Verdicts() []problem.Verdict {
	return lists.Map(d.Timings, func(e timingEntry) problem.Verdict { return e.Verdict })
}

// IsInconclusive reports whether a question was left open, for want of a submission or of the largest input.
func (d *TimingDocument) IsInconclusive() bool { return d.isInconclusive }

// AddMeasurement describes repeated timing.
func (d *TimingDocument) AddMeasurement(m *timing.Measurement) {
	d.roundsEntry = &roundsEntry{m.Rounds, m.Settled, m.Noisy}
	for _, t := range m.Timings {
		d.add(&t.Subject, func(e *timingEntry) {
			e.Median = new(record.Milliseconds(t.Total.Median()))
			e.figuresEntry = &figuresEntry{
				Min: record.Milliseconds(t.Total.Min()), Spread: t.Total.Spread(), MemoryKiB: t.Memory >> 10,
				StartUp: msOrNull(t.StartUp), Ratio: t.Ratio,
			}
			for _, c := range t.Cases {
				e.Cases = append(e.Cases, pointEntry{c.Name, 0, record.Milliseconds(c.CPU.Median()), c.Memory >> 10})
			}
		})
	}
	if len(m.Timings) == 2 {
		d.Ratio = m.Timings[1].Ratio
	}
}

// AddGrowths describes fitted growth.
func (d *TimingDocument) AddGrowths(growths []*timing.Growth) {
	for _, g := range growths {
		d.add(&g.Subject, func(e *timingEntry) {
			e.Median = new(record.Milliseconds(g.Median))
			e.growthEntry = &growthEntry{Stopped: g.Stopped, Measured: g.Largest.Measured}
			e.Verdict, e.Predicted, e.Within = g.Verdict(), msOrNull(g.Largest.CPU), g.Largest.Within
			if g.Time != nil {
				e.Exponent, e.Notes = &g.Time.Exponent, caveats(g.Time)
			} else {
				e.Notes = []string{"the runs are too short to fit"}
			}
			if sizes := sizesText(g.Largest); sizes != "" {
				e.Notes = append(e.Notes, "the largest input has "+sizes)
			}
			if g.Largest.Unmade != "" {
				d.isInconclusive = true
				e.Notes = append(e.Notes, "max_size was not run: "+g.Largest.Unmade)
			}
			if g.Memory != nil {
				e.MemoryExponent = &g.Memory.Exponent
			}
			for _, p := range append([]timing.Point{g.Base}, g.Points...) {
				e.Points = append(e.Points, pointEntry{Size: p.Size, CPU: record.Milliseconds(p.CPU), MemoryKiB: p.Memory >> 10})
			}
		})
	}
}

// AddAdvice describes a range of limits.
func (d *TimingDocument) AddAdvice(a *timing.Advice) {
	d.Limit = &limitEntry{msOrNull(a.Low), msOrNull(a.High), msOrNull(a.Suggested), a.LeftOut}
	d.isInconclusive = a.LeftOut != nil
	for _, b := range a.Bounds {
		d.add(&b.Subject, func(e *timingEntry) {
			e.Case, e.Median, e.boundEntry = b.Case, new(record.Milliseconds(b.CPU)), &boundEntry{b.Want, b.Factor, b.Stopped}
			if b.Want == problem.TLE {
				e.Verdict = problem.SKIP // timed, and not judged
			}
		})
	}
}
