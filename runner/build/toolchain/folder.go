package toolchain

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

func (t Table) readFolder(u *Unit, src problem.Source) error {
	err := fs.WalkDir(src.FS, src.Path, func(name string, entry fs.DirEntry, err error) error {
		skip := err == nil && name != src.Path && src.Language != driverScript && (filename.IsLitter(entry.Name()) || isTestData(entry))
		if skip && entry.IsDir() {
			return fs.SkipDir
		} else if err != nil || skip || entry.IsDir() {
			return err
		}
		if info, err := fs.Stat(src.FS, name); isOutOfReach(err) {
			return err
		} else if err != nil || !info.Mode().IsRegular() {
			return nil // a link that leads out or nowhere is not part of the program
		}
		return u.add(strings.TrimPrefix(name, src.Path+"/"), problem.File(src.FS, name))
	})
	if err != nil {
		return unreadable(src.Name, err)
	}
	if u.Language == nil {
		u.Language, err = t.ofFolder(u.Files)
	}
	if err != nil {
		return SourceError("%s %w", src.Name, err)
	}
	for _, name := range slices.Collect(maps.Keys(u.Files)) {
		if usual := strings.TrimSuffix(name, path.Ext(name)) + strings.ToLower(path.Ext(name)); u.Language.owns(name) && u.Files[usual] == nil {
			u.Files[usual] = u.Files[name]
			delete(u.Files, name)
		}
	}
	return nil
}

// isOutOfReach reports whether a problem named a file that it may not. Its program would be another without that file.
func isOutOfReach(err error) bool {
	_, is := errors.AsType[*confine.OutOfReach](err)
	return is
}

// isTestData keeps answers that lie in a solution's folder out of its sight.
func isTestData(entry fs.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	if entry.IsDir() {
		return name == "test" || name == "tests"
	}
	return name == "cases.toml" || slices.Contains([]string{".in", ".out", ".ans"}, path.Ext(name))
}

func (u *Unit) add(name string, data problem.Data) error {
	content, err := data.Head(int64(maxUnit - u.size + 1))
	if u.size += len(content); u.size > maxUnit || len(u.Files) >= maxUnitFiles {
		return fmt.Errorf("a program may have at most %d files and %d MiB", maxUnitFiles, maxUnit>>20)
	}
	u.Files[name] = content
	return err
}

func (t Table) ofFolder(files map[string][]byte) (*Language, error) {
	found, mains := map[string]bool{}, map[string]bool{}
	for name := range files {
		if language := t.Of(name); language != nil {
			found[language.ID] = true
			if isMain(name) {
				mains[language.ID] = true
			}
		}
	}
	maps.DeleteFunc(found, func(id string, _ bool) bool { return found[FactsOf(id).SubsetOf] })
	if slices.ContainsFunc(slices.Collect(maps.Keys(found)), func(id string) bool { return !t[id].Yields }) {
		maps.DeleteFunc(found, func(id string, _ bool) bool { return t[id].Yields && !mains[id] }) // such as a script that builds it
	}
	if len(found) > 1 && len(mains) == 1 {
		found = mains
	}
	ids := slices.Sorted(maps.Keys(found))
	switch len(ids) {
	case 0:
		return nil, errors.New("holds no source file in a known language")
	case 1:
		return t[ids[0]], nil
	}
	return nil, fmt.Errorf("mixes %s; name one file, or choose with --lang", strings.Join(ids, " and "))
}

func isMain(file string) bool {
	return strings.Trim(strings.ToLower(filename.Stem(file)), "_") == "main"
}

// shallowest returns the first of the least nested sources that have a fitting name, or "".
func (u *Unit) shallowest(fits func(file string) bool) (found string) {
	for _, file := range u.Sources {
		if fits(file) && (found == "" || strings.Count(file, "/") < strings.Count(found, "/")) {
			found = file
		}
	}
	return found
}

// entries returns the files that could start the program: the shallowest named
// main, or else those that no other source mentions.
func (u *Unit) entries() []string {
	if main := u.shallowest(isMain); main != "" {
		return []string{main}
	}
	endsWord := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	mentioned := map[string]bool{"__init__": true}
	for _, file := range u.Sources {
		own := filename.Stem(file)
		for word := range strings.FieldsFuncSeq(string(u.Files[file]), endsWord) {
			mentioned[word] = mentioned[word] || word != own
		}
	}
	return slices.DeleteFunc(slices.Clone(u.Sources), func(file string) bool { return mentioned[filename.Stem(file)] })
}
