package native

import (
	"strings"

	"example.com/cpjudge/runner/problem"
)

// expand returns the cases that a table stands for: c itself, or those of its count.
func (r *caseReader) expand(c problem.Case) ([]problem.Case, error) {
	if r.Count == nil {
		if r.Skip != nil {
			return nil, r.table.Get("skip").Errorf("leaves out some of the cases of a count; add that key, or remove this one")
		}
		if problem.HasSeriesMark(c.Generate) {
			r.loader.warn("series without a count", r.table.Get("generate").Errorf("%s becomes a number only in a case with a count; add that key", problem.SeriesMark))
		}
		return []problem.Case{c}, nil
	}
	count := *r.Count
	switch {
	case c.Input != nil:
		return nil, r.table.Get("count").Errorf("only a generated case can be repeated; use generate, or remove this key")
	case c.Answer != nil || c.OtherAnswers != nil:
		return nil, r.table.Get("count").Errorf("one answer cannot serve several inputs; leave the answers to the reference")
	}
	if err := problem.CheckSeries(count, c.Generate, r.loader.counted); err != nil {
		return nil, r.blame("count", err)
	}
	r.loader.counted += count
	skipped := map[int]bool{}
	for _, i := range r.Skip {
		skipped[i] = true
	}
	var cases []problem.Case
	for i := 1; i <= count; i++ {
		if !skipped[i] {
			one := c
			one.Name, one.Generate = problem.SeriesName(c.Name, i), problem.SeriesArgs(c.Generate, i)
			cases = append(cases, one)
		}
	}
	return cases, nil
}

// claim refuses a name that a count and another table both give. tables has the table of each case so far.
func (r *caseReader) claim(name string, tables map[string]string) error {
	folded := strings.ToLower(name)
	if other, taken := tables[folded]; taken {
		return r.table.Errorf("gives a case the name %q, as the table %q does; rename one of the two", name, other)
	}
	tables[folded] = r.table.Name()
	return nil
}
