// Package statement reads a statement in Markdown, with tables, footnotes and
// formulas, and writes it for another place: as LaTeX, or as Markdown again.
package statement

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"example.com/cpjudge/runner/files/markdown"
)

// Statement is parsed Markdown.
type Statement struct {
	source []byte
	root   ast.Node
	title  *ast.Heading // nil if it starts with none
}

// Figure is a picture that lies beside the written statement.
type Figure struct {
	Name          string
	Width, Height int // in pixels; 0 if they are not known
}

// Place is where a statement is written to.
type Place interface {
	// Figure brings the picture at an address there. If it cannot, it warns and returns false.
	Figure(address string) (Figure, bool)
	Warn(format string, args ...any)
}

// Parse reads Markdown whose lines end in LF. It drops all that a reader would not be shown.
func Parse(source string) *Statement {
	s := parse(markdown.WithoutFrontMatter(source))
	if bare := s.withoutComments(); bare != string(s.source) {
		s = parse(bare)
	}
	// A footnote that goes may hold the only use of another.
	const maxRounds = 16
	for range maxRounds {
		bare := s.withoutUnused()
		if bare == string(s.source) {
			break
		}
		s = parse(bare)
	}
	return s
}

func parse(source string) *Statement {
	s := &Statement{source: []byte(strings.TrimRight(source, "\n") + "\n")}
	s.root = markdown.Parse(s.source)
	s.title = findTitle(s.root)
	return s
}

// findTitle returns the heading that opens the document, unless it is only the first of several sections.
func findTitle(root ast.Node) (title *ast.Heading) {
	for n := range root.Children() {
		if heading, ok := n.(*ast.Heading); ok && heading.Level == 1 {
			if n != root.FirstChild() {
				return nil
			}
			title = heading
		}
	}
	return title
}

// Title returns the plain text of the heading that names the problem, or "".
func (s *Statement) Title() string {
	if s.title == nil {
		return ""
	}
	return s.plainText(s.title)
}

func (s *Statement) plainText(root ast.Node) string {
	var b strings.Builder
	walk(root, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Text:
			b.WriteString(n.Value.Value(s.source))
			if n.SoftLineBreak() {
				b.WriteByte(' ')
			}
		case *ast.CodeSpan:
			b.WriteString(n.Value.Value(s.source))
		case *markdown.Formula:
			b.WriteString(n.Lines.Str(s.source))
		}
	})
	return strings.TrimSpace(b.String())
}

// walk visits n and all below it, in the order of the source.
func walk(n ast.Node, visit func(ast.Node)) {
	visit(n)
	for child := range n.Children() {
		walk(child, visit)
	}
}
