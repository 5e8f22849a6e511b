package kind

import (
	"context"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/slots"
)

var scorePattern = text.Regexp(`(?mi)^[ \t]*score[ \t]*=[ \t]*([-+]?[0-9][0-9.e+-]*)[ \t\r]*$`)

// scoreLine returns the number in the last line such as "Score = 12", which AtCoder's
// tools print; nil if there is none.
func scoreLine(said string) *float64 {
	matches := scorePattern().FindAllStringSubmatch(said, -1)
	if len(matches) == 0 {
		return nil
	}
	score, err := strconv.ParseFloat(matches[len(matches)-1][1], 64)
	if err != nil {
		return nil
	}
	return &score
}

// scored gives a ruling the score in all that its program said. AtCoder's tools reject an output with a score of 0,
// and give their reason beside it. Where that would be the best score there is, it needs no reason.
func (run *juryRun) scored(ruling protocol.Ruling, said string) protocol.Ruling {
	ruling.Points = scoreLine(said)
	hasReason := run.isScorer && strings.TrimSpace(scorePattern().ReplaceAllString(ruling.Message, "")) != ""
	if ruling.Points != nil && *ruling.Points == 0 && (hasReason || run.jury.Problem.Scoring == problem.Minimize) {
		ruling.Accepted, ruling.Points = false, nil
	}
	return ruling
}

// mayDropAnswer reports whether the checker gives scores, and has only the usual three files for arguments.
func (t *Trial) mayDropAnswer() bool {
	p := t.Jury.Problem
	isUsual := t.Jury.protocol == protocol.Named("testlib") && len(t.checkerArgs())+len(t.Case.CheckerOnlyArgs) == 0
	return isUsual && p.Scoring.Optimises() && !p.IsMultiPass() && len(t.Case.OtherAnswers) == 0
}

// askScorer is askChecker where a case has a score. The checker may then take only INPUT OUTPUT,
// and shows that by giving no score otherwise.
func (t *Trial) askScorer(ctx context.Context, slot *slots.Slot, output problem.Data) (problem.Outcome, error) {
	if t.Jury.takesNoAnswer.Load() {
		return t.askChecker(ctx, slot, output, true)
	}
	usual, err := t.askChecker(ctx, slot, output, false)
	isRefused := usageWords().MatchString(usual.Message)
	if err != nil || usual.Points != nil || usual.Verdict == problem.WA && !isRefused {
		return usual, err
	}
	short, err := t.askChecker(ctx, slot, output, true)
	isTaken := isRefused && !usageWords().MatchString(short.Message) || short.Points != nil || scoreLine(short.Message) != nil
	if err != nil || !isTaken {
		return usual, err
	}
	t.Jury.takesNoAnswer.Store(true)
	return short, nil
}

var usageWords = text.Regexp(`(?i)\busage\b`)

// claim is the outcome of a run whose score is what it says on stderr.
func (t *Trial) claim(stderr string) problem.Outcome {
	switch points := scoreLine(stderr); {
	case points == nil:
		return problem.Failure(problem.JE, "there is no checker to score the case, "+
			"and the solver printed no line such as Score = 12 on stderr")
	case *points == 0 && t.Jury.Problem.Scoring == problem.Minimize:
		return problem.Failure(problem.WA, "the solver says Score = 0")
	default:
		return problem.Outcome{Verdict: problem.AC, Points: points}
	}
}
