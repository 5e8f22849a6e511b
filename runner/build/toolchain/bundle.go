package toolchain

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Bundles returns a completed unit as one file: the best text first, and then any to fall back on if that does not
// build. It returns none if the source is one file as it is. Errors call the source by the name.
func (u *Unit) Bundles(name string) ([][]byte, error) {
	switch l := u.Language; {
	case l.Driver == driverExecutable:
		return nil, SourceError("%s is an executable; name its source", name)
	case u.crates != nil && slices.ContainsFunc(slices.Collect(maps.Keys(u.crates.Files)), isOutside):
		return nil, SourceError("%s uses crates of your own; %s", name, whatIsBundled)
	case len(u.Files) == 1 && l.Driver == "" && FactsOf(l.ID).Syntax().ImportsByPath(u.Original):
		return nil, SourceError("%s loads another file of yours; %s", name, whatIsBundled)
	case len(u.Files) == 1:
		return nil, nil
	case l.HasHeaders() && len(u.Sources) == 1:
		texts, err := u.bundleHeaders()
		return sealed("//", texts...), err
	case l.Driver == driverPython && l.ID != Python2:
		text, err := u.bundleModules()
		return sealed("#", text), err
	}
	return nil, SourceError("%s is in several files of %s; %s", name, u.Language.Name, whatIsBundled)
}

const whatIsBundled = "only headers of C and C++, and modules of Python 3, can be put into one file"

func isOutside(name string) bool { return strings.HasPrefix(name, outside) }

// A seal is a bundle's last line. Its hash of the rest shows that nobody has changed the bundle since.
const sealFormat = "%s Bundled by judge, %.8x\n"

func sealed(comment string, texts ...[]byte) [][]byte {
	for i, text := range texts {
		text = append(bytes.TrimSuffix(text, []byte("\n")), "\n\n"...)
		texts[i] = fmt.Appendf(text, sealFormat, comment, sha256.Sum256(text))
	}
	return texts
}

// IsSealed reports whether a text is a bundle, just as it was made.
func IsSealed(text []byte) bool {
	last := bytes.LastIndexByte(bytes.TrimSuffix(text, []byte("\n")), '\n') + 1
	comment, _, _ := strings.Cut(string(text[last:]), " ")
	return string(text[last:]) == fmt.Sprintf(sealFormat, comment, sha256.Sum256(text[:last]))
}
