package formats

import (
	"errors"
	"path"
)

// OpenPlainContest is [OpenContest] for a folder or zip whose problems are plain folders of pairs, such as data/sum/ and data/tree/.
func OpenPlainContest(name string, run RunFunc) (*Contest, error) {
	return openContest(name, run, readPlainContest)
}

func readPlainContest(t *tree) (*Contest, error) {
	if isPackage(t) || hasPairs(t) {
		return nil, nil
	}
	found, deeper, err := findPackages(t, maxContestDepth, hasPairs)
	if err != nil || found == nil {
		return nil, err
	}
	c := &Contest{Warnings: leftOut(deeper)}
	for _, name := range found {
		if t.isInNativeProblem(name) {
			return nil, nil
		}
		c.Entries = append(c.Entries, Entry{ID: idOf(name), Path: name})
	}
	return c, nil
}

// hasPairs is true of faulty pairs too, so that their problem is reported and not left out.
func hasPairs(t *tree) bool {
	_, err := readPlain(t)
	return !errors.Is(err, noProblem{})
}

// isInNativeProblem reports whether a folder holds the data of a problem whose rules are in a problems.toml.
func (t *tree) isInNativeProblem(dir string) bool {
	for ; !t.Has(path.Join(dir, "cases.toml")); dir = path.Dir(dir) {
		if dir == "." {
			return false
		}
	}
	return true
}
