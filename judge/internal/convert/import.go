package convert

import (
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
	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/problem"
)

const setFile = "problems.toml"

// ErrTaken marks an error from Import for an id that is in use.
var ErrTaken = errors.New("is taken")

type importer struct {
	conversion
	table // the problem's own, in problems.toml

	home     string         // the problem's folder, relative to the set
	defaults map[string]any // of the set
	headers  files
	copies   map[string]string // the places of the programs that several groups share, by name
	unbuilt  []string          // programs in an unknown language

	generators map[string]string // the names that the copies of the named generators have
}

// fill makes the draft a set of this one problem, and proves that it loads.
func (m *importer) fill(ctx context.Context) error {
	m.change(groupTheRest)
	m.addSettings()
	m.copyPrograms()
	m.copyStatement()
	m.copyCases(ctx)
	m.addGroups()
	m.copyHeaders()
	if !m.check(casefile.AppendProblem(filepath.Join(m.draft, setFile), m.Problem, m.keys)) {
		return m.err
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
func groupTheRest(p *problem.Problem) {
	if len(p.Groups) == 0 || !slices.ContainsFunc(p.Cases, isLoose) {
		return
	}
	name := unused("ungrouped", func(name string) bool {
		return slices.ContainsFunc(p.Groups, func(g problem.Group) bool { return strings.EqualFold(g.Name, name) })
	})
	p.Groups = append(slices.Clip(p.Groups), problem.Group{Name: name, Aggregate: problem.All})
	for i, c := range p.Cases {
		if isLoose(c) {
			p.Cases[i].Group = name
		}
	}
}

// publish moves the problem's folder into the set.
func (m *importer) publish() error {
	// A problem's include_dirs replace the set's, which its solutions may need.
	if i := slices.IndexFunc(m.keys, func(k casefile.Key) bool { return k.Name == "include_dirs" }); i >= 0 {
		switch dirs := m.defaults["include_dirs"].(type) {
		case []any:
			m.keys[i].Value = append(m.keys[i].Value.([]any), dirs...)
		case string:
			m.keys[i].Value = append(m.keys[i].Value.([]any), dirs)
		}
	}
	return os.Rename(filepath.Join(m.draft, m.home), m.Path)
}

func (m *importer) copyStatement() {
	if m.p.Statement == nil {
		return
	}
	m.warnIf(m.p.Format.IsPackage(),
		"only the text of the statement was copied, in its own markup, to statement.md")
	text := m.p.Statement.Normalised()
	// Under its new name, nothing would tell a handout that its % starts a comment.
	if whole, err := m.readStatement(); err == nil && m.isTeX(whole) && !statement.IsTeX(whole) {
		m.warn("left out the comments of the statement")
		text = problem.Text(statement.TeXWithoutNotes(whole))
	}
	m.write(m.home+"/statement.md", text)
}

func (m *importer) copyCases(ctx context.Context) {
	cases := slices.Clone(m.p.Cases)
	if m.p.Format != problem.Native { // no other makes data in a way that the native keys can say
		for i, made := range m.madeCases(ctx) {
			m.warnIf(cases[i].Input == nil, "left out the generators; the inputs that they make are stored")
			if cases[i].Input == nil || cases[i].Answer == nil {
				cases[i] = made
			}
		}
	}
	var tables []casefile.Case
	taken := map[string]bool{}
	for _, c := range m.judged(cases) {
		// Native names are the same in any letter case.
		c.Name = unused(c.Name, func(name string) bool { return taken[strings.ToLower(name)] })
		taken[strings.ToLower(c.Name)] = true
		tables = append(tables, m.caseTable(ctx, c))
	}
	if len(tables) == 0 {
		m.writeText(m.home+"/cases.toml", "")
	} else if m.err == nil {
		_, m.err = casefile.Append(filepath.Join(m.draft, m.home, "cases.toml"), tables...)
	}
}

func (m *importer) caseTable(ctx context.Context, c problem.Case) casefile.Case {
	t := casefile.Case{
		Name: c.Name, Sample: c.Sample, Raw: m.p.KeepsBytes(c), Group: c.Group, AlsoIn: c.AlsoIn, Points: c.Points,
		Input: c.Input, Answer: c.Answer, Generate: c.Generate, Generator: m.generators[c.GeneratorName],
		Settings: m.caseSettings(c),
	}
	if !t.Raw && c.Answer != nil && lacksNewline(c.Input) {
		t.Raw, t.Input, t.Answer = true, c.Input.Normalised(), c.Answer.Normalised()
	}
	for _, other := range c.OtherAnswers {
		value, err := author.ValueOf(m.p.Function, other)
		m.check(err)
		t.OrReturns = append(t.OrReturns, value)
	}
	if c.Dialogue != nil {
		dialogue, err := m.task.Dialogue(ctx, c)
		m.check(err)
		t.Dialogue = dialogue
	}
	return t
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
