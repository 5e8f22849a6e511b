package read

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/memfs"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

const (
	MaxProgram  = 64 << 20 // bytes of one source
	maxGathered = 1000     // files of one program
)

// Program returns the one that is built from the named files, of which the first starts it.
// If it uses files elsewhere in the package, or ones that are only written, it becomes a folder in memory.
func (r *Reader) Program(names ...string) (*problem.Source, error) {
	key, main := strings.Join(names, "\x00"), names[0]
	if r.programs[key] != nil {
		return r.programs[key], nil
	}
	files, err := r.Closure(names)
	if err != nil {
		return nil, err
	}
	language, err := r.Language(confine.Item{Path: main})
	if r.Written[main] != nil {
		language, err = Stated(toolchain.LanguageOf(main)), nil
	}
	source := &problem.Source{FS: r.FS, Path: main, Name: main, Language: language.Override}
	if !r.standsAlone(main, files) {
		source.FS, source.Path, source.Entry = asFolder(main, files)
		if language.ID != "python" { // whose version is left to the build
			source.Language = language.ID
		}
	}
	r.programs[key] = source
	return source, err
}

// standsAlone reports whether a build finds all the files by itself, as it does the headers beside a source.
func (r *Reader) standsAlone(main string, files map[string][]byte) bool {
	for name := range files {
		beside := lex.IsHeader(name) && (path.Dir(main) == "." || strings.HasPrefix(name, path.Dir(main)+"/"))
		if r.Written[name] != nil || name != main && !beside {
			return false
		}
	}
	return true
}

// asFolder returns a folder, named after main, of the files as they lie to each other.
func asFolder(main string, files map[string][]byte) (fsys fs.FS, dir, entry string) {
	top := path.Dir(main)
	for name := range files {
		for top != "." && !strings.HasPrefix(name, top+"/") {
			top = path.Dir(top)
		}
	}
	folder, dir := new(memfs.FS), cmp.Or(filename.Stem(main), "program")
	for name, content := range files {
		folder.Add(path.Join(dir, strings.TrimPrefix(name, top+"/")), memfs.Bytes(content))
	}
	if path.Ext(main) == ".py" {
		entry = strings.TrimPrefix(main, top+"/")
	}
	return folder, dir, entry
}

// Closure returns the named files, and all in the package that they include or import.
func (r *Reader) Closure(names []string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for todo := slices.Clone(names); len(todo) > 0; todo = todo[1:] {
		name := todo[0]
		if _, done := files[name]; done {
			continue
		} else if len(files) == maxGathered {
			return nil, fmt.Errorf("%s uses more than the limit of %d files", names[0], maxGathered)
		}
		content, err := r.Content(name)
		if err != nil {
			return nil, err
		}
		files[name] = content
		for _, used := range usedBy(name, content) {
			used = path.Join(path.Dir(name), used)
			if fs.ValidPath(used) && (r.Written[used] != nil || r.Has(used)) {
				todo = append(todo, used)
			}
		}
	}
	return files, nil
}

// usedBy returns the paths, relative to a source, of the headers or modules that it may use.
func usedBy(name string, content []byte) (used []string) {
	if path.Ext(name) == ".py" {
		for _, imported := range lex.PythonImports(content) {
			used = append(used, imported.Top()+".py")
		}
		return used
	}
	for _, include := range lex.Includes(content) {
		if include.Quoted && lex.IsHeader(include.Name) {
			used = append(used, include.Name)
		}
	}
	return used
}

// Content returns the text of a source or a header. A compiled program has none.
func (r *Reader) Content(name string) ([]byte, error) {
	if content := r.Written[name]; content != nil {
		return content, nil
	} else if content, done := r.contents[name]; done {
		return content, nil
	}
	_, err := fs.Stat(r.FS, name)
	if target, linkErr := fs.ReadLink(r.FS, name); err != nil && linkErr == nil {
		return nil, fmt.Errorf("%s is a link to %s, which is missing or out of reach; "+
			"fetch any git submodules, or put a copy there", name, target)
	} else if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the program %s is missing", name)
	} else if err != nil || !IsCode(name) {
		return nil, err
	}
	content, err := AtMost(r.FS, name, MaxProgram)
	r.contents[name] = text.Clean(content)
	return r.contents[name], err
}

// Named returns the sources in a folder that have a stem, given in lower case, the best to build first.
// Only if there is none does it return a compiled program.
func (r *Reader) Named(dir string, stem string) (sources []string) {
	entries, _ := fs.ReadDir(r.FS, dir) // a folder that cannot be read has none
	var binaries []string
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case filename.IsLitter(entry.Name()) || entry.IsDir() || strings.ToLower(filename.Stem(name)) != stem:
		case toolchain.LanguageOf(name) != "":
			sources = append(sources, name)
		case path.Ext(name) == "", path.Ext(name) == ".exe" && r.IsBinary(name):
			binaries = append(binaries, name)
		}
	}
	slices.SortStableFunc(sources, func(a, b string) int {
		return cmp.Compare(LanguageRank(toolchain.LanguageOf(a)), LanguageRank(toolchain.LanguageOf(b)))
	})
	if sources == nil {
		return binaries
	}
	return sources
}

// Find returns the program at the first of the paths that has one, whatever its extension; nil if none has.
func (r *Reader) Find(paths ...string) (*problem.Source, error) {
	for _, name := range paths {
		if found := r.Named(path.Dir(name), strings.ToLower(path.Base(name))); len(found) > 0 {
			return r.Program(found[0])
		}
	}
	return nil, nil
}

// ProgramAt returns the program in a file that a configuration names, relative to dir.
func (r *Reader) ProgramAt(dir, given string) (*problem.Source, error) {
	name, _, err := r.File(dir, given)
	if err != nil {
		return nil, err
	}
	return r.Program(name)
}

// IsCode reports whether a file is a source or a header.
func IsCode(name string) bool { return toolchain.LanguageOf(name) != "" || lex.IsHeader(name) }

// Language is that of a program.
type Language struct {
	ID       string // "" if it has no source
	Override string // for [problem.Source.Language]: "" if the judge reads the same from the extensions
}

// Stated returns a language that the package names.
func Stated(id string) Language { return Language{ID: id, Override: id} }

// LanguageRank prefers C and C++, and then the other languages that are built to machine code.
func LanguageRank(id string) int {
	switch language := toolchain.BuiltIn()[id]; {
	case language == nil:
		return 3
	case language.HasRuntime():
		return 2
	case !language.HasHeaders():
		return 1
	}
	return 0
}

// FilesOf returns the files of a program; none if its author has disabled it.
func (t *Tree) FilesOf(it confine.Item) ([]string, error) {
	switch {
	case path.Ext(it.Path) == ".disabled":
		return nil, nil
	case it.IsDir:
		return t.Files(it.Path)
	}
	return []string{it.Path}, nil
}

var python2, perl = text.Regexp(`^#!.*python2\b`), text.Regexp(`^#!.*perl\b`)

// Language returns the language that most of a program's files are in.
func (t *Tree) Language(it confine.Item) (Language, error) {
	names, err := t.FilesOf(it)
	most, isEvident, count := "", true, map[string]int{}
	for _, file := range names {
		name := toolchain.LanguageOf(file)
		if name == "" {
			continue
		}
		if name == "python" || name == "prolog" {
			head, err := problem.File(t.FS, file).Normalised().Head(128)
			if err != nil {
				return Language{}, err
			}
			if python2().Match(head) {
				return Stated("python2"), nil
			} else if perl().Match(head) {
				return Stated("perl"), nil
			}
		}
		// C++ wins a tie with C, since it can usually build both.
		count[name]++
		if count[name] > count[most] || count[name] == count[most] && name == "cpp" {
			most = name
		}
		seen := toolchain.BuiltIn().Of(file)
		isEvident = isEvident && seen != nil && seen.ID == name && len(count) == 1
	}
	if isEvident {
		return Language{ID: most}, err
	}
	return Stated(most), err
}
