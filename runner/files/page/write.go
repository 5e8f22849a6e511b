package page

import (
	"cmp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// marked finds a formula or a literal, or else a sign that Markdown would take for a mark.
var marked = text.Regexp("\\$[^$]+\\$|`[^`]+`|[\\\\*_<\\[#|~&!]|(?m:^[-+>=])")

func escaped(s string) string {
	return marked().ReplaceAllStringFunc(dollars().ReplaceAllString(s, "$$"), func(found string) string {
		switch {
		case len(found) == 1:
			return `\` + found
		case found[0] == '$':
			return "$" + strings.Trim(found, "$ \n") + "$"
		}
		return found
	})
}

var dollars = text.Regexp(`\${2,}`)

// Markdown writes the statement out again, without the samples that it has found. Parse reads the same from that.
func (p *Page) Markdown() string {
	var out strings.Builder
	if p.Title != "" {
		out.WriteString("# " + escaped(p.Title) + "\n\n")
	}
	for _, s := range p.Sections {
		blocks := slices.DeleteFunc(slices.Clone(s.Blocks), func(b Block) bool {
			return strings.TrimSpace(b.Text) == "" || len(b.Text) > maxProse || b.Text == p.Title
		})
		if len(blocks) == 0 {
			continue
		} else if s.Role == Examples {
			out.WriteString("## Example\n\n")
		} else {
			out.WriteString("## " + escaped(cmp.Or(s.Heading, "Statement")) + "\n\n")
		}
		for _, b := range blocks {
			out.WriteString(b.markdown() + "\n\n")
		}
	}
	return strings.TrimRight(out.String(), "\n") + "\n"
}

func (b Block) markdown() string {
	switch {
	case b.Kind == Verbatim && strings.Count(b.Text, "$") > 1:
		return "> " + strings.ReplaceAll(escaped(strings.TrimSpace(b.Text)), "\n", "\n>\n> ")
	case b.Kind == Verbatim:
		fence := "```"
		for strings.Contains(b.Text, fence) {
			fence += fence
		}
		return fence + "\n" + cleanData(b.Text) + fence
	case b.Kind == Heading:
		return "### " + escaped(b.Text)
	case b.Kind == Item:
		return "- " + escaped(strings.ReplaceAll(b.Text, "\n", " "))
	}
	return escaped(strings.TrimSpace(b.Text))
}
