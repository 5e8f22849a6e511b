package checker

import (
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

func standardVerdict(t *testing.T, name, output, answer string) string {
	difference, err := mustNew(t, problem.Checker{Name: name}, nil).Compare(strings.NewReader(output), strings.NewReader(answer))
	switch {
	case err != nil:
		return "JE"
	case difference != "":
		return "WA"
	}
	return "AC"
}

func TestStandardCheckers(t *testing.T) {
	for _, test := range []struct{ name, output, answer, want string }{
		{"wcmp", "\ufeffa\r\n\tb ", "a b\n", "AC"},
		{"wcmp", "a\vb", "a b", "WA"},
		{"wcmp", "A", "a", "WA"},
		{"wcmp", "a b", "a", "WA"},
		{"wcmp", strings.Repeat("a", 3*bufferSize) + "b", strings.Repeat("a", 3*bufferSize) + "c", "WA"},
		{"ncmp", "-9223372036854775808 0", "-9223372036854775808\n0", "AC"},
		{"ncmp", "+1", "1", "WA"},
		{"ncmp", "01", "1", "WA"},
		{"ncmp", "-0", "0", "WA"},
		{"ncmp", "", "0", "WA"},
		{"ncmp", "9223372036854775808", "9223372036854775808", "JE"},
		{"icmp", "1", "1 ignored", "AC"},
		{"icmp", "2147483648", "2147483648", "JE"},
		{"uncmp", "2 1 1", "1 2 1", "AC"},
		{"uncmp", "2 2 1", "1 2 1", "WA"},
		{"hcmp", "-12345678901234567890123", "-12345678901234567890123", "AC"},
		{"hcmp", "1", "1 2", "JE"},
		{"yesno", "yEs", "YES", "AC"},
		{"yesno", "yes yes", "YES YES", "WA"},
		{"yesno", "yes", "", "JE"},
		{"nyesno", "yes no", "YES NO", "AC"},
		{"nyesno", "yes yes", "YES NO", "WA"},
		{"acmp", "1000.000001", "1000", "AC"},
		{"rcmp", "1000.0001", "1000", "WA"},
		{"dcmp", "1000.0001", "1000", "AC"},
		{"rncmp", "1.00001 2", "1 2", "AC"},
		{"rcmp4", "1000001 .1e1", "1000000 1.0001", "AC"},
		{"rcmp6", "1.000002", "1", "WA"},
		{"rcmp6", "nan", "1", "WA"},
		{"rcmp6", "0x1p0", "1", "WA"},
		{"rcmp9", "1e999", "1e301", "AC"},
		{"rcmp9", "1", "one", "JE"},
		{"fcmp", "a b\r\nc\n\n\n", "a b\nc\n", "AC"},
		{"fcmp", "a b \nc\n", "a b\nc\n", "WA"},
		{"lcmp", "a  b \nc\n", "a b\nc\n", "AC"},
		{"lcmp", "a\nb c\n", "a b\nc\n", "WA"},
		{"caseicmp", "Case 1:\n5", "Case 1: 5", "AC"},
		{"casencmp", "Case 1: 5 6", "Case 1: 5", "WA"},
		{"casewcmp", "case 1: a", "Case 1: a", "WA"},
	} {
		if got := standardVerdict(t, test.name, test.output, test.answer); got != test.want {
			t.Errorf("%s gives %.40q for %.40q the verdict %s; want %s", test.name, test.output, test.answer, got, test.want)
		}
	}
}

// sampleTokens returns words that the named checker may find in a sound answer.
func sampleTokens(name string) []string {
	switch name {
	case "yesno", "nyesno":
		return []string{"YES", "NO", "yes", "nO"}
	case "acmp", "rcmp", "rncmp", "dcmp", "rcmp4", "rcmp6", "rcmp9":
		return []string{"1", "1.000000001", "1.000001", "1.0000015", "1.000015", "1.0001", "0.9999", "+1e0", "-0", ".0", "1e9", "1000000001", "1e301", "1e999", "-1e301"}
	}
	return []string{"0", "1", "-1", "2147483647", "-2147483648", "12"}
}

func randomPair(random *rand.Rand, name string) (output, answer string) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	if strings.HasPrefix(name, "case") {
		output, answer = pick("Case 1: ", "Case 1: ", "Case\n1:\n", "Case 2: ", "case 1: "), "Case 1: "
	}
	count := random.IntN(3)
	if name == "caseicmp" {
		count = 1
	}
	for range count {
		token, gap := pick(sampleTokens(name)...), pick(" ", "\n", "\n", "\n\n")
		answer += token + gap
		switch random.IntN(6) {
		case 0, 1:
			token = pick(sampleTokens(name)...)
		case 2:
			token = pick("", "+1", "01", "-0", "1.0", "1,0", "e1", "inf", "9223372036854775808", "\xff", "1\x00", "\ufeff"+token, token+" "+token)
		}
		output += token + pick(gap, gap, gap, " ", "\r\n", "\r", "\t\n", "\v", "\r\r\n", "")
	}
	return output + pick("", "", "", "", "\n \n", "1"), answer
}

// TestAgainstTestlib needs JUDGE_TESTLIB to name testlib's folder, with each checker built beside its source.
func TestAgainstTestlib(t *testing.T) {
	folder := os.Getenv("JUDGE_TESTLIB")
	if folder == "" {
		t.Skip("JUDGE_TESTLIB is not set")
	}
	random, dir := rand.New(rand.NewPCG(1, 1)), t.TempDir()
	outputFile, answerFile := filepath.Join(dir, "output"), filepath.Join(dir, "answer")
	for name := range standards() {
		program := filepath.Join(folder, "checkers", name)
		source, err := os.ReadFile(program + ".cpp")
		if known := StandardName(source); err != nil || known != name && name != "rcmp" && !strings.HasPrefix(name, "case") {
			t.Errorf("%s.cpp is known as %q: %v", name, known, err)
		}
		verdicts := map[string]int{}
		for range 1000 {
			output, answer := randomPair(random, name)
			if err := errors.Join(os.WriteFile(outputFile, []byte(output), 0o600), os.WriteFile(answerFile, []byte(answer), 0o600)); err != nil {
				t.Fatal(err)
			}
			real := exec.Command(program, answerFile, outputFile, answerFile)
			_ = real.Run() // its status is the verdict
			want := map[int]string{0: "AC", 1: "WA", 2: "WA", 3: "JE"}[real.ProcessState.ExitCode()]
			if verdicts[want]++; standardVerdict(t, name, output, answer) != want {
				t.Errorf("%s gives %q for %q the verdict %s, and ours does not", name, output, answer, want)
			}
		}
		t.Log(name, verdicts)
	}
}
