package report

import (
	"fmt"
	"slices"

	"example.com/cpjudge/judge/internal/timing"
	"example.com/cpjudge/runner/problem"
)

// Advice prints each submission's slowest case, and the limits that follow.
func (v Timing) Advice(a *timing.Advice) {
	v.notes(a.LeftOut)
	width := widest(a.Bounds, func(b *timing.Bound) string { return b.Program.Name })
	width = min(width, max(10, v.width-42))
	v.parts([]Styled{v.bold(v.Problem.ID), "the slowest case of each submission"})
	for _, b := range a.Bounds {
		if b.Failure != nil {
			v.notTimed(&b.Subject, b.Program.Name)
			continue
		}
		if b.Want == problem.AC {
			v.warnUnchecked(&b.Subject)
		}
		label, cpu, rest := "accepted", Duration(b.CPU), b.Case
		if b.Want == problem.TLE {
			label = "too slow"
		} else if b.Partial {
			label = "in part "
		}
		if b.Stopped {
			cpu = "> " + cpu
		}
		if factor := number(b.Factor); factor != "1" {
			rest = "÷ " + factor + "  " + rest
		}
		v.Linef("  %s %s %9s %s", v.tint(b.Want, label), endColumn(b.Program.Name, width), cpu, fit(rest, max(10, v.width-width-23)))
	}
	v.Linef("")
	v.limitRange(a)
	if slices.ContainsFunc(a.Bounds, func(b *timing.Bound) bool { return b.Partial }) {
		v.paragraph("  ", "a partly accepted submission counts on the cases that decide its score")
	}
}

// endColumn is column for a path, whose end says the most.
func endColumn(path string, width int) Styled {
	runes := []rune(path)
	for cut := 1; widthOf(path) > width; cut++ {
		path = "…" + string(runes[cut:])
	}
	return column(path, width)
}

func (v Timing) limitRange(a *timing.Advice) {
	low := fmt.Sprintf("from %s, every accepted submission has %v× the time it needs", limitText(a.Low), timing.Room)
	high := fmt.Sprintf("up to %s, every too-slow one needs %v× the limit or more", limitText(a.High), timing.Margin)
	span := limitText(a.Low) + " to " + limitText(a.High)
	switch {
	case a.Low == 0:
		v.Linef("%s", v.bold("no limit to suggest: no accepted submission passed"))
		return
	case a.High != 0 && a.High < a.Low:
		v.Linef("%s", v.bold("no time limit separates the accepted submissions from the too-slow ones"))
		v.paragraph("  ", low+"\n"+high+"\nadd harder cases, or file the submissions nearest the gap elsewhere")
		return
	case a.High == 0:
		span, high = limitText(a.Low)+" and up", "no too-slow submission sets an upper end"
	case a.Open:
		span += " or more"
	}
	if a.Suggested == 0 {
		v.Linef("%s", v.bold("no limit to suggest: "+Count(a.Untimed(), "submission")+" could not be timed"))
		v.paragraph("  ", "the others allow "+span)
		return
	}
	parts := []Styled{v.bold("suggested limit " + limitText(a.Suggested)), Styled("range " + span)}
	if now := v.Problem.Limits.Time; now > 0 {
		parts = append(parts, Styled("now "+limitText(now)))
	}
	v.parts(parts)
	v.paragraph("  ", low+"\n"+high)
}
