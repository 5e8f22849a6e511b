package reading

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/formula"
)

// apply keeps the meaning of a phrase.
func (s *scan) apply(p *phrase, m match) bool {
	switch {
	case p.section == "graphs":
		return s.applyToGraph(p.meaning, m)
	case s.isSurvey && s.role != page.Constraints: // a sentence about a line has told the layout which are strings
		return false
	case p.section == "values" && s.role == page.Story && !s.isStrict && !s.IsFunction:
		return false
	case !s.isLinked && m.exprs["S"] == nil && !s.standsAlone(p, m):
		return false
	}
	subjects := s.subjects
	if own := m.exprs["S"]; own != nil {
		subjects = []*formula.Expr{own}
	} else if !s.isLinked {
		subjects = it()
	}
	if p.section == "words" {
		subjects = withoutLengths(subjects)
	}
	for meaning := range strings.SplitSeq(p.meaning, "; ") {
		if !s.keepMeaning(meaning, subjects, m) {
			return false
		}
	}
	return true
}

// standsAlone reports whether a phrase needs no subject just before it.
func (s *scan) standsAlone(p *phrase, m match) bool {
	switch name, _, _ := strings.Cut(p.meaning, "("); {
	case name == "nodes", name == "bst", !strings.Contains(p.meaning, "S"):
		return true
	case s.role != page.Input:
		return false
	case name == "letters":
		return p.places[0].slot == ""
	}
	// In "each volume is from 1 to 9", the sentence has its own word for the values of its line.
	return m.exprs["B"] != nil && s.Tokens[0].Is("each") && !hasNames(s.Tokens[:s.At])
}

// withoutLengths gives the rest of "a string of length 5 with only digits" back to the string.
func withoutLengths(subjects []*formula.Expr) (words []*formula.Expr) {
	for _, subject := range subjects {
		if subjects[0].Op != formula.OpLength || subject.Names() == nil {
			return subjects
		}
		words = append(words, subject.Names()[0])
	}
	return words
}

// keepMeaning keeps one constraint of a meaning. Those that a description has no word for depend on their subject.
func (s *scan) keepMeaning(meaning string, subjects []*formula.Expr, m match) bool {
	name, argument, _ := strings.Cut(strings.TrimSuffix(meaning, ")"), "(")
	switch name {
	case "word":
		return s.keepWord(subjects)
	case "letters":
		return s.keepLetters(subjects, m.letters, s.IsFunction)
	case "bits":
		return s.keepLetters(subjects, "01", true)
	case "unpadded":
		return s.keepUnpadded(subjects)
	case "alike":
		return s.keepAlike(subjects)
	case "tally":
		return s.keepTally(it(), m.letters, argument, cmp.Or(m.exprs["A"], formula.Integer(1)))
	case "some":
		return s.expectSome(m.exprs["A"], argument)
	case "starts", "ends":
		return s.keepEnd(subjects, name == "starts", m.options, m.letters)
	case "bookends":
		return len(m.options) == 2 && s.keepEnd(subjects, true, m.options[:1], "") &&
			s.keepEnd(subjects, false, m.options[1:], "")
	case "options":
		return s.keepOptions(subjects, m.options)
	case "distinct":
		return s.keepDistinct(subjects)
	case "apart":
		return s.keepApart()
	case "coprime":
		return s.keepCoprime(subjects)
	case "measures":
		return s.keepMeasure(subjects, m.exprs["A"])
	case "grid":
		return s.keepGrid(subjects, m.exprs["A"])
	case "nodes":
		return s.speakOfNodes(m.exprs["A"])
	case "answer":
		return s.boundAnswer(cmp.Or(m.exprs["A"], &formula.Expr{Op: formula.OpNumber, Text: argument}))
	}
	if strings.ContainsAny(meaning, "<=>") {
		return s.keepTemplate(meaning, subjects, m)
	} else if a := m.exprs["A"]; a != nil {
		meaning = strings.Replace(meaning, ", A)", ", "+a.String()+")", 1)
	}
	return s.forEach(subjects, func(subject formula.Subject) bool {
		return s.keep(strings.Replace(meaning, "(S", "("+subject.Text, 1))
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
		fill := func(name *formula.Expr) *formula.Expr {
			if name.Text != "S" {
				return cmp.Or(m.exprs[name.Text], name)
			} else if name.Args != nil && subject.Op == formula.OpName {
				return &formula.Expr{Op: formula.OpName, Text: subject.Text, Args: name.Args}
			}
			return subject
		}
		r := &formula.Relation{Signs: template.Signs}
		for _, terms := range template.Terms {
			r.Terms = append(r.Terms, []*formula.Expr{terms[0].Replace(fill)})
		}
		ok = s.forIt(slices.Concat(r.Terms...), func() bool {
			constraints, isWhole := s.Constraints(r)
			return isWhole && s.keep(joined(constraints)...)
		}) && ok
	}
	return ok
}

func (s *scan) keepOptions(subjects []*formula.Expr, options []string) bool {
	var numbers []int
	for _, option := range options {
		if n, err := strconv.Atoi(option); err == nil {
			numbers = append(numbers, n)
		}
	}
	return s.forEach(subjects, func(subject formula.Subject) bool {
		isWord := subject.IsWord()
		switch {
		case subject.Parts != nil, subject.Beyond > 0, len(options) == 1 && !s.isStrict:
			return false
		case !isWord && len(numbers) < len(options):
			return false
		case !isWord && len(numbers) > 1:
			least, most := slices.Min(numbers), slices.Max(numbers)
			ok := s.keep(fmt.Sprintf("%d <= %s <= %d", least, subject.Text, most))
			if most-least == len(numbers)-1 {
				return ok
			}
		}
		var parts []string
		for _, option := range options {
			if isWord {
				option = formula.Quote(option)
			}
			parts = append(parts, subject.Text+" == "+option)
		}
		return s.keep(strings.Join(parts, " || "))
	})
}

func (s *scan) keepDistinct(subjects []*formula.Expr) bool {
	var found []formula.Subject
	s.forEach(subjects, func(subject formula.Subject) bool {
		found = append(found, subject)
		return true
	})
	isList := func(f formula.Subject) bool { return f.Depth() > 0 }
	areLists := mentionsIt(subjects...) && slices.ContainsFunc(found, isList)
	if areLists {
		found = slices.DeleteFunc(found, func(f formula.Subject) bool { return !isList(f) })
	}
	areSideBySide := len(found) > 1 && found[0].Depth() == 1 && found[1].Depth() == 1 &&
		found[0].Value.Line == found[1].Value.Line
	switch {
	case len(found) == 1 && s.IsFunction && found[0].Depth() == 2 && (found[0].Beyond < 0 || s.noun == "pair"):
		row := found[0].Value.Name + "[i]"
		return s.keep("len("+row+") == 2", "distinct("+row+"[0], "+row+"[1])")
	case areLists && len(found) > 2 && !strings.EqualFold(found[0].Value.Base, "x"): // it does not say which two
		return false
	case areSideBySide && s.noun == "pair":
		found = []formula.Subject{{Parts: found[:2]}}
	case areSideBySide && len(found) == 2 && !s.IsFunction && !areLists:
		return s.keep(found[0].Text + " != " + found[1].Text)
	case areLists && len(found) > 1: // it does not say which
		return false
	}
	constraints := s.Distinct(found)
	// Of a function's grid, a description can only say that of each row.
	isByRow := s.IsFunction && len(found) == 1 && strings.HasSuffix(found[0].Text, "[j]")
	return constraints != nil && s.keep(constraints...) && !isByRow
}

// keepApart reads "no two are at the same place".
func (s *scan) keepApart() bool {
	s.noun, s.named = "pair", nil
	if s.role != page.Input {
		s.topic = s.Values
	}
	return s.keepDistinct(it())
}

func (s *scan) keepCoprime(subjects []*formula.Expr) bool {
	return len(subjects) == 2 && s.keepEqual(formula.Apply("gcd", subjects...), formula.Integer(1))
}

func (s *scan) keepEqual(left, right *formula.Expr) bool {
	constraints, ok := s.Compare(formula.Comparison{Left: left, Sign: "=", Right: right})
	return ok && s.keep(constraints...)
}

// keepMeasure reads "the length of s is n". Of any other subject, that would only say what it stands for.
func (s *scan) keepMeasure(subjects []*formula.Expr, size *formula.Expr) bool {
	if !s.Peek(0).Is("", ".", ",") {
		return false
	}
	return !slices.ContainsFunc(subjects, func(subject *formula.Expr) bool {
		if subject.Op != formula.OpLength || mentionsIt(subject) {
			return true
		}
		isLaidOut := strings.Contains(s.referee.Layout, fmt.Sprintf("%s[%s]", subject.Args[0], size))
		return !isLaidOut && !s.keepEqual(subject, size)
	})
}

// keepGrid reads "an m x n matrix".
func (s *scan) keepGrid(subjects []*formula.Expr, size *formula.Expr) bool {
	if size.Op != "*" || !s.IsFunction {
		return false
	}
	return s.forEach(subjects, func(subject formula.Subject) bool {
		if subject.Depth() == 0 {
			return false
		}
		hasRows := s.keepEqual(size.Args[0], subject.Value.Length(0))
		return s.keepEqual(size.Args[1], subject.Value.Length(1)) && hasRows
	})
}

// speakOfNodes makes the number of nodes the subject: that of the tree named, or else of each.
func (s *scan) speakOfNodes(tree *formula.Expr) bool {
	var lengths []*formula.Expr
	for _, v := range s.Values {
		if v.IsNodes && (tree == nil || tree.Text == v.Name) {
			lengths = append(lengths, v.Length(v.Depth-1))
		}
	}
	if lengths != nil {
		s.subjects, s.isLinked = lengths, true
	}
	return lengths != nil
}

func (s *scan) boundAnswer(bound *formula.Expr) bool {
	ok := bound.Constant() >= 1 && !s.has("length")
	if ok {
		s.maxAnswer = bound.Constant()
	}
	return ok
}
