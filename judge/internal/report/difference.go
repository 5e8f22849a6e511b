package report

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// contextLines stand on either side of a difference that is not near the start.
const contextLines = 2

// difference shows an answer and a wrong output around the place where they first differ.
func (p *Printer) difference(answer problem.Data, r runner.Result, n int) {
	p.around("answer", answer.ExcerptAt(r.DiffersAt.Answer), n, problem.AC)
	p.around("output", r.Excerpt, n, problem.WA)
}

// around prints up to n lines of a text, and marks the word at which it first differs from another.
// The word has the colour of a verdict.
func (p *Printer) around(label string, e *text.Excerpt, n int, colour problem.Verdict) {
	if e.Lines == 0 {
		p.block(label, []string{empty})
		return
	}
	lines := splitLines(e.Text)
	at := strings.Count(e.Text[:e.At], "\n")
	column := e.At - strings.LastIndexByte(e.Text[:e.At], '\n') - 1
	from, to := 0, len(lines)
	if e.LinesBefore > 0 || e.Lines > n+1 {
		if to = min(len(lines), n); e.LinesBefore+at >= n-1 {
			from, to = max(0, at-contextLines), min(len(lines), at+contextLines+1)
		}
	}
	if e.IsMidLine && at > 0 {
		from = max(from, 1)
	}
	var shown []Styled
	if skipped := e.LinesBefore + from; skipped > 0 {
		shown = append(shown, Styled("… "+Count(skipped, "line")+" before"))
	}
	for i := from; i < to; i++ {
		if i != at || e.Lines == 1 && !strings.Contains(strings.TrimSpace(e.Text), " ") && len(e.Text) < p.room() {
			shown = append(shown, fit(lines[i], p.room()))
		} else {
			shown = append(shown, p.marked(lines[i], column, colour)...)
		}
	}
	if rest := e.Lines - e.LinesBefore - to; rest > 0 {
		shown = append(shown, Styled("… "+Count(rest, "more line")))
	} else if at >= len(lines) {
		shown = append(shown, p.tint(colour, "(ends here)"))
	}
	p.styledBlock(label, shown)
}

// marked returns a line, cut so that the word at an offset shows, and a line that points at that word.
func (p *Printer) marked(line string, offset int, colour problem.Verdict) []Styled {
	for offset > 0 && offset < len(line) && !utf8.RuneStart(line[offset]) {
		offset--
	}
	before, rest := string(fit(line[:offset], 8*len(line))), line[offset:]
	end := strings.IndexFunc(rest+" ", unicode.IsSpace)
	if letters := []rune(before); widthOf(before)+min(widthOf(rest[:end]), p.room()/2) >= p.room() {
		for letters = letters[max(0, len(letters)-p.room()/2):]; widthOf(string(letters)) > p.room()/2; {
			letters = slices.Delete(letters, 0, 1)
		}
		before = "…" + string(letters)
	}
	room := p.room() - widthOf(before)
	word := string(fit(rest[:end], room))
	after := fit(rest[end:], max(1, room-widthOf(word)))
	pointer := p.tint(colour, strings.Repeat("^", max(1, widthOf(word))))
	return []Styled{Styled(before) + p.tint(colour, word) + after, Styled(strings.Repeat(" ", widthOf(before))) + pointer}
}
