package formats

import (
	"os"

	"example.com/cpjudge/runner/problem"
)

// formats are tried in this order. One that also has a weaker sign is listed again, after those that outrank that.
var formats = []aFormat{
	hydroExport,
	icpcFormat,
	polygonFormat,
	icpcBare,
	cmsFormat,
	tpsFormat,
	libraryFormat,
	dmojFormat,
	hydroData,
}

// formatOf returns that of the package at the top of t; the zero one if there is none.
func formatOf(t *tree) aFormat {
	for _, format := range formats {
		if format.recognises(t) {
			return format
		}
	}
	return aFormat{}
}

// IsPackage reports whether the folder holds a problem in some other tool's format, read here or not.
func IsPackage(dir string) bool { return isPackage(newTree(os.DirFS(dir))) }

func isPackage(t *tree) bool { return foreignFormat(t, ".").file != "" || formatOf(t).read != nil }

// aFormat is what a package of this module says of the format that it reads.
type aFormat struct {
	recognises func(*tree) bool
	read       func(*tree) (*problem.Problem, error)
	// ownsPairs means that its tests could pass for a plain folder's, which they must not.
	ownsPairs bool
}
