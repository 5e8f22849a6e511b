package problem

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/cpjudge/runner/files/text"
)

// submissionFolder is what a folder under submissions/ says of its programs.
type submissionFolder struct {
	label string
	want  Verdict // of some case
	also  Verdict // may occur on further cases
}

var submissionFolders = []submissionFolder{
	{label: "accepted", want: AC},
	{label: "wrong_answer", want: WA},
	{label: "time_limit_exceeded", want: TLE, also: WA},
	{label: "memory_limit_exceeded", want: MLE, also: RE},
	{label: "run_time_error", want: RE, also: MLE},
	{label: "partially_accepted"},
}

func (l *loader) readSubmissions() error {
	dir := l.files.sub(l.home + "/submissions")
	folders, err := dir.list(".")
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
		case !dir.isDir(folder):
			l.warn(fmt.Errorf("%q is ignored; move it into a folder such as accepted", dir.shown(folder)))
		case i < 0:
			l.warn(fmt.Errorf("the folder %q is ignored; %s", dir.shown(folder), text.Suggest(folder, labels)))
		default:
			if err := l.addSubmissions(dir.sub(folder), submissionFolders[i]); err != nil {
				return err
			}
		}
	}
	if err := l.readStated(); err != nil {
		return err
	}
	l.setChecks()
	return nil
}

func (l *loader) addSubmissions(dir folder, f submissionFolder) error {
	expected := Expectations{f.expectation(l.p)}
	names, err := dir.list(".")
	for _, name := range names {
		if !hasExtension(name, ".md", ".txt") {
			l.p.Submissions = append(l.p.Submissions, Submission{Source: *dir.source(name), Label: f.label, Want: f.want, Expected: expected})
		}
	}
	return err
}

func (l *loader) setChecks() {
	if len(l.p.Submissions) == 0 {
		return
	}
	evaluator := NewEvaluator(l.p)
	for i, s := range l.p.Submissions {
		l.p.Submissions[i].Check = func(outcomes []Outcome, score Score) error {
			weighed := make([]Outcome, len(outcomes)) // a client may pass on what its own checker said
			for i, o := range outcomes {
				weighed[i] = evaluator.Weigh(o)
			}
			return s.Expected.Check(weighed, score)
		}
	}
}

func (f submissionFolder) expectation(p *Problem) Expectation {
	if f.want == "" {
		return Expectation{NotPoints: []float64{0, p.scoreTree().Max}}
	}
	permitted := slices.Compact([]Verdict{AC, f.want, cmp.Or(f.also, f.want)})
	return Expectation{Permitted: permitted, Required: []Verdict{f.want}}
}
