package protocol

import (
	"fmt"
	"strings"
	"testing"
)

func TestSitesProtocols(t *testing.T) {
	for _, test := range []struct {
		protocol string
		ended    Ending
		want     string
	}{
		{"hydro", Ending{Exit: 7, Stderr: "points 0.5"}, "rejected points 0.5"},
		{"hydro", Ending{Exit: 7, Stderr: "points 40"}, "rejected points 0.4"},
		{"hydro", Ending{Stderr: "wrong answer too long"}, "rejected"},
		{"hydro", Ending{Exit: 1, Stderr: "wrong answer its score(40) is low"}, "rejected"},
		{"hydro", Ending{Exit: 1, Stderr: "wrong answer score(40) long"}, "rejected points 40 as WA"},
		{"hydro", Ending{Stderr: "ok score(40) long"}, "accepted points 40 as AC"},
		{"hydro", Ending{Stderr: "ok fine\n status(3)"}, "rejected share 1 as TLE"},
		{"hydro", Ending{Exit: 1, Stderr: "wrong answer status(1) score(5)"}, "accepted points 5 as AC"},
		{"hydro", Ending{Exit: 1, Stderr: "wrong answer status(99)"}, "rejected as WA"},
		{"hydro", Ending{Exit: 50, Stderr: "partially correct (50) status(1)"}, "accepted share 0.5 as AC"},
		{"hydro-manager", Ending{Exit: 1, Stdout: "0.5"}, "rejected points 0.5"},
		{"hydro-manager", Ending{}, "rejected"},
		{"hydro-manager", Ending{Exit: 1, Crashed: true}, "fault"},
		{"hustoj", Ending{Exit: 255}, "rejected"},
		{"hustoj", Ending{Exit: 1, Crashed: true}, "fault"},
		{"syzoj", Ending{Stdout: "100"}, "rejected points 1"},
		{"syzoj", Ending{}, "fault"},
		{"lemon", Ending{Files: map[string]string{"score": "7.9\n"}}, "rejected points 7"},
		{"lemon", Ending{}, "fault"},
		{"dmoj", Ending{}, "accepted"},
		{"dmoj", Ending{Exit: 1}, "rejected"},
		{"dmoj", Ending{Exit: 1, Crashed: true}, "fault"},
		{"dmoj", Ending{Exit: 2}, "fault"},
		{"coci", Ending{Exit: 2}, "rejected"},
		{"coci", Ending{Exit: 3}, "fault"},
		{"coci", Ending{Exit: 7, Stderr: "log\npoints 3\n"}, "accepted points 3"},
		{"coci", Ending{Exit: 7, Stderr: "points 3.5\n"}, "accepted points 3.5"},
		{"coci", Ending{Exit: 7, Stderr: "partial 1/4\n"}, "accepted share 0.25"},
		{"coci", Ending{Exit: 7, Stderr: "partial 1/0\n"}, "fault"},
		{"peg", Ending{Exit: 1, Stdout: "close\n3\n4\n"}, "accepted share 0.75"},
		{"peg", Ending{Exit: 1, Stdout: "0\n4\n"}, "rejected"},
	} {
		r, err := Named(test.protocol).Rule(test.ended)
		got := map[bool]string{true: "accepted", false: "rejected"}[r.Accepted]
		switch {
		case err != nil:
			got = "fault"
		case r.Points != nil:
			got += fmt.Sprint(" points ", *r.Points)
		case r.Share != nil:
			got += fmt.Sprint(" share ", *r.Share)
		}
		if r.Stated != "" {
			got += " as " + r.Stated
		}
		if got != test.want {
			t.Errorf("%s on %+v: got %s, want %s", test.protocol, test.ended, got, test.want)
		}
	}
}

func TestAStatedLimitKeepsTheCheckersWordsOffItsFirstLine(t *testing.T) {
	r, err := ruleHydro(Ending{Exit: 1, Stderr: "wrong answer status(3) expected 12345"})
	first, rest, _ := strings.Cut(r.Message, "\n")
	if err != nil || strings.Contains(first, "12345") || !strings.Contains(rest, "12345") {
		t.Errorf("got %q, %v", r.Message, err)
	}
}
