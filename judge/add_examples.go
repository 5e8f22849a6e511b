package main

import (
	"fmt"

	"example.com/cpjudge/judge/internal/author"
	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/format/examples"
	"example.com/cpjudge/runner/problem"
)

// takesExamples reports whether an input is text from LeetCode, for a function or for a source that has no tests yet.
func (f *addFlags) takesExamples(p *problem.Problem, input problem.Data) bool {
	return !f.table.Raw && (p.Function != nil || f.startsExamples(p)) && examples.Has(input)
}

// startsExamples reports whether add was given a source that has no tests.
func (f *addFlags) startsExamples(p *problem.Problem) bool {
	return f.source != "" && len(p.Cases) == 0 && p.Format != problem.Native
}

// checkNoFunction refuses a program's input as the first test of a function, which could never be run on it.
func (f *addFlags) checkNoFunction(p *problem.Problem) error {
	if p.Function != nil || !f.startsExamples(p) {
		return nil
	}
	text, err := disk.File(f.source).Head(1 << 20)
	if err == nil && harness.IsBareSolution(text) {
		return fmt.Errorf("%s is a function, so give its test as LeetCode shows it, "+
			`on lines that start with "Input:" and "Output:"`, f.source)
	}
	return err
}

// readExamples returns the cases in a text, and their problem: p, or else that of the file of examples.
func (f *addFlags) readExamples(p *problem.Problem, name string, text problem.Data) (
	_ *problem.Problem, cases []casefile.Case, err error,
) {
	if name == "-" {
		name = "the examples"
	}
	var read *problem.Problem
	switch {
	case p.Format == problem.Examples || f.startsExamples(p):
		p, read, err = f.extend(p, name, text)
	case p.Function == nil:
		err = fmt.Errorf("%s has no function signature, so it takes no examples; use --input and --answer", p.ID)
	default:
		read, err = examplesOf(p, name, text)
	}
	if err != nil {
		return nil, nil, err
	}
	f.warn(read)
	for i, c := range read.Cases {
		table := casefile.Case{Name: f.table.Name, Sample: f.table.Sample, Input: c.Input, Answer: c.Answer}
		if table.Name != "" && len(read.Cases) > 1 {
			table.Name += fmt.Sprint("-", i+1)
		}
		if err := author.WithValues(p.Function, &table, c.OtherAnswers); err != nil {
			return nil, nil, err
		}
		cases = append(cases, table)
	}
	return p, cases, nil
}

// examplesOf reads a text by a problem's signature.
func examplesOf(p *problem.Problem, name string, text problem.Data) (*problem.Problem, error) {
	return runner.Statement{Texts: []runner.Text{{Name: name, Data: text}}, Function: p.Function.String()}.Open()
}

// extend returns p under the signature that fits both its examples and the text's, and a problem of the text's alone.
func (f *addFlags) extend(p *problem.Problem, name string, text problem.Data) (extended, read *problem.Problem, _ error) {
	all, err := f.statementFor([]string{f.source})
	if err != nil {
		return nil, nil, err
	}
	all.Texts = append([]runner.Text{{Name: name, Data: text}}, all.Texts...)
	whole, err := f.problemOf(all, []string{f.source})
	if err != nil {
		return nil, nil, err
	}
	read, err = examplesOf(whole, name, text)
	if err != nil {
		return nil, nil, err
	}
	extended, err = f.overrides.Apply(whole.WithCases(p.Cases))
	return extended, read, err
}
