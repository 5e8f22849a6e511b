package problem

import (
	"errors"
	"fmt"
	"slices"

	"example.com/cpjudge/runner/internal/text"
)

// expectation is what a folder under submissions/ says of its programs.
type expectation struct {
	label string
	want  Verdict // of some case
	also  Verdict // may occur on further cases
}

var expectations = []expectation{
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
	for _, e := range expectations {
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
			if err := l.addSubmissions(dir.sub(folder), expectations[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *loader) addSubmissions(dir folder, e expectation) error {
	names, err := dir.list(".")
	format := l.p.Format.(*native)
	for _, name := range names {
		if !hasExtension(name, ".md", ".txt") {
			l.p.Submissions = append(l.p.Submissions, Submission{
				Source: *dir.source(name), Label: e.label, Want: e.want,
				Check: func(outcomes []Outcome, score Score) error { return e.check(format, outcomes, score) },
			})
		}
	}
	return err
}

func (e expectation) check(format *native, outcomes []Outcome, score Score) error {
	if score.Verdict == CE {
		return errors.New("does not compile")
	}
	found := false
	for _, o := range outcomes {
		verdict, _, _ := format.weigh(o)
		found = found || verdict == e.want
		allowed := slices.Contains([]Verdict{AC, SKIP, e.want, e.also}, verdict) || e.want == "" && verdict != JE
		if !allowed {
			return fmt.Errorf("got %s on %s, which %s does not allow", verdict, o.Case, e.label)
		}
	}
	switch {
	case e.want == "" && (score.Points <= 0 || score.Points >= score.Max):
		return fmt.Errorf("scored %.6g of %.6g, but %s needs some of the points and not all", score.Points, score.Max, e.label)
	case e.want != "" && !found:
		return fmt.Errorf("no case gave %s", e.want)
	}
	return nil
}
