package formats

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/runner/problem"
)

// files makes a file system of "name" and "name=content". A name ending in "+"
// stands for a case's .in and .ans; a file with no content holds its own name.
func files(list ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for _, file := range list {
		name, content, given := strings.Cut(file, "=")
		if base, ok := strings.CutSuffix(name, "+"); ok {
			fsys[base+".in"], fsys[base+".ans"] = &fstest.MapFile{}, &fstest.MapFile{}
			continue
		}
		if !given {
			content = name
		}
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, list ...string) *problem.Problem {
	t.Helper()
	p, err := read(newTree(files(list...)))
	must(t, err)
	return p
}

func onDisk(t *testing.T, fsys fs.FS) string {
	dir := filepath.Join(t.TempDir(), "task")
	must(t, os.CopyFS(dir, fsys))
	return dir
}

func refuses(t *testing.T, want string, list ...string) {
	t.Helper()
	_, err := read(newTree(files(list...)))
	mentions(t, err, want)
}

func mentions(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("got %v, want it to mention %q", got, want)
	}
}

// prints compares the values, as fmt.Println shows them, with want.
func prints(t *testing.T, want string, got ...any) {
	t.Helper()
	if s := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); s != want {
		t.Errorf("\n got %s\nwant %s", s, want)
	}
}

func content(d problem.Data) string {
	if d == nil {
		return "none"
	}
	b, err := d.Head(1 << 10)
	if err != nil {
		return err.Error()
	}
	return string(b)
}

func caseNames(p *problem.Problem) (names []string) {
	for _, c := range p.Cases {
		names = append(names, c.Name)
	}
	return names
}

// outcomes gives the cases, in order, verdicts such as "AC WA:2.5 AC*0.5 -": with
// points, with a share, and left out.
func outcomes(p *problem.Problem, verdicts string) (all []problem.Outcome) {
	for i, word := range strings.Fields(verdicts) {
		o := problem.Outcome{Case: p.Cases[i].Name, Message: "said " + word}
		word, share, hasShare := strings.Cut(word, "*")
		word, points, hasPoints := strings.Cut(word, ":")
		if hasShare {
			o.Share = new(number(share))
		}
		if hasPoints {
			o.Points = new(number(points))
		}
		if o.Verdict = problem.Verdict(word); word != "-" {
			all = append(all, o)
		}
	}
	return all
}

// scores checks what each list of verdicts scores, given as "WA 30/100".
func scores(t *testing.T, p *problem.Problem, table map[string]string) {
	t.Helper()
	for verdicts, want := range table {
		s := problem.NewEvaluator(p).Score(outcomes(p, verdicts), nil)
		if got := fmt.Sprintf("%s %g/%g", s.Verdict, s.Points, s.Max); got != want {
			t.Errorf("%s: got %s (%s), want %s", verdicts, got, s.Message, want)
		}
	}
}

func submission(t *testing.T, p *problem.Problem, name string) problem.Submission {
	t.Helper()
	for _, s := range p.Submissions {
		if strings.HasSuffix(s.Source.Name, "/"+name) {
			return s
		}
	}
	t.Fatalf("there is no submission %s", name)
	return problem.Submission{}
}

// expects checks that the submission passes with good and fails with each of bad.
func expects(t *testing.T, p *problem.Problem, name, good string, bad ...string) {
	t.Helper()
	for i, verdicts := range append([]string{good}, bad...) {
		all := outcomes(p, verdicts)
		if err := submission(t, p, name).Expected.Check(all, problem.NewEvaluator(p).Score(all, nil)); (err == nil) != (i == 0) {
			t.Errorf("%s with %s: got %v", name, verdicts, err)
		}
	}
}

// groupsOf shows each group's name, points, per_case and needs, and any aggregate.
func groupsOf(p *problem.Problem) (groups []string) {
	for _, g := range p.Groups {
		groups = append(groups, fmt.Sprintf("{%s %g %t %v%s}", g.Name, g.Points, g.PerCase, g.Needs, g.Aggregate))
	}
	return groups
}

func isTimed(s problem.Submission, c problem.Case) bool {
	return slices.ContainsFunc(s.Expected, func(e problem.Expectation) bool { return e.Timed && e.Covers(c.Name) })
}
