package icpc

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// candidate is a submission, with what ranks it as the reference.
type candidate struct {
	problem.Submission
	language string
	model    bool
}

// rank prefers a model solution, and then goes by the language.
func (c candidate) rank() int {
	if c.model {
		return read.LanguageRank(c.language) - 100
	}
	return read.LanguageRank(c.language)
}

func (r *reader) readSubmissions() error {
	rules, err := r.readRules()
	if err != nil {
		return err
	}
	var correct []candidate
	for _, folder := range slices.DeleteFunc(r.Items("submissions"), isDashed) {
		if !folder.IsDir && folder.Path != rulesFile {
			r.Warn("%s is left out: a submission belongs in a folder such as submissions/accepted/", folder.Path)
		}
		if !folder.IsDir {
			continue
		}
		for _, it := range slices.DeleteFunc(r.Items(folder.Path), isDashed) {
			c := r.readSubmission(it, rules)
			if c != nil && c.language != "" && (c.model || c.Want == problem.AC) { // outputs can make no answer
				correct = append(correct, *c)
			}
		}
	}
	if len(correct) > 0 {
		best := slices.MinFunc(correct, func(a, b candidate) int { return cmp.Compare(a.rank(), b.rank()) })
		r.P.Reference = &best.Source
	}
	return nil
}

// readSubmission returns nil, after a warning, for what is to be left out.
func (r *reader) readSubmission(it confine.Item, rules []rule) *candidate {
	language, err := r.Language(it)
	r.Fail(err)
	folder := path.Base(path.Dir(it.Path))
	c := &candidate{}
	c.Source = problem.Source{FS: r.programs, Path: it.Path, Name: it.Path}
	var demands []demand
	var overridden bool
	for _, one := range rules {
		if one.match(strings.TrimPrefix(it.Path, "submissions/")) {
			if one.Language != "" {
				language = read.Stated(toolchain.BuiltIn().Canonical(one.Language))
			}
			c.Source.Entry = cmp.Or(one.Entrypoint, c.Source.Entry)
			c.model = c.model || bool(one.Model)
			demands = append(demands, one.demands...)
			overridden = overridden || one.glob == folder
		}
	}
	mayBeOutputs := r.P.IsOutputOnly() && (it.IsDir || filename.IsZip(it.Path))
	if language.ID == "" && !mayBeOutputs || path.Ext(it.Path) == ".disabled" {
		r.Warn("%s is no source, so it is left out", it.Path)
		return nil
	}
	c.language, c.Source.Language = language.ID, language.Override

	results, grades := r.tags(it)
	tagged := r.allowedResults(it.Path, results)
	all, partial := problem.Expectations(nil), folder == "partially_accepted" && r.scoring()
	byFolder, known := folderDemands[folder]
	switch v := verdictNamed(folder); {
	case len(tagged) > 0:
		all, partial = problem.Expectations{{Overall: tagged, Timed: slices.Equal(tagged, verdicts{problem.AC})}}, false
	case overridden:
		partial = false
	case v == problem.CE, known && r.legacy && v != "":
		all = problem.Expectations{{Overall: verdicts{v}, Timed: v == problem.AC}}
	case known:
		all = byFolder.expectations()
	case !partial && len(demands) == 0 && grades == "":
		r.Warn("%s is left out: nothing says what is expected of the folder %s", it.Path, folder)
		return nil
	}
	for _, d := range demands {
		all = append(all, d.expectations()...)
		partial = partial && len(d.Score) == 0
	}
	if partial {
		all = append(all, r.partialExpectation())
	}
	if folder != "accepted" { // there the tag means nothing
		all = append(all, r.gradeExpectations(it.Path, grades)...)
	}
	c.Submission = r.AddSubmission(&c.Source, folder, all, also)
	return c
}

// partialExpectation is what the folder partially_accepted stands for.
func (r *reader) partialExpectation() problem.Expectation {
	if !r.graded {
		return problem.Expectation{NotPoints: []float64{0, r.P.ScoreTree.Max}}
	}
	low, best := r.root.bounds()
	if r.config.minimises() {
		best = low
	}
	return problem.Expectation{Overall: verdicts{problem.AC}, NotPoints: []float64{best}}
}

var (
	expectedResults = text.Regexp(`(?i)@EXPECTED_RESULTS@:[ \t]*([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)`)
	expectedGrades  = text.Regexp(`@EXPECTED_GRADES@:?((?:[ \t]+[A-Z]+\b)+)`)
)

// tags returns what follows DOMjudge's tag and that of testdata_tools, in any file of a program.
func (r *reader) tags(it confine.Item) (results, grades string) {
	names, err := r.FilesOf(it)
	r.Fail(err)
	for _, name := range names {
		head, err := problem.File(r.FS, name).Normalised().Head(256 << 10)
		r.Fail(err)
		if m := expectedResults().FindSubmatch(head); m != nil && results == "" {
			results = string(m[1])
		}
		if m := expectedGrades().FindSubmatch(head); m != nil && grades == "" {
			grades = string(m[1])
		}
	}
	return results, grades
}

// allowedResults returns the verdicts that @EXPECTED_RESULTS@ lists.
func (r *reader) allowedResults(name, results string) (allowed verdicts) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(results, ",", " ")) {
		if v := verdictNamed(word); v == "" {
			r.Warn("%s: the unknown result %.40q in @EXPECTED_RESULTS@ is ignored", name, word)
		} else if !slices.Contains(allowed, v) {
			allowed = append(allowed, v)
		}
	}
	return allowed
}

// gradeExpectations reads @EXPECTED_GRADES@, which has a verdict for each group under data/secret/.
func (r *reader) gradeExpectations(name, grades string) (all problem.Expectations) {
	var groups []string
	if secret := r.root.child("secret"); secret != nil && r.P.ScoreTree != nil {
		parts, _ := r.parts(secret)
		for _, part := range parts {
			if len(part.cases()) > 0 {
				groups = append(groups, part.name)
			}
		}
	}
	slices.SortFunc(groups, read.CompareNatural)
	unchecked := func(why string) problem.Expectations {
		r.Skip("%s: @EXPECTED_GRADES@ is not checked, as %s", name, why)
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
		all = append(all, problem.Expectation{Groups: groups[i : i+1], Overall: verdicts{verdictNamed(word)}})
	}
	return all
}
