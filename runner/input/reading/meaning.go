package reading

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
)

func mentionsIt(exprs ...*formula.Expr) bool {
	return slices.ContainsFunc(formula.Apply(formula.OpTuple, exprs...).Names(), func(name *formula.Expr) bool {
		return name.Text == formula.It
	})
}

// forIt tries something for each value that "it" may be, and reports whether that worked for any.
func (s *scan) forIt(isNeeded bool, try func() bool) (ok bool) {
	if !isNeeded {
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

func (s *scan) keepRelation(r *formula.Relation) bool {
	terms := slices.Concat(r.Terms...)
	among := s.topic
	if s.role != page.Input {
		among = s.Values
	}
	if len(r.Signs) > 1 {
		for _, term := range slices.Concat(r.Terms[1 : len(r.Terms)-1]...) {
			s.Adopt(term, among)
		}
	}
	if len(r.Signs) == 2 && r.Signs[0] == "<=" && r.Signs[1] == "<=" && s.areLetters(r.Terms[1][0]) {
		digits := r.Terms[0][0].String() + "-" + r.Terms[2][0].String()
		return len(digits) == 3 && s.keepLetters(formula.General(r.Terms[1]), match{letters: digits}, "")
	}
	return s.forIt(mentionsIt(terms...), func() bool {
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

// areLetters reports whether a name stands for those of a word, as s_i does.
func (s *scan) areLetters(name *formula.Expr) bool {
	found := s.Subjects(name)
	return found != nil && found[0].Beyond > 0 && found[0].Value.IsWord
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

// keepEither keeps that one of some relations holds. With isPremise, the first is the condition for the others.
func (s *scan) keepEither(all []*formula.Relation, isPremise bool) bool {
	var parts, distinct []string
	var letters []rune
	for _, r := range all {
		if last := r.Terms[len(r.Signs)][0]; !isPremise && r.Signs[0] == "=" && len(last.Text) == 1 && r.Terms[0][0].Equal(all[0].Terms[0][0]) {
			letters = append(letters, rune(last.Text[0]))
		}
	}
	if len(letters) == len(all) && s.areLetters(all[0].Terms[0][0]) {
		return s.keepLetters(all[0].Terms[0], match{letters: guess.Alphabet(letters)}, "")
	}
	for i, r := range all {
		constraints, isWhole := s.Constraints(r)
		if !isWhole || constraints == nil {
			return false
		}
		part := strings.Join(constraints, " && ")
		if inner, ok := strings.CutPrefix(part, "distinct("); ok {
			distinct = append(distinct, strings.TrimSuffix(inner, ")"))
		} else if i == 0 && isPremise {
			part = "!(" + part + ")"
		}
		parts = append(parts, part)
	}
	if len(distinct) == len(all) && !isPremise {
		return s.keep("distinct(" + strings.Join(distinct, ", ") + ")")
	}
	return s.keep(strings.Join(parts, " || "))
}

// joined writes 1 <= n and n <= 5 as one chain again.
func joined(constraints []string) (chains []string) {
	for _, c := range constraints {
		left, sign, right, ok := sidesOf(c)
		i := slices.IndexFunc(chains, func(chain string) bool {
			return ok && strings.HasSuffix(chain, " "+left) && !strings.ContainsAny(chain, "|>!") &&
				(strings.HasSuffix(chain, "< "+left) || strings.HasSuffix(chain, "<= "+left))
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

// apply keeps the meaning of a phrase.
func (s *scan) apply(p *phrase, m match) bool {
	if p.section == "graphs" {
		meaning, isOfPaths := p.meaning, strings.HasPrefix(p.meaning, "connected") && !s.has("connected")
		if from, to := m.exprs["A"], m.exprs["B"]; to != nil {
			meaning = fmt.Sprintf("reaches(U, V, %s, %s)", from, to)
		}
		return !s.isSurvey && (!isOfPaths || !s.isDirected) && (m.exprs == nil || s.isDirected) && s.keepOfEdges(meaning)
	}
	if s.isSurvey && s.role != page.Constraints {
		return false // a sentence about a line has told the layout which values are strings
	}
	isLoose := strings.HasPrefix(p.meaning, "letters(") && p.places[0].slot == "" && s.role == page.Input ||
		!strings.Contains(p.meaning, "S") || strings.HasPrefix(p.meaning, "nodes") || strings.HasPrefix(p.meaning, "bst")
	// In "each volume is from 1 to 9", the sentence has its own word for the values of its line.
	isLoose = isLoose || s.role == page.Input && m.exprs["B"] != nil && s.Tokens[0].Is("each") &&
		!slices.ContainsFunc(s.Tokens[:s.At], func(t formula.Token) bool { return t.Kind == formula.Name })
	subjects := s.subjects
	if !s.isLinked && !isLoose {
		return false
	} else if !s.isLinked {
		subjects = []*formula.Expr{formula.Named(formula.It)}
	}
	if p.section == "words" && subjects[0].Op == formula.OpLength && !slices.ContainsFunc(subjects, func(e *formula.Expr) bool { return e.Names() == nil }) {
		subjects = slices.Clone(subjects) // as in "a string of length 5 with only digits"
		for i, subject := range subjects {
			subjects[i] = subject.Names()[0]
		}
	}
	if s.role == page.Story && !s.isStrict && p.section == "values" && !s.Names.IsFunction {
		return false
	}
	for meaning := range strings.SplitSeq(p.meaning, "; ") {
		name, _, _ := strings.Cut(meaning, "(")
		var ok bool
		if special := specials[name]; special != nil {
			ok = special(s, subjects, m, meaning)
		} else if strings.ContainsAny(meaning, "<=>") {
			ok = s.keepTemplate(meaning, subjects, m)
		} else {
			ok = s.forEach(subjects, func(subject formula.Subject) bool {
				if a := m.exprs["A"]; a != nil {
					meaning = strings.Replace(meaning, ", A)", ", "+a.String()+")", 1)
				}
				return s.keep(strings.Replace(meaning, "(S", "("+subject.Text, 1))
			})
		}
		if !ok {
			return false
		}
	}
	return true
}

// forEach reports whether something works for every subject, or for some value where the subject is "it".
func (s *scan) forEach(subjects []*formula.Expr, try func(formula.Subject) bool) bool {
	return s.forIt(mentionsIt(subjects...), func() bool {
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

// keepTemplate reads a meaning as a relation, with the subjects and the slots in the places of its names.
func (s *scan) keepTemplate(meaning string, subjects []*formula.Expr, m match) bool {
	p := &formula.Parser{Tokens: formula.Tokens("$"+meaning, false)}
	template, ok := p.Relation(p.Terms()), true
	if !strings.Contains(meaning, "S") {
		subjects = subjects[:1]
	}
	for _, subject := range subjects {
		r := &formula.Relation{Signs: template.Signs}
		for _, terms := range template.Terms {
			r.Terms = append(r.Terms, []*formula.Expr{terms[0].Replace(func(name *formula.Expr) *formula.Expr {
				switch {
				case name.Text == "S" && name.Args != nil && subject.Op == formula.OpName:
					return &formula.Expr{Op: formula.OpName, Text: subject.Text, Args: name.Args}
				case name.Text == "S":
					return subject
				}
				return cmp.Or(m.exprs[name.Text], name)
			})})
		}
		ok = s.forIt(mentionsIt(slices.Concat(r.Terms...)...), func() bool {
			constraints, isWhole := s.Constraints(r)
			return isWhole && s.keep(joined(constraints)...)
		}) && ok
	}
	return ok
}

// specials are the meanings that depend on what their subject is.
var specials map[string]func(s *scan, subjects []*formula.Expr, m match, meaning string) bool

func init() {
	specials = map[string]func(*scan, []*formula.Expr, match, string) bool{
		"letters": (*scan).keepLetters, "options": (*scan).keepOptions, "distinct": (*scan).keepDistinct,
		"alike": (*scan).keepAlike, "grid": (*scan).keepGrid, "nodes": (*scan).takeNodes, "unpadded": (*scan).keepUnpadded,
		"word": (*scan).keepWord, "answer": (*scan).boundAnswer, "tally": (*scan).keepTally, "coprime": (*scan).keepCoprime, "apart": (*scan).keepApart,
	}
}

func (s *scan) keepWord(subjects []*formula.Expr, _ match, _ string) bool {
	s.noun = "string"
	return s.forEach(subjects, func(subject formula.Subject) bool {
		return subject.Value != nil && (subject.Value.IsWord || s.isSurvey && !mentionsIt(subjects...) && s.keep("word("+subject.Text+")"))
	})
}

func (s *scan) keepLetters(subjects []*formula.Expr, m match, meaning string) bool {
	if _, given, ok := strings.Cut(meaning, `"`); ok {
		m.letters = strings.TrimSuffix(given, `")`)
	}
	return s.forEach(subjects, func(subject formula.Subject) bool {
		v := subject.Value
		switch {
		case v == nil:
			return false
		case v.IsWord:
		case m.letters == "01" && (meaning != "letters(S, L)" || s.Names.IsFunction):
			return s.keep("0 <= " + subject.Text + " <= 1")
		case !s.isSurvey || subject.Beyond <= 0 && !s.has("string", "letter", "consists"):
			return false
		}
		ok := s.keep(fmt.Sprintf(`chars(%s, "%s")`, subject.Text, m.letters))
		if ok && subject.Beyond == 0 && !s.has("consists", "string", "each", "length") && !s.Names.IsFunction {
			s.keep("len(" + subject.Text + ") == 1") // it is a letter, and not made of such
		}
		return ok
	})
}

func (s *scan) keepOptions(subjects []*formula.Expr, m match, _ string) bool {
	return s.forEach(subjects, func(subject formula.Subject) bool {
		isWord := subject.Value != nil && subject.Value.IsWord
		var parts []string
		var numbers []int
		for _, option := range m.options {
			if n, err := strconv.Atoi(option); err == nil {
				numbers = append(numbers, n)
			}
			if isWord {
				option = formula.Quote(option)
			}
			parts = append(parts, subject.Text+" == "+option)
		}
		switch slices.Sort(numbers); {
		case subject.Parts != nil, subject.Beyond > 0, !isWord && len(numbers) < len(parts), len(parts) == 1 && !s.isStrict:
			return false
		case !isWord && len(numbers) > 1 && numbers[len(numbers)-1]-numbers[0] == len(numbers)-1:
			return s.keep(fmt.Sprintf("%d <= %s <= %d", numbers[0], subject.Text, numbers[len(numbers)-1]))
		case !isWord && len(numbers) > 1:
			s.keep(fmt.Sprintf("%d <= %s <= %d", numbers[0], subject.Text, numbers[len(numbers)-1]))
		}
		return s.keep(strings.Join(parts, " || "))
	})
}

func (s *scan) keepDistinct(subjects []*formula.Expr, _ match, _ string) bool {
	var found []formula.Subject
	s.forEach(subjects, func(subject formula.Subject) bool {
		found = append(found, subject)
		return true
	})
	isOfLine := func(other formula.Subject) bool {
		return other.Value != nil && found[0].Value != nil && other.Value.Line == found[0].Value.Line && other.Value.Depth == 1
	}
	if mentionsIt(subjects...) && slices.ContainsFunc(found, func(f formula.Subject) bool { return f.Value != nil && f.Value.Depth > 0 }) {
		found = slices.DeleteFunc(found, func(f formula.Subject) bool { return f.Value == nil || f.Value.Depth == 0 })
	}
	switch {
	case len(found) == 1 && s.Names.IsFunction && found[0].Value != nil && found[0].Value.Depth == 2 && (found[0].Beyond < 0 || s.noun == "pair"):
		name := found[0].Value.Name
		return s.keep(fmt.Sprintf("len(%s[i]) == 2", name), fmt.Sprintf("distinct(%s[i][0], %[1]s[i][1])", name))
	case len(found) > 1 && isOfLine(found[0]) && isOfLine(found[1]) && s.noun == "pair":
		found = []formula.Subject{{Parts: found[:2]}}
	case len(found) == 2 && isOfLine(found[0]) && isOfLine(found[1]) && !s.Names.IsFunction && !mentionsIt(subjects...):
		return s.keep(found[0].Text + " != " + found[1].Text)
	case len(found) > 1 && mentionsIt(subjects...) && found[0].Value != nil && found[0].Value.Depth > 0:
		return false
	}
	constraints := s.Distinct(found)
	return constraints != nil && s.keep(constraints...)
}

func (s *scan) boundAnswer(_ []*formula.Expr, m match, meaning string) bool {
	bound, _ := strconv.ParseFloat(strings.Trim(meaning[len("answer"):], "()"), 64) // unless it is the slot
	if e := m.exprs["A"]; e != nil {
		bound = e.Constant()
	}
	if !(bound >= 1) || s.has("length") {
		return false
	}
	s.maxAnswer = bound
	return true
}

// keepTally says how often a letter is in a word, or in all the rows of a grid.
func (s *scan) keepTally(subjects []*formula.Expr, m match, meaning string) bool {
	sign := strings.Trim(meaning[len("tally"):], "()")
	if m.exprs["A"].Op != formula.OpNumber || len(m.letters) != 1 {
		return false
	}
	return s.forEach([]*formula.Expr{formula.Named(formula.It)}, func(subject formula.Subject) bool {
		count := fmt.Sprintf(`count(%s, "%s")`, subject.Text, m.letters)
		if !subject.Value.IsWord {
			count = fmt.Sprintf("count(%s, %s)", subject.Text, m.letters)
		} else if subject.Value.Depth > 0 {
			count = "sum(" + count + ")"
		}
		return !strings.Contains(s.referee.Layout, "{") && s.keep(fmt.Sprint(count, " ", sign, " ", m.exprs["A"])) ||
			subject.Value.IsWord && subject.Value.Depth == 0 && s.keep(fmt.Sprint(count, " ", sign, " ", m.exprs["A"]))
	})
}

func (s *scan) keepCoprime(subjects []*formula.Expr, _ match, _ string) bool {
	if len(subjects) != 2 {
		return false
	}
	constraints, ok := s.Compare(formula.Comparison{Left: formula.Apply("gcd", subjects...), Sign: "=", Right: formula.Integer(1)})
	return ok && s.keep(constraints...)
}

// keepApart reads "no two are at the same place".
func (s *scan) keepApart(_ []*formula.Expr, m match, _ string) bool {
	s.noun, s.named = "pair", nil
	if s.role != page.Input {
		s.topic = s.Values
	}
	return s.keepDistinct([]*formula.Expr{formula.Named(formula.It)}, m, "")
}

// keepAlike makes the subjects' lengths the same.
func (s *scan) keepAlike(subjects []*formula.Expr, _ match, _ string) bool {
	var constraints []string
	first := ""
	s.forEach(subjects, func(subject formula.Subject) bool {
		if v := subject.Value; v != nil && v.Depth > 0 && !s.Names.IsFunction {
			constraints = append(constraints, fmt.Sprintf("prev(len(%s)) == len(%[1]s)", subject.Text))
		} else if first != "" {
			constraints = append(constraints, fmt.Sprintf("len(%s) == len(%s)", first, subject.Text))
		}
		first = subject.Text
		return true
	})
	return constraints != nil && s.keep(constraints...)
}

// keepGrid reads "an m x n matrix".
func (s *scan) keepGrid(subjects []*formula.Expr, m match, _ string) bool {
	size := m.exprs["A"]
	if size.Op != "*" || !s.Names.IsFunction {
		return false
	}
	return s.forEach(subjects, func(subject formula.Subject) bool {
		if subject.Value == nil || subject.Value.Depth == 0 {
			return false
		}
		ok := true
		for i, side := range size.Args {
			list := subject.Value.Expr()
			list.Args = append([]*formula.Expr(nil), list.Args[:i]...)
			constraints, isSpelt := s.Compare(formula.Comparison{Left: side, Sign: "=", Right: formula.Apply(formula.OpLength, list)})
			ok = isSpelt && s.keep(constraints...) && ok
		}
		return ok
	})
}

// takeNodes makes the number of nodes the subject.
func (s *scan) takeNodes([]*formula.Expr, match, string) bool {
	var lengths []*formula.Expr
	for _, v := range s.Values {
		if v.IsNodes {
			list := v.Expr()
			list.Args = append([]*formula.Expr(nil), list.Args[1:]...)
			lengths = append(lengths, formula.Apply(formula.OpLength, list))
		}
	}
	if lengths != nil {
		s.subjects, s.isLinked = lengths, true
	}
	return lengths != nil
}

func (s *scan) keepUnpadded(subjects []*formula.Expr, _ match, _ string) bool {
	return s.forEach(subjects, func(subject formula.Subject) bool {
		return subject.Value != nil && (!subject.Value.IsWord && subject.Value.Depth == 0 || s.keep(fmt.Sprintf(`matches(%s, "0|[1-9][0-9]*")`, subject.Text)))
	})
}

// keepOfEdges says something of the first pair of values that can be the ends of edges.
func (s *scan) keepOfEdges(meaning string) bool {
	if slices.ContainsFunc(s.Values, func(v *formula.Value) bool { return v.IsNodes }) {
		return meaning == "tree(U, V)"
	}
	found := false
	for i, v := range s.Values {
		var ends [2]string
		switch {
		case v.IsWord:
			continue
		case s.Names.IsFunction && v.Depth == 2:
			ends = [2]string{v.Name + "[i][0]", v.Name + "[i][1]"}
		case v.Depth == 1 && i > 0 && s.Values[i-1].Line == v.Line && s.Values[i-1].Depth == 1 && (i < 2 || s.Values[i-2].Line != v.Line):
			ends = [2]string{s.Values[i-1].Name, v.Name}
		default:
			continue
		}
		constraint := strings.NewReplacer("U, V", ends[0]+", "+ends[1], "U != V", ends[0]+" != "+ends[1], "single", "simple").Replace(meaning)
		if strings.HasPrefix(meaning, "single") && !s.keep(constraint) {
			constraint = "distinct" + strings.TrimPrefix(constraint, "simple")
		}
		found = s.keep(constraint) || s.keepWithNodes(constraint, ends) || found
		if meaning != "tree(U, V)" {
			break
		}
	}
	isParents := func(v *formula.Value) bool {
		return v.Depth == 1 && (strings.Contains(s.referee.Layout, "-1: "+v.Name) || strings.Contains(s.referee.Layout, "-1]")) &&
			s.keep("tree("+v.Name+")")
	}
	return found || meaning == "tree(U, V)" && !s.Names.IsFunction && slices.ContainsFunc(s.Values, isParents)
}

// keepWithNodes bounds the ends by a count, where the statement leaves that to be understood.
func (s *scan) keepWithNodes(constraint string, ends [2]string) bool {
	for _, n := range s.Values {
		if s.isRetry && n.Depth == 0 && !n.IsWord && !strings.Contains(s.referee.Layout, n.Name+": {") {
			return s.keep("1 <= "+ends[0]+" <= "+n.Name, "1 <= "+ends[1]+" <= "+n.Name, constraint) ||
				s.keep("0 <= "+ends[0]+" < "+n.Name, "0 <= "+ends[1]+" < "+n.Name, constraint)
		}
	}
	return false
}
