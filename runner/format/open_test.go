package format_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/cpjudge/runner/format"
	. "example.com/cpjudge/runner/format/testdata/formattest"
)

func TestOnlyNoProblemIsNotExist(t *testing.T) {
	empty := OnDisk(t, Files("a.cpp"))
	_, opened := format.Open(empty, nil)
	_, beside := format.OpenBeside(empty, "a.cpp", nil)
	_, missing := format.Open(empty+"/missing", nil)
	const lacksChecker = `problem.xml=<problem><assets><checker><source path="c.cpp"/></checker></assets></problem>`
	_, broken := format.Open(OnDisk(t, Files(lacksChecker)), nil)
	_, notZip := format.Open(empty+"/a.cpp", nil)
	for _, err := range []error{opened, beside, missing} {
		Prints(t, "true", errors.Is(err, fs.ErrNotExist))
	}
	for _, err := range []error{broken, notZip} {
		Prints(t, "true false", err != nil, errors.Is(err, fs.ErrNotExist))
	}
}

func TestOpenZip(t *testing.T) {
	name := filepath.Join(t.TempDir(), "sum.zip")
	f, err := os.Create(name)
	Must(t, err)
	w := zip.NewWriter(f)
	Must(t, errors.Join(w.AddFS(Files("top/problem.yaml=", "top/data/secret/1+", "__MACOSX/top/._x", ".DS_Store")), w.Close(), f.Close()))
	p, err := format.Open(name, nil)
	Must(t, err)
	Prints(t, "sum icpc [secret/1] true", p.ID, p.Format, CaseNames(p), p.Dir == "")
}

func TestLinksInAPackage(t *testing.T) {
	for target, want := range map[string]string{"../../..": "out of reach", ".": "link that loops", "../sample": "[sample/1 secret/1 secret/g/1]"} {
		dir := OnDisk(t, Files("problem.yaml=", "data/sample/1+", "data/secret/1+"))
		Must(t, os.Symlink(target, filepath.Join(dir, "data/secret/g")))
		if p, err := format.Open(dir, nil); err != nil {
			Mentions(t, err, want)
		} else {
			Prints(t, want, CaseNames(p))
		}
	}
}

func TestLinksThatMultiply(t *testing.T) {
	dir := OnDisk(t, Files("problem.yaml=", "data/secret/1+", "12/1+"))
	Must(t, os.Symlink("../../0", filepath.Join(dir, "data/secret/g")))
	for i := range 12 {
		level, next := filepath.Join(dir, fmt.Sprint(i)), fmt.Sprint("../", i+1)
		Must(t, errors.Join(os.Mkdir(level, 0o700), os.Symlink(next, level+"/a"), os.Symlink(next, level+"/b")))
	}
	_, err := format.Open(dir, nil)
	Mentions(t, err, "links to folders")
}

// linked makes the files on disk, where "a -> b" is a link, and returns their folder.
func linked(t *testing.T, list ...string) string {
	dir := t.TempDir()
	t.Setenv("HOME", filepath.Join(dir, "home"))
	t.Setenv("XDG_CONFIG_HOME", "")
	for _, entry := range list {
		name, target, isLink := strings.Cut(entry, " -> ")
		if !isLink {
			Must(t, os.CopyFS(dir, Files(entry)))
			continue
		}
		Must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		Must(t, os.Symlink(target, filepath.Join(dir, name)))
	}
	return dir
}

func TestALinkThatMattersIsRefusedByName(t *testing.T) {
	icpc := []string{"p/problem.yaml=", "p/data/secret/1+"}
	cms := []string{"p/task.yaml=name: p", "p/gen/GEN=1", "p/gen/generator.py", "p/sol/solution.py"}
	for link, problem := range map[string][]string{
		"p/data/secret/more -> ../../../mine":               icpc,
		"p/data/secret/more -> ../../../missing":            icpc,
		"p/data/sample -> ../../mine":                       icpc,
		"p/submissions/accepted/a.py -> ../../../mine/a.py": icpc,
		"p/input_validators/v/a.py -> ../../../mine/a.py":   icpc,
		"p/input -> ../mine":                                cms,
		"p/output/output0.txt -> ../../mine/input0.txt":     cms,
		"p/2.in -> ../mine/1.in":                            {"p/1+"},
		"p/2.in -> .private/1.in":                           {"p/1+", "p/.private/1.in"},
		"p/subtask2 -> ../mine":                             {"p/subtask1/1+"},
		"p/test -> ../mine":                                 {"p/a.py"},
	} {
		dir := linked(t, append(problem, link, "mine/1+", "mine/a.py", "mine/input0.txt")...)
		_, err := format.Open(filepath.Join(dir, "p"), nil)
		name, _, _ := strings.Cut(strings.TrimPrefix(link, "p/"), " -> ")
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("with %s, opening gave %v", link, err)
		}
	}
}

func TestLinksThatDoNotMatterStopNothing(t *testing.T) {
	dir := linked(t, "mine/a.py", "p/1+", "p/lib -> ../mine", "p/notes.txt -> ../mine/a.py", "p/old -> ../missing",
		"p/a.py -> ../mine/a.py")
	p, err := format.OpenBeside(filepath.Join(dir, "p"), "a.py", nil)
	Must(t, err)
	Prints(t, "[1]", CaseNames(p))
}

func TestAContestIsTheReachOfItsProblems(t *testing.T) {
	dir := linked(t, "round/shared.txt", "round/a/problem.yaml=", "round/a/data/secret/1.in",
		"round/a/data/secret/1.ans -> ../../../shared.txt",
		"mine/problem.yaml=", "mine/data/secret/1+", "round/b -> ../mine")
	contest, err := format.OpenContest(filepath.Join(dir, "round"), 1, nil)
	Must(t, err)
	if len(contest.Problems) != 2 {
		t.Fatalf("the contest has %v", contest.Problems)
	}
	p, err := contest.Problems[0].Open()
	Must(t, err)
	Prints(t, "[secret/1]", CaseNames(p))
	_, err = contest.Problems[1].Open()
	Mentions(t, err, "out of reach")
}
