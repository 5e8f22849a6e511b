package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/kballard/go-shellquote"
	"github.com/mattn/go-runewidth"

	"example.com/cpjudge/judge/internal/record"
)

// Escape writes whatever a terminal would obey or hide, newlines included, as Go would in a string.
func Escape(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, n := utf8.DecodeRuneInString(s)
		// Persian and Indic names, and emoji, need the two joiners.
		if unicode.IsGraphic(r) && (r != utf8.RuneError || n > 1) || r == '\t' || r == '\u200c' || r == '\u200d' {
			b.WriteString(s[:n])
		} else {
			b.WriteString(strings.Trim(strconv.Quote(s[:n]), `"`))
		}
		s = s[n:]
	}
	return b.String()
}

// fit escapes s and cuts it to a width in columns.
func fit(s string, width int) Styled {
	s = s[:min(len(s), 8*width)]
	return Styled(runewidth.Truncate(strings.ReplaceAll(Escape(s), "\t", "    "), width, "…"))
}

// column is fit, padded to the width.
func column(s string, width int) Styled {
	return Styled(runewidth.FillRight(string(fit(s, width)), width))
}

func widthOf(s string) int { return runewidth.StringWidth(Escape(s)) }

// widest returns the width of a column that has a text for each item.
func widest[T any](items []T, text func(T) string) (width int) {
	for _, item := range items {
		width = max(width, widthOf(text(item)))
	}
	return width
}

// Wrap breaks text at spaces, into lines that fit the width if its words do.
func Wrap(text string, width int) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for i, word := range strings.Split(paragraph, " ") {
			if i == 0 {
				line = word
			} else if widthOf(line)+1+widthOf(word) > width && strings.TrimSpace(line) != "" {
				lines, line = append(lines, line), word
			} else {
				line += " " + word
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// Duration shows a measured time.
func Duration(d time.Duration) string {
	switch {
	case d < 100*time.Millisecond:
		return fmt.Sprintf("%.1f ms", record.Milliseconds(d))
	case d < time.Second:
		return fmt.Sprintf("%.0f ms", record.Milliseconds(d))
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

// Size shows a measured amount of memory.
func Size(bytes int64) string { return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20)) }

// number shows points and limits, with no needless digits.
func number(x float64) string {
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.3f", x), "0"), ".")
}

func limitsText(time time.Duration, memory int64) string {
	return fmt.Sprintf("%s s, %s MiB", number(time.Seconds()), number(float64(memory)/(1<<20)))
}

// Count shows a number with its noun.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Command quotes a command line so that it can be pasted into a shell.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = shellquote.Join(word); Escape(word) != word {
			quoted[i] = "$'" + Escape(strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(word)) + "'"
		} else if (quoted[i] != word || strings.HasPrefix(word, "#")) && !strings.Contains(word, "'") {
			quoted[i] = "'" + word + "'" // easier to read than backslashes
		} else if strings.HasPrefix(word, "#") {
			quoted[i] = "''" + quoted[i]
		}
	}
	return strings.Join(quoted, " ")
}

// parts prints phrases on one line, or on more if they do not fit.
func (p *Printer) parts(parts []Styled) {
	line := parts[0]
	for _, part := range parts[1:] {
		if p.live && visibleWidth(line+" · "+part) > p.width {
			p.Linef("%s", line)
			line = part
		} else {
			line += " · " + part
		}
	}
	p.Linef("%s", line)
}

func visibleWidth(s Styled) (width int) {
	for i, piece := range strings.Split(string(s), "\x1b") {
		if i > 0 {
			_, piece, _ = strings.Cut(piece, "m")
		}
		width += widthOf(piece)
	}
	return width
}

// paragraph prints a message.
func (p *Printer) paragraph(indent Styled, text string) {
	for _, line := range p.lines(text, len(indent)) {
		p.Linef("%s%s", indent, fit(line, 500))
	}
}

// lines splits a message. It wraps only for a terminal, so that logs can be searched.
func (p *Printer) lines(text string, indent int) []string {
	if p.live {
		return Wrap(text, p.width-indent)
	}
	return splitLines(text)
}

// linesBeforeCommand is lines for a message that ends in a command, which must stay whole to be pasted.
func (p *Printer) linesBeforeCommand(text string, indent int) []string {
	last := strings.LastIndex(text, "\n")
	return append(p.lines(text[:max(0, last)], indent), text[last+1:])
}
