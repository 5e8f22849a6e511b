package input

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// harness runs each validator on each of its inputs in one interpreter, and prints the exit statuses.
const harness = `
import io, json, sys
statuses = []
for job in json.load(sys.stdin):
    code = compile(job["Source"], "validator", "exec")
    for text in job["Inputs"]:
        sys.stdin, sys.stderr = io.TextIOWrapper(io.BytesIO(text.encode())), io.StringIO()
        try:
            exec(code, {})
        except SystemExit as end:
            statuses.append(end.code)
        finally:
            sys.stderr = sys.__stderr__
print(json.dumps(statuses))
`

// The exported validator agrees with Validate, on valid inputs and on ones with a byte changed.
func TestPython(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("python3 is not installed")
	}
	type job struct {
		text, Source string
		Inputs       []string
	}
	var jobs []job
	for _, test := range validations {
		j := job{text: test[0], Inputs: []string{}}
		for i := 1; i < len(test) && !strings.Contains(test[0], "n: m: x"); i += 2 { // Python would run every idle round
			j.Inputs = append(j.Inputs, test[i])
		}
		jobs = append(jobs, j)
	}
	edits := rand.New(rand.NewPCG(1, 0))
	for _, text := range generations {
		j, d := job{text: text}, described(t, text)
		for seed := range 30 {
			input := []byte(generated(t, d, seed, 1+seed/4))
			j.Inputs = append(j.Inputs, string(input))
			input[edits.IntN(len(input))] = "0123456789 \n-.a"[edits.IntN(15)]
			j.Inputs = append(j.Inputs, string(input))
		}
		jobs = append(jobs, j)
	}
	for i := range jobs {
		jobs[i].Source = described(t, jobs[i].text).Python()
	}
	request, _ := json.Marshal(jobs)
	python := exec.Command("python3", "-c", harness)
	python.Stdin, python.Stderr = strings.NewReader(string(request)), os.Stderr
	output, err := python.Output()
	var statuses []int
	if err != nil || json.Unmarshal(output, &statuses) != nil {
		t.Fatal(err, string(output))
	}
	for _, j := range jobs {
		d := described(t, j.text)
		for _, input := range j.Inputs {
			if err := d.Validate(strings.NewReader(input)); (err == nil) != (statuses[0] == 42) {
				t.Errorf("%s on %q: Python exits with %d, and Validate says %v", j.text, input, statuses[0], err)
			}
			statuses = statuses[1:]
		}
	}
}
