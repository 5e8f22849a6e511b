// Package grade judges a folder of contestants against a set of problems, whole
// or in shards. It prints nothing.
package grade

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/roster"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Task is one problem of the contest.
type Task struct {
	// Problem needs only its ID if Err is set.
	*problem.Problem
	Err error // why it could not be read
}

// Contest is what to grade.
type Contest struct {
	// Download needs no Problems, as they are those of the Tasks.
	intake.Download
	Tasks     []Task
	Roster    []roster.Entry  // nil if there is none
	Decisions *decisions.File // nil if there are none
	Attempt   string          // "best", "last" or ""
	Shard     Shard
	Build     runner.BuildOptions
}

// Plan is a contest whose files have been matched with its problems, as far as their names go.
// One of Run, Ask and Preview completes it.
type Plan struct {
	// Sheet has everything but the results.
	Sheet *record.Grading
	// GuessedName is a name in a zip that is not UTF-8, and so may be garbled; "" if there is none.
	GuessedName string

	contest   Contest
	runner    *runner.Runner
	class     *intake.Class
	students  []*student // of this shard
	nameless  []*intake.Bundle
	counted   map[string]*submission // by the first files of the tries that the coach has placed
	questions []decisions.Question
}

// NewPlan matches the contest's files. It runs nothing.
func NewPlan(r *runner.Runner, c Contest) (*Plan, error) {
	sheet := record.NewGrading(c.Name)
	sheet.Shard, sheet.Attempt = c.Shard.String(), c.Attempt
	for _, t := range c.Tasks {
		isRepeated := func(p *problem.Problem) bool { return naming.Fold(p.ID) == naming.Fold(t.ID) }
		if slices.ContainsFunc(c.Problems, isRepeated) {
			return nil, fmt.Errorf("two problems have the id %s, so files cannot tell them apart; give each once, or rename one", t.ID)
		}
		c.Problems, sheet.Problems = append(c.Problems, t.Problem), append(sheet.Problems, describe(t))
	}
	plan := &Plan{Sheet: sheet, contest: c, runner: r, counted: map[string]*submission{}}
	coach, index := newDeciding(plan), roster.NewIndex(c.Roster)
	if err := plan.read(index, coach); err != nil {
		return nil, err
	}
	coach.ignore()
	plan.class.ReadAll()
	people := enrol(plan.class.Bundles, c.Roster, index, len(c.Tasks))
	if len(people.nameless) == len(plan.class.Bundles) {
		return nil, cmp.Or(coach.finish(), plan.noContestants())
	}
	coach.join(people)
	students := map[*member]*student{}
	for _, m := range people.members {
		students[m] = plan.newStudent(m)
	}
	coach.choose(students)
	if err := coach.finish(); err != nil {
		return nil, err
	}
	plan.nameless = people.nameless
	plan.doubtPeople(people, students)
	plan.doubtFolders(people, students)
	plan.doubtSigned(people, students)
	for _, m := range people.members {
		if c.Shard.holds(m.Name) {
			plan.add(students[m])
		}
	}
	arrange(sheet)
	return plan, nil
}

func (plan *Plan) read(index roster.Index, coach *deciding) (err error) {
	d := plan.contest.Download
	d.IsSection = coach.isSection
	if plan.contest.Roster != nil {
		d.Listed = func(name string) []int {
			if found, fit := index.Find(name, ""); fit != roster.NoFit {
				return found
			}
			return nil
		}
	}
	if plan.class, err = intake.Read(plan.runner, d); errors.Is(err, intake.ErrLayout) {
		return err
	} else if err != nil {
		return fmt.Errorf("cannot read %s: %w", d.Name, err)
	}
	plan.Sheet.Layout, plan.GuessedName = plan.class.Layout, plan.class.GuessedName
	return nil
}

func (plan *Plan) add(st *student) {
	plan.placeByName(st)
	hasWork := func(s *submission) bool { return s.chosen != nil || s.mark != nil }
	st.Absent = st.Absent && !slices.ContainsFunc(st.submissions, hasWork)
	plan.students, plan.Sheet.Contestants = append(plan.students, st), append(plan.Sheet.Contestants, st.Standing)
}

// ErrNoMatch refuses a class of which nothing fits a problem, since the marks would be 0 for a slip of the coach's.
var ErrNoMatch = errors.New("no file matches a problem of this set; name the problems with --problem, " +
	"or run this beside their problems.toml; --dry-run lists the files")

func (plan *Plan) noContestants() error {
	c, has := plan.contest, "it is empty"
	if len(plan.class.Strays) > 0 {
		has = fmt.Sprintf("it has only other files, such as %s", plan.class.Strays[0].Path)
	}
	if len(plan.class.Bundles) > 0 {
		has = "it has only files that say nothing of whose they are, such as " + plan.class.Bundles[0].Shown
	}
	if c.Layout != "" {
		return fmt.Errorf("%s holds no contestants in the layout %s: %s", c.Name, c.Layout, has)
	}
	return fmt.Errorf("%[1]s holds no contestants: %[2]s\nname the files like ann/%[3]s.cpp or ann_%[3]s.cpp, or describe their names with --layout",
		c.Name, has, c.Tasks[0].ID)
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
	if p.Scoring.Optimises() {
		return record.Relative(1, 1)
	}
	return problem.NewEvaluator(p).MaxScore()
}

// Hash names each problem, and the whole set with the flags that it is judged under, by their content.
func (plan *Plan) Hash() {
	c, set := plan.contest, sha256.New()
	const format = "%q %q %q %q runner.BuildOptions{Flags:%#v, Debug:%v, As:%q} %v" // saved results have its hash
	fmt.Fprintf(set, format, c.Language, c.Encoding, c.Attempt, c.Layout, c.Build.Flags, c.Build.Debug, c.Build.As, c.Roster)
	if c.Decisions != nil {
		fmt.Fprintf(set, "%q", c.Decisions.Lines())
	}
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
