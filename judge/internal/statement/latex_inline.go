package statement

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extra "github.com/yuin/goldmark/v2/extension/ast"

	"example.com/cpjudge/runner/files/markdown"
	"example.com/cpjudge/runner/files/text"
)

// strayTeX finds the signs of a formula whose dollars are wrong, or of a statement that is not Markdown.
var strayTeX = text.Regexp(`\\[a-zA-Z]{2,20}|\$\$`)

func (w *writer) inlines(parent ast.Node) {
	paired := w.pairTags(parent)
	var run strings.Builder // the parser cuts text at each mark, which would hide ligatures and commands
	flush := func() {
		for _, command := range strayTeX().FindAllString(run.String(), maxNamed) {
			w.commands.add(command)
		}
		w.text(run.String())
		run.Reset()
	}
	for n := range parent.Children() {
		if words, ok := n.(*ast.Text); ok {
			run.WriteString(words.Value.Value(w.source))
			if words.HardLineBreak() {
				flush()
				w.lineBreak()
			} else if words.SoftLineBreak() {
				flush()
				w.endLine()
			}
			continue
		}
		flush()
		if tag, ok := paired[n]; ok {
			w.WriteString(tag)
		} else {
			w.inline(n)
		}
	}
	flush()
}

func (w *writer) inline(n ast.Node) {
	switch n := n.(type) {
	case *ast.Emphasis:
		w.command(`\emph`, n)
	case *ast.Strong:
		w.command(`\textbf`, n)
	case *extra.Strikethrough:
		w.command(`\sout`, n)
	case *ast.CodeSpan:
		w.code(n.Value.Value(w.source))
	case *markdown.Formula:
		w.formula(n.Lines.Str(w.source), n.IsDisplay)
	case *ast.Link:
		w.link(n.Destination.Value(w.source), func() { w.inlines(n) })
	case *ast.AutoLink:
		w.link(n.Destination.Value(w.source), func() { w.code(n.Label.Value(w.source)) })
	case *ast.Image:
		w.figure(n.Destination.Value(w.source), w.plainText(n))
	case *ast.RawHTML:
		w.html(n.Value.Str(w.source))
	case *extra.FootnoteReference:
		w.noteMark(n.Label.Str(w.source))
	}
}

// command writes a command with n's children as its argument.
func (w *writer) command(name string, n ast.Node) {
	w.WriteString(name + "{")
	w.inlines(n)
	w.WriteString("}")
}

func (w *writer) lineBreak() { w.WriteString("\\mbox{}\\newline\n") } // the box gives it a line to end

func (w *writer) noteMark(label string) {
	if w.notes[label] == 0 {
		w.notes[label] = len(w.notes) + 1
	}
	fmt.Fprintf(w, `\textsuperscript{%d}`, w.notes[label])
}

func (w *writer) link(address string, label func()) {
	if parsed, err := url.Parse(address); err != nil || parsed.Scheme == "" {
		w.place.Warn("the statement's link to %.60q leads nowhere in a package, so LaTeX has only its text", address)
		label()
		return
	}
	w.WriteString(`\href{`)
	for _, c := range []byte(address) {
		switch {
		case c == '%' || c == '#' || c == '&':
			fmt.Fprintf(w, `\%c`, c)
		case c <= ' ' || c >= '~' || strings.ContainsRune(`\{}^$`, rune(c)):
			fmt.Fprintf(w, `\%%%02X`, c)
		default:
			w.WriteByte(c)
		}
	}
	w.WriteString("}{")
	label()
	w.WriteString("}")
}

// figure writes a picture at its size on a screen, or less if it would not fit. A missing one leaves its description.
func (w *writer) figure(address, description string) {
	figure, ok := w.place.Figure(address)
	if !ok {
		w.text("[" + cmp.Or(description, "figure") + "]")
		return
	}
	const pagePixels, most, usual = 624, 0.9, 0.6
	share := usual
	if width := float64(figure.Width); figure.Height > 0 {
		share = min(width/pagePixels, most*width/float64(figure.Height))
	}
	share = max(0.01, min(share, most/float64(max(1, w.columns))))
	fmt.Fprintf(w, `\includegraphics[width=%.2f\textwidth]{%s}`, share, figure.Name)
}
