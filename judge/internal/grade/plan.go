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
)

// Contest is what to grade.
type Contest struct {
	intake.Download
	// Broken says why some of the Problems could not be read, by their ids. Those need nothing but an id.
	Broken    map[string]error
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
	tasks     []*task
	students  []*member // of this shard
	nameless  []*intake.Bundle
	counted   map[string]*submission // by the first files of the tries that the coach has placed
	questions []decisions.Question
}

// NewPlan matches the contest's files. It runs nothing.
func NewPlan(r *runner.Runner, c Contest) (*Plan, error) {
	sheet := record.NewGrading(c.Name)
	sheet.Shard, sheet.Attempt = c.Shard.String(), c.Attempt
	sheet.Problems = make([]record.Problem, len(c.Problems))
	plan := &Plan{Sheet: sheet, contest: c, runner: r, counted: map[string]*submission{}}
	for i, p := range c.Problems {
		if slices.ContainsFunc(plan.tasks, func(t *task) bool { return naming.Fold(t.ID) == naming.Fold(p.ID) }) {
			return nil, fmt.Errorf("two problems have the id %s, so files cannot tell them apart; "+
				"give each once, or rename one", p.ID)
		}
		t := &task{Problem: p, broken: c.Broken[p.ID], column: &sheet.Problems[i]}
		t.describe(p, t.broken)
		plan.tasks = append(plan.tasks, t)
	}
	coach, index := newDeciding(plan), roster.NewIndex(c.Roster)
	if err := plan.read(index, coach); err != nil {
		return nil, err
	}
	coach.ignore()
	plan.class.ReadAll()
	people := enrol(plan.class.Bundles, c.Roster, index, len(c.Problems))
	if len(people.nameless) == len(plan.class.Bundles) {
		return nil, cmp.Or(coach.finish(), plan.noContestants())
	}
	coach.join(people)
	for _, m := range people.members {
		m.submissions = plan.newSubmissions(m)
	}
	coach.choose(people.members)
	if err := coach.finish(); err != nil {
		return nil, err
	}
	plan.nameless = people.nameless
	plan.doubtPeople(people)
	people.doubtFolders()
	plan.doubtSigned(people)
	for _, m := range people.members {
		if c.Shard.holds(m.Name) {
			plan.add(m)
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

func (plan *Plan) add(m *member) {
	plan.placeByName(m)
	hasWork := func(s *submission) bool { return s.chosen != nil || s.mark != nil }
	m.Absent = m.Absent && !slices.ContainsFunc(m.submissions, hasWork)
	plan.students = append(plan.students, m)
	plan.Sheet.Contestants = append(plan.Sheet.Contestants, m.Standing)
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
		c.Name, has, c.Problems[0].ID)
}

// Hash names each problem, and the whole set with the flags that it is judged under, by their content.
func (plan *Plan) Hash() {
	c, set := plan.contest, sha256.New()
	const format = "%q %q %q %q runner.BuildOptions{Flags:%#v, Debug:%v, As:%q} %v" // saved results have its hash
	fmt.Fprintf(set, format, c.Language, c.Encoding, c.Attempt, c.Layout, c.Build.Flags, c.Build.Debug, c.Build.As, c.Roster)
	if c.Decisions != nil {
		fmt.Fprintf(set, "%q", c.Decisions.Lines())
	}
	for _, t := range plan.tasks {
		if t.broken == nil {
			t.column.Hash, _ = plan.runner.Digest(t.Problem) // what cannot be read is JE once it is judged
		}
		fmt.Fprintf(set, "%q %q", t.ID, t.column.Hash)
	}
	plan.Sheet.SetHash = fmt.Sprintf("%.16x", set.Sum(nil))
}
