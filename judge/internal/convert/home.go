package convert

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/problem"
)

var errNoHome = errors.New("the problem is zipped or bundled, so its other files cannot be read; unpack it first")

// openHome opens the problem's own folder, so that no path or link can leave it.
func (c *conversion) openHome() (fs.FS, error) {
	switch {
	case c.p.Dir == "":
		return nil, errNoHome
	case c.p.Format == problem.Native:
		return confine.Open(filepath.Join(c.p.Dir, "problems", c.p.ID))
	}
	return confine.Open(c.p.Dir)
}

// spelling returns name in the letter case that it has in home, as people write fig.png for Fig.PNG.
func spelling(home fs.FS, name string) string {
	if _, err := fs.Lstat(home, name); err == nil {
		return name
	}
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(home, found) // opening the result reports the fault
		at := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), part) })
		if at < 0 {
			return name
		}
		found = path.Join(found, entries[at].Name())
	}
	return found
}
