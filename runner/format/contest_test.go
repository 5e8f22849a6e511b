package format_test

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/cpjudge/runner/format"
	. "example.com/cpjudge/runner/format/testdata/formattest"
)

// contestIn shows each problem's letter and id, and then its format or its error.
func contestIn(t *testing.T, name string) (shown []string) {
	t.Helper()
	c, err := format.OpenContest(name, format.MaxContestDepth, nil)
	Must(t, err)
	if c == nil {
		return nil
	}
	for _, e := range c.Problems {
		if p, err := e.Open(); err != nil {
			shown = append(shown, e.Letter+e.ID+":broken")
		} else {
			shown = append(shown, p.Letter+e.ID+":"+string(p.Format))
		}
	}
	return append(shown, c.Warnings...)
}

func TestContests(t *testing.T) {
	packages := []string{"p10/problem.yaml=", "p10/data/secret/1+", "p2/init.yml=test_cases: [{}]", "uoj/problem.conf", "notes/a.txt"}
	for want, list := range map[string][]string{
		"[p2:dmoj p10:icpc uoj:broken]": packages,
		"[Ap10:icpc Bgone:broken Cp2:dmoj uoj is left out, as problems.yaml does not list it]": append(packages,
			"contest.yaml=name: Final", "problems.yaml=[{id: p10, label: A}, {id: gone, label: B}, {id: P2, label: C}]"),
		"[uoj:broken p10:icpc p2:dmoj]": append(packages, "contest.yaml=tasks: [uoj, p10, p2]"),
		"[Bsum:dmoj]":                   {`contest.xml=<contest><problems><problem index="b" url="https://example.com/p/x/sum"/></problems></contest>`, "problems/sum/init.yml=test_cases: [{}]"},
		"[a:dmoj b:dmoj]":               {"day1/a/init.yml=test_cases: [{}]", "day2/b.zip=" + Zipped(t, Files("init.yml=test_cases: [{}]"))},
		"[]":                            append(packages, "1+"),
	} {
		fsys := Files(list...)
		Prints(t, want, contestIn(t, OnDisk(t, fsys)))
		zip := filepath.Join(t.TempDir(), "contest.zip")
		Must(t, os.WriteFile(zip, []byte(Zipped(t, fsys)), 0o644))
		Prints(t, want, contestIn(t, zip))
	}
	Prints(t, "[]", contestIn(t, OnDisk(t, Files("1.in", "tools.zip"))))
	Prints(t, "[a:icpc b:broken]", contestIn(t, OnDisk(t, Files("a/problem.yaml=", "b.zip"))))
	Prints(t, "[]", contestIn(t, OnDisk(t, Files("problem.yaml=", "inner/problem.yaml="))))
	_, err := format.OpenContest(OnDisk(t, Files("contest.yaml=tasks: [../other]")), format.MaxContestDepth, nil)
	Mentions(t, err, "does not name a problem's folder")
}

func TestPlainContests(t *testing.T) {
	for _, test := range []struct {
		want  string
		files []string
	}{
		{"[p2 p10]", []string{"p10/1+", "p2/tests/1+", "notes/a.txt"}},
		{"[a b]", []string{"day1/a/1+", "day2/b/1+"}},
		{"[MUL SUM]", []string{"SUM/Test01/SUM.INP", "MUL/Test01/MUL.INP"}},
		{"[lost sum]", []string{"sum/1+", "lost/1.ans"}},
		// These are one problem each.
		{"[]", []string{"1+", "old/1+"}},
		{"[]", []string{"T1/1+", "T2/1+"}},
		// The rules of these are in other files, which plain folders would ignore.
		{"[]", []string{"final.cdf", "data/sum/1+", "data/mul/1+"}},
		{"[]", []string{"cases.toml", "data/1+"}},
		{"[]", []string{"sum/cases.toml", "sum/data/1+", "mul/cases.toml"}},
	} {
		fsys := Files(test.files...)
		zip := filepath.Join(t.TempDir(), "contest.zip")
		Must(t, os.WriteFile(zip, []byte(Zipped(t, fsys)), 0o644))
		for _, name := range []string{OnDisk(t, fsys), zip} {
			c, err := format.OpenPlainContest(name, nil)
			Must(t, err)
			var ids []string
			for i := 0; c != nil && i < len(c.Problems); i++ {
				ids = append(ids, c.Problems[i].ID)
			}
			Prints(t, test.want, ids)
		}
	}
}

func TestNoProblemOfAContestVanishes(t *testing.T) {
	dir := OnDisk(t, Files(
		"a/problem.yaml=name: a", "b/1+", "c/rules.yml=time_limit: 1", "old/d/problem.yaml=name: d", "samples/1+", "class/ann.c",
	))
	contest, err := format.OpenContest(dir, format.MaxContestDepth, nil)
	Must(t, err)
	var ids []string
	for _, e := range contest.Problems {
		ids = append(ids, e.ID)
	}
	Prints(t, "[a b c]", ids)
	Mentions(t, contest.Warnings, "old/d is left out")
}
