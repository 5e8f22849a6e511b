package runner

import (
	"testing"
	"testing/fstest"

	"example.com/cpjudge/runner/format/native"
)

const everyRule = `
[defaults]
time_limit = "2s"

[problem.batch]
tolerance = 1e-6
ignore_case = true
require_files = true
allow_file_writing = false
languages = ["c"]
defines = ["EVAL"]
only_defines = true
standards = {cpp = 14}
time_factors = {java = 2}
code_limit = "64KiB"
stderr_is_output = true
jury_time_limit = "30s"
grader = "grader"
grader_is_library = true

[problem.function]
function = "f(a []int, root *TreeNode) [][]float64"
constraints = ["len(a) <= 5"]
order = "any"
scoring = "golf"
reference = "a.c"

[problem.groups]
input_format = "n; a[n]"
generator = "a.c"
reference = "a.c"
checker = "a.c"
checker_points = "percent"
cap_points = true
score_precision = 2
accept_partial = true
group.a = {points = 40, per_case = true, constraints = ["n <= 5"], validator = "a.c", validator_args = ["x"]}
group.b = {points = 60, needs = ["a"], aggregate = "max", scorer = "a.c"}

[problem.passes]
interactor = "a.c"
passes = 3
interactive_passes = 2

[problem.manager]
interactor = "a.c"
protocol = "cms"
processes = 2
fifos = true
number_lone_process = true

[problem.outputs]
output_only = true
`

// Saved results hold these, and --since and --merge compare them with new ones.
func TestDigestsNeverChange(t *testing.T) {
	set, err := native.OpenSet(fstest.MapFS{
		"problems.toml":   {Data: []byte(everyRule)},
		"a.c":             {Data: []byte("int main(void) {}\n")},
		"grader/grader.c": {Data: []byte("\n")},
		"problems/groups/cases.toml": {Data: []byte(`
			case.one = {input = "1", answer = "2", sample = true, group = ["a", "b"], points = 5, time_limit = "1s"}
			case.two = {generate = [1, 2], group = "b", checker_args = ["y"]}`)},
	}, ".", "", "")
	if err != nil {
		t.Fatal(err)
	}
	r := newRunner(t, Options{})
	for id, want := range map[string]string{
		"batch":    "d7a2a4616803154b4bc52f42a4266ceb41ef4a09",
		"function": "e7dd6ca3e1b40bf4c67c7bd317579e53d5487291",
		"groups":   "f2830458f7d8a74ea01192fb8c3385c866447490",
		"passes":   "0339d050020e55d3b14624741d4a53a38ec0de0c",
		"manager":  "ba6f2f14c298c7474c8f5987d932ea216367fb97",
		"outputs":  "dd75045bf6ec853d51f00fddbe46e59787fe0e73",
	} {
		p, err := set.Load(id)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := r.Digest(p); got != want || err != nil {
			t.Errorf("%s has the digest %s, not %s; %v", id, got, want, err)
		}
	}
}
