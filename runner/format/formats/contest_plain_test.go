package formats

import (
	"os"
	"path/filepath"
	"testing"
)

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
		fsys := files(test.files...)
		zip := filepath.Join(t.TempDir(), "contest.zip")
		must(t, os.WriteFile(zip, []byte(zipped(t, fsys)), 0o644))
		for _, name := range []string{onDisk(t, fsys), zip} {
			c, err := OpenPlainContest(name, nil)
			must(t, err)
			var ids []string
			for i := 0; c != nil && i < len(c.Entries); i++ {
				ids = append(ids, c.Entries[i].ID)
			}
			prints(t, test.want, ids)
		}
	}
}
