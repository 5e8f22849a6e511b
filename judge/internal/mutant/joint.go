package mutant

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// joint is a source that holds many mutants, each under its number.
type joint struct {
	texts map[*file]string
	// suspects gives the mistakes that a compiler's complaint about a line is put down to.
	suspects map[*file]map[int][]*mistake
}

// apply returns text with edits, which are in order, whose offsets count from base.
func apply(text string, base int, edits []edit) string {
	var b strings.Builder
	done := 0
	for _, e := range edits {
		b.WriteString(text[done : e.start-base])
		b.WriteString(e.text)
		done = e.end - base
	}
	b.WriteString(text[done:])
	return b.String()
}

// join writes the mistakes, which all have a unit, into one source. The number of each is its index plus one.
// Every mutant's code has a line to itself, so that one which does not compile takes no other with it.
func join(mistakes []*mistake) joint {
	j := joint{texts: map[*file]string{}, suspects: map[*file]map[int][]*mistake{}}
	numbers := map[*mistake]int{}
	byUnit := map[*unit][]*mistake{}
	for i, m := range mistakes {
		numbers[m] = i + 1
		byUnit[m.unit] = append(byUnit[m.unit], m)
	}
	for i, m := range mistakes {
		f := m.file
		if j.suspects[f] != nil {
			continue
		}
		w := &jointWriter{file: f, line: 1, numbers: numbers, suspects: map[int][]*mistake{}}
		if i == 0 { // the files of a Go package share it
			w.support = f.language.support(f)
		}
		for _, u := range slices.SortedFunc(slices.Values(f.units), func(a, b *unit) int { return a.from - b.from }) {
			if byUnit[u] != nil {
				w.writeUnit(u, byUnit[u])
			}
		}
		w.copyTo(len(f.text))
		j.texts[f], j.suspects[f] = w.out.String(), w.suspects
	}
	return j
}

// switchOn returns the files that switch on the mistake that had an index in join.
func switchOn(index int) map[string]problem.Data {
	return map[string]problem.Data{switchFile: problem.Text(strconv.Itoa(index + 1))}
}

// jointWriter writes one file of a joint source.
type jointWriter struct {
	file     *file
	numbers  map[*mistake]int
	support  []edit // still to be inserted
	out      strings.Builder
	done     int // the offset up to which the original is written
	line     int
	suspects map[int][]*mistake
}

func (w *jointWriter) write(text string) {
	w.out.WriteString(text)
	w.line += strings.Count(text, "\n")
}

func (w *jointWriter) copyTo(offset int) {
	for len(w.support) > 0 && w.support[0].start <= offset {
		w.write(w.file.text[w.done:w.support[0].start] + w.support[0].text)
		w.done, w.support = w.support[0].start, w.support[1:]
	}
	w.write(w.file.text[w.done:offset])
	w.done = offset
}

func (w *jointWriter) writeUnit(u *unit, mistakes []*mistake) {
	f := w.file
	text := f.language.switches[u.form]
	start, end := f.offsets(u.span)
	newLine := "\n" + u.indent
	w.copyTo(start)
	if f.in("python") && u.form == statement && !f.tokens[u.from].StartLine {
		w.write(newLine)
	}
	w.write(text.open)
	for _, m := range mistakes {
		w.write(newLine + fmt.Sprintf(text.branch, w.numbers[m], apply(f.flat[start:end], start, m.edits)))
		w.suspects[w.line] = []*mistake{m}
	}
	w.write(newLine + text.other)
	first := w.line
	w.copyTo(end)
	w.write(strings.Repeat(text.closeBranch, len(mistakes)) + text.close)
	for line := first; line <= w.line; line++ {
		w.suspects[line] = append(w.suspects[line], mistakes...)
	}
}

// errorPlace matches where a compiler puts an error, and not a warning or a note: first for
// Rust, then for Python, and then for C, Java, Go and JavaScript.
var errorPlace = text.Regexp(`(?m)^error.*\n +--> (.+?):(\d+)|^ *File "(.+)", line (\d+)|` +
	`^(.+\.go):(\d+)|^([^\s:][^:\n]*):(\d+)(?::\d+)?(?:: error|: +required from here|$)`)

// blamed returns the mistakes on the lines that a failed build names.
func (j joint) blamed(failure string) map[*mistake]bool {
	blamed := map[*mistake]bool{}
	for _, match := range errorPlace().FindAllStringSubmatch(failure, -1) {
		place := slices.DeleteFunc(match[1:], func(group string) bool { return group == "" })
		line, _ := strconv.Atoi(place[1]) // a number too large is no line
		for f, suspects := range j.suspects {
			// A lone file may be built under another name, beside its headers and the harness.
			renamed := len(j.suspects) == 1 && path.Ext(place[0]) == path.Ext(f.path) && !strings.Contains(place[0], "judge_")
			if renamed || path.Base(place[0]) == path.Base(f.path) {
				for _, m := range suspects[line] {
					blamed[m] = true
				}
			}
		}
	}
	return blamed
}
