package main

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// selectCases returns the cases that match a name or glob, and whether a function's reuse case does.
func selectCases(p *problem.Problem, globs []string) (cases []problem.Case, reuse bool, err error) {
	if len(globs) == 0 {
		return p.Cases, true, nil
	}
	names := namesOf(p.Cases)
	if p.Function != nil {
		names = append(names, runner.ReuseCase)
	}
	chosen := make([]bool, len(names))
	for _, glob := range globs {
		found := slices.Index(names, glob)
		if found >= 0 {
			chosen[found] = true
			continue
		}
		for i, name := range names {
			// A * matches across the slashes in a package's case names.
			if ok, _ := path.Match(strings.ReplaceAll(glob, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00")); ok {
				chosen[i], found = true, i
			}
		}
		if n, err := strconv.Atoi(glob); found < 0 && err == nil && 1 <= n && n <= len(p.Cases) { // as list numbers them
			chosen[n-1] = true
		} else if near := text.Nearest(glob, names); found < 0 && near != "" {
			return nil, false, fmt.Errorf("%s has no case %q; did you mean %q?", p.ID, glob, near)
		} else if found < 0 {
			return nil, false, fmt.Errorf("%s has no case %q; judge list PROBLEM shows its cases", p.ID, glob)
		}
	}
	cases = []problem.Case{}
	for i, c := range p.Cases {
		if chosen[i] {
			cases = append(cases, c)
		}
	}
	return cases, p.Function != nil && chosen[len(names)-1], nil
}

func namesOf(cases []problem.Case) []string {
	return lists.Map(cases, func(c problem.Case) string { return c.Name })
}
