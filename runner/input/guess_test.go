package input_test

import (
	"strconv"
	"strings"
	"testing"

	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

func TestArgumentsLookLikeTheExamples(t *testing.T) {
	for _, test := range []struct {
		signature     string
		seen, refused []string
	}{
		{"f(n int) int", []string{"2", "3"}, []string{"0"}},
		{"f(n uint32) int", []string{"0", "4294967295"}, nil},
		{"f(x float64) int", []string{"0.5", "2"}, []string{"0"}},
		{"f(a []int) int", []string{"4 -2147483648 0 0 9", "2 1 2"}, []string{"0", "2 2 1"}},
		{"f(a [][]int) int", []string{"2\n3 0 1 1\n3 1 0 0", "1\n1 0"}, []string{"1\n1 2", "2\n1 0\n2 0 0"}},
		{"f(a [][]int) int", []string{"4\n2 1 3\n2 6 2\n2 1 1\n2 7 8"}, []string{"1\n3 1 1 1"}},
		{"f(a [][2]int) int", []string{"3\n4 6\n1 3\n2 2"}, []string{"1\n2 1"}},
		{"f(a []string) int", []string{`2 "()" ""`}, []string{`1 "a"`}},
		{"f(a [][]string) int", []string{"1\n" + `2 " a-\\" "\""`}, []string{"1\n" + `1 "b"`, "1\n" + `1 ""`}},
		{"f(a [][]byte, b bool, c [2]int) int", nil, nil},
		{"f(root *TreeNode, p NodeValue) int", []string{"3 1 null 2\n2"}, nil},
		{"f(head *ListNode, pos Loop) int", []string{"0\n-1", "1 5\n0"}, nil},
		{"Box() { find(root *TreeNode, p NodeValue) }", nil, nil},
		{"Box() { put(x int); find(x string) }", []string{"2\nBox\nput 4"}, []string{"2\nBox\nput -1"}},
	} {
		function, err := problem.ParseSignature(test.signature)
		if err != nil {
			t.Fatal(err)
		}
		arguments, _ := function.Types()
		d, err := guessed(arguments, test.seen)
		if err != nil {
			t.Fatalf("%s: %v", function, err)
		}
		made := map[string]bool{}
		for seed := range 300 {
			text, err := d.Generate([]string{strconv.Itoa(seed), strconv.Itoa(1 + seed/10)})
			if err == nil {
				_, err = function.ReadArgs(strings.NewReader(string(text)))
			}
			if err != nil || !d.Allows(string(text)) {
				t.Fatalf("%s: after %q, it made %q: %v", function, test.seen, text, err)
			}
			made[string(text)] = true
		}
		if len(made) < 15 {
			t.Errorf("%s: after %q, it made only %v", function, test.seen, made)
		}
		for _, text := range test.seen {
			if !d.Allows(text + "\n") {
				t.Errorf("%s: it refuses the sample %q", function, text)
			}
		}
		for _, text := range test.refused {
			if d.Allows(text + "\n") {
				t.Errorf("%s: after %q, it allows %q", function, test.seen, text)
			}
		}
	}
}

func guessed(arguments *signature.Type, samples []string) (*input.Description, error) {
	r, err := input.Read(nil, arguments, samples)
	if err != nil {
		return nil, err
	}
	constraints, assumed, err := r.Corrected(nil)
	if err != nil {
		return nil, err
	}
	return input.Compile(input.Spec{Arguments: arguments, Constraints: append(constraints, assumed...)})
}
