package intake

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
)

const (
	maxZipNesting = 3
	maxHeld       = 4 << 30 // bytes of all the zips inside zips, which are kept in memory
)

var (
	errLink    = errors.New("a link is followed only to a file in the same contestant's folder")
	errName    = errors.New("its name is not UTF-8; rename it, or give the zip that it came from, with --encoding")
	errArchive = errors.New("of all archives, only zips are opened; unpack it")
	errMail    = errors.New("mail is not opened; save its attachments in the student's folder")
)

// tree is a download in which a zip is one more folder. Each is listed when it is first needed.
type tree struct {
	top      *node
	zipNames encoding.Encoding
	held     int64
	guessed  string
}

// node is a file, a folder or a zip.
type node struct {
	name  string
	shown string // its path from the top, through any zips
	fsys  fs.FS
	path  string // in fsys
	zips  int    // how many lie around it, inside the download

	isDir, isLink bool
	err           error // why it cannot be read

	held     int64 // the bytes of a zip that are kept in memory
	listed   bool
	children []*node

	said     *naming.Name // see [reader.said]
	content  content
	start    string // see [node.heading]
	language string // see [rules.examine]
}

func newTree(d Download) *tree {
	t := &tree{top: &node{name: d.Name, fsys: d.FS, path: ".", isDir: true}, zipNames: d.ZipNames}
	if zip, ok := d.FS.(*confine.Zip); ok {
		t.top.isDir, t.guessed = false, zip.Guessed
	}
	return t
}

func (n *node) isZip() bool { return !n.isDir && !n.isLink && filename.IsZip(n.name) }

// isSealed reports whether it holds files that the judge cannot get at.
func (n *node) isSealed() bool { return n.err == errArchive || n.err == errMail }

func (n *node) isFolder() bool { return n.isDir || n.isZip() }

// list returns what a folder or zip holds, but for litter. If that cannot be read, it sets the node's err.
func (t *tree) list(n *node) []*node {
	if n.listed || n.err != nil {
		return n.children
	}
	n.listed = true
	fsys, dir, zips := n.fsys, n.path, n.zips
	if n != t.top && n.isZip() {
		if fsys, n.err = t.openZip(n); n.err != nil {
			return nil
		}
		dir, zips = ".", zips+1
	}
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		n.err = cmp.Or(errors.Unwrap(err), err)
	}
	for _, e := range entries {
		if !filename.IsClassLitter(e.Name(), e.IsDir()) {
			n.children = append(n.children, &node{
				name: e.Name(), shown: path.Join(n.shown, naming.Tidy(e.Name())),
				fsys: fsys, path: path.Join(dir, e.Name()), zips: zips,
				isDir: e.IsDir(), isLink: e.Type() == fs.ModeSymlink, err: faultOf(e),
			})
		}
	}
	return n.children
}

func (t *tree) openZip(n *node) (fs.FS, error) {
	if n.zips == maxZipNesting {
		return nil, fmt.Errorf("zips are nested deeper than the limit of %d", maxZipNesting)
	}
	zip, err := confine.OpenZip(n.fsys, n.path, t.zipNames)
	if err != nil {
		return nil, err
	} else if t.held+zip.Held > maxHeld {
		return nil, fmt.Errorf("the zips inside zips take more than the limit of %d GiB; unpack the download", maxHeld>>30)
	}
	n.held = zip.Held
	t.held, t.guessed = t.held+zip.Held, cmp.Or(t.guessed, zip.Guessed)
	return zip, nil
}

// faultOf says why an entry is of no use, if that shows without opening it.
func faultOf(e fs.DirEntry) error {
	switch {
	case !utf8.ValidString(e.Name()):
		return errName
	case e.IsDir(), e.Type() == fs.ModeSymlink:
		return nil
	case !e.Type().IsRegular():
		return errors.New("it is not a regular file")
	case hasExtension(e.Name(), ".rar .7z .tar .gz .tgz .bz2 .xz"):
		return errArchive
	case hasExtension(e.Name(), ".eml .msg .mbox"):
		return errMail
	}
	return nil
}
