package formats

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// The bounds on one YAML file, with its aliases expanded. The decoder compares
// every key of a map with every other, hence maxKeys.
const (
	maxNesting = 32
	maxValues  = 200_000
	maxKeys    = 2000
)

const noBreakSpace = "\u00a0"

var (
	errNoBreakSpace = errors.New("replace this no-break space by an ordinary one")
	// spaceThatCounts finds one that YAML would take for a part of a key or of a number.
	spaceThatCounts = text.Regexp(`(?m)^[ \t-]*(?:\x{a0}|[\w./*-]+(?:\x{a0}+:|: *\x{a0}|: +[\w.]+\x{a0}[\x{a0} ]*$))`)
	tabIndent       = text.Regexp(`(?m)^ *\t+ *[^\s#]`)
)

// yaml decodes the named file into v and returns its top node, which is empty
// if the file is empty or missing.
func (t *tree) yaml(name string, v any) (*yaml.Node, error) {
	b, err := t.text(name)
	if err != nil {
		return nil, err
	}
	return t.decodeYAML(name, b, v)
}

func (t *tree) decodeYAML(name string, b []byte, v any) (*yaml.Node, error) {
	var doc yaml.Node
	err := yaml.Unmarshal(b, &doc)
	if place := spaceThatCounts().FindIndex(b); place != nil {
		err = fmt.Errorf("line %d: %w", lineAt(b, place[0]), errNoBreakSpace)
	} else if place := tabIndent().FindIndex(b); place != nil && err != nil {
		err = fmt.Errorf("line %d: YAML cannot be indented with a tab; replace it by spaces", lineAt(b, place[0]))
	}
	if err == nil && len(doc.Content) == 0 {
		return &doc, nil
	}
	if err == nil {
		err = t.tidy(name, &doc, 0, new(maxValues))
	}
	if err == nil {
		err = doc.Decode(v)
	}
	if err != nil {
		return nil, yamlError(name, err)
	}
	return doc.Content[0], nil
}

func yamlError(file string, err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		// The rest would name a type of this program.
		if message, _, ok = strings.Cut(typeErr.Errors[0], " into "); ok {
			message = strings.Replace(message, "cannot unmarshal !!", "this key cannot take the ", 1)
		}
	}
	return fmt.Errorf("%s: %s", file, message)
}

// tidy checks the bounds, and replaces each alias with what it stands for.
func (t *tree) tidy(file string, n *yaml.Node, depth int, left *int) error {
	*left--
	switch {
	case depth > maxNesting:
		return fmt.Errorf("line %d: values nest deeper than the limit of %d", n.Line, maxNesting)
	case *left < 0:
		return fmt.Errorf("line %d: more than the limit of %d values", n.Line, maxValues)
	case n.Kind == yaml.MappingNode && len(n.Content) > 2*maxKeys:
		return fmt.Errorf("line %d: more than the limit of %d keys", n.Line, maxKeys)
	}
	for i, child := range n.Content {
		if child.Kind == yaml.AliasNode {
			n.Content[i] = child.Alias
		}
		if err := t.tidy(file, n.Content[i], depth+1, left); err != nil {
			return err
		}
	}
	if n.Kind == yaml.MappingNode {
		t.dropRepeatedKeys(file, n)
	}
	return nil
}

// dropRepeatedKeys lets the last value win, as the tools that authors use do.
func (t *tree) dropRepeatedKeys(file string, n *yaml.Node) {
	var kept []*yaml.Node
	at := map[string]int{}
	for pair := range slices.Chunk(n.Content, 2) {
		key := pair[0]
		if i, ok := at[key.Value]; ok {
			t.warnings = append(t.warnings, problem.Warningf("%s: line %d: %.40q is set again, and this value wins", file, key.Line, key.Value))
			copy(kept[i:], pair)
		} else {
			at[key.Value], kept = len(kept), append(kept, pair...)
		}
	}
	n.Content = kept
}

// entries yields the keys and values of a map in the order of the file.
func entries(n *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
			if !yield(n.Content[i].Value, n.Content[i+1]) {
				return
			}
		}
	}
}

func expected(n *yaml.Node, what string) error {
	if n.Kind == yaml.ScalarNode {
		return fmt.Errorf("line %d: expected %s, found %.40q", n.Line, what, n.Value)
	}
	return fmt.Errorf("line %d: expected %s", n.Line, what)
}

// maxLimit keeps a limit, in seconds or MiB, and a multiplier far from overflow.
const maxLimit = 1 << 20

func isLimit(x float64) bool { return x >= 1e-3 && x <= maxLimit }

// positive is a limit or a multiplier. Like the other scalars it may be quoted.
type positive float64

func (p *positive) UnmarshalYAML(n *yaml.Node) error {
	x := number(n.Value)
	if !isLimit(x) {
		return expected(n, fmt.Sprintf("a number from 0.001 to %d", maxLimit))
	}
	*p = positive(x)
	return nil
}

func (p positive) seconds() time.Duration { return time.Duration(math.Round(float64(p) * 1e9)) }
func (p positive) mebibytes() int64       { return int64(p * (1 << 20)) }

// boolean is true or false, in the spellings of YAML 1.1 too.
type boolean bool

func (b *boolean) UnmarshalYAML(n *yaml.Node) error {
	switch strings.ToLower(n.Value) {
	case "true", "yes", "on":
		*b = true
	case "false", "no", "off":
		*b = false
	default:
		return expected(n, "true or false")
	}
	return nil
}

// keyword is one of a format's fixed words, in lower case.
type keyword string

func (w *keyword) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind != yaml.ScalarNode {
		return expected(n, "a word")
	}
	*w = keyword(strings.ToLower(strings.TrimSpace(n.Value)))
	return nil
}

// worth is what a case or a subtask is worth.
type worth float64

func (p *worth) UnmarshalYAML(n *yaml.Node) error {
	points := number(n.Value)
	if !isPoints(points) {
		return expected(n, "a number of points from 0 up")
	}
	*p = worth(points)
	return nil
}

// number is NaN unless s is one.
func number(s string) float64 {
	x, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// rounded drops the error of a sum, so that seven sevenths of 100 are 100.
func rounded(x float64) float64 { return math.Round(x*1e9) / 1e9 }

// words is a list, or a string split at white space. It is nil only if not given.
type words []string

// isPoints reports whether a case or a subtask can be worth x.
func isPoints(x float64) bool { return problem.IsScore(x) && x >= 0 }

// lineAt returns the number of the line that a byte is on.
func lineAt(content []byte, offset int) int {
	return 1 + bytes.Count(content[:max(0, offset)], []byte("\n"))
}

func (w *words) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.MappingNode {
		return expected(n, "a string or a list")
	}
	*w = append(words{}, strings.Fields(n.Value)...)
	for _, word := range n.Content {
		if word.Kind != yaml.ScalarNode {
			return expected(word, "a string")
		}
		*w = append(*w, word.Value)
	}
	return nil
}
