package toolchain

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
)

// locator rewrites the places that compilers and runtimes name in the user's own files, each in its own way.
// It gives path:line:column, with the path from the current folder, which an editor can open.
type locator struct {
	unit       *Unit
	extensions []string // of the user's files; a line with none is spared the pattern
	lines      sync.Map // by file
}

func (u *Unit) locator() *locator {
	l := &locator{unit: u}
	for name := range u.paths {
		if !slices.Contains(l.extensions, path.Ext(name)) && path.Ext(name) != "" {
			l.extensions = append(l.extensions, path.Ext(name))
		}
	}
	return l
}

// placePattern has what comes before a file, its name, and then the line and any column as each tool puts them.
var placePattern = text.Regexp(`(File ")?((?:` + outside + `|include-\d{3})/[^:\n"]+\.\w+|[\pL\pN_./+-]+\.[a-zA-Z][\w+]*)` +
	`(?::(\d+)(?::(\d+))?|\((\d+),(\d+)\)|(?:", |: | on | )line (\d+)(?:, characters (\d+)-\d+)?(, in )?)?`)

// locate notes where one of the unit's files came from.
func (u *Unit) locate(name, file string) {
	if relative := filename.FromHere(file); len(relative) < len(file) {
		file = relative
	}
	u.paths[name] = file
}

func (l *locator) rewrite(message string) string {
	if !containsAny(message, l.extensions) {
		return message
	}
	lines := strings.SplitAfter(message, "\n")
	for i, line := range lines {
		if !containsAny(line, l.extensions) {
			continue
		}
		var b strings.Builder
		end := 0
		for _, at := range placePattern().FindAllStringSubmatchIndex(line, -1) {
			groups := make([]string, len(at)/2)
			for g := range groups {
				groups[g] = line[max(0, at[2*g]):max(0, at[2*g+1])]
			}
			b.WriteString(line[end:at[0]] + l.place(groups, lines[i+1:]))
			end = at[1]
		}
		lines[i] = b.String() + line[end:]
	}
	return strings.Join(lines, "")
}

// place rewrites one match of the pattern. The lines after it may show its column.
func (l *locator) place(groups, after []string) string {
	name := path.Clean(groups[2])
	file := l.unit.paths[name]
	line, _ := strconv.Atoi(cmp.Or(groups[3], groups[5], groups[7]))
	column, _ := strconv.Atoi(cmp.Or(groups[4], groups[6]))
	if fromZero, err := strconv.Atoi(groups[8]); err == nil {
		column = fromZero + 1
	}
	if file == "" {
		return groups[0]
	} else if line == 0 {
		return strings.Replace(groups[0], groups[2], file, 1)
	}
	if column == 0 {
		column = l.columnOf(name, line, after)
	}
	place := fmt.Sprintf("%s:%d:%d", file, line, column)
	if groups[9] != "" {
		place += ": in "
	}
	return place
}

// columnOf goes by a caret under a quotation of the line, or else gives the start of its code.
func (l *locator) columnOf(name string, line int, after []string) int {
	split, isKnown := l.lines.Load(name)
	if !isKnown {
		split = bytes.Split(l.unit.Files[name], []byte("\n"))
		l.lines.Store(name, split)
	}
	lines := split.([][]byte)
	if line > len(lines) {
		return 1
	}
	source := string(lines[line-1])
	column := indentOf(source) + 1
	if len(after) >= 2 && strings.TrimSpace(after[0]) == strings.TrimSpace(source) && strings.Trim(after[1], " \t\n^~") == "" {
		column += max(0, strings.IndexByte(after[1], '^')-indentOf(after[0]))
	}
	return column
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
