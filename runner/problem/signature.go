package problem

import "reflect"

// Signature is the type of the function that a problem asks for. It fixes one
// text form for arguments and results, so functions and programs share cases.
type Signature struct {
	Name   string
	Params []Param
	Result reflect.Type
}

// Param is one argument of a function. Its type is int, int64, float64, bool,
// string, or a slice or array of such.
type Param struct {
	Name string
	Type reflect.Type
}
