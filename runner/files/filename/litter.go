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

// IsSurelyLitter is IsLitter for a folder that may be named after a person, such as john.o.
func IsSurelyLitter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || path.Ext(name) == ".dsym" ||
		slices.Contains([]string{"__pycache__", "__macosx", "thumbs.db", "desktop.ini", "icon\r"}, name)
}
