package checker

import (
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

func forFunction(t testing.TB, result string, spec problem.Checker, freeOrder int) *Checker {
	t.Helper()
	sig, err := problem.ParseSignature("f(n int) " + result)
	if err != nil {
		t.Fatal(err)
	}
	spec.FreeOrder = freeOrder
	return mustNew(t, spec, sig)
}

func TestValues(t *testing.T) {
	for _, tt := range []struct {
		result               string
		spec                 problem.Checker
		free                 int
		output, answer, want string
	}{
		{"string", tokens, 0, "\ufeff" + `"\u00e9\/"`, `"é/"`, ""},
		{"string", tokens, 0, `"a  b"`, `"a b"`, `result: expected "a b", got "a  b"`},
		{"string", lines, 0, `"Yes"`, `"YES"`, `result: expected "YES", got "Yes" (only letter case differs)`},
		{"string", tokens, 0, ``, `"a"`, `the output is empty; expected "a"`},
		{"string", tokens, 0, `"a" "b"`, `"a"`, `results: expected 1, got 2`},
		{"string", tokens, 0, `"a" "\u001b"`, `"a" "c"`, `result 2: expected "c", got "\x1b"`},
		{"[]string", anyCase, 1, `2 "B" "a"`, `2 "A" "b"`, ""},
		{"[][]string", tokens, 0, `1 2 "a" "b"`, `1 2 "a" "c"`, `result[0][1]: expected "c", got "b"`},
		{"[]int", tokens, 1, "3 3 1 2", "3 1 2 3", ""},
		{"*ListNode", tokens, 1, "2 2 1", "2 1 2", "result[0]: expected 1, got 2"},
		{"*ListNode", tokens, 0, "<cycle>", "0", "line 1: result: its nodes form a cycle"},
		{"*TreeNode", tokens, 0, "3 1 2 3", "3 1 null 3", "result[1]: expected null, got 2"},
		{"[]*TreeNode", tokens, 4, "2 3 1 null 2 2 1 2", "2 2 1 2 3 1 null 2", ""},
		{"[]*TreeNode", tokens, 4, "1 2 2 1", "1 2 1 2", "result: [1,2] is missing (in any order)"},
		{"[]int", tokens, 1, "3 1 1 2", "3 1 2 2", "result: 1 is one too many (in any order)"},
		{"[]int", tokens, 1, "2 1 2", "3 1 2 2", "result: expected length 3, got 2"},
		{"[]int", tokens, 1, "1 1", "0", "result: expected length 0, got 1"},
		{"[]int", tokens, 1, "1000000" + strings.Repeat(" 1", 1e6), "1 1", "the output is far longer than the answer"},
		{"[]bool", tokens, 1, "2 true false", "2 false true", ""},
		{"[][]int", tokens, 1, "2 1 3 2 1 2", "2 2 1 2 1 3", ""},
		{"[][]int", tokens, 1, "2 1 3 2 2 1", "2 2 1 2 1 3", "result: [1,2] is missing (in any order)"},
		{"[][]int", tokens, 99, "2 1 3 2 2 1", "2 2 1 2 1 3", ""},
		{"float64", tolerant, 0, "1000000001", "1000000000", ""},
		{"float64", tolerant, 1, "1.1", "1", "result: expected 1, got 1.1 (off by 0.1, allowed 1e-06)"},
		{"[]float64", tolerant, 1, "2 2 0.100001", "2 0.1 2", ""},
		{"[][2]float64", tolerant, 1, "2 1.0000001 5 1 7", "2 1 5 1.0000001 7", ""},
		{"[][2]float64", tolerant, 1, "2 1.0000001 5 1 8", "2 1 5 1 7", "result: [1,7] is missing (in any order)"},
	} {
		if got := compare(t, forFunction(t, tt.result, tt.spec, tt.free), tt.output, tt.answer); got != tt.want {
			t.Errorf("%s: %.40q for %q:\n got %s\nwant %s", tt.result, tt.output, tt.answer, got, tt.want)
		}
	}
}

func TestMalformedValueBlamesItsAuthor(t *testing.T) {
	c := forFunction(t, "string", tokens, 0)
	if d := compare(t, c, "\x1bbare", `"a"`); d == "" || strings.Contains(d, "\x1b") {
		t.Errorf("a malformed output gave %q", d)
	}
	if d, err := c.Compare(strings.NewReader(`"a"`), strings.NewReader("bare")); d != "" || err == nil {
		t.Errorf("a malformed answer gave %q, %v", d, err)
	}
}

func TestResultsOfAClass(t *testing.T) {
	sig, err := problem.ParseSignature("Box() { mean() float64; size() int }")
	if err != nil {
		t.Fatal(err)
	}
	c := mustNew(t, problem.Checker{Name: "tokens", Tolerance: 1e-5}, sig)
	for output, accepted := range map[string]bool{
		"3 null 2 1000000": true, "3 null 2.000001 1000000": true,
		"3 null 2.1 1000000": false, "3 null 2 1000001": false, "3 null null 1000000": false, "3 null [ 2 ] 1000000": false, "3 0 2 1000000": false,
	} {
		if difference, err := c.Compare(strings.NewReader(output), strings.NewReader("3 null 2.0 1000000")); err != nil || (difference == "") != accepted {
			t.Errorf("%s: got %q, %v", output, difference, err)
		}
	}
}
