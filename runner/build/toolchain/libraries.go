package toolchain

import (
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
	l.disk = &headerRoot{os.DirFS("/"), ".", outside, "/", func(name string) bool { return l.admits("/"+name, isHeaderOrSource) }}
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
	case driverPython:
		err = l.addModules(u)
	case driverRust:
		u.crates, err = l.findCrates(u)
	}
	return err
}

// locateSources notes where a unit's first files came from, if they are the user's own. l may be nil.
func (l *libraries) locateSources(u *Unit, src problem.Source) {
	if l == nil {
		return
	}
	u.paths = map[string]string{}
	for name := range u.Files {
		if l.dir == l.source && exists(filepath.Join(l.dir, name)) {
			u.locate(name, filepath.Join(l.dir, name))
		} else if name == u.ownFile {
			u.paths[name] = filepath.Clean(src.Name)
		}
	}
}
