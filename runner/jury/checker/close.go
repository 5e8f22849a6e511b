package checker

import "math"

// skipClose passes over pairs of numbers that are well within the tolerance, and
// over whitespace that is the same or is in ignore. Both texts must start between tokens,
// and so do a[i:] and b[j:]. It stops at whatever needs a closer look.
func (t *tolerance) skipClose(a, b []byte, ignore *byteSet) (i, j int) {
	// doubt bounds the relative error of roughNumber, with room to spare.
	const doubt = 1e-14
	for {
		got, n, gotInteger := roughNumber(a[i:])
		want, k, wantInteger := roughNumber(b[j:])
		if n == 0 || k == 0 {
			return i, j
		}
		off := math.Abs(got-want) + doubt*(math.Abs(got)+math.Abs(want))
		near := off <= t.absolute || off <= t.relative*math.Abs(want)*(1-doubt)
		if (!near || t.exactIntegers && gotInteger && wantInteger) && string(a[i:i+n]) != string(b[j:j+k]) {
			return i, j
		}
		for i, j = i+n, j+k; i < len(a) && j < len(b); {
			if x, y := a[i], b[j]; x == y && spaces[x] {
				i, j = i+1, j+1
			} else if ignore[x] {
				i++
			} else if ignore[y] {
				j++
			} else {
				break
			}
		}
	}
}

// roughNumber reads a token of the form -?\d+(\.\d*)?([eE][+-]\d\d?)? that whitespace follows.
// The length is 0 for any other, and for one with very many digits before its point or zeros after it.
func roughNumber(b []byte) (value float64, length int, isInteger bool) {
	const maxWhole, maxDecimals = 18, 100
	const full = 1e17 // more digits would not fit, and would change less than a float64 can show
	first := 0
	if len(b) > 0 && b[0] == '-' {
		first = 1
	}
	var digits int64
	i, power := first, 0
	for ; i < len(b) && b[i]-'0' <= 9; i++ {
		digits = 10*digits + int64(b[i]-'0')
	}
	whole := i
	if i < len(b) && b[i] == '.' {
		for i++; i < len(b) && b[i]-'0' <= 9; i++ {
			if digits < full {
				digits, power = 10*digits+int64(b[i]-'0'), power-1
			}
		}
	}
	if whole == first || whole-first > maxWhole || power < -maxDecimals {
		return 0, 0, false
	}
	if i < len(b) && b[i]|' ' == 'e' {
		exponent, n := shortExponent(b[i:])
		power, i = power+exponent, i+n
	}
	if i == len(b) || !spaces[b[i]] {
		return 0, 0, false
	}
	if first == 1 {
		digits = -digits
	}
	return float64(digits) * math.Pow10(power), i, i == whole
}

// shortExponent reads a sign and one or two digits after the first byte. The length is 0 if they are not there.
func shortExponent(b []byte) (exponent, length int) {
	if len(b) < 4 || b[1] != '+' && b[1] != '-' || b[2]-'0' > 9 {
		return 0, 0
	}
	exponent, length = int(b[2]-'0'), 3
	if b[3]-'0' <= 9 {
		exponent, length = 10*exponent+int(b[3]-'0'), 4
	}
	if b[1] == '-' {
		exponent = -exponent
	}
	return exponent, length
}
