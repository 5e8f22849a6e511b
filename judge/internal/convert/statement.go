package convert

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"example.com/cpjudge/judge/internal/statement"
	"example.com/cpjudge/runner/files/text"
)

const maxStatement = 1 << 20

// problemName opens a statement in the LaTeX of an ICPC package.
var problemName = text.Regexp(`(?m)^[ \t]*\\problemname\b`)

// tooDeep matches a line that opens so many quotes and lists that parsing it would take minutes.
var tooDeep = text.Regexp(`(?m)^([ \t]*(>|[-+*][ \t]|\d+[.)][ \t])){201}`)

// readStatement returns the statement's text, which is "" if there is none.
func (c *conversion) readStatement() (string, error) {
	if c.p.Statement == nil {
		return "", nil
	}
	text, err := c.p.Statement.Normalised().Head(maxStatement + 1)
	if err != nil {
		return "", fmt.Errorf("the statement: %w", err)
	} else if len(text) > maxStatement {
		return "", fmt.Errorf("the statement of %s is larger than the limit of 1 MiB; keep pictures in files of their own", c.p.ID)
	}
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n")) // Markdown ends a line at a lone CR too
	if tooDeep().Match(text) {
		return "", fmt.Errorf("the statement of %s has a line that opens more than 200 quotes or lists", c.p.ID)
	}
	return string(text), nil
}

// isTeX reports whether the statement, whose text is given, is in TeX. An import keeps no file name to tell by.
func (c *conversion) isTeX(text string) bool {
	if text == "" {
		return false
	}
	r, err := c.p.Statement()
	if err != nil {
		return false // it has just been read
	}
	defer r.Close()
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && strings.EqualFold(path.Ext(info.Name()), ".tex") {
			return true
		}
	}
	return statement.IsTeX(text)
}

// titleOf prefers the statement's heading to a title that is only the id.
func (c *conversion) titleOf(s *statement.Statement) string {
	if c.p.Title == c.p.ID {
		return cmp.Or(s.Title(), c.p.Title)
	}
	return c.p.Title
}

func (e *exporter) writeStatement() {
	text, err := e.readStatement()
	e.check(err)
	e.warnIf(text == "", "there is no statement, so the package has only the title")
	dir := "problem_statement"
	if e.Modern {
		dir = "statement"
	}
	name, figures := dir+"/problem", e.figuresFor(dir, latexFigures)
	if problemName().MatchString(text) {
		e.title = e.p.Title
		e.writeText(name+".en.tex", figures.inLaTeX(text))
		return
	}
	if e.isTeX(text) { // DOMjudge shows the text as it stands
		text = statement.TeXWithoutNotes(text)
	}
	parsed := statement.Parse(text)
	e.title = e.titleOf(parsed)
	if e.Modern {
		e.warnOfTypesetting(parsed)
		e.writeText(name+".en.md", parsed.Markdown(e.figuresFor(dir, markdownFigures)))
		return
	}
	e.writeText(name+".en.tex", parsed.LaTeX(e.title, figures)) // Kattis typesets this
	markdown := heading(e.title) + parsed.Markdown(figures)
	e.writeText(name+".en.md", markdown)
	e.writeText(name+".txt", markdown) // DOMjudge shows this
}

// warnOfTypesetting names what problemtools hands from Markdown to TeX as it is, and TeX stops at.
func (e *exporter) warnOfTypesetting(s *statement.Statement) {
	e.warnIf(strings.ContainsAny(e.title, `#%&_^\`),
		"Kattis's problemtools gives the title to TeX as it is, and may fail on %q; use plain words for it", e.title)
	commands := s.BrowserMaths()
	e.warnIf(len(commands) > 0, "Kattis's problemtools may fail on these in the statement's formulas: %s; "+
		"write <, >, aligned or gathered", strings.Join(commands, " "))
}

var markdownMark = text.Regexp("[\\\\`*_\\[\\]<#$~]")

// heading returns a title as the first line of a Markdown file.
func heading(title string) string {
	return "# " + markdownMark().ReplaceAllString(strings.Join(strings.Fields(title), " "), `\$0`) + "\n\n"
}
