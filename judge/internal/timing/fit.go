package timing

import (
	"math"
	"time"

	"example.com/cpjudge/judge/internal/lists"
)

const (
	minPoints   = 4
	maxExponent = 12
	// Steep is the exponent past which a power cannot be told from exponential growth.
	Steep = 4.5
	// A lower-order term must leave the leading one leadingShare of the longest run, and a
	// power of leastLeading or more. A log factor bends a curve less.
	leadingShare, leastLeading = 0.35, 1.4
	// significance is the F statistic that one more free parameter must reach.
	significance = 15
	// roughScatter is the relative error past which a power describes the points poorly.
	roughScatter = 0.12
	// memoryJitter is how much the peak of one program varies.
	memoryJitter = 3 << 19
)

// Point is a program's use at one size.
type Point struct {
	Size   int
	Bytes  int64 // of the input
	CPU    time.Duration
	Memory int64
}

// Fit is the power of the size that a cost grows with.
type Fit struct {
	Exponent float64
	// Lower is the share of the longest run that a lower-order term explains, such as reading the input.
	Lower float64
	Rough bool // the points lie far from the curve
	// misfit is the sum of the squares of the relative errors.
	misfit float64
}

// curve is the model cost = a·(size^k − origin^k) + b·lower, with a > 0 and b ≥ 0.
type curve struct {
	points      []Point
	cost, lower func(Point) float64 // lower may be nil
	origin      int
	// overhead was taken off the costs, but its noise was not: errors are relative to their sum.
	overhead float64
}

// at finds a and b for one exponent, by least squares.
func (c curve) at(k float64) Fit {
	top := c.points[len(c.points)-1]
	power := func(size int) float64 { return math.Exp(k * math.Log(float64(size)/float64(top.Size))) }
	origin := power(c.origin)
	var uu, uv, vv, uy, vy, yy, v float64
	for _, p := range c.points {
		whole := c.cost(p) + c.overhead
		u := (power(p.Size) - origin) / whole
		y := c.cost(p) / whole
		if c.lower != nil {
			v = c.lower(p) / whole
		}
		uu, uv, vv, uy, vy, yy = uu+u*u, uv+u*v, vv+v*v, uy+u*y, vy+v*y, yy+y*y
	}
	a, b := uy/uu, 0.0
	if det := uu*vv - uv*uv; det > 1e-9*uu*vv {
		a, b = (uy*vv-vy*uv)/det, (vy*uu-uy*uv)/det
	}
	fit := Fit{Exponent: k, Lower: b * v * (c.cost(top) + c.overhead) / c.cost(top), misfit: max(0, yy-a*uy-b*vy)}
	if a <= 0 || b < 0 || fit.Lower > 1-leadingShare {
		fit.misfit = math.Inf(1)
	}
	fit.Rough = math.Sqrt(fit.misfit/float64(len(c.points))) > roughScatter
	return fit
}

// best tries the exponents from the least on, in so many steps to a whole power.
func (c curve) best(least, steps float64) Fit {
	best := Fit{misfit: math.Inf(1)}
	for i := math.Ceil(least * steps); i <= maxExponent*steps; i++ {
		best = better(best, c.at(i/steps))
	}
	return best
}

// better prefers the first of two fits that are as good.
func better(a, b Fit) Fit {
	if b.misfit < a.misfit {
		return b
	}
	return a
}

// audible is the least time above start-up that is not lost in its jitter.
func audible(startUp time.Duration) time.Duration { return time.Millisecond/2 + startUp/4 }

// aboveStartUp returns the points whose time is audible, given that of the smallest size.
func aboveStartUp(base Point, points []Point) []Point {
	return lists.Filter(points, func(p Point) bool { return p.CPU-base.CPU >= audible(base.CPU) })
}

// fitTime takes the smallest size's time off the others. It returns nil if too little is left.
func fitTime(base Point, points []Point) *Fit {
	points = aboveStartUp(base, points)
	n := len(points)
	if n < minPoints || points[n-1].CPU-base.CPU < 5*audible(base.CPU) {
		return nil
	}
	all := curve{
		points: points, origin: base.Size, overhead: float64(base.CPU + time.Millisecond),
		cost: func(p Point) float64 { return float64(p.CPU - base.CPU) },
	}
	largest := all
	largest.points = points[max(0, n-fitSizes):]
	lone, loneMisfit := largest.best(0.1, 100), all.best(0.1, 100).misfit
	if n <= minPoints+1 {
		return &lone
	}
	// The small sizes, which drag a lone power down, are what fixes a lower-order term.
	whole, free := Fit{misfit: math.Inf(1)}, Fit{misfit: math.Inf(1)}
	for _, all.lower = range []func(Point) float64{
		func(p Point) float64 { return float64(p.Size - base.Size) },
		func(p Point) float64 { return float64(p.Bytes - base.Bytes) },
	} {
		least := max(leastLeading, lone.Exponent)
		whole, free = better(whole, all.best(least, 1)), better(free, all.best(least, 100))
	}
	// Two terms can trade off against each other, so a fractional power has to earn its place.
	switch {
	case free.misfit*(1+significance/float64(n-3)) < min(loneMisfit, whole.misfit) && free.Lower > 0:
		return &free
	case 1.5*whole.misfit < loneMisfit && whole.Exponent-lone.Exponent < 1.25:
		return &whole
	}
	return &lone
}

// fitMemory gives the exponent 0 if memory hardly grows, and nil if it grows too little to fit.
func fitMemory(base Point, points []Point) *Fit {
	if len(points) == 0 {
		return nil
	}
	growth := points[len(points)-1].Memory - base.Memory
	points = lists.Filter(points, func(p Point) bool { return p.Memory-base.Memory >= memoryJitter })
	if growth < memoryJitter {
		return &Fit{}
	} else if growth < 2*memoryJitter || len(points) < minPoints-1 { // peaks vary less than times
		return nil
	}
	// A peak is never below the sandbox's own, so the program's floor may be lower than it looks.
	const steps, hidden = 20, 5 << 20
	best := Fit{misfit: math.Inf(1)}
	for step := range int64(steps + 1) {
		floor := base.Memory - min(base.Memory, hidden)*step/steps
		best = better(best, curve{points: points, cost: func(p Point) float64 { return float64(p.Memory - floor) }}.best(0.1, 100))
	}
	return &best
}

// predict extends the curve from the largest size measured.
func (f *Fit) predict(base, top Point, size int) time.Duration {
	times := float64(size) / float64(top.Size)
	cost := float64(top.CPU-base.CPU) * ((1-f.Lower)*math.Pow(times, f.Exponent) + f.Lower*times)
	return base.CPU + time.Duration(min(cost, math.MaxInt64/2))
}
