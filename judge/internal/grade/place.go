package grade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// maxOpen bounds the sources of one student that are run to see what they are for.
const maxOpen = 60

// placing weighs what a student's sources do against what their names say.
type placing struct {
	*member
	*trials
}

func (p placing) place() {
	if len(p.open) > maxOpen {
		reason := fmt.Sprintf("more than %d of its sources are named after no problem", maxOpen)
		stray := record.Stray{Path: p.bundles[0].Shown, Reason: reason, Unreadable: true}
		p.unread, p.open = append(p.unread, intake.Unread{Stray: stray, IsOpaque: true}), nil
	}
	var failing []intake.Try
	for _, s := range p.submissions {
		failing = append(failing, p.checkNames(s)...)
	}
	// A source that fits two problems may fit one once the others are placed. Tools and drafts take only what is left.
	for _, isSpare := range []bool{false, false, true} {
		p.placeBySamples(isSpare)
	}
	p.placeSpares()
	for _, t := range p.open {
		p.leave(t)
	}
	for _, t := range failing {
		p.doubtIfEarns(t, p.lacking())
	}
}

// checkNames tests each try whose name may mislead, where a problem is missing.
// It returns those that fail and stay, though they may be for another problem.
func (p placing) checkNames(s *submission) (failing []intake.Try) {
	lacking := p.lacking()
	if len(lacking) == 0 || len(s.tries) > maxOpen {
		return nil
	} else if s.isDecided { // what the coach has passed over may be for another problem
		return lists.Filter(s.tries, func(t intake.Try) bool { return !p.passes(t, s) && p.fits(t, lacking) != nil })
	}
	isSound := func(t intake.Try) bool { return t.Evidence == intake.ByName || p.passes(t, s) }
	sound := lists.Filter(s.tries, isSound)
	failing = lists.Filter(s.tries, func(t intake.Try) bool { return !isSound(t) })
	for _, t := range failing {
		fits := p.fits(t, lacking)
		switch {
		case fits == nil:
		case sound != nil || len(fits) == 1 && fits[0].id == t.Around:
			// The folder, or the word, is shown to say nothing.
			s.tries = sound
			for _, t := range failing {
				if t.Evidence == intake.ByWord && p.fits(t, lacking) == nil {
					s.tries = append(s.tries, t)
					continue
				}
				t.Problems = nil
				p.open = append(p.open, t)
			}
			return nil
		case p.earns(t, fits[0]):
			s.doubtMisnamed(t, fits[0])
		}
	}
	return lists.Filter(failing, func(t intake.Try) bool {
		isMisplaced := t.Around != "" && t.Around != s.id
		return isMisplaced || sound != nil && !slices.ContainsFunc(sound, t.IsVersionOf)
	})
}

// fits returns the problems, among some, whose samples a try passes.
func (p placing) fits(t intake.Try, among []*submission) []*submission {
	fits := lists.Filter(among, func(s *submission) bool { return p.passes(t, s) })
	p.hasFit = p.hasFit || fits != nil
	return fits
}

func (p placing) candidates(t intake.Try) []*submission {
	return lists.Filter(p.lacking(), func(s *submission) bool { return s.mayBeFor(t.Problems) && s.task.takes(t) })
}

// placeBySamples gives an open try to the one missing problem whose samples it passes.
// If it passes those of a problem that the student has as well, it must solve the missing one.
func (p placing) placeBySamples(isSpare bool) {
	held := lists.Filter(p.submissions, func(s *submission) bool { return !s.isLacking() })
	homes := map[string]*submission{}
	for _, t := range p.open {
		if t.IsSpare != isSpare {
			continue
		}
		fits := p.fits(t, p.candidates(t))
		if len(fits) == 1 && (t.Problem() != "" || p.fits(t, held) == nil || p.judge(t, fits[0]).Verdict == problem.AC) {
			homes[t.Start] = fits[0]
		}
	}
	p.open = lists.Filter(p.open, func(t intake.Try) bool {
		if s := homes[t.Start]; s != nil {
			s.tries, s.bySamples[t.Start] = append(s.tries, t), t.Problem() == ""
		}
		return homes[t.Start] == nil
	})
}

// placeSpares lets a spare source count for the problem that it is named after, where nothing else may.
func (p placing) placeSpares() {
	lacking := lists.Filter(p.lacking(), func(s *submission) bool {
		return !slices.ContainsFunc(p.open, func(t intake.Try) bool { return !t.IsSpare && s.mayBeFor(t.Problems) })
	})
	p.open = lists.Filter(p.open, func(t intake.Try) bool {
		s := p.at(t.Problem())
		counts := t.IsSpare && !t.IsGuessed && slices.Contains(lacking, s)
		if counts {
			s.tries = append(s.tries, t)
		}
		return !counts
	})
}

// leave lists a source that counts for nothing, and puts in doubt the marks that it could change.
func (p placing) leave(t intake.Try) {
	// It is explained if it is likely no solution, or another try at a problem that the student has.
	isExplained, candidates := t.IsSpare, p.candidates(t)
	fitsNone := !t.IsSpare && candidates != nil && p.fits(t, candidates) == nil
	for _, s := range p.submissions {
		isSibling := func(other intake.Try) bool { return s.bySamples[other.Start] && t.IsVersionOf(other) }
		sibling := slices.IndexFunc(s.tries, isSibling)
		switch {
		case s.isLacking() || !s.mayBeFor(t.Problems):
		case sibling < 0:
			s.maybes = append(s.maybes, t)
			isExplained = isExplained || t.Problem() == s.id || fitsNone && p.passes(t, s)
		case isEarlier(t, s.tries[sibling], intake.Sure):
			s.tries = append(s.tries, t)
			if !t.HasVersion() {
				p.doubtIfEarns(t, p.lacking())
			}
			return
		default:
			s.rivals = append(s.rivals, t)
		}
	}
	why := p.whyUnplaced(t)
	if isExplained {
		p.doubtIfEarns(t, p.lacking())
	} else {
		for _, s := range candidates {
			s.doubts = append(s.doubts, s.doubtSource(t, why))
		}
	}
	isDraft := t.IsSpare && p.at(t.Problem()) != nil // the problem's result lists it
	if !isDraft && !t.IsQuiet && !p.isPart(t) {
		stray := record.Stray{Path: t.Start, Nearest: t.Nearest, Reason: "it " + why, Unreadable: !t.IsSpare}
		p.strays = append(p.strays, stray)
	}
}

func (p placing) isPart(t intake.Try) bool {
	return slices.ContainsFunc(p.submissions, func(s *submission) bool {
		return slices.ContainsFunc(s.tries, func(whole intake.Try) bool { return slices.Contains(whole.Parts, t.Start) })
	})
}

// whyUnplaced completes a sentence about a source.
func (p placing) whyUnplaced(t intake.Try) string {
	name, candidates := "names no problem", p.candidates(t)
	switch {
	case t.IsGuessed:
		name = "looks like a source, but lacks its extension"
	case t.IsSpare:
		return "seems to be a tool, a draft or a part of another program"
	case len(t.Problems) > 1:
		name = "may be named after " + listOf(t.Problems, "or")
	}
	if candidates == nil {
		return name + ", and no problem that it could be for is missing"
	}
	casesOf := func(among []*submission) string {
		return "the " + among[0].task.casesName() + " of " + listOf(idsOf(among), "and")
	}
	if fits := p.fits(t, candidates); len(fits) == 1 {
		return name + ", and passes " + casesOf(fits) + " and of another problem"
	} else if fits != nil {
		return name + ", and passes " + casesOf(fits) + " alike"
	}
	return name + ", and " + cmp.Or(p.faultOf(t, candidates), "fails "+casesOf(candidates))
}

// doubtIfEarns doubts the missing problems on which a source that is likely for something else would earn points.
func (p placing) doubtIfEarns(t intake.Try, lacking []*submission) {
	for _, s := range lacking {
		if p.earns(t, s) {
			d := s.doubtSource(t, "is not named after "+s.id+", but would earn points there")
			d.question.Otherwise = decisions.CountLine(p.Name, s.id, "")
			s.doubts = append(s.doubts, d)
		}
	}
}

func idsOf(submissions []*submission) []string {
	return lists.Map(submissions, func(s *submission) string { return s.id })
}

// listOf joins words as a sentence does.
func listOf(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}
