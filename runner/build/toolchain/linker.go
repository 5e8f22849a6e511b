package toolchain

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

// gold links in half the time of GCC's usual linker. Every program is linked in the same way however many
// cases there are, since what undefined behaviour does, and so a verdict, can depend on that.
const gold = "ld.gold"

// goldFlags leave out the plugin, which looks at each part of a library for code to optimise.
var goldFlags = []string{"-fuse-ld=gold", "-fno-use-linker-plugin"}

// mayUseGold reports whether it is installed beside a compiler whose command nobody has changed.
func (r *Recipe) mayUseGold() bool {
	l, shipped := r.Language, BuiltIn()[r.Language.ID]
	choosesLinker := func(flag string) bool {
		return strings.HasPrefix(flag, "-fuse-l") || strings.HasPrefix(flag, "-flto")
	}
	return l.HasHeaders() && shipped != nil && slices.Equal(l.Build, shipped.Build) &&
		!slices.ContainsFunc(r.flags, choosesLinker) && exists(filepath.Join(filepath.Dir(r.tools.Main(l)), gold))
}

// failedToLink reports whether a build got as far as the linker. The usual one then has the last word.
func failedToLink(err error) bool {
	message, _ := errors.AsType[compileError](err)
	return strings.Contains(string(message), "collect2") || strings.Contains(string(message), "linker")
}
