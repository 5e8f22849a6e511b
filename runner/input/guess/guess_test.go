package guess

import (
	"strings"
	"testing"

	"example.com/cpjudge/runner/input/syntax"
)

func TestGuess(t *testing.T) {
	for _, test := range []struct {
		samples []string
		want    string // the layout and some of its constraints, or the reason for none
	}{
		{[]string{"3\r\n5 -1 20 \r\n\r\n"}, "n; a[n] ;; -100 <= a <= 100"},
		{[]string{"2 5\n", "1 7\n", "3 4\n"}, "k x"},
		{[]string{"2\n3\n7 1 2\n4\n9 9 30 1\n"}, "t; t: {n; a[n]}"},
		{[]string{"4\n1 2\n3 2\n2 4\n", "2\n1 2\n"}, "n; n-1: x y ;; tree(x, y)"},
		{[]string{"4 3\n0 1\n0 2\n1 3\n", "5 1\n2 4\n"}, "k n; n: x y ;; 0 <= y <= k - 1"},
		{[]string{"2 3\n.#.\n##.\n"}, `n m; n: s ;; chars(s, "#.") ;; len(s) == m`},
		{[]string{"6\n2 6 1 4 3 5\n"}, "n; a[n] ;; permutation(a)"},
		{[]string{"2\n0.25 1\n-3.5 2\n"}, "n; n: x y ;; decimals(x, 2)"},
		{[]string{"a-b\"c\\\n"}, "s"},
		{[]string{"7 8\n9 9\n", "5 6\n"}, "*: x y"},
		{[]string{"3\nadd 1 2\nask 7\nadd 3 4\n", "1\nask 2\n"}, `n; n: "add" x y | "ask" z`},
		{[]string{"3\n7\n1 1 2 3 3 5\nWBBWWBW\n2\n1\nBW\n8\n1 2 3 4 5 6 7\nBWBWBWBW\n"},
			"t; t: {n; a[n-1]; s} ;; a <= index(a) ;; len(s) == n"},
		{[]string{"8 3\n3 2 4 5 1 1 5 3\n2 4\n1 2 5 1\n2 4\n"}, "n m; a[n]; m: 1 x y z | 2 u ;; x <= y"},
		{[]string{"3 4\n1 2 6\n1 3 2\n3 2 3\n1 3 4\n"}, "k n; n: x y z ;; 1 <= y <= k"},
		{[]string{"12:30\n", "09:05\n"}, `s ;; matches(s, "[0-1][2-9]:[0-3][0-5]")`},
		{[]string{"3\n1\n2 a\n1 5 b\nc\n7 7 7 7\nd 1\n4\n9 e f\n"}, "the samples fit no layout"},
		{nil, "there are no samples"},
	} {
		var spec syntax.Spec
		found, err := Layout(nil, test.samples)
		if err == nil {
			spec = found.Spec
			spec.Constraints = append(spec.Constraints, Referee{found.Spec, found.Samples}.Assume(InDoubt)...)
		}
		want := strings.Split(test.want, " ;; ")
		if err != nil && !strings.HasPrefix(err.Error(), test.want) || err == nil && spec.Layout != want[0] {
			t.Errorf("%q: got %q, %v; want %s", test.samples, spec.Layout, err, want[0])
		}
		for _, constraint := range want[1:] {
			if !strings.Contains(strings.Join(spec.Constraints, "\n"), constraint) {
				t.Errorf("%q: got %q; want %s", test.samples, spec.Constraints, constraint)
			}
		}
	}
}
