package decisions

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/files/text"
)

// Question is something that the download leaves open, with the lines that would settle it.
type Question struct {
	Text    string
	Choices []string
	// Otherwise is the last choice, which stays last where the questions of several students are joined.
	Otherwise string
}

// CountLine returns the line for a [Count].
func CountLine(contestant, problem, path string) string {
	return fmt.Sprintf("count.%s.%s = %s", quote(contestant), key(problem), quote(path))
}

// MarkLine returns the line for a [Mark], which is an error until it is filled in.
func MarkLine(contestant, problem string) string {
	return fmt.Sprintf(`mark.%s.%s = { points = 0, reason = "" }`, quote(contestant), key(problem))
}

// IgnoreLine returns the line for an [Ignored].
func IgnoreLine(path string) string { return fmt.Sprintf("ignore.%s = true", quote(path)) }

// SameLine returns the line for a [Same].
func SameLine(contestant string, others ...string) string {
	quoted := lists.Map(others, quote)
	start := "same." + quote(contestant) + " = "
	switch len(others) {
	case 0:
		return WithComment(start+`""`, "a student of their own")
	case 1:
		return start + quoted[0]
	}
	return WithComment(start+"["+strings.Join(quoted, ", ")+"]", "they worked together")
}

// WithComment returns a line with a remark after it.
func WithComment(line, remark string) string { return line + "  # " + escape(remark) }

// FolderLines returns both lines for a [Folder].
func FolderLines(path string) []string {
	return []string{
		fmt.Sprintf("folder.%s = %q", quote(path), student),
		fmt.Sprintf("folder.%s = %q", quote(path), section),
	}
}

var bareKey = text.Regexp(`^[\w-]+$`)

func key(name string) string {
	if bareKey().MatchString(name) {
		return name
	}
	return quote(name)
}

func quote(name string) string {
	return `"` + escape(strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(name)) + `"`
}

// escape keeps a student's text from starting a line of its own, or from hiding in an editor.
func escape(name string) string {
	var b strings.Builder
	for _, r := range name {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, `\U%08X`, r)
		}
	}
	return b.String()
}

const preamble = `# Decisions for judge grade. To answer a question, take the "# " off the line that you choose.
# Keep this file for the next download. You may write lines of your own, of these kinds:
#
#   count, a contestant and a problem: the file that counts, or "" for none
#   mark, a contestant and a problem: { points = 70, reason = "why" }
#   ignore, and a file or folder: true
#   same, and a contestant: the other name of that person, or a list of partners
#   folder, and a folder: "section" if it holds students' folders, or else "student"
`

// Join makes one of the questions that have the same text.
func Join(questions []Question) []Question {
	byText, texts := lists.Group(questions, func(q Question) string { return q.Text })
	return lists.Map(texts, func(text string) Question {
		choices := slices.Concat(lists.Map(byText[text], func(q Question) []string { return q.Choices })...)
		return Question{text, lists.Unique(choices), byText[text][0].Otherwise}
	})
}

// Ask returns a file with the questions that it lacks added as comments, and how many those are. old may be empty.
func Ask(old []byte, questions []Question) (file []byte, added int) {
	has := map[string]bool{}
	for line := range strings.Lines(string(text.Clean(old))) {
		has[strings.Trim(line, "# \t\r\n")] = true
	}
	var b strings.Builder
	if len(old) == 0 {
		b.WriteString(preamble)
	}
	for _, q := range questions {
		choices := q.Choices
		if q.Otherwise != "" {
			choices = append(slices.Clip(choices), q.Otherwise)
		}
		if lists.Every(choices, func(choice string) bool { return has[choice] }) {
			continue
		}
		added++
		fmt.Fprintf(&b, "\n## %s.\n", escape(q.Text))
		for _, choice := range choices {
			fmt.Fprintf(&b, "# %s\n", choice)
		}
	}
	if b.Len() == 0 {
		return old, 0
	} else if !utf8.Valid(old) { // as Notepad's UTF-16 is not
		old = text.Clean(old)
	}
	tail := b.String()
	if slices.Contains(old, '\r') {
		tail = strings.ReplaceAll(tail, "\n", "\r\n")
	}
	return slices.Concat(old, []byte(tail)), added
}
