package reading

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/formula"
)

// scan is the reading of one sentence, from left to right.
type scan struct {
	*reader
	*sentence
	*formula.Parser

	subjects []*formula.Expr
	noun     string           // that limits what "it" may be
	isLinked bool             // only fillers have come since the subject
	depth    int              // of brackets
	named    []*formula.Value // the values that the latest subject named
	topicAt  int              // the lines of the input before this token have been the topic
	isInTail bool             // what follows only says what a name means
	isStrict bool             // all of it is about what inputs are valid
	isHedged bool             // it has a condition that was not understood
	some     string           // the next relation is of one item: "==" for exactly one, and ">=" for at least one

	left      []formula.Token // that nothing explains
	hasStated bool            // something was understood
	hasFailed bool            // something was understood, but could not be kept
}

// read keeps what a sentence says, and reports whether that is all that it may say of the input.
func (r *reader) read(s *sentence) bool {
	if s.isCut {
		return false
	} else if s.isAside() {
		return true
	}
	sc := &scan{reader: r, sentence: s, Parser: &formula.Parser{Tokens: s.tokens}}
	sc.isStrict = s.role == page.Constraints || s.has("guaranteed") ||
		s.has("assumed") && (r.IsFunction || s.role == page.Input)
	if end := slices.IndexFunc(s.tokens, isQuestion); end >= 0 && s.role == page.Story && !sc.isStrict {
		sc.Tokens = s.tokens[:end]
	}
	if s.starts && s.role != page.Input {
		r.topic = r.Values
	}
	r.Indexes = indexesOf(s.tokens)
	sc.speakOfIt()
	for sc.At < len(sc.Tokens) {
		sc.followLines()
		if sc.conditional() || sc.relation() || sc.phrase() {
			sc.hasStated = true
		} else if !sc.subject() {
			sc.other()
		}
	}
	return sc.isUnderstood()
}

// isAside finds a remark, such as "it can be shown that …". One about a line may have a bound all the same.
func (s *sentence) isAside() bool {
	mayBound := s.has("guaranteed") || slices.ContainsFunc(s.tokens, formula.Token.IsComparison)
	return s.has("aside") && (s.role != page.Input || !mayBound)
}

// followLines makes the values of a line the topic, from where the sentence turns to it.
func (s *scan) followLines() {
	for _, line := range s.lines {
		if s.topicAt <= line.at && line.at <= s.At && s.made[line.Line] != nil {
			s.topic, s.named, s.topicAt = s.made[line.Line], nil, line.at+1
		}
	}
}

// isUnderstood asks most of a constraint, where every word counts. Elsewhere, only a cue that is left over does.
func (s *scan) isUnderstood() bool {
	switch {
	case s.isStrict && len(s.Tokens) > 0:
		isVague := s.some != "" || s.has("valid") // the story says what that is
		return !s.hasFailed && s.left == nil && !isVague && (s.hasStated || s.isOfTypes())
	case s.role == page.Story:
		return !slices.ContainsFunc(s.left, isStoryCue) || !s.isIntroduced()
	case s.hasFailed:
		return false
	case s.has("may", "can", "might", "allowed") && !s.has("no", "not", "only", "reach", "reached", "get"):
		return true // it only allows something
	}
	hasCue := slices.ContainsFunc(s.left, isInputCue) || slices.ContainsFunc(s.left, isLarge)
	return !hasCue && (s.left == nil || !s.has("always"))
}

// isOfTypes reports whether a sentence of fillers only says that values are integers, or what a name means.
func (s *scan) isOfTypes() bool {
	if s.has("correct") {
		return false
	} else if !hasNames(s.Tokens) {
		return true
	}
	known := 0
	for _, t := range s.Tokens {
		if t.IsName() && s.Knows(t.Text) {
			known++
		}
	}
	isMembership := s.has("among") || s.has("in", "from") && known > 1 // as in "x is a value in a"
	return s.has("value", "real", "—") && !isMembership
}

// indexesOf returns the letters that are subscripts.
func indexesOf(tokens []formula.Token) (letters []string) {
	for p := (&formula.Parser{Tokens: tokens}); p.At < len(tokens); p.At++ {
		isSubscript := p.Peek(-1).Is("_") || p.Peek(-1).Is("{") && p.Peek(-2).Is("_") && p.Peek(1).Is("}")
		if t := p.Peek(0); isSubscript && t.IsName() && len(t.Text) == 1 && t.Text >= "a" {
			letters = append(letters, t.Text)
		}
	}
	return letters
}

// isIntroduced reports whether a sentence of the story says what is given.
func (s *scan) isIntroduced() bool {
	return s.isStrict || s.has("having") || strings.HasPrefix(s.text, "Given")
}

// mayState reports whether what is found here is said of every input.
func (s *scan) mayState() bool {
	return !s.isHedged && (s.role != page.Story || s.isIntroduced())
}

// other takes a token that starts nothing.
func (s *scan) other() {
	t := s.Peek(0)
	s.At++
	switch {
	case t.Is("("):
		s.depth++
	case t.Is(")"):
		s.depth = max(0, s.depth-1)
	case isNoun(t) && !t.Is("permutation"):
		s.noun = t.Text
		s.relink()
	case t.Is("it"):
		s.relink()
	case t.Is("—"):
		s.isLinked, s.isInTail = false, true
	case isFiller(t), s.isInTail && !isInputCue(t):
	default:
		s.left, s.isLinked = append(s.left, t), false
		isPlace := !s.isStrict && t.Is("first", "last") // as in "the first line"
		if isCondition(t) && !isPlace || s.isStrict && t.IsComparison() {
			s.isHedged = true
		}
	}
}

// phrase reads the first in the table that starts here and holds.
func (s *scan) phrase() bool {
	for _, p := range phrases().at(s.Peek(0)) {
		if p.section == "answers" {
			continue
		}
		m, ok := p.match(s.Tokens, s.At)
		if !ok || m.end == s.At {
			continue
		} else if p.section == "values" && m.exprs["B"] != nil && s.Peek(m.end-s.At).Is("digit", "letter") {
			continue // the range counts those
		}
		start, subjects, named, isLinked := s.At, s.subjects, s.named, s.isLinked
		s.At = m.end
		s.lookAhead()
		if p.meaning == "" || s.mayState() && s.apply(p, m) {
			if p.section == "words" && s.isLinked {
				s.noun = "string"
			}
			return true
		}
		s.At, s.subjects, s.named, s.isLinked = start, subjects, named, isLinked
	}
	return false
}
