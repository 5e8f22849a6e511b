package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/timing"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// Growths prints each program's plot, exponents and prediction.
func (v Timing) Growths(growths []*timing.Growth) {
	v.described(v.Problem, v.Assumed)
	v.unread(v.Problem)
	for i, g := range growths {
		if i > 0 {
			v.Linef("")
		}
		if v.subject(&g.Subject) {
			v.growth(g)
		} else if !v.knowsLargest() && g.Failure.Case != "" {
			v.paragraph(indent, "if that is larger than the problem allows, give --max-size")
		}
	}
}

func (v Timing) growth(g *timing.Growth) {
	top := g.Top()
	if g.Time != nil {
		v.plot(g)
	}
	if g.Stopped != "" {
		v.paragraph("  ", fmt.Sprintf("stopped at size %d: %s", top.Size, g.Stopped))
	}
	if g.Time == nil {
		v.Linef("time    %s: %s at size %d, and %s at size %d", v.bold("too short to fit"), Duration(g.Base.CPU), g.Base.Size, Duration(top.CPU), top.Size)
		advice := "for larger sizes, raise --for"
		if g.Stopped == "" {
			advice = "if the generator and the source allow larger sizes, raise --max-size"
		}
		v.paragraph("        ", advice)
	} else {
		v.Linef("time    grows as %s", v.bold(fmt.Sprintf("n^%.2f", g.Time.Exponent)))
		v.paragraph("        ", strings.Join(caveats(g.Time), "\n"))
	}
	memory := fmt.Sprintf("from %s to %s", Size(g.Base.Memory), Size(top.Memory))
	switch {
	case g.Memory == nil:
		v.Linef("memory  grows too little to fit, %s", memory)
	case g.Memory.Exponent == 0:
		v.Linef("memory  %s at these sizes, %s", v.bold("flat"), memory)
	case g.Memory.Rough:
		v.Linef("memory  grows unevenly, roughly as %s, %s", v.bold(fmt.Sprintf("n^%.1f", g.Memory.Exponent)), memory)
	default:
		v.Linef("memory  grows as %s, %s", v.bold(fmt.Sprintf("n^%.2f", g.Memory.Exponent)), memory)
	}
	v.largest(g)
}

// caveats says what an exponent may stand for, and how far to trust it.
func caveats(fit *timing.Fit) (lines []string) {
	powers := []string{"1", "n", "n²", "n³", "n⁴", "n⁵"}
	switch k, whole := fit.Exponent, int(math.Round(fit.Exponent)); {
	case k > timing.Steep:
		lines = append(lines, "so steep a power cannot be told from exponential growth")
	case k < 0.75:
		lines = append(lines, "less than linear: a root of n cannot be told from a power of log n")
	case math.Abs(k-float64(whole)) <= 0.25:
		lines = append(lines, fmt.Sprintf("like %s, which timing cannot tell from %[1]s log n", powers[whole]))
	case k > float64(whole): // the machine only ever adds to a power
		const rising = "like %s with a factor that rises slowly, such as log n or cache misses, " +
			"which timing cannot tell from %[1]s√n"
		lines = append(lines, fmt.Sprintf(rising, powers[whole]))
	default:
		lines = append(lines, fmt.Sprintf("between %s and %s: timing cannot tell %[1]s√n from %[1]s with log factors or cache misses, or from a mix of the two", powers[int(k)], powers[int(k)+1]))
	}
	if fit.Lower >= 0.05 {
		lines = append(lines, fmt.Sprintf("%.0f%% of the longest run is of a lower order, such as reading input", 100*fit.Lower))
	}
	if fit.Rough {
		lines = append(lines, "the points lie far from any power, so take this as rough")
	}
	return lines
}

// knowsLargest reports whether the problem states its largest size, or has a description to tell it.
func (v Timing) knowsLargest() bool { return v.Problem.MaxSize != 0 || v.Problem.Generator == nil }

// largest says how the program fares at max_size.
func (v Timing) largest(g *timing.Growth) {
	at, limit := g.Largest, limitText(g.Program.Limits(v.Problem.Limits).Time)
	if !v.knowsLargest() {
		v.Linef("%s", v.dim("to predict the time at the largest size, set max_size or give --max-size"))
		return
	}
	where := fmt.Sprint("at max_size ", v.Problem.LargestSize())
	if sizes := sizesText(at); sizes != "" {
		where += " (" + sizes + ")"
	}
	if at.Within == nil {
		v.paragraph("", fmt.Sprintf("%s: cannot tell whether it is within the limit of %s: %s", where, limit, at.Unmade))
		return
	}
	text, how, outcome := Duration(at.CPU), "predicted", v.tint(problem.TLE, "over")
	if at.CPU > 24*time.Hour {
		text = "more than a day"
	} else if at.CPU > time.Minute {
		text = at.CPU.Round(time.Second).String()
	}
	if at.Stopped {
		text = "> " + text
	}
	if at.Measured {
		how = "measured"
	} else if g.Time.Exponent > timing.Steep {
		how = "or far more"
	}
	if *at.Within {
		outcome = v.tint(problem.AC, "within")
	}
	v.Linef("%s: %s %s, %s the limit of %s", where, v.bold(text), how, outcome, limit)
}

// sizesText names the counts and lengths of the largest input, if a description makes it.
func sizesText(at timing.Largest) string {
	sizes := lists.Map(at.Sizes, func(size input.Size) string { return fmt.Sprint(size.Name, " = ", size.Value) })
	return strings.Join(sizes, ", ")
}

// plot draws time against size on logarithmic axes, where a power is a straight line.
func (v Timing) plot(g *timing.Growth) {
	const rows = 8
	columns, points := max(16, min(48, v.width-16)), g.Fitted()
	times := lists.Map(points, func(p timing.Point) time.Duration { return p.CPU - g.Base.CPU })
	least, most, first, last := slices.Min(times), slices.Max(times), points[0].Size, points[len(points)-1].Size
	place := func(x, from, to float64, cells int) int {
		return int(math.Round(math.Log(x/from) / max(math.Log(to/from), 1e-9) * float64(cells-1)))
	}
	labels := map[int]string{0: Duration(least), rows - 1: Duration(most)}
	v.Linef("  %s", v.dim(fmt.Sprintf("CPU time less %s of start-up, against size n (log scales)", Duration(g.Base.CPU))))
	for row := rows - 1; row >= 0; row-- {
		line := []rune(strings.Repeat(" ", columns))
		for i, p := range points {
			if place(float64(times[i]), float64(least), float64(most), rows) == row {
				line[place(float64(p.Size), float64(first), float64(last), columns)] = '●'
			}
		}
		v.Linef("  %8s │ %s", labels[row], string(line))
	}
	v.Linef("  %8s └%s", "", strings.Repeat("─", columns+1))
	v.Linef("  %8s   %-*d%d", "", columns-len(strconv.Itoa(last)), first, last)
}
