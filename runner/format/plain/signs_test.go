package plain_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/cpjudge/runner/files/confine"
	. "example.com/cpjudge/runner/format/testdata/formattest"
)

func TestSignsOfRulesBesidePairs(t *testing.T) {
	for want, list := range map[string][]string{
		"spj.cc looks like a program of the jury":       {"1+", "spj.cc"},
		"tests/checker looks like a program":            {"tests/1+", "tests/checker/main.cpp"},
		"there are only samples, and gen.py may":        {"sample1+", "gen.py"},
		"the cases are named after several problems (a": {"a_input0.txt", "a_output0.txt", "b_input0.txt", "b_output0.txt"},
		"task.yaml has a score_type":                    {"1+", "task.yaml=time_limit: 1\nscore_type: GroupMin"},
		"task.yaml is in the format of another tool":    {"1+", "task.yaml=time_limit: 1\nsubtasks: [30, 70]"},
		"cph's custom checker":                          {`.cph/.a.c_` + strings.Repeat("0", 32) + `.prob={"customCheckerPath": "/gone/c.py"}`},
	} {
		Mentions(t, Load(t, list...).Unfit(), want)
	}
	if gap := Load(t, "1+", "sample1+", "gen.py", "checker.md", "task.yaml=time_limit: 1", "judge/notes.txt").Unfit(); gap != nil {
		t.Errorf("a whole problem is unfit: %v", gap)
	}
}

func TestWhatIsTakenForAnAnswer(t *testing.T) {
	for _, test := range []struct {
		files         []string
		answer, named string
	}{
		{[]string{"1.in", "1.sol"}, "1.sol", ""},
		{[]string{"1.inp", "1.COR", "lone.sol"}, "1.COR", ""},
		{[]string{"1.in", "1.res", "1.cpp"}, "none", "1.res"},
		{[]string{"1.in", "1.sol", "1.out"}, "1.sol", "1.out"},
		{[]string{"input.txt", "output.txt", `a.py=open('./Output.txt', 'w')`}, "none", "output.txt is not taken"},
		{[]string{"sum.in", "sum.out", `a.c=#define TASK "sum"` + "\n" + `freopen(TASK ".out", "w", stdout)`}, "none", "sum.out is not taken"},
		{[]string{"sum.in", "sum.ans", `a.c=fopen("sum.out", "w")`}, "sum.ans", ""},
	} {
		p := Load(t, test.files...)
		said := strings.Trim(fmt.Sprint(p.Warnings), "[]")
		if got := Content(p.Cases[0].Answer); got != test.answer || !strings.Contains(said, test.named) || (said == "") != (test.named == "") {
			t.Errorf("%v: the answer is %s, with the warnings %q", test.files, got, said)
		}
	}
}

func TestCphUsesItsChecker(t *testing.T) {
	for _, saved := range []string{"chk/c.py", "/moved/away/chk/c.py", `C:\\cp\\chk\\c.py`} {
		p := Load(t, "chk/c.py", `.cph/.a.c_`+strings.Repeat("0", 32)+`.prob={"tests": [{"input": "1"}], "customCheckerPath": "`+saved+`"}`)
		Prints(t, "chk/c.py <nil>", p.Checker.Program.Path, p.Unfit())
	}
}

func TestACheckerIsSeenAmongManyPairs(t *testing.T) {
	list := []string{"checker.cpp"}
	for i := range confine.MaxListed / 5 { // the folder is within the limit, unless each look at it counts
		list = append(list, fmt.Sprint(i, "+"))
	}
	Mentions(t, Load(t, list...).Unfit(), "checker.cpp looks like a program of the jury")
}
