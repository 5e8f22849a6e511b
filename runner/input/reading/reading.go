// Package reading finds a description of the input in a statement, and how answers compare.
//
// The statement gives names, their order and their bounds. The samples are the referee: they choose among the layouts
// that it may mean, and a constraint is kept only if they obey it. A sentence that may restrict the input, and of
// which anything is left over, is reported as unread. What sentences can say is data, in words.txt and phrases.txt.
package reading

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/input/syntax"
)

// Reading is a description that nobody wrote.
type Reading struct {
	syntax.Spec
	// Unread are the sentences that may restrict the input, and were not understood.
	Unread []string
	// HasStatement is false if the samples were all that there was to go by.
	HasStatement bool

	// MaxAnswer, unless it is 0, is what no number in an answer exceeds. Only solving an input tells that.
	MaxAnswer float64
	// Refusals are the outputs, in lower case, with which the page has a program say that there is no solution.
	Refusals []string

	names   *formula.Names
	samples []string
}

// reader holds what lasts from one sentence to the next.
type reader struct {
	*formula.Names
	referee guess.Referee
	made    map[*guess.Line][]*formula.Value
	topic   []*formula.Value // what a sentence with no names is about
	// isSurvey marks a first reading, which only finds the values that are words though they look like numbers.
	isSurvey   bool
	isRetry    bool // all the sentences have been read once
	isDirected bool // the statement speaks of directed edges
	maxAnswer  float64
}

// Read describes the input of a program, or the arguments of a function. The page may be nil.
func Read(p *page.Page, arguments *signature.Type, samples []string) (*Reading, error) {
	if p == nil {
		p = &page.Page{}
	}
	r := &reader{Names: &formula.Names{IsFunction: arguments != nil}}
	var sentences, doubted []*sentence
	if arguments != nil {
		r.takeArguments(arguments, samples)
	} else {
		var lines []*guess.Line
		lines, sentences = layoutOf(p)
		found, err := guess.Layout(lines, samples)
		if err != nil {
			return nil, err
		}
		r.Values, r.made, r.referee = found.Values, found.Made, guess.Referee{Spec: found.Spec, Samples: found.Samples}
		r.defineLengths(lines)
		doubted = doubtsOf(found, sentences)
	}
	split := &splitter{names: r.Names}
	story := split.sentences(p.Blocks(page.Story), page.Story)
	sentences = append(sentences, split.sentences(p.Blocks(page.Constraints), page.Constraints)...)
	hasStatement := sentences != nil
	if r.IsFunction {
		r.aliasUnspoken(sentences)
		sentences = append(story, sentences...) // it defines names
	} else {
		sentences = append(sentences, story...)
	}
	for _, s := range split.sentences(p.Blocks(page.Output), page.Output) {
		if s.has("guaranteed") {
			sentences = append(sentences, s)
		}
	}
	r.isDirected = slices.ContainsFunc(sentences, func(s *sentence) bool { return s.has("directed") })
	unread := slices.Concat(doubted, r.readAll(sentences))
	if hasStatement && !r.IsFunction {
		unread = append(unread, r.unbounded(sentences)...)
	}
	if _, err := r.referee.Check(); err != nil {
		return nil, fmt.Errorf("the samples do not fit the layout that comes nearest, %s: %w", r.referee.Layout, err)
	}
	r.referee.Constraints = withoutIdle(r.referee.Constraints)
	reading := &Reading{Spec: r.referee.Spec, HasStatement: hasStatement, MaxAnswer: r.maxAnswer,
		Refusals: refusalsOf(p), names: r.Names, samples: r.referee.Samples}
	for _, s := range unread {
		if !slices.Contains(reading.Unread, s.text) {
			reading.Unread = append(reading.Unread, s.text)
		}
	}
	return reading, nil
}

// layoutOf returns what a page says of the lines of the input, and the sentences of that section.
func layoutOf(p *page.Page) ([]*guess.Line, []*sentence) {
	groups, prose := drawings(p.Blocks(page.Input))
	split := &splitter{names: &formula.Names{}}
	sentences := split.sentences(prose, page.Input)
	queries := queriesIn(prose)
	if queries == nil {
		queries = queriesIn(p.Blocks(page.Story))
	}
	told := linesOfProse(sentences, queries)
	isNamed := func(line *guess.Line) bool {
		return len(line.Forms) == 1 && line.Forms[0][0].Base != "" && !line.IsWeak
	}
	first, last := slices.IndexFunc(told, func(line *guess.Line) bool { return !line.OpensBlock }), -1
	for i, line := range told {
		if isNamed(line) {
			last = i
		}
	}
	isOneLine := len(groups) == 1 && len(groups[0]) == 1 // which may only show one of the lines that are told
	if groups == nil || isOneLine && last > first {
		return told, sentences
	}
	for _, s := range sentences {
		s.lines = nil
	}
	hasTests := slices.ContainsFunc(sentences, func(s *sentence) bool { return s.has("test", "case", "cases") })
	return linesOfDrawings(groups, queries, hasTests), sentences
}

// defineLengths gives n its meaning in "a string of n letters", where the input has no n.
func (r *reader) defineLengths(lines []*guess.Line) {
	for _, line := range lines {
		made := r.made[line]
		if len(made) == 1 && made[0].IsWord && len(line.Forms) == 1 && line.Forms[0][0].Length != nil {
			r.Define(line.Forms[0][0].Length, formula.Apply(formula.OpLength, made[0].Expr()))
		}
	}
}

// readAll returns the sentences that are not understood.
func (r *reader) readAll(sentences []*sentence) (unread []*sentence) {
	if !r.IsFunction {
		survey := *r
		survey.isSurvey, survey.Names = true, &formula.Names{Values: r.Values}
		isOfStory := func(s *sentence) bool { return s.role == page.Story }
		survey.readEach(slices.DeleteFunc(slices.Clone(sentences), isOfStory))
		r.declareWords()
	}
	// A sentence may need what a later one says, as a tree needs the bounds of its nodes.
	r.readEach(sentences)
	r.isRetry = true
	return r.readEach(sentences)
}

func (r *reader) declareWords() {
	for _, v := range r.Values {
		declaration := "word(" + v.Name + ")"
		if v.IsWord && !slices.Contains(r.referee.Constraints, declaration) {
			r.referee.Constraints = append(r.referee.Constraints, declaration)
		}
	}
}

// withoutIdle drops what another constraint says better. So "positive" gives way to a bound, even one that allows 0.
func withoutIdle(constraints []string) (kept []string) {
	for _, c := range constraints {
		var better []string
		if name, ok := strings.CutPrefix(strings.TrimSuffix(c, ")"), "word("); ok {
			better = []string{"chars(" + name + ",", "line(" + name + ")"}
		} else if list, ok := strings.CutPrefix(c, "distinct("); ok {
			better = []string{"permutation(" + list}
		} else if name, ok := strings.CutPrefix(c, "0 < "); ok && !strings.Contains(name, " ") {
			better = []string{"0 <= " + name + " ", "1 <= " + name + " ", "2 <= " + name + " "}
		} else if name, ok := strings.CutSuffix(c, guess.AnyDecimals); ok && strings.HasPrefix(c, "decimals(") {
			better = []string{name}
		}
		isBetter := func(other string) bool {
			startsIt := func(start string) bool { return strings.HasPrefix(other, start) }
			return other != c && slices.ContainsFunc(better, startsIt)
		}
		if !slices.ContainsFunc(constraints, isBetter) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (r *reader) readEach(sentences []*sentence) (unread []*sentence) {
	r.topic = r.Values
	for _, s := range sentences {
		if !r.read(s) {
			unread = append(unread, s)
		}
	}
	return unread
}

var wordUse = text.Regexp(`^(?:chars|word)\((\w+)`)

// keep adds constraints if the samples obey them.
func (r *reader) keep(constraints ...string) bool {
	if !r.isSurvey {
		return r.referee.Keep(constraints...)
	}
	for _, c := range constraints {
		if m := wordUse().FindStringSubmatch(c); m != nil {
			i := slices.IndexFunc(r.Values, func(v *formula.Value) bool { return v.Name == m[1] })
			if i >= 0 && !r.Values[i].IsWord {
				_, err := r.referee.Check(c)
				r.Values[i].IsWord = err == nil
				return err == nil
			}
		}
	}
	return true
}
