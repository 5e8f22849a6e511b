package reading

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
)

// relation reads one, or several with "or" between them, and keeps what that says.
func (s *scan) relation() bool {
	start := s.At
	all := s.alternatives()
	if all == nil {
		return false
	}
	r := all[0]
	isEquation := !slices.ContainsFunc(r.Signs, func(sign string) bool { return sign != "=" })
	isRange := len(r.Signs) > 1 && !isEquation
	switch {
	case s.IsOfIndexes(r) && len(all) == 1:
		if isEquation {
			s.skipIndexes()
		}
		return true
	case s.some != "" && len(all) == 1:
		s.hasFailed = !s.keepSome(r, s.some) || !s.Peek(0).Is("", ".") || s.hasFailed // the rest may narrow it
		s.some = ""
	case s.isStrict && !s.isHedged && len(all) == 1 && startsWith(s.Tokens[s.At:], []string{"for", "some"}):
		s.At += 2
		s.hasFailed = !s.keepSome(r, ">=") || s.hasFailed
	case s.role == page.Story && isEquation && s.IsFunction:
		s.define(r)
	case s.role == page.Story && !s.isStrict:
	case isEquation && !s.isStrict && s.depth == 0: // it only explains a value
	case s.isHedged && (s.isStrict || !isRange && s.depth == 0):
		s.left = append(s.left, s.Tokens[start:s.At]...)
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

// skipIndexes passes over the rest of "i = 1, 2, …, n".
func (s *scan) skipIndexes() {
	for {
		mayBeItem := s.Peek(-1).Kind == formula.Sign && !s.Peek(1).IsComparison()
		if !s.Accept(",", formula.Dots) && (!mayBeItem || s.Expr() == nil) {
			return
		}
	}
}

func (s *scan) alternatives() (all []*formula.Relation) {
	end := s.At
	for r := s.readRelation(); r != nil; r = s.readRelation() {
		all, end = append(all, r), s.At
		s.Accept(",")
		if !s.Accept("or") {
			break
		}
	}
	s.At = end
	return all
}

// readRelation reads one, whose first terms may be left to the subject.
func (s *scan) readRelation() *formula.Relation {
	start, terms := s.At, s.subjects
	isImplied := s.Peek(0).IsComparison()
	if !isImplied {
		terms = s.Terms()
	}
	if terms != nil && (!isImplied || s.isLinked && start > 0) {
		r := s.Relation(terms)
		if r != nil && !s.hasOptions(r) && !s.countsNoun(isImplied) {
			return r
		}
	}
	s.At = start
	return nil
}

// hasOptions reports whether an equation goes on as in "x = 1 or 2", which is a phrase.
func (s *scan) hasOptions(r *formula.Relation) bool {
	kind := s.Peek(1).Kind
	isOption := s.Peek(0).Is("or", ",") && (kind == formula.Number || kind == formula.Literal)
	return isOption && !s.Peek(2).IsComparison() && r.Signs[len(r.Signs)-1] == "=" && !s.IsOfIndexes(r)
}

// countsNoun reports whether the bound just read is not the subject's, as in "at most 5 letters".
func (s *scan) countsNoun(isImplied bool) bool {
	last, next := s.Peek(-1), s.Peek(0)
	isThing := next.Kind == formula.Word && !isFiller(next) && !isCondition(next) && !next.Is("long") ||
		next.Is("edge", "node", "of", "line", "query", "test", "valid", "correct")
	if isImplied {
		return isThing || next.IsName()
	}
	return isThing && !last.IsMarked && !last.Is("]") && !next.IsChinese()
}

// conditional reads "if A, then B", and "B if A".
func (s *scan) conditional() bool {
	if !s.isStrict {
		return false
	}
	start := s.At
	hasIf := s.Accept("if", "when")
	isBracketed := hasIf && s.Accept("(")
	first := s.alternatives()
	if isBracketed {
		s.Accept(")")
	}
	s.Accept(",")
	var premise *formula.Relation
	var conclusions []*formula.Relation
	switch {
	case len(first) == 1 && (hasIf || s.Accept("⇒")):
		premise = first[0]
		if s.IsOfIndexes(premise) {
			return true
		}
		s.Accept("then")
		s.Accept("either")
		conclusions = s.alternatives()
	case first != nil && !hasIf && (s.Accept("if", "when") || s.acceptForEach()):
		premise, conclusions = s.readRelation(), first
	}
	hasPremise := premise != nil && !s.IsOfIndexes(premise)
	s.isHedged = s.isHedged || hasPremise
	if !hasPremise || conclusions == nil || s.Peek(0).Is("and", "or") {
		s.At = start
		return false
	}
	s.hasFailed = !s.keepEither(slices.Insert(conclusions, 0, premise), true) || s.hasFailed
	return true
}

// acceptForEach takes "for each i such that".
func (s *scan) acceptForEach() bool {
	found := s.Peek(0).Is("for") && s.Peek(2).IsName() && s.Peek(3).Is("where")
	if found {
		s.At += 4
	}
	return found
}

// define takes only the names from an equation in the story.
func (s *scan) define(r *formula.Relation) {
	if len(r.Signs) != 1 {
		return
	}
	name, meaning := r.Terms[0][0], r.Terms[1][0]
	if meaning.Op == formula.OpTuple && name.Args != nil {
		s.keepRelation(r)
	} else if meaning.Op == formula.OpLength {
		s.Define(name, meaning)
	}
}

func (s *scan) keepRelation(r *formula.Relation) bool {
	among := s.Values
	if s.role == page.Input {
		among = s.topic
	}
	for _, term := range slices.Concat(r.Terms[1:len(r.Signs)]...) {
		s.Adopt(term, among)
		s.keepRowsAlike(term)
	}
	if slices.Equal(r.Signs, []string{"<=", "<="}) && s.areLetters(r.Terms[1][0]) {
		digits := r.Terms[0][0].String() + "-" + r.Terms[2][0].String()
		return len(digits) == len("0-9") && s.keepLetters(formula.General(r.Terms[1]), digits, true)
	}
	return s.forIt(slices.Concat(r.Terms...), func() bool {
		constraints, isWhole := s.Constraints(r)
		if s.keep(joined(constraints)...) {
			return isWhole
		}
		for _, c := range constraints {
			s.keep(c)
		}
		return false
	})
}

// keepRowsAlike takes a bound on grid[0].length to mean that the other rows are as long.
func (s *scan) keepRowsAlike(term *formula.Expr) {
	if term.Op != formula.OpLength || !s.IsFunction {
		return
	}
	if row := term.Args[0]; row.Op == formula.OpName && len(row.Args) == 1 && row.Args[0].Text == "0" {
		s.keep(formula.OfOneLength(row.Text + "[i]"))
	}
}

// areLetters reports whether a name stands for those of a word, as s_i does.
func (s *scan) areLetters(name *formula.Expr) bool {
	found := s.Subjects(name)
	return found != nil && found[0].Beyond > 0 && found[0].Value.IsWord
}

// keepEither keeps that one of some relations holds. With hasPremise, the first is the condition for the others.
func (s *scan) keepEither(all []*formula.Relation, hasPremise bool) bool {
	subjects := all[0].Terms[0]
	if letters := lettersEqualTo(subjects[0], all); letters != nil && !hasPremise && s.areLetters(subjects[0]) {
		return s.keepLetters(subjects, guess.Alphabet(letters), true)
	}
	var parts, distinct []string
	for i, r := range all {
		constraints, isWhole := s.Constraints(r)
		if !isWhole || constraints == nil {
			return false
		}
		part := strings.Join(constraints, " && ")
		if inner, ok := strings.CutPrefix(part, "distinct("); ok {
			distinct = append(distinct, strings.TrimSuffix(inner, ")"))
		} else if i == 0 && hasPremise {
			part = "!(" + part + ")"
		}
		parts = append(parts, part)
	}
	if len(distinct) == len(all) && !hasPremise { // as in "x_i != x_j or y_i != y_j"
		return s.keep("distinct(" + strings.Join(distinct, ", ") + ")")
	}
	return s.keep(strings.Join(parts, " || "))
}

// lettersEqualTo returns nil unless each relation says that the subject is some letter.
func lettersEqualTo(subject *formula.Expr, all []*formula.Relation) (letters []rune) {
	for _, r := range all {
		last := r.Terms[len(r.Signs)][0]
		if r.Signs[0] != "=" || len(last.Text) != 1 || !r.Terms[0][0].Equal(subject) {
			return nil
		}
		letters = append(letters, rune(last.Text[0]))
	}
	return letters
}

// joined writes 1 <= n and n <= 5 as one chain again.
func joined(constraints []string) (chains []string) {
	for _, c := range constraints {
		left, sign, right, ok := sidesOf(c)
		i := slices.IndexFunc(chains, func(chain string) bool {
			leadsUp := strings.HasSuffix(chain, "< "+left) || strings.HasSuffix(chain, "<= "+left)
			return ok && leadsUp && !strings.ContainsAny(chain, "|>!")
		})
		if i >= 0 {
			chains[i] += sign + right
		} else {
			chains = append(chains, c)
		}
	}
	return chains
}

func sidesOf(constraint string) (left, sign, right string, ok bool) {
	for _, sign := range []string{" <= ", " < "} {
		if left, right, ok := strings.Cut(constraint, sign); ok && !strings.ContainsAny(constraint, `|"`) {
			return left, sign, right, true
		}
	}
	return "", "", "", false
}
