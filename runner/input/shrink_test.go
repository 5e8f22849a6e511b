package input_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/input/guess"
	"example.com/cpjudge/runner/problem"
)

// shrunk shrinks as far as fails allows.
func shrunk(t *testing.T, guide input.Guide, text string, fails func(string) bool) string {
	t.Helper()
	err := input.Shrink(t.Context(), text, guide, func(edits iter.Seq[*input.Edit]) *input.Edit {
		for e := range edits {
			if len(e.Text) > len(text) || len(e.Text) == len(text) && e.Text >= text {
				t.Fatalf("%q is offered, which is no smaller than %q", e.Text, text)
			}
			if fails(e.Text) {
				text = e.Text
				return e
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func like(samples ...string) input.Guide {
	return input.Guide{Samples: func() []string { return samples }, IsChecked: true}
}

func TestEditsKeepToTheGuide(t *testing.T) {
	described, _ := input.Compile(input.Spec{Layout: "n; a[n]", Constraints: []string{"2 <= n", "5 <= a", "distinct(a)"}})
	function, _ := problem.ParseSignature("f(a []int) int")
	arguments, _ := function.Types()
	for want, test := range map[string]struct {
		guide input.Guide
		text  string
	}{
		"2\n5 6\n": {input.Guide{Description: described}, "4\n17 80 9 33\n"},
		"1\n1\n":   {input.Guide{Samples: like("2\n70 11\n", "3\n90 12 40\n").Samples}, "4\n17 80 9 33\n"},
		"1 1\n":    {input.Guide{Arguments: arguments, Samples: like("2 70 11").Samples}, "4\n17  80 9 33"},
		"0\n":      {input.Guide{Arguments: arguments, IsChecked: true}, "4 17 80 9 33\n"},
	} {
		if got := shrunk(t, test.guide, test.text, func(string) bool { return true }); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// A line of many values keeps them all, and the count after it stays true.
func TestWideLine(t *testing.T) {
	text := strings.Repeat("-7 ", 100) + "\n3\n7 9 8\n"
	other := strings.Repeat("-7 ", 100) + "\n2\n4 5\n"
	got := shrunk(t, like(other), text, func(text string) bool { return strings.Contains(text, "9") })
	if want := strings.Repeat("0 ", 99) + "0\n1\n9\n"; got != want {
		t.Errorf("got %d bytes, ending in %q", len(got), got[max(0, len(got)-20):])
	}
}

// format drives one description of an input both ways: it makes inputs, and checks their counts.
type format struct {
	random *rand.Rand // nil when checking
	words  []string   // left to check, with "\n" for a line's end
	text   strings.Builder
	wrong  bool
}

func (f *format) word(made func() string) (w string) {
	if f.random != nil {
		w = made()
	} else if len(f.words) > 0 {
		w, f.words = f.words[0], f.words[1:]
	}
	f.text.WriteString(w + " ")
	return w
}

func (f *format) number(low, high int) int {
	n, err := strconv.Atoi(f.word(func() string { return strconv.Itoa(low + f.random.IntN(high-low+1)) }))
	f.wrong = f.wrong || err != nil
	return n
}

func (f *format) count() int { return f.number(2, 7) }
func (f *format) end()       { f.wrong = f.word(func() string { return "\n" }) != "\n" || f.wrong }

func (f *format) counts(n int) (counts []int) {
	for range n {
		counts = append(counts, f.count())
	}
	f.end()
	return counts
}

func (f *format) rows(rows, n int) {
	for range rows {
		for range n {
			f.number(1, 9)
		}
		f.end()
	}
}

func (f *format) spelt(rows, n int) {
	for range rows {
		w := f.word(func() string { return strings.Repeat("1", n-1) + strconv.Itoa(f.random.IntN(10)) })
		f.wrong = f.wrong || len(w) != n
		f.end()
	}
}

func TestCountsStayTrue(t *testing.T) {
	for name, test := range map[string]struct {
		layout func(*format)
		want   string // with a 9 left in it
	}{
		"same line":       {func(f *format) { f.rows(1, f.count()) }, "1 9\n"},
		"next line":       {func(f *format) { f.rows(1, f.counts(1)[0]) }, "1\n9\n"},
		"before another":  {func(f *format) { f.rows(1, f.counts(2)[0]) }, "1 0\n9\n"},
		"lines":           {func(f *format) { f.rows(f.counts(1)[0], 1) }, "1\n9\n"},
		"parallel":        {func(f *format) { f.rows(2, f.counts(1)[0]) }, ""},
		"two lists":       {func(f *format) { c := f.counts(2); f.rows(1, c[0]); f.rows(1, c[1]) }, ""},
		"list then lines": {func(f *format) { c := f.counts(2); f.rows(1, c[0]); f.rows(c[1], 2) }, ""},
		"edges":           {func(f *format) { f.rows(f.counts(2)[1], 2) }, ""},
		"tree":            {func(f *format) { n := f.counts(1)[0]; f.rows(1, n); f.rows(n-1, 2) }, ""},
		"grid":            {func(f *format) { c := f.counts(2); f.rows(c[0], c[1]) }, "1 1\n9\n"},
		"square":          {func(f *format) { n := f.counts(1)[0]; f.rows(n, n) }, "1\n9\n"},
		"letters":         {func(f *format) { c := f.counts(2); f.spelt(c[0], c[1]) }, "1 1\n9\n"},
		"counted rows": {func(f *format) {
			for range f.counts(1)[0] {
				f.rows(1, f.count())
			}
		}, "1\n1 9\n"},
		"tests": {func(f *format) {
			for range f.counts(1)[0] {
				f.rows(1, f.counts(1)[0])
			}
		}, "1\n1\n9\n"},
	} {
		t.Run(name, func(t *testing.T) {
			var texts []string
			for seed := range uint64(40) {
				f := &format{random: rand.New(rand.NewPCG(seed, 0))}
				test.layout(f)
				texts = append(texts, strings.ReplaceAll(f.text.String(), " \n ", "\n"))
			}
			texts = slices.DeleteFunc(texts, func(text string) bool { return !strings.Contains(text, "9") })
			for _, text := range texts[:3] {
				got := shrunk(t, like(texts[3:min(13, len(texts))]...), text, func(text string) bool {
					f := &format{words: strings.FieldsFunc(strings.ReplaceAll(text, "\n", " \n "), func(r rune) bool { return r == ' ' })}
					if test.layout(f); f.wrong || len(f.words) > 0 {
						t.Fatalf("a count is untrue in %q", text)
					}
					return strings.Contains(text, "9")
				})
				if len(strings.Fields(got)) > 5 || test.want != "" && got != test.want {
					t.Errorf("%q shrank to %q, want %q or at most five words", text, got, test.want)
				}
			}
		})
	}
}

func TestUncountedText(t *testing.T) {
	const text = "push 1000000007\npop\npush -3 2.75\nhello\n"
	got := shrunk(t, like("pop\n", "push 1\npop\npop\n"), text, func(text string) bool {
		var n int
		_, err := fmt.Sscanf(text, "push %d\n", &n)
		return err == nil && n >= 123456
	})
	if got != "push 123456\n" {
		t.Errorf("got %q", got)
	}
}

// shrunkArgs shrinks the arguments of a function, read by its signature or as plain text.
func shrunkArgs(t *testing.T, signature string, plain bool, made func(n int) []any, fails func([]any) bool) string {
	function, err := problem.ParseSignature(signature)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, n := range []int{14, 5, 6, 9} {
		text, err := function.ArgsText(made(n))
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text)
	}
	guide := like(texts[1:]...)
	if !plain {
		guide.Arguments, _ = function.Types()
	}
	return shrunk(t, guide, texts[0], func(text string) bool {
		args, err := function.ReadArgs(strings.NewReader(text))
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		return fails(args)
	})
}

func TestTreeShrinksToATree(t *testing.T) {
	tree := func(int) []any {
		return []any{[]any{5, 3, 8, nil, 4, 7, 9, nil, nil, 6}, 7, []any{"x", "y"}}
	}
	hasGap := func(args []any) bool { return slices.Contains(args[0].([]any), nil) }
	if got := shrunkArgs(t, "f(root *TreeNode, p NodeValue, row []byte) int", false, tree, hasGap); !strings.HasPrefix(got, "3 ") || !strings.HasSuffix(got, "\n0\n") {
		t.Errorf("got %q, want a root with one right child, and no characters", got)
	}
}

func TestCallsShrinkAfterTheirConstructor(t *testing.T) {
	calls := func(int) []any {
		return []any{[]any{"Box", "put", "get", "put", "get"}, []any{[]any{9}, []any{4, "ab"}, []any{}, []any{7, "c"}, []any{}}}
	}
	getsAfterPut := func(args []any) bool { return strings.Contains(fmt.Sprint(args[0]), "put get") }
	got := shrunkArgs(t, "Box(size int) { put(n int, s string); get() int }", false, calls, getsAfterPut)
	if want := "3\nBox 0\nput 0 \"\"\nget\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// isRing reports whether arcs join the nodes from 0 up in one cycle, each edge being there both ways.
func isRing(arcs [][2]int64) bool {
	from, at := int64(-1), int64(0)
	for step := range len(arcs) / 2 {
		i := slices.IndexFunc(arcs, func(a [2]int64) bool { return a[0] == at && a[1] != from && a[1] != at })
		if i < 0 || !slices.Contains(arcs, [2]int64{arcs[i][1], at}) || at >= int64(len(arcs)/2) || at == 0 && step > 0 {
			return false
		}
		from, at = at, arcs[i][1]
	}
	return at == 0 && len(arcs) >= 6 && len(arcs)%2 == 0
}

// No edge or node of a ring can simply go: it shrinks only by merging and relabelling.
func TestRingsShrink(t *testing.T) {
	for _, plain := range []bool{false, true} {
		got := shrunkArgs(t, "f(edges [][2]int, start int) int", plain, func(n int) []any {
			var edges []any
			for i := range n {
				edges = append(edges, []any{i * 11 % n, (i + 1) * 11 % n})
			}
			return []any{edges, n - 1}
		}, func(args []any) bool {
			var arcs [][2]int64
			for _, edge := range args[0].([]any) {
				a, b := edge.([]any)[0].(int64), edge.([]any)[1].(int64)
				arcs = append(arcs, [2]int64{a, b}, [2]int64{b, a})
			}
			return isRing(arcs) && args[1].(int64) < int64(len(arcs)/2) && len(arcs)%4 == 0 // of even length
		})
		if !strings.HasPrefix(got, "4\n") {
			t.Errorf("edges, plain %v: got %q", plain, got)
		}

		got = shrunkArgs(t, "f(graph [][]int) int", plain, func(n int) []any {
			var graph []any
			for i := range n {
				graph = append(graph, []any{(i + 1) % n, (i + n - 1) % n})
			}
			graph[0], graph[2] = append(graph[0].([]any), 2), append(graph[2].([]any), 0)
			return []any{graph}
		}, func(args []any) bool {
			var arcs [][2]int64
			for a, row := range args[0].([]any) {
				for _, b := range row.([]any) {
					arcs = append(arcs, [2]int64{int64(a), b.(int64)})
				}
			}
			return isRing(arcs) && len(arcs) == 2*len(args[0].([]any))
		})
		if !strings.HasPrefix(got, "3\n") {
			t.Errorf("neighbours, plain %v: got %q", plain, got)
		}
	}
}

func TestEveryTypeShrinks(t *testing.T) {
	got := shrunkArgs(t, "f(words []string, x float64, flags []bool, pair [2]int64) int", false, func(int) []any {
		return []any{[]any{"a b", "x\"é\"z", ""}, 2.625, []any{false, true, false}, []any{int64(1) << 62, int64(-1) << 62}}
	}, func(args []any) bool {
		return strings.Contains(fmt.Sprint(args[0]), "é") && args[1].(float64) > 2.5 &&
			slices.Contains(args[2].([]any), true) && args[3].([]any)[1].(int64) < -1e12
	})
	if want := "1 \"é\"\n2.6\n1 true\n0 -1000000000001\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyTextIsSafe(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	pieces := strings.Split("0 ,1 ,2 ,2 ,3 ,-1 ,\n,\n,\n,ab ,\xff ,1.5 ,9223372036854775807 ,-9223372036854775808 ", ",")
	for range 100 {
		var text strings.Builder
		for range random.IntN(14) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		spec, usual := guess.Loose(text.String(), nil)
		d, err := input.Compile(spec)
		if err != nil {
			t.Fatalf("%q: %v", text.String(), err)
		}
		root, err := d.Read(usual)
		if err != nil {
			t.Fatalf("%q: %v", text.String(), err)
		}
		if got, ok := root.Write(); !ok || !slices.Equal(strings.Fields(got), strings.Fields(text.String())) {
			t.Errorf("%q was written back as %q", text.String(), got)
		}
		shrunk(t, like(), text.String(), func(string) bool { return random.IntN(8) == 0 })
	}
}
