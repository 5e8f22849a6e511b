package read

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/problem"
)

// MaxLimit keeps a limit, in seconds or MiB, and a multiplier far from overflow.
const MaxLimit = 1 << 20

// IsLimit reports whether x can be a limit, in seconds or MiB, or a multiplier.
func IsLimit(x float64) bool { return x >= 1e-3 && x <= MaxLimit }

// Positive is a limit or a multiplier. Like the other scalars it may be quoted.
type Positive float64

func (p *Positive) UnmarshalYAML(n *yaml.Node) error {
	x := Number(n.Value)
	if !IsLimit(x) {
		return Expected(n, fmt.Sprintf("a number from 0.001 to %d", MaxLimit))
	}
	*p = Positive(x)
	return nil
}

func (p Positive) Seconds() time.Duration { return time.Duration(math.Round(float64(p) * 1e9)) }

func (p Positive) Mebibytes() int64 { return int64(p * (1 << 20)) }

// Boolean is true or false, in the spellings of YAML 1.1 too.
type Boolean bool

func (b *Boolean) UnmarshalYAML(n *yaml.Node) error {
	switch strings.ToLower(n.Value) {
	case "true", "yes", "on":
		*b = true
	case "false", "no", "off":
		*b = false
	default:
		return Expected(n, "true or false")
	}
	return nil
}

// Keyword is one of a format's fixed words, in lower case.
type Keyword string

func (w *Keyword) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind != yaml.ScalarNode {
		return Expected(n, "a word")
	}
	*w = Keyword(strings.ToLower(strings.TrimSpace(n.Value)))
	return nil
}

// Worth is what a case or a subtask is worth.
type Worth float64

func (p *Worth) UnmarshalYAML(n *yaml.Node) error {
	points := Number(n.Value)
	if !IsPoints(points) {
		return Expected(n, "a number of points from 0 up")
	}
	*p = Worth(points)
	return nil
}

// Number is NaN unless s is one.
func Number(s string) float64 {
	x, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// Rounded drops the error of a sum, so that seven sevenths of 100 are 100.
func Rounded(x float64) float64 { return math.Round(x*1e9) / 1e9 }

// Words is a list, or a string split at white space. It is nil only if not given.
type Words []string

// IsPoints reports whether a case or a subtask can be worth x.
func IsPoints(x float64) bool { return problem.IsScore(x) && x >= 0 }

func (w *Words) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.MappingNode {
		return Expected(n, "a string or a list")
	}
	*w = append(Words{}, strings.Fields(n.Value)...)
	for _, word := range n.Content {
		if word.Kind != yaml.ScalarNode {
			return Expected(word, "a string")
		}
		*w = append(*w, word.Value)
	}
	return nil
}
