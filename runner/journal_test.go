package runner

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

func TestAJournalDoesNotGrowWithFreshRuns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	key := func() string { return "case" }
	add := func(verdict problem.Verdict) (size int64) {
		j := openJournal[Result](path, true)
		j.add(key, kind.Unjudged("", verdict, ""))
		j.Close()
		info, err := os.Stat(path)
		if err != nil {
			t.Fatal(err)
		}
		return info.Size()
	}
	one := add(problem.AC)
	for range 50 {
		add(problem.AC)
	}
	if size := add(problem.WA); size > 4*one {
		t.Errorf("it has %d bytes, where one result takes %d", size, one)
	}
	j := openJournal[Result](path, false)
	defer j.Close()
	if got, _ := j.find(key); got.Verdict != problem.WA {
		t.Errorf("found %v, not the latest result", got)
	}
}
