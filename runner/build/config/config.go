// Package config reads the user's config.toml, which alone may widen what other people's files can reach.
package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/tomlfile"
	"example.com/cpjudge/runner/sandbox"
)

// Config is what config.toml holds. Its paths are absolute.
type Config struct {
	Language    map[string]toolchain.Language `toml:"language"`
	IncludeDirs []string                      `toml:"include_dirs"`
	Reach       []string                      `toml:"reach"`
	Sandbox     string                        `toml:"sandbox"`
}

// Read returns the user's settings, which are empty if there is no such file.
func Read() (c Config, _ error) {
	file := Path()
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return c, nil
	} else if err != nil {
		return c, err
	}
	if err := tomlfile.Decode(file, data, &c); err != nil {
		return c, err
	}
	makeAbsolute(c.IncludeDirs, filepath.Dir(file))
	makeAbsolute(c.Reach, filepath.Dir(file))
	return c, nil
}

// Path returns the place of config.toml; "" for a user who has no home.
func Path() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "judge", "config.toml")
}

func makeAbsolute(paths []string, from string) {
	for i, path := range paths {
		if rest, ok := strings.CutPrefix(path+"/", "~/"); ok {
			path = filepath.Join(os.Getenv("HOME"), rest)
		} else if !filepath.IsAbs(path) {
			path = filepath.Join(from, path)
		}
		paths[i] = filepath.Clean(path)
	}
}

// Reach returns what a set or a package may name, given the folder and any other files that the user named.
// The system's folders are within it, since every program sees them anyway.
func Reach(named string, others ...string) (*confine.Reach, error) {
	return confine.NewReach(named, sandbox.AlwaysShows, func() ([]string, error) {
		c, err := Read()
		return slices.Concat(others, c.Reach, c.IncludeDirs), err
	})
}
