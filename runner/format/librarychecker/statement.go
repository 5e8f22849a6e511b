package librarychecker

import (
	"fmt"
	"io"
	"strings"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

var (
	otherLanguage = text.Regexp(`(?s)@\{lang\.ja\}.*?(@\{lang\.(?:en|end)\}|\z)`)
	placeholder   = text.Regexp(`@\{(\w+)\.([^{}\s]+)\}`)
)

// readStatement fills in task.md, which is a template, as the site does for its English page.
func (r *reader) readStatement() error {
	template, params := r.Optional("task.md"), r.info.Params
	if template == nil {
		return nil
	}
	r.P.Statement = func() (io.ReadCloser, error) {
		content, err := template.Normalised().Head(page.MaxBytes + 1)
		if err != nil {
			return nil, err
		}
		english := string(content)
		if strings.Contains(english, "@{lang.en}") {
			english = otherLanguage().ReplaceAllString(english, "$1")
		}
		return problem.Text(placeholder().ReplaceAllStringFunc(english, func(found string) string {
			switch m := placeholder().FindStringSubmatch(found); {
			case m[1] == "keyword":
				return strings.ToUpper(m[2][:1]) + m[2][1:]
			case m[1] == "param" && params[m[2]] != nil:
				return fmt.Sprint(params[m[2]])
			}
			return ""
		}))()
	}
	return nil
}
