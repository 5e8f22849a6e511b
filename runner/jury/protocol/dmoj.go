package protocol

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// These are the conventions of DMOJ's bridged programs. A partly right output is accepted, with fewer points.
var (
	dmojChecker    = Call{Args: testlibArgs, Replaceable: true, Input: "input", Answer: "answer", Output: "output"}
	dmojInteractor = Call{Args: []string{"input", "answer"}, Replaceable: true, Input: "input", Answer: "answer"}

	dmoj = Protocol{Checker: dmojChecker, Interactor: dmojInteractor, Rule: ruleDMOJ}
	coci = Protocol{Checker: dmojChecker, Interactor: dmojInteractor, Rule: ruleCOCI}
	peg  = Protocol{
		Checker: Call{Args: []string{"answer", "output", "input"}, Replaceable: true, Input: "input", Answer: "answer", Output: "output"},
		Rule:    rulePEG,
	}
)

// ruleDMOJ accepts with status 0, and rejects with 1.
func ruleDMOJ(ended Ending) (Ruling, error) {
	if ended.Exit > 1 || ended.Exit == 1 && ended.Crashed {
		return Ruling{}, ErrNoRuling
	}
	return Ruling{Accepted: ended.Exit == 0, Message: cmp.Or(ended.Stdout, ended.Stderr)}, nil
}

var cociPart = text.Regexp(`(?m)^(?:points (\d+\.?\d*)|partial (\d+)/(\d*[1-9]\d*)$)`)

// ruleCOCI adds testlib's statuses 2 and 7. The last comes with "points N" or "partial A/B" on stderr.
func ruleCOCI(ended Ending) (Ruling, error) {
	if ended.Exit == 2 {
		ended.Exit = 1
	}
	if ended.Exit != 7 {
		return ruleDMOJ(ended)
	}
	r := Ruling{Accepted: true, Message: cmp.Or(ended.Stdout, ended.Stderr)}
	part := cociPart().FindStringSubmatch(ended.Stderr)
	switch {
	case part == nil:
		return r, errors.New(`exited with status 7, but printed neither "points N" nor "partial A/B" on stderr`)
	case part[1] != "":
		var err error
		r.Points, err = number(part[1])
		return r, err
	}
	r.Share = new(ratio(part[2], part[3]))
	return r, nil
}

// rulePEG takes two numbers on successive lines of stdout for a fraction, if that is above 0.
func rulePEG(ended Ending) (Ruling, error) {
	r, err := ruleDMOJ(ended)
	lines := strings.Split(ended.Stdout, "\n")
	for i := 1; i < len(lines) && err == nil; i++ {
		if share := ratio(lines[i-1], lines[i]); share > 0 {
			return Ruling{Accepted: true, Share: &share}, nil
		}
	}
	return r, err
}

// ratio is 0 unless both are numbers, and the second is not 0.
func ratio(a, b string) float64 {
	x, errX := strconv.ParseFloat(strings.TrimSpace(a), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(b), 64)
	if errX != nil || errY != nil || y == 0 {
		return 0
	}
	return x / y
}
