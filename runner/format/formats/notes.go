package formats

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// gatherer fills in a problem from a tree. Each format's reader embeds one.
type gatherer struct {
	*tree
	p *problem.Problem
	// written holds, by path, the files that the package's own tools would write before they build.
	written map[string][]byte

	contents map[string][]byte          // of the sources that have been read, by path
	programs map[string]*problem.Source // by their files, so that each is built once
}

// newGatherer starts from a problem that has the format's defaults.
func newGatherer(t *tree, p *problem.Problem) *gatherer {
	return &gatherer{
		tree: t, p: p,
		written: map[string][]byte{}, contents: map[string][]byte{}, programs: map[string]*problem.Source{},
	}
}

// steps runs each in turn, until one fails.
func steps(all ...func() error) error {
	for _, step := range all {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// finish runs the steps, and returns the problem if its parts suit its kind.
func (g *gatherer) finish(all ...func() error) (*problem.Problem, error) {
	if err := steps(all...); err != nil {
		return nil, err
	}
	return g.p, kind.Check(g.p)
}

// The next four tell of something without refusing the problem, from the mildest up.

// warn tells of untidiness that leaves every result right.
func (g *gatherer) warn(format string, args ...any) {
	g.p.Warnings = append(g.p.Warnings, problem.Warningf(format, args...))
}

// skip notes, once, a part of the package that does not run and that no verdict depends on.
func (g *gatherer) skip(format string, args ...any) {
	if part := fmt.Sprintf(format, args...); !slices.Contains(g.p.Skipped, part) {
		g.p.Skipped = append(g.p.Skipped, part)
	}
}

// markIncomplete says which cases are missing. The first reason is the one that is told.
func (g *gatherer) markIncomplete(format string, args ...any) {
	g.p.Incomplete = cmp.Or(g.p.Incomplete, fmt.Sprintf(format, args...))
}

// askFor withholds every verdict until the user has given the key's flag.
func (g *gatherer) askFor(key, format string, args ...any) {
	gap := problem.Gap{Level: problem.NoVerdicts, Reason: fmt.Sprintf(format, args...), Keys: []string{key}}
	g.p.Gaps = append(g.p.Gaps, gap)
}
