package formats

import "testing"

func TestExpectedGrades(t *testing.T) {
	p := load(t, "problem.yaml=type: scoring", "data/testdata.yaml=on_reject: continue\ngrader_flags: always_accept",
		"data/secret/g10/1+", "data/secret/g2/1+", "submissions/partially_accepted/a.py=# @EXPECTED_GRADES@ AC RTE",
		"submissions/other/b.py=# @EXPECTED_GRADES@ AC", "submissions/compile_error/c.c", "submissions/runtime_error/d.c")
	mentions(t, p.Skipped, "b.py: @EXPECTED_GRADES@ is not checked, as it has 1 grades for 2 groups")
	prints(t, "CE RE", submission(t, p, "c.c").Want, submission(t, p, "d.c").Want)

	p = load(t, "problem.yaml=type: scoring", "data/testdata.yaml=on_reject: continue\ngrader_flags: accept_if_any_accepted",
		"data/secret/g10/1+", "data/secret/g2/1+", "submissions/partially_accepted/a.py=# @EXPECTED_GRADES@ AC RTE")
	expects(t, p, "a.py", "MLE AC", "AC RE", "WA AC", "AC AC")
}

func TestICPCRestrictions(t *testing.T) {
	for config, want := range map[string]string{
		"":                                "[] false",
		"problem_format_version: 2025-09": "[] true",
		"problem_format_version: 2025-09\nallow_file_writing: true\nlanguages: [cpp, python3]": "[cpp python3] false",
	} {
		p := load(t, "problem.yaml="+config, "data/secret/1+")
		prints(t, want, p.AllowedLanguages, p.NoFileWriting)
	}
}
