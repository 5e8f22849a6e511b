package examples

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

// declaring is a source with its functions.
type declaring struct {
	Source
	declared []harness.Declaration
	nodes    signature.Kind // those whose links it follows, if any
}

// findSignature joins what the header or the sources declare with what the examples show.
func findSignature(header string, sources []Source, examples []example) (*problem.Signature, error) {
	if header == "" {
		if sig, err := specialSignature(sources, examples); sig != nil || err != nil {
			return sig, err
		}
	}
	for _, source := range sources {
		if name, what := harness.Hidden(source.Language, source.Text); name != "" {
			return nil, fmt.Errorf("%s uses %s, %s", source.Name, name, what)
		}
	}
	own, ownErr := problem.ParseSignature(header)
	if ownErr == nil && !strings.HasPrefix(strings.TrimSpace(header), "func ") { // LeetCode's Go does not tell all
		return own, nil
	}
	name := strings.TrimSpace(header)
	if sources == nil && examples != nil && (name == "" || identifier().MatchString(name)) {
		return shownSignature(cmp.Or(name, "solve"), examples)
	}
	all, err := declarations(header, sources)
	if err != nil {
		return nil, fmt.Errorf("--function: %w", cmp.Or(ownErr, err))
	}
	var described string
	if class, calls := classOf(all, examples); class != "" {
		described, err = classHeader(class, all, calls)
	} else {
		described, err = functionHeader(all, examples)
	}
	if err != nil {
		return nil, err
	}
	sig, err := problem.ParseSignature(described)
	if err != nil {
		return nil, fmt.Errorf("%s: %s: %w", all[0].Name, described, err)
	}
	return sig, nil
}

// shownSignature is for a page that comes with no source, so that only its examples tell the types.
func shownSignature(name string, examples []example) (*problem.Signature, error) {
	header, _ := describe(undeclared(name, examples), nil, examples)
	if class, calls := classOf(nil, examples); class != "" {
		var err error
		if header, err = classHeader(class, nil, calls); err != nil {
			return nil, err
		}
	}
	sig, err := problem.ParseSignature(header)
	if err != nil {
		return nil, fmt.Errorf("%s: the examples do not show the function's types; name a source too, "+
			"or give --function: %w", examples[0].file, err)
	}
	return sig, nil
}

// declarations reads the header, which may be only a function's name, or else the sources.
func declarations(header string, sources []Source) (all []declaring, _ error) {
	name := strings.TrimSpace(header)
	if name != "" && !identifier().MatchString(name) {
		name, sources = "", []Source{{"--function", harness.LanguageOfHeader(header), []byte(header)}}
	}
	for _, source := range sources {
		declared := harness.Declarations(source.Language, source.Text)
		if name != "" {
			declared = slices.DeleteFunc(declared, func(d harness.Declaration) bool { return !isNamed(d, name) })
		}
		if len(declared) > 0 || header == "" {
			all = append(all, declaring{source, declared, harness.NodesOf(source.Language, source.Text)})
		}
	}
	if all == nil {
		return nil, errors.New("there is no source to read it from")
	}
	// Rust's spelling loses the capitals of a name such as isValidBST.
	isRust := func(s declaring) int { return strings.Count(s.Language, "rust") }
	slices.SortStableFunc(all, func(a, b declaring) int { return isRust(a) - isRust(b) })
	return all, nil
}

func functionHeader(sources []declaring, examples []example) (string, error) {
	var chosen []harness.Declaration
	var firstErr error
	for _, source := range sources {
		d, err := source.choose(examples, chosen)
		firstErr = cmp.Or(firstErr, err)
		if err == nil {
			chosen = append(chosen, d)
		}
	}
	if chosen == nil {
		return "", firstErr
	}
	header, doubt := describe(merge(chosen), sources, examples)
	if doubt != "" {
		return "", fmt.Errorf("%s: %s; if this is right, give it, or else mend it:\n%s",
			sources[0].Name, doubt, flag(header))
	}
	return header, nil
}

// isNamed allows for each language's way to spell a name.
func isNamed(d harness.Declaration, name string) bool {
	return harness.Squash(d.Name) == harness.Squash(name)
}

func flag(header string) string { return "--function " + shellquote.Join(header) }

func paramNames(d harness.Declaration) (names []string) {
	for _, param := range d.Params {
		names = append(names, param.Name)
	}
	return names
}

// takes reports whether a function can be called with that many arguments.
func takes(d harness.Declaration, args int) bool {
	return len(d.Params) == args || len(d.Params) > args && d.Params[args].Optional
}

// candidates returns the functions that take the examples' arguments, each with a parameter for every one.
func (s declaring) candidates(examples []example) (found []harness.Declaration) {
	for _, d := range s.declared {
		args := 0
		for !takes(d, args) {
			args++
		}
		if len(examples) > 0 {
			args = len(examples[0].args)
			takesList := len(d.Params) == 1 && d.Params[0].Leaf == signature.LinkedList
			if args == 2 && takesList && examples[0].names[1] == "pos" {
				d.Params = []harness.Declared{d.Params[0], {Name: "pos", Leaf: signature.Loop, Exact: true}}
			}
		}
		if d.Class == "" && args > 0 && takes(d, args) {
			d.Params = d.Params[:args]
			found = append(found, d)
		}
	}
	return found
}

// choose returns the function that the examples are about. Other sources have given the earlier ones.
func (s declaring) choose(examples []example, earlier []harness.Declaration) (harness.Declaration, error) {
	if err := s.refuseCodec(); err != nil {
		return harness.Declaration{}, err
	}
	var best []harness.Declaration
	bestRank := ""
	for _, d := range s.candidates(examples) {
		if len(earlier) > 0 && (!isNamed(d, earlier[0].Name) || len(d.Params) != len(earlier[0].Params)) {
			continue
		}
		if rank := s.rank(d, examples); rank > bestRank {
			best, bestRank = []harness.Declaration{d}, rank
		} else if rank == bestRank {
			best = append(best, d)
		}
	}
	switch {
	case best == nil:
		return harness.Declaration{}, s.noFunction(examples)
	case slices.ContainsFunc(best, func(d harness.Declaration) bool { return d.Name != best[0].Name }):
		message := s.Name + " has several functions that the examples could be for; give one of these:"
		for _, d := range best[:min(len(best), 5)] {
			header, _ := describe(d, []declaring{s}, examples)
			message += "\n" + flag(header)
		}
		return harness.Declaration{}, errors.New(message)
	}
	return best[len(best)-1], nil // in a script the last definition counts
}

// rank lists the signs that a function is the one, weightiest first. As text, "true" is more than "false".
func (s declaring) rank(d harness.Declaration, examples []example) string {
	fits, named, titled := true, false, false
	if len(examples) > 0 {
		header, _ := describe(d, []declaring{s}, examples[:1])
		sig, err := problem.ParseSignature(header)
		if err == nil {
			_, err = examples[0].asCase(sig)
		}
		fits = err == nil
		named = slices.Equal(paramNames(d), examples[0].names)
		title, _, _ := strings.Cut(strings.TrimSpace(examples[0].page), "\n")
		titled = strings.Contains(harness.Squash(strings.ReplaceAll(title, " ", "")), harness.Squash(d.Name))
	}
	return fmt.Sprint(d.InSolution, !d.Helper, fits, !d.Private, named, titled)
}

// refuseCodec keeps one half of such a pair from being taken for the function.
func (s declaring) refuseCodec() error {
	has := func(name string) bool {
		isIt := func(d harness.Declaration) bool { return isNamed(d, name) && !d.Helper }
		return slices.ContainsFunc(s.declared, isIt)
	}
	for _, pair := range [][2]string{{"serialize", "deserialize"}, {"encode", "decode"}} {
		if has(pair[0]) && has(pair[1]) {
			return fmt.Errorf("%s: a codec, whose %s must undo its %s, is not supported; "+
				"name a function that calls both with --function", s.Name, pair[1], pair[0])
		}
	}
	return nil
}

func (s declaring) noFunction(examples []example) error {
	if len(examples) == 0 {
		return fmt.Errorf("%s declares no function that takes arguments; give its header with --function", s.Name)
	}
	e := examples[0]
	for _, d := range s.declared {
		if !d.Helper && d.Class == "" && len(d.Params) > 0 && len(d.Params) < len(e.args) {
			hidden := slices.DeleteFunc(slices.Clone(e.names), func(name string) bool {
				return name == "" || slices.Contains(paramNames(d), name)
			})
			return fmt.Errorf("%s: %s takes %d of the %d values on line %d of the examples (%s); "+
				"inputs that only LeetCode's own harness uses are not supported",
				s.Name, d.Name, len(d.Params), len(e.args), e.line, "not "+cmp.Or(strings.Join(hidden, ", "), "all"))
		}
	}
	if !slices.ContainsFunc(s.declared, func(d harness.Declaration) bool { return d.Class == "" }) && len(s.declared) > 0 {
		return fmt.Errorf("%s has only the class %s, and the examples are no list of its calls; "+
			"problems of threads, and others with a harness of their own, are not supported", s.Name, s.declared[0].Class)
	}
	header, _ := describe(undeclared("f", examples), nil, examples)
	return fmt.Errorf("%s declares no function that takes the %d values on line %d of the examples; "+
		"give its header, as in:\n%s", s.Name, len(e.args), e.line, flag(header))
}

// undeclared stands for a function of which only the examples tell anything.
func undeclared(name string, examples []example) harness.Declaration {
	return harness.Declaration{Name: name, Params: make([]harness.Declared, len(examples[0].args))}
}

// merge takes each type from the first declaration that is exact about it, or else the first that says anything.
func merge(all []harness.Declaration) harness.Declaration {
	better := func(kept *harness.Declared, other harness.Declared) {
		if name := kept.Name; !kept.Exact && (other.Exact || kept.Leaf == "" && other.Leaf != "") {
			*kept = other
			kept.Name = cmp.Or(name, other.Name)
		}
	}
	merged := all[0]
	merged.Params = slices.Clone(merged.Params)
	for _, d := range all[1:] {
		for i, param := range d.Params {
			better(&merged.Params[i], param)
		}
		better(&merged.Result, d.Result)
	}
	return merged
}
