package harden

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// choose takes the cases that are kept anyway, and then greedily the case that catches the most of the rest.
func (h *hardener) choose() {
	credit := func(c *Case) {
		for _, s := range h.report.Suspects {
			if s.CaughtBy == nil && slices.Contains(s.catchers, c) {
				s.CaughtBy, c.Catches = c, append(c.Catches, s)
			}
		}
	}
	for _, c := range h.kept {
		credit(c)
	}
	for best := h.bestCatcher(); best != nil; best = h.bestCatcher() {
		credit(best)
		first := best.Catches[0]
		best.About = filename.Stem(first.Source)
		h.report.Cases = append(h.report.Cases, best)
	}
	h.report.Cases = append(h.report.Cases, h.kept...)
	h.joinDuplicates()
	h.name()
}

func (h *hardener) bestCatcher() (best *Case) {
	counts := map[*Case]int{}
	for _, s := range h.report.Suspects {
		for i := 0; i < len(s.catchers) && s.CaughtBy == nil; i++ {
			c := s.catchers[i]
			counts[c]++
			if best == nil || counts[c] > counts[best] || counts[c] == counts[best] && c.Bytes < best.Bytes {
				best = c
			}
		}
	}
	return best
}

// joinDuplicates joins cases with the same input, as shrinking often gives.
func (h *hardener) joinDuplicates() {
	first := map[problem.Digest]*Case{}
	h.report.Cases = slices.DeleteFunc(h.report.Cases, func(c *Case) bool {
		same := first[c.Digest]
		if same == nil || c.Bytes > 16*maxSmall {
			first[c.Digest] = c
			return false
		}
		for _, s := range c.Catches {
			s.CaughtBy, same.Catches = same, append(same.Catches, s)
		}
		return true
	})
}

// name calls each case for what it catches, reaches or is the largest of.
func (h *hardener) name() {
	taken := lists.Set(lists.Map(h.problem.Cases, func(c problem.Case) string { return strings.ToLower(c.Name) }))
	for _, c := range h.report.Cases {
		words := c.Reason + " " + c.About
		if c.Reason == "bound" {
			words = c.About
		}
		if c.Group != h.Template.Group {
			words = c.Group + " " + words
		}
		isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
		stem := fmt.Sprintf("%.40s", strings.Join(strings.FieldsFunc(strings.ToLower(words), isGap), "-"))
		c.Name = stem
		for n := 2; taken[c.Name]; n++ {
			c.Name = fmt.Sprint(stem, "-", n)
		}
		taken[c.Name] = true
	}
}
