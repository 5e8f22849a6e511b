package confine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// cphFolder is where the editor extension cph keeps tests, in hidden files.
const cphFolder = ".cph"

// Reach is what a set or a package may name: what lies in the folder that the user named, or in the
// Git work tree around it, unless it is hidden there.
type Reach struct {
	named    string // with no link in it
	isPublic func(path string) bool
	further  func() ([]string, error)
}

// NewReach returns the reach of the folder that the user named.
// Within it too are the paths that are public, and the places that others lists when a path first leaves the folder.
func NewReach(named string, isPublic func(path string) bool, others func() ([]string, error)) (*Reach, error) {
	_, named, err := realPath(named)
	if err != nil {
		return nil, err
	}
	further := sync.OnceValues(func() (roots []string, _ error) {
		places, err := others()
		for _, place := range places {
			if _, root, err := realPath(place); err == nil {
				roots = append(roots, root)
			}
		}
		if tree := workTree(named); tree != "" {
			roots = append(roots, tree)
		}
		return roots, err
	})
	return &Reach{named, isPublic, further}, nil
}

// OutOfReach is the error for a path that a set or a package may not name.
type OutOfReach struct {
	Path, Target string // absolute; they differ if the path has a link in it
	named        string
	harmless     bool // nothing was to be read there
}

func (e *OutOfReach) Error() string {
	subject := e.Path
	if e.Target != e.Path {
		subject = fmt.Sprintf("%s leads by a link to %s, which", e.Path, e.Target)
	}
	return fmt.Sprintf("%s is out of reach: it is hidden, or outside %s and any Git work tree around that; "+
		"use a copy inside, or add it to reach = [...] in your config.toml", subject, e.named)
}

// Check returns an [*OutOfReach] if the file or folder at name, with its links followed, is out of reach.
func (r *Reach) Check(name string) error {
	abs, target, err := realPath(name)
	if err == nil {
		_, err = r.rootOf(abs, target)
	}
	return err
}

// rootOf returns the place that brings target, which is name with its links followed, within reach.
func (r *Reach) rootOf(name, target string) (string, error) {
	if shows(r.named, target) {
		return r.named, nil
	} else if r.isPublic(target) {
		return target, nil
	}
	roots, err := r.further()
	if err != nil {
		return "", err
	}
	if i := slices.IndexFunc(roots, func(root string) bool { return shows(root, target) }); i >= 0 {
		return roots[i], nil
	}
	return "", &OutOfReach{Path: name, Target: target, named: r.named}
}

func shows(root, target string) bool {
	rest, inside := below(root, target)
	return inside && !isHidden(rest)
}

// below returns the path from root to target, and whether target is root or lies in it.
func below(root, target string) (string, bool) {
	rest, inside := strings.CutPrefix(target+"/", strings.TrimSuffix(root, "/")+"/")
	return filepath.Clean(rest), inside
}

// isHidden reports whether a relative path has a hidden part, other than those in which formats keep a problem.
func isHidden(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if part == cphFolder || part == ".timelimit" {
			return false
		} else if strings.HasPrefix(part, ".") && part != "." {
			return true
		}
	}
	return false
}

// workTree returns the top of the Git work tree around dir; "" if there is none. People keep their
// settings in one at home, and anybody can start one in a folder such as /tmp, so those do not count.
func workTree(dir string) string {
	home, err := os.UserHomeDir()
	if err == nil {
		_, home, _ = realPath(home) // a missing one is in no folder
	}
	for ; dir != "/"; dir = filepath.Dir(dir) {
		if _, holdsHome := below(dir, home); holdsHome {
			return ""
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err != nil {
			continue
		}
		if info, err := os.Stat(dir); err != nil || info.Mode()&os.ModeSticky != 0 {
			return ""
		}
		return dir
	}
	return ""
}

// realPath returns a path made absolute, and that with its links followed.
func realPath(name string) (abs, real string, err error) {
	abs, err = filepath.Abs(name)
	if err == nil {
		real, err = filepath.EvalSymlinks(abs)
	}
	return abs, real, err
}
