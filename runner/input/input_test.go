package input

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

// described compiles a layout and constraints that " ;; " separates.
func described(t testing.TB, text string) *Description {
	t.Helper()
	d, err := Compile(specOf(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return d
}

func specOf(text string) Spec {
	parts := strings.Split(text, " ;; ")
	if arguments := signatures()[parts[0]]; arguments != nil {
		return Spec{Arguments: arguments, Constraints: parts[1:]}
	}
	return Spec{Layout: parts[0], Constraints: parts[1:]}
}

const roads = "n m\nh[n]\nm: u v w\nq\nq: 1 x | 2 l r ;; 2 <= n <= 2e3 ;; n-1 <= m <= 2e3 ;; 0 <= h <= 1e9 ;; 1 <= u, v <= n ;; " +
	"1 <= w <= 1e9 ;; connected(u, v) ;; simple(u, v) ;; 1 <= q <= 1e3 ;; 1 <= x <= n ;; 1 <= l <= r <= n"

// validations hold a description, and then inputs with what each is rejected for; "" if it is valid.
var validations = [][]string{
	{roads,
		"3 2\n0 5 7\n1 2 9\n3 2 1\n2\n1 3\n2 1 3\n", "",
		"3 2\n0 5 7\n1 2 9\n3 4 1\n1\n1 3\n", "line 4: v is 4 and n is 3, which breaks 1 <= u, v <= n",
		"3 2\n0 5 7\n1 2 9\n2 1 1\n1\n1 3\n", "line 4: u is 2 and v is 1 again, which breaks simple(u, v)",
		"4 3\n0 5 7 1\n1 2 9\n2 3 1\n3 1 1\n1\n1 3\n", "line 5: no path joins 1 and 4, which breaks connected(u, v)",
		"2 1\n0 5\n1 2 9\n1\n3 1\n", `line 5: want 1 x | 2 l r, got "3 1"`,
		"2 1\n0 5\n1 2 9\n1\n2 1\n", "line 5: want r, but the line ends",
		"2 1\n0 5\n1 2 9\n1\n2 2 1\n", "line 5: r is 1 and l is 2, which breaks 1 <= l <= r <= n",
		"2 1\n0 5\n1 2 9\n2\n1 1\n", "line 6: want 1 x | 2 l r, but the input ends"},
	{"n; a[n]",
		"0\n\n", "",
		"2\n-9223372036854775808 9223372036854775807\n", "",
		"1\n9223372036854775808\n", "line 2: want an integer of 64 bits",
		"1\n07\n", `no leading zero, for a (1 of 1), got "07"`,
		"1\n-0\n", "no leading zero",
		"1\n+1\n", "with no +",
		"2\n1  2\n", "line 2: want a (2 of 2), got a space that is one too many",
		"2\n 1 2\n", "one too many",
		"2\n1 2 \n", "line 2: want the end of the line, got a space",
		"2\n1\t2\n", `got "1\t2"`,
		"1\n1 2\n", `want the end of the line, got "2"`,
		"1\n1", "line 2: the last line does not end with a line break",
		"1\n1\n\n", "line 3: want the end of the input, got an empty line",
		"-1\n\n", "n is -1, which breaks the count n",
		"1000000000000000000\n1\n", "want a (2 of 1000000000000000000), but the line ends",
		"", "line 1: want n, but the input ends"},
	{"n m; n: m: x", "1000000000000000000 0\n", ""},
	{"t; t: {n; a[n]} ;; sum(n) <= 3 ;; distinct(a)",
		"2\n2\n1 2\n1\n1\n", "",
		"2\n2\n1 2\n2\n1 2\n", "sum(n) is 4, which breaks sum(n) <= 3",
		"1\n2\n5 5\n", "line 3: a is 5 again, which breaks distinct(a)"},
	{"t; t: {n k; a[n]} ;; sum(a) == k ;; sorted(a)",
		"2\n2 5\n2 3\n1 1\n1\n", "",
		"1\n2 5\n3 2\n", "a is 2 and prev(a) is 3, which breaks sorted(a)",
		"1\n2 4\n2 3\n", "which breaks sum(a) == k"},
	{"n; p[n] ;; permutation(p)", "3\n2 3 1\n", "", "3\n0 1 2\n", "breaks permutation(p)", "2\n1 3\n", "breaks permutation(p)"},
	{"n; p[n] ;; 0 <= p < n ;; permutation(p)", "3\n2 0 1\n", ""},
	{"n; p[n-1] ;; 1 <= p <= index(p)", "3\n1 2\n", "", "3\n2 1\n", "p is 2 and the index is 1"},
	{"n; n: a[index()]", "2\n1\n2 3\n", "", "2\n1\n2\n", "line 3"},
	{"n; n: a[n] ;; index(a) != index(a, 2) || a == 0", "2\n0 5\n7 0\n", "", "2\n0 5\n7 1\n", "line 3: a is 1"},
	{"n; l[n]; r[n] ;; l < r", "2\n1 5\n2 6\n", "", "2\n1 5\n6 2\n", "r is 2 and l is 5"},
	{"n; a[n]; k x ;; a <= k ;; x != a", "2\n1 5\n5 2\n", "", "2\n6 5\n5 2\n", "max(a) is 6", "2\n1 5\n5 1\n", "breaks x != a"},
	{"n; a[n]; k ;; 1 <= k <= n ;; a[k] > 0", "2\n0 5\n2\n", "", "2\n0 5\n1\n", "a[k] is 0"},
	{"a b ;; a * b <= 1e18 ;; gcd(a, b) == 1",
		"1000000000 999999999\n", "", "4294967297 4294967296\n", "breaks a * b <= 1e18", "6 4\n", "breaks gcd"},
	{"a b ;; a % b == -1 ;; a / b == -2", "-7 3\n", "", "1 0\n", "breaks a % b"},
	{"n ;; 2*10^5 <= n <= 2^63-1 ;; !prime(n)", "9223372036854775807\n", "", "199999\n", "breaks", "200003\n", "breaks !prime(n)"},
	{"n ;; 1 ≤ n ≤ 2·10^5", "200000\n", "", "200001\n", "breaks"},
	{`n m; n: s ;; chars(s, ".#S") ;; len(s) == m ;; sum(count(s, "S")) == 1`,
		"2 2\n.#\nS.\n", "", "1 2\nSx\n", `s is "Sx", which breaks chars`, "1 2\nS\n", "len(s) is 1 and m is 2", "1 2\nSS\n", "is 2"},
	{`s ;; matches(s, "[1-9][0-9]*")`, "12345678901234567890123\n", "", "012\n", "breaks matches", "1 2\n", "want the end"},
	{`k s ;; chars(s, "a-z ") ;; len(s) <= 5`, "1 a b c\n", "", "1 a b cd\n", "len(s) is 6"},
	{`s ;; s == "YES" || s == "NO"`, "NO\n", "", "no\n", "breaks"},
	{"x ;; decimals(x, 2) ;; 0 < x <= 1.5", "1.50\n", "", "1\n", "", "0.001\n", "at most 2 decimals", "1.51\n", "x is 1.51", "1e0\n", "decimals", ".5\n", "decimals"},
	{"*: a b ;; index(a) <= 2", "", "", "1 2\n3 4\n", "", "1 2\n3 4\n5 6\n", "breaks index(a) <= 2", "1 2\n\n", "line 2"},
	{"*: {n; a[n]}; 0 ;; n >= 1", "1\n0\n2\n5 5\n0\n", "", "1\n0\n", "want 0, but the input ends"},
	{`q; q: "add" x | "del" x | x "+" y | "end" ;; 0 <= x < 9`, "3\nadd 1\n2 + 3\nend\n", "", "1\ndel 9\n", "x is 9"},
	{"n m; m: u v ;; 1 <= u, v <= n ;; dag(u, v) ;; reaches(u, v, 1, n)",
		"3 2\n2 3\n1 2\n", "", "3 3\n1 3\n2 3\n3 2\n", "a cycle leads to 3", "3 2\n1 2\n3 2\n", "no path leads from 1 to 3"},
	{"n m; m: u v; s t ;; 0 <= u, v, s, t < n ;; reaches(u, v, s, t)",
		"3 2\n0 1\n1 2\n0 2\n", "", "3 0\n1 1\n", "", "3 2\n0 1\n1 2\n2 0\n", "line 4: t is 0 and s is 2, which breaks reaches"},
	{"n; n-1: u v ;; 0 <= u < v < n ;; tree(u, v)", "1\n", "", "3\n0 2\n1 2\n", "", "3\n0 1\n0 1\n", "no path joins 0 and 2"},
	{"n m; m: u v ;; 1 <= u, v <= n ;; connected(u, v)", "1000000000000 1\n1 2\n", "there are 1 edges for the nodes"},
	{"n; n: x y ;; distinct(x, y)", "2\n1 2\n2 1\n", "", "2\n1 2\n1 2\n", "again"},
	{"n; n: s ;; word(s) ;; distinct(s) ;; sorted(s)", "2\nab\nb\n", "", "2\nb\nab\n", "breaks sorted(s)", "2\nb\nb\n", "again"},
	{"list ;; 1 <= len(nums) <= 3 ;; 0 <= nums[i] <= k", "2 1 2\n2\n", "", "2 1 3\n2\n", "max(nums) is 3", "0\n2\n", "len(nums) is 0"},
	{"grid ;; 0 <= grid <= 5 ;; 0 <= cat <= 1 ;; grid[cat[0]][cat[1]] == 0",
		"1 0\n1 1\n0 1\n", "", "1 0\n1 1\n1 0\n", "grid[cat[0]][cat[1]] is 1"},
	{"edges ;; 0 <= edges < n ;; tree(edges[i][0], edges[i][1])", "3\n2\n2 0 1\n2 2 1\n", "", "3\n2\n2 0 1\n3 2 1 1\n", "a row of edges"},
	{"words ;; 1 <= len(words[i]) <= 3 ;; flag == true", "2 \"a b\" \"\\\"\"\n0.5\ntrue\n", "", "1 \"\"\n1\ntrue\n", "len(words) is 0"},
	{"tree ;; len(root) <= 2 ;; root < 5", "3 1 null 2\n2\n", "", "3 1 3 2\n2\n", "len(root) is 3", "3 1 null 7\n1\n", "root is 7"},
	{"class ;; 0 <= key <= 9", "3\nCache 2\nput 1 10\nget 1\n", "", "2\nCache 2\nget 10\n", "key is 10"},
	{"n; p[n-1] ;; tree(p)", "1\n\n", "", "4\n3 1 3\n", "", "4\n3 2 1\n", "tree(p)", "3\n1 4\n", "p is 4"},
	{"n; n-1: p ;; 0 <= p ;; tree(p)", "3\n2\n0\n", "", "3\n1\n0\n", "tree(p)"},
	{"n; a[n] ;; count(a, 1) >= 2", "3\n1 -1 1\n", "", "3\n1 2 0\n", "count(a, 1) >= 2"},
	{"tree ;; bst(root)", "3 2 1 4\n2\n", "", "6 2 1 4 null null 3\n2\n", "",
		"6 3 1 4 null null 2\n3\n", "wrong side", "2 2 2\n2\n", "wrong side"},
}

func TestValidate(t *testing.T) {
	for _, test := range validations {
		d := described(t, test[0])
		for i := 1; i < len(test); i += 2 {
			err := d.Validate(strings.NewReader(test[i]))
			var invalid *Invalid
			if want := test[i+1]; (want == "") != (err == nil) || err != nil && (!errors.As(err, &invalid) || !strings.Contains(err.Error(), want)) {
				t.Errorf("%s on %q: got %v; want %q", test[0], test[i], err, want)
			}
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"count; a[cuont]":                      "line 1 of the layout, column 10: cuont does not come before this; did you mean count?",
		"n\r\nn: {a\r\n":                       `line 3 of the layout, column 1: want "}", got the end`,
		"n; n":                                 "n is there already",
		"n; a[n][n]":                           "write a grid as n: a[m]",
		"n; a[n]; b[a]":                        "a has many values here",
		"*: a; b":                              "so it comes last",
		"n, m":                                 `want a name, a number or a quoted word, got ","`,
		"":                                     "want at least one line",
		"nodes ;; 1 <= nodse":                  `"1 <= nodse", column 6: there is no nodse; did you mean nodes?`,
		"n; a[n] ;; distnct(a)":                "did you mean distinct?",
		"n ;; n <= 200,000":                    "write 200000",
		"n m ;; 1 <= n <= 9, 1 <= m":           "give each constraint by itself",
		"n ;; n + 1":                           "want a condition",
		"n ;; 1 < 2":                           "names no value",
		"n ;; distinct(n)":                     "only one value",
		"n; a[n] ;; len(a) < 5":                "if it is a word, say so",
		"s; a[s] ;; word(s)":                   "cannot be a count",
		"s n ;; line(s)":                       "must be the last value",
		`s ;; matches(s, "(")`:                 "missing closing )",
		"x ;; word(x) ;; decimals(x, 2)":       "x is a word, so it cannot be a real number",
		"m; m: u v ;; tree(u, v)":              "needs to know the nodes",
		"n ;; tree(n)":                         "only one value",
		"list ;; bst(nums)":                    "bst takes a function's *TreeNode",
		"s ;; word(s) ;; count(s, 1) == 1":     "letters in quotes",
		"q; q: 1 x | 2 y ;; x < y":             "different alternatives",
		"n m; a[n]; b[m] ;; a + b < 5":         "different repeats",
		"n; a[n] ;; a[1] == 0":                 "index(a) != 1",
		"n ;; n < 10^10^10":                    "too large",
		"s ;; chars(s, \"\a\")":                "only visible text",
		"n ;; n < 1/0":                         "has no value",
		"n; " + strings.Repeat("n: ", 9) + "x": "nest at most 8 deep",
		"n ;; " + strings.Repeat("(", 100):     "nests at most 32 deep",
		strings.Repeat("1 ", 6000):             "at most 10000 bytes",
	} {
		var mistake *Error
		if _, err := Compile(specOf(text)); !errors.As(err, &mistake) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v; want %q", text, err, want)
		}
	}
}

func TestBounds(t *testing.T) {
	d := described(t, "n m; m: u v ;; 2 <= n <= 9 ;; n-1 <= m ;; n * m <= 50 ;; 1 <= u, v <= n ;; u < v")
	bounds, err := d.Bounds(strings.NewReader("3 2\n1 3\n1 3\n"))
	var got []string
	for _, b := range bounds {
		got = append(got, b.Name+map[bool]string{true: " up to ", false: " from "}[b.IsMaximum]+b.Value+map[bool]string{true: " reached"}[b.Reached])
	}
	want := "n from 2, m from n - 1 reached, n * m up to 50, u from 1 reached, v up to n reached, v from u + 1"
	if strings.Join(got, ", ") != want || err != nil {
		t.Errorf("got %s, %v", strings.Join(got, ", "), err)
	}
}

func FuzzCompile(f *testing.F) {
	for _, test := range validations {
		f.Add(test[0], test[1])
	}
	for _, text := range generations {
		f.Add(text, "")
	}
	f.Fuzz(func(t *testing.T, text, input string) {
		d, err := Compile(specOf(text))
		if err != nil {
			return
		}
		_, _ = d.Bounds(strings.NewReader(input))
		d.Python()
		if slices.ContainsFunc(d.Sizes(3), func(s Size) bool { return s.Value > 100 }) {
			return // the fuzzer would take a large input for a hang
		}
		d.planner().MaxEffort /= 1000
		if made, err := d.Generate([]string{"1", "3"}); err == nil {
			root, err := d.Read(string(made))
			if err != nil {
				t.Fatalf("it made %.200q: %v", made, err)
			}
			if written, ok := root.Write(); ok && written != string(made) {
				t.Errorf("%.200q is written back as %.200q", made, written)
			}
		}
	})
}
