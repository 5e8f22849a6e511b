package generate

import "math/bits"

// random is SplitMix64. It is written out here because stored cases rely on the bytes that it leads to.
type random uint64

const golden = 0x9e3779b97f4a7c15

// mix scrambles a number.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func (r *random) next() uint64 {
	*r += golden
	return mix(uint64(*r))
}

// intN returns a number from 0 to n-1.
func (r *random) intN(n int) int { return int(scaled(r.next(), 0, int64(n)-1)) }

func (r *random) between(lo, hi int64) int64 { return scaled(r.next(), lo, hi) }

func (r *random) shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.intN(i+1))
	}
}

// scaled returns the number that lies a fraction of the way from lo to hi, where the fraction is out of 2^64.
func scaled(fraction uint64, lo, hi int64) int64 {
	width := uint64(hi-lo) + 1
	if width == 0 {
		return lo + int64(fraction)
	}
	offset, _ := bits.Mul64(fraction, width)
	return lo + int64(offset)
}
