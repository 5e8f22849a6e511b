// Package grade judges a folder of contestants against a set of problems, whole
// or in shards. It prints nothing.
package grade

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/roster"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Task is one problem of the contest.
type Task struct {
	// Problem needs only its ID if Err is set.
	*problem.Problem
	Err error // why it could not be loaded
}

// Contest is what to grade.
type Contest struct {
	// Download needs no Problems, as they are those of the Tasks.
	intake.Download
	Tasks   []Task
	Roster  []roster.Entry // nil if there is none
	Attempt string         // "best", "last" or ""
	Shard   Shard
	// Language and Encoding override every source's own.
	Language, Encoding string
	Build              runner.BuildOptions
}

// Plan is a contest whose files have been matched with its problems.
type Plan struct {
	// Sheet has everything but the results.
	Sheet *record.Grading
	// GuessedName is a name in a zip that is not UTF-8, and so may be garbled; "" if there is none.
	GuessedName string

	contest     Contest
	runner      *runner.Runner
	submissions []submission
}

// submission is what a contestant handed in for a problem.
type submission struct {
	contestant string
	task       int
	tries      []intake.Try
}

// NewPlan matches the contest's files. It runs nothing.
func NewPlan(r *runner.Runner, c Contest) (*Plan, error) {
	sheet := record.NewGrading(c.Name)
	sheet.Shard, sheet.Attempt = c.Shard.String(), c.Attempt
	for _, t := range c.Tasks {
		if slices.ContainsFunc(c.Problems, func(p *problem.Problem) bool { return intake.Fold(p.ID) == intake.Fold(t.ID) }) {
			return nil, fmt.Errorf("two problems have the id %s, so files cannot tell them apart; give each once, or rename one", t.ID)
		}
		c.Problems, sheet.Problems = append(c.Problems, t.Problem), append(sheet.Problems, describe(t))
	}
	class, err := intake.Read(r, c.Download)
	if errors.Is(err, intake.ErrLayout) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", c.Name, err)
	} else if len(class.Students) == 0 {
		return nil, noContestants(c, class.Strays)
	}
	sheet.Layout = class.Layout
	plan := &Plan{Sheet: sheet, GuessedName: class.GuessedName, contest: c, runner: r}
	for _, m := range enrol(class.Students, c.Roster) {
		if c.Shard.holds(m.Name) {
			plan.add(class, m)
		}
	}
	if c.Shard.holds("") {
		sheet.Unmatched = append(sheet.Unmatched, class.Strays...)
	}
	arrange(sheet)
	return plan, nil
}

// CheckMatches refuses a class of which no file matches, since the marks would be 0 for a slip of the coach's.
func (plan *Plan) CheckMatches() error {
	if len(plan.submissions)+len(plan.Sheet.Ambiguous) > 0 || plan.Sheet.Shard != "" {
		return nil
	}
	return errNoMatch
}

var errNoMatch = errors.New("no file matches a problem of this set; name the problems with --problem, " +
	"or run this beside their problems.toml; --dry-run lists the files")

func noContestants(c Contest, strays []record.Stray) error {
	has := "it is empty"
	if len(strays) > 0 {
		has = fmt.Sprintf("it has only other files, such as %s", strays[0].Path)
	}
	if c.Layout != "" {
		return fmt.Errorf("%s holds no contestants in the layout %s: %s", c.Name, c.Layout, has)
	}
	return fmt.Errorf("%[1]s holds no contestants: %[2]s\nname the files like ann/%[3]s.cpp or ann_%[3]s.cpp, or describe their names with --layout",
		c.Name, has, c.Tasks[0].ID)
}

func (plan *Plan) add(class *intake.Class, m member) {
	sheet := plan.Sheet
	sheet.Contestants = append(sheet.Contestants, m.Standing)
	tries, strays := class.Work(m.student)
	for _, stray := range strays {
		stray.Contestant = m.Name
		sheet.Unmatched = append(sheet.Unmatched, stray)
	}
	for i, t := range plan.contest.Tasks {
		s := submission{m.Name, i, tries[t.ID]}
		plan.override(s.tries)
		switch counting, others := plan.settle(t.Problem, s.tries); {
		case len(counting) > 0:
			plan.submissions = append(plan.submissions, s)
		case len(others) > 0:
			sheet.Ambiguous = append(sheet.Ambiguous, plan.match(s, others))
		default:
			sheet.Missing = append(sheet.Missing, plan.match(s, nil))
		}
	}
}

func (plan *Plan) override(tries []intake.Try) {
	for i := range tries {
		src := &tries[i].Source
		src.Language, src.Encoding = cmp.Or(plan.contest.Language, src.Language), plan.contest.Encoding
		plan.override(tries[i].Parts)
	}
}

func (plan *Plan) match(s submission, tries []intake.Try) record.Match {
	m := record.Match{Contestant: s.contestant, Problem: plan.contest.Tasks[s.task].ID}
	for _, t := range tries {
		m.Files = append(m.Files, t.Source.Name)
	}
	return m
}

// Matches lists the submissions that Run would judge.
func (plan *Plan) Matches() []record.Match {
	matches := make([]record.Match, len(plan.submissions))
	for i, s := range plan.submissions {
		counting, others := plan.settle(plan.contest.Tasks[s.task].Problem, s.tries)
		matches[i] = plan.match(s, counting)
		matches[i].Tries = unjudged(others)
	}
	return matches
}

func describe(t Task) record.Task {
	about := record.Task{ID: t.ID, Letter: t.Letter, Title: t.Title, Scoring: t.Scoring, TimeLimit: t.Limits.Time.Seconds() * 1000, Samples: []string{}}
	if t.Err != nil {
		about.Error = t.Err.Error()
	}
	if t.Err == nil {
		about.MaxScore = maxScore(t.Problem)
	}
	for _, c := range t.Cases {
		if c.Sample {
			about.Samples = append(about.Samples, c.Name)
		}
	}
	return about
}

// maxScore returns the most that a problem adds to a total, or 0 if there is no bound.
func maxScore(p *problem.Problem) float64 {
	if p.Optimises() {
		return record.Relative(1, 1)
	}
	most := problem.NewEvaluator(p).Score(nil).Max
	if math.IsInf(most, 0) {
		return 0
	}
	return most
}

// Hash names each problem, and the whole set with the flags that it is judged under, by their content.
func (plan *Plan) Hash() {
	c, set := plan.contest, sha256.New()
	fmt.Fprintf(set, "%q %q %q %q %#v %v", c.Language, c.Encoding, c.Attempt, c.Layout, c.Build, c.Roster)
	for i, t := range c.Tasks {
		digest := ""
		if t.Err == nil {
			digest, _ = plan.runner.Digest(t.Problem) // what cannot be read is JE once it is judged
		}
		plan.Sheet.Problems[i].Hash = digest
		fmt.Fprintf(set, "%q %q", t.ID, digest)
	}
	plan.Sheet.SetHash = fmt.Sprintf("%.16x", set.Sum(nil))
}
