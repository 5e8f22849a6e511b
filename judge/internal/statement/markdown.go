package statement

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
)

// edit replaces a stretch of the source.
type edit struct {
	text.Index
	with string
}

// Markdown returns the statement as it was written, less its title.
// Figures get the names that they have in the place; a missing one becomes a link.
func (s *Statement) Markdown(place Place) string {
	var edits []edit
	if s.title != nil {
		edits = append(edits, edit{Index: text.NewIndex(0, s.titleEnd())})
	}
	renamed := map[string]string{} // for figures whose address is in a definition
	walk(s.root, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Image:
			address := n.Destination.Value(s.source)
			switch figure, ok := place.Figure(address); {
			case !ok:
				edits = append(edits, edit{Index: text.NewIndex(n.Pos(), n.Pos()+len("!"))})
			case n.Reference != nil:
				renamed[address] = figure.Name
			default:
				edits = append(edits, edit{n.Destination.Index(), figure.Name})
			}
		case *ast.RawHTML:
			parts := n.Value.Indices()
			edits = append(edits, s.editHTML(place, parts[0].Start, parts[len(parts)-1].Stop))
		case *ast.HTMLBlock:
			lines := n.Value.Segments()
			edits = append(edits, s.editHTML(place, lines[0].Start, lines[len(lines)-1].Stop))
		}
	})
	walk(s.root, func(n ast.Node) {
		if n, ok := n.(*ast.LinkReferenceDefinition); ok {
			if name, ok := renamed[n.Destination.Value(s.source)]; ok {
				edits = append(edits, edit{n.Destination.Index(), name})
			}
		}
	})
	if body := strings.Trim(s.edited(edits), "\n"); body != "" {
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

func (s *Statement) editHTML(place Place, start, stop int) edit {
	html := htmlTag().ReplaceAllStringFunc(string(s.source[start:stop]), func(tag string) string {
		address, attribute := imageAddress(tag)
		if attribute == "" {
			return tag
		}
		if figure, ok := place.Figure(address); ok {
			return strings.Replace(tag, attribute, ` src="`+figure.Name+`"`, 1)
		}
		return ""
	})
	return edit{text.NewIndex(start, stop), html}
}

func (s *Statement) edited(edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.Start, b.Start) })
	var b strings.Builder
	done := 0
	for _, e := range edits {
		if e.Start >= done { // or else it lies within the title
			b.Write(s.source[done:e.Start])
			b.WriteString(e.with)
			done = e.Stop
		}
	}
	return b.String() + string(s.source[done:])
}
