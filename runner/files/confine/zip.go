package confine

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"example.com/cpjudge/runner/files/memfs"
	"example.com/cpjudge/runner/files/text"
)

// The limits on a zip. The sizes it declares can be trusted, because
// archive/zip fails a read that goes past them.
const (
	maxUnpacked = 8 << 30
	maxEntries  = 200_000
	maxIndex    = 64 << 20  // bytes of the list of entries
	maxHeld     = 256 << 20 // bytes of a zip inside another
	maxDepth    = 64
	maxTarget   = 4096 // bytes of a link
)

var (
	errEntries = fmt.Errorf("the zip has more than the limit of %d entries; unpack it and give the folder", maxEntries)
	errDeep    = fmt.Errorf("the zip nests folders deeper than the limit of %d", maxDepth)
)

// Zip is an open zip. Like the result of [Open], it implements [fs.StatFS] and [fs.ReadLinkFS].
type Zip struct {
	confined
	// Guessed is the first name that is not UTF-8, if no encoding was given. It is read as the format's default, code page 437.
	Guessed string
	Held    int64 // the bytes of the zip that are kept in memory
}

// OpenZip opens a zip that is a file in fsys. Names that are not UTF-8 are decoded with names, which may be nil.
// The file stays open until the result is garbage.
func OpenZip(fsys fs.FS, name string, names encoding.Encoding) (*Zip, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if inPlace, ok := file.(io.ReaderAt); ok && err == nil {
		z, err := readZip(inPlace, info.Size(), names)
		if err != nil {
			file.Close()
		}
		return z, err
	}
	defer file.Close()
	if err != nil {
		return nil, err
	} else if info.Size() > maxHeld {
		return nil, fmt.Errorf("the zip is inside another, and larger than the limit of %d MiB for that; unpack the outer one", maxHeld>>20)
	}
	content := make([]byte, info.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, err
	}
	z, err := readZip(bytes.NewReader(content), info.Size(), names)
	if err == nil {
		z.Held = info.Size()
	}
	return z, err
}

func readZip(f io.ReaderAt, size int64, names encoding.Encoding) (*Zip, error) {
	index := &rationed{f, maxIndex}
	r, err := zip.NewReader(index, size)
	switch {
	case errors.Is(err, errEntries):
		return nil, err
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, fmt.Errorf("neither a folder nor a whole zip (%w)", err)
	case len(r.File) > maxEntries:
		return nil, errEntries
	}
	index.left = math.MaxInt64

	top := zipTree{new(memfs.FS)}
	z := &Zip{confined: confined{tree: top}}
	z.decodeNames(r.File, names)
	room, entries := uint64(maxUnpacked), 0
	for _, file := range r.File {
		if file.UncompressedSize64 > room {
			return nil, fmt.Errorf("the zip unpacks to more than the limit of %d GiB; unpack it and give the folder", maxUnpacked>>30)
		}
		room -= file.UncompressedSize64
		if file.Flags&1 != 0 {
			return nil, errors.New("the zip has a password; unpack it and give the folder")
		}
		name, isDir, safe := entryName(file)
		if !safe {
			continue
		}
		entries += top.add(name, file, isDir)
		if entries > maxEntries {
			return nil, errEntries
		}
	}
	return z, nil
}

// decodeNames makes every name UTF-8. Many programs write that without saying so, but a name in another encoding
// may pass for it too. So one name that cannot be UTF-8 decides for all that are not marked as UTF-8.
func (z *Zip) decodeNames(files []*zip.File, names encoding.Encoding) {
	first := slices.IndexFunc(files, func(file *zip.File) bool { return !utf8.ValidString(file.Name) })
	if first < 0 {
		return
	}
	for _, file := range files {
		if names != nil && file.NonUTF8 {
			file.Name, _ = names.NewDecoder().String(file.Name) // a decoder replaces what it cannot read
		} else {
			name, _ := text.Decode([]byte(file.Name), charmap.CodePage437)
			file.Name = string(name)
		}
	}
	if names == nil {
		z.Guessed = files[first].Name
	}
}

// unsafeName matches an absolute path, a drive, a ".." element or a NUL.
var unsafeName = text.Regexp(`^/|^[A-Za-z]:/|(^|/)\.\.(/|$)|\x00`)

func entryName(file *zip.File) (name string, isDir, safe bool) {
	name = strings.ReplaceAll(file.Name, `\`, "/")
	clean := path.Clean(name)
	return clean, strings.HasSuffix(name, "/") || file.Mode().IsDir(), clean != "." && !unsafeName().MatchString(name)
}

// rationed stops archive/zip from loading a list of entries of any length.
type rationed struct {
	io.ReaderAt
	left int64 // math.MaxInt64 lifts the ration, and makes reads safe to run at once
}

func (r *rationed) ReadAt(p []byte, off int64) (int, error) {
	if r.left != math.MaxInt64 {
		if r.left -= int64(len(p)); r.left < 0 {
			return 0, errEntries
		}
	}
	return r.ReaderAt.ReadAt(p, off)
}

// zipTree holds a zip's entries, with their links not followed.
type zipTree struct{ *memfs.FS }

// add returns how many entries it made. What lies too deep makes only the folder around it unreadable.
func (t zipTree) add(name string, file *zip.File, isDir bool) (made int) {
	if strings.Count(name, "/") >= maxDepth {
		deepest := path.Join(strings.SplitN(name, "/", maxDepth+1)[:maxDepth]...)
		made = t.Add(deepest, nil)
		t.Refuse(deepest, errDeep)
		return made
	} else if isDir {
		return t.Add(name, nil)
	}
	// Zips made from a pipe call their files FIFOs, so keep only whether this is a link and whether it can be run.
	mode := file.Mode()&(fs.ModeSymlink|0o111) | 0o444
	return t.Add(name, memfs.Stream(int64(file.UncompressedSize64), mode, file.Modified, file.Open))
}

func (t zipTree) Lstat(name string) (fs.FileInfo, error) { return t.Stat(name) }

func (t zipTree) ReadLink(name string) (string, error) {
	link, err := t.Stat(name)
	if err != nil {
		return "", err
	} else if link.Mode()&fs.ModeSymlink == 0 || link.Size() > maxTarget {
		return "", fs.ErrInvalid
	}
	target, err := fs.ReadFile(t, name)
	return string(target), err
}
