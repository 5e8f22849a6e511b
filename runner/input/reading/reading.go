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
	isRetry    bool
	maxAnswer  float64
	isDirected bool // so that a way between any two nodes is more than connected says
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
	split := &splitter{isKnown: r.Knows, isFunction: r.IsFunction}
	story := split.sentences(p.Blocks(page.Story), page.Story)
	sentences = append(sentences, split.sentences(p.Blocks(page.Constraints), page.Constraints)...)
	hasStatement := sentences != nil
	if r.IsFunction {
		r.forgetUnspoken(sentences)
		sentences = append(story, sentences...) // it defines names
	} else {
		sentences = append(sentences, story...)
	}
	r.isDirected = slices.ContainsFunc(sentences, func(s *sentence) bool { return s.has("directed") })
	unread := append(doubted, r.readAll(sentences)...)
	if _, err := r.referee.Check(); err != nil {
		return nil, fmt.Errorf("the samples do not fit the layout that comes nearest, %s: %w", r.referee.Layout, err)
	}
	r.referee.Constraints = withoutIdle(r.referee.Constraints)
	reading := &Reading{Spec: r.referee.Spec, HasStatement: hasStatement, MaxAnswer: r.maxAnswer,
		names: r.Names, samples: r.referee.Samples}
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
	split := &splitter{isKnown: func(string) bool { return false }}
	sentences := split.sentences(prose, page.Input)
	queries := queriesIn(prose)
	if queries == nil {
		queries = queriesIn(p.Blocks(page.Story))
	}
	told := linesOfProse(sentences, queries)
	isNamed := func(line *guess.Line) bool {
		return len(line.Forms) == 1 && line.Forms[0][0].Base != "" && !line.IsWeak
	}
	if groups == nil || len(groups) == 1 && len(groups[0]) == 1 && slices.ContainsFunc(told[min(1, len(told)):], isNamed) {
		return told, sentences
	}
	for _, s := range sentences {
		s.lines = nil
	}
	hasTests := slices.ContainsFunc(sentences, func(s *sentence) bool { return s.has("test", "case", "cases") })
	return linesOfDrawings(groups, queries, hasTests), sentences
}

// InputOf returns how many lines at the start of a text are an input, by what the page says; 0 if it does not tell.
func InputOf(p *page.Page, text string) int {
	lines, _ := layoutOf(p)
	return guess.InputOf(lines, text)
}

// defineLengths gives n its meaning in "a string of n letters", where the input has no n.
func (r *reader) defineLengths(lines []*guess.Line) {
	for _, line := range lines {
		if made := r.made[line]; len(made) == 1 && made[0].IsWord && len(line.Forms) == 1 && line.Forms[0][0].Length != nil {
			r.Define(line.Forms[0][0].Length, formula.Apply(formula.OpLength, made[0].Expr()))
		}
	}
}

// doubtsOf returns the sentences about lines that the samples contradict.
func doubtsOf(found *guess.Found, sentences []*sentence) (doubted []*sentence) {
	for _, s := range sentences {
		if slices.ContainsFunc(s.lines, func(l placedLine) bool { return slices.Contains(found.Doubted, l.Line) }) {
			doubted = append(doubted, s)
		}
	}
	if doubted == nil && sentences != nil && (found.IsGuessed || found.Doubted != nil) {
		return sentences[:1]
	}
	return doubted
}

// forgetUnspoken frees the parameters that the constraints never name, for a page may call them otherwise there.
func (r *reader) forgetUnspoken(constraints []*sentence) {
	spoken, hasIndexed := map[string]bool{}, map[string]bool{}
	for _, s := range constraints {
		for i, t := range s.tokens {
			spoken[strings.ToLower(t.Text)] = true
			if i+1 < len(s.tokens) && t.Kind == formula.Name && !r.Knows(t.Text) && (s.tokens[i+1].Is("[") || s.tokens[i+1].Is(".")) {
				hasIndexed[t.Text] = true
			}
		}
	}
	for _, v := range r.Values {
		if !spoken[strings.ToLower(v.Name)] && v.Depth > 0 && !v.IsNodes && len(hasIndexed) == 1 {
			for name := range hasIndexed {
				r.Define(formula.Named(name), formula.Named(v.Name))
			}
		}
	}
}

// takeArguments makes a value of each parameter, and keeps the samples that fit them.
func (r *reader) takeArguments(arguments *signature.Type, samples []string) {
	r.referee.Arguments, r.Values = arguments, parametersOf(arguments)
	for _, text := range samples {
		if text, err := signature.Normalise(arguments, text); err == nil {
			if _, err := (&guess.Referee{Spec: r.referee.Spec, Samples: []string{text}}).Check(); err == nil {
				r.referee.Samples = append(r.referee.Samples, text)
			}
		}
	}
}

func parametersOf(arguments *signature.Type) (values []*formula.Value) {
	fields := arguments.Fields
	if arguments.Kind == signature.Calls {
		fields, values = nil, []*formula.Value{{Name: "calls", Base: "#calls", Line: -1}}
		for _, method := range arguments.Fields {
			fields = append(fields, method.Fields...)
		}
	}
	for i, field := range fields {
		leaf, lengths := field.Leaf()
		v := &formula.Value{Name: field.Name, Base: field.Name, Depth: len(lengths), Line: i, IsNodes: leaf.Item != nil}
		v.IsWord = leaf.Kind == signature.String || leaf.Kind == signature.Char
		if v.IsNodes {
			v.Depth++
		}
		if !slices.ContainsFunc(values, func(other *formula.Value) bool { return other.Name == v.Name }) {
			values = append(values, v)
		}
	}
	return values
}

// readAll returns the sentences that are not understood.
func (r *reader) readAll(sentences []*sentence) (unread []*sentence) {
	if !r.IsFunction {
		survey := *r
		survey.isSurvey, survey.Names = true, &formula.Names{Values: r.Values}
		survey.readEach(slices.DeleteFunc(slices.Clone(sentences), func(s *sentence) bool { return s.role == page.Story }))
		r.declareWords()
	}
	// A sentence may need what a later one says, as a tree needs the bounds of its nodes.
	r.readEach(sentences)
	r.isRetry = true
	return r.readEach(sentences)
}

func (r *reader) declareWords() {
	for _, v := range r.Values {
		if declaration := "word(" + v.Name + ")"; v.IsWord && !slices.Contains(r.referee.Constraints, declaration) {
			r.referee.Constraints = append(r.referee.Constraints, declaration)
		}
	}
}

// withoutIdle drops what another constraint says better. So "positive" gives way to a bound, even one that allows 0.
func withoutIdle(constraints []string) (kept []string) {
	for i, c := range constraints {
		var better []string
		if name, ok := strings.CutPrefix(strings.TrimSuffix(c, ")"), "word("); ok {
			better = []string{"chars(" + name + ",", "line(" + name + ")"}
		} else if name, ok := strings.CutPrefix(c, "0 < "); ok && !strings.Contains(name, " ") {
			better = []string{"0 <= " + name + " ", "1 <= " + name + " ", "2 <= " + name + " "}
		} else if name, ok := strings.CutSuffix(c, guess.AnyDecimals); ok && strings.HasPrefix(c, "decimals(") {
			better = []string{name}
		}
		isBetter := func(other string) bool {
			return other != constraints[i] && slices.ContainsFunc(better, func(start string) bool { return strings.HasPrefix(other, start) })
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
