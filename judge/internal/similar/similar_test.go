package similar

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/cpjudge/judge/internal/record"
)

// program returns lines of C that depend on the seed alone. Their variables are named by the letter.
func program(seed uint64, lines int, letter string) string {
	random := rand.New(rand.NewPCG(seed, 1))
	var b strings.Builder
	name := func() string { return fmt.Sprint(letter, random.IntN(5)) }
	operator := func() byte { return "+-*/%&|^"[random.IntN(8)] }
	for range lines {
		fmt.Fprintf(&b, "if (%s < %d) %s[%s] = %s %c %s %c %d;\n", name(), random.IntN(9), name(), name(), name(), operator(), name(), operator(), random.IntN(99))
	}
	return b.String()
}

func classOf(language string, texts ...string) *record.Grading {
	sheet := &record.Grading{Problems: []record.Problem{{ID: "p"}}}
	for i, text := range texts {
		entry := record.Entry{Problem: "p", Contestant: fmt.Sprint(i), Language: language}
		sheet.Results = append(sheet.Results, record.Graded{Entry: entry, Source: []record.File{{Text: text}}})
	}
	return sheet
}

func namesOf(pairs []record.Pair) (names []string) {
	for _, p := range pairs {
		names = append(names, p.Contestants[0]+"+"+p.Contestants[1])
	}
	return names
}

func TestTheMostAlikeComeFirst(t *testing.T) {
	disguised := "#include <math.h>\n/* mine */ {" + strings.ReplaceAll(program(2, 20, "other"), " ", " // too\n") + "}"
	pairs := Pairs(classOf("c", program(1, 20, "a"), program(1, 15, "b")+program(3, 5, "b"), program(2, 20, "a"), disguised, program(4, 20, "a")), nil)
	if !slices.Equal(namesOf(pairs), []string{"2+3", "0+1"}) || pairs[0].Similarity != 1 || pairs[1].Similarity > 0.9 {
		t.Fatalf("got %+v", pairs)
	}
	if lines := pairs[1].Lines[0]; len(lines) < 15 || lines[14] != 15 {
		t.Errorf("the lines that match are %v", lines)
	}
}

func TestWhatIsGivenOrCommonDoesNotCount(t *testing.T) {
	var texts []string
	for i := range uint64(9) {
		texts = append(texts, program(100, 50, "a")+program(i%8, 5, "a"))
	}
	if names := namesOf(Pairs(classOf("c", texts...), nil)); !slices.Equal(names, []string{"0+8"}) {
		t.Errorf("with code that all share, got %v", names)
	}
	two := classOf("c", texts[:2]...)
	if len(Pairs(two, nil)) != 1 || len(Pairs(two, []string{program(100, 50, "given")})) != 0 {
		t.Error("the starter code must not count")
	}
	two.Problems[0].Templates = map[string]string{"c": program(100, 50, "given")}
	if len(Pairs(two, nil)) != 0 {
		t.Error("the template must not count")
	}
}

func TestCommentsOfEachLanguage(t *testing.T) {
	for language, comment := range map[string]string{
		"java": "/* 1 */", "python": "# 1", "ruby": "# 1", "php": "# 1", "lua": "--[[ 1\n2 ]]", "pascal": "{ 1 } (* 2 *)", "haskell": "{- 1 -} -- 2", "ocaml": "(* 1 *)",
	} {
		text := program(1, 10, "a")
		pairs := Pairs(classOf(language, text, strings.ReplaceAll(text, "\n", comment+"\n")), nil)
		if len(pairs) != 1 || pairs[0].Similarity != 1 {
			t.Errorf("%s: got %+v", language, pairs)
		}
	}
}

func tryOf(name, language, text string) record.Try {
	return record.Try{Submission: name, Language: language, Source: []record.File{{Text: text}}}
}

func TestEveryTryTakesPart(t *testing.T) {
	copied, other := program(1, 20, "a"), program(7, 20, "a")
	sheet := classOf("c", copied, program(2, 20, "a"), "")
	sheet.Results[0].Submission = "counted"
	sheet.Results[0].Tries = []record.Try{tryOf("same", "c", copied), tryOf("other", "java", other)}
	sheet.Results[1].Tries = []record.Try{
		tryOf("near", "c", copied+program(3, 2, "a")),
		tryOf("exact", "cpp", "\n\n"+copied),
		tryOf("near too", "java", other+program(3, 2, "a")),
		{Submission: "no source"},
	}
	open := []record.Try{tryOf("open", "c", program(2, 20, "b"))}
	sheet.Ambiguous = []record.Match{
		{Contestant: "3", Problem: "p", Tries: open},
		{Contestant: "4", Problem: "another", Tries: open},
	}
	pairs := Pairs(sheet, nil)
	if names := namesOf(pairs); !slices.Equal(slices.Sorted(slices.Values(names)), []string{"0+1", "1+3"}) {
		t.Fatalf("got %v", names)
	}
	p := pairs[slices.Index(namesOf(pairs), "0+1")]
	if p.Submissions != [2]string{"counted", "exact"} || p.Similarity != 1 || p.Lines[0][0] != 1 || p.Lines[1][0] != 3 {
		t.Errorf("got %+v", p)
	}
}

func TestManyTriesMakeNothingCommon(t *testing.T) {
	text := program(1, 20, "a")
	sheet := classOf("c", text, text)
	sheet.Results[0].Tries = slices.Repeat([]record.Try{tryOf("again", "c", text)}, 60)
	if names := namesOf(Pairs(sheet, nil)); !slices.Equal(names, []string{"0+1"}) {
		t.Errorf("got %v", names)
	}
}

// statements returns short ones, so that no phrase fits into one.
func statements(seed uint64, n int) (list []string) {
	random := rand.New(rand.NewPCG(seed, 1))
	for range n {
		list = append(list, fmt.Sprintf("a = b %c %d", "+-*/"[random.IntN(4)], random.IntN(20)))
	}
	return list
}

func TestInsertedStatementsHideNothing(t *testing.T) {
	for _, c := range []struct{ language, end, inserted string }{
		{"c", "; ", "z++; "},
		{"cpp", ";\n", "a\n+=\n0\n;\nz\n++\n;"},
		{"java", "; ", "if (z) { z--; } "},
		{"rust", ";\n", "let z = 0;"},
		{"pascal", "; ", "BEGIN z := 0 END; "},
		{"go", "\n", "z++\n"},
		{"javascript", "\n", "f(\nz\n)\n"},
		{"python", "\n", "if z:\n  pass\n"},
		{"lua", "\n", "z = 0\n"},
	} {
		original := strings.Join(statements(1, 30), c.end)
		copied := strings.Join(statements(1, 30), c.end+c.inserted)
		honest := strings.Join(statements(2, 30), c.end+c.inserted)
		names := namesOf(Pairs(classOf(c.language, original, copied, honest), nil))
		if !slices.Equal(names, []string{"0+1"}) {
			t.Errorf("%s: got %v", c.language, names)
		}
	}
}

func TestAlteredStarterCodeIsStillGiven(t *testing.T) {
	starter := strings.Join(statements(1, 100), ";\n") + ";\n"
	for _, altered := range []string{strings.ReplaceAll(starter, ";", "; z++;"), "#define b (long) c\n" + starter} {
		sheet := classOf("c", altered+program(2, 20, "a"), altered+program(3, 20, "a"))
		if len(Pairs(sheet, nil)) != 1 || len(Pairs(sheet, []string{starter})) != 0 {
			t.Errorf("only the starter code must make these alike: %.30q", altered)
		}
	}
}

func TestMacrosHideNothing(t *testing.T) {
	text := program(1, 20, "a")
	short := strings.NewReplacer("if (", "WHEN(", "=", "IS").Replace(text)
	const macros = "#define WHEN(x) if (x)\n#define IS =\n"
	for name, c := range map[string]struct {
		files []record.File
		first int
	}{
		"in the file":   {[]record.File{{Text: macros + short}}, 3},
		"in a header":   {[]record.File{{Name: "a.c", Text: short}, {Name: "z.h", Text: macros}}, 1},
		"never defined": {[]record.File{{Text: "#if 0\n#define if + +\n#endif\n" + text}}, 4},
	} {
		sheet := classOf("c", text, "")
		sheet.Results[1].Source = c.files
		pairs := Pairs(sheet, nil)
		if len(pairs) != 1 || pairs[0].Similarity != 1 {
			t.Fatalf("%s: got %+v", name, pairs)
		}
		if lines := pairs[0].Lines[1]; len(lines) != 20 || lines[0] != c.first {
			t.Errorf("%s: the lines that match are %v", name, lines)
		}
	}
}

func TestTinyStatementsGiveFewPhrases(t *testing.T) {
	p := phraser{tokens: tokensOf("cpp", filesOf("cpp", []record.File{{Text: strings.Repeat("a;", 100)}}))}
	if n := len(p.at(0, maxSkipped)); n != maxPhrases {
		t.Errorf("got %d", n)
	}
}

// BenchmarkThousand compares 1,000 sources of 200 lines.
// Each half of a source is shared with 49 others, the most that still count.
func BenchmarkThousand(b *testing.B) {
	var texts []string
	for i := range uint64(1000) {
		texts = append(texts, program(i%20, 100, "a")+program(100+i/50, 100, "a"))
	}
	sheet := classOf("c", texts...)
	for b.Loop() {
		if n := len(Pairs(sheet, nil)); n != 800 {
			b.Fatalf("got %d pairs, and 800 share both halves", n)
		}
	}
}
