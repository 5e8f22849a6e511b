package formats

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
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
		return languageRank(c.language) - 100
	}
	return languageRank(c.language)
}

func (r *icpcReader) readSubmissions() error {
	rules, err := r.readRules()
	if err != nil {
		return err
	}
	folders, err := r.List("submissions")
	if err != nil {
		return err
	}
	var correct []candidate
	for _, folder := range slices.DeleteFunc(folders, isDashed) {
		if !folder.IsDir && folder.Path != rulesFile {
			r.warn("%s is left out: a submission belongs in a folder such as submissions/accepted/", folder.Path)
		}
		if !folder.IsDir {
			continue
		}
		items, err := r.List(folder.Path)
		if err != nil {
			return err
		}
		for _, it := range slices.DeleteFunc(items, isDashed) {
			c, err := r.readSubmission(it, rules)
			if err != nil {
				return err
			}
			if c != nil && c.language != "" && (c.model || c.Want == problem.AC) { // outputs can make no answer
				correct = append(correct, *c)
			}
		}
	}
	if len(correct) > 0 {
		best := slices.MinFunc(correct, func(a, b candidate) int { return cmp.Compare(a.rank(), b.rank()) })
		r.p.Reference = &best.Source
	}
	return nil
}

// readSubmission returns nil, after a warning, for what is to be left out.
func (r *icpcReader) readSubmission(it confine.Item, rules []rule) (*candidate, error) {
	language, err := r.language(it)
	if err != nil {
		return nil, err
	}
	folder := path.Base(path.Dir(it.Path))
	c := &candidate{}
	c.Source = problem.Source{FS: r.programs, Path: it.Path, Name: it.Path}
	var demands []demand
	var overridden bool
	for _, one := range rules {
		if one.match(strings.TrimPrefix(it.Path, "submissions/")) {
			if one.Language != "" {
				language = stated(toolchain.BuiltIn().Canonical(one.Language))
			}
			c.Source.Entry = cmp.Or(one.Entrypoint, c.Source.Entry)
			c.model = c.model || bool(one.Model)
			demands = append(demands, one.demands...)
			overridden = overridden || one.glob == folder
		}
	}
	mayBeOutputs := r.p.IsOutputOnly() && (it.IsDir || filename.IsZip(it.Path))
	if language.name == "" && !mayBeOutputs || path.Ext(it.Path) == ".disabled" {
		r.warn("%s is no source, so it is left out", it.Path)
		return nil, nil
	}
	c.language, c.Source.Language = language.name, language.override()

	results, grades, err := r.tags(it)
	if err != nil {
		return nil, err
	}
	tagged := r.allowedResults(it.Path, results)
	all, partial := problem.Expectations(nil), folder == "partially_accepted" && r.scoring()
	byFolder, known := folderDemands[folder]
	switch v := verdictNamed(folder); {
	case len(tagged) > 0:
		all, partial = problem.Expectations{{Overall: tagged, Timed: slices.Equal(tagged, icpcVerdicts{problem.AC})}}, false
	case overridden:
		partial = false
	case v == problem.CE, known && r.legacy && v != "":
		all = problem.Expectations{{Overall: icpcVerdicts{v}, Timed: v == problem.AC}}
	case known:
		all = byFolder.expectations()
	case !partial && len(demands) == 0 && grades == "":
		r.warn("%s is left out: nothing says what is expected of the folder %s", it.Path, folder)
		return nil, nil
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
	c.Submission = r.addSubmission(&c.Source, folder, all, icpcAlso)
	return c, nil
}

// partialExpectation is what the folder partially_accepted stands for.
func (r *icpcReader) partialExpectation() problem.Expectation {
	if !r.graded {
		return problem.Expectation{NotPoints: []float64{0, r.p.ScoreTree.Max}}
	}
	low, best := r.root.bounds()
	if r.config.minimises() {
		best = low
	}
	return problem.Expectation{Overall: icpcVerdicts{problem.AC}, NotPoints: []float64{best}}
}
