package harness

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

// roundTrips has each scalar type once as a result. The parameters before a hold
// the other shapes: misread, they would shift a.
var roundTrips = []struct{ signature, before, values string }{
	{"echo(s string, b bool, x float64, n int, a [][2]int) [][2]int", `"a \" 1" true -1e-3 7`,
		"2 -2147483648 2147483647 +0 007|0|1\t5\r\n6"},
	{"echo(s []string, b [2]bool, g [][]int64, a int64) int64", `2 "" "\\" true false 2 0 1 5`,
		"-9223372036854775808|9223372036854775807|9007199254740993|-9007199254740991|0"},
	{"echo(g [2][]float64, a []float64) []float64", "1 .5 0",
		"7 0.1 -2.5 1e300 5e-324 3 0.30000000000000004 1E+21|0|2 1. -.5"},
	{"echo(a [][][2][]bool) [][][2][]bool", "", "2 0 2 1 true 0 2 false true 1 false|0"},
	{"echo(n []NestedInteger, a NestedInteger) NestedInteger", "2 [ [ ] 1 ] -2", "-7|[ ]|[ [ 1 [ [ ] ] ] 2 [ 3 4 5 6 7 ] ]"},
	{"echo(n []int, a [][]string) [][]string", "1 4",
		`3 4 "" " two  words " "\"q\" \\ \/ \b\f\n\r\t\u0001" "\\" 0 3 "é 猫 😀" "\u00e9\u732B\ud83d\ude00x" "<&>'` + "\u2028\u00a0\x7f\"|0"},
}

var placeholder = regexp.MustCompile(`(?m)(\*returnSize = 0;\n)?\s+(return [^;\n]*|Default::default\(\)|NestedInteger::Int\(0\))(;?)$`)

// identity turns the template into a function that returns its parameter a.
func identity(t testing.TB, language string, sig *problem.Signature) string {
	source, err := Template(language, sig)
	if err != nil {
		t.Fatal(err)
	}
	body := "\n        return a$3"
	if f := describe(language, sig); language == "c" {
		for level, size := range f.Result.Sizes() {
			body = fmt.Sprintf("*%s = %s;", size.Name, f.Params[len(f.Params)-1].Sizes()[level].Name) + body
		}
	}
	return placeholder.ReplaceAllString(source, body)
}

func TestEveryTypeRoundTrips(t *testing.T) {
	eachLanguage(t, func(t *testing.T, language string) {
		for _, trip := range roundTrips {
			sig := mustParse(t, trip.signature)
			t.Run(sig.Result.String(), func(t *testing.T) {
				t.Parallel()
				var calls []string
				var want []any
				for value := range strings.SplitSeq(trip.values, "|") {
					calls = append(calls, trip.before+"\n"+value)
					args, err := sig.ReadArgs(strings.NewReader(calls[len(calls)-1]))
					if err != nil {
						t.Fatal(err)
					}
					want = append(want, args[len(args)-1])
				}
				stdout, stderr, err := mustBuild(t, language, identity(t, language, sig), sig).run("", strings.Join(calls, "\n\n"))
				if err != nil {
					t.Fatal(err, stderr)
				}
				if got, err := sig.ReadResults(strings.NewReader(stdout)); err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("got %v (%v), want %v", got, err, want)
				}
				var layout string
				for _, v := range want {
					text, _ := sig.ResultText(v)
					layout += text
				}
				if kind := describe(language, sig).Result.Kind; kind != "float64" && kind != "string" && stdout != layout {
					t.Errorf("laid out as %q, want %q", stdout, layout)
				}
			})
		}
	})
}

func TestTemplateBuildsAndAnswers(t *testing.T) {
	sig := mustParse(t, "maxXORValue(class [][]string, new int64, match bool, lambda float64) [][]int")
	eachLanguage(t, func(t *testing.T, language string) {
		source, err := Template(language, sig)
		if err != nil || !IsFunction(language, []byte(source), sig) {
			t.Fatalf("not a function (%v):\n%s", err, source)
		}
		if stdout, stderr, err := mustBuild(t, language, source, sig).run("", "0 1 true 2\n"); stdout != "0\n" || err != nil {
			t.Errorf("got %q, %v: %s", stdout, err, stderr)
		}
	})
}
