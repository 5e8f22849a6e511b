package runner

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
)

// scorerWords are the verdicts as a scorer reads and prints them.
var scorerWords = map[problem.Verdict]string{
	problem.AC: "AC", problem.WA: "WA", problem.TLE: "TLE", problem.RE: "RTE", problem.MLE: "RTE", problem.OLE: "WA",
}

// runScorer gives a group's scorer a line "VERDICT POINTS" for each part, and reads one such line back.
func (t *Task) runScorer(
	ctx context.Context, group *problem.ScoreTree, parts []problem.GroupScore,
) (said problem.GroupScore, err error) {
	scorer, err := t.own(ctx, group.Scorer, "scorer")
	if err != nil {
		return said, err
	}
	var input, output strings.Builder
	var verdicts []problem.Verdict
	for _, part := range parts {
		verdicts = append(verdicts, part.Verdict)
		fmt.Fprintln(&input, scorerWords[part.Verdict], strconv.FormatFloat(part.Points, 'f', -1, 64))
	}
	limits := problem.Limits{Time: program.OwnLimits.Time / 4, Output: 1 << 20}
	usage, err := t.Runner.host.Run(ctx, scorer, program.Command{
		Args: group.ScorerArgs, Stdin: problem.Text(input.String()), Stdout: &output, Limits: limits,
		Start: program.Forked,
	})
	if err != nil {
		return said, err
	}
	if !usage.OK() {
		return said, fmt.Errorf("for the group %s, the scorer %s %s", group.Name, scorer.Name, usage.Failure())
	}
	var word string
	_, err = fmt.Sscan(output.String(), &word, &said.Points)
	// A word may stand for two verdicts, so the parts' own come first.
	for _, said.Verdict = range append(verdicts, problem.AC, problem.WA, problem.TLE, problem.RE) {
		if err == nil && scorerWords[said.Verdict] == word && problem.IsScore(said.Points) {
			return said, nil
		}
	}
	return said, fmt.Errorf("for the group %s, the scorer %s printed %.60q; "+
		"it must print AC, WA, TLE or RTE, and a number", group.Name, scorer.Name, output.String())
}
