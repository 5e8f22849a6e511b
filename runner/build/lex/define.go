package lex

import (
	"cmp"
	"strings"
)

// Define returns the #define line for a compiler's -D flag, NAME or NAME=VALUE, for builds that take no flags.
func Define(macro string) string {
	name, value, _ := strings.Cut(macro, "=")
	return "#define " + name + " " + cmp.Or(value, "1") + "\n"
}
