package timing

import (
	"math"
	"slices"
	"time"
)

const (
	minPoints   = 4
	maxExponent = 12
	// A lower-order term is believed if it divides the misfit by curvatureGain, and leaves
	// the leading term leadingShare of the longest run. Cache effects bend a curve less.
	curvatureGain = 4
	leadingShare  = 0.4
	// roughScatter is the relative error past which a power describes the points poorly.
	roughScatter = 0.15
	// FlatMemory is the growth in bytes that is too little to count.
	FlatMemory = 1 << 20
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

// power fits costs[i] = a·(size^k − origin^k) + b·lower[i], with a > 0 and b ≥ 0,
// by least relative squares: k by search, a and b directly. lower may be nil.
func power(points []Point, costs, lower []float64, origin int) Fit {
	best, last := Fit{misfit: math.Inf(1)}, len(points)-1
	top := float64(points[last].Size)
	for hundredths := 1; hundredths <= 100*maxExponent; hundredths++ {
		k := float64(hundredths) / 100
		var uu, uv, vv, su, sv, v float64
		for i, p := range points {
			u := (math.Pow(float64(p.Size)/top, k) - math.Pow(float64(origin)/top, k)) / costs[i]
			if lower != nil {
				v = lower[i] / costs[i]
			}
			uu, uv, vv, su, sv = uu+u*u, uv+u*v, vv+v*v, su+u, sv+v
		}
		a, b := su/uu, 0.0
		if det := uu*vv - uv*uv; det > 1e-9*uu*vv {
			a, b = (su*vv-sv*uv)/det, (sv*uu-su*uv)/det
		}
		if misfit := max(0, float64(len(points))-a*su-b*sv); a > 0 && b >= 0 && misfit < best.misfit {
			best = Fit{Exponent: k, Lower: b * v, misfit: misfit}
		}
	}
	best.Rough = math.Sqrt(best.misfit/float64(len(points))) > roughScatter
	return best
}

func each(points []Point, value func(Point) float64) []float64 {
	values := make([]float64, len(points))
	for i, p := range points {
		values[i] = value(p)
	}
	return values
}

// audible is the least time above start-up that is not lost in its jitter.
func audible(startUp time.Duration) time.Duration { return (time.Millisecond + startUp) / 2 }

// aboveStartUp returns the points whose time is audible, given that of the smallest size.
func aboveStartUp(base Point, points []Point) []Point {
	return slices.DeleteFunc(slices.Clone(points), func(p Point) bool { return p.CPU-base.CPU < audible(base.CPU) })
}

// fitTime takes the smallest size's time off the others. It returns nil if too little is left.
func fitTime(base Point, points []Point) *Fit {
	points = aboveStartUp(base, points)
	if len(points) < minPoints || points[len(points)-1].CPU-base.CPU < 3*audible(base.CPU) {
		return nil
	}
	costs := each(points, func(p Point) float64 { return float64(p.CPU - base.CPU) })
	plain := power(points, costs, nil, base.Size)
	best := plain
	for _, lower := range [][]float64{
		each(points, func(p Point) float64 { return float64(p.Size - base.Size) }),
		each(points, func(p Point) float64 { return float64(p.Bytes - base.Bytes) }),
	} {
		fit := power(points, costs, lower, base.Size)
		steeper := fit.Exponent > plain.Exponent && fit.Lower <= 1-leadingShare
		if len(points) > minPoints+1 && steeper && fit.misfit < min(best.misfit, plain.misfit/curvatureGain) {
			best = fit
		}
	}
	return &best
}

// fitMemory gives the exponent 0 if memory hardly grows, and nil if it grows at too few sizes.
func fitMemory(base Point, points []Point) *Fit {
	if len(points) == 0 {
		return nil
	} else if points[len(points)-1].Memory-base.Memory < FlatMemory {
		return &Fit{}
	}
	points = slices.DeleteFunc(slices.Clone(points), func(p Point) bool { return p.Memory-base.Memory < FlatMemory/2 })
	if len(points) < minPoints {
		return nil
	}
	// A peak is never below the sandbox's own, so the program's floor may be lower than it looks.
	const steps, hidden = 10, 3 << 20
	best := Fit{misfit: math.Inf(1)}
	for step := range int64(steps + 1) {
		floor := base.Memory - min(base.Memory, hidden)*step/steps
		if fit := power(points, each(points, func(p Point) float64 { return float64(p.Memory - floor) }), nil, 0); fit.misfit < best.misfit {
			best = fit
		}
	}
	return &best
}

// predict extends the curve from the largest size measured.
func (f *Fit) predict(base, top Point, size int) time.Duration {
	times := float64(size) / float64(top.Size)
	cost := float64(top.CPU-base.CPU) * ((1-f.Lower)*math.Pow(times, f.Exponent) + f.Lower*times)
	return base.CPU + time.Duration(min(cost, math.MaxInt64/2))
}
