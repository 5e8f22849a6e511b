package librarychecker_test

import (
	"testing"

	. "example.com/cpjudge/runner/format/testdata/formattest"
	"example.com/cpjudge/runner/problem"
)

func TestLibraryChecker(t *testing.T) {
	list := []string{`info.toml=title = 'Sum'
timelimit = 2
[[tests]]
name = "example.in"
number = 1
[[tests]]
name = "random.cpp"
number = 2
[[solutions]]
name = "wa.cpp"
expect = "WA"
allow_tle = true
[[solutions]]
name = "func.cpp"
function = true
slow = false
[[solutions]]
name = "old.cpp"
wrong = true
[params]
MAX = 1_000_000_000_000
EPS = 1e-9
WORD = "a"`,
		`gen/random.cpp=#include "../params.h"`, "gen/example_00.in", "checker.cpp", `verifier.cpp=#include "params.h"`, "sol/correct.cpp", "sol/wa.cpp", "sol/func.cpp",
		"sol/old.cpp", "grader/grader.cpp", "common/testlib.h", `hash.json={"example_00.in": "ab", "example_00.out": "cd", "old_00.in": "ef"}`,
	}
	p := Load(t, list...)
	Prints(t, "[example_00 random_00 random_01] true [1] {ab cd}", CaseNames(p), p.Cases[0].Sample, p.Cases[2].Generate, *p.Cases[0].Hashes)
	generator := p.Cases[1].Generator
	Prints(t, "[random/gen/random.cpp random/params.h] 17", FilesIn(t, generator), generator.Standard)
	Prints(t, "#define EPS 1e-09\n#define MAX (long long)1000000000000\n#define WORD \"a\"\n", Content(problem.File(generator.FS, "random/params.h")))
	Prints(t, "[func/grader/grader.cpp func/sol/func.cpp]", FilesIn(t, new(Submission(t, p, "func.cpp").Source)))
	Expects(t, p, "wa.cpp", "AC WA TLE", "AC AC TLE", "AC WA RE")
	Expects(t, p, "wa.cpp", "AC WA MLE")
	Expects(t, p, "func.cpp", "AC AC AC", "AC AC MLE")
	Expects(t, p, "old.cpp", "AC AC RE", "AC AC AC")
	for _, warning := range []string{`"slow"`, "lacks a hash for random_00", `"old_00.in"`} {
		Mentions(t, p.Warnings, warning)
	}
	const task = "task.md=## @{keyword.input}\n@{lang.en}\nOne.\n@{lang.ja}\n一\n@{lang.end}\n$N \\le @{param.MAX}$"
	Prints(t, "## Input\n\nOne.\n\n$N \\le 1000000000000$", Content(Load(t, append(list, task)...).Statement))
	Refuses(t, "limit of 20000 tests", append(list, "info.toml=timelimit = 1\n[[tests]]\nname = 'random.cpp'\nnumber = 9223372036854775807")...)
	Refuses(t, `"gen/example_01.in" is missing`, append(list, "info.toml=timelimit = 1\n[[tests]]\nname = 'example.in'\nnumber = 2")...)
}
