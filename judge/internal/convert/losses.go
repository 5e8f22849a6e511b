package convert

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"example.com/cpjudge/runner/problem"
)

// LossError refuses a conversion that could change a verdict or a score.
type LossError struct {
	Problem string
	Losses  []string
}

func (e *LossError) Error() string {
	return fmt.Sprintf("%s could get other verdicts or scores, as this cannot be carried over:\n  %s\n%s",
		e.Problem, strings.Join(e.Losses, "\n  "), "give --lossy to convert it all the same")
}

// lose names something that cannot be carried over, and without which a verdict or a score may change.
func (c *conversion) lose(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(c.losses, text) {
		c.losses = append(c.losses, text)
		c.warn("not carried over: %s", text)
	}
}

func (c *conversion) loseIf(matters bool, format string, args ...any) {
	if matters {
		c.lose(format, args...)
	}
}

// refusal returns the losses as an error, unless there are none or the user has accepted them.
func (c *conversion) refusal(lossy bool) error {
	if lossy || len(c.losses) == 0 {
		return nil
	}
	return &LossError{c.p.ID, c.losses}
}

// checkGaps refuses a problem that gives no marks, since its copy would not know that. Only the
// cases that a user added with no answer are a mere loss.
func (c *conversion) checkGaps(gaps []problem.Gap) error {
	for i, gap := range gaps {
		isReaders := i < len(c.p.Gaps) // they come first
		if gap.Level != problem.NoMarks || gap.Keys != nil || isReaders {
			return fmt.Errorf("%s cannot be converted: %w", c.p.ID, &gap)
		}
	}
	var names []string
	for _, one := range c.p.Cases {
		if c.isUnjudged(one) {
			names = append(names, one.Name)
		}
	}
	c.loseIf(names != nil, "the cases that have no answer: %s", strings.Join(names, ", "))
	return nil
}

// findSharedLosses names what neither a native problem nor a package can say.
func (c *conversion) findSharedLosses() {
	for _, one := range c.p.Cases {
		c.loseIf(len(one.Args) > 0, "the arguments for the submission")
		c.loseIf(len(one.Files) > 0, "the files in the submission's working folder")
	}
	c.loseIf(len(c.p.BannedNames) > 0, "the ban on some of a language's library")
	c.change(c.hideSamples)
	c.change(c.flattenScoring)
}

// noteChecks names the checks of the problem itself that are left behind. They judge no submission.
func (c *conversion) noteChecks() {
	for _, part := range c.p.Skipped {
		c.warn("left out: %s", part)
	}
	c.warnIf(len(c.p.SelfChecks) > 0, "left out the data that tests the validators")
	for _, one := range c.p.Cases {
		hasArgs := func(args []string) bool { return len(args) > 0 }
		if slices.ContainsFunc(one.ValidatorArgs, hasArgs) && (one.Group != "" || c.p.Format != "polygon") ||
			hasArgs(one.AnswerValidatorArgs) {
			c.warn("left out the validators' arguments, so they check only what they do without any")
		}
	}
}

// tablesOf returns [defaults] and the [language.NAME] tables of a problems.toml, which may be nil.
// The loader reports a file that is unreadable or has mistakes, and better.
func tablesOf(set problem.Data) (tables struct{ Defaults, Language map[string]any }) {
	if set != nil {
		text, _ := set.Normalised().Head(math.MaxInt64)
		_ = toml.Unmarshal(text, &tables)
	}
	return tables
}
