package search

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

func newStress(m Maker, p *problem.Problem) *Search {
	t := &tester{Options: Options{Maker: m}, problem: p, report: Report{Inputs: map[problem.Digest]bool{}}}
	return &Search{tester: t, latest: map[int]problem.Digest{}}
}

func TestMostInputsMustBeJudged(t *testing.T) {
	for leftOut, want := range map[int]bool{0: false, 4: false, 5: true, 9: true} {
		s := newStress(Maker{}, &problem.Problem{})
		for i := range 10 {
			c := s.Given(fmt.Sprint(i))
			c.Size = 10 - i
			c.enter(Submission)
			if i < leftOut {
				c.Fault = &Fault{Role: Reference, Err: errors.New("it failed"), LeftOut: true}
			}
			s.count(c)
		}
		s.conclude(t.Context())
		got, judged := s.report, 10-leftOut
		if got.Inconclusive != want || (got.Fault != nil) != want || len(got.Inputs) != judged || got.Size != judged {
			t.Errorf("with %d left out: %+v", leftOut, got)
		}
	}
}

// The generator prints its SIZE. Rounds that had any other input are as if the clock had moved on since.
func TestRepeatedInputsAreAFaultOnlyIfTheArgumentsDoNotFixThem(t *testing.T) {
	m := programs{generator: "size.c"}.maker(t, 1)
	for _, test := range []struct {
		sizes, inputs string // a letter for each round
		isFault       bool
	}{
		{"11112222", "11112222", false},
		{"11", "11", false},
		{"11111111", "aaaabbbb", true},
		{"11111111", "abcdefgh", false},
	} {
		s := newStress(m, m.Task.Problem.WithoutReference())
		for i, text := range strings.Split(test.inputs, "") {
			c := s.Nth(uint64(i), int(test.sizes[i]-'0'))
			c.setInput([]byte(text + "\n"))
			c.enter(Submission)
			s.count(c)
		}
		s.conclude(t.Context())
		if s.report.Inconclusive != test.isFault {
			t.Errorf("%+v: %+v", test, s.report.Fault)
		}
	}
}
