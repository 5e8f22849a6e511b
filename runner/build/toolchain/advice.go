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
	for _, a := range adviceFor(l) {
		if a.verdict == f.Verdict && (f.Verdict != problem.RE || f.Exited) &&
			regexp.MustCompile(a.said).MatchString(f.CompilerSaid) && regexp.MustCompile(a.source).Match(source) {
			texts = append(texts, a.text)
		}
	}
	return texts
}

// advice is given for a verdict, if the patterns are found in the source and in what the compiler said.
type advice struct {
	verdict      problem.Verdict
	source, said string
	text         string
}

func adviceFor(l *Language) []advice {
	if l.HasHeaders() {
		return adviceForC
	} else if len(l.Build) > 0 && l.Build[0] == "mcs" {
		return adviceForMono
	}
	return nil
}

const onlyMono = ", and C# is built here by Mono, which has C# 7 and the libraries of .NET 4"

var adviceForMono = []advice{
	{
		problem.CE, ``, "CS0246: .*`(PriorityQueue|Int128|UInt128|Half)'|CS0103: .*`BitOperations'",
		"that type came with .NET Core" + onlyMono,
	},
	{
		problem.CE, `\A(?s)(?:[^M]|M[^a]|Ma[^i]|Mai[^n])*\z`, `CS1525|CS0116`,
		"statements outside any class came with C# 9" + onlyMono + "; put them in a static void Main",
	},
	{
		problem.CE, `(?m)\bnew\s*\(|\brecord\s+\w|\bswitch\s*\{|\[\^\w|\?\?=|\bis\s+not\b|^\s*(global using|namespace [\w.]+;)`,
		`CS1525|CS1644|CS0116|CS1031|CS8124`, "the source seems to use syntax of C# 8 or later" + onlyMono,
	},
}

var adviceForC = []advice{
	{
		problem.CE, `\bmain\s*\(`, `multiple definition of .main'|duplicate symbol .{0,2}main`,
		"main is defined twice; where the problem's grader has it, submit only the functions that it calls",
	},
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
