package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/timing"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

const slowestShown = 5

// Timing shows what judge time measured.
type Timing struct {
	*Printer
	Problem *problem.Problem
	Assumed []string // the bounds that its description lacks
	// Again returns the command that judges a program on one of the problem's cases.
	Again func(program *runner.Program, name string) string
}

// subject prints a program's heading, and its failure if it has one. It reports whether there are figures to follow.
func (v Timing) subject(s *timing.Subject) bool {
	limits := s.Program.Limits(v.Problem.Limits)
	heading := []Styled{v.bold(v.Problem.ID), Styled(Escape(s.Program.Name)), Styled(Escape(s.Program.LanguageName())), Styled(limitsText(limits.Time, limits.Memory))}
	v.parts(append(heading, setNote(v.Problem)...))
	if s.Failure != nil {
		v.notTimed(s, "not timed")
	} else {
		v.warnUnchecked(s)
	}
	return s.Failure == nil
}

func (v Timing) warnUnchecked(s *timing.Subject) {
	if s.Unchecked {
		v.Warnf("%s: some outputs were not checked, for want of an answer", s.Program.Name)
	}
}

func (v Timing) notTimed(s *timing.Subject, label string) {
	f := s.Failure
	if f.Case != "" {
		label += ": fails on " + f.Case
	}
	v.Linef("  %s %s", v.verdictColumn(f.Verdict), label)
	v.paragraph(indent, strings.Join(ends(f.Message, 12, 4), "\n"))
	if f.Verdict == problem.JE {
		v.paragraph(indent, "the problem or the judge is at fault, not the submission")
	}
	if again := v.Again(s.Program, f.Case); again != "" {
		v.Linef("%sagain: %s", Styled(indent), Styled(again))
	}
}

// Measurement prints each program's figures, and then how they compare.
func (v Timing) Measurement(m *timing.Measurement) {
	for i, t := range m.Timings {
		if i > 0 {
			v.Linef("")
		}
		if v.subject(&t.Subject) {
			v.figures(t)
		}
	}
	passing := m.Passing()
	if len(passing) == 0 {
		return
	}
	ending := "until the time budget ended"
	if m.Settled {
		ending = "until the figures settled"
	} else if m.Rounds == timing.MaxRounds {
		ending = "the most that are made"
	}
	v.Linef("\n%s", v.dim(fmt.Sprintf("%s after a warm-up, %s", Count(m.Rounds, "round"), ending)))
	for _, t := range passing[1:] {
		if name, first := t.Program.Name, passing[0].Program.Name; m.Rounds < timing.MinRounds {
			v.paragraph("", fmt.Sprintf("%s took %.3g× the time of %s, in too few rounds to tell a clear difference", name, t.Ratio.Median, first))
		} else {
			v.ratio(name, first, t.Ratio)
		}
	}
	if m.Rounds < timing.MinRounds {
		v.Warnf("too few rounds to trust; raise --for, or choose fewer cases with --case")
	} else if m.Noisy {
		v.Warnf("the machine is too noisy to tell small differences; let it go idle")
	}
}

func (v Timing) figures(t *timing.Timing) {
	spread := "unknown"
	if len(t.Total) > 1 {
		spread = fmt.Sprintf("%.1f%%", 100*t.Total.Spread())
	}
	v.Linef("  median %s · min %s · spread %s · peak memory %s", v.bold(Duration(t.Total.Median())), Duration(t.Total.Min()), spread, Size(t.Memory))
	note := "CPU time of " + Count(len(t.Cases), "case")
	if len(t.Cases) > 1 {
		note += " together"
	}
	if t.StartUp > 0 {
		note += fmt.Sprintf("; %s start-up is %s of each", t.Program.LanguageName(), Duration(t.StartUp))
	}
	v.Linef("  %s", v.dim(note))

	cases := slices.Clone(t.Cases)
	slices.SortStableFunc(cases, func(a, b timing.CaseTiming) int { return cmp.Compare(b.CPU.Median(), a.CPU.Median()) })
	cases = cases[:min(len(cases), slowestShown)]
	width := min(v.width/3, widest(cases, func(c timing.CaseTiming) string { return c.Name }))
	limit := t.Program.Limits(v.Problem.Limits).Time
	for _, c := range cases {
		share := float64(c.CPU.Median()) / float64(limit)
		v.Linef("  %s %8s %s %4.1f%% of %s", column(c.Name, width), Duration(c.CPU.Median()), v.limitBar(share, min(30, v.width-width-30)), 100*share, limitText(limit))
	}
}

// limitBar draws a share of the time limit, to an eighth of a column.
func (v Timing) limitBar(share float64, width int) Styled {
	width = max(width, 5)
	eighths := max(1, int(math.Round(min(share, 1)*float64(8*width))))
	bar := strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
	verdict := problem.AC
	if share*timing.Room > 1 {
		verdict = problem.TLE
	}
	return v.tint(verdict, bar) + v.dim(strings.Repeat("·", width-(eighths+7)/8))
}

func (v Timing) ratio(name, first string, r *timing.Ratio) {
	answer := fmt.Sprintf("no clear difference between %s and %s", name, first)
	if r.Clear && r.Median > 1 {
		answer = fmt.Sprintf("%s is %.2f× slower than %s", name, r.Median, first)
	} else if r.Clear {
		answer = fmt.Sprintf("%s is %.2f× faster than %s", name, 1/r.Median, first)
	}
	for _, line := range Wrap(answer, v.width) {
		v.Linef("%s", v.bold(line))
	}
	v.Linef("  time ratio %.3g, from %.3g to %.3g with %.0f%% confidence", r.Median, r.Low, r.High, 100*r.Confidence)
}

// limitText shows a time limit as --time-limit takes it.
func limitText(limit time.Duration) string {
	if limit < time.Second {
		return number(record.Milliseconds(limit)) + " ms"
	}
	return number(limit.Seconds()) + " s"
}
