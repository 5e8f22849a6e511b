package toolchain

import (
	_ "embed"
	"slices"

	"example.com/cpjudge/runner/sandbox"
)

//go:embed forker.py
var pythonForker string

// StartsWarm reports whether the language's programs can be forked from a runtime that has started already.
// That is so for Python 3, unless its command has more than the interpreter and the script.
func (l *Language) StartsWarm() bool {
	return l.Driver == driverPython && l.ID != Python2 && slices.Equal(l.Run[1:], []string{"{dir}/{entry}"})
}

// WarmSpec is Spec for a program whose language StartsWarm.
func (b *Built) WarmSpec(memory int64) sandbox.Spec {
	spec := b.Spec(memory)
	spec.Warm = []string{spec.Argv[0], "-c", pythonForker, spec.Argv[1]}
	return spec
}
