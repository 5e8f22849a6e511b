package problem

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/signature"
)

const (
	maxSignatureBytes = 2000
	maxArrayElements  = 1 << 20
	signatureExample  = "pairs(nums []int, k int) int64"
	// prefixResult stands for an int that counts the first items of a changed list.
	prefixResult = "Prefix"
)

var errClassBody = errors.New(
	`a class lists its methods' headers; write it like "Stack(size int) { push(x int); pop() int }"`)

var (
	portableName = text.Regexp(`^[A-Za-z][A-Za-z0-9_]*$`)
	funcKeyword  = text.Regexp(`^\s*(func\s+)?`)
	classHeader  = text.Regexp(`(?s)^([^{}()]*\([^{}()]*\))\s*(\{.*)$`)
)

// ParseSignature reads a Go function header, with or without the word func, such as
// "pairs(nums []int, k int) int64", or a class, such as "Stack(size int) { push(x int); pop() int }".
func ParseSignature(s string) (*Signature, error) {
	if len(s) > maxSignatureBytes {
		return nil, fmt.Errorf("the signature is longer than %d bytes; shorten it", maxSignatureBytes)
	}
	if parts := classHeader().FindStringSubmatch(s); parts != nil {
		return parseClass(parts[1], parts[2])
	}
	decl, err := parseFuncHeader(s)
	if err != nil {
		return nil, err
	}
	counts := decl.Type.Results.NumFields() == 1 && types.ExprString(decl.Type.Results.List[0].Type) == prefixResult
	if counts {
		decl.Type.Results = nil
	}
	sig, err := signatureOf(decl.Name.Name, decl.Type)
	switch {
	case err != nil:
		return nil, err
	case len(sig.Params) == 0:
		return nil, errors.New("the function has no parameters, so its cases would have no input; give it at least one")
	case sig.Result == nil:
		err = sig.judgeInPlace(counts)
	}
	if err == nil {
		err = sig.checkLoop()
	}
	if err != nil {
		return nil, err
	}
	return sig, nil
}

// checkLoop allows a Loop only where a list with a cycle can be neither confused with another nor printed.
func (s *Signature) checkLoop() error {
	args, result := s.Types()
	fits := len(args.Fields) == 2 && args.Fields[0].Kind == signature.LinkedList && !result.Holds(signature.LinkedList)
	if args.Holds(signature.Loop) && !fits || result.Holds(signature.Loop) {
		return errors.New("a list with a cycle is supported only as in " +
			"hasCycle(head *ListNode, pos Loop) bool, with no node for a result")
	}
	return nil
}

// judgeInPlace picks the first argument that a function can change in every language.
func (s *Signature) judgeInPlace(counts bool) error {
	for _, p := range s.Params {
		if t := p.Type; t.Item != nil && t.Length == 0 && (!counts || t.Kind == signature.List) {
			s.Result, s.Changes, s.Counts = p.Type, p.Name, counts
			return nil
		}
	}
	if counts {
		return errors.New("the result " + prefixResult + " counts the items of a slice, and the function takes none")
	}
	return errors.New("a function with no result must change a slice, a linked list or a tree, and this one takes none")
}

func parseClass(header, body string) (*Signature, error) {
	decl, err := parseFuncHeader(header)
	if err != nil {
		return nil, err
	}
	class, err := signatureOf(decl.Name.Name, decl.Type)
	if err != nil {
		return nil, err
	}
	parsed, err := parser.ParseExpr("interface" + body)
	listed, ok := parsed.(*ast.InterfaceType)
	if err != nil || !ok || listed.Methods.NumFields() == 0 {
		return nil, errClassBody
	}
	for _, field := range listed.Methods.List {
		if err := class.addMethod(field); err != nil {
			return nil, err
		}
	}
	return class, class.checkLoop()
}

func (s *Signature) addMethod(field *ast.Field) error {
	header, ok := field.Type.(*ast.FuncType)
	if !ok || len(field.Names) != 1 {
		return errClassBody
	}
	name := field.Names[0].Name
	isNamesake := func(other *Signature) bool { return strings.EqualFold(other.Name, name) }
	if name == s.Name || slices.ContainsFunc(s.Methods, isNamesake) {
		return fmt.Errorf("the name %s is used twice; rename one", name)
	}
	method, err := signatureOf(name, header)
	if err != nil {
		return fmt.Errorf("method %s: %w", name, err)
	}
	if method.Result != nil {
		if leaf, _ := method.Result.Leaf(); isNodes(leaf) {
			return fmt.Errorf("method %s: methods that return nodes are not supported", name)
		}
	}
	s.Methods = append(s.Methods, method)
	return nil
}

func isNodes(t *signature.Type) bool {
	return t.Item != nil || t.Kind == signature.NodeValue || t.Kind == signature.Nested
}

func parseFuncHeader(s string) (*ast.FuncDecl, error) {
	source := "package p; func " + funcKeyword().ReplaceAllString(s, "")
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, fmt.Errorf("not a Go function header (%q); write it like %q", list[0].Msg, signatureExample)
	}
	if err == nil && len(file.Decls) == 1 {
		decl, ok := file.Decls[0].(*ast.FuncDecl)
		if ok && decl.Recv == nil && decl.Body == nil && decl.Type.TypeParams == nil {
			return decl, nil
		}
	}
	return nil, fmt.Errorf("want one function header with no receiver, type parameters or body; write it like %q",
		signatureExample)
}

func signatureOf(name string, header *ast.FuncType) (sig *Signature, err error) {
	if !portableName().MatchString(name) || name == "main" || name == "init" {
		return nil, fmt.Errorf("the function cannot be called %q in every language; "+
			"choose another name, of ASCII letters and digits", name)
	}
	sig = &Signature{Name: name}
	for _, field := range header.Params.List {
		if err := sig.addParams(field); err != nil {
			return nil, err
		}
	}
	if results := header.Results.NumFields(); results > 1 {
		return nil, errors.New("the function has several results; return one list instead")
	} else if results == 0 {
		return sig, nil
	}
	sig.Result, err = valueType(header.Results.List[0].Type, 0, 1)
	if err != nil {
		return nil, fmt.Errorf("result: %w", err)
	} else if sig.Result.Kind == signature.List && sig.Result.Holds(signature.Nested) {
		return nil, errors.New("result: return one NestedInteger, which can hold the list")
	}
	return sig, nil
}

func (s *Signature) addParams(field *ast.Field) error {
	if len(field.Names) == 0 {
		return fmt.Errorf("each parameter needs a name and a type; write it like %q", signatureExample)
	}
	for _, ident := range field.Names {
		name := ident.Name
		if !portableName().MatchString(name) {
			return fmt.Errorf("parameter %q: choose a name of ASCII letters and digits", name)
		}
		if slices.ContainsFunc(s.Params, func(p Param) bool { return p.Name == name }) {
			return fmt.Errorf("two parameters are called %s; rename one", name)
		}
		t, err := valueType(field.Type, 0, 1)
		if err != nil {
			return fmt.Errorf("parameter %s: %w", name, err)
		}
		if t.Kind == signature.NodeValue && !s.endsInOneTree() {
			return fmt.Errorf("parameter %s: a NodeValue names a node of the *TreeNode before it, and there is none",
				name)
		}
		s.Params = append(s.Params, Param{name, t})
	}
	return nil
}

// endsInOneTree reports whether the last parameter that has any trees is a single one.
func (s *Signature) endsInOneTree() bool {
	for _, p := range slices.Backward(s.Params) {
		if p.Type.Holds(signature.Tree) {
			return p.Type.Kind == signature.Tree
		}
	}
	return false
}

// valueType resolves a type that lies inside depth lists, whose fixed lengths
// multiply to elements.
func valueType(expr ast.Expr, depth int, elements int64) (*signature.Type, error) {
	list, ok := expr.(*ast.ArrayType)
	if !ok {
		return leafType(types.ExprString(expr), depth)
	}
	if depth == signature.MaxDepth {
		return nil, fmt.Errorf("lists nest more than %d deep; flatten them", signature.MaxDepth)
	}
	if list.Len == nil {
		item, err := valueType(list.Elt, depth+1, elements)
		return &signature.Type{Kind: signature.List, Item: item}, err
	}
	n, err := strconv.ParseInt(types.ExprString(list.Len), 0, 32)
	if err != nil || n < 1 || n*elements > maxArrayElements {
		return nil, fmt.Errorf("an array's length must be a number, and it holds 1 to %d elements in all; "+
			"otherwise use a slice", maxArrayElements)
	}
	item, err := valueType(list.Elt, depth+1, n*elements)
	return &signature.Type{Kind: signature.List, Item: item, Length: int(n)}, err
}

func leafType(name string, depth int) (*signature.Type, error) {
	switch kind := signature.Kind(name); {
	case (kind == signature.NodeValue || kind == signature.Loop) && depth > 0:
		return nil, fmt.Errorf("lists of %s are not supported", kind)
	case signature.Named(kind) != nil:
		return signature.Named(kind), nil
	case name == "Node":
		return nil, errors.New("an N-ary tree is written *Node; graphs and other structures of Node are not supported")
	case signature.Named("*"+kind) != nil:
		return nil, fmt.Errorf("write *%s, with its star", name)
	}
	return nil, fmt.Errorf("type %q is not supported; use int, int64, uint32, float64, bool, string, byte, "+
		"*ListNode, *TreeNode, *Node, NestedInteger, or slices and arrays of them", name)
}
