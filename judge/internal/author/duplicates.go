package author

import (
	"context"
	"slices"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/problem"
)

// warnOfDuplicates names each new case whose input an earlier case has, new or old.
func (a *Author) warnOfDuplicates(ctx context.Context, added []newCase) error {
	old := len(a.Problem.Cases)
	cases := slices.Concat(a.Problem.Cases, lists.Map(added, func(c newCase) problem.Case { return c.Case }))
	digests := make([]problem.Digest, len(cases)) // zero for an input that cannot be read or made
	err := a.Runner.Each(ctx, len(cases), func(i int) error {
		if test, err := a.Input(ctx, cases[i]); err == nil {
			digests[i], _, _ = test.Input.Digest()
		}
		return nil
	})
	if err != nil {
		return err
	}
	first := map[problem.Digest]string{}
	for i, c := range cases {
		twin, seen := first[digests[i]]
		switch {
		case !seen:
			first[digests[i]] = c.Name
		case digests[i] == problem.Digest{} || i < old:
		case len(added) == 1:
			a.Warn("this input is a duplicate of case %s", twin)
		default:
			a.Warn("%s is a duplicate of case %s", c.Name, twin)
		}
	}
	return nil
}
