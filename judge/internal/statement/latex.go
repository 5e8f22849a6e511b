package statement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extra "github.com/yuin/goldmark/v2/extension/ast"

	"example.com/cpjudge/runner/files/markdown"
)

const (
	maxDepth = 4 // of lists and quotes, in LaTeX
	maxNamed = 8 // things in one warning
)

// writer turns the tree into the part of LaTeX that the ICPC format asks every judge to show.
type writer struct {
	*Statement
	strings.Builder
	place   Place
	depth   int            // of lists and quotes
	columns int            // of the table that is being written, or 0
	notes   map[string]int // each footnote's number
	// These gather what one warning each will name.
	tags, commands, characters examples
}

// examples are the first few things of a kind.
type examples []string

func (e *examples) add(one string) {
	if len(*e) < maxNamed && !slices.Contains(*e, one) {
		*e = append(*e, one)
	}
}

func (e *examples) report(place Place, what string) {
	if len(*e) > 0 {
		place.Warn("%s: %s", what, strings.Join(*e, " "))
	}
}

// LaTeX returns the statement as Kattis's class problemset takes it, under the given title.
func (s *Statement) LaTeX(title string, place Place) string {
	w := &writer{Statement: s, place: place, notes: map[string]int{}}
	w.WriteString(`\problemname{`)
	w.text(title)
	w.WriteString("}\n")
	if !strings.HasSuffix(w.String(), "{"+title+"}\n") { // Kattis lists the problem under this
		w.WriteString("%% plainproblemname: " + strings.Join(strings.Fields(title), " ") + "\n")
	}
	w.endParagraph()
	w.blocks(s.root)
	w.tags.report(place, "the statement has HTML that LaTeX shows as text")
	w.commands.report(place, "the statement has TeX that is in no $formula$, and so is shown as text")
	w.characters.report(place, "the statement has characters that TeX's fonts may lack")
	return strings.TrimRight(w.String(), "\n") + "\n"
}

func (w *writer) blocks(parent ast.Node) {
	for n := range parent.Children() {
		if n != w.title {
			w.block(n)
			w.endParagraph()
		}
	}
}

func (w *writer) endLine() {
	if !strings.HasSuffix(w.String(), "\n") {
		w.WriteString("\n")
	}
}

func (w *writer) endParagraph() {
	w.endLine()
	if !strings.HasSuffix(w.String(), "\n\n") {
		w.WriteString("\n")
	}
}

func (w *writer) block(n ast.Node) {
	switch n := n.(type) {
	case *ast.Heading:
		if n.Level <= 2 {
			w.command(`\section*`, n)
		} else {
			w.command(`\subsection*`, n)
		}
	case *ast.Paragraph:
		w.paragraph(n)
	case *ast.List:
		w.list(n)
	case *ast.Blockquote:
		w.nested("quote", func() { w.blocks(n) })
	case *ast.CodeBlock:
		if language, _ := n.Language(w.source); strings.EqualFold(language, "math") {
			w.formula(n.Value.Str(w.source), true)
		} else {
			w.codeBlock(n.Value.Str(w.source))
		}
	case *markdown.Display:
		w.formula(n.Lines.Str(w.source), true)
	case *ast.ThematicBreak:
		w.WriteString(`\noindent\rule{\textwidth}{0.4pt}`)
	case *ast.HTMLBlock:
		w.html(n.Value.Str(w.source))
	case *extra.Table:
		w.table(n)
	case *extra.FootnoteDefinition: // it stays in its place, since \footnote is lost in a table and cannot hold code
		w.noteMark(n.Label.Str(w.source))
		w.blocks(n)
	}
}

func (w *writer) environment(name string, body func()) {
	fmt.Fprintf(w, "\\begin{%s}\n", name)
	body()
	w.endLine()
	fmt.Fprintf(w, "\\end{%s}\n", name)
}

// nested is environment for those that LaTeX can nest only so deep.
func (w *writer) nested(name string, body func()) {
	if w.depth == maxDepth {
		w.place.Warn("the statement's lists and quotes are indented only %d deep in LaTeX", maxDepth)
		body()
		return
	}
	w.depth++
	w.environment(name, body)
	w.depth--
}

// paragraph centres a figure that stands alone, with its title as the caption.
func (w *writer) paragraph(n *ast.Paragraph) {
	image, ok := n.FirstChild().(*ast.Image)
	if !ok || image.NextSibling() != nil {
		w.inlines(n)
		return
	}
	w.environment("center", func() {
		w.inlines(n)
		if caption := image.Title.Value(w.source); caption != "" {
			w.endParagraph()
			w.text(caption)
		}
	})
}

func (w *writer) list(n *ast.List) {
	name := "itemize"
	if n.IsOrdered() {
		name = "enumerate"
	}
	countsItself := n.Start == 1 && w.depth == 0 // LaTeX gives an inner list letters
	w.nested(name, func() {
		number := n.Start
		for item := range n.Children() {
			if n.IsOrdered() && !countsItself {
				fmt.Fprintf(w, `\item[%d.] `, number)
			} else {
				w.WriteString(`\item{} `) // the braces keep a leading [ from starting a label
			}
			w.blocks(item)
			number++
		}
	})
}

func (w *writer) codeBlock(code string) {
	code = strings.ReplaceAll(code, "\t", "    ")
	isSpecial := func(r rune) bool { return r != '\n' && (r < ' ' || r > '~') }
	if !strings.Contains(code, `\end{verbatim}`) && !strings.ContainsFunc(code, isSpecial) {
		w.environment("verbatim", func() { w.WriteString(code) })
		return
	}
	w.environment("flushleft", func() {
		for line := range strings.Lines(code) {
			w.WriteString(`\mbox{`)
			w.code(strings.TrimSuffix(line, "\n"))
			w.WriteString("}\\par\n")
		}
	})
}
