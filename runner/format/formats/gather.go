package formats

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

// maxGathered bounds the files of one program.
const maxGathered = 1000

// program returns the one that is built from the named files, of which the first starts it.
// If it uses files elsewhere in the package, or ones that are only written, it becomes a folder in memory.
func (g *gatherer) program(names ...string) (*problem.Source, error) {
	key, main := strings.Join(names, "\x00"), names[0]
	if g.programs[key] != nil {
		return g.programs[key], nil
	}
	files, err := g.closure(names)
	if err != nil {
		return nil, err
	}
	language, err := g.language(confine.Item{Path: main})
	if g.written[main] != nil {
		language, err = stated(toolchain.LanguageOf(main)), nil
	}
	source := &problem.Source{FS: g.FS, Path: main, Name: main, Language: language.override()}
	if !g.standsAlone(main, files) {
		source.FS, source.Path, source.Entry = asFolder(main, files)
		if language.name != "python" { // whose version is left to the build
			source.Language = language.name
		}
	}
	g.programs[key] = source
	return source, err
}

// standsAlone reports whether a build finds all the files by itself, as it does the headers beside a source.
func (g *gatherer) standsAlone(main string, files map[string][]byte) bool {
	for name := range files {
		beside := lex.IsHeader(name) && (path.Dir(main) == "." || strings.HasPrefix(name, path.Dir(main)+"/"))
		if g.written[name] != nil || name != main && !beside {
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

// closure returns the named files, and all in the package that they include or import.
func (g *gatherer) closure(names []string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for todo := slices.Clone(names); len(todo) > 0; todo = todo[1:] {
		name := todo[0]
		if _, done := files[name]; done {
			continue
		} else if len(files) == maxGathered {
			return nil, fmt.Errorf("%s uses more than the limit of %d files", names[0], maxGathered)
		}
		content, err := g.content(name)
		if err != nil {
			return nil, err
		}
		files[name] = content
		for _, used := range usedBy(name, content) {
			if used = path.Join(path.Dir(name), used); fs.ValidPath(used) && (g.written[used] != nil || g.Has(used)) {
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

// content returns the text of a source or a header. A compiled program has none.
func (g *gatherer) content(name string) ([]byte, error) {
	if content := g.written[name]; content != nil {
		return content, nil
	} else if content, done := g.contents[name]; done {
		return content, nil
	}
	_, err := fs.Stat(g.FS, name)
	if target, linkErr := fs.ReadLink(g.FS, name); err != nil && linkErr == nil {
		return nil, fmt.Errorf("%s is a link to %s, which is missing or out of reach; fetch any git submodules, or put a copy there", name, target)
	} else if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the program %s is missing", name)
	} else if err != nil || !isCode(name) {
		return nil, err
	}
	content, err := readAtMost(g.FS, name, maxProgram)
	g.contents[name] = text.Clean(content)
	return g.contents[name], err
}

// named returns the sources in a folder that have one of the stems, the best to build first.
// Only if there is none does it return a compiled program.
func (g *gatherer) named(dir string, stems ...string) (sources []string) {
	entries, _ := fs.ReadDir(g.FS, dir) // a folder that cannot be read has none
	var binaries []string
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case filename.IsLitter(entry.Name()) || entry.IsDir() || !slices.Contains(stems, strings.ToLower(filename.Stem(name))):
		case toolchain.LanguageOf(name) != "":
			sources = append(sources, name)
		case path.Ext(name) == "", path.Ext(name) == ".exe" && g.isBinary(name):
			binaries = append(binaries, name)
		}
	}
	slices.SortStableFunc(sources, func(a, b string) int {
		return cmp.Compare(languageRank(toolchain.LanguageOf(a)), languageRank(toolchain.LanguageOf(b)))
	})
	if sources == nil {
		return binaries
	}
	return sources
}

// find returns the program at the first of the paths that has one, whatever its extension; nil if none has.
func (g *gatherer) find(paths ...string) (*problem.Source, error) {
	for _, name := range paths {
		if found := g.named(path.Dir(name), strings.ToLower(path.Base(name))); len(found) > 0 {
			return g.program(found[0])
		}
	}
	return nil, nil
}

// programAt returns the program in a file that a configuration names, relative to dir.
func (g *gatherer) programAt(dir, given string) (*problem.Source, error) {
	name, _, err := g.file(dir, given)
	if err != nil {
		return nil, err
	}
	return g.program(name)
}
