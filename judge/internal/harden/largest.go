package harden

import (
	"cmp"
	"context"
	"slices"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/search"
)

const (
	// So many largest inputs are made beyond one of each shape, and half as many by a generator program.
	furtherLargest = 48
	// So many are kept for the problem, and a third as many for a group.
	keptLargest = 24
	// costliest is how many are kept for their cost alone, and byKind for a kind of answer that no other has.
	costliest, byKind = 2, 8
	// At most maxShort are shortFactor times as short as the longest, as a shape such as n=min makes them.
	maxShort, shortFactor = 5, 4
	// leastAlike is how many may always have the same answer.
	leastAlike = 3
	// So many times as many candidates are tried as are wanted, where the right solutions disagree on some.
	spare = 3
	// maxFaults is how many may be useless, before the first that is not.
	maxFaults = 12
)

// describedGroups returns "", and then each group that has a description of its own.
func (h *hardener) describedGroups() []string {
	groups := []string{""}
	for _, g := range h.problem.Groups {
		if h.problem.Generator == nil && len(g.Constraints) > 0 && g.InputFormat == "" && g.Name != h.Template.Group {
			groups = append(groups, g.Name)
		}
	}
	return groups
}

// makeLargest answers many of the largest inputs. Most of what small cases miss is too slow.
func (h *hardener) makeLargest(ctx context.Context) {
	inTurn(ctx, h.describedGroups(), func(ctx context.Context, group string) {
		maker := h.makerFor(group)
		climber := maker.Climber(ctx, h.literals, h.varied(h.pools[group], keptVaried)...)
		made, wanted := 0, len(climber.Shapes())+furtherLargest
		if h.problem.Generator != nil {
			wanted /= 2
		}
		h.gather(ctx, climber, func(c *search.Candidate, isGood bool) bool {
			if isGood && c.Bytes+int64(len(c.Printed)) > maxSmall {
				h.recordError(ctx, &h.report.Fault, maker.Store(c))
			}
			if isGood {
				h.largest[group] = append(h.largest[group], c)
			}
			if !c.IsSkipped {
				made++
			}
			h.progress("making the largest cases", len(h.largest[group]))
			return made < wanted && (made < maxFaults || h.largest[group] != nil)
		})
		switch {
		case ctx.Err() != nil && (h.largest[group] == nil || !climber.HasTriedShapes()):
			h.untested("there was no time to make the largest input of every shape; raise --for")
		case h.largest[group] == nil && group == "":
			h.untested("none of the largest inputs could be used")
		}
	})
}

// keepLargest keeps a varied few of them, on which the right solutions agree.
func (h *hardener) keepLargest(ctx context.Context) {
	inTurn(ctx, h.describedGroups(), func(ctx context.Context, group string) {
		most := keptLargest
		if group != "" {
			most /= 3
		}
		if !h.keep(ctx, h.mostUnlike(h.largest[group], most), most, "largest") {
			h.untested("there was no time to judge all of the largest cases; raise --for")
		}
	})
}

// mostUnlike ranks the costliest, then those with new kinds of answer, and then the others in the order of their
// shapes. It takes few with any one answer, as those tend to end alike and early.
func (h *hardener) mostUnlike(all []*search.Candidate, most int) (chosen []*search.Candidate) {
	answerOf := func(c *search.Candidate) string { return c.Printed }
	alike, kinds := map[string]int{}, map[string]bool{}
	maxAlike := max(leastAlike, most/max(1, len(lists.Unique(lists.Map(all, answerOf)))))
	short, longest := 0, int64(0)
	for _, c := range all {
		longest = max(longest, c.Bytes)
	}
	isShort := func(c *search.Candidate) bool { return c.Bytes < longest/shortFactor }
	take := func(among []*search.Candidate, count int, suits func(*search.Candidate) bool) {
		for _, c := range among {
			if count > 0 && !slices.Contains(chosen, c) && suits(c) && (!isShort(c) || short < maxShort) {
				if isShort(c) {
					short++
				}
				chosen, kinds[h.literals.KindOf(c)] = append(chosen, c), true
				alike[c.Printed]++
				count--
			}
		}
	}
	byCost := slices.SortedStableFunc(slices.Values(all), func(a, b *search.Candidate) int {
		return cmp.Compare(b.Cost, a.Cost)
	})
	isVaried := func(c *search.Candidate) bool { return alike[c.Printed] < maxAlike }
	take(all, most, func(c *search.Candidate) bool { return h.known[c.Digest] }) // an earlier run has saved them
	take(all, leastAlike, isVaried)
	take(byCost, costliest, func(*search.Candidate) bool { return true })
	take(byCost, byKind, func(c *search.Candidate) bool { return !kinds[h.literals.KindOf(c)] })
	take(all, len(all), isVaried)
	return chosen
}

// keep makes cases of the first so many candidates on which the right solutions agree, or that are cases already.
// It reports whether there was time for that.
func (h *hardener) keep(ctx context.Context, ranked []*search.Candidate, count int, reason string) bool {
	type job struct {
		*search.Candidate
		isKnown bool
		made    *Case
	}
	jobs := lists.Map(ranked[:min(len(ranked), spare*max(0, count))], func(c *search.Candidate) *job {
		return &job{Candidate: c, isKnown: h.known[c.Digest]}
	})
	left := len(jobs)
	search.Loop[*job]{
		Jobs: h.Task.Runner.Jobs(),
		Run: func(ctx context.Context, j *job) bool {
			if !j.isKnown {
				j.made = h.newCase(ctx, j.Candidate, reason)
			}
			return false
		},
		Take: func(j *job) bool {
			if j.made != nil {
				h.kept, h.known[j.Digest] = append(h.kept, j.made), true
			}
			if j.made != nil || j.isKnown {
				count--
			}
			left--
			h.progress("judging the new cases", len(h.kept))
			return count > 0
		},
	}.Over(ctx, slices.Values(jobs))
	return count <= 0 || left == 0
}
