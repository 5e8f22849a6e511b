// Package typetree forwards to signature, until its callers have moved.
package typetree

import (
	"example.com/cpjudge/runner/input/signature"
)

type (
	Kind = signature.Kind
	Type = signature.Type
)

const (
	Int, Int64, Uint32, Float = signature.Int, signature.Int64, signature.Uint32, signature.Float
	Bool, String, Char        = signature.Bool, signature.String, signature.Char
	NodeValue, Results        = signature.NodeValue, signature.Results
	MaxDepth                  = signature.MaxDepth
)

var (
	JSON, ParseJSON, HasNull = signature.JSON, signature.ParseJSON, signature.HasNull
)
