package timing

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

const ms = time.Millisecond

// disturbed stretches a time by jitter and, now and then, by a burst of other work.
func disturbed(random *rand.Rand, d time.Duration, jitter float64) time.Duration {
	factor := math.Exp(jitter * random.NormFloat64())
	if random.IntN(10) == 0 {
		factor *= 1 + 10*jitter*random.Float64()
	}
	return scale(d, factor)
}

// clearRate is how often a comparison that stops as Measure does finds the second program slower, and faster.
func clearRate(first, second time.Duration, jitter float64) (slower, faster float64) {
	const trials = 100
	random := rand.New(rand.NewPCG(1, 2))
	for range trials {
		var a, b Samples
		for drift := 1.0; len(a) < 60 && !settled([]Samples{a, b}); drift *= math.Exp(jitter / 4 * random.NormFloat64()) {
			a, b = append(a, disturbed(random, scale(first, drift), jitter)), append(b, disturbed(random, scale(second, drift), jitter))
		}
		if r := compare(a, b, 1); r.Clear && r.Median > 1 {
			slower += 1.0 / trials
		} else if r.Clear {
			faster += 1.0 / trials
		}
	}
	return slower, faster
}

func TestCopiesDoNotDiffer(t *testing.T) {
	for _, jitter := range []float64{0.002, 0.03, 0.2} {
		// The second and third pairs have a constant bias, which no number of rounds averages away.
		for _, pair := range [][2]time.Duration{{50 * ms, 50 * ms}, {50 * ms, 51 * ms}, {400 * time.Microsecond, 440 * time.Microsecond}} {
			if slower, faster := clearRate(pair[0], pair[1], jitter); slower+faster > 0.05 {
				t.Errorf("%v with jitter %v: a difference in %.2f of the trials", pair, jitter, slower+faster)
			}
		}
	}
}

func TestGapsAreFound(t *testing.T) {
	for _, jitter := range []float64{0.002, 0.03, 0.1} {
		slower, _ := clearRate(50*ms, 60*ms, jitter)
		if _, faster := clearRate(60*ms, 50*ms, jitter); min(slower, faster) < 0.95 {
			t.Errorf("jitter %v: found slower in %.2f and faster in %.2f of the trials", jitter, slower, faster)
		}
	}
}

func TestFewRoundsAreNeverClear(t *testing.T) {
	var a, b Samples
	for rounds := 1; rounds <= MinRounds; rounds++ {
		a, b = append(a, 10*ms), append(b, 100*ms)
		if r := compare(a, b, 1); r.Clear != (rounds == MinRounds) || r.Low > 10 || r.High < 10 {
			t.Errorf("%d rounds: %+v", rounds, r)
		}
	}
}

// The ranks are those of the sign test's tables.
func TestMedianInterval(t *testing.T) {
	for n, rank := range map[int]float64{1: 1, 6: 1, 9: 2, 12: 3, 20: 6, 100: 40, MaxRounds: 469} {
		var samples []float64
		for i := range n {
			samples = append(samples, float64(n-i))
		}
		if low, high, _ := medianInterval(samples); low != rank || high != float64(n)+1-rank {
			t.Errorf("%d samples: ranks %v to %v, want %v from each end", n, low, high, rank)
		}
	}
}

func TestFiguresAndNoise(t *testing.T) {
	s := Samples{130 * ms, 80 * ms, 100 * ms, 90 * ms, 900 * ms, 110 * ms, 90 * ms}
	if s.Median() != 100*ms || s.Min() != 80*ms || s.Spread() != 0.3 || !s.noisy(1) {
		t.Errorf("median %v, min %v, spread %v, noisy %v", s.Median(), s.Min(), s.Spread(), s.noisy(1))
	}
	if (Samples{100 * ms, 101 * ms, 99 * ms, 102 * ms, 300 * ms, 100 * ms}).noisy(1) {
		t.Error("one outlier counts as noise")
	}
	var steady Samples
	for range settledRounds {
		steady = append(steady, 50*ms)
	}
	if !settled([]Samples{steady}) || settled([]Samples{steady[1:]}) || settled([]Samples{append(s, s...)}) {
		t.Error("only enough steady rounds settle")
	}
}
