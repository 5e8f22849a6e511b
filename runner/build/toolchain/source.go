package toolchain

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"

	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

const (
	maxSourceFile = 8 << 20
	maxExecutable = 256 << 20
	maxUnit       = 64 << 20
	maxUnitFiles  = 5000
)

// Unit is a copy of everything that a build sees.
type Unit struct {
	Language *Language
	Files    map[string][]byte
	Sources  []string // the files handed to the compiler
	Entry    string   // the main file, or Java's main class
	Includes []string // folders among Files to search for headers
	// Original is the user's own source text, byte for byte; a folder's files follow each other.
	Original []byte
	// Probe asks for one run with no input after the build; see harness.Wrapped.
	Probe bool
	// Own marks a program of the problem's, where others are submissions.
	Own bool
	// Standard, if set, is the version of the language to try first.
	Standard string
	// ToBundle has ac-library copied even from where it is installed, since not every site has it.
	ToBundle bool
	// OnlyDefines leaves out the macro ONLINE_JUDGE.
	OnlyDefines bool

	size         int
	encoding     encoding.Encoding      // of files that are not UTF-8; nil if it is not known
	text         []byte                 // of a one-file source, as it is built
	ownFile      string                 // the name that a one-file source has here
	ownName      string                 // and the one that its author gave it
	paths        map[string]string      // for the user's own source, where each file is, from the current folder
	included     map[string][]inclusion // by file: its #include lines whose headers are among the Files
	ownLibraries bool                   // the source is the user's own, and may use what they have installed
	crates       *crates                // nil if it uses none
	jars         []string               // the grader's libraries
}

// Read copies a file or folder. Call Complete before building it.
func (t Table) Read(src problem.Source) (*Unit, error) {
	info, err := fs.Stat(src.FS, src.Path)
	if err != nil {
		return nil, unreadable(src.Name, err)
	}
	u := &Unit{Files: map[string][]byte{}, Entry: src.Entry, Standard: src.Standard}
	if src.Encoding != "" {
		if u.encoding, err = text.Encoding(src.Encoding); err != nil {
			return nil, err
		}
	}
	if src.Language != "" {
		if u.Language, err = t.Named(src.Language); err != nil {
			return nil, err
		}
	}
	if info.IsDir() {
		err = t.readFolder(u, src)
	} else {
		err = t.readFile(u, src, info.Size())
	}
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(u.Files)) {
		if !info.IsDir() || u.Language.compiles(name) {
			u.Sources, u.Original = append(u.Sources, name), append(u.Original, u.Files[name]...)
			u.Files[name] = u.clean(u.Files[name])
		}
		if u.Language.IsUnchecked() {
			u.Files[name] = cleanScript(u.Files[name])
		}
		if !info.IsDir() {
			u.text = u.Files[name]
		}
	}
	if info.IsDir() && src.Language == "" {
		t.choosePython2(u)
	}
	u.Standard = cmp.Or(u.Standard, u.impliedStandard(src.Language))
	return u, nil
}

// Size returns the bytes of the files that Read found, as they were saved.
func (u *Unit) Size() int64 { return int64(max(u.size, len(u.Original))) }

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return SourceError("cannot read %s: %w", name, err)
}

// clean undoes how an editor saved the text. Unless a language asks for
// that, it keeps its bytes, since golfing languages have code pages of their own.
func (u *Unit) clean(source []byte) []byte {
	if !u.Language.Clean {
		return source
	}
	return u.decode(text.Clean(source))
}

// decode turns a file into UTF-8, unless it is that already or names its own encoding.
func (u *Unit) decode(source []byte) []byte {
	if u.encoding == nil || text.PythonCoding(source) != "" {
		return source
	}
	decoded, _ := text.Decode(source, u.encoding)
	return decoded
}

func (l *Language) compiles(file string) bool {
	if l.Driver == driverGo {
		return l.owns(file) && !strings.Contains(file, "/") && !strings.HasSuffix(file, "_test.go")
	}
	return l.owns(file) || l.Driver == driverCpp && path.Ext(file) == ".C"
}

func (t Table) readFile(u *Unit, src problem.Source, size int64) error {
	data := problem.File(src.FS, src.Path)
	if u.Language == nil {
		head, err := data.Head(128)
		if err != nil {
			return unreadable(src.Name, err)
		}
		if u.Language = t.recognise(src.Path, head); u.Language == nil {
			return SourceError("%s is in no known language; name one with --lang, or add a [language.NAME] table for %q", src.Name, path.Ext(src.Path))
		}
	}
	limit := int64(maxSourceFile)
	if u.Language.Driver == driverExecutable {
		limit = maxExecutable
	}
	if size > limit {
		return SourceError("%s is larger than the limit of %d MiB", src.Name, limit>>20)
	}
	content, err := data.Head(limit)
	if err != nil {
		return unreadable(src.Name, err)
	}
	u.Files[u.Language.fileName(path.Base(src.Path))] = content
	return nil
}

// fileName returns a name like the user's that every compiler takes for a source of this language.
func (l *Language) fileName(base string) string {
	if l.File != "" {
		return l.File
	}
	extension := strings.ToLower(path.Ext(base))
	if !l.owns(base) && len(l.Extensions) > 0 {
		extension = l.Extensions[0]
	}
	stem := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, strings.TrimSuffix(base, path.Ext(base)))
	return cmp.Or(strings.TrimLeft(stem, "-_"), "main") + extension
}

// Complete chooses the entry point, and adds the headers and the libraries that src uses.
func (u *Unit) Complete(src problem.Source, p *problem.Problem, includeDirs []string) error {
	if len(u.Sources) == 0 && u.Language.Driver != driverScript {
		return SourceError("%s holds no %s source", src.Name, u.Language.Name)
	}
	if u.Language.Driver == driverJava {
		u.nameJavaFiles()
	}
	for name, content := range u.Files {
		if u.text != nil && bytes.Equal(content, u.text) && u.Language.owns(name) {
			u.ownFile = name
		}
	}
	u.ownName = path.Base(src.Path)
	if err := u.chooseEntry(src); err != nil {
		return err
	}
	own := ownLibraries(src, p, includeDirs)
	own.locateSources(u, src)
	include := p.Include
	if src.IsBundle {
		include, u.ownLibraries = nil, true // a site may have what is installed here, such as numpy
	}
	if u.Language.HasHeaders() {
		if err := u.addHeaders(src, include, own); err != nil {
			return SourceError("cannot read the headers of %s: %w", src.Name, err)
		}
	}
	if err := own.addTo(u); err != nil {
		return SourceError("cannot read the libraries of %s: %w", src.Name, err)
	}
	return nil
}

func (u *Unit) chooseEntry(src problem.Source) error {
	if u.Entry != "" || !u.Language.NeedsEntry() {
		return nil
	}
	entries := u.Sources
	if len(entries) > 1 {
		entries = u.entries()
	}
	if len(entries) != 1 {
		return SourceError("cannot tell which file of %s to start at; name it main%s", src.Name, path.Ext(u.Sources[0]))
	}
	u.Entry = entries[0]
	return nil
}

// Wrap puts a program in place of the unit's one source, which is among its files under a name.
func (u *Unit) Wrap(w harness.Wrapped) {
	delete(u.Files, u.Sources[0])
	maps.Copy(u.Files, w.Files)
	u.Sources, u.Entry, u.Probe, u.ownFile = w.Sources, w.Entry, w.Probe, w.Own
}
