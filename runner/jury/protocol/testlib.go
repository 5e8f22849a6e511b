package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var testlibArgs = []string{"input", "output", "answer"}

var testlib = Protocol{
	Checker:    Call{Args: testlibArgs, Input: "input", Answer: "answer", Output: "output", Next: Stdout},
	Interactor: Call{Args: testlibArgs, Input: "input", Answer: "answer", Output: "output", Next: "output"},
	Rule:       ruleTestlib, RunsEveryPass: true,
	GroupFlag: "--group", OverviewFlag: "--testOverviewLogFileName",
}

// The words with which testlib starts its result.
const testlibPartial, testlibPoints = "partially correct (", "points "

var testlibResults = []string{"ok ", "wrong answer ", "wrong output format ", "unexpected eof ", "FAIL ", testlibPoints, testlibPartial}

// testlibResult returns stderr from its last result on. What comes before is the program's own log.
func testlibResult(status int, stderr string) string {
	results := testlibResults
	if status == 7 {
		results = []string{testlibPoints, testlibPartial}
	}
	start, offset := 0, 0
	for line := range strings.Lines(stderr) {
		words := strings.TrimSpace(line) + " "
		if slices.ContainsFunc(results, func(result string) bool { return strings.HasPrefix(words, result) }) {
			start = offset
		} else if i := strings.Index(line, testlibPartial+"0)"); i >= 0 {
			start = offset + i // the log did not end its line, and this result exits with 0
		}
		offset += len(line)
	}
	return strings.TrimSpace(stderr[start:])
}

func ruleTestlib(ended Ending) (r Ruling, err error) {
	status := ended.Exit
	said := testlibResult(status, cmp.Or(ended.Stderr, ended.Stdout)) // informal checkers explain on stdout
	r.Message = said
	switch {
	case ended.Crashed && status != 0:
		err = ErrNoRuling
	case strings.HasPrefix(said, testlibPartial): // its status is the points, so it may be any
		points, _, _ := strings.Cut(strings.TrimPrefix(said, testlibPartial), ")")
		r.Points, err = number(points)
	case (status == 0 || status == 2) && strings.HasPrefix(strings.ToLower(said), "usage"):
		err = fmt.Errorf("does not take the arguments INPUT OUTPUT ANSWER, so if it is a site's testing tool, give it with --tool; it says:\n%.2000s", said)
	case status == 0:
		r.Accepted = true
	case status == 7 && strings.HasPrefix(said, testlibPoints+"points_info="):
		r.Accepted = true // quitpi describes a result for a later step to score
	case status == 7:
		r.Points, err = number(strings.TrimPrefix(said, "points"))
	case !slices.Contains([]int{1, 2, 4, 8}, status):
		err = ErrNoRuling
	}
	return r, err
}
