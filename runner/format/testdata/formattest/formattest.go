// Package formattest helps the tests of every format to make a package, read it and look at the result.
package formattest

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/runner/format"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// Files makes a file system of "name" and "name=content". A name ending in "+"
// stands for a case's .in and .ans; a file with no content holds its own name.
func Files(list ...string) fstest.MapFS {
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

func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func Load(t *testing.T, list ...string) *problem.Problem {
	t.Helper()
	p, err := format.Read(read.NewTree(Files(list...)))
	Must(t, err)
	return p
}

func OnDisk(t *testing.T, fsys fs.FS) string {
	dir := filepath.Join(t.TempDir(), "task")
	Must(t, os.CopyFS(dir, fsys))
	return dir
}

func Refuses(t *testing.T, want string, list ...string) {
	t.Helper()
	_, err := format.Read(read.NewTree(Files(list...)))
	Mentions(t, err, want)
}

func Mentions(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("got %v, want it to mention %q", got, want)
	}
}

// Prints compares the values, as fmt.Println shows them, with want.
func Prints(t *testing.T, want string, got ...any) {
	t.Helper()
	if s := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); s != want {
		t.Errorf("\n got %s\nwant %s", s, want)
	}
}

func Content(d problem.Data) string {
	if d == nil {
		return "none"
	}
	b, err := d.Head(1 << 10)
	if err != nil {
		return err.Error()
	}
	return string(b)
}

func CaseNames(p *problem.Problem) (names []string) {
	for _, c := range p.Cases {
		names = append(names, c.Name)
	}
	return names
}

// Outcomes gives the cases, in order, verdicts such as "AC WA:2.5 AC*0.5 -": with
// points, with a share, and left out.
func Outcomes(p *problem.Problem, verdicts string) (all []problem.Outcome) {
	for i, word := range strings.Fields(verdicts) {
		o := problem.Outcome{Case: p.Cases[i].Name, Message: "said " + word}
		word, share, hasShare := strings.Cut(word, "*")
		word, points, hasPoints := strings.Cut(word, ":")
		if hasShare {
			o.Share = new(read.Number(share))
		}
		if hasPoints {
			o.Points = new(read.Number(points))
		}
		o.Verdict = problem.Verdict(word)
		if word != "-" {
			all = append(all, o)
		}
	}
	return all
}

// Scores checks what each list of verdicts scores, given as "WA 30/100".
func Scores(t *testing.T, p *problem.Problem, table map[string]string) {
	t.Helper()
	for verdicts, want := range table {
		s := problem.NewEvaluator(p).Score(Outcomes(p, verdicts), nil)
		if got := fmt.Sprintf("%s %g/%g", s.Verdict, s.Points, s.Max); got != want {
			t.Errorf("%s: got %s (%s), want %s", verdicts, got, s.Message, want)
		}
	}
}

func Submission(t *testing.T, p *problem.Problem, name string) problem.Submission {
	t.Helper()
	for _, s := range p.Submissions {
		if strings.HasSuffix(s.Source.Name, "/"+name) {
			return s
		}
	}
	t.Fatalf("there is no submission %s", name)
	return problem.Submission{}
}

// Expects checks that the submission passes with good and fails with each of bad.
func Expects(t *testing.T, p *problem.Problem, name, good string, bad ...string) {
	t.Helper()
	for i, verdicts := range append([]string{good}, bad...) {
		all := Outcomes(p, verdicts)
		if err := Submission(t, p, name).Expected.Check(all, problem.NewEvaluator(p).Score(all, nil)); (err == nil) != (i == 0) {
			t.Errorf("%s with %s: got %v", name, verdicts, err)
		}
	}
}

// GroupsOf shows each group's name, points, per_case and needs, and any aggregate.
func GroupsOf(p *problem.Problem) (groups []string) {
	for _, g := range p.Groups {
		groups = append(groups, fmt.Sprintf("{%s %g %t %v%s}", g.Name, g.Points, g.PerCase, g.Needs, g.Aggregate))
	}
	return groups
}

func IsTimed(s problem.Submission, c problem.Case) bool {
	return slices.ContainsFunc(s.Expected, func(e problem.Expectation) bool { return e.Timed && e.Covers(c.Name) })
}

// Exercise uses everything that a package yields, if it loads at all.
func Exercise(t *testing.T, list ...string) {
	p, err := format.Read(read.NewTree(Files(list...)))
	if err != nil {
		return
	}
	if p.Limits.Time < 0 || p.Limits.Memory <= 0 || p.Limits.Output <= 0 {
		t.Errorf("the limits are %v", p.Limits)
	}
	if rule := p.Calibration; p.Limits.Time == 0 && (rule.Factor <= 0 || rule.Step <= 0) {
		t.Errorf("no time limit can be derived by %v", rule)
	}
	for _, verdict := range []string{"AC ", "AC:2 ", "WA:1 ", "SKIP ", "JE "} {
		all := Outcomes(p, strings.Repeat(verdict, len(p.Cases)))
		score := problem.NewEvaluator(p).Score(all, nil)
		if _, err := json.Marshal([]any{score, p.Groups}); err != nil {
			t.Errorf("the score %v is not finite", score)
		}
		if verdict == "JE " && len(all) > 0 && score.Verdict != problem.JE {
			t.Errorf("JE became %s", score.Verdict)
		}
		for _, s := range p.Submissions {
			if s.Expected.Check(all, score) == nil && score.Verdict == problem.JE {
				t.Errorf("%s passes with JE", s.Source.Name)
			}
		}
	}
}

func Zipped(t *testing.T, fsys fs.FS) string {
	var b strings.Builder
	w := zip.NewWriter(&b)
	Must(t, w.AddFS(fsys))
	Must(t, w.Close())
	return b.String()
}

func FilesIn(t *testing.T, source *problem.Source) (names []string) {
	t.Helper()
	Must(t, fs.WalkDir(source.FS, source.Path, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	slices.Sort(names)
	return names
}

func GroupsOfCases(p *problem.Problem) (all []string) {
	for _, c := range p.Cases {
		all = append(all, strings.Join(c.Groups(), "+"))
	}
	return all
}
