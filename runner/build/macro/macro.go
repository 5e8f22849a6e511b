// Package macro writes a compiler's -D flag as a line of C, for builds that take no flags.
package macro

import (
	"cmp"
	"strings"
)

// Define returns the #define line for NAME or NAME=VALUE.
func Define(macro string) string {
	name, value, _ := strings.Cut(macro, "=")
	return "#define " + name + " " + cmp.Or(value, "1") + "\n"
}
