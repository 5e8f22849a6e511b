package intake

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/runner/files/confine"
)

func zipped(t *testing.T, files fstest.MapFS) *fstest.MapFile {
	t.Helper()
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	if err := errors.Join(w.AddFS(files), w.Close()); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: b.Bytes()}
}

func TestEachStudentHasTheirOwnLimitOnZips(t *testing.T) {
	inner := zipped(t, fstest.MapFS{"a.c": {}})
	outer := fstest.MapFS{"class.zip": zipped(t, fstest.MapFS{"1.zip": inner, "2.zip": inner})}
	download, err := confine.OpenZip(outer, "class.zip", nil)
	if err != nil {
		t.Fatal(err)
	}
	tree := newTree(Download{Name: "class.zip", FS: download})
	for held, want := range map[int64][]string{maxOwnHeld - 1: {"1.zip/a.c"}, 0: {"1.zip/a.c", "2.zip/a.c"}} {
		b := &Bundle{held: held, nodes: map[string]*node{}}
		tree.put(b, tree.top, ".")
		if !slices.Equal(b.files, want) || len(b.strays) != 2-len(want) {
			t.Errorf("with %d bytes held, got %q and %+v", held, b.files, b.strays)
		}
	}
}
