// Package cache keeps folders of built files under a hash of all that went into
// them. Any number of judges may share it: an entry appears by one rename, never
// changes, is checked whenever it is taken, and is locked against removal while
// it is in use.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"example.com/cpjudge/runner/sandbox"
)

// Cache is one judge's view of the cache folder.
type Cache struct {
	Dir    string // as given to Open
	making sync.Map
	added  atomic.Int64 // bytes
}

// Entry is a folder of files, and a note about them. It stays until it is released.
type Entry struct {
	Dir  string
	Note string
	lock *os.File
}

type manifest struct {
	Note  string
	Files map[string]uint32 // checksums; the note's is under ""
}

// The cache's folders. Their names are its own, so that emptying it is safe even
// if JUDGE_CACHE names a folder that holds other things.
const entries, journals, unfinished = "judge-entries", "judge-journals", "judge-unfinished"

// Open makes the cache's folders if need be.
func Open(dir string) (*Cache, error) {
	dir, err := filepath.Abs(dir)
	for _, part := range []string{entries, journals, unfinished} {
		if err == nil {
			err = os.MkdirAll(filepath.Join(dir, part), 0o700)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the cache: %w; set JUDGE_CACHE to a folder that you can write to", err)
	}
	return &Cache{Dir: dir}, nil
}

// Key hashes values that JSON can encode.
func Key(parts ...any) string {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(parts); err != nil {
		panic(err) // a programming error: callers pass plain data
	}
	return hex.EncodeToString(hash.Sum(nil)[:20])
}

// Digest hashes a stream.
func Digest(r io.Reader) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, r)
	return hex.EncodeToString(hash.Sum(nil)[:20]), err
}

// Get returns the entry, or nil if it is missing. A damaged one is removed.
func (c *Cache) Get(key string) *Entry {
	entry, isWhole := c.GetUnchecked(key)
	if entry != nil && !isWhole() {
		entry.Release()
		return nil
	}
	return entry
}

// GetUnchecked is Get for a caller that uses the files while they are checked. The check also sets the Note.
func (c *Cache) GetUnchecked(key string) (entry *Entry, isWhole func() bool) {
	dir := filepath.Join(c.Dir, entries, key)
	lock, err := lock(dir, syscall.LOCK_SH)
	if errors.Is(err, fs.ErrPermission) {
		_ = os.Chmod(dir, 0o700) // so that it can be moved
		_ = c.discard(dir)       // if it stays, Make says so
	}
	if err != nil {
		return nil, nil
	}
	entry = &Entry{Dir: filepath.Join(dir, "files"), lock: lock}
	return entry, func() bool { return c.check(entry) }
}

func (c *Cache) check(entry *Entry) bool {
	dir := filepath.Dir(entry.Dir)
	var want manifest
	data, err := os.ReadFile(filepath.Join(dir, "manifest"))
	err = errors.Join(err, json.Unmarshal(data, &want))
	have, sumErr := checksums(entry.Dir, want.Note)
	if err = errors.Join(err, sumErr); err != nil || !maps.Equal(have, want.Files) {
		if !errors.Is(err, syscall.EMFILE) && !errors.Is(err, syscall.ENOMEM) { // those are our own troubles
			_ = c.discard(dir) // if it stays, Make says so
		}
		return false
	}
	now := time.Now()
	_ = os.Chtimes(dir, now, now) // the time only orders trimming
	entry.Note = want.Note
	return true
}

// Has reports whether the entry is there, without checking it.
func (c *Cache) Has(key string) bool {
	_, err := os.Stat(filepath.Join(c.Dir, entries, key))
	return err == nil
}

// Make returns the entry. If it is missing, fill writes its files and returns its note.
func (c *Cache) Make(key string, fill func(dir string) (note string, err error)) (*Entry, error) {
	turn, _ := c.making.LoadOrStore(key, new(sync.Mutex))
	turn.(*sync.Mutex).Lock()
	defer turn.(*sync.Mutex).Unlock()
	defer c.making.Delete(key)
	if entry := c.Get(key); entry != nil {
		return entry, nil
	}
	draft, err := c.Draft()
	if err != nil {
		return nil, err
	}
	home := filepath.Dir(draft.Dir)
	var m manifest
	if m.Note, err = fill(draft.Dir); err == nil {
		m.Files, err = checksums(draft.Dir, m.Note)
	}
	if err == nil {
		data, _ := json.Marshal(m) // strings and numbers always encode
		err = os.WriteFile(filepath.Join(home, "manifest"), data, 0o600)
	}
	if err != nil {
		draft.Discard()
		return nil, err
	}
	dir := filepath.Join(c.Dir, entries, key)
	// Another judge may have made it meanwhile, and a third may be removing that one.
	for attempt := 1; ; attempt++ {
		if err = os.Rename(home, dir); err == nil {
			break
		} else if entry := c.Get(key); entry != nil {
			draft.Discard()
			return entry, nil
		} else if attempt == 100 {
			draft.Discard()
			return nil, fmt.Errorf("cannot write to the cache: %w; try judge clean", err)
		}
	}
	c.added.Add(size(dir))
	return &Entry{filepath.Join(dir, "files"), m.Note, draft.lock}, nil
}

// Draft returns an empty folder that is not part of the cache. Discard it after use.
func (c *Cache) Draft() (*Entry, error) {
	home, err := os.MkdirTemp(filepath.Join(c.Dir, unfinished), "")
	if err != nil {
		return nil, err
	}
	draft := &Entry{Dir: filepath.Join(home, "files")}
	if draft.lock, err = lock(home, syscall.LOCK_SH); err != nil {
		return nil, err
	}
	return draft, os.Mkdir(draft.Dir, 0o700)
}

// Discard removes a draft.
func (e *Entry) Discard() {
	_ = sandbox.RemoveAll(filepath.Dir(e.Dir)) // trimming removes what is left
	e.Release()
}

// Release allows the entry to be trimmed.
func (e *Entry) Release() { e.lock.Close() }

// Journal returns the path of a file to append to. It may vanish at any time.
func (c *Cache) Journal(key string) string { return filepath.Join(c.Dir, journals, key) }

// TryLock claims a task among all judges, until the file is closed.
func (c *Cache) TryLock(key string) (*os.File, error) {
	if err := os.WriteFile(c.Journal(key), nil, 0o600); err != nil {
		return nil, err
	}
	return lock(c.Journal(key), syscall.LOCK_EX|syscall.LOCK_NB)
}

func lock(path string, how int) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	err = syscall.Flock(int(file.Fd()), how)
	held, _ := file.Stat()
	if named, _ := os.Stat(path); err == nil && !os.SameFile(held, named) {
		err = fs.ErrNotExist // removed while we waited
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// checksums covers folders, links and permissions too, since a program may not run without them.
func checksums(dir, note string) (map[string]uint32, error) {
	sums, buffer := map[string]uint32{"": crc32.ChecksumIEEE([]byte(note))}, make([]byte, 64<<10)
	return sums, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		sum := crc32.NewIEEE()
		if entry.Type().IsRegular() {
			file, err := os.Open(path)
			if err != nil {
				return err
			}
			defer file.Close()
			if _, err := io.CopyBuffer(sum, struct{ io.Reader }{file}, buffer); err != nil {
				return err
			}
		}
		sums[fmt.Sprintf("%q", path[len(dir):])] = sum.Sum32() ^ uint32(info.Mode())
		return nil
	})
}

// RunsPrograms is false if the cache's file system is mounted noexec.
func (c *Cache) RunsPrograms() bool {
	file, err := os.CreateTemp(filepath.Join(c.Dir, journals), "probe")
	if err != nil {
		return true // builds report that
	}
	defer os.Remove(file.Name())
	defer file.Close()
	return file.Chmod(0o700) != nil || unix.Access(file.Name(), unix.X_OK) == nil
}
