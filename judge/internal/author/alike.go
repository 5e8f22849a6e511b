package author

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/problem"
)

// alikeGroups holds sets of two or more groups that the validators have treated alike on every input so far.
type alikeGroups [][]string

// split takes in one more input, given the groups that allow it.
func (sets alikeGroups) split(allowed []string) (finer alikeGroups) {
	for _, set := range sets {
		sides, _ := lists.Group(set, func(group string) bool { return slices.Contains(allowed, group) })
		finer = append(finer, sides[true], sides[false])
	}
	return slices.DeleteFunc(finer, func(set []string) bool { return len(set) < 2 })
}

// checkToldApart looks among the inputs at hand for proof that the validators tell the additions' groups apart.
// A validator allows anything in a group that it knows nothing of, so without that proof its word is not taken.
func (a *Author) checkToldApart(ctx context.Context, alike alikeGroups, additions []addition) error {
	joined := lists.Set(slices.Concat(lists.Map(additions, addition.Groups)...))
	unjoined := func(set []string) bool { return !joined[set[0]] }
	if alike = slices.DeleteFunc(alike, unjoined); len(alike) == 0 {
		return nil
	}
	for witness := range a.witnesses(ctx) {
		allowed, _ := a.allowing(ctx, witness, slices.Concat(alike...)) // a failure tells none apart
		if alike = slices.DeleteFunc(alike.split(allowed), unjoined); len(alike) == 0 || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return fmt.Errorf("no input so far shows that the validators tell the groups %s apart, so nothing was added\n"+
		"name the groups with --group, or first add a case that only some of them allow", strings.Join(alike[0], ", "))
}

// witnesses yields the problem's cases from the last, which tend to be largest, and then generated inputs of all sizes.
func (a *Author) witnesses(ctx context.Context) iter.Seq[problem.Case] {
	return func(yield func(problem.Case) bool) {
		for _, c := range slices.Backward(a.Problem.Cases) {
			if !yield(c) {
				return
			}
		}
		for size := a.Problem.LargestSize(); size > 0; size /= 2 {
			if c, ok := a.generated(ctx, 1, size); !ok || !yield(c) {
				return
			}
		}
	}
}

// generated returns an input from the problem's own generator, if it has one that works.
func (a *Author) generated(ctx context.Context, seed, size int) (problem.Case, bool) {
	args := []string{strconv.Itoa(seed), strconv.Itoa(size)}
	if a.Problem.Generator == nil {
		args = append(args, "random") // so that every size is as large as that
	}
	test, err := a.Input(ctx, problem.Case{Generate: args})
	return test.Case, err == nil
}
