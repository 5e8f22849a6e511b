package problem

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/cpjudge/runner/input/signature"
)

// Signature is the type of the function or the class that a problem asks for. It fixes
// one text form for arguments and results, so functions and programs share cases.
//
// Its methods give values as int64, float64, bool, string, nil and []any, in the shapes of
// LeetCode's JSON.
type Signature struct {
	Name   string
	Params []Param // of a class, its constructor's
	// Result is the type of what is judged. It is nil for a class, and for a method that returns nothing.
	Result *signature.Type
	// Changes, if set, names the parameter that is judged once the function has run.
	// With Counts, the function returns how many of its first items are judged.
	Changes string
	Counts  bool
	Methods []*Signature // only a class has any
}

// Param is one argument of a function.
type Param struct {
	Name string
	Type *signature.Type
}

// String gives the signature as [ParseSignature] reads it.
func (s *Signature) String() string {
	var params, methods []string
	for _, p := range s.Params {
		params = append(params, p.Name+" "+p.Type.String())
	}
	for _, method := range s.Methods {
		methods = append(methods, method.String())
	}
	header := fmt.Sprintf("%s(%s)", s.Name, strings.Join(params, ", "))
	switch {
	case methods != nil:
		return fmt.Sprintf("%s { %s }", header, strings.Join(methods, "; "))
	case s.Counts:
		return header + " " + prefixResult
	case s.Result == nil || s.Changes != "":
		return header
	}
	return header + " " + s.Result.String()
}

// Types returns those of one case's arguments and of its result.
func (s *Signature) Types() (args, result *signature.Type) {
	if s.Methods == nil {
		return s.paramTypes(), s.Result
	}
	args = &signature.Type{Kind: signature.Calls, Fields: []*signature.Type{s.paramTypes()}}
	result = &signature.Type{Kind: signature.Results, Item: &signature.Type{Kind: signature.Dynamic}}
	for _, method := range s.Methods {
		args.Fields = append(args.Fields, method.paramTypes())
		if method.Result != nil {
			result.Fields = append(result.Fields, method.Result)
		}
	}
	return args, result
}

// floatResultTolerance is LeetCode's.
const floatResultTolerance = 1e-5

// Tolerance is the error that a result may have, where the problem states none.
func (s *Signature) Tolerance() float64 {
	if _, result := s.Types(); result.Holds(signature.Float) {
		return floatResultTolerance
	}
	return 0
}

func (s *Signature) paramTypes() *signature.Type {
	tuple := &signature.Type{Kind: signature.Tuple, Name: s.Name}
	for _, p := range s.Params {
		field := *p.Type
		field.Name = p.Name
		tuple.Fields = append(tuple.Fields, &field)
	}
	return tuple
}

// ReadArgs reads the text form of one call's arguments, which must be all of r. Any white
// space separates values. A class has two: the names of its calls, and their lists of arguments.
func (s *Signature) ReadArgs(r io.Reader) ([]any, error) {
	t, _ := s.Types()
	read, err := signature.ReadAll(r, "argument", t)
	if err != nil {
		return nil, err
	} else if s.Methods == nil {
		return read.([]any), nil
	}
	var names, lists []any
	for _, call := range read.([]any) {
		names = append(names, call.(signature.Call).Name)
		lists = append(lists, call.(signature.Call).Args)
	}
	return []any{names, lists}, nil
}

// ReadResults reads results in the text form until r ends. With an error it
// returns those that came before.
func (s *Signature) ReadResults(r io.Reader) (results []any, _ error) {
	_, t := s.Types()
	in := signature.NewReader(r)
	for in.More() {
		v, err := in.Read("result", t)
		if err != nil {
			return results, err
		}
		results = append(results, v)
	}
	return results, in.Err()
}

// ArgsText gives the text form of one call's arguments. It takes values as
// decoding TOML or JSON into an interface gives them, [encoding/json.Number] included.
func (s *Signature) ArgsText(args []any) (_ string, err error) {
	if s.Methods != nil {
		args, err = pairCalls(args)
	} else if len(args) != len(s.Params) {
		err = fmt.Errorf("want one value for each parameter of %s, which makes %d, got %d", s, len(s.Params), len(args))
	}
	if err != nil {
		return "", err
	}
	t, _ := s.Types()
	return signature.Text("argument", t, args)
}

var errNotCalls = errors.New(
	`a class takes a list of names and as many lists of arguments, such as ["Stack","push"], [[],[5]]`)

func pairCalls(args []any) (calls []any, _ error) {
	if len(args) != 2 {
		return nil, errNotCalls
	}
	names, _ := args[0].([]any)
	lists, _ := args[1].([]any)
	if len(names) != len(lists) {
		return nil, errNotCalls
	}
	for i := range names {
		name, isName := names[i].(string)
		list, isList := lists[i].([]any)
		if !isName || !isList {
			return nil, errNotCalls
		}
		calls = append(calls, signature.Call{Name: name, Args: list})
	}
	return calls, nil
}

// ResultText gives the text form of a result, as [Signature.ArgsText] does for arguments.
func (s *Signature) ResultText(v any) (string, error) {
	_, t := s.Types()
	return signature.Text("result", t, v)
}
