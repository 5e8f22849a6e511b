package formats

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// linked makes the files on disk, where "a -> b" is a link, and returns their folder.
func linked(t *testing.T, list ...string) string {
	dir := t.TempDir()
	t.Setenv("HOME", filepath.Join(dir, "home"))
	t.Setenv("XDG_CONFIG_HOME", "")
	for _, entry := range list {
		name, target, isLink := strings.Cut(entry, " -> ")
		if !isLink {
			must(t, os.CopyFS(dir, files(entry)))
			continue
		}
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.Symlink(target, filepath.Join(dir, name)))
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
		_, err := Open(filepath.Join(dir, "p"), nil)
		name, _, _ := strings.Cut(strings.TrimPrefix(link, "p/"), " -> ")
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("with %s, opening gave %v", link, err)
		}
	}
}

func TestLinksThatDoNotMatterStopNothing(t *testing.T) {
	dir := linked(t, "mine/a.py", "p/1+", "p/lib -> ../mine", "p/notes.txt -> ../mine/a.py", "p/old -> ../missing",
		"p/a.py -> ../mine/a.py")
	p, err := OpenBeside(filepath.Join(dir, "p"), "a.py", nil)
	must(t, err)
	prints(t, "[1]", caseNames(p))
}

func TestAContestIsTheReachOfItsProblems(t *testing.T) {
	dir := linked(t, "round/shared.txt", "round/a/problem.yaml=", "round/a/data/secret/1.in",
		"round/a/data/secret/1.ans -> ../../../shared.txt",
		"mine/problem.yaml=", "mine/data/secret/1+", "round/b -> ../mine")
	contest, err := OpenContest(filepath.Join(dir, "round"), 1, nil)
	must(t, err)
	if len(contest.Entries) != 2 {
		t.Fatalf("the contest has %v", contest.Entries)
	}
	p, err := contest.Entries[0].Open()
	must(t, err)
	prints(t, "[secret/1]", caseNames(p))
	_, err = contest.Entries[1].Open()
	mentions(t, err, "out of reach")
}
