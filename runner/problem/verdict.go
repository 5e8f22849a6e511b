package problem

import (
	"fmt"
	"time"
)

// Verdict is the judgement of one case or of a whole submission.
type Verdict string

// The verdicts.
const (
	AC   Verdict = "AC"   // accepted
	WA   Verdict = "WA"   // wrong answer
	TLE  Verdict = "TLE"  // time limit exceeded
	MLE  Verdict = "MLE"  // memory limit exceeded
	OLE  Verdict = "OLE"  // output limit exceeded
	RE   Verdict = "RE"   // run-time error
	CE   Verdict = "CE"   // compile error
	JE   Verdict = "JE"   // the problem or the judge is at fault, never the contestant
	SKIP Verdict = "SKIP" // not run, or run with no answer to judge it by
)

// Outcome is what scoring needs to know about one judged case.
type Outcome struct {
	Case    string
	Verdict Verdict
	Time    time.Duration // CPU time
	Message string
	// Public is as much of Message as the judge alone has worded, and so can give away nothing of a secret case.
	Public string `json:",omitempty"`
	// DiffersInCase means that the first token to differ does so only in its letter case.
	DiffersInCase bool `json:",omitempty"`
	// DiffersAt, if set, is where the output first differs from the answer.
	DiffersAt *Offsets `json:"-"`
	// Points is the number that the checker gave, if any: testlib's points,
	// with the verdict WA until the [Evaluator] weighs them, or ICPC's
	// score.txt. Share is ICPC's score_multiplier.txt.
	Points, Share *float64
	// Stated means that the checker chose the verdict and the score apart, as Hydro's can.
	// Points is then the case's score itself; without it, Share is its part, rounded down.
	Stated bool `json:",omitempty"`
}

// Offsets are a place in an output, and the place in the answer that goes with it.
type Offsets struct{ Output, Answer int64 }

// FilesRequired is the public form of the advice to a program that does not use the named files.
const FilesRequired = "the problem requires the files that it names; stdin is empty, and stdout is ignored"

// Failure returns an outcome whose message is all the judge's own.
func Failure(verdict Verdict, message string) Outcome {
	return Outcome{Verdict: verdict, Message: message, Public: message}
}

// Reword puts the judge's own words around the message, with a format such as "pass 2: %s".
func (o *Outcome) Reword(format string) {
	o.Message = fmt.Sprintf(format, o.Message)
	if o.Public != "" {
		o.Public = fmt.Sprintf(format, o.Public)
	}
}

// Score is the result of a whole submission.
type Score struct {
	Verdict     Verdict
	Points, Max float64
	Groups      []GroupScore
	Message     string // why the verdict is JE, when scoring itself found the fault

	byGroup map[string]treeResult // of every group, shown or not
}

// GroupScore is the result of one group.
type GroupScore struct {
	Name        string
	Verdict     Verdict // SKIP if a group that it needs failed
	Points, Max float64
}
