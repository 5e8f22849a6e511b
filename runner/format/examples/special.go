package examples

import (
	"fmt"
	"slices"

	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/problem"
)

// specialSignature returns that of the special problem which the sources and the examples are for; nil if none.
func specialSignature(sources []Source, examples []example) (*problem.Signature, error) {
	if len(sources) == 0 || len(examples) == 0 {
		return nil, nil
	}
	for _, special := range harness.Specials {
		sig, err := problem.ParseSignature(harness.SpecialPrefix + special.Header)
		if err != nil {
			return nil, err
		}
		isNamed := func(name string, param problem.Param) bool { return name == param.Name }
		if !slices.EqualFunc(examples[0].names, sig.Params, isNamed) || !special.IsFor(sources[0].Language, sources[0].Text) {
			continue
		}
		if _, err := sig.ArgsText(examples[0].args); err != nil {
			continue
		}
		for _, source := range sources {
			if source.Language != "python" {
				return nil, fmt.Errorf("%s: this problem can be judged only in Python, since %s", source.Name, special.Why)
			}
		}
		return sig, nil
	}
	return nil, nil
}
