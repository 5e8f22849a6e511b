package statement

import (
	"strings"
	"testing"
)

func TestNotesAreLeftOut(t *testing.T) {
	for _, note := range []string{
		"\n[//]: # (SECRET)\n",
		"[//]: # (SECRET, right below the text)",
		"\n[//]: # (SECRET (nested)\nand SECRET)\n",
		"\n[comment]: <> (SECRET)\n",
		"\n[//]: # 'SECRET'\n",
		"\n[SECRET]: #\n",
		"\n[hint]: SECRET.md\n  \"SECRET\"\n",
		"\n> [hint]: SECRET.md\n",
		"\n- [hint]: <SECRET>\n",
		"\n[^unused]: SECRET[^more]\n\n    SECRET\n\n[^more]: SECRET [r]\n\n[r]: SECRET.md\n",
		"and <!-- SECRET\n\nSECRET -->",
		"\n<!-- `SECRET`\n```\nSECRET\n```\n-->\n",
		"<?note SECRET ?> <![CDATA[SECRET]]> <!NOTE SECRET>",
		"\n<div hidden>\n<div>SECRET</div>\n\nSECRET\n</div>\n",
		`<span style="color: red; DISPLAY: none">SECRET</span>`,
		"\n<script>\n// SECRET\n</script>\n",
		`[](SECRET) [](# "SECRET")`,
		"{% comment %}SECRET{% endcomment %} {::comment}SECRET{:/comment}",
	} {
		s := Parse("---\nnotes: SECRET\n---\n# Title\nBefore\n" + note + "\nAfter\n")
		for _, written := range []string{s.Markdown(&folder{}), s.LaTeX(s.Title(), &folder{})} {
			isWhole := strings.Contains(written, "Before") && strings.Contains(written, "After")
			if strings.Contains(written, "SECRET") || !isWhole {
				t.Errorf("%q became %q", note, written)
			}
		}
	}
}

func TestWhatIsShownStays(t *testing.T) {
	for _, shown := range []string{
		"`<!-- a -->` and `[//]: # (b)`",
		"```\n<!-- a\n[//]: # (b)\n```\n\nc -->",
		"    [x]: y\n\n\\<!-- a -->",
		"[a][B], [c] and [d][]\n\n[b]: http://h\n[C]: http://i 'j'\n[d]: <>",
		"a[^n]\n\n[^n]: b",
		"vector<template> and [](int a) and $a[](b)$",
		"<details><summary>Hint</summary>Sort.</details> <p title=\"a\">hidden text</p>",
		"---\ntext\n\n---",
	} {
		if got := Parse(shown).Markdown(&folder{}); got != shown+"\n" {
			t.Errorf("%q became %q", shown, got)
		}
	}
}

func TestTeXWithoutNotes(t *testing.T) {
	for source, want := range map[string]string{
		"5\\% a % b\n\\\\% c\n":                              "5\\% a %\n\\\\%\n",
		`a\iffalse b \ifx c\fi \iff d\else e\fi f`:           `a\iffalse \else e\fi f`,
		"a\\begin{comment}\nb\n\\end{comment}c":              "ac",
		"a\\end{document}\nb":                                "a\\end{document}\n",
		`\newcommand{\jury}[1]{} \jury{a{b}\}} \todo[x]{c}d`: `\newcommand{\jury}[1]{} \jury{} \todo{}d`,
		"\\begin{verbatim}\na % b\n\\end{verbatim} % c":      "\\begin{verbatim}\na % b\n\\end{verbatim} %",
		`\verb|%| \url{a%20b} % c`:                           `\verb|%| \url{a%20b} %`,
	} {
		if got := TeXWithoutNotes(source); got != want {
			t.Errorf("%q became %q, not %q", source, got, want)
		}
	}
}

func TestIsTeX(t *testing.T) {
	for source, want := range map[string]bool{
		"% a\n\\begin{problem}{Sum}": true, "Add.\n\\InputFile\nTwo.": true, "\\section*{Input}": true,
		"50% of\n$$\n\\begin{align}": false, "```\n\\section{a}\n```": false,
	} {
		if IsTeX(source) != want {
			t.Errorf("IsTeX(%q) is not %t", source, want)
		}
	}
}
