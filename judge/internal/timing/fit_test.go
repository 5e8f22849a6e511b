package timing

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// sample returns points as a ladder leaves them, for a cost in milliseconds at a share of the largest size.
func sample(random *rand.Rand, startUp time.Duration, cost func(x float64) float64, inputPower float64) (base Point, points []Point) {
	const top = 1 << 16
	at := func(size int) Point {
		x := float64(size) / top
		var times Samples
		for range 5 {
			times = append(times, disturbed(random, startUp+scale(ms, cost(x)), 0.03))
		}
		return Point{Size: size, Bytes: int64(1e7 * math.Pow(x, inputPower)), CPU: quantile(times, 0.25)}
	}
	for size := 8; size <= top/sizeSpan; size *= 2 {
		points = append(points, at(size))
	}
	for i := fitSizes - 1; i >= 0; i-- {
		points = append(points, at(int(top/math.Pow(sizeSpan, float64(i)/fitSizes))))
	}
	return at(4), points
}

func TestTimeExponents(t *testing.T) {
	for _, c := range []struct {
		name             string
		want, inputPower float64
		cost             func(x float64) float64
	}{
		{"linear", 1, 1, func(x float64) float64 { return 300 * x }},
		{"n log n", 1, 1, func(x float64) float64 { return 20 * x * math.Log2(x*65536) }},
		{"n√n", 1.5, 1, func(x float64) float64 { return 300 * x * math.Sqrt(x) }},
		{"quadratic", 2, 1, func(x float64) float64 { return 300 * x * x }},
		{"cubic", 3, 1, func(x float64) float64 { return 300 * x * x * x }},
		{"quadratic behind reading", 2, 1, func(x float64) float64 { return 100*x + 200*x*x }},
		{"cubic behind reading", 3, 1, func(x float64) float64 { return 60*x + 240*x*x*x }},
		{"cubic behind a matrix", 3, 2, func(x float64) float64 { return 30*x*x + 270*x*x*x }},
	} {
		for _, startUp := range []time.Duration{ms / 2, 40 * ms} {
			random, missed := rand.New(rand.NewPCG(3, 4)), 0
			for range 10 {
				if fit := fitTime(sample(random, startUp, c.cost, c.inputPower)); fit == nil || math.Abs(fit.Exponent-c.want) > 0.25 {
					t.Logf("%s: %+v", c.name, fit)
					missed++
				}
			}
			if missed > 1 {
				t.Errorf("%s, start-up %v: missed in %d of 10", c.name, startUp, missed)
			}
		}
	}
}

func TestShortRunsAreNotFitted(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for startUp, most := range map[time.Duration]float64{ms / 2: 1, 60 * ms: 20} {
		if fit := fitTime(sample(random, startUp, func(x float64) float64 { return most * x }, 1)); fit != nil {
			t.Errorf("%v ms over a start-up of %v: %+v", most, startUp, fit)
		}
	}
}

func TestPrediction(t *testing.T) {
	got := (&Fit{Exponent: 2, Lower: 0.25}).predict(Point{CPU: 5 * ms}, Point{Size: 1000, CPU: 105 * ms}, 10_000)
	if want := (5 + 250 + 7500) * ms; (got - want).Abs() > ms {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := (&Fit{Exponent: maxExponent}).predict(Point{}, Point{Size: 20, CPU: time.Second}, 1e9); got < 1000*time.Hour {
		t.Errorf("an endless run overflows to %v", got)
	}
}

func TestMemoryExponents(t *testing.T) {
	for _, own := range []float64{0.7, 9} { // MiB; the sandbox's 3.5 hide the first
		for _, want := range []float64{0, 1, 2} {
			base, points := sample(rand.New(rand.NewPCG(7, 8)), ms, math.Sqrt, 1)
			peak := func(p Point) int64 { return int64(max(3.5, own+16*math.Pow(float64(p.Size)/65536, want)) * (1 << 20)) }
			base.Memory = peak(base)
			for i, p := range points {
				points[i].Memory = peak(p)
			}
			if fit := fitMemory(base, points); fit == nil || math.Abs(fit.Exponent-want) > 0.1 {
				t.Errorf("floor %v MiB, exponent %v: %+v", own, want, fit)
			}
		}
	}
}

func TestSizesStopRising(t *testing.T) {
	for name, cost := range map[string]func(n float64) float64{
		"linear":      func(n float64) float64 { return 50 * n },
		"cubic":       func(n float64) float64 { return n * n * n },
		"exponential": math.Exp2,
	} {
		at := func(size int) Point { return Point{Size: size, CPU: ms + time.Duration(cost(float64(size)))} }
		below, top := at(4), at(4)
		for size := 0; ; below, top = top, at(size) {
			if size = nextSize(at(4), below, top, 300*ms, math.MaxInt); size == top.Size {
				break
			}
		}
		if top.CPU < 100*ms || top.CPU > 1500*ms {
			t.Errorf("%s: stopped at %+v", name, top)
		}
	}
}

func TestLimitRange(t *testing.T) {
	accepted := func(cpu time.Duration, factor float64) *Bound { return &Bound{Want: "AC", CPU: cpu, Factor: factor} }
	slow := func(cpu time.Duration, factor float64) *Bound { return &Bound{Want: "TLE", CPU: cpu, Factor: factor} }
	for i, c := range []struct {
		bounds               []*Bound
		low, high, suggested time.Duration
	}{
		{[]*Bound{accepted(100*ms, 1), accepted(900*ms, 3), slow(9000*ms, 3), slow(6000*ms, 1)}, 600 * ms, 2000 * ms, 1000 * ms},
		{[]*Bound{accepted(60*ms, 1), slow(450*ms, 1)}, 120 * ms, 300 * ms, 200 * ms},
		{[]*Bound{accepted(400*ms, 1), slow(900*ms, 1)}, 800 * ms, 600 * ms, 0},
		{[]*Bound{accepted(ms/4, 1), slow(ms/4, 1)}, ms, 1, 0},
		{[]*Bound{accepted(400*ms, 1)}, 800 * ms, 0, 5000 * ms},
	} {
		a := &Advice{}
		for _, b := range c.bounds {
			a.narrow(b)
		}
		if suggested := roundLimit(a.Low, a.High, 5*time.Second); a.Low != c.low || a.High != c.high || suggested != c.suggested {
			t.Errorf("%d: %v to %v, suggested %v", i, a.Low, a.High, suggested)
		}
	}
}
