package formats

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

var (
	expectedResults = text.Regexp(`(?i)@EXPECTED_RESULTS@:[ \t]*([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)`)
	expectedGrades  = text.Regexp(`@EXPECTED_GRADES@:?((?:[ \t]+[A-Z]+\b)+)`)
)

// tags returns what follows DOMjudge's tag and that of testdata_tools, in any file of a program.
func (r *icpcReader) tags(it confine.Item) (results, grades string, err error) {
	names, err := r.filesOf(it)
	for _, name := range names {
		head, err := problem.File(r.FS, name).Normalised().Head(256 << 10)
		if err != nil {
			return "", "", err
		}
		if m := expectedResults().FindSubmatch(head); m != nil && results == "" {
			results = string(m[1])
		}
		if m := expectedGrades().FindSubmatch(head); m != nil && grades == "" {
			grades = string(m[1])
		}
	}
	return results, grades, err
}

// allowedResults returns the verdicts that @EXPECTED_RESULTS@ lists.
func (r *icpcReader) allowedResults(name, results string) (allowed icpcVerdicts) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(results, ",", " ")) {
		if v := verdictNamed(word); v == "" {
			r.warn("%s: the unknown result %.40q in @EXPECTED_RESULTS@ is ignored", name, word)
		} else if !slices.Contains(allowed, v) {
			allowed = append(allowed, v)
		}
	}
	return allowed
}

// gradeExpectations reads @EXPECTED_GRADES@, which has a verdict for each group under data/secret/.
func (r *icpcReader) gradeExpectations(name, grades string) (all problem.Expectations) {
	var groups []string
	if secret := r.root.child("secret"); secret != nil && r.p.ScoreTree != nil {
		parts, _ := r.parts(secret)
		for _, part := range parts {
			if len(part.cases()) > 0 {
				groups = append(groups, part.name)
			}
		}
	}
	slices.SortFunc(groups, compareNatural)
	unchecked := func(why string) problem.Expectations {
		r.skip("%s: @EXPECTED_GRADES@ is not checked, as %s", name, why)
		return nil
	}
	words := strings.Fields(grades)
	if len(words) > 0 && len(words) != len(groups) {
		return unchecked(fmt.Sprintf("it has %d grades for %d groups", len(words), len(groups)))
	}
	for i, word := range words {
		if verdictNamed(word) == "" {
			return unchecked(fmt.Sprintf("%.40q is no grade", word))
		}
		all = append(all, problem.Expectation{Groups: groups[i : i+1], Overall: icpcVerdicts{verdictNamed(word)}})
	}
	return all
}
