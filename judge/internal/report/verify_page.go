package report

import (
	"html/template"
	"io"
	"path"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/verify"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// VerifyPage is the HTML of verify: one page that needs no other file and no script.
type VerifyPage struct{ problems []problemView }

type problemView struct {
	Name     string
	Fails    bool
	Summary  []string
	Findings []verify.Finding // the worst first
	Table    groupTable
	Cases    []caseRow
}

type caseRow struct {
	Name, Notes string
	Cells       []caseCell // one for each row of the table by groups
}

type caseCell struct {
	Verdict problem.Verdict // "" if the submission did not run
	Message string
	Time    *timed
}

// Add appends one problem's result.
func (page *VerifyPage) Add(p *problem.Problem, result *verify.Result) {
	rows := result.Judged()
	view := problemView{
		Name: lettered(p.Letter, p.ID), Fails: result.Fails(), Summary: countsOf(result),
		Findings: worstFirst(result.Findings), Table: groupTableOf(p, rows),
	}
	if len(p.Cases) > 0 {
		view.Summary = append(view.Summary, Count(len(p.Cases), "case"), limitsText(p.Limits.Time, p.Limits.Memory))
	}
	spare := lists.Set(result.Spare)
	for i, c := range p.Cases {
		line := caseRow{Name: c.Name, Notes: notesOn(c, spare[c.Name])}
		for _, row := range rows {
			r, _ := row.Result(i)
			line.Cells = append(line.Cells, caseCell{r.Verdict, r.Message, timedOf(p, row, i)})
		}
		view.Cases = append(view.Cases, line)
	}
	view.addReuse(rows, len(p.Cases))
	page.problems = append(page.problems, view)
}

// addReuse adds the case that follows the problem's own for a function. It makes many calls, so it has no time.
func (view *problemView) addReuse(rows []verify.Row, i int) {
	line, ran := caseRow{Name: runner.ReuseCase}, false
	for _, row := range rows {
		r, ok := row.Result(i)
		line.Cells, ran = append(line.Cells, caseCell{Verdict: r.Verdict, Message: r.Message}), ran || ok
	}
	if ran {
		view.Cases = append(view.Cases, line)
	}
}

func notesOn(c problem.Case, spare bool) string {
	var notes []string
	if c.Sample {
		notes = append(notes, "sample")
	}
	if c.Group != "" {
		notes = append(notes, strings.Join(c.Groups(), ", "))
	}
	if spare {
		notes = append(notes, "spare")
	}
	return strings.Join(notes, " · ")
}

// Write writes the page.
func (page *VerifyPage) Write(w io.Writer) error {
	folder := func(name string) string { dir, _ := path.Split(name); return dir }
	return writePage(w, "html_verify.tmpl", page.problems, template.FuncMap{"folder": folder, "file": path.Base})
}
