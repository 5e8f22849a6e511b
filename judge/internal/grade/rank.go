package grade

import (
	"cmp"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// arrange ranks the contestants, and puts every list in an order that does not
// depend on how the work was shared out.
func arrange(sheet *record.Grading) {
	column, standing, folded := map[string]int{}, map[string]*record.Standing{}, map[string]string{}
	for i, t := range sheet.Problems {
		column[t.ID] = i
	}
	for i, c := range sheet.Contestants {
		sheet.Contestants[i].Total, sheet.Contestants[i].Bytes = 0, 0
		standing[c.Name], folded[c.Name] = &sheet.Contestants[i], naming.Fold(c.Name)
	}
	byName := func(a, b string) int { return strings.Compare(folded[a], folded[b]) }
	byCell := func(a, b record.Cell) int {
		return cmp.Or(byName(a.Contestant, b.Contestant), cmp.Compare(column[a.Problem], column[b.Problem]))
	}
	slices.SortFunc(sheet.Missing, func(a, b record.Match) int { return byCell(a.Cell(), b.Cell()) })
	slices.SortFunc(sheet.Ambiguous, func(a, b record.Match) int { return byCell(a.Cell(), b.Cell()) })
	slices.SortFunc(sheet.Results, func(a, b record.Graded) int { return byCell(a.Cell(), b.Cell()) })
	slices.SortStableFunc(sheet.Unmatched, func(a, b record.Stray) int { return strings.Compare(a.Path, b.Path) })
	slices.SortStableFunc(sheet.Decided, func(a, b record.Decision) int { return byName(a.Contestant, b.Contestant) })

	for i, e := range sheet.Results {
		t := sheet.Problems[column[e.Problem]]
		sheet.Results[i].Withhold(t.Disputed, t.Scoring)
	}
	places := rankOptimisations(sheet)
	for _, m := range sheet.Ambiguous {
		standing[m.Contestant].Unsettled = true
	}
	lacksBest := sheet.LacksBest()
	for _, e := range sheet.Results {
		s := standing[e.Contestant]
		s.Unsettled = s.Unsettled || e.Verdict == problem.JE || e.Verdict == problem.AC && lacksBest[e.Problem]
		s.Total += e.Counted()
		if e.Verdict == problem.AC && sheet.Problems[column[e.Problem]].Scoring == problem.Golf {
			s.Bytes += e.Bytes
		}
	}
	for _, s := range standing {
		// Totals that are shown alike must tie, however their thirds were added up.
		s.Total = record.Round(s.Total)
	}
	byMerit := func(a, b record.Standing) int {
		return cmp.Or(cmp.Compare(b.Total, a.Total), places[b.Name]-places[a.Name], a.Bytes-b.Bytes)
	}
	ranked := sheet.Contestants
	slices.SortFunc(ranked, func(a, b record.Standing) int { return cmp.Or(byMerit(a, b), byName(a.Name, b.Name)) })
	for i := range ranked {
		ranked[i].Rank = i + 1
		if i > 0 && byMerit(ranked[i-1], ranked[i]) == 0 {
			ranked[i].Rank = ranked[i-1].Rank
		}
	}
}

// rankOptimisations gives each submission to an optimisation problem its score relative to the best.
// That may hide a difference, so it also returns how many places each contestant is above having none.
func rankOptimisations(sheet *record.Grading) map[string]int {
	places := map[string]int{}
	for _, t := range sheet.Problems {
		objective := record.Objective(t.Scoring)
		var ranked []*record.Graded
		for i, e := range sheet.Results {
			if e.Problem == t.ID && t.Scoring.Optimises() && e.ByHand == "" {
				ranked = append(ranked, &sheet.Results[i])
			}
		}
		slices.SortFunc(ranked, func(a, b *record.Graded) int { return objective.Order(&a.Entry, &b.Entry) })
		place := 0
		for i, e := range ranked {
			if i == 0 || objective.Order(&ranked[i-1].Entry, &e.Entry) != 0 {
				place = len(ranked) - i
			}
			places[e.Contestant] += place
			e.Relative = new(0.0)
			if e.Verdict == problem.AC {
				e.Relative = new(record.Relative(e.Score, ranked[0].Score))
			}
		}
	}
	return places
}
