// Package filename tells what the name of a file says about it.
package filename

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// IsZip reports whether a path is named like a zip, in any letter case.
func IsZip(name string) bool { return HasExtension(name, ".zip") }

// TrimZip returns a name without any such extension.
func TrimZip(name string) string {
	if IsZip(name) {
		return name[:len(name)-len(path.Ext(name))]
	}
	return name
}

// Stem returns the last element of a path, without its extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// FromHere returns the way to an absolute path from the current folder, or the path itself if there is none.
func FromHere(file string) string {
	here, _ := os.Getwd() // without it, Rel fails
	if relative, err := filepath.Rel(here, file); err == nil {
		return relative
	}
	return file
}

// HasExtension reports whether a name ends, in any letter case, in one of the extensions.
func HasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// IsLitter reports whether a file or folder of this name is left behind by an editor, a compiler or a file manager.
func IsLitter(name string) bool {
	name = strings.ToLower(name)
	autosave := strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
	leftover := HasExtension(name, ".bak", ".orig", ".rej", ".swp", ".swo", ".tmp", ".pyc", ".class", ".o")
	return autosave || leftover || IsSurelyLitter(name)
}

// IsClassLitter is IsLitter for what a class handed in. There a folder may be named after a person, such as john.o,
// and Word leaves the files with which it locks documents.
func IsClassLitter(name string, isDir bool) bool {
	return IsSurelyLitter(name) || !isDir && (IsLitter(name) || strings.HasPrefix(name, "~$"))
}

// IsSurelyLitter is IsLitter, less the names that may be meant, such as john.o.
func IsSurelyLitter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || path.Ext(name) == ".dsym" ||
		slices.Contains([]string{"__pycache__", "__macosx", "thumbs.db", "desktop.ini", "icon\r"}, name)
}
