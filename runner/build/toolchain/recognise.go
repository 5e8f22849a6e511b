package toolchain

import (
	"bytes"
	"path"
	"slices"
)

// recognise returns the language of a file with this name and start, or nil.
func (t Table) recognise(file string, head []byte) *Language {
	byName, words := t.Of(file), shebang(head)
	byLine, hasOptions := t.interpreter(words)
	switch {
	case IsBinary(head) && (byName == nil || FactsOf(byName.ID).IsShell): // a package may name a link to /bin/echo so
		return t[driverExecutable]
	case words == nil:
		return byName
	case byName != nil && byLine != nil && byLine.VariantOf == byName.ID:
		return byLine
	case byName != nil && (!byName.Yields || len(words) == 0 || !path.IsAbs(words[0])):
		return byName
	case byLine == nil, byLine.Yields && hasOptions && !byLine.ReadsShebang:
		return t[driverExecutable] // only the kernel starts it as the line says
	}
	return byLine
}

// interpreter returns the language that the words of a #! line name, and whether more follow that word.
func (t Table) interpreter(words []string) (language *Language, hasOptions bool) {
	for i, word := range words {
		if language := t[t.Canonical(withoutPythonVersion(path.Base(word)))]; language != nil {
			return language, i < len(words)-1
		}
	}
	return nil, false
}

// IsBinary reports whether a file that starts so is a compiled program: ELF or Mach-O.
func IsBinary(head []byte) bool {
	magics := []string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}
	return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) })
}
