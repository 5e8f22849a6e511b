package protocol

import (
	"errors"
	"fmt"
	"testing"
)

func TestTestlibRuling(t *testing.T) {
	for _, test := range []struct {
		status       int
		stderr, want string
	}{
		{0, "ok 3 numbers\n", "AC"},
		{0, "queries: 7\npartially correct (0) nothing\n", "WA 0"},
		{0, "queries: 7partially correct (0) nothing\n", "WA 0"},
		{0, "partially correct (0) was read\nok fine\n", "AC"},
		{80, "log\npartially correct (30) some\n", "WA 30"},
		{1, "partially correct (100)\nwrong answer an echo\n", "WA"},
		{7, "points of the polygon: 4\npoints 12.5 close\n", "WA 12.5"},
		{7, "points 10\nok then\n", "WA 10"},
		{7, "points points_info=abc done\n", "AC"},
		{7, "points many\n", "error"},
		{2, "wrong output format Unexpected end of file\n", "WA"},
		{2, "usage: tool.py [-h] -f F\n", "error"},
		{3, "FAIL the jury is wrong\n", "JE"},
	} {
		if got := describe(ruleTestlib(Ending{Exit: test.status, Stderr: test.stderr})); got != test.want {
			t.Errorf("status %d with %q: got %s, want %s", test.status, test.stderr, got, test.want)
		}
	}
}

func describe(ruling Ruling, err error) string {
	switch {
	case errors.Is(err, ErrNoRuling):
		return "JE"
	case err != nil:
		return "error"
	case ruling.Points != nil:
		return fmt.Sprint("WA ", *ruling.Points)
	case ruling.Accepted:
		return "AC"
	}
	return "WA"
}
