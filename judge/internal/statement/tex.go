package statement

import (
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// texOpening matches a line by which a statement is known to be in TeX.
var texOpening = text.Regexp(`(?m)^[ \t]*\\(problemname|documentclass|usepackage|(sub)*section|InputFile|OutputFile|` +
	`begin\{(document|problem)\})(\b|\{|$)`)

// IsTeX reports whether a statement is in TeX, and not in Markdown.
func IsTeX(source string) bool {
	matches := texOpening().FindAllStringIndex(source, -1)
	if matches == nil {
		return false
	}
	// Markdown may quote such a line in a fence.
	before := "\n" + source[:matches[0][0]]
	return (strings.Count(before, "\n```")+strings.Count(before, "\n~~~"))%2 == 0
}

// texPiece matches a comment, a command with the name of any environment, or a brace.
var texPiece = text.Regexp(`%.*|\\(?:begin|end)\{[^{}]*\}|\\[a-zA-Z]+|(?s:\\.)|[{}]`)

// emptyMacro matches the definition of a command that swallows its argument.
var emptyMacro = text.Regexp(`\\(?:(?:re)?newcommand\*?\s*\{?(\\[a-zA-Z]+)\}?\s*\[1\]|` +
	`def\s*(\\[a-zA-Z]+)\s*#1)\s*\{\s*\}`)

// texLiteral matches what starts text in which % is a character, and the delimiter of \verb.
var texLiteral = text.Regexp(`^\\(?:begin\{((?i:verbatim)\*?|lstlisting|minted|alltt)\}|` +
	`(?:verb\*?|lstinline)([^a-zA-Z\s\[])|(?:url|href)\{)`)

// TeXWithoutNotes returns a statement in TeX less what TeX would not show, which may be the jury's notes.
func TeXWithoutNotes(source string) string {
	swallows := map[string]bool{`\todo`: true}
	for _, m := range emptyMacro().FindAllStringSubmatch(source, -1) {
		swallows[m[1]+m[2]] = true
	}
	var shown strings.Builder
	for {
		at := texPiece().FindStringIndex(source)
		if at == nil {
			return shown.String() + source
		}
		shown.WriteString(source[:at[0]])
		token, rest := source[at[0]:at[1]], source[at[1]:]
		switch literal := literalLength(source[at[0]:]); {
		case literal > 0:
			token, rest = source[at[0]:at[0]+literal], source[at[0]+literal:]
		case token[0] == '%':
			token = "%" // it still joins its line to the next
		case token == `\end{document}` || token == `\endinput`:
			rest = "\n"
		case token == `\begin{comment}`:
			token = ""
			_, rest, _ = strings.Cut(rest, `\end{comment}`)
		case token == `\iffalse`:
			rest = rest[skipTo(rest, opensCondition, `\fi`, `\else`):]
			token += " "
		case swallows[token] && texArgument().MatchString(rest):
			rest = rest[len(texArgument().FindString(rest)):]
			rest = rest[skipTo(rest, func(token string) bool { return token == "{" }, "}", "}"):]
			token += "{"
		}
		shown.WriteString(token)
		source = rest
	}
}

var texArgument = text.Regexp(`^\s*(\[[^\]]*\]\s*)?\{`)

// opensCondition leaves out the commands that start so but need no \fi.
func opensCondition(token string) bool {
	return strings.HasPrefix(token, `\if`) && token != `\iff` && token != `\ifthenelse`
}

// skipTo returns the place of the token that closes what was just opened, or of another that ends it early.
func skipTo(source string, opens func(string) bool, closing, early string) int {
	for at, depth := 0, 0; ; {
		m := texPiece().FindStringIndex(source[at:])
		if m == nil {
			return len(source)
		}
		switch token := source[at+m[0] : at+m[1]]; {
		case opens(token):
			depth++
		case depth == 0 && (token == closing || token == early):
			return at + m[0]
		case token == closing:
			depth--
		}
		at += m[1]
	}
}

// literalLength returns the length of the literal text that source starts with, or 0.
func literalLength(source string) int {
	m := texLiteral().FindStringSubmatch(source)
	if m == nil {
		return 0
	}
	closing := "}"
	if m[1] != "" {
		closing = `\end{` + m[1] + `}`
	} else if m[2] != "" && m[2] != "{" {
		closing = m[2]
	}
	if end := strings.Index(source[len(m[0]):], closing); end >= 0 {
		return len(m[0]) + end + len(closing)
	}
	return 0
}
