package timing

import (
	"math"
	"slices"
	"time"
)

const (
	// MinRounds is the fewest samples whose median has an interval of the wanted confidence.
	MinRounds  = 6
	confidence = 0.95
	// Two copies of one program can differ for as long as one cares to measure, by
	// where their pages lie: by up to this share, and this much for each process.
	bias           = 0.03
	biasPerProcess = 50 * time.Microsecond
	// Figures have settled when their intervals are no wider than settledWidth, after settledRounds.
	settledWidth  = 0.04
	settledRounds = 12
	// noisySpread is the spread that a quiet machine stays under.
	noisySpread = 0.10
)

// quantile interpolates between the samples around the q-th part of their order.
func quantile[T ~int64 | ~float64](samples []T, q float64) T {
	sorted := slices.Sorted(slices.Values(samples))
	whole, part := math.Modf(q * float64(len(sorted)-1))
	below, above := sorted[int(whole)], sorted[min(int(whole)+1, len(sorted)-1)]
	return below + T(part*float64(above-below))
}

// medianInterval inverts the sign test, which assumes nothing of the noise. With
// under MinRounds samples it gives their range, whose coverage is less than wanted.
func medianInterval[T ~int64 | ~float64](samples []T) (low, high T, coverage float64) {
	sorted, n := slices.Sorted(slices.Values(samples)), len(samples)
	exactly := math.Ldexp(1, -n) // the chance that exactly i samples lie below the median
	i, tail := 0, exactly
	for {
		exactly *= float64(n-i) / float64(i+1)
		if 2*(tail+exactly) > 1-confidence {
			return sorted[i], sorted[n-1-i], 1 - 2*tail
		}
		i, tail = i+1, tail+exactly
	}
}

// Samples are CPU times, one for each round.
type Samples []time.Duration

// Median is the typical time.
func (s Samples) Median() time.Duration { return quantile(s, 0.5) }

// Min is the best time.
func (s Samples) Min() time.Duration { return slices.Min(s) }

// Spread is the interquartile range, as a share of the median.
func (s Samples) Spread() float64 {
	return float64(quantile(s, 0.75)-quantile(s, 0.25)) / float64(max(s.Median(), 1))
}

// noisy reports whether times that each took so many processes vary more than on a quiet machine.
func (s Samples) noisy(processes int) bool {
	return len(s) >= MinRounds && s.Spread() > noisySpread+2*startJitter(s, processes)
}

// startJitter is the share of a time that the start of its processes makes uncertain.
func startJitter(s Samples, processes int) float64 {
	return float64(processes) * float64(biasPerProcess) / float64(max(s.Median(), biasPerProcess))
}

// Ratio is one program's time over another's.
type Ratio struct {
	Median     float64 `json:"median"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	Confidence float64 `json:"confidence"` // that the true ratio is from Low to High, at the least
	Clear      bool    `json:"clear"`      // the interval excludes 1, with the wanted confidence
}

// logRatios pairs the rounds, so that what slowed both programs cancels out.
func logRatios(first, second Samples) []float64 {
	logs := make([]float64, len(first))
	for i := range logs {
		logs[i] = math.Log(float64(max(second[i], time.Microsecond)) / float64(max(first[i], time.Microsecond)))
	}
	return logs
}

// compare gives second over first, for rounds of so many processes.
func compare(first, second Samples, processes int) Ratio {
	logs := logRatios(first, second)
	low, high, coverage := medianInterval(logs)
	allowance := bias + math.Log1p(startJitter(first, processes))
	from, to := math.Exp(low-allowance), math.Exp(high+allowance)
	isClear := coverage >= confidence && (from > 1 || to < 1)
	return Ratio{math.Exp(quantile(logs, 0.5)), from, to, min(coverage, confidence), isClear}
}

// settled reports whether more rounds would change little. It looks at the widths of
// intervals and never at where they lie: stopping once a difference shows would find false ones.
func settled(series []Samples) bool {
	for _, s := range series {
		if len(s) < settledRounds {
			return false
		}
		low, high, _ := medianInterval(s)
		lowRatio, highRatio, _ := medianInterval(logRatios(series[0], s))
		if high-low > scale(s.Median(), settledWidth) || highRatio-lowRatio > settledWidth {
			return false
		}
	}
	return true
}
