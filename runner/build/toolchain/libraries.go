package toolchain

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
)

// outside is the folder of a unit that holds copies of the user's files, under their absolute paths.
const outside = "outside"

// libraries finds what the user's own source would use if they built it by hand. Only code
// is taken, and none of the problem's, so that no library can show a program the answers.
type libraries struct {
	source      string // absolute, as is dir
	dir         string // the source's folder, or the source if it is one
	includeDirs []string
	systemDirs  []string // of headers that every build sees
	jury        []fs.FileInfo
	disk        *headerRoot
}

// ownLibraries returns nil unless the source is the user's own.
func ownLibraries(src problem.Source, p *problem.Problem, includeDirs []string) *libraries {
	if src.OwnPath == "" {
		return nil
	}
	l := &libraries{source: src.OwnPath, dir: filepath.Dir(src.OwnPath)}
	if info, err := os.Stat(src.OwnPath); err == nil && info.IsDir() {
		l.dir = src.OwnPath
	}
	l.disk = &headerRoot{os.DirFS("/"), ".", outside, func(name string) bool { return l.admits("/"+name, isHeaderOrSource) }}
	for _, dir := range slices.Concat(includeDirs, searchPath("CPATH"), searchPath("CPLUS_INCLUDE_PATH"), searchPath("C_INCLUDE_PATH")) {
		if sandbox.AlwaysShows(dir) {
			l.systemDirs = append(l.systemDirs, dir)
		} else {
			l.includeDirs = append(l.includeDirs, dir)
		}
	}
	secrets := []*problem.Source{p.Reference}
	for i := range p.Submissions {
		secrets = append(secrets, &p.Submissions[i].Source)
	}
	for _, secret := range secrets {
		if secret == nil || secret.OwnPath != "" {
			continue
		}
		if info, err := fs.Stat(secret.FS, secret.Path); err == nil {
			l.jury = append(l.jury, info)
		}
	}
	return l
}

// searchPath returns the folders that a variable such as PATH lists, as absolute paths.
func searchPath(variable string) (dirs []string) {
	for _, dir := range filepath.SplitList(os.Getenv(variable)) {
		if abs, err := filepath.Abs(dir); err == nil && dir != "" {
			dirs = append(dirs, abs)
		}
	}
	return dirs
}

// admits reports whether a file, with its links followed, is code and is no part of the problem's solutions.
func (l *libraries) admits(file string, isCode func(file string) bool) bool {
	real, err := filepath.EvalSymlinks(file)
	if err != nil || !isCode(real) {
		return false
	}
	for ; real != "/"; real = filepath.Dir(real) {
		info, err := os.Stat(real)
		if err != nil || slices.ContainsFunc(l.jury, func(secret fs.FileInfo) bool { return os.SameFile(secret, info) }) {
			return false
		}
	}
	return true
}

// isHeaderOrSource takes a file with no extension, such as atcoder/all, only if it has a directive, since an answer may have none either.
func isHeaderOrSource(file string) bool {
	if path.Ext(file) == "" {
		head, _ := onDisk(file).Head(64 << 10) // what cannot be read is no header
		return lex.HasDirective(head)
	}
	language := BuiltIn().Of(file)
	return lex.IsHeader(file) || language != nil && language.HasHeaders()
}

func onDisk(file string) problem.Data {
	return problem.File(os.DirFS("/"), strings.TrimPrefix(file, "/"))
}

// header returns the file that name stands for in one of the user's folders.
func (l *libraries) header(dir, name string) header {
	return header{l.disk, strings.TrimPrefix(path.Join(dir, name), "/"), path.Join(outside, dir)}
}

// addTo gives a unit, whose headers have been added, its other libraries. l may be nil.
func (l *libraries) addTo(u *Unit) (err error) {
	if l == nil {
		return nil
	}
	u.ownLibraries = true
	switch u.Language.Driver {
	case driverC, driverCpp:
		u.Includes = append(u.Includes, l.systemDirs...)
		u.shown[outside+l.dir+"/"], u.shown[outside+"/"] = "", "/"
	case driverPython:
		err = l.addModules(u)
	case driverRust:
		u.crates, err = l.findCrates(u)
	}
	return err
}

// addModules copies the modules and packages that a Python program imports from beside it, or from PYTHONPATH.
func (l *libraries) addModules(u *Unit) error {
	dirs, seen := append([]string{l.dir}, searchPath("PYTHONPATH")...), map[string]bool{}
	var todo []lex.Import
	for _, name := range u.Sources {
		todo = append(todo, lex.PythonImports(u.Files[name])...)
	}
	for ; len(todo) > 0; todo = todo[1:] {
		module := todo[0].Top()
		if seen[module] {
			continue
		}
		seen[module] = true
		dir, names := l.findModule(dirs, module)
		for _, name := range names {
			if u.Files[name] != nil {
				continue
			}
			if err := u.add(name, onDisk(filepath.Join(dir, name))); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			todo = append(todo, lex.PythonImports(u.Files[name])...)
		}
	}
	return nil
}

// findModule returns the first folder that has the module, and its files from there.
func (l *libraries) findModule(dirs []string, module string) (dir string, names []string) {
	isPython := func(file string) bool { return path.Ext(file) == ".py" && file != l.source }
	for _, dir = range dirs {
		for _, top := range []string{module + ".py", module} {
			_ = fs.WalkDir(os.DirFS(dir), top, func(name string, entry fs.DirEntry, err error) error { // what cannot be read is not imported
				if err == nil && !entry.IsDir() && path.Ext(name) == ".py" && l.admits(filepath.Join(dir, name), isPython) {
					names = append(names, name)
				}
				return nil
			})
		}
		if names != nil {
			break
		}
	}
	return dir, names
}

// withUserSite returns the tools with what pip --user has installed.
func (t *Tools) withUserSite() *Tools {
	base := os.Getenv("PYTHONUSERBASE")
	if home, err := os.UserHomeDir(); base == "" && err == nil {
		base = filepath.Join(home, ".local")
	}
	sites, _ := filepath.Glob(filepath.Join(base, "lib", "py*", "site-packages")) // a bad pattern matches nothing
	if len(sites) == 0 || !filepath.IsAbs(base) {
		return t
	}
	return t.with(sites, "PYTHONUSERBASE="+base)
}
