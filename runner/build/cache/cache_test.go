package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func open(t *testing.T, dir string) *Cache {
	c, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// take returns an entry of 100 kB, and whether it had to be made.
func take(t *testing.T, c *Cache, key string) (entry *Entry, made bool) {
	entry, err := c.Make(key, func(dir string) (string, error) {
		made = true
		return "note", os.WriteFile(filepath.Join(dir, "file"), []byte(strings.Repeat("x", 1e5)), 0o755)
	})
	if err != nil {
		t.Error(err)
		return nil, made
	}
	if data, err := os.ReadFile(filepath.Join(entry.Dir, "file")); err != nil || strings.Count(string(data), "x") != 1e5 || entry.Note != "note" {
		t.Errorf("%d bytes and note %q, %v", len(data), entry.Note, err)
	}
	return entry, made
}

func TestDamagedEntryIsMadeAgain(t *testing.T) {
	c := open(t, t.TempDir())
	for name, damage := range map[string]func(dir string) error{
		"changed":     func(dir string) error { return os.WriteFile(dir+"/file", []byte(strings.Repeat("y", 1e5)), 0) },
		"cut short":   func(dir string) error { return os.Truncate(dir+"/file", 10) },
		"chmod":       func(dir string) error { return os.Chmod(dir+"/file", 0o644) },
		"emptied":     os.RemoveAll,
		"no manifest": func(dir string) error { return os.WriteFile(dir+"/../manifest", nil, 0) },
		"a file": func(dir string) error {
			return errors.Join(os.RemoveAll(filepath.Dir(dir)), os.WriteFile(filepath.Dir(dir), nil, 0o644))
		},
	} {
		entry, _ := take(t, c, name)
		entry.Release()
		if _, made := take(t, c, name); made {
			t.Errorf("%s: a sound entry was made again", name)
		}
		if err := damage(entry.Dir); err != nil {
			t.Fatal(err)
		}
		if _, made := take(t, c, name); !made {
			t.Errorf("%s: the damage went unnoticed", name)
		}
	}
}

func TestTrimSparesRecentAndHeldEntries(t *testing.T) {
	c := open(t, t.TempDir())
	for i, key := range []string{"held", "old", "recent"} {
		entry, _ := take(t, c, key)
		if err := os.Chtimes(filepath.Dir(entry.Dir), time.Time{}, time.Unix(int64(1e9+i), 0)); err != nil {
			t.Fatal(err)
		}
		if t.Cleanup(entry.Release); key != "held" {
			entry.Release()
		}
	}
	if _, err := c.Trim(250e3); err != nil {
		t.Fatal(err)
	}
	if c.Get("held") == nil || c.Get("old") != nil || c.Get("recent") == nil {
		t.Error("only the old entry should have gone")
	}
}

func TestJudgesShareACacheWhileItIsEmptied(t *testing.T) {
	dir := t.TempDir()
	var judges sync.WaitGroup
	for range 6 {
		c := open(t, dir)
		judges.Go(func() {
			for range 30 {
				if entry, _ := take(t, c, "same"); entry != nil {
					entry.Release()
				}
				if _, err := c.Trim(0); err != nil {
					t.Error(err)
				}
			}
		})
	}
	judges.Wait()
}

func TestTheTallyOfManyJudgesKeepsTheCacheWithinItsLimit(t *testing.T) {
	dir, limit := t.TempDir(), int64(1e6)
	for i := range 30 {
		c := open(t, dir)
		entry, _ := take(t, c, Key(i))
		entry.Release()
		if err := c.KeepWithin(limit); err != nil {
			t.Fatal(err)
		}
		if held := size(filepath.Join(dir, entries)); held > limit || i > 8 && held < limit*3/4 || !c.Has(Key(i)) {
			t.Fatalf("after %d judges it holds %d bytes", i+1, held)
		}
	}
}
