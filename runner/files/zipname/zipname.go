// Package zipname tells a zip by its name, in any letter case.
package zipname

import (
	"path"
	"strings"
)

// Is reports whether a path is named like a zip.
func Is(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// Trim returns a name without any such extension.
func Trim(name string) string {
	if Is(name) {
		return name[:len(name)-len(path.Ext(name))]
	}
	return name
}
