package convert

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"time"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/runner/files/filename"
)

const draftPrefix, innerDraft = ".judge-", "draft"

// inDraft runs work in a new hidden folder of parent, and then removes it, along
// with the folders above it that were made for it and are still empty.
func inDraft(parent string, work func(dir string) error) error {
	var made []string
	for dir := parent; !exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		made = append(made, dir)
	}
	defer func() {
		for _, dir := range made {
			os.Remove(dir)
		}
	}()
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return err
	}
	removeDeadDrafts(parent)
	dir, err := os.MkdirTemp(parent, draftPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if lock, err := disk.TryLock(dir); err == nil { // some file systems have no locks
		defer lock.Close()
	}
	inner := filepath.Join(dir, innerDraft) // work may lock its own folder
	if err := os.Mkdir(inner, 0o700); err != nil {
		return err
	}
	return work(inner)
}

// removeDeadDrafts removes the drafts of judges that were killed. A living judge locks its own.
func removeDeadDrafts(parent string) {
	isDraft := regexp.MustCompile(`^` + regexp.QuoteMeta(draftPrefix) + `\d+$`)
	entries, _ := os.ReadDir(parent) // making a draft there reports the fault
	for _, entry := range entries {
		if !entry.IsDir() || !isDraft.MatchString(entry.Name()) {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		inside, _ := os.ReadDir(dir)
		info, err := entry.Info()
		if len(inside) == 0 && (err != nil || time.Since(info.ModTime()) < time.Minute) {
			continue // its judge may be about to lock it
		}
		if len(inside) > 1 || len(inside) == 1 && (inside[0].Name() != innerDraft || !inside[0].IsDir()) {
			continue // it is the user's
		}
		if lock, err := disk.TryLock(dir); err == nil {
			os.RemoveAll(dir)
			lock.Close()
		}
	}
}

// inPlaceOf has fill make a folder, and then puts that at path, zipped if path ends so. Nothing may be there but an empty folder.
func inPlaceOf(path string, fill func(draft string) error) error {
	path = filepath.Clean(path)
	if inside, err := os.ReadDir(path); exists(path) && (filename.IsZip(path) || err != nil || len(inside) > 0 || path == ".") {
		return fmt.Errorf("%s exists already; remove it, or name a new folder or zip", path)
	}
	return inDraft(filepath.Dir(path), func(dir string) error {
		draft := filepath.Join(dir, "package")
		if err := fill(draft); err != nil {
			return err
		}
		if !filename.IsZip(path) {
			_ = syscall.Rmdir(path) // an empty folder may be there
			return os.Rename(draft, path)
		}
		if err := pack(draft, draft+".zip"); err != nil {
			return err
		}
		// A link, unlike a rename, fails if a file has come there in the meantime.
		if err := os.Link(draft+".zip", path); err == nil || exists(path) {
			return err
		}
		return os.Rename(draft+".zip", path) // some file systems have no links
	})
}

// pack puts the folder's files at the top of the zip, where DOMjudge looks.
func pack(dir, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close(), file.Close())
}
