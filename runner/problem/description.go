package problem

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input"
)

// descriptions holds each that has been compiled, as every case needs its own again.
var descriptions sync.Map

// Description compiles the problem's InputFormat and Constraints, with those of the groups
// named. It returns nil if there are none.
func (p *Problem) Description(groups ...string) (*input.Description, error) {
	spec := input.Spec{Layout: p.InputFormat, Constraints: p.Constraints}
	for _, g := range p.Groups {
		if slices.Contains(groups, g.Name) {
			spec.Layout = cmp.Or(g.InputFormat, spec.Layout)
			spec.Constraints = slices.Concat(spec.Constraints, g.Constraints)
		}
	}
	signature := ""
	switch {
	case spec.Layout == "" && len(spec.Constraints) == 0:
		return nil, nil
	case p.Function != nil && spec.Layout != "":
		return nil, errors.New("a function's signature is its layout, so give only constraints, " +
			"which name its parameters")
	case p.Function != nil:
		signature = p.Function.String()
	case spec.Layout == "":
		return nil, errors.New("constraints need a layout that names the values, such as 'n; a[n]'")
	}
	compile := func() (*input.Description, error) {
		if p.Function != nil {
			spec.Arguments, _ = p.Function.Types()
		}
		return input.Compile(spec)
	}
	key := fmt.Sprintf("%q %q %q", signature, spec.Layout, spec.Constraints)
	compiled, _ := descriptions.LoadOrStore(key, sync.OnceValues(compile))
	return compiled.(func() (*input.Description, error))()
}

// CanGenerate reports whether the problem has a Generator, or a description to stand in for one.
func (p *Problem) CanGenerate() bool {
	return p.Generator != nil || p.InputFormat != "" || len(p.Constraints) > 0
}

// defaultMaxSize serves a problem that states no max_size.
const defaultMaxSize = 100

// LargestSize returns the largest SIZE to generate inputs with.
func (p *Problem) LargestSize() int {
	if description, _ := p.Description(); p.MaxSize == 0 && p.Generator == nil && description != nil {
		return description.MaxSize()
	}
	return cmp.Or(p.MaxSize, defaultMaxSize)
}

// FindGenerator returns the key in Generators that a name or a file's name stands for, in any letter case.
func (p *Problem) FindGenerator(name string) (key string, err error) {
	if p.Generators[name] != nil {
		return name, nil
	}
	keys := slices.Sorted(maps.Keys(p.Generators))
	for _, key := range keys {
		if strings.EqualFold(key, name) || strings.EqualFold(path.Base(p.Generators[key].Path), name) {
			return key, nil
		}
	}
	if len(keys) == 0 {
		return "", fmt.Errorf("there is no generator %.40q; put its source in problems/%s/generators/", name, p.ID)
	}
	return "", fmt.Errorf("there is no generator %.40q; %s", name, text.Suggest(name, keys))
}

// IsDescribed reports whether a group has a layout or constraints of its own.
func (g Group) IsDescribed() bool { return g.InputFormat != "" || len(g.Constraints) > 0 }

// Inferred tells of a description that was read from a statement, or guessed from samples.
type Inferred struct {
	HasStatement bool
	IsCorrected  bool     // the user has given constraints
	Unread       []string // sentences that may restrict the input, and were not understood
	MaxAnswer    float64  // unless it is 0, the statement promises that no number in an answer is greater
	Refusals     []string // the outputs, in lower case, that say that there is no solution
	Assumed      []string // the last of the constraints, which only keep inputs like the samples
}

// IsSure reports whether the inputs can be taken for valid: all was read, or else the user has had a say.
func (i *Inferred) IsSure() bool {
	return i == nil || i.IsCorrected || i.HasStatement && i.Unread == nil
}

// SmallInputs returns the first stored inputs that are small enough to learn from, with the samples first.
func (p *Problem) SmallInputs() (inputs []string) {
	const maxInputs, maxBytes = 100, 1 << 20
	room := int64(maxBytes)
	for _, isSample := range []bool{true, false} {
		for _, c := range p.Cases {
			if c.Input == nil || c.Sample != isSample || len(inputs) == maxInputs {
				continue
			} else if !isSample && inputs != nil {
				room = min(room, maxBytes/16)
			}
			if text, err := c.Input.Normalised().Head(room + 1); err == nil && int64(len(text)) <= room {
				inputs, room = append(inputs, string(text)), room-int64(len(text))
			}
		}
	}
	return inputs
}

// Caps reports whether a value's upper bound is only assumed.
func (i *Inferred) Caps(name string) bool {
	return i != nil && slices.ContainsFunc(i.Assumed, func(constraint string) bool {
		_, bound, found := strings.Cut(" "+constraint, " "+name+" <= ")
		return found && strings.Trim(bound, "0123456789") == ""
	})
}
