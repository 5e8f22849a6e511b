package formats

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/cpjudge/runner/problem"
)

// These are the ways in which a reader tells of something without refusing the problem, from the mildest up.

// warn tells of untidiness that leaves every result right.
func warn(p *problem.Problem, format string, args ...any) {
	p.Warnings = append(p.Warnings, problem.Warningf(format, args...))
}

// skip notes, once, a part of the package that does not run and that no verdict depends on.
func skip(p *problem.Problem, format string, args ...any) {
	if part := fmt.Sprintf(format, args...); !slices.Contains(p.Skipped, part) {
		p.Skipped = append(p.Skipped, part)
	}
}

// markIncomplete says which cases are missing. The first reason is the one that is told.
func markIncomplete(p *problem.Problem, format string, args ...any) {
	p.Incomplete = cmp.Or(p.Incomplete, fmt.Sprintf(format, args...))
}

// askFor withholds every verdict until the user has given the key's flag.
func askFor(p *problem.Problem, key, format string, args ...any) {
	gap := problem.Gap{Level: problem.NoVerdicts, Reason: fmt.Sprintf(format, args...), Keys: []string{key}}
	p.Gaps = append(p.Gaps, gap)
}
