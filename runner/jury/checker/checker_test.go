package checker

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/cpjudge/runner/problem"
)

var (
	tokens   = problem.Checker{Name: "tokens"}
	lines    = problem.Checker{Name: "lines"}
	exact    = problem.Checker{Name: "exact"}
	tolerant = problem.Checker{Name: "tokens", Tolerance: 1e-6}
	anyCase  = problem.Checker{Name: "tokens", IgnoreCase: true}
)

func icpc(flags string) problem.Checker {
	return problem.Checker{Name: "icpc", Args: strings.Fields(flags)}
}

// Compare is FirstDifference for the tests that need only the message.
func (c *Checker) Compare(output, answer io.Reader) (string, error) {
	d, err := c.FirstDifference(output, answer)
	return d.Message, err
}

func mustNew(t testing.TB, spec problem.Checker, sig *problem.Signature) *Checker {
	t.Helper()
	c, err := New(spec, sig)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func compare(t testing.TB, c *Checker, output, answer string) string {
	t.Helper()
	d, err := c.Compare(strings.NewReader(output), strings.NewReader(answer))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestMessages(t *testing.T) {
	r := strings.Repeat
	long := r("a", 10<<20)
	for _, tt := range []struct {
		spec                 problem.Checker
		output, answer, want string
	}{
		{tokens, "0\n", "2\n", "line 1, token 1: expected 2, got 0"},
		{tokens, "1 \n2", "1\n2\n", ""},
		{lines, "1 \n2", "1\n2\n", ""},
		{exact, "1 \n2", "1\n2\n", `line 1, column 2: expected "\n2\n", got " \n2"`},
		{exact, "1\n2", "1\n2\n", `line 2, column 2: expected "\n", got the end of the output`},
		{exact, "\ufeff1", "1", `line 1, column 1: expected "1", got "\ufeff1"`},
		{tokens, "\ufeff1\r\n2\r\n", "1\n2\n", ""},
		{lines, "\ufeff1\r\n2\r\n\r\n", "1\n2\n", ""},
		{tokens, "1\n2", "1 2", ""},
		{lines, "1\n2", "1 2", "line 1, token 2: expected 2, got the end of the line (only the layout differs)"},
		{lines, "1\n\n2", "1\n2", "line 2, token 1: expected 2, got the end of the line (only the layout differs)"},
		{lines, "1 2\n3", "1\n3", "line 1, token 2: expected the end of the line, got 2"},
		{tokens, "", "5\n", "the output is empty; expected 5"},
		{tokens, "1 2", "1 2 3", "line 1, token 3: expected 3, got the end of the output"},
		{tokens, "1\n2\n", "1\n", "line 2, token 1: expected the end of the output, got 2"},
		{tokens, "\x1b[2J\x00", "1", `line 1, token 1: expected 1, got "\x1b[2J\x00"`},
		{tokens, "1\u00a0", "1", `line 1, token 1: expected 1, got "1\u00a0"`},
		{tokens, "1\ufe0f", "1", `line 1, token 1: expected 1, got "1\ufe0f"`},
		{tokens, "Yes", "YES", "line 1, token 1: expected YES, got Yes (only letter case differs)"},
		{anyCase, "Yes", "YES", ""},
		{anyCase, "\xfe", "\xff", `line 1, token 1: expected "\xff", got "\xfe"`},
		{tokens, "1.0", "1", "line 1, token 1: expected 1, got 1.0"},
		{tolerant, "nan", "1.5", "line 1, token 1: expected 1.5, got nan (not a finite decimal number)"},
		{tolerant, "inf", "1.5", "line 1, token 1: expected 1.5, got inf (not a finite decimal number)"},
		{tolerant, "0x1.8p0", "1.5", "line 1, token 1: expected 1.5, got 0x1.8p0 (not a finite decimal number)"},
		{tolerant, "-0.0 -0 1e3 2", "0.0 0 1000 2.0000001", ""},
		{tolerant, "1000000001", "1000000000", "line 1, token 1: expected 1000000000, got 1000000001 (two integers must be equal)"},
		{tolerant, "9007199254740993", "9007199254740992", "line 1, token 1: expected 9007199254740992, got 9007199254740993 (two integers must be equal)"},
		{icpc("float_tolerance 1e-6"), "1000000001", "1000000000", ""},
		{tolerant, "0.100001", "0.1", ""},
		{tolerant, "0.1000011", "0.1", "line 1, token 1: expected 0.1, got 0.1000011 (off by 1.1e-06, allowed 1e-06)"},
		{tolerant, r("0", 1e5) + "1.5" + r("0", 1e5) + "1", "1.5", ""},
		{tolerant, "0." + r("0", 1e5) + "15e100001", "1.5", ""},
		{tolerant, "1e-" + r("9", 30), "0", ""},
		{tokens, long + "\n", long, ""},
		{tokens, long + "b" + long[:99], long + long[:100], "line 1, token 1: expected …" + long[:32] + "…, got …b" + long[:31] + "…"},
		{tokens, r("é", 40) + "x", r("é", 40) + "y", "line 1, token 1: expected …" + r("é", 8) + "y, got …" + r("é", 8) + "x"},
		{tokens, r("1\n", 1e5) + r("22 ", 1e5) + "3", r("1 ", 1e5) + r("22\n", 1e5) + "4", "line 100001, token 100001: expected 4, got 3"},
		{icpc(""), "yes", "YES\r\n", ""},
		{icpc("space_change_sensitive"), "a  b", "a b", `line 1, column 3: expected "b", got " b"`},
		{icpc("float_absolute_tolerance 0"), "1.0", "1", ""},
	} {
		if got := compare(t, mustNew(t, tt.spec, nil), tt.output, tt.answer); got != tt.want {
			t.Errorf("%v: %.40q for %.40q:\n got %s\nwant %s", tt.spec, tt.output, tt.answer, got, tt.want)
		}
	}
}

func TestBadSpec(t *testing.T) {
	for _, spec := range []problem.Checker{
		{}, {Name: "token"}, {Name: "tokens", Tolerance: -1}, icpc("ignore_case"),
		icpc("float_tolerance"), icpc("float_tolerance x"), icpc("float_tolerance nan"), icpc("float_tolerance -1"),
	} {
		if _, err := New(spec, nil); err == nil {
			t.Errorf("%v was accepted", spec)
		}
	}
}

func TestFailedReadIsNoVerdict(t *testing.T) {
	broken := errors.New("broken")
	failing := func() io.Reader { return io.MultiReader(strings.NewReader("1 "), iotest.ErrReader(broken)) }
	for _, c := range []*Checker{
		mustNew(t, tokens, nil), mustNew(t, lines, nil), mustNew(t, exact, nil), forFunction(t, "[]int", tokens, 1),
	} {
		for _, pair := range [][2]io.Reader{{failing(), strings.NewReader("1 2")}, {strings.NewReader("1 2"), failing()}} {
			if d, err := c.Compare(pair[0], pair[1]); d != "" || !errors.Is(err, broken) {
				t.Errorf("got %q, %v; want the read error", d, err)
			}
		}
	}
}

func TestDefaultValidatorCorpus(t *testing.T) {
	corpus := os.Getenv("JUDGE_CORPUS")
	if corpus == "" {
		t.Skip("JUDGE_CORPUS is not set")
	}
	codes, _ := filepath.Glob(filepath.Join(corpus, "default-validator", "*", "expected_exit_code.txt"))
	if len(codes) == 0 {
		t.Fatal("no cases in " + corpus)
	}
	for _, code := range codes {
		read := func(name string) string {
			b, err := os.ReadFile(filepath.Join(filepath.Dir(code), name))
			if err != nil {
				t.Fatal(err)
			}
			return string(b)
		}
		d := compare(t, mustNew(t, icpc(read("args.txt")), nil), read("user.out"), read("judge.ans"))
		if want := strings.TrimSpace(read(filepath.Base(code))); (d == "") != (want == "42") {
			t.Errorf("%s is %s, but the difference is %q", code, want, d)
		}
	}
}
