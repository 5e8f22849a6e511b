package problem

import "slices"

// Case is the recipe for one test: its input is either stored or generated, and so is its answer.
type Case struct {
	Name   string
	Sample bool
	Group  string
	AlsoIn []string // further groups, which share the one run of it
	Input  Data     // nil if generated
	// Answer is nil if it comes from the reference. With no reference either,
	// the output is shown and not judged.
	Answer Data
	// OtherAnswers are as right as Answer.
	OtherAnswers []Data
	// AnswerMayBeOutput marks an Answer from a folder such as out/, which an optimisation problem does not use.
	AnswerMayBeOutput bool
	Generate          []string // the generator's arguments
	// Raw keeps the bytes as they are, where otherwise they are [Data.Normalised].
	Raw bool
	// Points, if set, is what the case is worth, where it would get an equal part of its group.
	Points *float64

	// Dialogue shows an interactive sample, as ICPC's .interaction files do; nil if none is stored.
	Dialogue Data

	Args  []string        // for the submission
	Files map[string]Data // in the working folder of every program that reads the case
	// CheckerArgs replace those of the problem's Checker, unless they are nil.
	// CheckerOnlyArgs follow them, for a checker but not for an interactor.
	CheckerArgs, CheckerOnlyArgs []string
	ValidatorArgs                [][]string // for each of the problem's Validators
	AnswerValidatorArgs          []string
	Generator                    *Source // replaces the problem's, unless it is nil
	GeneratorName                string  // its key in the problem's Generators, if it is one of those
	// DescribedBy, if set, is the problem whose description makes the input, as flags have changed this one's.
	DescribedBy *Problem
	// GeneratedFiles are the names, tried in order, under which the generator
	// leaves this input in its working folder. With none, it prints the input.
	GeneratedFiles []string
	Generation     *Generation // nil if the generator needs only its arguments
	Limits         *Limits     // its Time and Memory, unless they are zero, replace the problem's
	Hashes         *Hashes     // nil if the author recorded none
}

// Test is a case as a submission meets it: its input is made, and its text is normalised.
// Its Case stores all of that, and so gives the same test again at no cost.
type Test struct{ Case }

// InGroup returns the case as a member of one group alone, or of none.
func (c Case) InGroup(group string) Case {
	c.Group, c.AlsoIn = group, nil
	return c
}

// Groups returns all the groups that the case is in.
func (c Case) Groups() []string {
	if c.Group == "" {
		return nil
	}
	return append([]string{c.Group}, c.AlsoIn...)
}

// BringsAnswer reports whether the case stores its answer or its generator makes it, so that it needs no reference.
func (c Case) BringsAnswer() bool {
	return c.Answer != nil || c.Generation != nil && c.Generation.Answers
}

// Generation is what a generator gets and gives, besides its arguments and the input.
type Generation struct {
	Stdin          Data
	Files          map[string]Data // in its working folder
	Dir            string          // if set, the name of that folder; there must be Files
	Header, Footer Data            // go around what it prints, to make the input
	Answers        bool            // it prints the case's answer on stderr
}

// Hashes are the SHA-256 of a case's data, in hexadecimal. An empty one asks for nothing.
type Hashes struct{ Input, Answer string }

// Group is a subtask.
type Group struct {
	Name   string
	Points float64
	// PerCase shares the points equally among the cases; otherwise the worst
	// case decides.
	PerCase bool
	Needs   []string // groups that must pass for this one to score
	// Aggregate, if set, combines the cases in place of that rule, as in a [ScoreTree].
	Aggregate Aggregate
	// Scorer, if set, is a program that turns the result of that into the group's, as in a [ScoreTree].
	Scorer     *Source
	ScorerArgs []string
	Validators []Validator // check its cases, after the problem's own
	// InputFormat, if set, replaces the problem's for its cases. Constraints hold as well as the problem's.
	InputFormat string
	Constraints []string
}

// Validator is one call of a program that checks an input.
// It gets that on stdin, and as the file INPUT if an argument names it.
type Validator struct {
	Program *Source
	Args    []string
	Files   map[string]Data // in its working folder
	Env     []string        // as NAME=VALUE, where {case} stands for the case's name
}

// TemplateCase returns a case with no data, for a new input to be validated and judged as.
// Packages give the flags of checkers and validators by case, and the last is under the full problem's.
func (p *Problem) TemplateCase() Case {
	if len(p.Cases) == 0 {
		return Case{}
	}
	last := p.Cases[len(p.Cases)-1]
	return Case{
		Name: last.Name, Group: last.Group, AlsoIn: last.AlsoIn, Args: last.Args, Files: last.Files,
		Limits: last.Limits, CheckerArgs: last.CheckerArgs, CheckerOnlyArgs: last.CheckerOnlyArgs,
		ValidatorArgs: last.ValidatorArgs, AnswerValidatorArgs: last.AnswerValidatorArgs,
	}
}

// WithNeeds returns the named groups, and then those that they need, however indirectly, the nearest first.
func (p *Problem) WithNeeds(groups ...string) []string {
	groups = slices.Clone(groups)
	for i := 0; i < len(groups); i++ {
		if at := slices.IndexFunc(p.Groups, func(g Group) bool { return g.Name == groups[i] }); at >= 0 {
			isKnown := func(name string) bool { return slices.Contains(groups, name) }
			groups = append(groups, slices.DeleteFunc(slices.Clone(p.Groups[at].Needs), isKnown)...)
		}
	}
	return groups
}
