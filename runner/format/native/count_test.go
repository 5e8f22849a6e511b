package native

import (
	"fmt"
	"strings"
	"testing"
)

func TestCountAndNamedGenerators(t *testing.T) {
	p := mustLoadP(t, "", `
		case.t = {generator = "TREE", generate = ["--seed={i}{i}", 5], count = 3, skip = [2]}
		case.t-2 = {generator = "tree.cpp", generate = []}
		case.folder = {generator = "grid", generate = [1]}
		case.twin = {generator = "path.py", generate = [1]}
		case.own = {generate = ["{i}"], count = 1}`,
		"solutions/p.c", "problems/p/generator.c", "problems/p/generators/tree.cpp", "problems/p/generators/tree", "problems/p/generators/testlib.h",
		"problems/p/generators/grid/main.go", "problems/p/generators/path.c", "problems/p/generators/path.py", "problems/p/generators/tree.cpp~")
	var got []string
	for _, c := range p.Cases {
		got = append(got, fmt.Sprint(c.Name, " ", c.GeneratorName, c.Generate))
		wantEqual(t, c.Generator, p.Generators[c.GeneratorName])
	}
	wantEqual(t, got, []string{"t-1 tree[--seed=11 5]", "t-3 tree[--seed=33 5]", "t-2 tree[]", "folder grid[1]", "twin path.py[1]", "own-1 [1]"})
	wantEqual(t, len(p.Generators), 4)
	wantEqual(t, p.Generators["tree"].Path, "set/problems/p/generators/tree.cpp")

	p = mustLoadP(t, "generators = 'lib'", "case.a = {generator = 'g', generate = ['{i}']}", "solutions/p.c", "lib/g.c")
	wantEqual(t, p.Cases[0].Generate, []string{"{i}"})
	wantEqual(t, strings.Contains(fmt.Sprint(p.Warnings), "only in a case with a count"), true)
}

func TestCountMistakes(t *testing.T) {
	const series = "generator = 'tree', generate = ['{i}']"
	tooLong := "case.a = {generator = 'tree', count = 1, generate = ['" + strings.Repeat("x", 1001) + "']}"
	var tooMany string
	for i := range 11 {
		tooMany += fmt.Sprintf("case.c%d = {%s, count = 10000}\n", i, series)
	}
	for cases, want := range map[string]string{
		"case.a = {" + series + ", count = 0}":                     "0 is out of range",
		"case.a = {" + series + ", count = 9223372036854775807}":   "out of range",
		"case.a = {" + series + ", count = 2, answer = 1}":         "one answer cannot serve",
		"case.a = {" + series + ", skip = [1]}":                    "add that key",
		"case.a = {" + series + ", count = 2}\ncase.A-2.input = 1": `the name "A-2", as the table "a" does`,
		"case.a = {generator = 'tree', generate = [1], count = 2}": "would be the same",
		tooLong:                           "shorten them",
		"case.a = {input = 1, count = 2}": "only a generated case",
		"case.a = {input = 1, generator = 'tree'}":      "goes with generate",
		"case.a = {generator = 'three', generate = []}": "did you mean tree?",
		"case.a = {generate = []}":                      `generator = "NAME"`,
		tooMany:                                         "more than 100000 cases",
	} {
		if _, err := loadP("", cases, "solutions/p.c", "problems/p/generators/tree.c"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %s", cases, err, want)
		}
	}
}
