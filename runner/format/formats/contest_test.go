package formats

import (
	"os"
	"path/filepath"
	"testing"
)

// contestIn shows each problem's letter and id, and then its format or its error.
func contestIn(t *testing.T, name string) (shown []string) {
	t.Helper()
	c, err := OpenContest(name, maxContestDepth, nil)
	must(t, err)
	if c == nil {
		return nil
	}
	for _, e := range c.Entries {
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
		"[a:dmoj b:dmoj]":               {"day1/a/init.yml=test_cases: [{}]", "day2/b.zip=" + zipped(t, files("init.yml=test_cases: [{}]"))},
		"[]":                            append(packages, "1+"),
	} {
		fsys := files(list...)
		prints(t, want, contestIn(t, onDisk(t, fsys)))
		zip := filepath.Join(t.TempDir(), "contest.zip")
		must(t, os.WriteFile(zip, []byte(zipped(t, fsys)), 0o644))
		prints(t, want, contestIn(t, zip))
	}
	prints(t, "[]", contestIn(t, onDisk(t, files("1.in", "tools.zip"))))
	prints(t, "[a:icpc b:broken]", contestIn(t, onDisk(t, files("a/problem.yaml=", "b.zip"))))
	prints(t, "[]", contestIn(t, onDisk(t, files("problem.yaml=", "inner/problem.yaml="))))
	_, err := OpenContest(onDisk(t, files("contest.yaml=tasks: [../other]")), maxContestDepth, nil)
	mentions(t, err, "does not name a problem's folder")
}
