package harness

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Each file is named by its problem and any number, and starts with two comments: the input, and the output wanted.
func TestSpecialProblems(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/special.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var trials []trial
	for _, special := range Specials {
		name, _, _ := strings.Cut(special.Header, "(")
		before := len(trials)
		for _, file := range archive.Files {
			if lines := strings.SplitN(string(file.Data), "\n", 3); strings.Fields(file.Name)[0] == name {
				trials = append(trials, trial{
					name: file.Name, language: "python", source: lines[2], signature: SpecialPrefix + special.Header,
					input: lines[0][2:], stdout: strings.ReplaceAll(lines[1][2:], "|", "\n") + "\n",
				})
			}
		}
		if len(trials) == before {
			t.Errorf("%s has no test", name)
		}
	}
	runTrials(t, trials)
}

func TestSortedContainersAgreeWithPlainOnes(t *testing.T) {
	if python() == "" && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("there is no python3")
	}
	if _, stderr, err := (program{python(), "-B", "testdata/sorted_model.py", "supplied"}).run("", ""); err != nil {
		t.Errorf("%v: %s", err, stderr)
	}
}
