package input

import (
	"slices"
	"testing"
)

func TestSizesOfTheLargestInput(t *testing.T) {
	const tests = "t; t: {n; a[n]} ;; 1 <= t <= 100 ;; 1 <= n <= 2000"
	for text, want := range map[string][]Size{
		tests:                        {{Name: "t", Value: 100}, {Name: "n", Value: 2000}},
		tests + " ;; sum(n) <= 2000": {{Name: "t", Value: 1, IsCrowded: true}, {Name: "n", Value: 2000}},
		tests + " ;; sum(n) <= 7000": {{Name: "t", Value: 3, IsCrowded: true}, {Name: "n", Value: 2000}},
		"n m; n: a[m] ;; 1 <= n, m <= 900 ;; n * m <= 900": {
			{Name: "n", Value: 30, IsCrowded: true}, {Name: "m", Value: 30, IsCrowded: true},
		},
		"n; a[n]":              {{Name: "n", Value: 10, IsAssumed: true}},
		"n ;; 1 <= n <= 1e9":   nil,
		"n; a[n] ;; n == 1000": nil,
	} {
		d := described(t, text)
		if got := d.Sizes(d.MaxSize()); !slices.Equal(got, want) {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}
