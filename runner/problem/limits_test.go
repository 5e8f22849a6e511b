package problem

import (
	"fmt"
	"testing"
	"time"
)

func TestParseLimits(t *testing.T) {
	for s, want := range map[string]time.Duration{"2 s": 2000, "1500ms": 1500, "2": 2000, " .5 Seconds": 500, "0.29": 290, "1min": 60000} {
		if got, err := ParseTime(s); got != want*time.Millisecond || err != nil {
			t.Errorf("ParseTime(%q) = %v, %v", s, got, err)
		}
	}
	for s, want := range map[string]int64{"256 mb": 256 << 20, "256": 256 << 20, "1.5GiB": 3 << 29, "64K": 1 << 16, "64 megabytes": 64 << 20} {
		if got, err := ParseSize(s); got != want || err != nil {
			t.Errorf("ParseSize(%q) = %v, %v", s, got, err)
		}
	}
	for _, s := range []string{"", "0", "-1", "NaN", "inf", "1e999", "1e-30", "268435456", "1,5", "0x10", "2 parsecs"} {
		_, timeErr := ParseTime(s)
		if _, sizeErr := ParseSize(s); timeErr == nil || sizeErr == nil {
			t.Errorf("%q: got %v and %v", s, timeErr, sizeErr)
		}
	}
}

func FuzzLimits(f *testing.F) {
	f.Add("1.5 m")
	f.Add("1e3ms")
	f.Fuzz(func(t *testing.T, s string) {
		if d, err := ParseTime(s); err == nil {
			if again, err := ParseTime(fmt.Sprint(d.Seconds(), "s")); again != d || d < time.Millisecond || d > time.Hour {
				t.Errorf("%q is %v, then %v, %v", s, d, again, err)
			}
		}
		if n, err := ParseSize(s); err == nil {
			if again, err := ParseSize(fmt.Sprint(n, "B")); again != n || n < 1 {
				t.Errorf("%q is %v, then %v, %v", s, n, again, err)
			}
		}
	})
}
