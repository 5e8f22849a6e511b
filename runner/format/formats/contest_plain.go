package formats

import (
	"errors"
	"path"
	"slices"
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
	isNative := func(dir string) bool { return isInNativeProblem(t, dir) }
	if err != nil || found == nil || slices.ContainsFunc(found, isNative) {
		return nil, err
	}
	return unlisted(found, deeper), nil
}

// hasPairs is true of faulty pairs too, so that their problem is reported and not left out.
func hasPairs(t *tree) bool {
	_, err := readPlain(t)
	return !errors.Is(err, errNoProblem)
}

// isInNativeProblem reports whether a folder holds the data of a problem whose rules are in a problems.toml.
func isInNativeProblem(t *tree, dir string) bool {
	for ; !t.Has(path.Join(dir, "cases.toml")); dir = path.Dir(dir) {
		if dir == "." {
			return false
		}
	}
	return true
}
