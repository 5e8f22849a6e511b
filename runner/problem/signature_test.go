package problem_test

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

func mustSignature(t testing.TB, s string) *problem.Signature {
	t.Helper()
	sig, err := problem.ParseSignature(s)
	if err != nil {
		t.Fatal(err)
	}
	return sig
}

func wantSignatureError(t *testing.T, input any, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("%.80q: got error %v, want one with %q", input, err, part)
	}
}

var refusedSignatures = map[string]string{
	"":                                   "not a Go function header",
	"def f(a: int) -> int":               "not a Go function header",
	"f(a int) int { return a }":          "no receiver, type parameters or body",
	"f[T any](a T) int":                  "no receiver, type parameters or body",
	"f(a int) int; var x int":            "one function header",
	"f(head ListNode) int":               "parameter head: write *ListNode",
	"f(a int) []Node":                    "result: an N-ary tree is written *Node",
	"f(a int) []NestedInteger":           "return one NestedInteger",
	"f(nums [2]int)":                     "must change a slice",
	"f(head *ListNode) Prefix":           "counts the items of a slice",
	"f(p NodeValue, root *TreeNode) int": "*TreeNode before it",
	"f(root *TreeNode) []NodeValue":      "lists of NodeValue",
	"Box() {}":                           "lists its methods",
	"Box() { return 1 }":                 "lists its methods",
	"Box() { get(); Get() }":             "used twice",
	"Box() { get() *TreeNode }":          "return nodes",
	"f(a int) (int, int)":                "several results",
	"f() int":                            "no parameters",
	"f(int, int) int":                    "needs a name",
	"f(a, a int) int":                    "two parameters are called a",
	"f(é int) int":                       "ASCII",
	"main(a int) int":                    "choose another name",
	"f(a []rune) int":                    `type "rune" is not supported`,
	"f(a ...int) int":                    "not supported",
	"f(a [][0]int) int":                  "array's length",
	"f(a [n]int) int":                    "array's length",
	"f(a [2000][2000]int) int":           "array's length",
	"f(a [][][][][]int) int":             "more than 4 deep",
	"f" + strings.Repeat("(", 2e3):       "longer than",
}

func TestParseSignature(t *testing.T) {
	for input, want := range map[string]string{
		"pairs(nums []int, k int) int64":                                "pairs(nums []int, k int) int64",
		" func  funcs(a,b [0x2][]string,\r\n) (ok bool)\n":              "funcs(a [2][]string, b [2][]string) bool",
		"f(k int, a [][]byte, p, q *TreeNode)":                          "f(k int, a [][]byte, p *TreeNode, q *TreeNode)",
		"f(a []uint32) Prefix":                                          "f(a []uint32) Prefix",
		"Box(l *ListNode) {\r\n put(a, b int)\r\n get() []int\r\n}\r\n": "Box(l *ListNode) { put(a int, b int); get() []int }",
		"funcs(x float64) [][][][3]int // comment":                      "funcs(x float64) [][][][3]int",
	} {
		if got := mustSignature(t, input).String(); got != want {
			t.Errorf("%q: got %s, want %s", input, got, want)
		}
	}
	for input, part := range refusedSignatures {
		_, err := problem.ParseSignature(input)
		wantSignatureError(t, input, err, part)
	}
}

func TestTextForm(t *testing.T) {
	sig := mustSignature(t, "f(a [][]int, b [2][2]int64, c []string, d float64, e bool) [][2]float64")
	got, err := sig.ArgsText([]any{
		[]any{[]any{int64(1), 2.0}, []any{}},
		[]any{[]any{json.Number("9007199254740993"), json.Number("1e3")}, []any{3, -4}},
		[]any{"a \"b\"\n", "<é>"}, int64(2), true,
	})
	if want := "2\n2 1 2\n0\n9007199254740993 1000\n3 -4\n2 \"a \\\"b\\\"\\n\" \"<é>\"\n2\ntrue\n"; got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if got, err := sig.ResultText([]any{[]any{0.1, 1e21}}); got != "1\n0.1 1e+21\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestValuesOfTheWrongShape(t *testing.T) {
	for _, c := range []struct {
		typ   string
		value any
		want  string
	}{
		{"[][]int", []any{[]any{}, []any{1, "2"}}, `argument a[1][1]: want int, got the string "2"`},
		{"[2]int", []any{1}, "want [2]int, got a list of 1"},
		{"[]int", nil, "got null"},
		{"int", map[string]any{}, "got a table"},
		{"int", 1.5, "want int, got 1.5"},
		{"int", int64(1 << 31), "32 bits"},
		{"int64", float64(1 << 53), "want int64"},
		{"int64", json.Number("9223372036854775808"), "want int64"},
		{"bool", 1, "want bool"},
		{"byte", "é", "one ASCII character"},
		{"uint32", -1, "does not fit in uint32"},
		{"*TreeNode", []any{1, nil, nil, 2}, "a[3]: it has no parent"},
		{"*ListNode", []any{1, nil}, "a[1]: want int, got null"},
		{"float64", math.Inf(1), "finite"},
		{"string", "a\x00", "U+0000"},
		{"string", "\xff", "UTF-8"},
	} {
		_, err := mustSignature(t, "f(a "+c.typ+") int").ArgsText([]any{c.value})
		wantSignatureError(t, c.typ, err, c.want)
	}
	_, err := mustSignature(t, "f(a int) int").ArgsText([]any{1, 2})
	wantSignatureError(t, "two values", err, "makes 1, got 2")
}

var refusedTexts = []struct{ typ, text, want string }{
	{"[][]int", "2\n1 5\n\n2 6 x\n", `line 4: argument a[1][1]: want int, got "x"`},
	{"[]int", "3 1 2\n\n", "line 1: argument a[2]: want int, but the text ends"},
	{"[]int", "1 1\r\n2", `line 2: "2" follows the last argument`},
	{"[]int", "-1", "want the length of []int"},
	{"[]int", "[1,2]", "want the length of []int"},
	{"int", "-2147483649", "32 bits"},
	{"int", "\x1b[2J", `"\x1b[2J"`},
	{"int64", "1.0", "want int64"},
	{"float64", "NaN", "want float64"},
	{"float64", "0x1p2", "want float64"},
	{"float64", "1e999", "want float64"},
	{"bool", "True", "want true or false"},
	{"*TreeNode", "2 1 null", "does not end in null"},
	{"*Node", "2 1 2", "want null after the root"},
	{"*Node", "4 1 null null 2", "it has no parent"},
	{"*Node", "2 null 1", "want null after the root"},
	{"NestedInteger", "[ 1 [ x ] ]", `a[1][0]: want int, got "x"`},
	{"NestedInteger", strings.Repeat("[ ", 1001), "nests more than 1000 deep"},
	{"*ListNode", "<cycle>", "form a cycle"},
	{"*TreeNode, p NodeValue", "2 1 2 3", "argument p: the tree must have exactly one node"},
	{"*TreeNode, p NodeValue", "2 1 1 1", "exactly one node"},
	{"string", "null", "double quotes"},
	{"string", "\"a\nb\"", "double quotes"},
	{"string", `"a""b"`, "double quotes"},
	{"string", `"\ud83d"`, "double quotes"},
	{"string", `"\\ud83d\ude00"`, "double quotes"},
	{"string", `"\u0000"`, "U+0000"},
}

func TestTextOfTheWrongShape(t *testing.T) {
	for _, c := range refusedTexts {
		_, err := mustSignature(t, "f(a "+c.typ+") int").ReadArgs(strings.NewReader(c.text))
		wantSignatureError(t, c.text, err, c.want)
	}
}

func TestTextFormOfAClass(t *testing.T) {
	sig := mustSignature(t, "Box(size int) { put(rows [][]int, name string); mean() float64; all() []string }")
	args := []any{[]any{"Box", "put", "all"}, []any{[]any{int64(2)}, []any{[]any{[]any{int64(5)}}, "a\n"}, []any{}}}
	checkArgsRoundTrip(t, sig, args)
	if got, _ := sig.ArgsText(args); got != "3\nBox 2\nput 1 1 5 \"a\\n\"\nall\n" {
		t.Errorf("got %q", got)
	}
	text, err := sig.ResultText([]any{nil, json.Number("2.00000"), json.Number("3"), []any{"]", "null"}})
	if want := "4\nnull\n2.0\n3\n[ \"]\" \"null\" ]\n"; text != want || err != nil {
		t.Errorf("got %q, %v; want %q", text, err, want)
	}
	results, err := sig.ReadResults(strings.NewReader(text))
	if want := []any{[]any{nil, 2.0, int64(3), []any{"]", "null"}}}; !reflect.DeepEqual(results, want) || err != nil {
		t.Errorf("got %v, %v; want %v", results, err, want)
	}
	for text, want := range map[string]string{
		"0": "first call must be Box", "1 all": "first call must be Box", "2 Box 1 Box 1": `call 2: Box has no method "Box"`,
		"2 Box 1 put 0 5": "argument name of call 2 (put): want a string",
	} {
		_, err := sig.ReadArgs(strings.NewReader(text))
		wantSignatureError(t, text, err, want)
	}
}

func TestClaimedLengthIsNotAllocated(t *testing.T) {
	sig := mustSignature(t, "f(a [][]int) int")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := sig.ReadArgs(strings.NewReader("2000000000 2000000000 1"))
	runtime.ReadMemStats(&after)
	wantSignatureError(t, "huge length", err, "the text ends")
	if used := after.TotalAlloc - before.TotalAlloc; used > 100<<20 {
		t.Errorf("allocated %d bytes", used)
	}
}

func TestReadResults(t *testing.T) {
	sig := mustSignature(t, "f(a int) []int")
	if got, err := sig.ReadResults(strings.NewReader(" \n")); len(got) != 0 || err != nil {
		t.Errorf("blank text: got %v, %v", got, err)
	}
	got, err := sig.ReadResults(strings.NewReader("1 5\n0\n2 1"))
	wantSignatureError(t, "cut short", err, "line 3: result[1]")
	if want := []any{[]any{int64(5)}, []any{}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	broken := errors.New("broken disk")
	if _, err := sig.ReadResults(io.MultiReader(strings.NewReader("1 5"), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("got %v, want the reader's error", err)
	}
}

func randomSignatureValue(r *rand.Rand, t *signature.Type) any {
	switch t.Kind {
	case signature.Int:
		return int64(int32(r.Uint32()))
	case signature.Int64:
		return int64(r.Uint64())
	case signature.Float:
		return math.Ldexp(r.NormFloat64(), r.IntN(2000)-1060)
	case signature.Bool:
		return r.IntN(2) == 0
	case signature.String:
		alphabet := []rune("u \"\\\n\t\x01é\u2028\ufffd😀")
		s := make([]rune, r.IntN(6))
		for i := range s {
			s[i] = alphabet[r.IntN(len(alphabet))]
		}
		return string(s)
	}
	list := make([]any, r.IntN(4))
	if t.Length > 0 {
		list = make([]any, t.Length)
	}
	for i := range list {
		list[i] = randomSignatureValue(r, t.Item)
	}
	return list
}

func checkArgsRoundTrip(t *testing.T, sig *problem.Signature, args []any) {
	t.Helper()
	text, err := sig.ArgsText(args)
	if err != nil {
		t.Fatalf("%s on %v: %v", sig, args, err)
	}
	if got, err := sig.ReadArgs(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, args) {
		t.Fatalf("%s: %q reads as %v (%v), want %v", sig, text, got, err, args)
	}
}

func TestValuesRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	randomType := func() (s string) {
		for range r.IntN(5) {
			s += []string{"[]", "[]", "[1]", "[3]"}[r.IntN(4)]
		}
		return s + []string{"int", "int64", "float64", "bool", "string"}[r.IntN(5)]
	}
	for range 1000 {
		sig := mustSignature(t, "f(a "+randomType()+", b "+randomType()+") int")
		checkArgsRoundTrip(t, sig, []any{randomSignatureValue(r, sig.Params[0].Type), randomSignatureValue(r, sig.Params[1].Type)})
	}
}

func FuzzSignature(f *testing.F) {
	f.Add("f(a [][2]string, b float64, c []bool) int64", `1 "\ud83d\ude00" "a b" -1e-7 1 true`)
	f.Add("Box(t *TreeNode, p NodeValue) { get(c byte) []float64 }", `2 Box 3 1 null 2 2 get "x"`)
	f.Add("Box() { get() []float64 }", `2 null [ 1.0 [ true ] ]`)
	for signature := range refusedSignatures {
		f.Add(signature, "1")
	}
	for _, c := range refusedTexts {
		f.Add("f(a "+c.typ+") "+c.typ, c.text)
	}
	f.Fuzz(func(t *testing.T, signature, text string) {
		sig, err := problem.ParseSignature(signature)
		if err != nil {
			return
		}
		if again := mustSignature(t, sig.String()); !reflect.DeepEqual(again, sig) {
			t.Fatalf("%s reads back as %s", sig, again)
		}
		if args, err := sig.ReadArgs(strings.NewReader(text)); err == nil {
			checkArgsRoundTrip(t, sig, args)
		}
		results, _ := sig.ReadResults(strings.NewReader(text))
		for _, v := range results {
			if _, err := sig.ResultText(v); err != nil {
				t.Fatalf("%v was read but cannot be written: %v", v, err)
			}
		}
	})
}
