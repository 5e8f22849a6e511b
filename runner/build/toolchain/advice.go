package toolchain

import (
	"regexp"

	"example.com/cpjudge/runner/problem"
)

const encodingAdvice = "the source is not UTF-8; save it as UTF-8, or name its encoding with --encoding"

// Failure is how a program failed to build, or to pass a case.
type Failure struct {
	Verdict      problem.Verdict
	CompilerSaid string // for CE
	UsedUpCPU    bool   // it was stopped at its limit of CPU time
	Exited       bool   // it ended by itself, with a status other than 0
}

// Advise returns what is likely to mend a failure, where its signs are clear.
func (l *Language) Advise(source []byte, f Failure) (texts []string) {
	if l.IsCPython() && f.Verdict == problem.TLE && f.UsedUpCPU {
		return []string{PyPyAdvice}
	}
	for _, a := range adviceForC {
		if l.HasHeaders() && a.verdict == f.Verdict && (f.Verdict != problem.RE || f.Exited) &&
			regexp.MustCompile(a.said).MatchString(f.CompilerSaid) && regexp.MustCompile(a.source).Match(source) {
			texts = append(texts, a.text)
		}
	}
	return texts
}

// adviceForC is given for a verdict, if the patterns are found in the source and in what the compiler said.
var adviceForC = []struct {
	verdict      problem.Verdict
	source, said string
	text         string
}{
	{problem.WA, `(?m)^[^/#\n]*"[^"\n]*%I64[dui]`, ``, "%I64d works only on Windows; write %lld"},
	{problem.CE, `\bvoid\s+main\b`, `main.{1,3} must return`, "write int main, not void main"},
	{
		problem.RE, `\bvoid\s+main\b`, ``,
		"void main ends with whatever status is at hand, and any but 0 is RE; write int main",
	},
	{
		problem.CE, ``, `conio\.h.{1,3}(No such file|file not found)`,
		"conio.h exists only on Windows; remove it, with any call of getch or clrscr",
	},
	{
		problem.CE, ``, `undefined reference to .main'|"_main", referenced`,
		"there is no main; the problem takes a whole program, which reads stdin and prints the answer",
	},
}
