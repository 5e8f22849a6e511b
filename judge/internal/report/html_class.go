package report

import (
	"slices"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// maxFailuresShown is for each problem, and maxSides is how many pairs the page shows side by side.
const maxFailuresShown, maxSides = 5, 100

// problemSummary is how the class did on a problem.
type problemSummary struct {
	record.Problem
	HandedIn, Solved int
	Share            float64 // of all contestants, solved
	Failures         []caseFailures
}

type caseFailures struct {
	Case  string
	Count int
}

func summariesOf(g *record.Grading) (summaries []problemSummary) {
	for _, t := range g.Problems {
		s, index := problemSummary{Problem: t}, map[string]int{}
		for _, e := range g.Results {
			if e.Problem != t.ID || e.ByHand != "" {
				continue
			}
			s.HandedIn++
			if e.Verdict == problem.AC {
				s.Solved++
			}
			for _, c := range e.Cases {
				if _, known := index[c.Name]; !known { // so that equal counts stay in the order of the cases
					index[c.Name], s.Failures = len(s.Failures), append(s.Failures, caseFailures{Case: c.Name})
				}
				if !slices.Contains([]problem.Verdict{problem.AC, problem.SKIP, problem.JE}, c.Verdict) {
					s.Failures[index[c.Name]].Count++
				}
			}
		}
		s.Failures = slices.DeleteFunc(s.Failures, func(f caseFailures) bool { return f.Count == 0 })
		slices.SortStableFunc(s.Failures, func(a, b caseFailures) int { return b.Count - a.Count })
		s.Failures = s.Failures[:min(len(s.Failures), maxFailuresShown)]
		s.Share = float64(s.Solved) / float64(max(1, len(g.Contestants)))
		summaries = append(summaries, s)
	}
	return summaries
}

// pairView is a pair of like submissions, with their sources if it is among the first.
type pairView struct {
	record.Pair
	Sides []side
}

type side struct {
	Contestant string
	Files      []listedFile
}

// listedFile is a source as a page shows it.
type listedFile struct {
	Name  string
	Lines []listedLine
}

type listedLine struct {
	Text   string
	Marked bool
}

func sidesOf(g *record.Grading) []pairView {
	sources := g.Tries()
	views := make([]pairView, len(g.Similar))
	for i, pair := range g.Similar {
		views[i].Pair = pair
		for j := 0; j < 2 && i < maxSides; j++ {
			s := side{Contestant: pair.Contestants[j]}
			for _, t := range sources[record.Cell{Contestant: s.Contestant, Problem: pair.Problem}] {
				if t.Submission == pair.Submissions[j] {
					s.Files = listingOf(t.Source, pair.Lines[j])
				}
			}
			views[i].Sides = append(views[i].Sides, s)
		}
	}
	return views
}

// listingOf marks lines by their numbers through all the files, which must be in order.
func listingOf(files []record.File, marked []int) (listing []listedFile) {
	number := 0
	for _, file := range files {
		listed := listedFile{Name: file.Name}
		for _, text := range file.Lines() {
			number++
			_, isMarked := slices.BinarySearch(marked, number)
			listed.Lines = append(listed.Lines, listedLine{text, isMarked})
		}
		listing = append(listing, listed)
	}
	return listing
}
