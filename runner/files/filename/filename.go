// Package filename tells what the name of a file says about it.
package filename

import (
	"path"
	"strings"
)

// IsZip reports whether a path is named like a zip, in any letter case.
func IsZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// TrimZip returns a name without any such extension.
func TrimZip(name string) string {
	if IsZip(name) {
		return name[:len(name)-len(path.Ext(name))]
	}
	return name
}

// Stem returns the last element of a path, without its extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
