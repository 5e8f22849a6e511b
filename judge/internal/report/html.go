package report

import (
	"embed"
	"html/template"
	"io"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
)

//go:embed html*.tmpl
var pageTemplates embed.FS

// writePage fills one of the templates, which may call the further functions.
func writePage(w io.Writer, name string, data any, further template.FuncMap) error {
	page, err := parsePage(name, further)
	if err != nil {
		return err
	}
	return page.Execute(w, data)
}

func parsePage(name string, further template.FuncMap) (*template.Template, error) {
	return template.New(name).Funcs(template.FuncMap{
		"line": Escape, "lines": escapeLines, "number": number, "count": Count, "outOf": outOf,
		"ms":   func(ms float64) string { return Duration(time.Duration(ms * float64(time.Millisecond))) },
		"kib":  func(kib int64) string { return Size(kib << 10) },
		"half": func(limit float64) string { return number(limit / 2) },
	}).Funcs(further).ParseFS(pageTemplates, name, "html_head.tmpl", "html_submission.tmpl")
}

// HTML writes one page that needs no other file and no script. Unless secrets is
// set, it holds nothing of a secret case but its name, verdict and usage, and nothing of the problem's files.
func HTML(w io.Writer, g *record.Grading, secrets bool) error {
	data := struct {
		*record.Grading
		Rows    []row
		Secrets bool
	}{g, rowsOf(g), secrets}
	return writePage(w, "html.tmpl", data, template.FuncMap{
		"view":     func(c cell) submissionView { return viewOf(c, secrets) },
		"disputed": disputedText, "attention": attentionOf, "summaries": summariesOf, "sides": sidesOf,
		"percent": percent, "mark": markText, "caution": func() string { return similarCaution },
	})
}

func escapeLines(text string) string { return strings.Join(lists.Map(splitLines(text), Escape), "\n") }
