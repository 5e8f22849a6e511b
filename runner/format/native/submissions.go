package native

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// submissionFolder is what a folder under submissions/ says of its programs.
type submissionFolder struct {
	label string
	want  problem.Verdict // of some case
	also  problem.Verdict // may occur on further cases
}

var submissionFolders = []submissionFolder{
	{label: "accepted", want: problem.AC},
	{label: "wrong_answer", want: problem.WA},
	{label: "time_limit_exceeded", want: problem.TLE, also: problem.WA},
	{label: "memory_limit_exceeded", want: problem.MLE, also: problem.RE},
	{label: "run_time_error", want: problem.RE, also: problem.MLE},
	{label: "partially_accepted"},
}

func (l *loader) readSubmissions() error {
	dir := l.files.sub(l.home + "/submissions")
	folders, err := dir.Names(".")
	if err != nil {
		return err
	}
	var labels []string
	for _, e := range submissionFolders {
		labels = append(labels, e.label)
	}
	for _, folder := range folders {
		i := slices.IndexFunc(labels, func(label string) bool { return fold(label) == fold(folder) })
		switch {
		case hasExtension(folder, ".md", ".txt"):
		case !dir.HasDir(folder):
			l.warn("loose submission", fmt.Errorf("%q is ignored; move it into a folder such as accepted", dir.Shown(folder)))
		case i < 0:
			l.warn("unknown folder", fmt.Errorf("the folder %q is ignored; %s", dir.Shown(folder), text.Suggest(folder, labels)))
		default:
			if err := l.addSubmissions(dir.sub(folder), submissionFolders[i]); err != nil {
				return err
			}
		}
	}
	return l.readStated()
}

func (l *loader) addSubmissions(dir folder, f submissionFolder) error {
	expected := problem.Expectations{f.expectation(l.p)}
	names, err := dir.Names(".")
	for _, name := range names {
		if !hasExtension(name, ".md", ".txt") {
			l.p.Submissions = append(l.p.Submissions, problem.Submission{Source: *dir.source(name), Label: f.label, Want: f.want, Expected: expected})
		}
	}
	return err
}

func (f submissionFolder) expectation(p *problem.Problem) problem.Expectation {
	if f.want == "" {
		return problem.Expectation{NotPoints: []float64{0, p.Tree().Max}}
	}
	permitted := slices.Compact([]problem.Verdict{problem.AC, f.want, cmp.Or(f.also, f.want)})
	return problem.Expectation{Permitted: permitted, Required: []problem.Verdict{f.want}}
}
