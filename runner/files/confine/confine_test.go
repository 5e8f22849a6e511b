package confine

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/simplifiedchinese"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// zipped packs names and contents; the content "-> x" makes a link to x.
func zipped(t testing.TB, files ...string) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := 0; i < len(files); i += 2 {
		header := &zip.FileHeader{Name: files[i]}
		content, isLink := strings.CutPrefix(files[i+1], "-> ")
		if isLink {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		f, err := w.CreateHeader(header)
		must(t, err)
		_, err = f.Write([]byte(content))
		must(t, err)
	}
	must(t, w.Close())
	return b.Bytes()
}

func openBytes(t *testing.T, b []byte) (fs.FS, error) {
	name := filepath.Join(t.TempDir(), "p.zip")
	must(t, os.WriteFile(name, b, 0o600))
	return Open(name)
}

// both runs test on the files as a zip, and as a folder beside a file "secret".
func both(t *testing.T, test func(*testing.T, fs.FS), files ...string) {
	dir := filepath.Join(t.TempDir(), "p")
	must(t, os.WriteFile(filepath.Join(dir, "../secret"), []byte("secret"), 0o600))
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(dir, files[i])
		must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		if target, ok := strings.CutPrefix(files[i+1], "-> "); ok {
			must(t, os.Symlink(target, name))
		} else {
			must(t, os.WriteFile(name, []byte(files[i+1]), 0o600))
		}
	}
	folder, err := Open(dir)
	must(t, err)
	archive, err := openBytes(t, zipped(t, files...))
	must(t, err)
	t.Run("folder", func(t *testing.T) { test(t, folder) })
	t.Run("zip", func(t *testing.T) { test(t, archive) })
}

func TestIsAFileSystem(t *testing.T) {
	both(t, func(t *testing.T, fsys fs.FS) {
		must(t, fstest.TestFS(fsys, "a", "d/e/b"))
	}, "a", "1", "d/e/b", "22", "d/c", "")
}

func TestFollowsLinksInside(t *testing.T) {
	both(t, func(t *testing.T, fsys fs.FS) {
		for _, name := range []string{"g/file", "g/dir/x", "chain", "g/dir/up"} {
			if b, err := fs.ReadFile(fsys, name); string(b) != "data" {
				t.Errorf("%s holds %q, %v", name, b, err)
			}
		}
		if list, err := fs.ReadDir(fsys, "g/dir"); len(list) != 2 {
			t.Errorf("g/dir lists %v, %v", list, err)
		}
		if target, err := fs.ReadLink(fsys, "chain"); target != "g/file" {
			t.Errorf("chain leads to %q, %v", target, err)
		}
		if info, err := fs.Stat(fsys, "chain"); err != nil || info.Name() != "chain" || info.Size() != 4 {
			t.Errorf("chain is %v, %v", info, err)
		}
	}, "d/e/x", "data", "d/e/up", "-> ../e/x", "g/file", "-> ../d/e/x", "g/dir", "-> ../d/e/", "chain", "-> g/file")
}

func TestRefusesLinksOutAndLoops(t *testing.T) {
	both(t, func(t *testing.T, fsys fs.FS) {
		for name, want := range map[string]string{
			"out": "leads outside", "d/up/secret": "leads outside", "abs": "leads outside", "twice": "leads outside",
			"loop": "loops", "../secret": "invalid",
		} {
			_, err := fs.ReadFile(fsys, name)
			if err == nil || errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", name, err, want)
			}
		}
	}, "out", "-> ../secret", "d/up", "-> ../..", "abs", "-> "+t.TempDir(), "self", "-> .", "twice", "-> self/../secret", "loop", "-> loop")
}

func TestFolderOnly(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(dir+"/a", []byte("data"), 0o600))
	must(t, os.Symlink(dir+"/a", dir+"/abs"))
	must(t, syscall.Mkfifo(dir+"/fifo", 0o600))
	fsys, err := Open(dir)
	must(t, err)
	if b, err := fs.ReadFile(fsys, "abs"); string(b) != "data" {
		t.Errorf("an absolute link that stays inside gave %q, %v", b, err)
	}
	if _, err := fsys.Open("fifo"); !errors.Is(err, errSpecial) {
		t.Errorf("opening a FIFO gave %v", err)
	}
}

func TestZipNames(t *testing.T) {
	fsys, err := openBytes(t, zipped(t, "../up", "", "/abs", "", `C:\drive`, "", `a\..\..\b`, "", `w\x`, "", "./dot", "", "\x82", ""))
	must(t, err)
	var names []string
	must(t, fs.WalkDir(fsys, ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	}))
	if got := strings.Join(names, " "); got != ". dot w w/x é" {
		t.Errorf("the zip holds %s", got)
	}
}

func TestZipLimits(t *testing.T) {
	declaring := func(header zip.FileHeader) []byte {
		var b bytes.Buffer
		w := zip.NewWriter(&b)
		_, err := w.CreateRaw(&header)
		must(t, errors.Join(err, w.Close()))
		return b.Bytes()
	}
	var many []string
	for i := range maxEntries/50 + 1 {
		many = append(many, fmt.Sprint(i, strings.Repeat("/d", 49)), "")
	}
	for want, b := range map[string][]byte{
		"8 GiB":     declaring(zip.FileHeader{Name: "big", UncompressedSize64: maxUnpacked + 1}),
		"password":  declaring(zip.FileHeader{Name: "locked", Flags: 1}),
		"entries":   zipped(t, many...),
		"whole zip": zipped(t, "a", "1")[:40],
	} {
		if _, err := openBytes(t, b); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestADeepFolderSpoilsNoOther(t *testing.T) {
	deep := strings.Repeat("d/", maxDepth) + "x"
	fsys, err := openBytes(t, zipped(t, deep, "", "d/near", "1"))
	must(t, err)
	if text, err := fs.ReadFile(fsys, "d/near"); string(text) != "1" {
		t.Errorf("read %q, %v", text, err)
	}
	_, readErr := fs.ReadFile(fsys, deep)
	walkErr := fs.WalkDir(fsys, ".", func(_ string, _ fs.DirEntry, err error) error { return err })
	if !errors.Is(readErr, errDeep) || !errors.Is(walkErr, errDeep) {
		t.Errorf("reading gave %v, and walking %v", readErr, walkErr)
	}
}

func TestNamesInAnotherEncoding(t *testing.T) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	// In GBK the second name is valid UTF-8 too, and the third ends in a backslash.
	for _, name := range []string{"\xd5\xc5\xc8\xfd", "\xd6\xa3\xce\xb0", "\xd5\x5c", "Zoë"} {
		_, err := w.CreateHeader(&zip.FileHeader{Name: name, NonUTF8: name != "Zoë"})
		must(t, err)
	}
	must(t, w.Close())
	z, err := readZip(bytes.NewReader(b.Bytes()), int64(b.Len()), simplifiedchinese.GBK)
	must(t, err)
	if names, _ := fs.Glob(z, "*"); !slices.Equal(names, []string{"Zoë", "张三", "誠", "郑伟"}) || z.Guessed != "" {
		t.Errorf("the names are %q, and %q is guessed", names, z.Guessed)
	}
	z, err = readZip(bytes.NewReader(b.Bytes()), int64(b.Len()), nil)
	if must(t, err); z.Guessed != "╒┼╚²" {
		t.Errorf("%q is guessed", z.Guessed)
	}
}

func FuzzZip(f *testing.F) {
	f.Add(zipped(f, "a/b", "1", "l", "-> a", `c\d`, "-> ../l/b"))
	f.Fuzz(func(t *testing.T, b []byte) {
		fsys, err := readZip(bytes.NewReader(b), int64(len(b)), nil)
		if err != nil {
			return
		}
		must(t, fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
			if f, err := fsys.Open(name); err == nil {
				f.Close()
			} else if errors.Is(err, errDeep) {
				return fs.SkipDir
			}
			_, statErr := fsys.Lstat(name)
			return errors.Join(err, statErr)
		}))
	})
}
