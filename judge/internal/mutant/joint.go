package mutant

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// joint is a source that holds many mutants, each under its number.
type joint struct {
	texts map[*file]string
	// byLine gives the mistakes that may have caused a compiler's error on each line.
	byLine map[*file]map[int][]*mistake
}

// join writes the mistakes, which all have a unit, into one source. The number of each is its index plus one.
// Every mutant's code has a line to itself, so that one which does not compile takes no other with it.
func join(mistakes []*mistake) joint {
	j := joint{texts: map[*file]string{}, byLine: map[*file]map[int][]*mistake{}}
	byUnit, _ := lists.Group(mistakes, func(m *mistake) *unit { return m.unit })
	for i, f := range lists.Unique(lists.Map(mistakes, func(m *mistake) *file { return m.file })) {
		w := &jointWriter{file: f, line: 1, all: mistakes, byLine: map[int][]*mistake{}}
		if i == 0 { // the files of a Go package share it
			w.support = f.language.support(f)
		}
		for _, u := range slices.SortedFunc(slices.Values(f.units), func(a, b *unit) int { return a.from - b.from }) {
			if byUnit[u] != nil {
				w.writeUnit(u, byUnit[u])
			}
		}
		w.copyTo(len(f.text))
		j.texts[f], j.byLine[f] = w.out.String(), w.byLine
	}
	return j
}

// switchOn returns the files that switch on the mistake that had an index in join.
func switchOn(index int) map[string]problem.Data {
	return map[string]problem.Data{switchFile: problem.Text(strconv.Itoa(index + 1))}
}

// jointWriter writes one file of a joint source.
type jointWriter struct {
	file    *file
	all     []*mistake  // in the order of their numbers
	support []insertion // still to be inserted
	out     strings.Builder
	done    int // the offset up to which the original is written
	line    int
	byLine  map[int][]*mistake
}

func (w *jointWriter) write(text string) {
	w.out.WriteString(text)
	w.line += strings.Count(text, "\n")
}

func (w *jointWriter) copyTo(offset int) {
	for ; len(w.support) > 0 && w.support[0].offset <= offset; w.support = w.support[1:] {
		next := w.support[0]
		w.write(w.file.text[w.done:next.offset] + strings.ReplaceAll(next.code, "FILE_NAME", `"`+switchFile+`"`))
		w.done = next.offset
	}
	w.write(w.file.text[w.done:offset])
	w.done = offset
}

func (w *jointWriter) writeUnit(u *unit, mistakes []*mistake) {
	f := w.file
	syntax := f.language.switches[u.form]
	start, end := f.offsets(u.span)
	newLine := "\n" + u.indent
	w.copyTo(start)
	if f.in("python") && u.form == statement && !f.tokens[u.from].StartLine {
		w.write(newLine)
	}
	w.write(syntax.open)
	for _, m := range mistakes {
		code := text.Spliced(f.flat[:end], m.edits)[start:]
		w.write(newLine + fmt.Sprintf(syntax.branch, slices.Index(w.all, m)+1, code))
		w.byLine[w.line] = []*mistake{m}
	}
	w.write(newLine + syntax.other)
	first := w.line
	w.copyTo(end)
	w.write(strings.Repeat(syntax.closeBranch, len(mistakes)) + syntax.close)
	for line := first; line <= w.line; line++ {
		w.byLine[line] = append(w.byLine[line], mistakes...)
	}
}

// errorPlace matches where a compiler puts an error, and not a warning or a note: first for
// Rust, then for Python, and then for C, Java, Go and JavaScript.
var errorPlace = text.Regexp(`(?m)^error.*\n +--> (.+?):(\d+)|^ *File "(.+)", line (\d+)|` +
	`^(.+\.go):(\d+)|^([^\s:][^:\n]*):(\d+)(?::\d+)?(?:: error|: +required from here|$)`)

// rejected returns the mistakes on the lines that a failed build names.
func (j joint) rejected(failure string) map[*mistake]bool {
	var rejected []*mistake
	for _, match := range errorPlace().FindAllStringSubmatch(failure, -1) {
		place := slices.DeleteFunc(match[1:], func(group string) bool { return group == "" })
		name := place[0]
		line, _ := strconv.Atoi(place[1]) // a number too large is no line
		for f, byLine := range j.byLine {
			// A lone file may be built under another name, beside its headers and the harness.
			renamed := len(j.byLine) == 1 && path.Ext(name) == path.Ext(f.path) && !strings.Contains(name, "judge_")
			if renamed || path.Base(name) == path.Base(f.path) {
				rejected = append(rejected, byLine[line]...)
			}
		}
	}
	return lists.Set(rejected)
}
