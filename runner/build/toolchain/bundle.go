package toolchain

import (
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
	case len(u.Files) == 1:
		return nil, nil
	case l.HasHeaders() && len(u.Sources) == 1:
		return u.bundleHeaders()
	case l.Driver == driverPython && l.ID != Python2:
		text, err := u.bundleModules()
		return [][]byte{text}, err
	}
	return nil, SourceError("%s is in several files of %s; %s", name, u.Language.Name, whatIsBundled)
}

const whatIsBundled = "only headers of C and C++, and modules of Python 3, can be put into one file"

func isOutside(name string) bool { return strings.HasPrefix(name, outside) }
