package memfs

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestIsAFileSystem(t *testing.T) {
	fsys := Of(map[string][]byte{"a": []byte("1"), "d/e/b": []byte("22"), "d/c": nil})
	fsys.Add("empty", nil)
	if err := fstest.TestFS(fsys, "a", "d/e/b", "d/c", "empty"); err != nil {
		t.Error(err)
	}
}

func TestLaterFileWinsAndFolderStays(t *testing.T) {
	fsys := Of(map[string][]byte{"a": []byte("old"), "d/b": nil})
	made := fsys.Add("a", Bytes([]byte("new"))) + fsys.Add("d", Bytes(nil))
	content, _ := fs.ReadFile(fsys, "a")
	if _, err := fsys.Stat("d/b"); err != nil || string(content) != "new" || made != 0 {
		t.Errorf("a holds %q, d/b gives %v, and %d entries were made", content, err, made)
	}
}

func TestBorrowedFileShowsNoOther(t *testing.T) {
	var fsys FS
	fsys.Add("own", Borrowed{Of(map[string][]byte{"lent": []byte("1"), "kept": nil}), "lent"})
	content, _ := fs.ReadFile(&fsys, "own")
	entries, _ := fs.ReadDir(&fsys, ".")
	if string(content) != "1" || len(entries) != 1 || entries[0].Name() != "own" {
		t.Errorf("own holds %q, among %v", content, entries)
	}
	if _, err := fsys.Open("kept"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("opening another file gave %v", err)
	}
}

func TestOverlay(t *testing.T) {
	changed := map[string][]byte{"d/a": []byte("longer"), "absent": []byte("x")}
	fsys := Overlay{
		Base:    Of(map[string][]byte{"d/a": []byte("1"), "d/b": []byte("2")}),
		Content: func(name string) ([]byte, error) { return changed[name], nil },
	}
	for name, want := range map[string]string{"d/a": "longer", "d/b": "2"} {
		content, _ := fs.ReadFile(fsys, name)
		if about, err := fsys.Stat(name); err != nil || string(content) != want || about.Size() != int64(len(want)) {
			t.Errorf("%s holds %q, and is %v, %v", name, content, about, err)
		}
	}
	if _, err := fsys.Open("absent"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("opening what the base lacks gave %v", err)
	}
}
