package native

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/files/tomlfile"
	"example.com/cpjudge/runner/problem"
)

// settings are the keys of [defaults], which a problem may set too.
type settings struct {
	TimeLimit     timeLimit `toml:"time_limit"`
	WallLimit     timeLimit `toml:"wall_limit"`
	MemoryLimit   sizeLimit `toml:"memory_limit"`
	OutputLimit   sizeLimit `toml:"output_limit"`
	IncludeDirs   paths     `toml:"include_dirs"`
	Checker       string    `toml:"checker"`
	CheckerArgs   []literal `toml:"checker_args"`
	CheckerPoints string    `toml:"checker_points"`
	CapPoints     bool      `toml:"cap_points"`
	Tolerance     *float64  `toml:"tolerance"`
	IgnoreCase    bool      `toml:"ignore_case"`
	Order         string    `toml:"order"`
	Answers       string    `toml:"answers"`
	Protocol      string    `toml:"protocol"`
	Scoring       string    `toml:"scoring"`
	Explain       []literal `toml:"explain"`
	MaxSize       int       `toml:"max_size"`
	Languages     literals  `toml:"languages"`
	Defines       literals  `toml:"defines"`
	InputFile     string    `toml:"input_file"`
	OutputFile    string    `toml:"output_file"`
	RequireFiles  bool      `toml:"require_files"`
	FileWriting   bool      `toml:"allow_file_writing"`
	ScoreSamples  *bool     `toml:"score_samples"`
}

var builtInSettings = settings{
	TimeLimit: timeLimit(time.Second), MemoryLimit: 256 << 20, OutputLimit: 64 << 20,
	Checker: "tokens", CheckerPoints: "share", Order: "fixed", Answers: "one", Protocol: "testlib",
	Scoring: "pass-fail", FileWriting: true,
}

// spec is a [problem.ID] table.
type spec struct {
	Title             literal  `toml:"title"`
	Letter            literal  `toml:"letter"`
	Points            *float64 `toml:"points"`
	URL               string   `toml:"url"`
	Reference         *string  `toml:"reference"`
	Interactor        *string  `toml:"interactor"`
	Grader            *string  `toml:"grader"`
	GraderIsLibrary   bool     `toml:"grader_is_library"`
	Generator         *string  `toml:"generator"`
	Generators        *string  `toml:"generators"`
	Validator         *paths   `toml:"validator"`
	AnswerValidator   paths    `toml:"answer_validator"`
	Function          *string  `toml:"function"`
	InputFormat       string   `toml:"input_format"`
	Constraints       literals `toml:"constraints"`
	Passes            int      `toml:"passes"`
	InteractivePasses int      `toml:"interactive_passes"`
	Processes         int      `toml:"processes"`
	FIFOs             bool     `toml:"fifos"`
	OutputOnly        bool     `toml:"output_only"`
	settings
	systemRules
	Group tomlfile.Value `toml:"group"`

	Submission tomlfile.Value `toml:"submission"`
}

// literal is text for which a bare integer may stand.
type literal string

func (l *literal) UnmarshalTOML(v any) error {
	switch v := v.(type) {
	case string:
		*l = literal(v)
	case int64:
		*l = literal(strconv.FormatInt(v, 10))
	default: // the spelling of a float, such as 1.50, is lost by now
		return tomlfile.WrongType("text in quotes", v)
	}
	return nil
}

// literals is one literal or a list of them.
type literals []literal

func (l *literals) UnmarshalTOML(v any) error {
	list, ok := v.([]any)
	if !ok {
		list = []any{v}
	}
	*l = make(literals, len(list))
	for i, item := range list {
		if err := (*l)[i].UnmarshalTOML(item); err != nil {
			return err
		}
	}
	return nil
}

// texts keeps the difference between a nil list and an empty one.
func texts(list []literal) []string {
	if list == nil {
		return nil
	}
	out := make([]string, len(list))
	for i, l := range list {
		out[i] = string(l)
	}
	return out
}

// paths is one path or a list of them.
type paths []string

func (p *paths) UnmarshalTOML(v any) error {
	list, ok := v.([]any)
	if !ok {
		list = []any{v}
	}
	*p = make(paths, len(list))
	for i, item := range list {
		(*p)[i], ok = item.(string)
		if !ok {
			return tomlfile.WrongType("a path in quotes", item)
		}
	}
	return nil
}

// fold drops the differences that do not matter in a fixed word.
func fold(word string) string {
	return strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(word)))
}

// choose returns the word as it is spelt among the choices.
func choose[T ~string](word string, choices ...T) (T, error) {
	if chosen := T(fold(word)); slices.Contains(choices, chosen) {
		return chosen, nil
	}
	var names []string
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	return "", fmt.Errorf("%.40q is not known; %s", word, text.Suggest(word, names))
}

// timeLimit and sizeLimit are limits in TOML, as text or as a number.
type (
	timeLimit time.Duration
	sizeLimit int64
)

func (t *timeLimit) UnmarshalTOML(v any) error {
	return decodeLimit(v, (*time.Duration)(t), problem.ParseTime)
}
func (s *sizeLimit) UnmarshalTOML(v any) error { return decodeLimit(v, (*int64)(s), problem.ParseSize) }

func decodeLimit[T any](v any, into *T, parse func(string) (T, error)) (err error) {
	switch v.(type) {
	case string, int64, float64:
		*into, err = parse(fmt.Sprint(v))
		return err
	}
	return tomlfile.WrongType(`a number and its unit in quotes`, v)
}
