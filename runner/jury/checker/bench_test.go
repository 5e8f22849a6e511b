package checker

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

// numbers returns 100 MB of random numbers below limit, each followed by sep.
func numbers(limit int, sep string) string {
	random := rand.New(rand.NewPCG(1, 2))
	var b []byte
	for len(b) < 1e6 {
		b = append(strconv.AppendInt(b, int64(random.IntN(limit)), 10), sep...)
	}
	return strings.Repeat(string(b), 100)
}

func BenchmarkCompare(b *testing.B) {
	for _, bb := range []struct {
		name     string
		spec     problem.Checker
		limit    int
		sep, out string // the separator in the answer and in the output
	}{
		{"identical", tokens, 1e9, "\n", "\n"},
		{"identical-one-line", tokens, 1e9, " ", " "},
		{"identical-one-token", tokens, 1e9, "", ""},
		{"identical-exact", exact, 1e9, "\n", "\n"},
		{"crlf", tokens, 1e9, "\n", "\r\n"},
		{"crlf-lines", lines, 1e9, "\n", "\r\n"},
		{"crlf-digits", tokens, 10, "\n", "\r\n"},
		{"doubled-spaces", tokens, 1e9, " ", "  "},
		{"doubled-spaces-short", tokens, 1000, " ", "  "},
		{"tolerance", tolerant, 1e6, ".5\n", ".5000001\n"},
		{"tolerance-nine-decimals", tolerant, 1e3, ".123456789 ", ".123456791 "},
		{"tolerance-crlf", tolerant, 1e6, ".5\n", ".5000001\r\n"},
		{"tolerance-exponents", tolerant, 1e6, ".5e-3\n", ".5000001e-3\n"},
		{"wcmp", problem.Checker{Name: "wcmp"}, 1e9, "\n", "\n"},
		{"ncmp", problem.Checker{Name: "ncmp"}, 1e9, "\n", "\n"},
		{"rcmp6", problem.Checker{Name: "rcmp6"}, 1e6, ".5\n", ".5000001\n"},
	} {
		b.Run(bb.name, func(b *testing.B) {
			answer := numbers(bb.limit, bb.sep)
			output := answer
			if bb.out != bb.sep {
				output = strings.ReplaceAll(answer, bb.sep, bb.out)
			}
			benchmark(b, bb.spec, strings.Clone(output), answer)
		})
	}
	b.Run("tiny", func(b *testing.B) { benchmark(b, tokens, "3 14\n", "3 14\n") })
}

func benchmark(b *testing.B, spec problem.Checker, output, answer string) {
	c := mustNew(b, spec, nil)
	b.SetBytes(int64(len(output)))
	b.ReportAllocs()
	for b.Loop() {
		if d, err := c.Compare(strings.NewReader(output), strings.NewReader(answer)); d != "" || err != nil {
			b.Fatal(d, err)
		}
	}
}
