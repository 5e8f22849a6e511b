package examples

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/problem"
)

// class returns the first name of an example that is a list of names and a list of as many lists.
func (e example) class() (name string, isCalls bool) {
	if len(e.args) != 2 || e.names[0] != "" {
		return "", false
	}
	names, _ := e.args[0].([]any)
	lists, _ := e.args[1].([]any)
	if len(names) == 0 || len(lists) == 0 {
		return "", false
	}
	name, isName := names[0].(string)
	_, isList := lists[0].([]any)
	return name, isName && isList
}

// callsOf makes each call an example of its own. It returns them by the name called, and those names in order.
func callsOf(examples []example) (names []string, calls map[string][]example) {
	calls = map[string][]example{}
	for _, e := range examples {
		if _, isCalls := e.class(); !isCalls {
			continue
		}
		called, lists := e.args[0].([]any), e.args[1].([]any)
		for i := range min(len(called), len(lists)) {
			name, _ := called[i].(string)
			args, _ := lists[i].([]any)
			call := example{line: e.line, args: args, names: make([]string, len(args))}
			for _, results := range e.results {
				if list, _ := results.([]any); i < len(list) {
					call.results = append(call.results, list[i])
				}
			}
			if calls[name] == nil {
				names = append(names, name)
			}
			calls[name] = append(calls[name], call)
		}
	}
	return names, calls
}

// classOf returns the class that the examples are for, and them as lists of calls; "" if they are for a function.
func classOf(sources []declaring, examples []example) (string, []example) {
	if len(examples) == 0 {
		return "", examples
	}
	name, isCalls := examples[0].class()
	for _, source := range sources {
		for _, d := range source.declared {
			if isCalls && (d.Class == name || d.Name == name && isCapital(name)) {
				return name, examples
			}
		}
		if class := source.iterator(); class != "" && !isCalls {
			drained := make([]example, len(examples))
			for i, e := range examples {
				drained[i] = e.drained(class)
			}
			return class, drained
		}
	}
	hasFunction := func(s declaring) bool { return s.candidates(examples) != nil }
	if isCalls && isCapital(name) && !slices.ContainsFunc(sources, hasFunction) {
		return name, examples // its build says what is missing
	}
	return "", examples
}

func isCapital(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// classHeader describes the constructor, and the methods that the examples call.
func classHeader(class string, sources []declaring, examples []example) (string, error) {
	names, calls := callsOf(examples)
	var headers []string
	for _, name := range names {
		var found []harness.Declaration
		for _, source := range sources {
			if d, ok := source.method(class, name, len(calls[name][0].args)); ok {
				found = append(found, d)
			}
		}
		d := merge(append(found, undeclared(name, calls[name])))
		d.Name, d.Class = name, class
		header, doubt := describe(d, sources, calls[name])
		if doubt != "" {
			return "", fmt.Errorf("%s of %s; declare its type, or give the class with --function", doubt, name)
		}
		headers = append(headers, header)
	}
	return fmt.Sprintf("%s { %s }", headers[0], strings.Join(headers[1:], "; ")), nil
}

func (s declaring) method(class, name string, args int) (harness.Declaration, bool) {
	for _, d := range s.declared {
		// In JavaScript a constructor looks like any function.
		if isNamed(d, name) && (d.Class == class || name == class) && takes(d, args) {
			d.Params = d.Params[:args]
			return d, true
		}
	}
	return harness.Declaration{}, false
}

// iterator returns the class with next and hasNext of a source that has no function for the examples to be about.
func (s declaring) iterator() (class string) {
	for _, d := range s.declared {
		if d.InSolution {
			return ""
		} else if !isNamed(d, "next") {
			continue
		} else if _, hasNext := s.method(d.Class, "hasNext", 0); hasNext {
			class = d.Class
		}
	}
	return class
}

func isIterator(sig *problem.Signature) bool {
	return len(sig.Methods) == 2 && (sig.Methods[0].Name == "hasNext" || sig.Methods[1].Name == "hasNext")
}

// drained takes an example for an iterator's arguments and its items, and returns the calls that get them all.
func (e example) drained(class string) example {
	if _, isCalls := e.class(); isCalls {
		return e
	}
	names, lists, results := []any{class}, []any{e.args}, []any{nil}
	call := func(name string, result any) {
		names, lists, results = append(names, name), append(lists, []any{}), append(results, result)
	}
	if len(e.results) > 0 {
		items, _ := e.results[0].([]any)
		for _, item := range items {
			call("hasNext", true)
			call("next", item)
		}
		call("hasNext", false)
	}
	e.names, e.args, e.results = []string{"", ""}, []any{names, lists}, []any{results}
	return e
}
