// Package confine reads a folder or a zip that somebody else made, in place, as
// a file system that no path or link can leave, or can leave only for what is within a [Reach].
// A [Folder] is how the readers of problems look into one.
package confine

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"golang.org/x/text/encoding"

	"example.com/cpjudge/runner/files/memfs"
)

// maxLinks bounds the links followed for one path, as on Linux.
const maxLinks = 40

// errLeadsOut is the error for a link that may not be followed.
var errLeadsOut = errors.New("leads outside the folder or zip")

var (
	errLoop    = errors.New("too many levels of links; remove the link that loops")
	errSpecial = errors.New("not a regular file or a folder")
)

// Open returns the folder or zip at name. The result implements [fs.StatFS] and
// [fs.ReadLinkFS]. Links are followed while they stay inside, and in a folder while they lead
// to nothing hidden; using any other is an error, and not [fs.ErrNotExist].
//
// A zip stays open until the result is garbage.
func Open(name string) (fs.FS, error) { return OpenDecoding(name, nil) }

// OpenDecoding is [Open] with the encoding of a zip's names, as in [OpenZip]. For a zip it returns a [*Zip].
func OpenDecoding(name string, names encoding.Encoding) (fs.FS, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case info.Mode().IsRegular():
		z, err := OpenZip(anyPath{}, name, names)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return z, nil
	case !info.IsDir():
		return nil, fmt.Errorf("%s is neither a folder nor a zip", name)
	}
	abs, dir, err := realPath(name)
	if err != nil {
		return nil, err
	}
	return &confined{tree: rooted{os.DirFS(dir).(fs.ReadLinkFS), dir}, roots: []string{abs, dir}}, nil
}

// anyPath opens the paths that the user gives, which [os.DirFS] would refuse unless they are UTF-8.
type anyPath struct{}

func (anyPath) Open(name string) (fs.File, error) { return os.Open(name) }

// rooted opens through [os.Root], which holds even if a link is swapped in
// after the path was resolved.
type rooted struct {
	fs.ReadLinkFS
	dir string
}

func (f rooted) Open(name string) (fs.File, error) {
	file, err := os.OpenInRoot(f.dir, name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// confined follows links itself, so its tree only sees paths that have none.
type confined struct {
	tree  fs.ReadLinkFS
	roots []string // the absolute paths by which a link may name the top
	named bool     // see [IsNamed]
}

func (c *confined) Open(name string) (fs.File, error) {
	target, info, err := c.resolve(name, true)
	if err != nil {
		return nil, pathError("open", name, err)
	}
	if !info.IsDir() && !info.Mode().IsRegular() { // opening a FIFO would block
		return nil, pathError("open", name, errSpecial)
	}
	file, err := c.tree.Open(target)
	return file, pathError("open", name, err)
}

func (c *confined) Stat(name string) (fs.FileInfo, error) {
	_, info, err := c.resolve(name, true)
	if err != nil {
		return nil, pathError("stat", name, err)
	}
	return memfs.Renamed(info, name), nil
}

func (c *confined) Lstat(name string) (fs.FileInfo, error) {
	_, info, err := c.resolve(name, false)
	return info, pathError("lstat", name, err)
}

func (c *confined) ReadLink(name string) (string, error) {
	target, _, err := c.resolve(name, false)
	if err == nil {
		target, err = c.tree.ReadLink(target)
	}
	return target, pathError("readlink", name, err)
}

// resolve returns name with its links replaced, the last one only if follow.
func (c *confined) resolve(name string, follow bool) (string, fs.FileInfo, error) {
	if !fs.ValidPath(name) {
		return "", nil, fs.ErrInvalid
	}
	at, rest := ".", strings.Split(name, "/")
	var link string
	for links := 0; len(rest) > 0; {
		next := path.Join(at, rest[0])
		rest = rest[1:]
		// A folder, unlike a zip, may hold the user's own hidden files, such as those of Git.
		if next == ".." || link != "" && c.roots != nil && isHidden(next) {
			return "", nil, leadsOut(link)
		}
		info, err := c.tree.Lstat(next)
		if err != nil {
			return "", nil, err
		}
		if info.Mode()&fs.ModeSymlink == 0 || len(rest) == 0 && !follow {
			if len(rest) == 0 {
				return next, info, nil
			}
			if !info.IsDir() {
				break
			}
			at = next
			continue
		}
		if links++; links > maxLinks {
			return "", nil, errLoop
		}
		link = next
		target, err := c.tree.ReadLink(link)
		if err != nil {
			return "", nil, err
		}
		if path.IsAbs(target) {
			var inside bool
			if target, inside = c.relative(target); !inside {
				return "", nil, leadsOut(link)
			}
			at = "."
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return "", nil, fs.ErrNotExist
}

func (c *confined) relative(abs string) (string, bool) {
	for _, root := range c.roots {
		if rel, ok := strings.CutPrefix(abs+"/", root+"/"); ok {
			return path.Clean(rel), true
		}
	}
	return "", false
}

func leadsOut(link string) error {
	return fmt.Errorf("the link %s %w; put a copy of its target there", link, errLeadsOut)
}

// pathError names the path that the caller gave, not the one it resolved to.
func pathError(op, name string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}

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

// PlaceOf returns the absolute path of a folder that comes from [Open] or [os.DirFS]; otherwise "".
func PlaceOf(fsys fs.FS) (dir string) {
	if folder, ok := fsys.(*confined); ok && len(folder.roots) > 0 {
		dir = folder.roots[0]
	} else if reflect.TypeOf(fsys) == reflect.TypeOf(os.DirFS(".")) {
		dir, _ = filepath.Abs(reflect.ValueOf(fsys).String())
	}
	return dir
}
