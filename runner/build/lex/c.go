package lex

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/filename"
)

// IsHeader reports whether a file is named like a header of C or C++.
func IsHeader(file string) bool {
	return filename.HasExtension(file, ".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc")
}

// Define returns the #define line for a compiler's -D flag, NAME or NAME=VALUE, for builds that take no flags.
func Define(macro string) string {
	name, value, _ := strings.Cut(macro, "=")
	return "#define " + name + " " + cmp.Or(value, "1") + "\n"
}

// Include is an #include or #import of C or C++.
type Include struct {
	Name       string
	Quoted     bool // it is "name", not <name>
	Start, End int  // in the source, around the name with its quotes or brackets
}

// Includes returns those of a source in order, whatever the #if around them.
func Includes(source []byte) (found []Include) {
	for start := range directives(source, "include", "import") {
		closer := map[byte]byte{'"': '"', '<': '>'}[source[start]]
		line, _, _ := bytes.Cut(source[start+1:], []byte("\n")) // a name is no token: it may hold // or \
		if length := bytes.IndexByte(line, closer); closer != 0 && length > 0 {
			name := string(line[:length])
			found = append(found, Include{name, closer == '"', start, start + len(name) + 2})
		}
	}
	return found
}

// HasDirective reports whether a text has one of the directives that a header would.
func HasDirective(source []byte) bool {
	for range directives(source, "include", "pragma", "if", "ifndef", "define") {
		return true
	}
	return false
}

// directives yields the offset of what follows the name in each directive with one of the names.
// It stops after the last mention of any, which is seldom far into a source.
func directives(source []byte, names ...string) iter.Seq[int] {
	last := -1
	for _, name := range names {
		last = max(last, bytes.LastIndex(source, []byte(name)))
	}
	return func(yield func(int) bool) {
		var hash, name Token
		for t := range C.scan(source) {
			opens := hash.StartLine && hash.Text == "#" && !name.StartLine && !t.StartLine
			if name.Offset > last || opens && slices.Contains(names, name.Text) && !yield(t.Offset) {
				return
			}
			hash, name = name, t
		}
	}
}

// Directive is a line of the preprocessor, with any that continue it.
type Directive struct {
	Name       string
	Words      Tokens // after the name
	Start, End int    // from the # to the end of the last word
}

// Directives returns those of a source, in order.
func Directives(source []byte) (found []Directive) {
	for t := range C.scan(source) {
		if !t.Directive {
			continue
		} else if t.StartLine {
			found = append(found, Directive{Start: t.Offset})
		} else if d := &found[len(found)-1]; d.Name == "" {
			d.Name = t.Text
		} else {
			d.Words = append(d.Words, t)
		}
		found[len(found)-1].End = t.End()
	}
	return found
}

// IsPragmaOnce reports whether it is that.
func (d Directive) IsPragmaOnce() bool { return d.Name == "pragma" && d.Words.Match(0, "once") }

// IsGuarded reports whether all of a header, which has those directives, counts only the first time that it is included.
func IsGuarded(source []byte, directives []Directive) bool {
	if len(directives) < 3 || directives[1].Name != "define" {
		return false
	}
	first, macro, last := directives[0], directives[1].Words.At(0).Text, directives[len(directives)-1]
	words := slices.DeleteFunc(slices.Clone(first.Words), func(t Token) bool { return t.Text == "(" || t.Text == ")" })
	opens := first.Name == "ifndef" && words.Match(0, macro) || len(words) == 3 && words.Match(0, "!", "defined", macro)
	depth := 0
	for _, d := range directives[:len(directives)-1] {
		if strings.HasPrefix(d.Name, "if") {
			depth++
		} else if d.Name == "endif" {
			depth--
		}
		if depth < 1 || depth == 1 && strings.HasPrefix(d.Name, "el") || d.Name == "undef" && d.Words.Match(0, macro) {
			return false
		}
	}
	return opens && last.Name == "endif" && len(C.Lex(source[:first.Start]))+len(C.Lex(source[last.End:])) == 0
}
