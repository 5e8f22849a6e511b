package dmoj

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
)

// pythonWords is a list of scalars, each as [pythonText] gives it.
type pythonWords []string

func (w *pythonWords) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind != yaml.SequenceNode {
		return read.Expected(n, "a list of arguments")
	}
	*w = nil
	for _, word := range n.Content {
		if word.Kind != yaml.ScalarNode {
			return read.Expected(word, "a string or a number")
		}
		*w = append(*w, pythonText(word))
	}
	return nil
}

// The plain scalars that YAML 1.1 takes for something other than text. Base 60 is written with colons.
var (
	yamlTrue    = text.Regexp(`^(yes|Yes|YES|true|True|TRUE|on|On|ON)$`)
	yamlFalse   = text.Regexp(`^(no|No|NO|false|False|FALSE|off|Off|OFF)$`)
	yamlInteger = text.Regexp(`^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$`)
	yamlFloat   = text.Regexp(
		`^([-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?$|^[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*$`)
	yamlSpecial = text.Regexp(`^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$`)
)

// pythonText returns a scalar as Python prints it after loading it as YAML 1.1, so 100_000 is 100000 and yes is True.
func pythonText(n *yaml.Node) string {
	digits, isNegative := strings.CutPrefix(strings.ReplaceAll(n.Value, "_", ""), "-")
	places := strings.Split(strings.TrimPrefix(digits, "+"), ":")
	switch {
	case n.Style != 0: // it is quoted or tagged
		return n.Value
	case n.ShortTag() == "!!null":
		return "None"
	case yamlTrue().MatchString(n.Value):
		return "True"
	case yamlFalse().MatchString(n.Value):
		return "False"
	case yamlSpecial().MatchString(n.Value):
		return strings.NewReplacer(".", "", "+", "").Replace(strings.ToLower(n.Value))
	case yamlInteger().MatchString(n.Value):
		return pythonInteger(places, isNegative)
	case yamlFloat().MatchString(n.Value):
		return pythonFloat(places, isNegative)
	}
	return n.Value
}

func pythonInteger(places []string, isNegative bool) string {
	base := 0 // by its prefix
	if len(places) > 1 {
		base = 10
	}
	whole := new(big.Int)
	for _, digits := range places {
		if place, ok := new(big.Int).SetString(digits, base); ok {
			whole.Add(whole.Mul(whole, big.NewInt(60)), place)
		}
	}
	if isNegative {
		whole.Neg(whole)
	}
	return whole.String()
}

func pythonFloat(places []string, isNegative bool) string {
	var x float64
	for _, digits := range places {
		place, _ := strconv.ParseFloat(digits, 64) // too large a one is infinite in Python too
		x = 60*x + place
	}
	text := strconv.FormatFloat(x, 'f', -1, 64)
	switch {
	case math.IsInf(x, 0):
		text = "inf"
	case x >= 1e16 || x != 0 && x < 1e-4:
		text = strconv.FormatFloat(x, 'e', -1, 64)
	case !strings.Contains(text, "."):
		text += ".0"
	}
	if isNegative {
		return "-" + text
	}
	return text
}
