package intake

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// content is what a file is to a grader.
type content int

const (
	unexamined content = iota
	support            // a header, data, a folder, or an editor's project file
	document           // it is no source, but a student may have handed it in for one
	foreign            // it may be a source, in a language that the judge lacks
	guessed            // a source whose language only its text suggests
	source
)

const (
	supportExtensions = `.in .inp .out .ans .log .cfg .conf .ini .csv .tsv .json .toml .xml .yaml .yml .xlsx
		.iml .cbp .dev .win .depend .layout .sln .vcxproj .csproj .filters .user
		.mod .sum .lock .gradle .properties .cmake .make .bat .plist .pbxproj`
	// A program may be pasted into a document with one of these.
	writtenExtensions  = ".pdf .doc .docx .odt .rtf .pages .html .htm .ipynb"
	documentExtensions = writtenExtensions + " .md .png .jpg .jpeg .heic .gif .url .lnk .exe .jar"
)

// sniffed is how much of a file is searched for signs of a language, where the extension says nothing.
const sniffed = 16 << 10

// mayHoldCode reports whether a document may have a program pasted into it, which the judge cannot see.
func mayHoldCode(own string) bool {
	const reports = "readme report notes essay writeup handout statement description instructions licence license"
	isReport := func(word string) bool { return slices.Contains(strings.Fields(reports), word) }
	return hasExtension(own, writtenExtensions) && !slices.ContainsFunc(naming.Words(filename.Stem(own)), isReport)
}

// examine returns what a file is, and notes its language if the judge's own way of telling would not find that.
func (r *rules) examine(n *node) content {
	if n.content == unexamined {
		n.content, n.language = r.contentOf(n)
	}
	return n.content
}

func (r *rules) contentOf(n *node) (_ content, language string) {
	isText := hasExtension(n.name, ".txt")
	switch {
	case n.isFolder():
		return support, ""
	case r.languageOf(n.name) != "":
		return source, ""
	case isText && r.languageOf(filename.Stem(n.name)) != "": // as Notepad saves it
		return source, r.languageOf(filename.Stem(n.name))
	case lex.IsHeader(n.name), hasExtension(n.name, supportExtensions):
		return support, ""
	case hasExtension(n.name, documentExtensions):
		return document, ""
	case n.err != nil || n.isLink:
		return foreign, ""
	}
	text := n.head(sniffed)
	if bytes.HasPrefix(text, []byte("#!")) || bytes.HasPrefix(text, []byte("\x7fELF")) {
		return guessed, ""
	}
	if language := toolchain.LanguageIn(text); language != "" && r.Language != "" {
		return source, r.Language
	} else if language != "" {
		return guessed, language
	}
	if isText || path.Ext(n.name) == "" {
		return document, ""
	}
	return foreign, ""
}

// languageOfFile returns that of a source, or "" if only a #! line gives it.
func (r *rules) languageOfFile(n *node) string {
	return cmp.Or(r.Language, n.language, r.languageOf(n.name))
}

// text returns the start of a file, to see what it is. Its build reports any error.
func (n *node) text() []byte {
	text := n.head(256 << 10)
	n.start = string(text[:min(len(text), headingSize)])
	return text
}

const headingSize = 400

func (n *node) heading() string {
	if n.start == "" && n.content >= guessed {
		n.start = string(n.head(headingSize))
	}
	return n.start
}

func (n *node) head(size int64) []byte {
	text, _ := problem.File(n.fsys, n.path).Normalised().Head(size)
	return text
}

// title is a name without its extension, or both of those in pairs.py.txt and hw.tar.gz.
func (r *rules) title(name string, isDir bool) string {
	if isDir {
		return name
	}
	name = filename.Stem(name)
	if r.languageOf(name) != "" || hasExtension(name, ".tar .zip") {
		return filename.Stem(name)
	}
	return name
}

func hasExtension(file, list string) bool {
	return filename.HasExtension(file, strings.Fields(list)...)
}

// isToolFolder knows the folders that hold other people's sources. Beginners do save their own at the top of a venv.
func isToolFolder(parent, name string) bool {
	return parent == "venv" || strings.HasPrefix(name, "cmake-build-") ||
		slices.Contains([]string{"node_modules", "site-packages", "CMakeFiles"}, name)
}
