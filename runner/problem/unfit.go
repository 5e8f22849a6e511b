package problem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Level is how much of a result a problem must withhold. Each level includes those before it.
type Level int

// The levels.
const (
	// NoMarks still allows a verdict on each case that has an answer.
	NoMarks Level = iota
	// OnlySamples allows verdicts on the samples, which say nothing of the problem as a whole.
	OnlySamples
	// NoVerdicts means that even a sample would be judged by the wrong rules.
	NoVerdicts
)

// Gap is something that a problem lacks, for want of which a result could be wrong.
type Gap struct {
	Level  Level
	Reason string
	// Keys, if there are any, close the gap once the user has given them all.
	Keys []string
	// Advice is said in place of the keys, where there are other ways too.
	Advice string
}

func (g *Gap) Error() string {
	if g.Advice != "" {
		return g.Reason + "; " + g.Advice
	} else if len(g.Keys) == 0 {
		return g.Reason
	}
	flags := make([]string, len(g.Keys))
	for i, key := range g.Keys {
		flags[i] = "--" + strings.ReplaceAll(key, "_", "-")
	}
	list := flags[len(flags)-1]
	if len(flags) > 1 {
		list = strings.Join(flags[:len(flags)-1], ", ") + " and " + list
	}
	return g.Reason + "; give " + list
}

// StillOpen returns the gaps as they are once the user has said what a key is to be.
func StillOpen(gaps []Gap, key string) (open []Gap) {
	for _, gap := range gaps {
		if slices.Contains(gap.Keys, key) {
			gap.Keys = slices.DeleteFunc(slices.Clone(gap.Keys), func(other string) bool { return other == key })
			if len(gap.Keys) == 0 {
				continue
			}
		}
		open = append(open, gap)
	}
	return open
}

// Unfit decides whether the problem may give marks. It returns the worst of its gaps, or nil if it may.
func (p *Problem) Unfit() *Gap {
	gaps := p.AllGaps()
	if len(gaps) == 0 {
		return nil
	}
	return new(slices.MaxFunc(gaps, func(a, b Gap) int { return cmp.Compare(a.Level, b.Level) }))
}

// AllGaps returns those that the problem's reader found, and then those that its data shows.
func (p *Problem) AllGaps() []Gap {
	gaps := slices.Clone(p.Gaps)
	if p.Incomplete != "" {
		gaps = append(gaps, Gap{Level: OnlySamples, Reason: p.Incomplete})
	}
	if p.Checker.Tolerance >= 1 && p.Checker.Program == nil {
		reason := fmt.Sprintf("a tolerance of %g lets almost any number pass; write a negative power, such as 1e-6",
			p.Checker.Tolerance)
		gaps = append(gaps, Gap{Level: NoVerdicts, Reason: reason})
	}
	if gap := p.unanswered(); gap != nil {
		gaps = append(gaps, *gap)
	}
	if gap := p.Undecidable(); gap != nil {
		gaps = append(gaps, *gap)
	}
	if p.TakesClaims() {
		gaps = append(gaps, Gap{Reason: "there is no checker, so each score is the solver's own claim, and no output is checked"})
	}
	if p.Points != 0 && !Within(p.Tree().Max, p.Points, p.Points) {
		const format = "its groups, its cases or its checker's scores make it worth other than points = %g; make them agree"
		gaps = append(gaps, Gap{Reason: fmt.Sprintf(format, p.Points)})
	}
	if p.TimeIsGuessed {
		gaps = append(gaps, Gap{Reason: "the package does not state its time limit", Keys: []string{"time_limit"}})
	}
	return gaps
}

// unanswered returns the gap of the cases that have no answer to compare with, if there are any.
func (p *Problem) unanswered() *Gap {
	if p.MakesAnswers() || !p.NeedsAnswers() {
		return nil
	}
	var names []string
	for _, c := range p.Cases {
		if !c.BringsAnswer() {
			names = append(names, c.Name)
		}
	}
	if names == nil {
		return nil
	}
	gap := &Gap{Reason: fmt.Sprintf("case %s has no answer, and there is no reference to make one", names[0])}
	if len(names) > 1 {
		gap.Reason = fmt.Sprintf("case %s and %d more have no answer, and there is no reference to make them",
			names[0], len(names)-1)
	}
	// Users add such cases to their own problems, only to see the output.
	if p.Format.IsPackage() {
		gap.Level = OnlySamples
	}
	return gap
}

// TakesClaims reports whether a case's score is what the submission says it is, for want of a program to work it out.
func (p *Problem) TakesClaims() bool {
	return p.Scoring.Optimises() && !p.HasJury() && p.ScoreTree == nil
}

// Undecidable returns the gap of a problem that cannot tell whether some outputs are right, or nil.
func (p *Problem) Undecidable() *Gap {
	if p.Answers == "" || p.HasJury() {
		return nil
	}
	reason := "other outputs than the stored ones may be right, and only a checker can tell"
	if p.Answers == Near {
		reason = "nothing says whether an output near the answer is right"
	}
	return &Gap{Reason: reason, Keys: []string{"checker"}, Advice: p.Answers.Advice()}
}

// Advice names the ways to decide the outputs that may be right.
func (a Answers) Advice() string {
	if a == Near {
		return "give --tolerance, --ignore-case or --answers one"
	}
	return "give --checker, or --answers one if they cannot be"
}
