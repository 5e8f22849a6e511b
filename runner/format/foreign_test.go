package format_test

import (
	"strings"
	"testing"

	"example.com/cpjudge/runner/format"
	. "example.com/cpjudge/runner/format/testdata/formattest"
	"example.com/cpjudge/runner/problem"
)

func TestForeignFormats(t *testing.T) {
	const refused, needsFlags = "which is not read; export it", "give --time-limit, --memory-limit and --scoring"
	for _, test := range []struct {
		files        map[string]string
		format, want string
	}{
		{map[string]string{"config.yaml": "run_time: 1s", "1.in": ""}, "another tool", needsFlags},
		{map[string]string{"problem.json": `{"type": "Batch", "has_checker": false}`, "tests/1.in": ""}, "another tool", needsFlags},
		{map[string]string{"problem.json": "{}", "grader/cpp/grader.cpp": "", "tests/1.in": ""}, "another tool", refused},
		{map[string]string{"info.toml": "title = 'a'"}, "another tool", refused},
		{map[string]string{"problem.conf": "use_builtin_checker ncmp", "a1.in": ""}, "UOJ", needsFlags},
		{map[string]string{"problem.conf": "use_builtin_checker rcmp6", "a1.in": ""}, "UOJ", refused},
		{map[string]string{"problem.rbx.yml": ""}, "rbx", refused},
		{map[string]string{"config.yml": "time_limit: 1000", "in/abc1a.in": ""}, "sinol", refused},
		{map[string]string{"spec.cpp": "#include <tcframe/spec.hpp>"}, "tcframe", refused},
		{map[string]string{"day1.cdf": `{"specialJudge": ""}`, "1.in": ""}, "LemonLime", needsFlags},
		{map[string]string{"data.yml": "subtasks:\n- score: 30", "1.in": ""}, "another tool", needsFlags},
		{map[string]string{"Settings.INI": "\ufeffTimeLimit = 2\r\n", "tests/1.in": ""}, "another tool", needsFlags},
		{map[string]string{"PROBLEM": "problem(time_limit=1.0)", "tests/1.in": ""}, "another tool", needsFlags},
		{map[string]string{"config": "task_type=batch", "judge.py": "", "1.in": ""}, "another tool", refused},
		{map[string]string{"task.yaml": "max_score: 10", "managers/generator.py": ""}, "Terry", refused},
		{map[string]string{"config": "task_type=interactive", "1.in": ""}, "another tool", refused},
		{map[string]string{"handler.yml": "handler: std", "1.in": ""}, "another tool", needsFlags},
		{map[string]string{"CMakePresets.json": `{"generator": "Ninja"}`, "log.yml": "handler: file", "1.in": ""}, "", ""},
		{map[string]string{"saved.json": `{"schema":1,"message":"checker: no"}`, "Cargo.toml": "[package]", "1.in": ""}, "", ""},
		{map[string]string{"config.yml": "theme: dark", "spec.cpp": "int main() {}", "1.in": ""}, "", ""},
	} {
		var list []string
		for name, content := range test.files {
			list = append(list, name+"="+content)
		}
		dir := OnDisk(t, Files(list...))
		var said string
		if p, err := format.Open(dir, nil); err != nil {
			said = err.Error()
		} else if gap := p.Unfit(); gap.Level == problem.NoVerdicts {
			said = gap.Error()
		}
		if !strings.Contains(said, test.want) || !strings.Contains(said, test.format) || (said != "") != format.IsPackage(dir) {
			t.Errorf("%v: got %q, want %s and %q", test.files, said, test.format, test.want)
		}
	}
}
