package confine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReach(t *testing.T) {
	for _, c := range []struct {
		git, target string // the top of a work tree, and where a link in home/repo/task leads
		want        bool
	}{
		{"", "home/repo/task/d/f", true},
		{"", "home/repo/task/.git/config", false},
		{"", "home/repo/task/.env", false},
		{"", "home/repo/task2/f", false},
		{"", "home/repo/f", false},
		{"home/repo", "home/repo/f", true},
		{"home/repo", "home/repo/.private/f", false},
		{"home/repo", "home/repo/d/.env", false},
		{"home/repo", "home/f", false},
		{"home", "home/repo/f", false},
		{".", "home/f", false},
		{"", "home/.listed/f", true},
		{"", "home/.listed/.hidden/f", false},
		{"", "public/f", true},
	} {
		_, dir, err := realPath(t.TempDir())
		must(t, err)
		t.Setenv("HOME", dir+"/home")
		task, target := dir+"/home/repo/task", filepath.Join(dir, c.target)
		must(t, errors.Join(os.MkdirAll(task, 0o700), os.MkdirAll(filepath.Dir(target), 0o700)))
		must(t, errors.Join(os.WriteFile(target, []byte("data"), 0o600), os.Symlink(target, task+"/file")))
		must(t, os.Symlink(filepath.Dir(target), task+"/folder"))
		if c.git != "" {
			must(t, os.Mkdir(filepath.Join(dir, c.git, ".git"), 0o700))
		}
		isPublic := func(path string) bool { return strings.HasPrefix(path, dir+"/public") }
		reach, err := NewReach(task, isPublic, func() ([]string, error) { return []string{dir + "/home/.listed"}, nil })
		must(t, err)
		for _, name := range []string{task + "/file", task + "/folder/" + filepath.Base(target), target} {
			watch := &Watch{FS: reach.View("/")}
			content, err := fs.ReadFile(watch, name[1:])
			_, refused := errors.AsType[*OutOfReach](err)
			if (string(content) == "data") != c.want || refused == c.want || (watch.Refused() == nil) != c.want {
				t.Errorf("%+v: %s holds %q, %v; the watch has %v", c, name, content, err, watch.Refused())
			}
		}
	}
}

func TestASharedFolderIsNoWorkTree(t *testing.T) {
	dir := t.TempDir()
	must(t, errors.Join(os.Mkdir(dir+"/.git", 0o700), os.Mkdir(dir+"/task", 0o700)))
	if got := workTree(dir + "/task"); got != dir {
		t.Errorf("the work tree is %q", got)
	}
	must(t, os.Chmod(dir, 0o777|fs.ModeSticky))
	if got := workTree(dir + "/task"); got != "" {
		t.Errorf("the work tree is %q in a folder like /tmp", got)
	}
}

func TestNoLinkInAFolderLeadsToWhatIsHidden(t *testing.T) {
	dir := t.TempDir()
	must(t, errors.Join(os.WriteFile(dir+"/.env", nil, 0o600), os.Symlink(".env", dir+"/figure.png")))
	fsys, err := Open(dir)
	must(t, err)
	if _, err := fs.ReadFile(fsys, "figure.png"); !errors.Is(err, errLeadsOut) {
		t.Errorf("reading it gave %v", err)
	}
}
