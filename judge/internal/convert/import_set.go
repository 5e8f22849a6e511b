package convert

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Set takes imported problems. Its problems.toml is read once and written once, however many there are.
type Set struct {
	root                string
	defaults, languages map[string]any
	isTaken             map[string]bool // by id, in lower case
	unreadable          error
	added               []casefile.Key
}

// OpenSet reads the set in a folder, which is started if need be.
func OpenSet(root string) *Set {
	tables := tablesOf(problem.File(os.DirFS(root), setFile))
	s := &Set{root: root, defaults: map[string]any{}, languages: tables.Language, isTaken: map[string]bool{}}
	for key, value := range tables.Defaults {
		s.defaults[strings.ToLower(key)] = value
	}
	if !exists(filepath.Join(root, setFile)) {
		return s
	}
	set, _, err := runner.FindSet(root, nil)
	if s.unreadable = err; err == nil {
		for _, id := range set.IDs() {
			s.isTaken[strings.ToLower(id)] = true
		}
	}
	return s
}

// Import adds one problem to the set in the folder root.
func Import(ctx context.Context, task *runner.Task, root, id string, lossy bool) (*Result, error) {
	set := OpenSet(root)
	result, err := set.Add(ctx, task, id, lossy)
	return result, cmp.Or(err, set.Save())
}

// importer finds the losses, and refuses them unless lossy.
func (s *Set) importer(task *runner.Task, id string, lossy bool) (*importer, error) {
	m := &importer{home: "problems/" + id, defaults: s.defaults, headers: files{}, copies: map[string]string{}}
	m.conversion = newConversion(task, id, filepath.Join(s.root, m.home))
	return m, cmp.Or(m.findLosses(s.languages), m.refusal(lossy))
}

// Check returns the error with which Add would refuse a problem before it makes anything.
func (s *Set) Check(task *runner.Task, lossy bool) error {
	_, err := s.importer(task, task.Problem.ID, lossy)
	return err
}

// Add writes a problem's folder; Save must follow. Unless lossy, it refuses any loss.
// The task needs its time limit. It needs no runner if the problem is native and has no programs.
func (s *Set) Add(ctx context.Context, task *runner.Task, id string, lossy bool) (*Result, error) {
	m, err := s.importer(task, id, lossy)
	if err != nil {
		return nil, err
	}
	m.noteChecks()
	switch err := cmp.Or(casefile.CheckID(id), s.unreadable); {
	case err != nil:
		return &m.Result, err
	case s.isTaken[strings.ToLower(id)]:
		return &m.Result, fmt.Errorf("the id %s %w in %s", id, ErrTaken, filepath.Join(s.root, setFile))
	case exists(m.Path):
		return &m.Result, fmt.Errorf("the folder %s %w", m.Path, ErrTaken)
	}
	err = inDraft(filepath.Join(s.root, "problems"), func(dir string) error {
		m.draft = dir
		if err := cmp.Or(m.fill(ctx), ctx.Err()); err != nil {
			return err
		}
		return m.publish()
	})
	if err == nil {
		s.isTaken[strings.ToLower(id)], s.added = true, append(s.added, casefile.Key{Name: id, Value: m.keys})
	}
	return &m.Result, err
}

// Save writes the tables of the problems that were added. If it cannot, it takes their folders away again.
func (s *Set) Save() error {
	if s.added == nil {
		return nil
	}
	err := casefile.AppendProblems(filepath.Join(s.root, setFile), s.added)
	if err != nil {
		for _, table := range s.added {
			os.RemoveAll(filepath.Join(s.root, "problems", table.Name))
		}
		return fmt.Errorf("%w\nnothing was imported", err)
	}
	return nil
}
