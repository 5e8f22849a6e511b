// Package cpjudge carries the problem set that ships inside the judge binary.
package cpjudge

import "embed"

// Bundle holds problems.toml and the problems and solutions folders, laid out
// as a problem set on disk.
//
//go:embed problems.toml problems solutions
var Bundle embed.FS
