// Package describe forwards to input, until its callers have moved.
package describe

import "example.com/cpjudge/runner/input"

type (
	Spec        = input.Spec
	Description = input.Description
	Error       = input.Error
	Invalid     = input.Invalid
	Size        = input.Size
)

var (
	Compile     = input.Compile
	ErrFiltered = input.ErrFiltered
)
