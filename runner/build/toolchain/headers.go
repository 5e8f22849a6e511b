package toolchain

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
)

// headerRoot is a folder in which headers are found, and the place of its copy in the unit.
type headerRoot struct {
	fsys    fs.FS
	dir, to string
	place   string                 // of the folder on disk; "" if that is not known
	admits  func(name string) bool // beside a source, any file but a header may be an answer
}

// inclusion is an #include, and the file of the unit that it stands for.
type inclusion struct {
	lex.Include
	file string
}

// header is a file that an #include could name.
type header struct {
	root *headerRoot
	name string
	via  string // the folder of the unit that the compiler must search to find it, if any
}

func (h header) copied() string   { return path.Join(h.root.to, h.name) }
func (h header) original() string { return path.Join(h.root.dir, h.name) }

func (h header) exists() bool {
	info, err := fs.Stat(h.root.fsys, h.original())
	return (isOutOfReach(err) || err == nil && !info.IsDir()) && h.root.admits(h.name) // reading it names the link
}

// headerSearch finds headers in the order in which the compiler will.
type headerSearch struct {
	source   *headerRoot
	include  []*headerRoot
	toBundle bool
	own      *libraries // nil unless the source is the user's own
}

func (s headerSearch) candidates(from header, name string, quoted bool) (found []header) {
	if path.IsAbs(name) && s.own != nil && !sandbox.AlwaysShows(name) {
		return []header{s.own.header("/", name)}
	} else if path.IsAbs(name) {
		return nil
	}
	if quoted {
		found = append(found, header{root: from.root, name: path.Join(path.Dir(from.name), name)})
	}
	if quoted && s.own != nil && from.root == s.source {
		found = append(found, s.own.header(path.Join(s.own.dir, path.Dir(from.name)), name))
	}
	for _, root := range s.include {
		found = append(found, header{root, path.Clean(name), root.to})
	}
	if s.own != nil {
		for _, dir := range s.own.includeDirs {
			found = append(found, s.own.header(dir, name))
		}
	}
	if s.own != nil && s.toBundle && strings.HasPrefix(name, "atcoder/") {
		for _, dir := range append(s.own.systemDirs, "/usr/local/include", "/usr/include") {
			found = append(found, s.own.header(dir, name))
		}
	}
	return slices.DeleteFunc(found, func(h header) bool { return !fs.ValidPath(h.name) })
}

// addHeaders copies every file that an #include could name, whatever the #if around it.
func (u *Unit) addHeaders(src problem.Source, include []fs.FS, own *libraries) error {
	search := headerSearch{source: &headerRoot{src.FS, path.Dir(src.Path), ".", "", lex.IsHeader}, own: own, toBundle: u.ToBundle}
	if own != nil {
		search.source.place = own.dir
	}
	if info, err := fs.Stat(src.FS, src.Path); err == nil && info.IsDir() {
		search.source.dir = src.Path
	}
	for i, fsys := range include {
		copied := fmt.Sprintf("include-%03d", i+1)
		search.include = append(search.include, &headerRoot{fsys, ".", copied, confine.PlaceOf(fsys), func(string) bool { return true }})
	}
	var todo []header
	for _, name := range slices.Sorted(maps.Keys(u.Files)) {
		if slices.Contains(u.Sources, name) || lex.IsHeader(name) {
			todo = append(todo, header{root: search.source, name: name})
		}
	}
	isCopied := func(h header) bool { _, ok := u.Files[h.copied()]; return ok }
	u.included = map[string][]inclusion{}
	for ; len(todo) > 0; todo = todo[1:] {
		from := todo[0].copied()
		for _, include := range lex.Includes(u.Files[from]) {
			candidates := search.candidates(todo[0], include.Name, include.Quoted)
			i := slices.IndexFunc(candidates, func(h header) bool { return isCopied(h) || h.exists() })
			if i < 0 {
				continue
			}
			h := candidates[i]
			u.search(h.via)
			u.included[from] = append(u.included[from], inclusion{include, h.copied()})
			if isCopied(h) {
				continue
			}
			if err := u.add(h.copied(), problem.File(h.root.fsys, h.original()).Normalised()); err != nil {
				return err
			}
			u.Files[h.copied()] = u.decode(u.Files[h.copied()])
			if u.paths != nil && h.root.place != "" {
				u.locate(h.copied(), path.Join(h.root.place, h.name))
			}
			todo = append(todo, h)
		}
		u.dropRoots(from)
	}
	slices.Sort(u.Includes)
	return nil
}

// dropRoots makes the absolute paths that a file includes lead to their copies, which the compiler searches as a root.
func (u *Unit) dropRoots(file string) {
	for _, include := range u.included[file] {
		if path.IsAbs(include.Name) {
			u.Files[file] = slices.Clone(u.Files[file])
			copy(u.Files[file][include.Start:], `"`+include.Name[1:]+`" `)
		}
	}
}

// search makes the compiler look in a folder of the unit.
func (u *Unit) search(dir string) {
	if dir == "" || slices.Contains(u.Includes, dir) {
		return
	}
	u.Includes = append(u.Includes, dir)
	if strings.HasPrefix(dir, outside) {
		u.Files[path.Join(dir, ".keep")] = nil // a path with .. needs the folder that it leaves
	}
}
