package statement

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"example.com/cpjudge/runner/files/text"
)

// Markdown returns the statement as it was written, less its title.
// Figures get the names that they have in the place; a missing one becomes a link.
func (s *Statement) Markdown(place Place) string {
	var edits []text.Splice
	edit := func(start, end int, with string) {
		edits = append(edits, text.Splice{Start: start, End: end, Text: with})
	}
	editHTML := func(start, end int) { edit(start, end, withFigures(string(s.source[start:end]), place)) }
	if s.title != nil {
		edit(0, s.titleEnd(), "") // any edits within it are then left out
	}
	renamed := map[string]string{} // for figures whose address is in a definition
	walk(s.root, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Image:
			address := n.Destination.Value(s.source)
			switch figure, ok := place.Figure(address); {
			case !ok:
				edit(n.Pos(), n.Pos()+len("!"), "")
			case n.Reference != nil:
				renamed[address] = figure.Name
			default:
				edit(n.Destination.Index().Start, n.Destination.Index().Stop, figure.Name)
			}
		case *ast.RawHTML:
			parts := n.Value.Indices()
			editHTML(parts[0].Start, parts[len(parts)-1].Stop)
		case *ast.HTMLBlock:
			lines := n.Value.Segments()
			editHTML(lines[0].Start, lines[len(lines)-1].Stop)
		}
	})
	walk(s.root, func(n ast.Node) {
		if n, ok := n.(*ast.LinkReferenceDefinition); ok {
			if name, ok := renamed[n.Destination.Value(s.source)]; ok {
				edit(n.Destination.Index().Start, n.Destination.Index().Stop, name)
			}
		}
	})
	if body := strings.Trim(text.Spliced(string(s.source), edits), "\n"); body != "" {
		return body + "\n"
	}
	return ""
}

// titleEnd returns where the title's last line ends.
func (s *Statement) titleEnd() int {
	lines := 1
	if s.title.HeadingKind == ast.HeadingKindSetext {
		lines += len(s.title.Source())
	}
	rest := string(s.source[s.title.Pos():])
	for range lines {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return len(s.source) - len(rest)
}

// withFigures gives the pictures in some HTML their names in the place, and drops those that are missing.
func withFigures(html string, place Place) string {
	return htmlTag().ReplaceAllStringFunc(html, func(tag string) string {
		address, attribute := imageAddress(tag)
		if attribute == "" {
			return tag
		}
		if figure, ok := place.Figure(address); ok {
			return strings.Replace(tag, attribute, ` src="`+figure.Name+`"`, 1)
		}
		return ""
	})
}
