// Package litter knows the files that editors, compilers and file managers leave behind.
package litter

import (
	"path"
	"slices"
	"strings"
)

// Is reports whether a file or folder of this name is litter.
func Is(name string) bool {
	name = strings.ToLower(name)
	autosave := strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
	leftover := slices.Contains([]string{".bak", ".orig", ".rej", ".swp", ".swo", ".tmp", ".pyc", ".class", ".o"}, path.Ext(name))
	return autosave || leftover || IsCertain(name)
}

// IsCertain is Is for a folder that may be named after a person, such as john.o.
func IsCertain(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || path.Ext(name) == ".dsym" ||
		slices.Contains([]string{"__pycache__", "__macosx", "thumbs.db", "desktop.ini", "icon\r"}, name)
}
