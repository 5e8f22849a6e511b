package harden

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/problem"
)

// choose keeps the bounds and the largest cases, and then greedily the witness that catches the most of the rest.
func (h *hardener) choose() {
	credit := func(c *Case) {
		for _, s := range h.report.Suspects {
			if s.CaughtBy == nil && slices.Contains(s.catchers, c) {
				s.CaughtBy, c.Catches = c, append(c.Catches, s)
			}
		}
	}
	always := slices.Concat(h.bounds, h.largest)
	for _, c := range always {
		credit(c)
	}
	for best := h.bestWitness(); best != nil; best = h.bestWitness() {
		credit(best)
		best.About = cmp.Or(best.Catches[0].Kind, strings.TrimSuffix(path.Base(best.Catches[0].Source), path.Ext(best.Catches[0].Source)))
		h.report.Cases = append(h.report.Cases, best)
	}
	h.report.Cases = append(h.report.Cases, always...)
	h.dropTwins()
	h.name()
}

func (h *hardener) bestWitness() (best *Case) {
	counts := map[*Case]int{}
	for _, s := range h.report.Suspects {
		for i := 0; i < len(s.catchers) && s.CaughtBy == nil; i++ {
			c := s.catchers[i]
			if counts[c]++; best == nil || counts[c] > counts[best] || counts[c] == counts[best] && c.Bytes < best.Bytes {
				best = c
			}
		}
	}
	return best
}

// dropTwins joins cases with the same input, as shrinking often gives.
func (h *hardener) dropTwins() {
	first := map[problem.Digest]*Case{}
	h.report.Cases = slices.DeleteFunc(h.report.Cases, func(c *Case) bool {
		if c.Bytes > 16*maxSmall {
			return false
		}
		d, _, _ := c.Input.Digest() // it has been read before
		twin := first[d]
		if twin == nil {
			first[d] = c
			return false
		}
		for _, s := range c.Catches {
			s.CaughtBy, twin.Catches = twin, append(twin.Catches, s)
		}
		return true
	})
}

// name calls each case for what it catches, reaches or is the largest of.
func (h *hardener) name() {
	taken := map[string]bool{}
	for _, c := range h.problem.Cases {
		taken[strings.ToLower(c.Name)] = true
	}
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
