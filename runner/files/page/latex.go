package page

import (
	"strings"
	"sync"

	"golang.org/x/net/html"

	"example.com/cpjudge/runner/files/text"
)

// commands give the HTML for a command or an environment. Each # stands for an argument, and each ! drops one.
// Any other command is dropped, and its arguments are kept.
var commands = map[string]string{
	"section": "<h2>#</h2>", "subsection": "<h2>#</h2>", "subsubsection": "<h2>#</h2>", "paragraph": "<h2>#</h2>",
	"problemname": "<h1>#</h1>", "InputFile": "<h2>Input</h2>", "OutputFile": "<h2>Output</h2>",
	"Interaction": "<h2>Interaction</h2>", "Scoring": "<h2>Scoring</h2>", "Constraints": "<h2>Constraints</h2>",
	"Note": "<h2>Note</h2>", "Notes": "<h2>Note</h2>", "Example": "<h2>Example</h2>", "Examples": "<h2>Example</h2>",
	"exmp":   "<h3>Sample input</h3><pre>#</pre><h3>Sample output</h3><pre>#</pre>",
	"texttt": "<code>#</code>", "t": "<code>#</code>", "item": "<li>", "\\": "<br>", "par": "<p>",
	"ldots": "…", "dots": "…", ",": " ", " ": " ", "\n": " ", "textless": "&lt;", "textgreater": "&gt;",
	"textbackslash": `\`, "illustration": "!!!", "includegraphics": "!", "label": "!", "ref": "!", "footnote": "!",
	"caption": "!", "href": "!#", "vspace": "!", "hspace": "!", "exmpfile": "!!", "epigraph": "!!",
	"begin problem": "<h1>#</h1><p>input #<p>output #<p>time limit #<p>memory limit #</p>",
	"begin itemize": "<ul>", "end itemize": "</ul>", "begin enumerate": "<ul>", "end enumerate": "</ul>",
	"begin tabular": "!<p>", "end tabular": "<p>", "begin center": "<p>", "end center": "<p>",
}

// rawEnds give the end of what is taken as it stands, by its start.
var rawEnds = map[string]string{
	"$": "$", "$$": "$$", `\(`: `\)`, `\[`: `\]`, `\begin{verbatim}`: `\end{verbatim}`,
	`\begin{equation*}`: `\end{equation*}`, `\begin{equation}`: `\end{equation}`,
}

var latexToken = text.Regexp(`\A(?s:%[^\n]*\n?|\$\$?|\\(begin|end)\{([^{}]*)\}|` +
	`\\([a-zA-Z]+)\*?(?:\[[^\[\]]*\])?|\\(.)|` + "\n[ \t]*\n|[^%$\\\\{}\n]+|.)")

var latexSigns = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("``", "“", "''", "”", "`", "‘", "~", " ", "---", "—", "--", "–", "<", "&lt;", "&", " ")
})

// latexAsHTML needs no recursion: a stack holds what follows each open brace.
func latexAsHTML(rest string) []byte {
	var out []byte
	var groups []string
	pending, isVerbatim := "", false // what the latest command has yet to write
	// expand writes a command's HTML up to its next argument.
	expand := func(pattern string) {
		at := strings.IndexAny(pattern+"#", "#!")
		out, pending = append(out, pattern[:at]...), pattern[at:]
		isVerbatim = strings.HasSuffix(pattern[:at], "<pre>") || isVerbatim && !strings.HasPrefix(pattern, "</pre>")
	}
	for rest != "" {
		m := latexToken().FindStringSubmatch(rest[:min(len(rest), 200)])
		token := m[0]
		rest = rest[len(token):]
		name := strings.TrimSpace(m[1]+" "+m[2]) + m[3] + m[4]
		pattern, isKnown := commands[name]
		switch end := rawEnds[token]; {
		case end != "":
			var raw string
			raw, rest, _ = strings.Cut(rest, end)
			if raw = html.EscapeString(raw); m[2] == "verbatim" {
				out = append(out, "<pre>"+raw+"</pre>"...)
			} else {
				out = append(out, "<var>"+raw+"</var>"...)
			}
		case token[0] == '%':
			if !strings.HasSuffix(token, "\n") {
				_, rest, _ = strings.Cut(rest, "\n")
			}
		case name == "verb" && rest != "":
			var raw string
			raw, rest, _ = strings.Cut(rest[1:], rest[:1])
			out = append(out, "<code>"+html.EscapeString(raw)+"</code>"...)
		case token == "{":
			if strings.HasPrefix(pending, "!") {
				out = append(out, "<template>"...)
				pending = "!</template>" + pending[1:]
			}
			groups, pending = append(groups, pending[min(1, len(pending)):]), ""
		case token == "}" && len(groups) > 0:
			expand(groups[len(groups)-1])
			groups = groups[:len(groups)-1]
		case isKnown:
			expand(pattern)
		case name != "":
			out = append(out, html.EscapeString(m[4])...)
		case isVerbatim:
			out = append(out, html.EscapeString(token)...)
		case len(token) > 1 && token[0] == '\n':
			out = append(out, "<div></div>"...)
		default:
			out = append(out, latexSigns().Replace(token)...)
		}
	}
	return out
}
