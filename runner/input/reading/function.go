package reading

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
	"example.com/cpjudge/runner/input/signature"
)

// takeArguments makes a value of each parameter, and keeps the samples that fit them.
func (r *reader) takeArguments(arguments *signature.Type, samples []string) {
	r.referee.Arguments, r.Values = arguments, parametersOf(arguments)
	for _, sample := range samples {
		text, err := signature.Normalise(arguments, sample)
		if err == nil {
			_, err = (&guess.Referee{Spec: r.referee.Spec, Samples: []string{text}}).Check()
		}
		if err == nil {
			r.referee.Samples = append(r.referee.Samples, text)
		}
	}
}

func parametersOf(arguments *signature.Type) (values []*formula.Value) {
	fields := arguments.Fields
	if arguments.Kind == signature.Calls {
		fields, values = nil, []*formula.Value{{Name: "calls", Base: "#calls", Line: -1}}
		for _, method := range arguments.Fields {
			fields = append(fields, method.Fields...)
		}
	}
	for i, field := range fields {
		leaf, lengths := field.Leaf()
		v := &formula.Value{Name: field.Name, Base: field.Name, Depth: len(lengths), Line: i, IsNodes: leaf.Item != nil}
		v.IsWord = leaf.Kind == signature.String || leaf.Kind == signature.Char
		if v.IsNodes {
			v.Depth++
		}
		if !slices.ContainsFunc(values, func(other *formula.Value) bool { return other.Name == v.Name }) {
			values = append(values, v)
		}
	}
	return values
}

// aliasUnspoken takes the one unknown list in the constraints for a parameter that they never name. A page may keep
// the name that it had in an earlier signature.
func (r *reader) aliasUnspoken(constraints []*sentence) {
	spoken := map[string]bool{}
	var unknown []string
	for _, s := range constraints {
		for i, t := range s.tokens {
			spoken[strings.ToLower(t.Text)] = true
			isList := t.IsName() && has(window(s.tokens, i+1, i+2), "[", ".")
			if isList && !r.Knows(t.Text) && !slices.Contains(unknown, t.Text) {
				unknown = append(unknown, t.Text)
			}
		}
	}
	for _, v := range r.Values {
		if len(unknown) == 1 && !spoken[strings.ToLower(v.Name)] && v.Depth > 0 && !v.IsNodes {
			r.Define(formula.Named(unknown[0]), formula.Named(v.Name))
		}
	}
}
