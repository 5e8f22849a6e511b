package main

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

// screenshots has the page that each picture shows, and the size of the window.
var screenshots = map[string]struct{ page, size string }{
	"verify.png":  {"verify.html", "1000,960"},
	"class.png":   {"results.html", "1000,1000"},
	"student.png": {"pages/Park, Cy.html", "1000,860"},
}

// checkPictures compares a picture of a terminal with real output. Of a screenshot it asks only that the page was made.
// -update draws both anew.
func checkPictures(t *testing.T, path, page string, s *shell) {
	for _, m := range regexp.MustCompile(`(?m)^!\[.*\]\((.*)\)$`).FindAllStringSubmatch(page, -1) {
		picture, err := filepath.Abs(filepath.Join(filepath.Dir(path), m[1]))
		s.check(err)
		if filepath.Ext(picture) == ".svg" {
			checkTerminal(t, picture, s)
			continue
		}
		shot := screenshots[filepath.Base(picture)]
		made := filepath.Join(s.dir, shot.page)
		if !strings.Contains(read(t, made), "<table") {
			t.Errorf("%s is no report", shot.page)
		}
		if *update {
			browse(t, made, "--screenshot="+picture, "--window-size="+shot.size, "--hide-scrollbars")
		}
	}
}

// checkTerminal follows the session that a picture shows.
func checkTerminal(t *testing.T, picture string, s *shell) {
	shown := strings.TrimSpace(html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(read(t, picture), "")))
	if !*update {
		s.follow(block{text: shown})
		return
	}
	prompt, _, _ := strings.Cut(shown, "\n")
	output, _ := s.run(strings.TrimPrefix(prompt, "$ ") + " --color always")
	output = regexp.MustCompile(`(~/\.cache/judge/)\S+`).ReplaceAllString(output, "$1…")
	s.check(os.WriteFile(picture, []byte(drawTerminal(prompt+"\n"+output)), 0o644))
}

// styles has the attributes for each escape sequence that the printer uses.
var styles = map[string]string{
	"1":    `font-weight="bold"`,
	"2":    `fill="#8b949e"`,
	"31;1": `fill="#ff7b72" font-weight="bold"`,
	"32;1": `fill="#56d364" font-weight="bold"`,
	"33;1": `fill="#e3b341" font-weight="bold"`,
	"35;1": `fill="#d2a8ff" font-weight="bold"`,
}

func drawTerminal(output string) string {
	const margin, lineHeight, columnWidth = 14, 18, 7.85
	painted := regexp.MustCompile(`\x1b\[([\d;]+)m(.*?)\x1b\[[\d;]+m`)
	var body strings.Builder
	rows, columns := 0, 0
	for line := range strings.Lines(output) {
		line = strings.TrimSuffix(line, "\n")
		rows, columns = rows+1, max(columns, utf8.RuneCountInString(painted.ReplaceAllString(line, "$2")))
		line = painted.ReplaceAllStringFunc(html.EscapeString(line), func(run string) string {
			m := painted.FindStringSubmatch(run)
			return fmt.Sprintf("<tspan %s>%s</tspan>", styles[m[1]], m[2])
		})
		fmt.Fprintf(&body, `<text x="%d" y="%d" xml:space="preserve">%s</text>`+"\n", margin, margin/2+rows*lineHeight, line)
	}
	const frame = `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%d" font-size="13" fill="#e6edf3"
 font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace">
<rect width="100%%" height="100%%" rx="6" fill="#0d1117"/>
%s</svg>
`
	return fmt.Sprintf(frame, float64(columns)*columnWidth+2*margin, rows*lineHeight+margin*3/2, body.String())
}
