package similar

import (
	"fmt"
	"strings"
	"testing"

	"example.com/cpjudge/judge/internal/record"
)

// spelt returns the words of a text once its macros are expanded.
func spelt(language, text string) (words []string) {
	for _, f := range expanded(filesOf(language, []record.File{{Text: text}})) {
		for _, w := range f.words {
			words = append(words, w.Text)
		}
	}
	return words
}

func TestExpansion(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"cpp", "A\n#define A B\n#define B 1\nA\n#undef B\nA", "A 1 B"},
		{"cpp", "#define A (x) \\\r\n + 1\r\nA \"A\"", `( x ) + 1 "A"`},
		{"cpp", "#define F(a, b) b - a\nF(F(1, 2), g(3, 4)) F", "g ( 3 , 4 ) - 2 - 1 F"},
		{"cpp", "#define F() 1\n#define NONE\nNONE F()", "1"},
		{"cpp", "#define P(f, ...) p(__VA_ARGS__, f)\nP(1, 2, 3)", "p ( 2 , 3 , 1 )"},
		{"cpp", "#define P(rest...) p(rest)\nP(1, 2)", "p ( 1 , 2 )"},
		{"cpp", "#define JOIN(a, b) a##b\nJOIN(whi, le)", "while"},
		{"cpp", "#define A B + A\n#define B A\nA", "A + A"},
		{"cpp", "#define F(a) a\nF(1", "F ( 1"},
		{"cpp", "typedef long\nlong L; using V = set<L>; V v;", "; ; set < long long > v ;"},
		{"cpp", "using namespace std; typedef struct S { int a; } T; typedef int A, B; std S T B", ""},
		{"go", "type I int\ntype T struct{}\nvar t T = I(1)", "type T struct { } var t T = int ( 1 )"},
		{"rust", "type F = Vec<bool>; F", "; Vec < bool >"},
		{"kotlin", "typealias L = List<Int>\nL", "List < Int >"},
		{"pascal", "Type\n  I = Integer;\nvar a: i", "; var a : integer"},
		{"python", "type = 1\nx = type(y)", ""},
	} {
		if got := strings.Join(spelt(c.language, c.text), " "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestHostileMacrosAreBounded(t *testing.T) {
	chain := func(format string, n int) string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, format, i, i+1)
		}
		return b.String()
	}
	nested := strings.Repeat("F(", 5000) + "x" + strings.Repeat(")", 5000)
	for name, text := range map[string]string{
		"doubling":  chain("#define M%d M%[2]d M%[2]d\n", 60) + "M0",
		"deep":      chain("#define M%d M%d\n", 5000) + "M0",
		"aliases":   chain("using M%d = P<M%[2]d, M%[2]d>;\n", 60) + "M0",
		"arguments": "#define F(a) a a a a\n" + strings.Repeat("F(", 30) + "x" + strings.Repeat(")", 30),
		"joining":   "#define F(a) a##a##a##a\n" + strings.Repeat("F(", 30) + "x" + strings.Repeat(")", 30),
		"nested":    "#define F(a) a a\n" + nested,
		"wide":      "#define F(a) " + strings.Repeat("a ", 5000) + "\nF(" + strings.Repeat("x ", 5000) + ")",
		"unclosed":  "#define F(a) a\n" + strings.Repeat("F(", 50_000),
	} {
		size := len(strings.Join(spelt("cpp", text), ""))
		if size == 0 || size > 2*(leastWork+workPerWord*len(text)) {
			t.Errorf("%s: %d bytes became %d", name, len(text), size)
		}
	}
}

// FuzzPairs checks that any text, whatever it defines, is compared without a panic and marked within its lines.
func FuzzPairs(f *testing.F) {
	f.Add("#define F(a, ...) a##__VA_ARGS__ #a\ntypedef int I; using J = I;\nF(I, J)\n" + program(1, 3, "a"))
	f.Add("#define F(\n#define G(.) ##\n#\n#undef\ntypedef; type\n} G() F) using")
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range Pairs(classOf("c", text, text), nil) {
			lines := p.Lines[0]
			if p.Similarity != 1 || len(lines) == 0 || lines[len(lines)-1] > len(record.File{Text: text}.Lines()) {
				t.Errorf("got %+v", p)
			}
		}
	})
}
