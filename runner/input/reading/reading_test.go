package reading

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/generate"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/input/syntax"
)

// A test is a section on the input, constraints with a bar between them, samples likewise, and what must be read.
// A slash ends a line. In the result, a question mark comes before each unread sentence.
type test struct{ input, constraints, samples, want string }

func (x test) page(t testing.TB) *page.Page {
	text := "## Statement\n\nSolve it.\n\n"
	if x.input != "" {
		text += "## Input\n\n" + strings.ReplaceAll(x.input, " / ", "\n>\n> ") + "\n\n"
	}
	if x.constraints != "" {
		text += "## Constraints\n\n- " + strings.ReplaceAll(x.constraints, " | ", "\n- ") + "\n"
	}
	p, err := page.Parse("a.md", []byte(strings.ReplaceAll(text, "'''", "`")))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (x test) sampleTexts() (texts []string) {
	for sample := range strings.SplitSeq(x.samples, " | ") {
		texts = append(texts, strings.ReplaceAll(sample, "/", "\n")+"\n")
	}
	return texts
}

func (x test) check(t *testing.T, arguments *signature.Type) {
	t.Helper()
	r, err := Read(x.page(t), arguments, x.sampleTexts())
	if err != nil {
		t.Errorf("%s %s: %v", x.input, x.constraints, err)
		return
	}
	got := strings.TrimSpace(r.Layout + " :: " + strings.Join(r.Constraints, "; "))
	for _, sentence := range r.Unread {
		got += " ? " + sentence
	}
	if want := strings.ReplaceAll(x.want, "'''", "`"); got != want {
		t.Errorf("%s %s\n got %s\nwant %s", x.input, x.constraints, got, want)
	}
	constraints, assumed, err := r.Corrected(nil)
	spec := syntax.Spec{Layout: r.Layout, Arguments: arguments, Constraints: append(constraints, assumed...)}
	m, compileErr := syntax.Compile(spec)
	if err != nil || compileErr != nil {
		t.Fatal(err, compileErr)
	}
	planner := generate.NewPlanner(m)
	for seed := range 5 {
		if _, err := planner.Generate([]string{strconv.Itoa(seed), strconv.Itoa(2 + 3*seed)}); err != nil {
			t.Errorf("%q gives no input: %v", spec.Constraints, err)
		}
	}
}

const list = `> $N$ / $A_1$ $\ldots$ $A_N$`

var drawnTests = []test{
	{`> $N$ $K$ / $A_1$ $A_2$ $\ldots$ $A_N$`, `$1 \le K \le N \le 200\,000$ | $|A_i| \leq 10^9$ | All values are integers.`,
		"2 1/5 -3", "N K; A[N] :: 1 <= K <= N <= 200000; abs(A) <= 10^9"},
	{`> $N$ / $x_0$ / $\vdots$ / $x_{N-1}$`, `$1 \le x_0 < x_1 < \dots < x_{N-1} \le 1,000$`,
		"2/5/7", "N; N: x :: 1 <= x <= 1000; prev(x) < x"},
	{`> $N$ / $P_1$ $\ldots$ $P_N$`, `$(P_1, \ldots, P_N)$ is a permutation of $(1, 2, \ldots, N)$.`,
		"3/2 3 1", "N; P[N] :: 1 <= P <= N; distinct(P)"},
	{`> $N$ / $P_2$ $\ldots$ $P_N$`, `$1 \le P_i < i$`, "4/1 2 2", "N; P[N-1] :: 1 <= P < index(P) + 1"},
	{`> $N$ / $P_2$ $\ldots$ $P_N$`, `$1 \le P_i \le N$ | The graph is a tree.`,
		"3/3 1", "N; P[N-1] :: 1 <= P <= N; tree(P)"},
	{`> $N$ / $u_1$ $v_1$ / $\vdots$ / $u_{N-1}$ $v_{N-1}$`, `The given graph is a tree. | $1 \le u_i, v_i \le N$`,
		"3/1 2/3 2", "N; N-1: u v :: 1 <= u <= N; 1 <= v <= N; tree(u, v)"},
	{`> $N$ $M$ / $a_1$ $b_1$ / $\vdots$ / $a_M$ $b_M$`, `$1 \le a_i < b_i \le N$ | The graph is simple and connected.`,
		"3 2/1 2/2 3", "N M; M: a b :: 1 <= a < b <= N; simple(a, b); connected(a, b)"},
	{`> $N$ / $x_1$ $y_1$ / $\vdots$ / $x_N$ $y_N$`, `If $i \ne j$, then $x_i \ne x_j$ or $y_i \ne y_j$.`,
		"2/1 1/1 2", "N; N: x y :: distinct(x, y)"},
	{`> $N$ / $K_1$ $A_{1,1}$ $\ldots$ $A_{1,K_1}$ / $\vdots$ / $K_N$ $A_{N,1}$ $\ldots$ $A_{N,K_N}$`,
		`$A_{i,1}, \ldots, A_{i,K_i}$ are distinct. | $\sum_{i=1}^N K_i \le 100$`,
		"2/1 4/2 4 5", "N; N: {K A[K]} :: distinct(A); sum(K) <= 100"},
	{`> $N$ / $D_{1,2}$ $\ldots$ $D_{1,N}$ / $D_{2,3}$ $\ldots$ $D_{2,N}$ / $\vdots$ / $D_{N-1,N}$`, "",
		"3/1 2/3", "N; N-1: D[N-index()] ::"},
	{"> $Q$ / $\\text{query}_1$ / $\\vdots$ / $\\text{query}_Q$\n\nEach is one of these:\n\n> $1$ $x$\n\nOr else:\n\n> $2$ $l$ $r$",
		`For each query of the first type, $1 \le x \le 9$. | $l \le r$ | There is at least one query of type 2.`,
		"2/1 5/2 1 3", "Q; Q: 1 x | 2 l r :: 1 <= x <= 9; l <= r ? There is at least one query of type 2."},
	{"> $T$ / $\\text{case}_1$ / $\\vdots$ / $\\text{case}_T$\n\nEach has this form:\n\n> $N$ / $S$",
		`$S$ is a string of length $N$ consisting of '''0''' and '''1'''. | The sum of $N$ over the test cases is at most $50$.`,
		"2/2/10/1/1", `T; T: {N; S} :: len(S) == N; chars(S, "01"); sum(N) <= 50`},
	{`> $x_1$ $y_1$ $x_2$ $y_2$`, `$0 \le x_i, y_i \le 9$ | $(x_1, y_1) \ne (x_2, y_2)$`, "0 1 0 2",
		"x1 y1 x2 y2 :: 0 <= x1 <= 9; 0 <= x2 <= 9; 0 <= y1 <= 9; 0 <= y2 <= 9; x1 != x2 || y1 != y2"},
	{`> $N$`, `$1 \le N < 10^{100}$`, "12", `N :: word(N); matches(N, "[1-9][0-9]*"); len(N) <= 100`},
	{`> $A$ $B$ $C$`, `$A$ is even. | $B$ is a multiple of $A$. | $C$ is $1$, $2$ or $3$. | If $C = 1$, $A < B$.`,
		"2 4 1", "A B C :: A % 2 == 0; B % A == 0; 1 <= C <= 3; !(C == 1) || A < B"},
	{`> $S$ $T$`, `The lengths of $S$ and $T$ are between $1$ and $10$ (inclusive). | $S$ and $T$ have only lowercase letters.`,
		"ab c", `S T :: 1 <= len(S) <= 10; 1 <= len(T) <= 10; chars(S, "a-z"); chars(T, "a-z")`},
	{`> $N$ / $S$`, "The length of $S$ is $2N$. | $S$ contains exactly one '''P'''.", "1/aP",
		`N; S :: word(S); len(S) == 2 * N; count(S, "P") == 1`},
	{`> $N$ / $P_1$ $\ldots$ $P_N$`, `$P_i \ne P_j$ | $P$ is a permutation.`, "2/2 1", "N; P[N] :: permutation(P)"},
	// What a sample breaks is not kept, and what is only part of a sentence is not said of every input.
	{`> $N$`, `$5 \le N \le 9$`, "3", `N :: N <= 9 ? $5 \le N \le 9$`},
	{list, `Some $A_i$ is even. | A solution exists.`, "1/2",
		"N; A[N] :: ? Some $A_i$ is even. ? A solution exists. ? whatever the page says of A"},
	// What is said of some of the items.
	{`> $N$ $K$ / $S$`, "$S$ has at least $K$ '''o'''s. | $|S| = N$ | $1 \\le K \\le N$", "2 1/ox",
		`N K; S :: word(S); count(S, "o") >= K; len(S) == N; 1 <= K <= N`},
	{`> $N$ / $S$`, "$S$ is a string of length $2N$ with $N$ occurrences of '''a''' and $N$ occurrences of '''b'''.",
		"1/ba", `N; S :: word(S); len(S) == 2 * N; count(S, "a") == N; count(S, "b") == N`},
	{`> $H$ / $C_1$ / $\vdots$ / $C_H$`, "There is exactly one $(i, j)$ such that $C_{i,j} =$ '''S'''.",
		"2/.S/..", `H; H: C :: word(C); sum(count(C, "S")) == 1`},
	{list, `There exists $i$ ($1 \le i \le N$) such that $A_i = 3$. | $A_i \le 0$ for some $i$.`,
		"2/3 0", "N; A[N] :: count(A, 3) >= 1; min(A) <= 0"},
	{list, `$0 \le A_i$ | There is an $i$ such that $A_i$ is even.`,
		"1/2", "N; A[N] :: 0 <= A ? There is an $i$ such that $A_i$ is even."},
	{list, `$0 \le A_i$ | For every $j$, there is an $i$ such that $A_i = 2$.`,
		"1/2", "N; A[N] :: 0 <= A ? For every $j$, there is an $i$ such that $A_i = 2$."},
	{`> $S$`, "The first and last characters of $S$ are '''R''' and '''L'''. | $S$ consists of '''L''' and '''R'''.",
		"RRL", `S :: chars(S, "LR"); matches(S, "(R)[LR]*"); matches(S, "[LR]*(L)")`},
	{`> $S$`, "$S$ consists of lowercase letters. | $S$ ends with '''er''' or '''ist'''.",
		"taller", `S :: chars(S, "a-z"); matches(S, "[a-z]*(er|ist)")`},
	{`> $N$ $M$ / $a_1$ $b_1$ / $\vdots$ / $a_M$ $b_M$`,
		`$1 \le a_i, b_i \le N$ | $M \le N (N-1)$ | $(a_i, b_i) \ne (b_j, a_j)$ if $i \ne j$.`,
		"3 2/1 2/2 3", "N M; M: a b :: 1 <= a <= N; 1 <= b <= N; M <= N * (N - 1); simple(a, b)"},
}

var toldTests = []test{
	{`The first line contains two positive integers $n$ and $k$ ($0 \le k \le n$) — the number of cups and the moves. ` +
		`The next line contains $n$ distinct integers, each between 1 and 100.`, "",
		"2 1/4 7", "n k; a[n] :: 0 < n; 0 <= k <= n; distinct(a); 1 <= a <= 100"},
	{`The first line has $n$ and $m$. Then $n$ lines follow, each with $m$ characters, which are '.' or '#'.`, "",
		"2 3/..#/#..", `n m; n: s :: len(s) == m; chars(s, "#.")`},
	{`The first line has an integer $n$. Each of the next $n-1$ lines has two integers $u_i$, $v_i$ ($1 \le u_i, v_i \le n$, ` +
		`$u_i \ne v_i$). It is guaranteed that the edges form a tree.`, "",
		"3/1 2/1 3", "n; n-1: u v :: 1 <= u <= n; 1 <= v <= n; u != v; tree(u, v)"},
	{`The first line has an integer $n$. It is guaranteed that the edges form a tree. ` +
		`Each of the next $n-1$ lines has two integers $u$ and $v$.`, "",
		"3/1 2/1 3", "n; n-1: u v :: 1 <= u <= n; 1 <= v <= n; tree(u, v)"},
	{`The first line has an integer $q$. Then there are $q$ lines, each of the form "1 $k$ $u$" or "2 $a$ $b$".`,
		`$a \le b$ | $u < k$`, "2/1 5 4/2 1 3", "q; q: 1 k u | 2 a b :: a <= b; u < k"},
	{`The only line has a string of $n$ lowercase Latin letters ($1 \le n \le 10^5$).`, "",
		"abc", `s :: chars(s, "a-z"); 1 <= len(s) <= 10^5`},
	{`The first line has an integer $t$. Each test case consists of three integers $a$, $b$ and $c$ ($a + b \le c$).`, "",
		"2/1 2 3/1 1 5", "t; t: {a b c} :: a + b <= c"},
	{`The first line has an integer $n$. The second line has $n$ real numbers $p_i$ with at most 2 digits after the decimal point.`,
		`$p_i < 1$`, "1/0.5", "n; p[n] :: decimals(p, 2); p < 1"},
	{`The first line has an integer $n$. The second line has $n$ positive integers. No three of them coincide.`, "",
		"2/1 2", "n; a[n] :: 0 < a ? No three of them coincide."},
	{`The first line has an integer $n$. The next has $n$ integers. Each volume is between 1 and 100 litres.`, "",
		"2/1 2", "n; a[n] :: 1 <= a <= 100"},
	{`Each test case is a line with two integers $a$ and $b$ ($1 \le a \le b$). The input ends with "0 0".`, "",
		"1 2/3 3/0 0", "*: {a b}; 0 0 :: 1 <= a <= b"},
	{`There are several test cases. Each has a line with an integer $n$, and then a line with $n$ positive integers.`,
		"", "1/5/2/3 3", "*: {n; a[n]} :: 0 < a"},
	{`The first line has an integer $n$. Each of the next $n$ lines has $d$, $r$ and $g$. No two have the same position.`,
		`$0 < d, r, g$`, "2/1 1 1/2 1 1", "n; n: d r g :: 0 < d; 0 < r; 0 < g ? No two have the same position."},
	{`The only line has a string of length $n$ that consists of characters a–z.`, `$n \le 9$`, "ab",
		`s :: chars(s, "a-z"); len(s) <= 9`},
	{"The only line has an integer $n$ ($n \\le 9$).\n\n## Output\n\nIt is guaranteed that an answer exists.", "", "2",
		"n :: n <= 9 ? It is guaranteed that an answer exists."},
	{`The only line has the time $s$, as a clock shows it.`, "", "12:30",
		"s :: word(s) ? The only line has the time $s$, as a clock shows it."},
	{`The only line has an integer $c$. It costs 500 at the most.`, `$c > 0$`, "2",
		"c :: c > 0 ? It costs 500 at the most."},
}

func TestPrograms(t *testing.T) {
	for _, x := range slices.Concat(drawnTests, toldTests) {
		x.check(t, nil)
	}
}

func tuple(fields ...any) *signature.Type {
	t := &signature.Type{Kind: signature.Tuple, Name: "f"}
	for i := 0; i < len(fields); i += 2 {
		spelt := fields[i+1].(string)
		field := signature.Named(signature.Kind(strings.TrimLeft(spelt, "[]")))
		for range strings.Count(spelt, "[]") {
			field = &signature.Type{Kind: signature.List, Item: field}
		}
		field.Name = fields[i].(string)
		t.Fields = append(t.Fields, field)
	}
	return t
}

var functionTests = []struct {
	arguments                  *signature.Type
	constraints, samples, want string
}{
	{tuple("nums", "[]int", "k", "int"), "'''1 <= k <= nums.length <= 10<sup>5</sup>''' | All the values of '''nums''' are unique.",
		"2 3 4/1", ":: 1 <= k <= len(nums) <= 10^5; distinct(nums)"},
	{tuple("nums", "[]int"), "2 <= nums.length <= 50 | nums is sorted in strictly increasing order. | nums[i] is odd.",
		"2 3 5", ":: 2 <= len(nums) <= 50; prev(nums[i]) < nums[i]; nums[i] % 2 == 1"},
	{tuple("grid", "[][]int"), "'''m == grid.length''' | '''n == grid[i].length''' | '''1 <= m, n <= 9''' | '''grid[i][j]''' is '''0''' or '''1'''.",
		"1/2 0 1", ":: prev(len(grid[i])) == len(grid[i]); 1 <= len(grid) <= 9; 1 <= len(grid[i]) <= 9; 0 <= grid[i][j] <= 1"},
	{tuple("lists", "[][]int"), "'''k == lists.length''' | '''1 <= k <= 9'''", "1/2 0 1", ":: 1 <= len(lists) <= 9"},
	{tuple("g", "[][]int"), "'''1 <= g[0].length <= 9''' | Each '''g[i][j]''' is unique.", "1/3 0 1 2",
		":: prev(len(g[i])) == len(g[i]); 1 <= len(g[i]) <= 9; distinct(g[i][j]) ? Each '''g[i][j]''' is unique."},
	{tuple("w", "[]string"), "The strings of '''w''' are all of the same length.", `2 "ab" "cd"`, ":: prev(len(w[i])) == len(w[i])"},
	{tuple("s", "string"), "'''s[i]''' is '''\"a\"''' or '''\"b\"'''\u200b.", `"ab"`, `:: chars(s, "ab")`},
	{tuple("spans", "[][]int"), "'''spans[i] = [from_i, to_i]''' | '''0 <= from_i < to_i <= 9'''",
		"1/2 0 1", ":: len(spans[i]) == 2; 0 <= spans[i][0] < spans[i][1] <= 9"},
	{tuple("root", "*TreeNode"), "The number of nodes in the tree is in the range '''[1, 50]'''. | '''0 <= Node.val <= 99''' | " +
		"'''root''' is a binary search tree.", "3 2 1 3", ":: 1 <= len(root) <= 50; 0 <= root <= 99; bst(root)"},
	{tuple("s", "string"), "'''s''' 仅由小写英文字母和 '''\"#\"''' 组成 | '''1 <= s.length <= 9'''",
		`"a#"`, `:: chars(s, "#a-z"); 1 <= len(s) <= 9`},
	{tuple("nums", "[]int"), "'''nums''' 中的所有整数 互不相同 | '''nums''' 已按 升序 排列", "2 1 2", ":: distinct(nums); sorted(nums)"},
	{tuple("root", "*TreeNode", "k", "int"), "The number of nodes in the tree is '''n'''. | '''1 <= k <= n'''",
		"1 2/1", ":: 1 <= k <= len(root)"},
	{tuple("d", "[]int"), "'''d''' does not contain leading zeros.",
		"2 1 0", ":: len(d) == 1 || index(d) != 1 || d != 0"},
	{tuple("s", "string"), "'''s''' is valid and consists of digits.",
		`"1"`, `:: chars(s, "0-9") ? '''s''' is valid and consists of digits.`},
	{tuple("a", "[]int", "b", "[]int"), "Each '''b[i]''' is in '''a'''.", "1 1/1 1", ":: ? Each '''b[i]''' is in '''a'''."},
}

func TestFunctions(t *testing.T) {
	for _, x := range functionTests {
		constraints := strings.ReplaceAll(strings.ReplaceAll(x.constraints, "<sup>", "^{"), "</sup>", "}")
		test{"", constraints, x.samples, x.want}.check(t, x.arguments)
	}
}

func TestCorrections(t *testing.T) {
	x := test{input: `> $N$ $K$ / $A_1$ $\ldots$ $A_N$ / $S$`, constraints: `$1 \le K \le N \le 100$`, samples: "2 1/5 3/aba"}
	const read, words = "word(S); 1 <= K <= N <= 100", `chars(S, "ab"); len(S) <= 100`
	for where, want := range map[string]string{
		`N <= 1000`:               "word(S); 1 <= K <= N; N <= 1000 :: 1 <= A <= 10; " + words,
		`K <= 5`:                  read + "; K <= 5 :: 1 <= A <= 10; " + words,
		`$1 \le A_i \le 10^9$`:    read + "; 1 <= A <= 10^9 :: " + words,
		`A >= 50`:                 read + "; A >= 50 :: " + words,
		`|S| ≤ 2 × 10⁵`:           read + `; len(S) <= 2 * 10^5 :: 1 <= A <= 10; chars(S, "ab")`,
		`chars(S, "a-z")`:         read + `; chars(S, "a-z") :: 1 <= A <= 10; len(S) <= 100`,
		`1 <= B`:                  `"1 <= B", column 6: there is no B`,
		`A_i \neq A_j (i \neq j)`: read + "; distinct(A) :: 1 <= A <= 10; " + words,
	} {
		r, err := Read(x.page(t), nil, x.sampleTexts())
		if err != nil {
			t.Fatal(err)
		}
		constraints, assumed, err := r.Corrected([]string{where})
		got := strings.Join(constraints, "; ") + " :: " + strings.Join(assumed, "; ")
		if err != nil && !strings.HasPrefix(err.Error(), want) || err == nil && got != want {
			t.Errorf("%s\n got %s, %v\nwant %s", where, got, err, want)
		}
	}
}

// FuzzSentences changes the words, where a whole page would mostly change its markup.
func FuzzSentences(f *testing.F) {
	for _, x := range slices.Concat(drawnTests, toldTests) {
		f.Add(x.input, x.constraints, x.samples, -1)
	}
	for i, x := range functionTests {
		f.Add("", x.constraints, x.samples, i)
	}
	f.Add("> $N$ / ''' '''+ $A_1$ / $\"\"$", "", "1/2", -1) // an empty keyword
	f.Fuzz(func(t *testing.T, input, constraints, samples string, function int) {
		var arguments *signature.Type
		if function >= 0 {
			arguments = functionTests[function%len(functionTests)].arguments
		}
		x := test{input: input, constraints: constraints, samples: samples}
		p := x.page(t)
		ReadAnswers(p, arguments != nil)
		r, err := Read(p, arguments, x.sampleTexts())
		if err != nil {
			return
		}
		m, err := syntax.Compile(r.Spec)
		if err != nil {
			t.Fatal(err)
		}
		for _, sample := range r.samples {
			if err := m.Validate(strings.NewReader(sample)); err != nil {
				t.Errorf("the sample %q breaks %q: %v", sample, r.Constraints, err)
			}
		}
		_, _, _ = r.Corrected([]string{constraints}) // any error will do
	})
}
