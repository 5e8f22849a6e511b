package author

import (
	"fmt"
	"strings"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

// Args returns typed arguments as an input, and as values to store.
func Args(function *problem.Signature, typed string) (problem.Data, []any, error) {
	values, err := signature.ParseJSON(typed)
	var text string
	if err == nil {
		text, err = function.ArgsText(values)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("--args: %w", err)
	}
	values, err = function.ReadArgs(strings.NewReader(text))
	return problem.Text(text), values, err
}

// Result returns a typed result as an answer, and as a value to store.
func Result(function *problem.Signature, typed string) (problem.Data, any, error) {
	values, err := signature.ParseJSON(typed)
	var text string
	if err == nil && len(values) != 1 {
		err = fmt.Errorf("give one value, not %d", len(values))
	} else if err == nil {
		text, err = function.ResultText(values[0])
	}
	if err != nil {
		return nil, nil, fmt.Errorf("--returns: %w", err)
	}
	value, err := ValueOf(function, problem.Text(text))
	return problem.Text(text), value, err
}

// ValueOf returns the one result that an answer holds.
func ValueOf(function *problem.Signature, answer problem.Data) (any, error) {
	values, err := problem.Read(answer, function.ReadResults)
	if err == nil && len(values) != 1 {
		err = fmt.Errorf("it holds %d results", len(values))
	}
	if err != nil {
		return nil, fmt.Errorf("the answer does not fit %s: %w", function, err)
	}
	return values[0], nil
}

// WithValues gives a case the values that its input and answer hold, and those of further right answers.
func WithValues(function *problem.Signature, c *casefile.Case, others []problem.Data) (err error) {
	if c.Args, err = problem.Read(c.Input, function.ReadArgs); err == nil && c.Answer != nil {
		c.Returns, err = ValueOf(function, c.Answer)
	}
	for i := 0; i < len(others) && err == nil; i++ {
		var value any
		value, err = ValueOf(function, others[i])
		c.OrReturns = append(c.OrReturns, value)
	}
	return err
}

// checkShape refuses an input or an answer that is not in the function's text form. Either may be nil.
func checkShape(function *problem.Signature, input, answer problem.Data) error {
	if input != nil {
		if _, err := problem.Read(input, function.ReadArgs); err != nil {
			return fmt.Errorf("the input does not fit %s: %w", function, err)
		}
	}
	if answer == nil {
		return nil
	}
	_, err := ValueOf(function, answer)
	return err
}
