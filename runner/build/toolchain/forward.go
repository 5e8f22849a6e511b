package toolchain

import (
	"strings"

	"example.com/cpjudge/runner/problem"
)

// Advice is the old form of [Language.Advise].
func (l *Language) Advice(verdict problem.Verdict, source []byte, said string) []string {
	return l.Advise(source, Failure{verdict, said, strings.Contains(said, "used more than"), strings.HasPrefix(said, "exit code")})
}
