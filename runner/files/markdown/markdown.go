// Package markdown parses the Markdown of statements, which has tables, footnotes and formulas.
package markdown

import (
	"bytes"
	"io"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/util"

	"example.com/cpjudge/runner/files/text"
)

var frontMatter = text.Regexp(`(?s)\A(---[ \t]*\n(#[^\n]*\n)*[\w-]+:.*?\n(---|\.\.\.)|` +
	`\+\+\+[ \t]*\n.*?\n\+\+\+)[ \t]*(\n|\z)`)

// WithoutFrontMatter drops the keys that a site's generator puts before a document.
func WithoutFrontMatter(source string) string { return frontMatter().ReplaceAllString(source, "") }

// Parse reads Markdown whose lines end in LF.
func Parse(source []byte) ast.Node {
	// The tree holds only positions, so it fits the source as well as the masked copy.
	return parse(maskBars(source),
		extension.NewTableParser(), extension.NewStrikethroughParser(), extension.NewFootnoteParser())
}

func parse(source []byte, extensions ...parser.Extension) ast.Node {
	const first = 1 // before every parser of goldmark's own
	return parser.New(
		parser.WithExtensions(extensions...),
		parser.WithBlockParsers(util.Prioritized[parser.BlockParser](displayParser{}, first)),
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](formulaParser{}, first)),
	).Parse(source)
}

// HTML converts a document, and puts each formula's TeX in a <var>. It keeps raw HTML, so it is not for display.
// A table stays text: its short rows would be filled out, which takes time in the square of its size.
func HTML(source []byte) ([]byte, error) {
	asVar := html.NodeRendererFunc(renderFormula)
	var out bytes.Buffer
	err := html.New(
		html.WithUnsafe(),
		html.WithNodeRenderer(formulaKind, asVar), html.WithNodeRenderer(displayKind, asVar),
	).Render(&out, source, parse(source))
	return out.Bytes(), err
}

func renderFormula(w io.Writer, source []byte, n ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
	var tex []byte
	switch n := n.(type) {
	case *Formula:
		tex = n.Lines.Bytes(source)
	case *Display:
		tex = n.Lines.Bytes(source)
	}
	if !entering {
		return ast.WalkContinue, nil
	}
	_, err := io.WriteString(w, "<var>"+string(bytes.ReplaceAll(tex, []byte("<"), []byte("&lt;")))+"</var>")
	return ast.WalkContinue, err
}
