package protocol

import (
	"cmp"
	"errors"
	"strings"
)

const icpcAccept, icpcReject = 42, 43

const (
	icpcMessage = "feedback/judgemessage.txt"
	icpcScore   = "feedback/score.txt"
	icpcShare   = "feedback/score_multiplier.txt"
	icpcNext    = "feedback/nextpass.in"
)

var icpcCall = Call{
	Args: []string{"input", "answer", "feedback/"}, Input: "input", Answer: "answer",
	Feedback: "feedback/", Reports: []string{icpcMessage, icpcScore, icpcShare}, Next: icpcNext,
}

var icpc = Protocol{Checker: icpcCall, Interactor: icpcCall, Rule: ruleICPC, Valid: icpcAccept, RunsScripts: true}

func ruleICPC(ended Ending) (r Ruling, err error) {
	switch ended.Exit {
	case icpcAccept, icpcReject:
	case 0:
		return r, errors.New("exited with status 0, but the icpc protocol accepts with 42 and rejects with 43")
	default:
		return r, ErrNoRuling
	}
	r.Accepted = ended.Exit == icpcAccept
	if _, goesOn := ended.Files[icpcNext]; goesOn && !r.Accepted {
		return r, errors.New("rejected the output, yet wrote nextpass.in")
	}
	r.Message = cmp.Or(strings.TrimSpace(ended.Files[icpcMessage]), ended.Stderr, ended.Stdout)
	for name, value := range map[string]**float64{icpcScore: &r.Points, icpcShare: &r.Share} {
		if text, wrote := ended.Files[name]; wrote && err == nil {
			*value, err = number(text)
		}
	}
	if !r.Accepted && (r.Points != nil || r.Share != nil) {
		r.Points, r.Share = nil, new(0.0) // a rejection earns nothing
	}
	return r, err
}
