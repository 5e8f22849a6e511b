package grade

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/problem"
)

// folderOf takes paths, and links written as "path -> target".
func folderOf(files ...string) fstest.MapFS {
	folder := fstest.MapFS{}
	for _, file := range files {
		if name, target, link := strings.Cut(file, " -> "); link {
			folder[name] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
		} else if dir, ok := strings.CutSuffix(file, "/"); ok {
			folder[dir] = &fstest.MapFile{Mode: fs.ModeDir}
		} else {
			folder[file] = &fstest.MapFile{Data: []byte(file)}
		}
	}
	return folder
}

func planOf(t *testing.T, r *runner.Runner, folder fs.FS, shard Shard, ids ...string) *Plan {
	t.Helper()
	return planWith(t, r, Contest{Download: intake.Download{FS: folder}, Shard: shard}, ids...)
}

func planWith(t *testing.T, r *runner.Runner, c Contest, ids ...string) *Plan {
	t.Helper()
	c.Name, c.Others = "class", []naming.Problem{{ID: "other"}}
	for _, id := range ids {
		c.Problems = append(c.Problems, &problem.Problem{ID: id})
	}
	plan, err := NewPlan(r, c)
	if err != nil {
		t.Fatal(err)
	}
	plan.Preview()
	return plan
}

// summary has a phrase for everything that a plan found.
func summary(plan *Plan) string {
	var found []string
	for _, m := range plan.Sheet.Matched {
		sign := map[bool]string{false: "=", true: "~"}[m.Untried]
		if m.Problem == plan.Sheet.Problems[0].ID || !m.Untried {
			found = append(found, m.Contestant+sign+strings.Join(m.Files, ","))
		}
		for _, t := range m.Tries {
			found = append(found, "not "+t.Submission)
		}
	}
	for _, m := range plan.Sheet.Missing {
		if m.Problem == plan.Sheet.Problems[0].ID {
			found = append(found, m.Contestant+" missing")
		}
	}
	for _, m := range plan.Sheet.Ambiguous {
		if m.Problem == plan.Sheet.Problems[0].ID {
			found = append(found, m.Contestant+" ambiguous")
		}
	}
	for _, s := range plan.Sheet.Unmatched {
		found = append(found, s.Path+"?"+s.Nearest)
	}
	return strings.Join(found, "; ")
}

func TestLayouts(t *testing.T) {
	r := shared
	for _, c := range []struct{ name, id, files, want string }{
		{"the four kinds", "a", "w/a.cpp|x/A/A.CPP|y/|z/a.cpp|z/a.py", "w=w/a.cpp; x=x/A/A.CPP; z=z/a.cpp,z/a.py; y missing"},
		{"flat", "a", "ann_lee_A.C|bob_a.py|bob_a.js", "ann_lee=ann_lee_A.C; bob=bob_a.js,bob_a.py"},
		{"flat and folder", "a", "Ann/a.c|ann_a.c", "Ann=Ann/a.c,ann_a.c"},
		{"separators", "two-sum", "ann_two_sum.py|bob/TwoSum.java", "ann=ann_two_sum.py; bob=bob/TwoSum.java"},
		{"a dot in the id", "a.1", "ann/a.1.c|bob/A.1/x.c", "ann=ann/a.1.c; bob=bob/A.1/x.c"},
		{"NFD", "caf\u00e9", "Zoe\u0308/CAFE\u0301.c|zo\u00eb_other.c", "Zo\u00eb=Zo\u00eb/CAF\u00c9.c"},
		{"different people", "a", "Weiß/a.c|Weiss/a.c", "Weiss=Weiss/a.c; Weiß=Weiß/a.c"},
		{"litter", "a", "__MACOSX/x/._a.c|.DS_Store|x/a.c|x/a.c~|x/#a.c#|x/._a.c|x/a.o|x/a.dSYM/a|x/.a.c.swp", "x=x/a.c"},
		{"files beside a source", "a", "x/a.c|x/a|x/a.h", "x=x/a.c; x/a?; x/a.h?"},
		{"an unknown language", "a", "x/a.rb|y/a.txt", "x=x/a.rb; y ambiguous; y/a.txt?"},
		{"misspelt", "pairs", "x/pars.c|y_piars.c|z/src/pairs.c|readme.txt", "x~x/pars.c; y~y_piars.c; z=z/src/pairs.c; readme.txt?"},
		{"a problem that is not graded", "a", "x/other.c|y_other.c", "x missing; y missing"},
		{"wrapped", "a", "__MACOSX/x|notes.txt|class/x/a.c|class/y_a.c", "x=class/x/a.c; y=class/y_a.c; notes.txt?"},
		{"wrapped twice", "a", "one/two/x/a.c", "x=one/two/x/a.c"},
		{"wrapped, with a contestant named like a problem", "a", "class/a/a.c|class/b/a.c", "a=class/a/a.c; b=class/b/a.c"},
		{"one contestant", "a", "x/a/a.c", "x=x/a/a.c"},
		{"programs of several files", "a", "v/a/x.c|v/a/y.c|w/a/A.PY|w/a/0.py|x/a/main.c|x/a/gen.py", "v=v/a/x.c; w=w/a/A.PY; x=x/a/main.c"},
		{"folders with no clear start", "a", "x/a/a.c|x/a/a.py|y/a/1.py|y/a/2.py|z/a/", "x=x/a/a.c,x/a/a.py; y=y/a/1.py,y/a/2.py; z missing"},
		{"links", "a", "w/a.c -> v2.c|w/v2.c|x/a.c -> ../w/v2.c|y_a.c -> w/v2.c|z -> w", "w=w/a.c; x ambiguous; y ambiguous; x/a.c?; y_a.c?; z?"},
		{"a name that is not UTF-8", "a", "x/a.c|y\xe9_a.c", "x=x/a.c; y\ufffd ambiguous; y\ufffd_a.c?"},
	} {
		if got := summary(planOf(t, r, folderOf(strings.Split(c.files, "|")...), Shard{}, c.id, "second")); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestSourcesSeeOnlyTheirOwn(t *testing.T) {
	folder := folderOf("x/a.c", "x/own.h", "x/taken.h -> ../y/y.h", "x/sub -> ../y", "y/y.h", "z_a.c", "z_a.h")
	for i, want := range [][]string{{"a.c", "own.h"}, {"z_a.c"}} {
		src := planOf(t, shared, folder, Shard{}, "a").students[2*i].submissions[0].tries[0].Source
		got := slices.DeleteFunc([]string{"a.c", "own.h", "taken.h", "sub/y.h", "../y/y.h", "y/y.h", "z_a.c", "z_a.h"}, func(name string) bool {
			_, err := fs.ReadFile(src.FS, name)
			return err != nil
		})
		if !slices.Equal(got, want) {
			t.Errorf("%s can read %q, want %q", src.Name, got, want)
		}
	}
}

func TestZip(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "class.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	w := zip.NewWriter(file)
	for name, entry := range folderOf("../up_a.c", `class\win\a.c`, "class/x/a/x.c", "class/y/a.c -> ../../../a.c", "__MACOSX/class/._x") {
		header := &zip.FileHeader{Name: name}
		header.SetMode(entry.Mode)
		content, err := w.CreateHeader(header)
		if err == nil {
			_, err = content.Write(entry.Data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	folder, err := confine.Open(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	plan := planOf(t, shared, folder, Shard{}, "a")
	if got, want := summary(plan), "win=class/win/a.c; x=class/x/a/x.c; y ambiguous; class/y/a.c?"; got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
	src := plan.students[1].submissions[0].tries[0].Source
	if text, err := fs.ReadFile(src.FS, src.Path); string(text) != src.Name {
		t.Errorf("read %q, %v", text, err)
	}
}

func TestShardsAreStableAndShareEverything(t *testing.T) {
	r := shared
	files := []string{"readme.txt"}
	for i := range 90 {
		files = append(files, fmt.Sprintf("c%d/a.c", i))
	}
	var all []string
	for k := 1; k <= 3; k++ {
		before := strings.Split(summary(planOf(t, r, folderOf(files[:61]...), Shard{k, 3}, "a")), "; ")
		after := strings.Split(summary(planOf(t, r, folderOf(files...), Shard{k, 3}, "a")), "; ")
		if len(after) < 15 || slices.ContainsFunc(before, func(s string) bool { return !slices.Contains(after, s) }) {
			t.Errorf("shard %d had %q, and after late submissions %q", k, before, after)
		}
		all = append(all, after...)
	}
	if slices.Sort(all); len(all) != len(files) || len(slices.Compact(all)) != len(files) {
		t.Errorf("the shards together have %q", all)
	}
}
