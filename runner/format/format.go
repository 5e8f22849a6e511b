// Package format opens a problem or a contest that another tool wrote. Each format is a package below this one, which
// says how it is recognised and turns its files into a [problem.Problem]. That is only data, so the runner knows no
// format. A folder that no format recognises is read as plain pairs.
package format

import (
	"os"

	"example.com/cpjudge/runner/format/cms"
	"example.com/cpjudge/runner/format/dmoj"
	"example.com/cpjudge/runner/format/hydro"
	"example.com/cpjudge/runner/format/icpc"
	"example.com/cpjudge/runner/format/librarychecker"
	"example.com/cpjudge/runner/format/polygon"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/format/tps"
)

// formats are tried in this order. One that also has a weaker sign is listed again, after those that outrank that.
var formats = []read.Format{
	hydro.Export,
	icpc.Format,
	polygon.Format,
	icpc.Bare,
	cms.Format,
	tps.Format,
	librarychecker.Format,
	dmoj.Format,
	hydro.TestData,
}

// formatOf returns that of the package at the top of t; the zero one if there is none.
func formatOf(t *read.Tree) read.Format {
	for _, format := range formats {
		if format.Recognises(t) {
			return format
		}
	}
	return read.Format{}
}

// IsPackage reports whether the folder holds a problem in some other tool's format, read here or not.
func IsPackage(dir string) bool { return isPackage(read.NewTree(os.DirFS(dir))) }

func isPackage(t *read.Tree) bool { return foreignSign(t, ".").File != "" || formatOf(t).Read != nil }
