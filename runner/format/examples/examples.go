// Package examples makes a problem of examples copied from LeetCode, and of the function that a source declares.
package examples

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/format/plain"
	"example.com/cpjudge/runner/problem"
)

// Text is that of a page, or only of some examples.
type Text struct {
	Name, Content string
	HasLines      bool // they are those of the file
}

// Source is a solution's text, in one of the harness's languages.
type Source struct {
	Name, Language string
	Text           []byte
}

// Open makes a case of each example. The signature is the header's, the sources', or else what the examples show.
func Open(texts []Text, header string, sources []Source) (*problem.Problem, error) {
	var examples []example
	for _, text := range texts {
		more, err := read(text)
		if err != nil {
			return nil, err
		}
		examples = append(examples, more...)
	}
	sig, err := findSignature(header, sources, examples)
	if err != nil {
		return nil, err
	}
	p := plain.New("", nil)
	p.ID = strings.TrimPrefix(sig.Name, harness.SpecialPrefix)
	p.Title, p.Format = p.ID, problem.Examples
	p.Function, p.Checker.Tolerance = sig, sig.Tolerance()
	for i, e := range examples {
		c, err := e.asCase(sig)
		if err != nil && e.followsUp && i > 0 {
			warning := problem.Warningf("%s: left out an example of the follow-up: %v", e.file, err)
			p.Warnings = append(p.Warnings, warning)
			continue
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", e.file, err)
		}
		c.Name = fmt.Sprint("example-", i+1)
		p.Cases = append(p.Cases, c)
	}
	return p, nil
}

// Has reports whether a text has the label of an example's input.
func Has(text problem.Data) bool {
	start, _ := text.Normalised().Head(1 << 20) // whoever reads it reports the error
	return inputLabel().MatchString(oddSpaces.Replace(string(start)))
}

func read(text Text) ([]example, error) {
	if !text.HasLines {
		text.Name += ", as text"
	}
	examples, err := parse(text.Content)
	if err == nil && examples == nil {
		err = errors.New(`no line starts with "Input:" or "输入："; ` +
			`paste the examples from the problem's page, and save them as UTF-8`)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", text.Name, err)
	}
	for i := range examples {
		examples[i].file, examples[i].page = text.Name, text.Content
	}
	return examples, nil
}

func (e example) asCase(sig *problem.Signature) (problem.Case, error) {
	if sig.Methods == nil {
		var names []string
		for _, param := range sig.Params {
			names = append(names, param.Name)
		}
		e = e.inOrder(names)
	} else if isIterator(sig) {
		e = e.drained(sig.Name)
	}
	input, err := sig.ArgsText(e.args)
	c := problem.Case{Sample: true, Input: problem.Text(input)}
	for i, result := range e.results {
		answer, resultErr := sig.ResultText(result)
		err = cmp.Or(err, resultErr)
		if i == 0 {
			c.Answer = problem.Text(answer)
		} else {
			c.OtherAnswers = append(c.OtherAnswers, problem.Text(answer))
		}
	}
	if err != nil {
		err = fmt.Errorf("line %d: the example does not fit %s: %w", e.line, sig, err)
	}
	return c, cmp.Or(e.fault, err)
}

// inOrder puts the arguments in the order of the names, if they have just those.
func (e example) inOrder(names []string) example {
	var args []any
	for _, name := range names {
		if i := slices.Index(e.names, name); i >= 0 {
			args = append(args, e.args[i])
		}
	}
	if len(args) == len(names) && len(args) == len(e.args) {
		e.names, e.args = names, args
	}
	return e
}
