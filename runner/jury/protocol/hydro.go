package protocol

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// hydro is testlib as Hydro reads it: an interactor has the last word, and points above 1 are a percentage.
var hydro = Protocol{
	Checker:    Call{Args: testlibArgs, Input: "input", Answer: "answer", Output: "output", Source: "user_code"},
	Interactor: Call{Args: testlibArgs, Input: "input", Answer: "answer"},
	Rule:       ruleHydro,
}

// hydroResults gives testlib's status for each result. Hydro goes by those words, whatever the real status.
var hydroResults = map[string]int{"ok ": 0, "wrong answer ": 1, "wrong output format ": 2, testlibPoints: 7}

func ruleHydro(ended Ending) (Ruling, error) {
	for words, status := range hydroResults {
		if strings.HasPrefix(testlibResult(ended.Exit, ended.Stderr)+" ", words) && !ended.Crashed {
			ended.Exit = status
			break
		}
	}
	r, err := ruleTestlib(ended)
	if err != nil {
		return r, err
	}
	if r.Points != nil && *r.Points > 1 {
		*r.Points /= 100
	}
	return withDirectives(r)
}

var (
	// hydroDirectives finds a run of them, after the result's words or at the start of a line.
	hydroDirectives = text.Regexp(
		`(?m)(?:\A(?:ok|wrong answer|wrong output format|partially correct \([\d.]+\)|points (?:1|100)(?:\.0*)?) |^)` +
			`((?:\s*(?:score|status)\(\d+\))+)`)
	hydroDirective = text.Regexp(`(score|status)\((\d+)\)`)
	// hydroStatuses are those that a checker may give. The last blames the problem's data.
	hydroStatuses = map[float64]string{1: "AC", 2: "WA", 3: "TLE", 4: "MLE", 5: "OLE", 6: "RE", 7: "CE", 31: "JE"}
)

// withDirectives applies score(N) and status(N) in the message. Each leaves the other half of the ruling as it is.
func withDirectives(r Ruling) (Ruling, error) {
	found := hydroDirectives().FindStringSubmatch(r.Message)
	if found == nil {
		return r, nil
	}
	r.Stated, r.Share, r.Points = "WA", r.Points, nil
	if r.Accepted || r.Share != nil && *r.Share == 1 {
		r.Stated, r.Share = "AC", new(1.0)
	}
	for _, directive := range hydroDirective().FindAllStringSubmatch(found[1], -1) {
		value, err := number(directive[2])
		if err != nil {
			return r, err
		}
		if directive[1] == "score" {
			r.Points, r.Share = value, nil
		} else {
			r.Stated = cmp.Or(hydroStatuses[*value], r.Stated)
		}
	}
	r.Accepted = r.Stated == "AC"
	if !r.Accepted && r.Stated != "WA" {
		// Contestants see the first line of these verdicts even on a secret case, so it must not be the checker's.
		r.Message = "as the jury ruled\n" + r.Message
	}
	return r, nil
}

// hydroManager is called as that of CMS is. Its status does not count, and no share is a rejection.
var hydroManager = Protocol{
	Checker: cms.Checker, Interactor: cms.Interactor, Manages: true, TimesEach: true,
	Rule: func(ended Ending) (Ruling, error) {
		if !ended.Crashed {
			ended.Exit, ended.Stdout = 0, cmp.Or(strings.TrimSpace(ended.Stdout), "0")
		}
		return ruleCMS(ended)
	},
}

// hustoj accepts with status 0, and rejects with any other.
var hustoj = Protocol{
	Checker: Call{Args: []string{"input", "answer", "output"}, Replaceable: true, Input: "input", Answer: "answer", Output: "output"},
	Rule: func(ended Ending) (Ruling, error) {
		if ended.Crashed {
			return Ruling{}, ErrNoRuling
		}
		return Ruling{Accepted: ended.Exit == 0, Message: cmp.Or(ended.Stdout, ended.Stderr)}, nil
	},
}

// syzoj finds its files by name, and prints a percentage.
var syzoj = Protocol{
	Checker: Call{Input: "input", Answer: "answer", Output: "user_out", Source: "code"},
	Rule: func(ended Ending) (Ruling, error) {
		if ended.Exit != 0 {
			return Ruling{}, ErrNoRuling
		}
		percent, err := number(ended.Stdout)
		if err != nil {
			return Ruling{}, err
		}
		return Ruling{Message: ended.Stderr, Points: new(*percent / 100)}, nil
	},
}

// lemon is told what the case is worth, and writes whole points and a message to files.
var lemon = Protocol{
	Checker: Call{
		Args: LemonArgs("100"), Replaceable: true,
		Input: "input", Answer: "answer", Output: "output", Reports: []string{"score", "message"},
	},
	Rule: func(ended Ending) (Ruling, error) {
		score, wrote := ended.Files["score"]
		if ended.Exit != 0 {
			return Ruling{}, ErrNoRuling
		} else if !wrote {
			return Ruling{}, errors.New("wrote no score to the file that its fifth argument names")
		}
		points, err := number(score)
		if err != nil {
			return Ruling{}, err
		}
		return Ruling{Message: ended.Files["message"], Points: new(math.Floor(*points))}, nil
	},
}

// LemonArgs returns the arguments of a lemon checker for a case that is worth so much.
func LemonArgs(worth string) []string {
	return []string{"input", "output", "answer", worth, "score", "message"}
}
