package lex

import (
	"path"
	"slices"
	"strings"
)

// IsHeader reports whether a file is named like a header of C or C++.
func IsHeader(file string) bool {
	extensions := []string{".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc"}
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}
