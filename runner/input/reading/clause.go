package reading

import (
	"slices"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/formula"
)

var (
	// fillers ask for nothing.
	fillers = set("is each any it of in for and , . ; : ( ) — - that which with where guaranteed input here always only " +
		"range 上 表 示 于 对 方 法 函 取 可 以 again however correct structure describe denote describes whole linked { } ⇒ either follow assumed consists having exactly then to on at as there this next valid 在 次 ! ' \" ` $ from among query test edge node " +
		"line undirected directed graph forms form weighted rooted binary real * • ・ other")
	// conditions make the rest of a sentence hold only sometimes, or say its opposite.
	conditions = set("if or not no unless except otherwise when whenever some exists exist half either neither first " +
		"last may can might possible possibly example")
	// In the section on the input, a sentence with one of these left over may restrict it.
	cues = set("< <= > >= != ∈ guaranteed distinct no not rising falling permutation tree connected unique uniquely " +
		"always once chronological clockwise counterclockwise alphabetical lexicographical coincide same valid correct exists exist convex bst padding prime acyclic intersect overlap " +
		"multiedge loop reach reachable adjacent sum symmetric digit " + page.Lost)
	// In a story, one with these is about the input. The next say where that part ends.
	introductions = set("having guaranteed")
	questions     = set("return find determine print output compute calculate sort remove delete convert construct reconstruct choose design implement task how what 返 请 找 求 判 执")
	storyCues     = set("guaranteed distinct rising falling permutation bst valid rotated complete perfect balanced " +
		"exactly except alternating symmetric primitive convex 恰 旋")
)

// scan is the reading of one sentence, from left to right.
type scan struct {
	*reader
	*sentence
	*formula.Parser

	subjects []*formula.Expr  // nil if the sentence has none here
	noun     string           // that limits what "it" may be
	isLinked bool             // only fillers have come since the subject
	depth    int              // of brackets
	named    []*formula.Value // the values that the latest subject named
	topicAt  int              // the lines of the input before this token have been the topic
	isInTail bool             // what follows only says what a name means
	isStrict bool             // all of it is about what inputs are valid
	isHedged bool             // it has a condition that was not understood

	left      []formula.Token // that nothing explains
	hasStated bool            // something was understood
	hasFailed bool            // something was understood, but could not be kept
}

// read keeps what a sentence says, and reports whether that is all that it may say of the input.
func (r *reader) read(s *sentence) bool {
	if s.isCut {
		return false
	}
	sc := &scan{reader: r, sentence: s, Parser: &formula.Parser{Tokens: s.tokens}}
	sc.isStrict = s.role == page.Constraints || s.has("guaranteed") || s.has("assumed") && (r.IsFunction || s.role == page.Input)
	r.Indexes = indexesOf(s.tokens)
	if s.has("aside") && (s.role != page.Input || !s.has("guaranteed") && !slices.ContainsFunc(s.tokens, formula.Token.IsComparison)) {
		return true
	} else if s.role == page.Story && !sc.isStrict {
		sc.Tokens = aboutInput(s)
	}
	if s.starts && s.role != page.Input {
		r.topic = r.Values
	}
	sc.subjects, sc.isLinked = []*formula.Expr{formula.Named(formula.It)}, true
	for sc.At < len(sc.Tokens) {
		for _, line := range s.lines {
			if line.at <= sc.At && r.made[line.Line] != nil && line.at >= sc.topicAt {
				r.topic, sc.topicAt = r.made[line.Line], line.at+1
			}
		}
		if sc.conditional() || sc.relation() || sc.phrase() {
			sc.hasStated = true
		} else if !sc.subject() {
			sc.other()
		}
	}
	switch isIn := func(words map[string]bool) func(formula.Token) bool {
		return func(t formula.Token) bool {
			return words[t.Text] && t.Kind != formula.Name && t.Kind != formula.Literal
		}
	}; {
	case sc.isStrict && len(sc.Tokens) > 0:
		return !sc.hasFailed && sc.left == nil && (sc.hasStated || sc.isOfTypes())
	case s.role == page.Story:
		return !slices.ContainsFunc(sc.left, isIn(storyCues)) || !sc.isIntroduced()
	default:
		isPermissive := s.has("may", "can", "might", "allowed") && !s.has("no", "not", "only", "reach", "reached", "get")
		return !sc.hasFailed && (isPermissive || !slices.ContainsFunc(sc.left, isIn(cues)) && !slices.ContainsFunc(sc.left, isLarge) && (sc.left == nil || !s.has("always")))
	}
}

// isLarge reports whether a token is a number that looks like a bound.
func isLarge(t formula.Token) bool { return t.Kind == formula.Number && len(t.Text) > 1 }

// isOfTypes reports whether a sentence of nothing but fillers only says that values are integers, or what a name means.
func (s *scan) isOfTypes() bool {
	isName := func(t formula.Token) bool { return t.Kind == formula.Name }
	return s.has("value", "real", "—") && !s.has("valid", "correct", "among") &&
		!(s.has("in", "from") && len(slices.DeleteFunc(slices.Clone(s.Tokens), func(t formula.Token) bool { return !isName(t) || !s.Knows(t.Text) })) > 1) ||
		!slices.ContainsFunc(s.Tokens, isName) && !s.has("valid", "correct")
}

// indexesOf returns the letters that are subscripts.
func indexesOf(tokens []formula.Token) (letters []string) {
	for p := (&formula.Parser{Tokens: tokens}); p.At < len(tokens); p.At++ {
		isSubscript := p.Peek(-1).Is("_") || p.Peek(-1).Is("{") && p.Peek(-2).Is("_") && p.Peek(1).Is("}")
		if t := p.Peek(0); isSubscript && t.Kind == formula.Name && len(t.Text) == 1 && t.Text >= "a" {
			letters = append(letters, t.Text)
		}
	}
	return letters
}

func (s *scan) isIntroduced() bool {
	return s.isStrict || s.has("having") || len(s.text) > 5 && s.text[:5] == "Given"
}

// aboutInput returns the part of a sentence of the story that comes before its question.
func aboutInput(s *sentence) []formula.Token {
	end := slices.IndexFunc(s.tokens, func(t formula.Token) bool { return t.Kind == formula.Word && questions[t.Text] })
	if end < 0 {
		return s.tokens
	}
	return s.tokens[:end]
}

// mayState reports whether what is found here is said of every input.
func (s *scan) mayState() bool {
	return !s.isHedged && (s.role != page.Story || s.isIntroduced())
}

// readRelation reads one, whose first terms may be left to the subject.
func (s *scan) readRelation() *formula.Relation {
	start := s.At
	terms := s.subjects
	isImplied := s.Peek(0).IsComparison()
	if !isImplied {
		terms = s.Terms()
	}
	var r *formula.Relation
	if terms != nil && (!isImplied || s.isLinked) {
		r = s.Relation(terms)
	}
	// In "at most 5 letters" or "at least one city", the bound is not the subject's.
	next := s.Peek(0)
	isCounting := next.Kind == formula.Word && !fillers[next.Text] && !conditions[next.Text] && next.Text != "long" ||
		slices.ContainsFunc([]string{"edge", "node", "of", "line", "query", "test", "valid", "correct"}, next.Is)
	hasOptions := (next.Is("or") || next.Is(",")) && s.Peek(1).Kind >= formula.Number && s.Peek(1).Kind != formula.Sign &&
		!s.Peek(2).IsComparison()
	if r == nil || hasOptions && r.Signs[len(r.Signs)-1] == "=" && !s.Names.IsOfIndexes(r) || isCounting && (isImplied || !s.Peek(-1).IsMarked && !s.Peek(-1).Is("]") && next.Text < "~") {
		s.At = start
		return nil
	}
	return r
}

// alternatives reads relations with "or" between them.
func (s *scan) alternatives() (all []*formula.Relation) {
	for start := s.At; ; {
		r := s.readRelation()
		if r == nil {
			s.At = start
			return all
		}
		all, start = append(all, r), s.At
		if s.Accept(","); !s.Accept("or") {
			s.At = start
			return all
		}
	}
}

// conditional reads "if A, then B".
func (s *scan) conditional() bool {
	start := s.At
	if !s.isStrict {
		return false
	}
	var premise *formula.Relation
	var conclusions []*formula.Relation
	hasIf := s.Accept("if", "when")
	isBracketed := hasIf && s.Accept("(")
	first := s.alternatives()
	if isBracketed {
		s.Accept(")")
	}
	s.Accept(",")
	switch {
	case len(first) == 1 && (hasIf || s.Accept("⇒")):
		if premise = first[0]; s.Names.IsOfIndexes(premise) {
			return true
		}
		s.Accept("then")
		s.Accept("either")
		conclusions = s.alternatives()
	case first != nil && !hasIf && (s.Accept("if", "when") || s.acceptForEach()):
		premise, conclusions = s.readRelation(), first
	}
	if premise == nil || conclusions == nil || s.Names.IsOfIndexes(premise) || s.Peek(0).Is("and") || s.Peek(0).Is("or") {
		s.isHedged = s.isHedged || premise != nil && !s.Names.IsOfIndexes(premise)
		s.At = start
		return false
	}
	s.hasFailed = !s.keepEither(append([]*formula.Relation{premise}, conclusions...), true) || s.hasFailed
	s.isHedged = true
	return true
}

// acceptForEach takes "for each i such that".
func (s *scan) acceptForEach() bool {
	found := s.Peek(0).Is("for") && s.Peek(2).Kind == formula.Name && s.Peek(3).Is("where")
	if found {
		s.At += 4
	}
	return found
}

func (s *scan) relation() bool {
	start := s.At
	all := s.alternatives()
	if all == nil {
		return false
	}
	r := all[0]
	isEquation := !slices.ContainsFunc(r.Signs, func(sign string) bool { return sign != "=" })
	isRange := len(r.Signs) > 1 && !isEquation
	isDefinition := isEquation && s.Names.IsFunction && (r.Terms[len(r.Terms)-1][0].Op == formula.OpTuple || s.role == page.Story)
	switch {
	case s.Names.IsOfIndexes(r) && len(all) == 1:
		for isEquation && (s.Accept(",", formula.Dots) || s.Peek(-1).Kind == formula.Sign && !s.Peek(1).IsComparison() && s.Expr() != nil) {
		}
		return true
	case s.role == page.Story && isDefinition:
		s.define(r)
	case s.role == page.Story && !s.isStrict:
	case s.isHedged && (s.isStrict || !isRange && s.depth == 0), isEquation && !s.isStrict && s.depth == 0:
		if !isEquation || s.isStrict {
			s.left = append(s.left, s.Tokens[start:s.At]...)
		}
	case len(all) > 1:
		s.hasFailed = !s.keepEither(all, false) || s.hasFailed
	default:
		s.hasFailed = !s.keepRelation(r) || s.hasFailed
	}
	if len(r.Signs) == 1 && r.Terms[0][0].Names() != nil && s.depth == 0 {
		s.setSubjects(formula.General(r.Terms[0]))
	}
	return true
}

// subject reads the names that the next phrases are about.
func (s *scan) subject() bool {
	start := s.At
	terms := s.Terms()
	if terms == nil {
		return false
	}
	after := s.afterAdjectives()
	isCount := len(terms) == 1 && after.Kind == formula.Word && (nouns[after.Text] || isLine(after) || after.Is("node") || after.Is("edge"))
	switch {
	case isCount && (terms[0].Op != formula.OpName || terms[0].Args == nil):
		if s.isStrict && terms[0].Names() == nil {
			s.left = append(s.left, s.Tokens[start])
		}
		s.subjects, s.isLinked = []*formula.Expr{formula.Named(formula.It)}, true
	case terms[0].Names() == nil:
		s.left, s.isLinked = append(s.left, s.Tokens[start]), false
	case s.Names.AreIndexes(terms):
	default:
		s.setSubjects(formula.General(terms))
	}
	return true
}

func (s *scan) afterAdjectives() formula.Token {
	i := 0
	for s.Peek(i).Kind == formula.Word && adjectives[s.Peek(i).Text] && !s.Peek(i).Is("and") && !s.Peek(i).Is("or") {
		i++
	}
	return s.Peek(i)
}

func (s *scan) setSubjects(terms []*formula.Expr) {
	var values []*formula.Value
	terms = slices.Clone(terms)
	for i, term := range terms {
		if items := formula.General(term.Args); term.Op == formula.OpTuple && len(items) == 1 {
			terms[i] = items[0]
		}
		for _, name := range term.Names() {
			if name.Text == formula.It {
				continue
			}
			for _, subject := range s.Names.Subjects(name) {
				if subject.Value != nil {
					values = append(values, subject.Value)
				}
			}
		}
	}
	s.subjects, s.isLinked = terms, true
	if !mentionsIt(terms...) {
		s.named = values
	}
	if values != nil && s.role != page.Input {
		s.topic = values
	}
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
	case t.Kind == formula.Word && nouns[t.Text] && !t.Is("permutation"):
		if s.noun = t.Text; !s.isLinked {
			s.subjects, s.isLinked = []*formula.Expr{formula.Named(formula.It)}, true
		}
	case t.Is("it") && !s.isLinked:
		s.subjects, s.isLinked = []*formula.Expr{formula.Named(formula.It)}, true
	case t.Kind != formula.Literal && fillers[t.Text]:
		s.isLinked, s.isInTail = s.isLinked && !t.Is("—"), s.isInTail || t.Is("—")
	case s.isInTail && !cues[t.Text]:
	default:
		s.left, s.isLinked = append(s.left, t), false
		s.isHedged = s.isHedged || t.Kind == formula.Word && conditions[t.Text] && (s.isStrict || !t.Is("first") && !t.Is("last")) ||
			s.isStrict && t.IsComparison()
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
		}
		if after := s.Peek(m.end - s.At); p.section == "values" && m.exprs["B"] != nil && (after.Is("digit") || after.Is("letter")) {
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

// lookAhead takes the subject from after an adjective, as in "distinct integers a_i" or "a permutation p".
func (s *scan) lookAhead() {
	p := &formula.Parser{Tokens: s.Tokens, At: s.At}
	hasNoun := nouns[p.Peek(-1).Text]
	for t := p.Peek(0); t.Kind == formula.Word && (adjectives[t.Text] && len(t.Text) > 3 || nouns[t.Text]); t = p.Peek(0) {
		hasNoun = hasNoun || nouns[t.Text]
		if p.At++; nouns[t.Text] && !t.Is("list") {
			s.noun = t.Text
		}
	}
	if !hasNoun {
		return
	}
	p.Accept(":", ",", "in")
	if p.Accept("of") && !nouns[p.Peek(0).Text] && !adjectives[p.Peek(0).Text] && !s.Names.IsFunction {
		p.At = len(p.Tokens)
	}
	for p.Peek(0).Kind == formula.Word && (nouns[p.Peek(0).Text] || adjectives[p.Peek(0).Text] && len(p.Peek(0).Text) > 3) {
		p.At++
	}
	terms := p.Terms()
	isCount := nouns[p.Peek(0).Text] && p.Peek(0).Kind == formula.Word
	if terms != nil && terms[0].Names() != nil && !isCount && !s.Names.AreIndexes(terms) && s.Names.Subjects(formula.General(terms)[0]) != nil {
		s.setSubjects(formula.General(terms))
	} else if !s.isLinked {
		s.subjects, s.isLinked = []*formula.Expr{formula.Named(formula.It)}, true
	}
}
