package runner

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"example.com/cpjudge/runner/build/config"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/native"
)

const setFile = "problems.toml"

// FindSet returns the problem set in dir or the nearest folder above it, and
// that folder. With none there it returns the set in bundle, which may be nil, and "".
// Above dir it passes over a file that another user left in a shared folder, such as /tmp.
func FindSet(dir string, bundle fs.FS) (set *native.Set, root string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, "", err
	}
	for _, root := range upward(dir) {
		if !exists(filepath.Join(root, setFile)) || root != dir && isPlanted(root) {
			continue
		}
		label := filename.FromHere(root)
		if label == "." {
			label = ""
		}
		reach, err := config.Reach(root)
		if err != nil {
			return nil, root, err
		}
		set, err := native.OpenSet(reach.View("/"), filepath.Join(".", root), root, label)
		return set, root, err
	}
	set, err = bundled(bundle)
	return set, "", err
}

// otherOwner returns the ordinary user, if not this one, who owns the set in dir or the link to it.
func otherOwner(dir string) (uid int, found bool) {
	for _, stat := range []func(string) (fs.FileInfo, error){os.Lstat, os.Stat} {
		info, err := stat(filepath.Join(dir, setFile))
		if err == nil && owner(info) != 0 && owner(info) != os.Geteuid() {
			return owner(info), true
		}
	}
	return 0, false
}

// isPlanted reports whether anybody may write to dir, and somebody other than its owner put the set there.
func isPlanted(dir string) bool {
	uid, foreign := otherOwner(dir)
	info, err := os.Stat(dir)
	return foreign && err == nil && info.Mode()&0o002 != 0 && owner(info) != uid
}

func owner(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Uid) }

func bundled(bundle fs.FS) (*native.Set, error) {
	if bundle == nil {
		return nil, text.Errorf(fs.ErrNotExist, "there is no problems.toml here or above")
	}
	return native.OpenSet(bundle, ".", "", "")
}

func upward(dir string) (dirs []string) {
	for ; !slices.Contains(dirs, dir); dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
