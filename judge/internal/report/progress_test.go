package report

import (
	"testing"
	"time"
)

func TestThePassingLine(t *testing.T) {
	start := time.Now()
	at := func(seconds float64) time.Time { return start.Add(time.Duration(seconds * float64(time.Second))) }
	for _, test := range []struct {
		work
		now   float64
		width int
		want  string
	}{
		{work{end: at(10)}, 0.5, 80, "judging the cases"},
		{work{end: at(10)}, 2.5, 80, "judging the cases  [====            ] 8 s left"},
		{work{end: at(600), share: 0.5}, 2, 80, "judging the cases  [========        ] 10 min left"},
		{work{end: at(2), share: 0.5}, 3, 80, "judging the cases  [========        ] 3 s so far"},
		{work{}, 1.1, 80, "judging the cases  [     ==         ] 1 s so far"},
		{work{end: at(10)}, 2.5, 40, "judging th…  [====            ] 8 s left"},
		{work{end: at(10)}, 2.5, 19, "judging …  8 s left"},
	} {
		test.words, test.start = "judging the cases", start
		if got := test.line(at(test.now), test.width); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
