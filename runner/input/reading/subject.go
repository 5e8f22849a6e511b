package reading

import (
	"slices"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/formula"
)

// it is the subject of a sentence that names none. It stands for the topic, as far as the latest noun suits that.
func it() []*formula.Expr { return []*formula.Expr{formula.Named(formula.It)} }

func isIt(name *formula.Expr) bool { return name.Text == formula.It }

func mentionsIt(exprs ...*formula.Expr) bool {
	return slices.ContainsFunc(formula.NamesIn(exprs), isIt)
}

func (s *scan) speakOfIt() { s.subjects, s.isLinked = it(), true }

// relink goes back to the topic, unless the subject still stands.
func (s *scan) relink() {
	if !s.isLinked {
		s.speakOfIt()
	}
}

// subject reads the names that the next phrases are about.
func (s *scan) subject() bool {
	first := s.Peek(0)
	terms := s.Terms()
	if terms == nil {
		return false
	}
	isConstant := terms[0].Names() == nil
	switch {
	case s.isCount(terms):
		if s.isStrict && isConstant {
			s.left = append(s.left, first)
		}
		s.speakOfIt()
	case isConstant:
		s.left, s.isLinked = append(s.left, first), false
	case !s.AreIndexes(terms):
		for s.AreIndexes(terms[:1]) { // as in "for each i, s_i is …"
			terms = terms[1:]
		}
		s.setSubjects(formula.General(terms))
	}
	return true
}

// isCount reports whether the terms just read only count what follows, as in "n distinct integers".
func (s *scan) isCount(terms []*formula.Expr) bool {
	i := 0
	for isAdjective(s.Peek(i)) && !s.Peek(i).Is("and", "or", "-") {
		i++
	}
	after := s.Peek(i)
	return len(terms) == 1 && !terms[0].IsItem() && (isNoun(after) || after.Is("line", "lines", "node", "edge"))
}

func (s *scan) setSubjects(terms []*formula.Expr) {
	var values []*formula.Value
	terms = slices.Clone(terms)
	for i, term := range terms {
		if items := formula.General(term.Args); term.Op == formula.OpTuple && len(items) == 1 {
			terms[i] = items[0]
		}
		for _, name := range slices.DeleteFunc(term.Names(), isIt) {
			for _, subject := range s.Subjects(name) {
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

// lookAhead takes the subject from after an adjective, as in "distinct integers a_i" or "a permutation p".
func (s *scan) lookAhead() {
	p := &formula.Parser{Tokens: s.Tokens, At: s.At}
	hasNoun := isNoun(p.Peek(-1))
	for ; isModifier(p.Peek(0)) || isNoun(p.Peek(0)); p.At++ {
		t := p.Peek(0)
		hasNoun = hasNoun || isNoun(t)
		if isNoun(t) && !t.Is("list") {
			s.noun = t.Text
		}
	}
	if !hasNoun {
		return
	}
	p.Accept(":", ",", "in")
	if p.Accept("of") && !isNoun(p.Peek(0)) && !isAdjective(p.Peek(0)) && !s.IsFunction {
		s.relink()
		return
	}
	for isModifier(p.Peek(0)) || isNoun(p.Peek(0)) {
		p.At++
	}
	terms := p.Terms()
	namesValues := terms != nil && terms[0].Names() != nil && !isNoun(p.Peek(0)) && !s.AreIndexes(terms)
	if namesValues && s.Subjects(formula.General(terms)[0]) != nil {
		s.setSubjects(formula.General(terms))
	} else {
		s.relink()
	}
}

// forIt tries something for each value that "it" may be in some expressions, and reports whether that worked for any.
func (s *scan) forIt(exprs []*formula.Expr, try func() bool) (ok bool) {
	if !mentionsIt(exprs...) {
		return try()
	}
	candidates := s.topic
	if s.named != nil && (s.noun == "" || slices.ContainsFunc(s.named, s.suitsNoun)) {
		candidates = s.named
	}
	for _, v := range candidates {
		if s.suitsNoun(v) || s.isSurvey && len(candidates) == 1 {
			s.It = []*formula.Value{v}
			ok = try() || ok
		}
	}
	s.It = nil
	return ok
}

func (s *scan) suitsNoun(v *formula.Value) bool {
	switch s.noun {
	case "string", "letter":
		return v.IsWord
	case "list", "pair":
		return v.Depth > 0 || v.IsWord
	case "value", "real":
		return !v.IsWord || v.IsDigits || len(s.topic) == 1
	}
	return true
}

// forEach reports whether something works for every subject, or for some value where the subject is "it".
func (s *scan) forEach(subjects []*formula.Expr, try func(formula.Subject) bool) bool {
	return s.forIt(subjects, func() bool {
		ok := true
		for _, e := range subjects {
			found := s.Subjects(e)
			ok = ok && found != nil
			for _, subject := range found {
				ok = try(subject) && ok
			}
		}
		return ok
	})
}
