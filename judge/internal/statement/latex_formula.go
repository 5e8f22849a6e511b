package statement

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"

	"example.com/cpjudge/runner/files/markdown"
	"example.com/cpjudge/runner/files/text"
)

// texToken matches the start or the end of an environment, a command, or one character.
var texToken = text.Regexp(`(?s)\\(begin|end)\s*\{[a-zA-Z]+\*?\}|\\[a-zA-Z]+|\\.|.`)

// wholeDisplay matches the environments that browsers take within a formula, and LaTeX only in place of one.
var wholeDisplay = text.Regexp(`\\(begin|end)\s*\{(align|eqnarray|gather|equation|multline)\*?\}`)

// BrowserMaths returns the first few commands in formulas that browsers take, and LaTeX does not as they stand.
func (s *Statement) BrowserMaths() []string {
	var found examples
	walk(s.root, func(n ast.Node) {
		var source string
		switch n := n.(type) {
		case *markdown.Formula:
			source = n.Lines.Str(s.source)
		case *markdown.Display:
			source = n.Lines.Str(s.source)
		}
		for _, token := range texToken().FindAllString(source, -1) {
			opensDisplay := strings.HasPrefix(token, `\begin`) && wholeDisplay().MatchString(token)
			if token == `\lt` || token == `\gt` || opensDisplay {
				found.add(token)
			}
		}
	})
	return found
}

// formula writes maths that was written for a browser, so that LaTeX takes it too.
func (w *writer) formula(source string, isDisplay bool) {
	source = strings.TrimSpace(source)
	if w.columns > 0 {
		source = strings.ReplaceAll(source, `\|`, "|") // as a table's cell has to spell it
		isDisplay = false
	}
	if !isBalanced(source) {
		w.place.Warn("the statement's formula %.40q has a brace, a dollar or an environment that is not closed, so it is shown as text", source)
		w.code(source)
		return
	}
	source = wholeDisplay().ReplaceAllStringFunc(source, func(mark string) string {
		m := wholeDisplay().FindStringSubmatch(mark)
		if m[2] == "align" || m[2] == "eqnarray" {
			return `\` + m[1] + "{aligned}"
		}
		return `\` + m[1] + "{gathered}"
	})
	if isDisplay {
		w.endLine()
		w.WriteString(`\[`)
		w.maths(source)
		w.WriteString(` \]`)
	} else {
		w.inlineMaths(source)
	}
}

func (w *writer) inlineMaths(source string) {
	if strings.HasSuffix(w.String(), "$") {
		w.WriteString("{}") // two dollars together would open a display
	}
	w.WriteString("$")
	w.maths(source)
	w.WriteString("$")
}

func (w *writer) maths(source string) {
	hasColumns := strings.Contains(source, `\begin`)
	inText, previous := 0, "" // inText counts the braces that are open since a \text
	for _, token := range texToken().FindAllString(source, -1) {
		if token == "{" && (inText > 0 || strings.HasPrefix(previous, `\text`) && previous != `\textstyle`) {
			inText++
		} else if token == "}" && inText > 0 {
			inText--
		}
		previous = token
		switch r, _ := utf8.DecodeRuneInString(token); {
		case token == `\lt`:
			w.WriteString("<")
		case token == `\gt`:
			w.WriteString(">")
		case token == "%", token == "#", token == "&" && !hasColumns:
			w.WriteString(`\` + token)
		case token == "\n", r >= utf8.RuneSelf && unicode.IsSpace(r):
			w.WriteString(" ") // a blank line would end the formula, and a pasted no-break space add a gap
		case r == '\\', r == '\t':
			w.WriteString(token)
		case r >= utf8.RuneSelf && inText > 0:
			w.text(token)
		case symbol(r) != "":
			w.WriteString(symbol(r) + " ")
		case r >= utf8.RuneSelf:
			w.WriteString(`\text{`)
			w.text(token)
			w.WriteString("}")
		default:
			w.character(r)
		}
	}
}

// isBalanced reports whether the formula is not empty, and closes all that it opens, so that it cannot spoil what follows it.
func isBalanced(source string) bool {
	var open []string // the tokens that will close them
	for _, token := range texToken().FindAllString(source, -1) {
		token = strings.Join(strings.Fields(token), " ")
		switch last := len(open) - 1; {
		case last >= 0 && token == open[last]:
			open = open[:last]
		case token == "{":
			open = append(open, "}")
		case token == `\left`:
			open = append(open, `\right`)
		case token == "$" && last >= 0: // within \text
			open = append(open, "$")
		case strings.HasPrefix(token, `\begin`):
			open = append(open, `\end`+strings.TrimPrefix(token, `\begin`))
		case token == "}", token == "$", token == `\right`, strings.HasPrefix(token, `\end`):
			return false
		}
	}
	danglingBackslash := (len(source)-len(strings.TrimRight(source, `\`)))%2 == 1
	return len(open) == 0 && source != "" && !danglingBackslash
}
