package statement

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"example.com/cpjudge/runner/files/text"
)

var (
	htmlTag  = text.Regexp(`</?[a-zA-Z][^<>]*>`)
	tagStart = text.Regexp(`^<(/?[a-zA-Z0-9]+)`)
	imageTag = text.Regexp(`(?is)^<img\b.*?(\ssrc\s*=\s*("[^"]*"|'[^']*'|[^\s>]+))`)
)

// tagName returns "b" for <B class=x>, and "/b" for </b>.
func tagName(tag string) string {
	return strings.ToLower(strings.TrimPrefix(tagStart().FindString(tag), "<"))
}

// imageAddress returns the address in an img tag, and the whole attribute that gives it. Both are empty for another tag.
func imageAddress(tag string) (address, attribute string) {
	m := imageTag().FindStringSubmatch(tag)
	if m == nil {
		return "", ""
	}
	return html.UnescapeString(strings.Trim(m[2], `"'`)), m[1]
}

// tagCommands gives the command that sets text as a pair of tags does.
var tagCommands = table(`
	b \textbf  strong \textbf  i \emph  em \emph  var \emph  code \texttt  kbd \texttt  tt \texttt
	u \underline  sup \textsuperscript  sub \textsubscript`)

// pairTags returns the LaTeX for the tags among n's children that have a command and are closed in good order.
func (w *writer) pairTags(n ast.Node) map[ast.Node]string {
	type openTag struct {
		node ast.Node
		name string
	}
	var open []openTag
	paired := map[ast.Node]string{}
	for child := range n.Children() {
		tag, ok := child.(*ast.RawHTML)
		if !ok {
			continue
		}
		name, last := tagName(tag.Value.Str(w.source)), len(open)-1
		if tagCommands()[name] != "" {
			open = append(open, openTag{tag, name})
		} else if last >= 0 && name == "/"+open[last].name {
			paired[open[last].node], paired[tag] = tagCommands()[open[last].name]+"{", "}"
			open = open[:last]
		}
	}
	return paired
}

// html writes pictures and line breaks. Other tags stay text, as the one in vector<int> must.
func (w *writer) html(source string) {
	done := 0
	for _, at := range htmlTag().FindAllStringIndex(source, -1) {
		w.text(html.UnescapeString(source[done:at[0]]))
		done = at[1]
		tag := source[at[0]:at[1]]
		address, attribute := imageAddress(tag)
		switch name := strings.TrimPrefix(tagName(tag), "/"); {
		case attribute != "":
			w.figure(address, "")
		case name == "br":
			w.lineBreak()
		case name == "p" || name == "div" || name == "center":
			w.WriteString(" ")
		default:
			w.tags.add("<" + name + ">")
			w.text(tag)
		}
	}
	w.text(html.UnescapeString(source[done:]))
}
