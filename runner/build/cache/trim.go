package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"example.com/cpjudge/runner/sandbox"
)

// maxTallies is how many judges may add to the tally before the cache is measured again, as it leaves out journals.
const maxTallies = 100

// KeepWithin trims the cache if this judge may have made it too large. Measuring a full one takes longer than
// most builds, so a file tallies the last measure and what each judge has added since.
func (c *Cache) KeepWithin(limit int64) error {
	if c.added.Load() == 0 {
		return nil
	}
	tally := c.Journal("tally")
	if file, err := os.OpenFile(tally, os.O_WRONLY|os.O_APPEND, 0); err == nil {
		fmt.Fprintln(file, c.added.Load())
		file.Close()
	}
	text, _ := os.ReadFile(tally) // without it, the cache is measured
	lines, total := strings.Fields(string(text)), int64(0)
	for _, line := range lines {
		bytes, _ := strconv.ParseInt(line, 10, 64) // a damaged line only delays the next measure
		total += bytes
	}
	if len(lines) > 0 && len(lines) < maxTallies && total <= limit {
		return nil
	}
	_, left, err := c.trim(limit - limit/16) // so that the next build has room
	return errors.Join(err, os.WriteFile(tally, fmt.Appendln(nil, left), 0o600))
}

// Trim removes what killed judges left, then the entries unused for longest,
// until at most limit bytes remain. It spares those in use, and returns the
// bytes freed.
func (c *Cache) Trim(limit int64) (freed int64, err error) {
	freed, _, err = c.trim(limit)
	return freed, err
}

func (c *Cache) trim(limit int64) (freed, left int64, err error) {
	type item struct {
		path  string
		used  time.Time
		size  int64
		draft bool
	}
	var items []item
	var total int64
	for _, part := range []string{entries, journals, unfinished} {
		found, _ := os.ReadDir(filepath.Join(c.Dir, part)) // a missing folder is an empty one
		for _, entry := range found {
			if info, err := entry.Info(); err == nil {
				path := filepath.Join(c.Dir, part, entry.Name())
				items = append(items, item{path, info.ModTime(), size(path), part == unfinished})
				total += items[len(items)-1].size
			}
		}
	}
	slices.SortFunc(items, func(a, b item) int { return a.used.Compare(b.used) })
	for _, it := range items {
		// A draft is unlocked for a moment after it is made.
		if it.draft && time.Since(it.used) < time.Second || !it.draft && limit > 0 && total-freed <= limit {
			continue
		}
		if held, lockErr := lock(it.path, syscall.LOCK_EX|syscall.LOCK_NB); lockErr == nil {
			err = errors.Join(err, c.discard(it.path))
			freed += it.size
			held.Close()
		}
	}
	return freed, total - freed, err
}

// discard takes path out of sight in one step, and then removes it.
func (c *Cache) discard(path string) error {
	bin, err := c.Draft()
	if err != nil {
		return err
	}
	defer bin.Release()
	return errors.Join(os.Rename(path, filepath.Join(bin.Dir, "old")), sandbox.RemoveAll(filepath.Dir(bin.Dir)))
}

func size(path string) (bytes int64) {
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error { // what cannot be read counts as empty
		if err == nil {
			if info, err := entry.Info(); err == nil {
				bytes += info.Size()
			}
		}
		return nil
	})
	return bytes
}
