package toolchain

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
)

// No #if is evaluated, so a bundle means what its source did under any site's macros. A guarded header is left out
// where the compiler is sure to have seen it. If its first copy lies under an #if and it is needed again after that,
// it is moved before the #if. Where that could change its meaning, it is repeated under its guard instead.

// maxIncludeDepth is GCC's.
const maxIncludeDepth = 200

// cFile is what bundling needs to know of a source or a header.
type cFile struct {
	text       []byte
	directives []lex.Directive
	included   []inclusion
	isOnce     bool // it has #pragma once
	isGuarded  bool // one #ifndef encloses it
}

// headerID is the same for a header however it was reached.
type headerID [sha256.Size]byte

// inliner writes one bundle.
type inliner struct {
	unit  *Unit
	files map[string]*cFile
	// earlier is the plain pass before this one, from which it knows what is repeated; nil in that pass.
	earlier *inliner
	hoists  bool

	out      []byte
	branches []int // those of each #if that is open, by number
	opened   int
	outerAt  int                // in out, of the outermost
	seenIn   map[headerID][]int // the innermost branch of each copy; 0 for none
	defined  []string           // the macros, in order
	outerDef int                // how many of those came before the outermost #if
	hoisted  map[headerID]hoist
	isUnsafe bool // a header was moved past a macro that it uses
	depth    int
	err      error
}

// hoist is a header that has been moved: its words, and the macros that it passes on its way back.
type hoist struct {
	words  map[string]bool
	passed []string
	since  int // the macros from this one on are passed too, until it is needed outside any #if
}

func (u *Unit) bundleHeaders() ([][]byte, error) {
	files := map[string]*cFile{}
	pass := func(earlier *inliner, hoists bool) *inliner {
		in := &inliner{
			unit: u, files: files, earlier: earlier, hoists: hoists,
			seenIn: map[headerID][]int{}, hoisted: map[headerID]hoist{},
		}
		in.write(u.Sources[0])
		return in
	}
	plain := pass(nil, false)
	if !slices.ContainsFunc(slices.Collect(maps.Values(plain.seenIn)), func(copies []int) bool { return len(copies) > 1 }) {
		return [][]byte{plain.out}, plain.err
	}
	repeating, moving := pass(plain, false), pass(plain, true)
	if moving.isUnsafe || bytes.Equal(moving.out, repeating.out) {
		return [][]byte{repeating.out}, plain.err
	}
	return [][]byte{moving.out, repeating.out}, plain.err
}

func (in *inliner) file(name string) *cFile {
	if in.files[name] == nil {
		source := in.unit.Files[name]
		f := &cFile{text: source, directives: lex.Directives(source), included: in.unit.included[name]}
		f.isOnce = slices.ContainsFunc(f.directives, lex.Directive.IsPragmaOnce)
		f.isGuarded = lex.IsGuarded(source, f.directives)
		in.files[name] = f
	}
	return in.files[name]
}

func (in *inliner) idOf(f *cFile) headerID {
	hash := sha256.New()
	hash.Write(f.text)
	for _, include := range f.included { // two files may differ only in where those lead
		hash.Write(in.unit.Files[include.file])
	}
	return headerID(hash.Sum(nil))
}

// write adds a file, with its headers in place of the lines that include them.
func (in *inliner) write(name string) {
	f, done := in.file(name), 0
	if in.depth++; in.depth > maxIncludeDepth || len(in.out) > maxSourceFile {
		in.err = SourceError("its headers include each other without end, or come to over %d MiB; "+
			"give each a guard or #pragma once", maxSourceFile>>20)
	}
	for _, d := range f.directives {
		if in.err != nil {
			return
		}
		in.out, done = append(in.out, f.text[done:d.Start]...), d.End
		i := slices.IndexFunc(f.included, func(include inclusion) bool { return d.Start < include.Start && include.Start < d.End })
		switch {
		case i >= 0:
			in.include(f.included[i])
			if !bytes.HasPrefix(f.text[d.End:], []byte("\n")) { // a comment that follows may run over several lines
				in.out = append(in.out, '\n')
			}
		case d.IsPragmaOnce():
		default:
			if !f.isGuarded || d.Start != f.directives[0].Start && d.Start != f.directives[len(f.directives)-1].Start {
				in.follow(d)
			}
			in.out = append(in.out, f.settled(d)...)
		}
	}
	in.out = append(in.out, f.text[done:]...)
	in.depth--
}

var hasInclude = text.Regexp(`__has_include\s*\(\s*["<]([^">]+)[">]\s*\)`)

// settled returns a directive, with a yes for each question whether a header exists that has been put in.
func (f *cFile) settled(d lex.Directive) []byte {
	return hasInclude().ReplaceAllFunc(f.text[d.Start:d.End], func(question []byte) []byte {
		name := string(hasInclude().FindSubmatch(question)[1])
		if slices.ContainsFunc(f.included, func(include inclusion) bool { return include.Name == name }) {
			return []byte("1")
		}
		return question
	})
}

// follow keeps track of the branches and the macros.
func (in *inliner) follow(d lex.Directive) {
	switch isElse := strings.HasPrefix(d.Name, "el"); {
	case d.Name == "define" || d.Name == "undef":
		in.defined = append(in.defined, d.Words.At(0).Text)
	case strings.HasPrefix(d.Name, "if"):
		if len(in.branches) == 0 {
			in.outerAt, in.outerDef = len(in.out), len(in.defined)
		}
		in.opened++
		in.branches = append(in.branches, in.opened)
	case (isElse || d.Name == "endif") && len(in.branches) > 0:
		in.branches = in.branches[:len(in.branches)-1]
		if in.opened++; isElse {
			in.branches = append(in.branches, in.opened)
		}
	}
}

func (in *inliner) include(include inclusion) {
	f := in.file(include.file)
	id := in.idOf(f)
	isOpen := func(branch int) bool { return branch == 0 || slices.Contains(in.branches, branch) }
	switch {
	case !f.isOnce && !f.isGuarded: // it is meant to count each time
		in.copy(include, "")
	case slices.ContainsFunc(in.seenIn[id], isOpen):
		if moved, ok := in.hoisted[id]; ok {
			isUsed := func(macro string) bool { return moved.words[macro] }
			in.isUnsafe = in.isUnsafe || slices.ContainsFunc(slices.Concat(moved.passed, in.defined[moved.since:]), isUsed)
			if len(in.branches) == 0 {
				delete(in.hoisted, id)
			}
		}
	case in.hoists && len(in.branches) > 0 && slices.Contains(in.earlier.seenIn[id], 0):
		in.hoist(include, id)
	default:
		branch := 0
		if len(in.branches) > 0 {
			branch = in.branches[len(in.branches)-1]
		}
		in.seenIn[id] = append(in.seenIn[id], branch)
		guard := ""
		if in.earlier != nil && !f.isGuarded && len(in.earlier.seenIn[id]) > 1 && (!in.hoists || branch != 0) {
			guard = fmt.Sprintf("BUNDLED_%X", id[:4])
		}
		in.copy(include, guard)
	}
}

// hoist puts a header before the outermost #if.
func (in *inliner) hoist(include inclusion, id headerID) {
	at, definedBefore, branches := in.outerAt, in.outerDef, in.branches
	rest, passed := slices.Clone(in.out[at:]), slices.Clone(in.defined[definedBefore:])
	in.out, in.branches = in.out[:at], nil
	in.include(include)
	in.out = append(in.out, '\n')
	words := map[string]bool{}
	for _, t := range lex.C.Lex(in.out[at:]) {
		words[t.Text] = true
	}
	in.hoisted[id] = hoist{words, passed, len(in.defined)}
	in.outerAt, in.outerDef = len(in.out), definedBefore
	in.out, in.branches = append(in.out, rest...), branches
}

// copy writes a header between two comments, and under a guard unless that is "".
func (in *inliner) copy(include inclusion, guard string) {
	name := include.Name
	if strings.HasPrefix(name, "/") { // a site need not learn the user's folders
		name = name[strings.LastIndex(name, "/")+1:]
	}
	in.out = fmt.Appendf(in.out, "// begin %s\n", name)
	if guard != "" {
		in.out = fmt.Appendf(in.out, "#ifndef %s\n#define %[1]s\n", guard)
	}
	in.write(include.file)
	if !bytes.HasSuffix(in.out, []byte("\n")) || bytes.HasSuffix(in.out, []byte("\\\n")) {
		in.out = append(in.out, '\n')
	}
	if guard != "" {
		in.out = append(in.out, "#endif\n"...)
	}
	in.out = fmt.Appendf(in.out, "// end %s", name)
}
