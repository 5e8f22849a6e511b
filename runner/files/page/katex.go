package page

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Chromium copies a formula of KaTeX twice: first a line for each of its symbols, and then as it is shown, with each
// script on a line of its own. The two have the same characters, though not in the same order.

const maxSymbols = 200

// weight is a sum that is the same for the same characters in any order. Spaces and struts do not count.
func weight(r rune) uint64 {
	switch {
	case unicode.IsSpace(r), unicode.In(r, unicode.Cf, unicode.Co, unicode.Mn), r == '√', r == utf8.RuneError:
		return 0
	case r == '≠':
		r = '='
	case r == 'ℎ':
		r = 'h'
	case '𝐴' <= r && r <= '𝑍':
		r += 'A' - '𝐴'
	case '𝑎' <= r && r <= '𝑧':
		r += 'a' - '𝑎'
	}
	x := uint64(r) * 0x9e3779b97f4a7c15
	return (x^x>>29)*0xbf58476d1ce4e5b9 | 1
}

// doubled finds a formula that starts a text. It returns where its shown form starts and ends, or zeros.
func doubled(s string) (start, end int) {
	var sums []uint64 // of the first characters that count
	var ends []int
	for at, r := range s {
		if len(sums) == 4*maxSymbols {
			break
		} else if w := weight(r); w != 0 {
			if len(sums) > 0 {
				w += sums[len(sums)-1]
			}
			sums, ends = append(sums, w), append(ends, at+utf8.RuneLen(r))
		}
	}
	at, n := 0, 0
	for line := range strings.Lines(s) {
		at += len(line)
		for n < len(ends) && ends[n] <= at {
			n++
		}
		if 2*n > len(sums) || !isSymbol(line) {
			break
		} else if n > 0 && sums[2*n-1] == 2*sums[n-1] && isShown(s[at:ends[2*n-1]]) {
			start, end = at, ends[2*n-1]
		}
	}
	return start, end
}

// isShown reports whether the first line's end in a text, if it has one, is that of a script or of a struck-out sign.
func isShown(s string) bool {
	line, rest, hasMore := strings.Cut(s, "\n")
	return !hasMore || strings.HasSuffix(line, " ") || strings.HasPrefix(rest, "\ue020")
}

func isSymbol(line string) bool {
	const longest = 24
	return len(line) > 1 && len(line) <= longest && strings.HasSuffix(line, "\n") && !strings.HasSuffix(line, " \n") &&
		strings.Count(line, " ") < 2
}

func isSetByKaTeX(s Section) bool {
	isSign := func(b Block) bool {
		return slices.Contains([]string{"≤", "≦", "\u200b"}, strings.TrimRight(b.Text, " \t"))
	}
	return s.Role <= Output && slices.ContainsFunc(s.Blocks, isSign)
}

// checkLineEnds refuses a copy whose lines an editor has trimmed or padded. Only a space at a line's end tells the
// start of a sentence from the last line of an output.
func (p *Page) checkLineEnds() error {
	isChanged := !strings.Contains(p.Text, " \n") ||
		strings.Contains(p.Text, "\n≤ ") && !strings.Contains(p.Text, "\n≤\n")
	if isChanged && p.DescribesInput() && slices.ContainsFunc(p.Sections, isSetByKaTeX) {
		return errors.New("the spaces at the ends of its lines have been changed, and this copy cannot be read without " +
			"them; paste it again into an editor that keeps them, or save the page as HTML")
	}
	return nil
}

// shownAsTeX converts the shown form of a formula, which has characters up to an end, and returns its length too.
// A space and a line's end open a stack of scripts, or a fraction. A strut closes one that goes below the line.
func shownAsTeX(s string, end int) (tex string, length int) {
	const opener, lowCloser, highCloser, slashed = " \n", "\n\u200b\n ", "\n ", "\n\ue020\n="
	open := []string{""}
	write := func(text string, length int) {
		open[len(open)-1], s, end = open[len(open)-1]+text, s[length:], end-length
	}
	whole := len(s)
	for s != "" && (end > 0 || len(open) > 1 && (strings.HasPrefix(s, lowCloser) || strings.HasPrefix(s, highCloser))) {
		isLow := strings.HasPrefix(s, lowCloser)
		switch {
		case strings.HasPrefix(s, slashed):
			write("≠", len(slashed))
		case strings.HasPrefix(s, opener+"\ue020"):
			write("", 1)
		case isLow || strings.HasPrefix(s, highCloser):
			if len(open) == 1 {
				open = []string{"", open[0]}
			}
			inner := open[len(open)-1]
			open = open[:len(open)-1]
			below, above, hasTwo := strings.Cut(inner, "\n")
			base, _ := utf8.DecodeLastRuneInString(open[len(open)-1])
			switch {
			case !isLow:
				write("^{"+inner+"}", len(highCloser))
			case !hasTwo:
				write("_{"+inner+"}", len(lowCloser))
			case unicode.IsLetter(base) || base == '∑':
				write("_{"+below+"}^{"+above+"}", len(lowCloser))
			default:
				write(`\frac{`+above+"}{"+below+"}", len(lowCloser))
			}
		case strings.HasPrefix(s, opener):
			open, s, end = append(open, ""), s[len(opener):], end-len(opener)
		default:
			write(s[:1], 1)
		}
	}
	return strings.ReplaceAll(strings.Join(open, ""), "\n", ""), whole - len(s)
}

// withoutKaTeX keeps the shown form of each formula, as TeX.
func withoutKaTeX(rest string) string {
	var out []byte
	for rest != "" {
		line, _, _ := strings.Cut(rest, "\n")
		start, end := 0, 0
		if isSymbol(line + "\n") {
			start, end = doubled(rest)
		}
		if end > 0 {
			tex, length := shownAsTeX(rest[start:], end-start)
			// A formula starts a line of its own only if nothing leads up to it.
			if n := len(out); n > 1 && strings.IndexByte(` (["'`, out[n-2]) >= 0 {
				out = out[:n-1]
			}
			out, rest = append(out, "$"+tex+"$"...), rest[start+length:]
			line, _, _ = strings.Cut(rest, "\n")
		}
		out, rest = append(out, line+"\n"...), rest[min(len(rest), len(line)+1):]
	}
	return string(out)
}

// explanationStart returns how many lines are an output, of those before the first that reads as a sentence.
// That sentence may start with a formula.
func explanationStart(lines []string, before int) int {
	from := max(0, before-2*maxSymbols)
	rest := strings.Join(lines[from:min(len(lines), before+2*maxSymbols)], "\n") + "\n"
	for i := from; i < before; i++ {
		if startsWithFormula(rest) {
			return i
		}
		rest = rest[len(lines[i])+1:]
		if _, end := doubled(rest); end > 0 && strings.HasSuffix(lines[i], " ") && !isNumbers(lines[i]) {
			return i
		}
	}
	return before
}

// startsWithFormula tells one from two equal lines of data, which have no script, and no text after them.
func startsWithFormula(s string) bool {
	start, end := doubled(s)
	after, _, _ := strings.Cut(s[end:], "\n")
	return end > 0 && (after != "" && !isNumbers(s[:end]+after) || strings.Contains(s[start:end], " \n"))
}

func isNumbers(s string) bool { return strings.Trim(s, "0123456789- \n") == "" }
