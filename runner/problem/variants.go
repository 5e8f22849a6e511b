package problem

import "time"

// These are the variants of a problem that commands need. Each is a copy.

// WithTimeLimit returns a copy with another time limit. Cases that have their own keep them.
func (p *Problem) WithTimeLimit(limit time.Duration) *Problem {
	limited := *p
	limited.Limits.Time, limited.Limits.Wall = limit, 0
	return &limited
}

// WithCases returns a copy with other cases.
func (p *Problem) WithCases(cases []Case) *Problem {
	changed := *p
	changed.Cases = cases
	return &changed
}

// WithOptionalFiles returns a copy in which a submission may use stdin and stdout in place of the named files.
func (p *Problem) WithOptionalFiles() *Problem {
	lenient := *p
	lenient.RequireFiles = false
	return &lenient
}

// WithoutReference returns a copy that has no reference.
func (p *Problem) WithoutReference() *Problem {
	unanswered := *p
	unanswered.Reference = nil
	return &unanswered
}

// Unanswered returns a copy under which a program runs on inputs that have no answer. Its output is judged only if
// the jury can do that alone.
func (p *Problem) Unanswered() *Problem {
	unanswered := p.WithoutReference()
	if !p.JudgesAlone() {
		unanswered.Checker, unanswered.Answers = Checker{Name: "tokens"}, ""
	}
	return unanswered
}

// Bare returns a problem with only p's languages, under which a program is built with no grader or harness.
func (p *Problem) Bare() *Problem { return &Problem{ID: p.ID, Dir: p.Dir, Languages: p.Languages} }

// WithDescription returns a copy with another layout and constraints. The groups keep theirs.
func (p *Problem) WithDescription(layout string, constraints []string) *Problem {
	described := *p
	described.InputFormat, described.Constraints = layout, constraints
	return &described
}
