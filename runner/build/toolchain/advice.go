package toolchain

import (
	"regexp"

	"example.com/cpjudge/runner/problem"
)

// PyPyAdvice follows a sentence about a slow program for which [Language.IsCPython].
const PyPyAdvice = "many contests run Python with PyPy, which is often several times as fast; try --python pypy"

const encodingAdvice = "the source is not UTF-8; save it as UTF-8, or name its encoding with --encoding"

// IsCPython reports whether the language is Python under its usual interpreter.
func (l *Language) IsCPython() bool { return l.ID == "python" && l.Run[0] == "python3" }

// advice is given for a verdict, if the patterns are found in the source and in what was said of the failure.
var advice = []struct {
	fits         func(*Language) bool
	verdict      problem.Verdict
	source, said string
	text         string
}{
	{(*Language).IsCPython, problem.TLE, ``, `used more than`, PyPyAdvice},
	{(*Language).HasHeaders, problem.WA, `(?m)^[^/#\n]*"[^"\n]*%I64[dui]`, ``, "%I64d works only on Windows; write %lld"},
	{(*Language).HasHeaders, problem.CE, `\bvoid\s+main\b`, `main.{1,3} must return`, "write int main, not void main"},
	{
		(*Language).HasHeaders, problem.RE, `\bvoid\s+main\b`, `^exit code`,
		"void main ends with whatever status is at hand, and any but 0 is RE; write int main",
	},
	{
		(*Language).HasHeaders, problem.CE, ``, `conio\.h.{1,3}(No such file|file not found)`,
		"conio.h exists only on Windows; remove it, with any call of getch or clrscr",
	},
	{
		(*Language).HasHeaders, problem.CE, ``, `undefined reference to .main'|"_main", referenced`,
		"there is no main; the problem takes a whole program, which reads stdin and prints the answer",
	},
}

// Advice returns what is likely to mend a failure, where its signs are clear.
func (l *Language) Advice(verdict problem.Verdict, source []byte, said string) (texts []string) {
	for _, a := range advice {
		if a.fits(l) && a.verdict == verdict && regexp.MustCompile(a.said).MatchString(said) && regexp.MustCompile(a.source).Match(source) {
			texts = append(texts, a.text)
		}
	}
	return texts
}
