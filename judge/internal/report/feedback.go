package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"html/template"
	"io"
	"strings"
	"unicode"

	"example.com/cpjudge/judge/internal/record"
)

// Feedback saves a page for each contestant. Its template is given nothing of anyone else, so no rank, and
// no total where that depends on the best score. Secrets are shown as in [HTML].
func Feedback(g *record.Grading, secrets bool, save func(contestant string, page func(io.Writer) error) error) error {
	page, err := parsePage("html_feedback.tmpl", template.FuncMap{
		"view":     func(c cell) submissionView { return viewOf(c, secrets) },
		"decision": decisionText,
		"listing":  func(files []record.File) []listedFile { return listingOf(files, nil) },
	})
	if err != nil {
		return err
	}
	for _, r := range rowsOf(g) {
		data := struct {
			Name, ID, Date, Total string
			Cells                 []cell
			Strays                []record.Stray
			Decided               []record.Decision
		}{r.Name, r.ID, g.Date, number(r.Total), r.Cells, r.Strays, r.Decided}
		if r.Unsettled {
			data.Total = notFinal
		}
		if g.HasOptimisation() && !r.isAmbiguous() {
			data.Total = ""
		}
		err = cmp.Or(err, save(r.Name, func(w io.Writer) error { return page.Execute(w, data) }))
	}
	return err
}

// FeedbackFile returns a name that any system takes. Where that has to differ from
// the contestant's, it ends in a hash of theirs, so that no two pages have one name.
func FeedbackFile(name string) string {
	const longest = 50 // letters, of up to four bytes
	letters := []rune(name)
	safe := strings.TrimLeft(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, string(letters[:min(len(letters), longest)])), ".- ")
	if safe == name {
		return name + ".html"
	}
	return fmt.Sprintf("%s_%.6x.html", safe, sha256.Sum256([]byte(name)))
}
