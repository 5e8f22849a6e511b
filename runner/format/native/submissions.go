package native

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/files/tomlfile"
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
		case filename.HasExtension(folder, ".md", ".txt"):
		case !dir.HasDir(folder):
			l.warn("%q is ignored; move it into a folder such as accepted", dir.Shown(folder))
		case i < 0:
			l.warn("the folder %q is ignored; %s", dir.Shown(folder), text.Suggest(folder, labels))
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
		if !filename.HasExtension(name, ".md", ".txt") {
			s := problem.Submission{Source: *dir.source(name), Label: f.label, Want: f.want, Expected: expected}
			l.p.Submissions = append(l.p.Submissions, s)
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

// scoreRange is one score, or the least and the most.
type scoreRange []float64

func (r *scoreRange) UnmarshalTOML(v any) error {
	const wanted = "a number without quotes, or [least, most]"
	list, ok := v.([]any)
	if !ok {
		list = []any{v, v}
	}
	for _, item := range list {
		switch x := item.(type) {
		case int64:
			*r = append(*r, float64(x))
		case float64:
			*r = append(*r, x)
		default:
			return tomlfile.WrongType(wanted, item)
		}
	}
	if len(*r) != 2 {
		return tomlfile.WrongType(wanted, v)
	}
	return nil
}

func (r scoreRange) isSound() bool {
	return problem.IsScore(r[0]) && problem.IsScore(r[1]) && r[0] <= r[1]
}

// readStated adds the [problem.ID.submission.NAME] tables to what the submissions' folders expect.
func (l *loader) readStated() error {
	tables, err := l.spec.Submission.Entries()
	if err != nil {
		return err
	}
	for _, table := range tables {
		stated, err := l.stated(table)
		if err != nil {
			return err
		}
		s, err := l.submissionNamed(table)
		if err != nil {
			return err
		} else if s != nil {
			s.Expected = append(problem.Expectations{stated}, s.Expected...) // first, as it says more than a folder
		}
	}
	return nil
}

func (l *loader) stated(table tomlfile.Value) (e problem.Expectation, err error) {
	var keys struct {
		Score  scoreRange `toml:"score"`
		Solves *literals  `toml:"solves"`
	}
	if err := table.Decode(&keys); err != nil {
		return e, err
	}
	e.Points = keys.Score
	switch {
	case keys.Score == nil && keys.Solves == nil:
		return e, table.Errorf("states nothing; give it score or solves")
	case keys.Score != nil && !keys.Score.isSound():
		return e, table.Get("score").Errorf("no score is in that range; give a number, or the least and then the most")
	case keys.Solves == nil:
		return e, nil
	case l.p.Scoring != problem.Points || len(l.p.Groups) == 0:
		return e, table.Get("solves").Errorf(`the problem has no groups that score; ` +
			`give it some, with scoring = "points", or remove this key`)
	}
	for _, given := range *keys.Solves {
		name, err := l.groupName(string(given))
		if err != nil {
			return e, blame(table.Get("solves"), err)
		}
		e.Solves = append(e.Solves, name)
	}
	e.Solves = l.p.WithNeeds(e.Solves...) // those cannot be solved without them
	for _, g := range l.p.Groups {
		if g.Points > 0 && !slices.Contains(e.Solves, g.Name) {
			e.Fails = append(e.Fails, g.Name)
		}
	}
	return e, nil
}

// submissionNamed finds a submission by its file's name, with or without the folder and the extension.
// One that is missing gets only a warning, so that a set may be handed out without its submissions.
func (l *loader) submissionNamed(table tomlfile.Value) (*problem.Submission, error) {
	wanted := strings.ToLower(confine.Under(".", table.Name()))
	var names []string
	var exact, byStem []int
	for i, s := range l.p.Submissions {
		name := path.Join(path.Base(path.Dir(s.Source.Name)), path.Base(s.Source.Name))
		names = append(names, name)
		full := "/" + strings.ToLower(s.Source.Name)
		if strings.HasSuffix(full, "/"+wanted) {
			exact = append(exact, i)
		} else if strings.HasSuffix(strings.TrimSuffix(full, path.Ext(full)), "/"+wanted) {
			byStem = append(byStem, i)
		}
	}
	found := exact
	if len(found) == 0 {
		found = byStem
	}
	switch len(found) {
	case 0:
		l.warnAt(table, "there is no such file in the folders of %s; %s",
			l.files.Shown(l.home+"/submissions"), text.Suggest(wanted, names))
		return nil, nil
	case 1:
		return &l.p.Submissions[found[0]], nil
	}
	return nil, table.Errorf("both %q and %q could be meant; write one of those", names[found[0]], names[found[1]])
}
