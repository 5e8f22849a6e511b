package formats

import (
	"cmp"
	"fmt"

	"example.com/cpjudge/runner/problem"
)

// markIncomplete says which cases are missing. The first reason is the one that is told.
func markIncomplete(p *problem.Problem, format string, args ...any) {
	p.Incomplete = cmp.Or(p.Incomplete, fmt.Sprintf(format, args...))
}
