package confine

import (
	"embed"
	"io/fs"
	"os"
	"reflect"
)

// OpenNamed is [Open] for the folder of a source that the user named.
func OpenNamed(dir string) (fs.FS, error) {
	fsys, err := Open(dir)
	if folder, ok := fsys.(*confined); ok {
		folder.named = true
	}
	return fsys, err
}

// IsNamed reports whether the user chose the files: they come from [OpenNamed] or [os.DirFS], or are
// part of this executable. Sets and packages are never read in any of these ways.
func IsNamed(fsys fs.FS) bool {
	switch fsys := fsys.(type) {
	case *confined:
		return fsys.named
	case embed.FS:
		return true
	}
	return reflect.TypeOf(fsys) == reflect.TypeOf(os.DirFS("."))
}
