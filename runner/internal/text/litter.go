package text

import (
	"path"
	"slices"
	"strings"
)

// IsLitter reports whether a file or folder is one that an editor, a compiler or a file manager left.
func IsLitter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		slices.Contains([]string{"__pycache__", "__macosx", "thumbs.db", "desktop.ini"}, name) ||
		slices.Contains([]string{".bak", ".orig", ".rej", ".swp", ".tmp", ".pyc", ".class", ".o", ".dsym"}, path.Ext(name))
}
