package convert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/author"
	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/statement"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/problem"
)

const setFile = "problems.toml"

// ErrTaken marks an error from Import for an id that is in use.
var ErrTaken = errors.New("is taken")

type importer struct {
	conversion
	home     string         // the problem's folder, relative to the set
	defaults map[string]any // of the set
	keys     []casefile.Key
	claims   []casefile.Key // a table for each submission of which more is stated than its folder
	headers  files
	copies   map[string]string // the places of the programs that several groups share, by name
	unbuilt  []string          // programs in an unknown language

	generators map[string]string // the names that the copies of the named generators have
}

// CheckImport returns the error with which [Import] would refuse a problem before it makes anything.
func CheckImport(task *runner.Task, root string, lossy bool) error {
	m := &importer{conversion: newConversion(task, task.Problem.ID, "")}
	return cmp.Or(m.findLosses(root), m.refusal(lossy))
}

// Import adds a problem to the set in the folder root, which it starts if there is none. Unless lossy, it refuses any loss.
// The task needs its time limit. It needs no runner if the problem has no programs and no data to make.
func Import(ctx context.Context, task *runner.Task, root, id string, lossy bool) (*Result, error) {
	m := &importer{home: "problems/" + id, headers: files{}, copies: map[string]string{}}
	m.conversion = newConversion(task, id, filepath.Join(root, m.home))
	if err := cmp.Or(m.findLosses(root), m.refusal(lossy)); err != nil {
		return nil, err
	}
	m.noteChecks()
	err := inDraft(filepath.Join(root, "problems"), func(dir string) (err error) {
		m.draft = dir
		// An empty table vets the id before any path is made of it.
		if err := casefile.AppendProblem(filepath.Join(dir, "id", setFile), id, nil); err != nil {
			return err
		}
		if err := errors.Join(m.checkFree(root), m.readDefaults(root)); err != nil {
			return err
		}
		if err := m.fill(ctx); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return m.publish(root)
	})
	return &m.Result, err
}

func (m *importer) checkFree(root string) error {
	if exists(filepath.Join(root, setFile)) {
		set, _, err := runner.FindSet(root, nil)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(set.IDs(), func(id string) bool { return strings.EqualFold(id, m.Problem) }) {
			return fmt.Errorf("the id %s %w in %s", m.Problem, ErrTaken, filepath.Join(root, setFile))
		}
	}
	if exists(m.Path) {
		return fmt.Errorf("the folder %s %w", m.Path, ErrTaken)
	}
	return nil
}

// fill makes the draft a set of this one problem, and proves that it loads.
func (m *importer) fill(ctx context.Context) error {
	m.groupTheRest()
	m.addSettings()
	for _, step := range []func() error{m.copyPrograms, m.copyStatement, func() error { return m.copyCases(ctx) }, m.addGroups, m.copyHeaders} {
		if err := step(); err != nil {
			return err
		}
	}
	if err := casefile.AppendProblem(filepath.Join(m.draft, setFile), m.Problem, m.keys); err != nil {
		return err
	}
	set, err := native.OpenSet(os.DirFS(m.draft), ".", "", "")
	if err == nil {
		_, err = set.Load(m.Problem)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written as a native problem: %v", m.p.ID, err)
	}
	return nil
}

// groupTheRest puts the secret cases that score nothing in a group that says so, or they would look forgotten.
func (m *importer) groupTheRest() {
	isLoose := func(c problem.Case) bool { return c.Group == "" && !c.Sample }
	if len(m.p.Groups) == 0 || !m.anyCase(isLoose) {
		return
	}
	name := unused("ungrouped", func(name string) bool {
		return slices.ContainsFunc(m.p.Groups, func(g problem.Group) bool { return strings.EqualFold(g.Name, name) })
	})
	p := *m.p
	p.Cases = slices.Clone(p.Cases)
	p.Groups = append(slices.Clone(p.Groups), problem.Group{Name: name, Aggregate: problem.All})
	for i, c := range p.Cases {
		if isLoose(c) {
			p.Cases[i].Group = name
		}
	}
	m.p = &p
}

func (m *importer) publish(root string) error {
	// A problem's include_dirs replace the set's, which its solutions may need.
	if i := slices.IndexFunc(m.keys, func(k casefile.Key) bool { return k.Name == "include_dirs" }); i >= 0 {
		switch dirs := m.defaults["include_dirs"].(type) {
		case []any:
			m.keys[i].Value = append(m.keys[i].Value.([]any), dirs...)
		case string:
			m.keys[i].Value = append(m.keys[i].Value.([]any), dirs)
		}
	}
	if err := os.Rename(filepath.Join(m.draft, m.home), m.Path); err != nil {
		return err
	}
	err := casefile.AppendProblem(filepath.Join(root, setFile), m.Problem, m.keys)
	if err != nil {
		os.RemoveAll(m.Path)
	}
	return err
}

func (m *importer) copyStatement() error {
	if m.p.Statement == nil {
		return nil
	}
	if m.p.Format != problem.Native {
		m.warn("only the text of the statement was copied, in its own markup, to statement.md")
	}
	text := m.p.Statement.Normalised()
	// Under its new name, nothing would tell a handout that its % starts a comment.
	if whole, err := m.readStatement(); err == nil && m.isTeX(whole) && !statement.IsTeX(whole) {
		m.warn("left out the comments of the statement")
		text = problem.Text(statement.TeXWithoutNotes(whole))
	}
	return m.write(m.home+"/statement.md", text)
}

func (m *importer) copyCases(ctx context.Context) error {
	// Only the native format makes data in the way that its keys can say.
	cases, err := m.materialise(ctx, func(c problem.Case) bool {
		return m.p.Format == problem.Native || c.Input != nil && c.Answer != nil
	})
	if err != nil {
		return err
	}
	if m.p.Format != problem.Native && slices.ContainsFunc(m.p.Cases, func(c problem.Case) bool { return c.Input == nil }) {
		m.warn("left out the generators; the inputs that they make are stored")
	}
	tables, taken := make([]casefile.Case, len(cases)), map[string]bool{}
	for i, c := range cases {
		// Native names are the same in any letter case.
		name := unused(c.Name, func(name string) bool { return taken[strings.ToLower(name)] })
		taken[strings.ToLower(name)] = true
		if c.Raw = c.Raw || m.p.Checker.Name == "exact"; !c.Raw && c.Answer != nil && lacksNewline(c.Input) {
			c.Raw, c.Input, c.Answer = true, c.Input.Normalised(), c.Answer.Normalised()
		}
		tables[i] = casefile.Case{Name: name, Sample: c.Sample, Raw: c.Raw, Group: c.Group, Input: c.Input, Answer: c.Answer, Generate: c.Generate, Points: c.Points}
		tables[i].AlsoIn, tables[i].Settings = c.AlsoIn, m.caseSettings(c)
		tables[i].Generator = m.generators[c.GeneratorName]
		for _, other := range c.OtherAnswers {
			value, err := author.ValueOf(m.p.Function, other)
			if err != nil {
				return err
			}
			tables[i].OrReturns = append(tables[i].OrReturns, value)
		}
		if c.Dialogue != nil {
			if tables[i].Dialogue, err = m.task().Dialogue(ctx, c); err != nil {
				return err
			}
		}
	}
	if len(tables) == 0 {
		return m.write(m.home+"/cases.toml", problem.Text(""))
	}
	_, err = casefile.Append(filepath.Join(m.draft, m.home, "cases.toml"), tables...)
	return err
}

// lacksNewline finds the inputs that would gain a final newline, as text in cases.toml.
func lacksNewline(input problem.Data) bool {
	const maxInline = 64 << 10
	if input == nil {
		return false
	}
	head, _ := input.Head(maxInline + 1) // copying reports the same failure
	return len(head) > 0 && len(head) <= maxInline && head[len(head)-1] != '\n'
}
