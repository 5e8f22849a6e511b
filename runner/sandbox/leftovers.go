package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

const scratchPrefix = "judge-scratch-"

// NewTempDir makes a private folder on the host. Should its maker be killed, the next judge removes it;
// until then the open file locks it.
func NewTempDir() (*os.File, error) {
	removeLeftovers()
	for {
		path, err := os.MkdirTemp("", scratchPrefix)
		if err != nil {
			return nil, err
		}
		dir, err := lockDir(path, unix.LOCK_SH)
		if _, statErr := os.Stat(path); !os.IsNotExist(statErr) {
			return dir, err
		}
		dir.Close() // another judge took it for a leftover before it was locked
	}
}

// removeLeftovers removes the scratch folders of judges that were killed along with their boxes.
var removeLeftovers = sync.OnceFunc(func() {
	found, _ := os.ReadDir(os.TempDir()) // making a folder there reports the fault
	for _, entry := range found {
		if !strings.HasPrefix(entry.Name(), scratchPrefix) {
			continue
		}
		dir, err := lockDir(filepath.Join(os.TempDir(), entry.Name()), unix.LOCK_EX|unix.LOCK_NB)
		if err != nil {
			continue
		}
		var info unix.Stat_t
		if unix.Fstat(int(dir.Fd()), &info) == nil && int(info.Uid) == os.Geteuid() {
			_ = RemoveAll(dir.Name()) // the next judge tries again
		}
		dir.Close()
	}
})

func lockDir(path string, how int) (*os.File, error) {
	dir, err := os.OpenFile(path, os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(dir.Fd()), how); err != nil {
		dir.Close()
		return nil, err
	}
	return dir, nil
}
