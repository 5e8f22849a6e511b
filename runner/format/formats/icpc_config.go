package formats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// icpcConfig is problem.yaml, in the keys of every version.
type icpcConfig struct {
	Version          string `yaml:"problem_format_version"`
	Name             title
	Type, Validation words
	Flags            words `yaml:"validator_flags"`
	Languages        words
	FileWriting      *boolean `yaml:"allow_file_writing"`
	Grading, Scoring struct {
		Objective keyword
		grading   `yaml:",inline"` // as it was before there were groups
	}
	Constants map[string]constant
	Limits    struct {
		Memory, Output, Code positive
		Time                 positive `yaml:"time_limit"`
		Resolution           positive `yaml:"time_resolution"`
		Multiplier           positive `yaml:"time_multiplier"`
		Margin               positive `yaml:"time_safety_margin"`
		JuryTime             positive `yaml:"validation_time"`
		JuryMemory           positive `yaml:"validation_memory"`
		Passes               positive `yaml:"validation_passes"`
		Multipliers          struct {
			AC  positive `yaml:"ac_to_time_limit"`
			TLE positive `yaml:"time_limit_to_tle"`
		} `yaml:"time_multipliers"`
		Others map[string]yaml.Node `yaml:",inline"`
	}
	Others map[string]yaml.Node `yaml:",inline"`
}

// is reports whether word is in type or in validation, which legacy uses for it.
func (c *icpcConfig) is(word string) bool {
	return slices.ContainsFunc(slices.Concat(c.Type, c.Validation), func(w string) bool { return strings.EqualFold(w, word) })
}

func (c *icpcConfig) minimises() bool {
	return cmp.Or(c.Grading.Objective, c.Scoring.Objective) == "min"
}

func (r *icpcReader) readConfig() error {
	const file = "problem.yaml"
	c := &r.config
	if !r.Has(file) {
		r.warn("there is no %s, so the package is read as legacy with every default", file)
	}
	if _, err := r.yaml(file, c); err != nil {
		return err
	}
	switch strings.TrimSuffix(c.Version, "-draft") {
	case "", "legacy", "legacy-icpc":
		r.legacy = true
	case "2025-09", "2023-07", "draft":
	default:
		return unsupported(file, fmt.Sprintf("problem_format_version %.40q (only legacy and 2025-09)", c.Version))
	}
	for _, word := range slices.Concat(c.Type, c.Validation) {
		switch strings.ToLower(word) {
		case "pass-fail", "scoring", "interactive", "default", "custom", "score", "multi-pass", "submit-answer":
		default:
			return fmt.Errorf("%s: unknown word %.40q in type or validation; check its spelling", file, word)
		}
	}
	if err := r.checkConfigKeys(file); err != nil {
		return err
	}
	r.p.Title = string(c.Name)
	if len(c.Languages) > 0 && c.Languages[0] != "all" {
		r.p.AllowedLanguages = c.Languages
	}
	r.p.NoFileWriting = !bool(*cmp.Or(c.FileWriting, new(boolean(r.legacy)))) // only 2025-09 forbids it by default
	if len(c.Constants) > 0 {
		r.programs = withConstants(r.FS, c.Constants)
	}
	return nil
}

func (r *icpcReader) checkConfigKeys(file string) error {
	const about = "uuid version author credits source source_url license rights_owner embargo_until keywords"
	const guarantees = "compilation_time compilation_memory validation_output"
	c := r.config
	if !slices.Contains([]keyword{"", "min", "max"}, cmp.Or(c.Grading.Objective, c.Scoring.Objective)) {
		return fmt.Errorf("%s: objective must be min or max", file)
	}
	return cmp.Or(
		r.checkUnknown(file, c.Others, about, c, c.Limits, settings{}),
		r.checkUnknown(file, c.Limits.Others, guarantees, c.Limits),
	)
}

func (r *icpcReader) readLimits() (err error) {
	l := r.config.Limits
	if l.Time, err = r.readDOMjudge(l.Time); err != nil {
		return err
	}
	r.p.CodeLimit, r.p.StderrIsOutput = int64(l.Code*1024), !r.legacy
	r.p.Limits = problem.Limits{Time: l.Time.seconds(), Memory: cmp.Or(l.Memory, 2048).mebibytes(), Output: cmp.Or(l.Output, 8).mebibytes()}
	if r.config.is("submit-answer") { // nothing need run, so no limit can be derived
		r.p.Limits.Time = cmp.Or(r.p.Limits.Time, defaultLimits.Time)
	}
	r.p.JuryLimits = problem.Limits{Time: l.JuryTime.seconds(), Memory: l.JuryMemory.mebibytes()}
	factor, margin := positive(2), positive(1.5)
	if r.legacy {
		factor, margin = 5, 2
	}
	r.p.Calibration = problem.Calibration{
		Factor: float64(cmp.Or(l.Multipliers.AC, l.Multiplier, factor)),
		Step:   cmp.Or(l.Resolution, 1).seconds(),
		Margin: float64(cmp.Or(l.Multipliers.TLE, l.Margin, margin)),
	}
	return nil
}

// title is a name, or the English or else the first of a map of them.
type title string

func (t *title) UnmarshalYAML(n *yaml.Node) error {
	*t = title(n.Value)
	for key, value := range entries(n) {
		if *t == "" || key == "en" {
			*t = title(value.Value)
		}
	}
	return nil
}

// arguments holds validators' arguments by validator name; "" is any validator.
type arguments map[string]words

func (a *arguments) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind != yaml.MappingNode {
		var all words
		err := n.Decode(&all)
		*a = arguments{"": all}
		return err
	}
	byName := map[string]words{}
	err := n.Decode(&byName)
	*a = byName
	if flags, ok := byName["flags"]; ok { // legacy's {name, flags}
		*a = arguments{strings.Join(byName["name"], " "): flags}
	}
	return err
}

// of returns the arguments for the named program.
func (a arguments) of(name string) []string {
	for _, key := range []string{name, filename.Stem(name), ""} {
		if args, ok := a[key]; ok {
			return args
		}
	}
	return nil
}
