package toolchain

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/files/tomlfile"
)

// crates is a Cargo package that has the dependencies which a source uses, and nothing else of its project.
type crates struct {
	Unit              // its own files, and the code of dependencies that are given by path
	vendored []string // folders of crates, each with Cargo's file of checksums
	fetched  []string // folders under CARGO_HOME
}

type cargoTable = map[string]any

// cargoFile is what is read of a manifest or a configuration.
type cargoFile struct {
	Package      struct{ Name, Edition any }
	Lib          struct{ Name, Path string }
	Dependencies map[string]any
	Workspace    struct{ Dependencies map[string]any }
	Source       map[string]cargoTable
}

func readCargoFile(file string) (c cargoFile, err error) {
	data, err := onDisk(file).Head(tomlfile.MaxSize + 1)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return c, err
	}
	return c, tomlfile.DecodeLoosely(file, data, &c)
}

// above lists a folder and those that hold it, nearest first.
func above(dir string) (dirs []string) {
	for ; !slices.Contains(dirs, dir); dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

// nearest returns the first of the folders that has the file, and those after it; nil if none has.
func nearest(dirs []string, name string) []string {
	for i, dir := range dirs {
		if exists(filepath.Join(dir, name)) {
			return dirs[i:]
		}
	}
	return nil
}

// addOwnLibrary makes a package's library a dependency, as it is of the package's other programs.
func (c *cargoFile) addOwnLibrary(dir, source string) {
	name, _ := c.Package.Name.(string)
	if file := inFolder(dir, cmp.Or(c.Lib.Path, "src/lib.rs")); name == "" || !exists(file) || file == source {
		return
	} else if c.Dependencies == nil {
		c.Dependencies = map[string]any{}
	}
	c.Dependencies[cmp.Or(c.Lib.Name, name)] = cargoTable{"package": name, "path": "."}
}

// findCrates returns nil unless the source is in a Cargo project, and names some of its dependencies.
func (l *libraries) findCrates(u *Unit) (*crates, error) {
	dirs := nearest(above(l.dir), "Cargo.toml")
	if dirs == nil {
		return nil, nil
	}
	manifest, err := readCargoFile(filepath.Join(dirs[0], "Cargo.toml"))
	if err != nil {
		return nil, err
	}
	if edition, ok := manifest.Package.Edition.(string); ok {
		u.Standard = edition
	}
	manifest.addOwnLibrary(dirs[0], l.source)
	maps.DeleteFunc(manifest.Dependencies, func(name string, _ any) bool {
		return !regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.ReplaceAll(name, "-", "_")) + `\b`).Match(u.Original)
	})
	if len(manifest.Dependencies) == 0 {
		return nil, nil
	}
	c := &crates{Unit: Unit{Files: map[string][]byte{"src/main.rs": []byte("fn main() {}\n")}}}
	for name := range manifest.Dependencies {
		if manifest.Dependencies[name], err = c.dependency(l, dirs, name, manifest.Dependencies[name]); err != nil {
			return nil, err
		}
	}
	if locked := nearest(dirs, "Cargo.lock"); locked != nil {
		err = c.add("Cargo.lock", onDisk(filepath.Join(locked[0], "Cargo.lock")))
	}
	return c, errors.Join(err, c.configure(dirs), c.write("Cargo.toml", cargoTable{
		"package":      cargoTable{"name": "submission", "version": "0.0.0", "edition": "2021"},
		"workspace":    cargoTable{"exclude": []string{outside, "vendor"}},
		"dependencies": manifest.Dependencies,
	}))
}

func (c *crates) write(name string, table cargoTable) (err error) {
	c.Files[name], err = toml.Marshal(table)
	return err
}

// dependency returns one of the project's as the package needs it, with nothing left to a workspace.
func (c *crates) dependency(l *libraries, dirs []string, name string, spec any) (any, error) {
	table, _ := spec.(cargoTable)
	for table["workspace"] == true && len(dirs) > 0 {
		root, err := readCargoFile(filepath.Join(dirs[0], "Cargo.toml"))
		if err != nil {
			return nil, err
		}
		switch shared := root.Workspace.Dependencies[name].(type) {
		case string:
			table["version"] = shared
		case cargoTable:
			maps.Copy(table, shared)
		default:
			dirs = dirs[1:]
			continue
		}
		delete(table, "workspace")
	}
	if dir, ok := table["path"].(string); ok && len(dirs) > 0 {
		dir = inFolder(dirs[0], dir)
		table["path"] = path.Join(outside, dir)
		return spec, c.addCode(l, dir)
	}
	return spec, nil
}

func inFolder(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// addCode copies the manifests and the Rust of a crate, and of those that it gives by path.
func (c *crates) addCode(l *libraries, dir string) error {
	if c.Files[path.Join(outside, dir, "Cargo.toml")] != nil {
		return nil
	}
	manifest, err := readCargoFile(filepath.Join(dir, "Cargo.toml"))
	if err := errors.Join(err, c.add(path.Join(outside, dir, "Cargo.toml"), onDisk(filepath.Join(dir, "Cargo.toml")))); err != nil {
		return fmt.Errorf("the crate in %s: %w", dir, err)
	}
	isRust := func(file string) bool { return path.Ext(file) == ".rs" && file != l.source }
	err = filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && entry.Name() == "target":
			return fs.SkipDir
		case filepath.Dir(file) == filepath.Join(dir, "src/bin") && path.Ext(file) == ".rs":
			c.Files[path.Join(outside, file)] = nil // a program is no part of the library, but the manifest may name it
		case !entry.IsDir() && l.admits(file, isRust):
			return c.add(path.Join(outside, file), onDisk(file))
		}
		return err
	})
	for _, spec := range manifest.Dependencies {
		table, _ := spec.(cargoTable)
		if further, ok := table["path"].(string); ok && err == nil {
			err = c.addCode(l, inFolder(dir, further))
		}
	}
	return err
}

// configure takes from Cargo's configuration only where crates come from.
func (c *crates) configure(dirs []string) error {
	userHome, _ := os.UserHomeDir() // without it, nothing has been fetched
	home := cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(userHome, ".cargo"))
	for _, part := range []string{"registry/index", "registry/cache", "git/db"} {
		if exists(filepath.Join(home, part)) && filepath.IsAbs(home) {
			c.fetched = append(c.fetched, filepath.Join(home, part))
		}
	}
	folders := []string{home}
	for _, dir := range slices.Backward(dirs) {
		folders = append(folders, filepath.Join(dir, ".cargo"))
	}
	sources := map[string]cargoTable{}
	for _, folder := range folders {
		config, err := readCargoFile(filepath.Join(folder, "config.toml"))
		if err != nil {
			return err
		}
		for name, source := range config.Source {
			if dir, ok := source["directory"].(string); ok {
				dir = inFolder(filepath.Dir(folder), dir)
				found, _ := filepath.Glob(filepath.Join(dir, "*", checksumFile)) // a bad pattern matches nothing
				for _, file := range found {
					c.vendored = append(c.vendored, filepath.Dir(file))
				}
				source["directory"] = "vendor"
			}
			sources[name] = source
		}
	}
	slices.Sort(c.vendored)
	c.vendored = slices.Compact(c.vendored)
	return c.write("home/config.toml", cargoTable{"source": sources})
}

const checksumFile = ".cargo-checksum.json"

// key names the crates by their content; "" for nil.
func (c *crates) key() string {
	if c == nil {
		return ""
	}
	parts := []any{c.digests(), c.fetched}
	for _, dir := range c.vendored {
		checksums, _ := os.ReadFile(filepath.Join(dir, checksumFile)) // copying reports the fault
		parts = append(parts, dir, checksums)
	}
	return cache.Key(parts...)
}

// lay writes the package to a new folder. Its CARGO_HOME leads to what has been fetched.
func (c *crates) lay(dir string) (err error) {
	place := func(name string) string {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		return filepath.Join(dir, name)
	}
	for name, content := range c.Files {
		err = errors.Join(os.WriteFile(place(name), content, 0o644), err)
	}
	for _, crate := range c.vendored {
		err = errors.Join(os.CopyFS(place(path.Join("vendor", filepath.Base(crate))), os.DirFS(crate)), err)
	}
	for _, part := range c.fetched {
		err = errors.Join(os.Symlink(part, place(path.Join("home", filepath.Base(filepath.Dir(part)), filepath.Base(part)))), err)
	}
	return err
}

// Code returns the files that a unit is made of, with those of the crates that it takes by path.
func (u *Unit) Code() [][]byte {
	code := slices.Collect(maps.Values(u.Files))
	if u.crates != nil {
		for name, content := range u.crates.Files {
			if isOutside(name) && path.Ext(name) == ".rs" && len(content) > 0 {
				code = append(code, content)
			}
		}
	}
	slices.SortFunc(code, bytes.Compare)
	return code
}
