package record

import (
	"encoding/json"
	"slices"
	"testing"

	"example.com/cpjudge/runner/problem"
)

func TestUpgradeFillsInWhatAnOlderJudgeLeftInMessages(t *testing.T) {
	const results = `"results": [
		{"verdict": "CE", "language": "java", "message": "A.java:1: error\nname its encoding with --encoding"},
		{"verdict": "RE", "cases": [
			{"verdict": "RE", "message": "exit code 42\nthe problem requires the files a.in and a.out\nthe program wrote 7.out"},
			{"verdict": "WA", "message": "expected 42, got exit code 1"}]}]`
	for revision, want := range map[string][]string{
		"":               {"name its encoding with --encoding", "an exit code other than 0\n" + problem.FilesRequired, ""},
		`"revision": 1,`: {"", "", ""},
	} {
		var g Grading
		if err := json.Unmarshal([]byte("{"+revision+results+"}"), &g); err != nil {
			t.Fatal(err)
		}
		g.Upgrade()
		cases := g.Results[1].Cases
		if got := []string{g.Results[0].EncodingAdvice, cases[0].Public, cases[1].Public}; !slices.Equal(got, want) {
			t.Errorf("with %q, got %q", revision, got)
		}
	}
}
