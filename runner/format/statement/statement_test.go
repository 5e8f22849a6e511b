package statement

import (
	"errors"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

func open(name, text string) (*problem.Problem, error) {
	file, err := Read(name, problem.Text(text))
	if err != nil {
		return nil, err
	}
	return file.OpenProgram()
}

func textOf(data problem.Data) string {
	if data == nil {
		return "(none)"
	}
	text, _ := data.Head(1 << 20)
	return string(text)
}

func casesOf(p *problem.Problem) string {
	var all []string
	for _, c := range p.Cases {
		all = append(all, textOf(c.Input)+">"+textOf(c.Answer))
	}
	return strings.ReplaceAll(strings.Join(all, "|"), "\n", "/")
}

// read takes the description from the statement that the problem keeps, as a search does.
func read(t testing.TB, p *problem.Problem) (*input.Reading, error) {
	kept, err := page.Parse("", []byte(textOf(p.Statement)))
	if err != nil {
		t.Fatal(err)
	}
	return input.Read(kept, nil, p.SmallInputs())
}

// The texts are what Chromium copies from the pages beside them, once KaTeX or MathJax has set those.
func TestAPageAndItsCopiesAgree(t *testing.T) {
	for _, test := range []struct {
		files, cases, description string
		time                      time.Duration
		memory                    int64
	}{
		{
			"drawn.html drawn-katex.txt", "2 3 2/#../#../1 1/2 2/>1/1/|1 1 1/./1 1/>0/",
			"H W Q; H: S; Q: L R :: len(S) == W; 1 <= H <= 10^3; 1 <= W <= 10^3; 1 <= Q <= H * (H + 1) / 2; " +
				`1 <= L <= R <= H; distinct(L, R); chars(S, "#.")`, 2 * time.Second, 256 << 20,
		},
		{
			"told.html told-mathjax2.txt told.md told.tex", "2/3/5 5 -1/2/1 2/>1/0/",
			"t; t: {n; a[n]} :: 1 <= t <= 10^4; 2 <= n <= 2 * 10^5; -10^18 <= a <= 10^18; sum(n) <= 2 * 10^5",
			1500 * time.Millisecond, 64 << 20,
		},
		{"table.html", "2/7/3/>3/7/", "n; n: w :: 1 <= n <= 100; 1 <= w <= 9", 10 * time.Second, 1 << 30},
	} {
		for name := range strings.FieldsSeq(test.files) {
			content, _ := os.ReadFile("testdata/" + name)
			for _, end := range []string{"\n", "\r\n", "\r"} {
				p, err := open(name, "\ufeff"+strings.ReplaceAll(string(content), "\n", end))
				if err != nil {
					t.Fatal(err)
				}
				if got := casesOf(p); got != test.cases || p.Limits.Time != test.time || p.Limits.Memory != test.memory {
					t.Errorf("%s has the cases %s and the limits %v", name, got, p.Limits)
				}
				r, err := read(t, p)
				if err != nil {
					t.Fatal(name, err)
				}
				if got := r.Layout + " :: " + strings.Join(r.Constraints, "; "); got != test.description || r.Unread != nil {
					t.Errorf("%s is read as %s, less %q", name, got, r.Unread)
				}
			}
		}
	}
}

func TestFormulasThatACopyHasLostAreUnread(t *testing.T) {
	content, _ := os.ReadFile("testdata/told-mathjax3.txt")
	p, err := open("a.txt", string(content))
	if err != nil {
		t.Fatal(err)
	}
	r, err := read(t, p)
	if err != nil || len(r.Unread) != 4 || len(r.Constraints) > 0 || casesOf(p) != "2/3/5 5 -1/2/1 2/>1/0/" {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestSamples(t *testing.T) {
	const start = "Input\nThe line has one integer n.\nOutput\nPrint it as a word.\n"
	for text, want := range map[string]string{
		start + "Example\nInput:\n1\n\nOutput:\none\n\nExplanation: 1 is one.":                    "1/>one/",
		start + "Examples\nInputCopy\n1\nOutputCopy\none\nInputCopy\n2\nOutputCopy\ntwo\nNote\nx": "1/>one/|2/>two/",
		start + "SAMPLE INPUT 1\n\n 1 \n\nSAMPLE OUTPUT 1\nThe number is one.\nIt is odd.\n":      " 1/>The number is one./It is odd./",
		start + "Sample Input 1\n1\nSample Output 1\nhint\n":                                      "1/>hint/",
		start + "Example \nInput \nCopy \n1 \nOutput \nCopy \none \n":                             "1/>one/",
		// A copy of a whole page goes on with the site's own text.
		start + "Example\nInput\n1\nOutput\n1\nCodeforces (c) Copyright 2010-2027\n":   "1/>1/",
		start + "Example\nInput:\n1\nOutput:\n1\nRange Queries\n":                      "1/>(none)",
		start + "Example\nInput:\nAnn\nOutput:\n1\nAnn\n":                              "Ann/>1/Ann/",
		start + "Sample Input 1 \tSample Output 1\n\n1\n2\n\n\t\n\n3\n\nAuthor: Ann\n": "1/2/>3/",
		start + "Sample Input 1\n1\n":                                                  "1/>(none)",
		// The second output is empty, so that its explanation cannot be told from it.
		start + "Sample Input 1\n1\nSample Output 1\n1\nSample Input 2\n0\nSample Output 2\n\nThere is nothing to print.\n": "1/>1/|0/>(none)",
		"<h2>Sample</h2><h3># 1</h3><pre>a &lt; b</pre><pre>$1 $2</pre>":                                                    "a < b/>$1 $2/",
		"<p>x</p><span class=lang-ja><h3>入力例 1</h3><pre>1</pre><h3>出力例 1</h3><pre>2</pre></span>":                           "1/>2/",
		"<p>x</p><span class=lang-ja><h3>入力例 1</h3><pre>1</pre><h3>出力例 1</h3><pre>2</pre></span>" +
			`<span class="lang-en"><h3>Sample Input 1 <span class="btn">Copy</span></h3><pre>1</pre>` +
			"<h3>Sample Output 1</h3><pre>2</pre></span>": "1/>2/",
		"## Sums\n```input1\n1\n```\n```input2\n3\n```\n```output1\n2\n```\n```output2\n4\n```": "1/>2/|3/>4/",
	} {
		p, err := open("page", text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := casesOf(p); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestASitesMenusAreLeftOut(t *testing.T) {
	p, err := open("a.html", `<p>Signed in as ann<p>Time limit: 3 s<div class="problembody"><p>Add them all up.`+
		"<h2>Sample Input</h2><pre>1</pre><h2>Sample Output</h2><pre>2</pre></div><p>Log out ann")
	if err != nil {
		t.Fatal(err)
	}
	text, _ := p.Statement.Head(1000)
	if string(text) != "## Statement\n\nAdd them all up.\n" || p.Limits.Time != 3*time.Second {
		t.Errorf("got %q and the limit %v", text, p.Limits.Time)
	}
}

func TestRefusals(t *testing.T) {
	copied, _ := os.ReadFile("testdata/drawn-katex.txt")
	trimmed := regexp.MustCompile(" +\n").ReplaceAllString(string(copied), "\n")
	padded := strings.ReplaceAll(string(copied), "\n", " \n")
	for text, want := range map[string]string{
		trimmed:                                   "spaces at the ends of its lines",
		padded:                                    "spaces at the ends of its lines",
		"Just some words.":                        `looked for "Sample Input"`,
		strings.Repeat("<div>", 600):              "deeper than the limit of 512",
		strings.Repeat(" ", page.MaxBytes+1):      "larger than the limit of 16 MiB",
		strings.Repeat("\n", 1<<20+1):             "more than the limit of 1048576 lines",
		"Sample Input 1\tSample Output 1\n1\n2\n": "run sample 1 and its output together",
	} {
		_, err := open("page", text)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, fs.ErrNotExist) != strings.HasPrefix(want, "looked") {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func BenchmarkPage(b *testing.B) {
	for _, name := range []string{"drawn.html", "drawn-katex.txt", "told.md", "told.tex"} {
		content, _ := os.ReadFile("testdata/" + name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				p, err := open(name, string(content))
				if err == nil {
					_, err = read(b, p)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestHowAnswersCompare(t *testing.T) {
	type rules struct {
		tolerance float64
		anyCase   bool
		answers   problem.Answers
	}
	for output, want := range map[string]rules{
		"Print the sum.": {},
		"The absolute or relative error may be at most $10^{-6}$.":        {tolerance: 1e-6},
		"An error of up to 10-9 is allowed.":                              {tolerance: 1e-9},
		"Print at least 4 digits after the decimal point.":                {tolerance: 1e-4},
		"Print YES or NO. You may print each letter in any case.":         {anyCase: true},
		"If there are several answers, print any of them.":                {answers: problem.SeveralAnswers},
		"If there are several answers, print the least.":                  {},
		"Print a sequence of operations that sorts it.":                   {answers: problem.SeveralAnswers},
		"Print the tree. One possible answer is shown.":                   {answers: problem.SeveralAnswers},
		"Print one such pair.":                                            {answers: problem.SeveralAnswers},
		"Print the divisors in any order.":                                {answers: problem.AnyOrder},
		"Print whether it is possible to construct a tree, as Yes or No.": {},
	} {
		p, err := open("page", "Input\nThe line has one integer n.\nOutput\n"+output+"\nSample Input\n1\nSample Output\n1\n")
		if err != nil {
			t.Fatal(err)
		}
		if got := (rules{p.Checker.Tolerance, p.Checker.IgnoreCase, p.Answers}); got != want {
			t.Errorf("%q: got %+v, want %+v", output, got, want)
		}
	}
}

type choiceTest struct {
	text, answer string
	isSeveral    bool
}

// checkChoices puts each text between two others, and gives that page a sample with the answer.
func checkChoices(t *testing.T, before, after string, tests []choiceTest) {
	t.Helper()
	for _, x := range tests {
		p, err := open("page", before+x.text+after+"\nSample Input\n3\nSample Output\n"+x.answer+"\n")
		if err != nil {
			t.Fatal(err)
		}
		if got := p.Answers == problem.SeveralAnswers; got != x.isSeveral {
			t.Errorf("%q with %q: several answers is %v", x.text, x.answer, got)
		}
	}
}

func TestAPageThatAsksForAnExampleHasSeveralAnswers(t *testing.T) {
	checkChoices(t, "", "\nInput\nThe line has one integer n.", []choiceTest{
		{"Find a sequence such that its sum is n.", "1 2", true},
		{"Find a sequence such that its sum is n. It is unique.", "1 2", false},
		{"Find the sequence such that its sum is n.", "1 2", false},
		{"If there is a tiling, show one such tiling.", "ab", true},
		{"Find a way to stack them.", "1 2", true},
		{"Find a way to stack them.", "YES\n-1", false},
		{"Find a set of liars such that no two meet.", "010", true},
		{"Find a positive integer k and k good sequences satisfying the following.", "1 2", true},
		{"Print a word that is a valid name for the cat.", "tom", true},
		{"Choose one such integer and print it.", "4", true},
		{"If such a way exists, print it.", "No", true},
		{"Colour the cells. A solution always exists.", "1 2", true},
		{"The score of a submission is the sum over all tests.", "4", true},
	})
}

func TestAnOutputThatHintsAtAChoiceHasSeveralAnswers(t *testing.T) {
	checkChoices(t, "Input\nThe line has one integer n.\nOutput\n", "", []choiceTest{
		{"Print YES and the colours, or NO.", "YES\n1 2", true},
		{"Print YES or NO.", "YES\nNO", false},
		{"Print YES and the lexicographically smallest colours, or NO.", "YES\n1 2", false},
		{"Print YES and the time, with an error of at most 10^-6.", "YES\n1.5", false},
		{"Print -1 if he is stuck. Otherwise print n integers.", "1 2", true},
		{"Print Alice if she wins. Otherwise print the string Bob.", "Alice\nBob", false},
		{"Print k. In the next k lines, print the swaps.", "1\n1 2", true},
		{"Print two integers $x$ and $y$ ($0 \\le x, y \\le 100$).", "1 2", true},
		{"For each $i$ ($1 \\le i \\le n$), print its depth.", "1 2", false},
		{"Print the edges of your graph.", "1 2", true},
		{"Print the least and the greatest sum.", "1 2", false},
	})
}

func TestAnExamplesNoteSaysHowAnswersCompare(t *testing.T) {
	for note, want := range map[string]input.Answers{
		"The two values can be returned in any order.":         {AnyOrder: true},
		"It can return any available value.":                   {Several: true},
		"Remove the values in any order, and the answer is 2.": {},
	} {
		p, err := page.Parse("", []byte("Keep two.\nExample 1:\nInput: a = [1,2,3]\nOutput: [1,2]\nExplanation: "+note))
		if err != nil {
			t.Fatal(err)
		}
		if got := input.ReadAnswers(p, true); got != want {
			t.Errorf("%q: got %+v, want %+v", note, got, want)
		}
	}
}

func TestAFunctionThatFindsAnyHasSeveralAnswers(t *testing.T) {
	p, err := page.Parse("", []byte("Find any list with that sum.\nExample 1:\nInput: n = 3\nOutput: [1,2]\n"))
	if err != nil || !input.ReadAnswers(p, true).Several {
		t.Errorf("one answer only, or %v", err)
	}
}

func TestAnInteractiveProblemHasNoCases(t *testing.T) {
	p, err := open("page", "This is an interactive problem.\nSample Input\n1\nSample Output\n? 2\n")
	if err != nil || p.Cases != nil || p.Unfit() == nil || p.Unfit().Level != problem.NoVerdicts {
		t.Errorf("got %+v, %v", p, err)
	}
}

// Whatever is read from any page, the samples obey it, and it compiles with all that is assumed.
func FuzzPage(f *testing.F) {
	files, _ := os.ReadDir("testdata")
	for _, file := range files {
		if content, err := os.ReadFile("testdata/" + file.Name()); err == nil {
			f.Add(string(content))
		}
	}
	f.Add("Constraints\n≤\n\xffHH\nHH\xff") // a copy that is not UTF-8
	f.Fuzz(func(t *testing.T, text string) {
		p, err := open("page", text)
		if err != nil || p.Statement == nil {
			return
		}
		r, err := read(t, p)
		if err != nil {
			return
		}
		constraints, assumed, err := r.Corrected(nil)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := input.Compile(input.Spec{Layout: r.Layout, Constraints: append(constraints, assumed...)}); err != nil {
			t.Fatal(err)
		}
	})
}
