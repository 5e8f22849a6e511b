package checker

import (
	"fmt"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/cpjudge/runner/problem"
)

// This file states the rules the slow and obvious way, and compares.

var specs = []problem.Checker{
	tokens, lines, exact, anyCase, {Name: "tokens", Tolerance: 0.1}, {Name: "lines", Tolerance: 0.1, IgnoreCase: true},
	icpc(""), icpc("case_sensitive space_change_sensitive"), icpc("float_tolerance 0.1 space_change_sensitive"),
}

var (
	runs      = regexp.MustCompile(`[ \t\n\v\f\r]+`)
	numberRE  = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	integerRE = regexp.MustCompile(`^[+-]?\d+$`)
)

func fields(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" \t\n\v\f\r", r) })
}

func modelToken(spec problem.Checker, got, want string) bool {
	isICPC := spec.Name == "icpc"
	if got == want {
		return true
	}
	if spec.IgnoreCase || isICPC && !slices.Contains(spec.Args, "case_sensitive") {
		if slices.EqualFunc([]byte(got), []byte(want), func(a, b byte) bool { return a == b || a^b == 32 && 'a' <= a|32 && a|32 <= 'z' }) {
			return true
		}
	}
	g, gErr := strconv.ParseFloat(got, 64)
	w, wErr := strconv.ParseFloat(want, 64)
	switch {
	case gErr != nil || wErr != nil || !numberRE.MatchString(got) || !numberRE.MatchString(want):
		return false
	case isICPC:
		return slices.Contains(spec.Args, "float_tolerance") && (math.Abs(g-w) <= 0.1 || math.Abs(g-w) <= 0.1*math.Abs(w))
	case spec.Tolerance == 0:
		return false
	case integerRE.MatchString(got) && integerRE.MatchString(want):
		a, _ := new(big.Int).SetString(got, 10)
		b, _ := new(big.Int).SetString(want, 10)
		return a.Cmp(b) == 0
	}
	off := new(big.Rat).Sub(decimal(g), decimal(w))
	return off.Abs(off).Mul(off, big.NewRat(10, 1)).Cmp(decimal(max(1, math.Abs(w)))) <= 0
}

func model(spec problem.Checker, output, answer string) bool {
	if spec.Name == "exact" {
		return output == answer
	}
	if spec.Name != "icpc" {
		output = strings.TrimPrefix(output, "\ufeff")
	}
	token := func(g, w string) bool { return modelToken(spec, g, w) }
	line := func(g, w string) bool { return slices.EqualFunc(fields(g), fields(w), token) }
	split := func(s string) []string { return strings.Split(strings.TrimRight(s, " \t\n\v\f\r"), "\n") }
	switch {
	case spec.Name == "lines":
		return slices.EqualFunc(split(output), split(answer), line)
	case slices.Contains(spec.Args, "space_change_sensitive"):
		return slices.Equal(runs.FindAllString(output, -1), runs.FindAllString(answer, -1)) &&
			slices.EqualFunc(runs.Split(output, -1), runs.Split(answer, -1), token)
	}
	return line(output, answer)
}

type shortReader struct {
	io.Reader
	size int
}

func (r shortReader) Read(p []byte) (int, error) { return r.Reader.Read(p[:min(len(p), r.size)]) }

// agree checks one pair and reports whether it was accepted.
func agree(t *testing.T, spec problem.Checker, output, answer string, size int) bool {
	t.Helper()
	c := mustNew(t, spec, nil)
	d := compare(t, c, output, answer)
	if (d == "") != model(spec, output, answer) {
		t.Fatalf("%v: %.300q for %.300q: the model disagrees with %q", spec, output, answer, d)
	}
	short, err := c.Compare(shortReader{strings.NewReader(output), size}, shortReader{strings.NewReader(answer), size + size/2})
	if short != d || err != nil {
		t.Fatalf("%v: %.300q for %.300q: %q, but %q, %v in reads of %d", spec, output, answer, d, short, err, size)
	}
	if len(d) > 400 || !utf8.ValidString(d) || strings.ContainsFunc(d, invisible) {
		t.Fatalf("%q is not a short printable line", d)
	}
	return d == ""
}

func TestAgainstModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	kinds := [][]string{
		{" ", " ", "  ", "\t", "\v\f", "\r", ""},
		{"\n", "\n", "\r\n", " \n", "\n\n", "\n ", " "},
		{"1", "1.0", "1.1", "01", "+1", "1e0", ".9", "1.", "1.11"},
		{"abcdefghij", "ABCDEFGHIJ", "abcdefghi"},
		{"-", "e", ".", "0", "\ufeff", "\x00", "\x08", "\x0e", "\xa0", "\x89", "!"},
		{strings.Repeat("0", pieceSize), strings.Repeat("0", pieceSize-1)},
	}
	const rounds = 12000
	accepted := 0
	for round := range rounds {
		parts, usable := random.IntN(30), len(kinds)-1
		if round%200 == 0 {
			parts, usable = 150, len(kinds) // longer than a buffer
		}
		var output, answer strings.Builder
		for range parts {
			kind := kinds[random.IntN(usable)]
			part := kind[random.IntN(len(kind))]
			answer.WriteString(part)
			if random.IntN(parts) < 2 {
				part = kind[random.IntN(len(kind))]
			}
			output.WriteString(part)
		}
		if agree(t, specs[round%len(specs)], output.String(), answer.String(), 1+random.IntN(20)) {
			accepted++
		}
	}
	if accepted < rounds/5 || accepted > rounds*4/5 {
		t.Errorf("%d of %d were accepted, so one verdict is barely tested", accepted, rounds)
	}
}

func TestFreeOrderAgainstPermutations(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	c := forFunction(t, "[][2]float64", problem.Checker{Name: "tokens", Tolerance: 0.1}, 1)
	var pairUp func(got, want [][2]int) bool
	pairUp = func(got, want [][2]int) bool {
		for i, g := range got {
			dx, dy := g[0]-want[0][0], g[1]-want[0][1]
			if dx*dx <= 1 && dy*dy <= 1 && pairUp(slices.Delete(slices.Clone(got), i, i+1), want[1:]) {
				return true
			}
		}
		return len(got) == 0
	}
	points := func(n int) (list [][2]int, text string) {
		text = strconv.Itoa(n)
		for range n {
			p := [2]int{random.IntN(4), random.IntN(4)}
			list, text = append(list, p), text+fmt.Sprintf(" 0.%d 0.%d", p[0], p[1])
		}
		return list, text
	}
	for range 1000 {
		n := random.IntN(7)
		got, output := points(n)
		want, answer := points(n)
		if d := compare(t, c, output, answer); (d == "") != pairUp(got, want) {
			t.Fatalf("%s for %s: the model disagrees with %q", output, answer, d)
		}
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("1.05  Yes\r\n-0 1e400 abcdefgh\n", "1 YES\n0 1e400 abcdefgh", uint8(3))
	f.Add("\ufeff1\n2\n\n", "1 2", uint8(0))
	f.Fuzz(func(t *testing.T, output, answer string, size uint8) {
		for _, spec := range specs {
			agree(t, spec, output, answer, int(size)+1)
		}
	})
}

func TestNumbersNearTheLimitAgreeWithTheModel(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(2, 2)), 0
	show := func(x float64) string {
		return strconv.FormatFloat(x, "ffeg"[random.IntN(4)], random.IntN(25)-1, 64)
	}
	const rounds = 6000
	for range rounds {
		want := (random.Float64() - 0.3) * math.Pow10(random.IntN(24)-4)
		off := 0.1 * max(1, math.Abs(want)) * (1 + random.NormFloat64()*math.Pow10(-random.IntN(18)))
		gap := []string{" ", "\n", "\r\n"}
		output, answer := "1.01 "+show(want+off)+gap[random.IntN(3)]+"2\n", "1 "+show(want)+gap[random.IntN(3)]+"2\n"
		if agree(t, specs[random.IntN(len(specs))], output, answer, 1+random.IntN(9)) {
			accepted++
		}
	}
	if accepted < rounds/20 {
		t.Errorf("only %d were accepted", accepted)
	}
}
