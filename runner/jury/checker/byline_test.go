package checker

import (
	"fmt"
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

func TestComparisonsByLine(t *testing.T) {
	for _, test := range []struct{ checker, answer, output, want string }{
		{"trimmed", "1 2\n3\n", "1 2 \t\r\n3\n\n \n", "AC"},
		{"trimmed", "1 2\n", "1  2\n", "WA"},
		{"trimmed", "1\n2\n", "1\n\n2\n", "WA"},
		{"trimmed", "1\n", " 1\n", "WA"},
		{"trimmed strict", "1\n", "1\r\n", "AC"},
		{"trimmed strict", "1\n", "1", "AC"},
		{"trimmed strict", "1\n", "1 \n", "WA"},
		{"trimmed strict", "1\n", "1\n\n", "WA"},
		{"dmoj", "1 2\n3\n", "\n 1   2\r\n \n3", "AC"},
		{"dmoj standard", "1 2\n3\n", "1 2 3\n", "WA"},
		{"dmoj standard", "1\n", "1\n2\n", "WA"},
		{"dmoj standard", "1 2\n", "1\u00a02\n", "WA"},
		{"dmoj floats precision=2", "100 x 0\n", "100.9 x 0.01\n", "AC"},
		{"dmoj floats precision=2", "1\n", "nan\n", "WA"},
		{"dmoj floats", "1 2\n", "1\n2\n", "WA"},
		{"dmoj floatsabs precision=2", "100\n", "100.9\n", "WA"},
		{"dmoj floatsrel precision=2", "0\n", "0.001\n", "WA"},
		{"dmoj floats error_mode=relative precision=2", "-100\n", "-100.9\n", "AC"},
		{"dmoj rstripped", "a b\n", "a b \n", "AC"},
		{"dmoj rstripped", "a\n", "a", "WA"},
		{"dmoj rstripped filter_new_line=True", "a\nb\n", "a\n\nb", "AC"},
		{"dmoj sorted", "1 2\n3\n", "3\n1  2\n", "AC"},
		{"dmoj sorted", "1 2\n3\n", "3\n2 1\n", "WA"},
		{"dmoj unordered", "1 2\n3\n", "3 2 1", "AC"},
		{"dmoj unordered", "1 2\n", "1 2 2", "WA"},
		{"dmoj easy", "Ab c\n", "cba", "AC"},
		{"dmoj easy", "ab\n", "aab", "WA"},
		{"dmoj linecount", "1\n2\n3\n4\n", "1\n0\n 3", "WA 0.5"},
		{"dmoj linecount", "1\n", "1\n2\n", "WA"},
	} {
		words := strings.Fields(test.checker)
		c, err := New(problem.Checker{Name: words[0], Args: words[1:]}, nil)
		if err != nil {
			t.Fatal(err)
		}
		d, err := c.FirstDifference(strings.NewReader(test.output), strings.NewReader(test.answer))
		difference, share := d.Message, d.Share
		got := map[bool]string{true: "AC", false: "WA"}[difference == ""]
		if share > 0 {
			got += fmt.Sprint(" ", share)
		}
		if got != test.want || err != nil {
			t.Errorf("%s on %q for %q: got %s (%s, %v), want %s", test.checker, test.output, test.answer, got, difference, err, test.want)
		}
	}
	for _, args := range []string{"linematches", "floats precision=x", "sorted split_on=commas", "standard colour=red"} {
		if _, err := New(problem.Checker{Name: "dmoj", Args: strings.Fields(args)}, nil); err == nil {
			t.Errorf("dmoj took %s", args)
		}
	}
}
