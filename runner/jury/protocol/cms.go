package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

var cms = Protocol{
	Checker: Call{
		Args:  []string{"input.txt", "correct_output.txt", "user_output.txt"},
		Input: "input.txt", Answer: "correct_output.txt", Output: "user_output.txt",
	},
	Interactor: Call{Input: "input.txt", Answer: "correct_output.txt"},
	Rule:       ruleCMS, Manages: true,
}

// cmsMessages are those that CMS translates for the contestant.
var cmsMessages = map[string]string{
	"translate:success": "the output is correct",
	"translate:partial": "the output is partly correct",
	"translate:wrong":   "the output is not correct",
}

// ruleCMS reads the share from stdout, and the message from the first line of stderr.
func ruleCMS(ended Ending) (Ruling, error) {
	if ended.Exit != 0 {
		return Ruling{}, ErrNoRuling
	}
	if strings.TrimSpace(ended.Stdout) == "" {
		return Ruling{}, errors.New("printed nothing, but the cms protocol wants a share from 0 to 1 on stdout")
	}
	share, err := number(ended.Stdout)
	line, _, _ := strings.Cut(ended.Stderr, "\n")
	if strings.HasPrefix(line, "Judge Failure") { // TPS's testlib gives up with these words, and a share of 0
		return Ruling{}, fmt.Errorf("gave up: %.2000s", strings.TrimSpace(ended.Stderr))
	}
	r := Ruling{Message: cmp.Or(cmsMessages[strings.TrimSpace(line)], line)}
	if err == nil && *share != 0 { // no share at all is a rejection
		r.Points = share
	}
	return r, err
}
