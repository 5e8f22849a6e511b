package filename

import (
	"path"
	"slices"
	"strings"
)

// IsLitter reports whether a file or folder of this name is left behind by an editor, a compiler or a file manager.
func IsLitter(name string) bool {
	name = strings.ToLower(name)
	autosave := strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
	leftover := slices.Contains([]string{".bak", ".orig", ".rej", ".swp", ".swo", ".tmp", ".pyc", ".class", ".o"}, path.Ext(name))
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
