package problem

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Signature is the type of the function that a problem asks for. It fixes one
// text form for arguments and results, so functions and programs share cases.
//
// Its methods give values as int64, float64, bool, string and []any. Only values
// that every language can hold are allowed: an int has 32 bits, a float64 is
// finite, and a string is Unicode text without U+0000.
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

const (
	maxSignatureBytes = 2000
	maxListDepth      = 4
	maxArrayElements  = 1 << 20
	signatureExample  = "pairs(nums []int, k int) int64"
)

var (
	scalarTypes = map[string]reflect.Type{
		"int":     reflect.TypeFor[int](),
		"int64":   reflect.TypeFor[int64](),
		"float64": reflect.TypeFor[float64](),
		"bool":    reflect.TypeFor[bool](),
		"string":  reflect.TypeFor[string](),
	}
	portableName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
	funcKeyword  = regexp.MustCompile(`^\s*(func\s+)?`)
)

// ParseSignature reads a Go function header, with or without the word func,
// such as "pairs(nums []int, k int) int64".
func ParseSignature(s string) (*Signature, error) {
	decl, err := parseFuncHeader(s)
	if err != nil {
		return nil, err
	}
	sig := &Signature{Name: decl.Name.Name}
	if !portableName.MatchString(sig.Name) || sig.Name == "main" || sig.Name == "init" {
		return nil, fmt.Errorf("the function cannot be called %q in every language; choose another name, of ASCII letters and digits", sig.Name)
	}
	for _, field := range decl.Type.Params.List {
		if err := sig.addParams(field); err != nil {
			return nil, err
		}
	}
	switch results := decl.Type.Results.NumFields(); {
	case len(sig.Params) == 0:
		return nil, errors.New("the function has no parameters, so its cases would have no input; give it at least one")
	case results == 0:
		return nil, errors.New("in-place functions (with no result) are not supported; make the function return the changed value")
	case results > 1:
		return nil, errors.New("the function has several results; return one list instead")
	}
	if sig.Result, err = valueType(decl.Type.Results.List[0].Type, 0, 1); err != nil {
		return nil, fmt.Errorf("result: %w", err)
	}
	return sig, nil
}

func parseFuncHeader(s string) (*ast.FuncDecl, error) {
	if len(s) > maxSignatureBytes {
		return nil, fmt.Errorf("the signature is longer than %d bytes; shorten it", maxSignatureBytes)
	}
	source := "package p; func " + funcKeyword.ReplaceAllString(s, "")
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, fmt.Errorf("not a Go function header (%q); write it like %q", list[0].Msg, signatureExample)
	}
	if err == nil && len(file.Decls) == 1 {
		if decl, ok := file.Decls[0].(*ast.FuncDecl); ok && decl.Recv == nil && decl.Body == nil && decl.Type.TypeParams == nil {
			return decl, nil
		}
	}
	return nil, fmt.Errorf("want one function header with no receiver, type parameters or body; write it like %q", signatureExample)
}

func (s *Signature) addParams(field *ast.Field) error {
	if len(field.Names) == 0 {
		return fmt.Errorf("each parameter needs a name and a type; write it like %q", signatureExample)
	}
	for _, ident := range field.Names {
		name := ident.Name
		if !portableName.MatchString(name) {
			return fmt.Errorf("parameter %q: choose a name of ASCII letters and digits", name)
		}
		if slices.ContainsFunc(s.Params, func(p Param) bool { return p.Name == name }) {
			return fmt.Errorf("two parameters are called %s; rename one", name)
		}
		t, err := valueType(field.Type, 0, 1)
		if err != nil {
			return fmt.Errorf("parameter %s: %w", name, err)
		}
		s.Params = append(s.Params, Param{name, t})
	}
	return nil
}

// valueType resolves a type that lies inside depth lists, whose fixed lengths
// multiply to elements.
func valueType(expr ast.Expr, depth int, elements int64) (reflect.Type, error) {
	list, ok := expr.(*ast.ArrayType)
	if !ok {
		return scalarType(types.ExprString(expr))
	}
	if depth == maxListDepth {
		return nil, fmt.Errorf("lists nest more than %d deep; flatten them", maxListDepth)
	}
	if list.Len == nil {
		elem, err := valueType(list.Elt, depth+1, elements)
		if err != nil {
			return nil, err
		}
		return reflect.SliceOf(elem), nil
	}
	n, err := strconv.ParseInt(types.ExprString(list.Len), 0, 32)
	if err != nil || n < 1 || n*elements > maxArrayElements {
		return nil, fmt.Errorf("an array's length must be a number, and it holds 1 to %d elements in all; otherwise use a slice", maxArrayElements)
	}
	elem, err := valueType(list.Elt, depth+1, n*elements)
	if err != nil {
		return nil, err
	}
	return reflect.ArrayOf(int(n), elem), nil
}

func scalarType(name string) (reflect.Type, error) {
	if t, ok := scalarTypes[name]; ok {
		return t, nil
	}
	switch strings.TrimLeft(name, "*") {
	case "ListNode":
		return nil, errors.New("linked lists (ListNode) are not supported; pass the values as a slice")
	case "TreeNode":
		return nil, errors.New("trees (TreeNode) are not supported; pass a slice of parents or edges")
	case "Node":
		return nil, errors.New("linked lists, trees and graphs of Node are not supported; pass a slice of values or edges")
	}
	return nil, fmt.Errorf("type %q is not supported; use int, int64, float64, bool, string, or slices and arrays of them", name)
}

// String gives the signature as [ParseSignature] reads it.
func (s *Signature) String() string {
	params := make([]string, len(s.Params))
	for i, p := range s.Params {
		params[i] = p.Name + " " + p.Type.String()
	}
	return fmt.Sprintf("%s(%s) %s", s.Name, strings.Join(params, ", "), s.Result)
}

func isListType(t reflect.Type) bool {
	return t.Kind() == reflect.Slice || t.Kind() == reflect.Array
}

// valueError is a fault in one value. The indexes that lead to it are added
// on the way out, so that sound values cost nothing.
type valueError struct {
	indexes string
	err     error
}

func (e *valueError) within(index int) *valueError {
	e.indexes = fmt.Sprintf("[%d]%s", index, e.indexes)
	return e
}

func (e *valueError) of(name string) error {
	return fmt.Errorf("%s%s: %w", name, e.indexes, e.err)
}
