package input

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/cpjudge/runner/input/signature"
)

func signatures() map[string]*signature.Type {
	of := func(kind signature.Kind) *signature.Type { return signature.Named(kind) }
	list := func(length int, item *signature.Type) *signature.Type {
		return &signature.Type{Kind: signature.List, Length: length, Item: item}
	}
	tuple := func(name string, fields ...any) *signature.Type {
		t := &signature.Type{Kind: signature.Tuple, Name: name}
		for i := 0; i < len(fields); i += 2 {
			field := *fields[i+1].(*signature.Type)
			field.Name = fields[i].(string)
			t.Fields = append(t.Fields, &field)
		}
		return t
	}
	number := of(signature.Int)
	return map[string]*signature.Type{
		"list":  tuple("f", "nums", list(0, number), "k", number),
		"grid":  tuple("f", "grid", list(2, list(2, number)), "cat", list(2, number)),
		"edges": tuple("f", "n", number, "edges", list(0, list(0, number))),
		"board": tuple("f", "board", list(0, list(0, of(signature.Char)))),
		"words": tuple("f", "words", list(0, of(signature.String)), "x", of(signature.Float), "flag", of(signature.Bool)),
		"tree":  tuple("f", "root", of(signature.Tree), "p", of(signature.NodeValue)),
		"loop":  tuple("f", "head", of(signature.LinkedList), "pos", of(signature.Loop)),
		"class": {Kind: signature.Calls, Fields: []*signature.Type{
			tuple("Cache", "capacity", number), tuple("get", "key", number), tuple("put", "key", number, "value", number),
		}},
	}
}

var generations = []string{
	roads,
	"t; t: {n; a[n]} ;; 1 <= t <= 1000 ;; 1 <= n <= 2000 ;; sum(n) <= 2000 ;; -1e9 <= a <= 1e9",
	"n k; a[n] ;; 1 <= k <= n <= 2000 ;; n % 2 == 0 ;; 1 <= a <= 1e18 ;; distinct(a) ;; sorted(a)",
	"n; p[n] ;; 1 <= n <= 2000 ;; permutation(p)",
	"n; p[n-1] ;; 2 <= n <= 2000 ;; 1 <= p <= index(p)",
	"n; n-1: u v ;; 1 <= n <= 2000 ;; 1 <= u < v <= n ;; tree(u, v)",
	"n; u[n-1]; v[n-1] ;; 2 <= n <= 1000 ;; 0 <= u, v < n ;; tree(u, v)",
	"n m; m: u v ;; 2 <= n <= 50 ;; 0 <= m <= 2000 ;; 1 <= u, v <= n ;; dag(u, v) ;; distinct(u, v) ;; reaches(u, v, 1, n)",
	"n m; m: u v; s t ;; 1 <= n, m <= 1000 ;; 0 <= u, v, s, t < n ;; reaches(u, v, s, t)",
	"n m; m: u v ;; 1 <= n <= 1e9 ;; 0 <= m <= 1000 ;; 1 <= u, v <= n ;; simple(u, v)",
	`n m; n: s ;; 1 <= n, m <= 2000 ;; 2 <= n * m <= 2000 ;; chars(s, ".#SE") ;; len(s) == m ;; sum(count(s, "S")) == 1 ;; sum(count(s, "E")) == 1`,
	`n; n: s ;; 1 <= n <= 100 ;; chars(s, "a-c") ;; len(s) <= 2000 ;; sum(len(s)) <= 2000 ;; distinct(s)`,
	`s; t ;; matches(s, "0|[1-9][0-9]*") ;; len(s) <= 1000 ;; matches(t, "([A-Z][a-z]{1,3} )+[0-9]{2}:[0-5][0-9]") ;; len(t) <= 60`,
	"n w h; n: x y ;; 1 <= w, h <= 50 ;; 1 <= n <= w * h ;; 1 <= x <= w ;; 1 <= y <= h ;; distinct(x, y)",
	"a b c ;; 1 <= a <= 1e18 - 1 ;; 1 <= b <= 999999937 ;; gcd(a, b) == 1 ;; c == a + b",
	"n s; a[n] ;; 1 <= n <= 1000 ;; 0 <= s <= 1e5 ;; 1 <= a <= 1000 ;; sum(a) == s",
	"n; n: x y r ;; 1 <= n <= 1000 ;; decimals(x, y, 6) ;; abs(x) <= 50 ;; -50 <= y <= 50 ;; x*x + y*y <= r*r ;; 0 < r <= 100",
	"n; a[n] ;; 1 <= n <= 1000 ;; a == -1 || 1000 <= a && a <= 1e9",
	"n q; q: l k ;; 1 <= n, q <= 1000 ;; l >= 1 ;; k >= 1 ;; l + k - 1 <= n",
	"n; l[n]; r[n]; k ;; 1 <= n <= 100 ;; 0 <= l < r <= k <= 1e9 ;; k != l",
	"*: {n; a[n]}; 0 ;; 1 <= n <= 100 ;; index(n) <= 20 ;; 0 <= a <= 9",
	`q; q: "add" x k | "ask" k ;; 1 <= q <= 1000 ;; 1 <= k <= 100 ;; sum(k) <= 1000 ;; prime(x) ;; 2 <= x <= 999983`,
	"*: a b; 0 0 ;; 0 <= a, b <= 1 ;; index(a) <= 500",
	"n; n: t ;; 1 <= n <= 1000 ;; 0 <= t <= 1000 ;; prev(t) > t",
	"n k; a[n]; s ;; word(s)",
	"list ;; 1 <= len(nums) <= 2000 ;; 0 <= nums < k <= 1e9",
	"grid ;; 0 <= grid <= 5 ;; 0 <= cat <= 1 ;; grid[cat[0]][cat[1]] == 0",
	"edges ;; 1 <= n <= 1000 ;; 0 <= edges < n ;; tree(edges[i][0], edges[i][1])",
	`board ;; 1 <= len(board), len(board[i]) <= 50 ;; rectangular(board) ;; chars(board, "XO")`,
	"words ;; len(words) <= 20 ;; len(words[i]) <= 9 ;; 0 <= x <= 1",
	"tree ;; 2 <= len(root) <= 1000 ;; -1e9 <= root <= 1e9",
	"loop ;; 0 <= len(head) <= 100 ;; 0 <= head <= 9",
	"class ;; calls <= 1000 ;; 1 <= capacity <= 9 ;; 0 <= key <= 9 ;; 0 <= value <= 2000",
	"n; p[n-1] ;; 2 <= n <= 2000 ;; 1 <= p <= n ;; tree(p)",
	"n; n-1: p ;; 2 <= n <= 2000 ;; 0 <= p < index(p) ;; tree(p)",
	"n; a[n] ;; 1 <= n <= 100 ;; 1 <= a <= 9 ;; count(a, 1) >= 1",
	"tree ;; 1 <= len(root) <= 1000 ;; -1e9 <= root <= 1e9 ;; bst(root)",
}

func generated(t testing.TB, d *Description, args ...any) string {
	t.Helper()
	input, err := d.Generate(strings.Fields(fmt.Sprintln(args...)))
	if err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	return string(input)
}

// Every input is valid and is written back as it was read, they differ, and the shapes between them reach each bound.
func TestGenerate(t *testing.T) {
	for i, text := range generations {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			d, arguments := described(t, text), specOf(text).Arguments
			seen, reached := map[[sha256.Size]byte]bool{}, map[Bound]bool{}
			check := func(args ...any) {
				input := generated(t, d, args...)
				bounds, err := d.Bounds(strings.NewReader(input))
				if err == nil && arguments != nil {
					_, err = signature.ReadAll(strings.NewReader(input), "argument", arguments)
				}
				if err != nil {
					t.Fatalf("%s, %v: %v in %.200q", text, args, err, input)
				}
				root, _ := d.Read(input)
				if written, _ := root.Write(); written != input {
					t.Fatalf("%s: %.200q is written back as %.200q", text, input, written)
				}
				seen[sha256.Sum256([]byte(input))] = true
				for _, b := range bounds {
					isReached := b.Reached
					b.Reached = false
					reached[b] = reached[b] || isReached
				}
			}
			for seed := range 200 {
				check(seed, 1+seed/3)
			}
			check(1, 1, "min")
			for _, shape := range d.Shapes() {
				size := 300
				if strings.HasSuffix(shape[0], "max") {
					size = d.MaxSize()
				}
				check(1, size, shape[0])
			}
			if len(seen) < 120 {
				t.Errorf("%s gave only %d inputs", text, len(seen))
			}
			for b, isReached := range reached {
				if !isReached {
					t.Errorf("%s never reached %+v", text, b)
				}
			}
		})
	}
}

func TestShapes(t *testing.T) {
	const list, tree = "n; a[n] ;; 1 <= n <= 6 ;; 1 <= a <= 6", "n; n-1: u v ;; 1 <= n <= 4 ;; 1 <= u, v <= n ;; tree(u, v)"
	const grid = "n m; n: a[m] ;; 1 <= n, m ;; n * m <= 4 ;; a == 0"
	for _, test := range [][3]string{
		{list, "max", "6\n6 6 6 6 6 6\n"},
		{list, "min", "1\n1\n"},
		{list, "reversed", "6\n6 5 4 3 2 1\n"},
		{list, "a=min", "6\n1 1 1 1 1 1\n"},
		{"n; a[n] ;; 1 <= n <= 3 ;; 1 <= a <= 99 ;; sorted(a)", "high", "3\n97 98 99\n"},
		{tree, "ordered-path", "4\n1 2\n2 3\n3 4\n"},
		{grid, "n=max", "4 1\n0\n0\n0\n0\n"},
		{grid, "m=max", "1 4\n0 0 0 0\n"},
		{grid, "random", "2 2\n0 0\n0 0\n"},
		{"t; t: n ;; 1 <= t <= 3 ;; 1 <= n <= 6 ;; sum(n) <= 6", "t=max n=max", "3\n2\n2\n2\n"},
		{"l r ;; 1 <= l <= r <= 10^18 - 1", "widest", "1 999999999999999999\n"},
	} {
		if got := generated(t, described(t, test[0]), 1, 100, test[1]); got != test[2] {
			t.Errorf("%s, %s: got %q; want %q", test[0], test[1], got, test[2])
		}
	}
	if got := generated(t, described(t, roads), 1, 2000, "dense"); !strings.HasPrefix(got, "64 2000\n") {
		t.Errorf("a dense graph starts %.20q", got)
	}
}

func TestScatteredLettersLieInAnyLine(t *testing.T) {
	maze := described(t, `h; h: row ;; h == 4 ;; len(row) == 3 ;; chars(row, ".S") ;; sum(count(row, "S")) == 1`)
	var lines []int
	for seed := range 12 {
		before, _, _ := strings.Cut(generated(t, maze, seed, 4, "scattered"), "S")
		lines = append(lines, strings.Count(before, "\n"))
	}
	// Stored cases may name the shape, so these never change.
	if got := fmt.Sprint(lines); got != "[2 3 3 3 2 4 4 3 2 2 1 1]" || maze.Shapes()[0][0] != "scattered" {
		t.Errorf("S is in the lines %s, and the search starts with %s", got, maze.Shapes()[0])
	}
}

func TestUnsatisfiable(t *testing.T) {
	for text, want := range map[string]string{
		"n ;; 5 <= n <= 3": "nothing can satisfy 5 <= n <= 3",
		"n; a[n] ;; n == 5 ;; 1 <= a <= 4 ;; distinct(a)":                   "nothing can satisfy distinct(a)",
		"n m; m: u v ;; n == 3 ;; m == 4 ;; 1 <= u, v <= n ;; simple(u, v)": "nothing can satisfy the edges are distinct",
		"a b ;; 1e6 <= a, b <= 1e9 ;; (a * a + b * b) % 4 == 3":             "nearly nothing that is drawn satisfies (a * a + b * b) % 4 == 3",
		"n; a[n] ;; n == 1e9 ;; a == 1e18":                                  "larger than 128 MiB",
		`s ;; matches(s, "a+") ;; count(s, "b") == 1`:                       "satisfies count",
	} {
		if _, err := described(t, text).Generate([]string{"1", "10"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", text, err, want)
		}
	}
}

func TestLargestSizesStayWithinTheBudget(t *testing.T) {
	d := described(t, "t; t: {n; a[n]} ;; 1 <= t, n <= 1e9 ;; 0 <= a <= 9")
	if size := len(generated(t, d, 1, d.MaxSize(), "square")); size < 4_000_000 || size > 12_000_000 {
		t.Errorf("it made %d bytes", size)
	}
}

func TestUnbounded(t *testing.T) {
	got := described(t, "n k; a[n]; s ;; n <= 100 ;; 1 <= k <= n ;; a >= 0 ;; word(s)").Unbounded()
	if want := []Unbounded{{Name: "a", Constraint: "a <= 10"}, {Name: "len(s)", Constraint: "len(s) <= 10"}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func BenchmarkIntegers(b *testing.B) {
	d := described(b, "n; a[n] ;; 1 <= n <= 1e6 ;; 1 <= a <= 1e9")
	input := []byte(generated(b, d, 1, 1000000, "random"))
	b.Run("validate", func(b *testing.B) {
		b.SetBytes(int64(len(input)))
		for b.Loop() {
			if err := d.Validate(bytes.NewReader(input)); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("generate", func(b *testing.B) {
		b.SetBytes(int64(len(input)))
		for b.Loop() {
			generated(b, d, 1, 1000000, "random")
		}
	})
}

func BenchmarkTree(b *testing.B) {
	d := described(b, "n; n-1: u v ;; 1 <= n <= 2e5 ;; 1 <= u, v <= n ;; tree(u, v)")
	for b.Loop() {
		generated(b, d, 1, 200000, "random")
	}
}

// Stored cases name only the generator's arguments, so a change of these bytes changes people's tests.
func TestBytesNeverChange(t *testing.T) {
	const shapes = "random min max equal few sorted reversed periodic extremes small spread high mostly palindrome " +
		"path ordered-path star caterpillar bushy deep widest square dense sparse"
	const released = 33 // new rows go at the end of the table, where they leave this hash alone
	hash := sha256.New()
	for _, text := range generations[:released] {
		d := described(t, text)
		for seed := range 12 {
			fmt.Fprint(hash, generated(t, d, seed, 1+seed*seed))
		}
		for _, shape := range strings.Fields(shapes) {
			fmt.Fprint(hash, generated(t, d, 1, 40, shape))
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "22b6f68ef1b3a5d8" {
		t.Errorf("the inputs hash to %s", got)
	}
}

// These shapes came later, and the same holds for them.
func TestBytesOfTrapsNeverChange(t *testing.T) {
	hash := sha256.New()
	for _, text := range generations[:33] {
		for _, shape := range strings.Fields("middle median buckets probes prime ladder hub") {
			fmt.Fprint(hash, generated(t, described(t, text), 1, 100, shape))
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "cc868143decf3972" {
		t.Errorf("the inputs hash to %s", got)
	}
}
