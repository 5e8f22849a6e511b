package icpc

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/memfs"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// config is problem.yaml, in the keys of every version.
type config struct {
	Version          string `yaml:"problem_format_version"`
	Name             title
	Type, Validation read.Words
	Flags            read.Words `yaml:"validator_flags"`
	Languages        read.Words
	FileWriting      *read.Boolean `yaml:"allow_file_writing"`
	Grading, Scoring struct {
		Objective read.Keyword
		grading   `yaml:",inline"` // as it was before there were groups
	}
	Constants map[string]constant
	Limits    struct {
		Memory, Output, Code read.Positive
		Time                 read.Positive `yaml:"time_limit"`
		Resolution           read.Positive `yaml:"time_resolution"`
		Multiplier           read.Positive `yaml:"time_multiplier"`
		Margin               read.Positive `yaml:"time_safety_margin"`
		JuryTime             read.Positive `yaml:"validation_time"`
		JuryMemory           read.Positive `yaml:"validation_memory"`
		Passes               read.Positive `yaml:"validation_passes"`
		Multipliers          struct {
			AC  read.Positive `yaml:"ac_to_time_limit"`
			TLE read.Positive `yaml:"time_limit_to_tle"`
		} `yaml:"time_multipliers"`
		Others map[string]yaml.Node `yaml:",inline"`
	}
	Others map[string]yaml.Node `yaml:",inline"`
}

// is reports whether word is in type or in validation, which legacy uses for it.
func (c *config) is(word string) bool {
	isWord := func(given string) bool { return strings.EqualFold(given, word) }
	return slices.ContainsFunc(slices.Concat(c.Type, c.Validation), isWord)
}

func (c *config) minimises() bool {
	return cmp.Or(c.Grading.Objective, c.Scoring.Objective) == "min"
}

func (r *reader) readConfig() error {
	const file = "problem.yaml"
	c := &r.config
	if !r.Has(file) {
		r.Warn("there is no %s, so the package is read as legacy with every default", file)
	}
	if _, err := r.YAML(file, c); err != nil {
		return err
	}
	switch strings.TrimSuffix(c.Version, "-draft") {
	case "", "legacy", "legacy-icpc":
		r.legacy = true
	case "2025-09", "2023-07", "draft":
	default:
		return read.Unsupported(file, "problem_format_version %.40q (only legacy and 2025-09)", c.Version)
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
	r.P.Title = string(c.Name)
	if len(c.Languages) > 0 && c.Languages[0] != "all" {
		r.P.AllowedLanguages = c.Languages
	}
	r.P.NoFileWriting = !bool(*cmp.Or(c.FileWriting, new(read.Boolean(r.legacy)))) // only 2025-09 forbids it by default
	if len(c.Constants) > 0 {
		r.programs = withConstants(r.FS, c.Constants)
	}
	return nil
}

func (r *reader) checkConfigKeys(file string) error {
	const about = "uuid version author credits source source_url license rights_owner embargo_until keywords"
	const guarantees = "compilation_time compilation_memory validation_output"
	c := r.config
	if !slices.Contains([]read.Keyword{"", "min", "max"}, cmp.Or(c.Grading.Objective, c.Scoring.Objective)) {
		return fmt.Errorf("%s: objective must be min or max", file)
	}
	return cmp.Or(
		r.CheckUnknown(file, c.Others, about, c, c.Limits, settings{}),
		r.CheckUnknown(file, c.Limits.Others, guarantees, c.Limits),
	)
}

func (r *reader) readLimits() (err error) {
	l := r.config.Limits
	if l.Time, err = r.readDOMjudge(l.Time); err != nil {
		return err
	}
	r.P.CodeLimit, r.P.StderrIsOutput = int64(l.Code*1024), !r.legacy
	r.P.Limits.Time = l.Time.Seconds()
	r.P.Limits.Memory, r.P.Limits.Output = cmp.Or(l.Memory, 2048).Mebibytes(), cmp.Or(l.Output, 8).Mebibytes()
	if r.config.is("submit-answer") { // nothing need run, so no limit can be derived
		r.P.Limits.Time = cmp.Or(r.P.Limits.Time, read.DefaultLimits.Time)
	}
	r.P.JuryLimits = problem.Limits{Time: l.JuryTime.Seconds(), Memory: l.JuryMemory.Mebibytes()}
	factor, margin := read.Positive(2), read.Positive(1.5)
	if r.legacy {
		factor, margin = 5, 2
	}
	r.P.Calibration = problem.Calibration{
		Factor: float64(cmp.Or(l.Multipliers.AC, l.Multiplier, factor)),
		Step:   cmp.Or(l.Resolution, 1).Seconds(),
		Margin: float64(cmp.Or(l.Multipliers.TLE, l.Margin, margin)),
	}
	return nil
}

// title is a name, or the English or else the first of a map of them.
type title string

func (t *title) UnmarshalYAML(n *yaml.Node) error {
	*t = title(n.Value)
	for key, value := range read.Entries(n) {
		if *t == "" || key == "en" {
			*t = title(value.Value)
		}
	}
	return nil
}

// arguments holds validators' arguments by validator name; "" is any validator.
type arguments map[string]read.Words

func (a *arguments) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind != yaml.MappingNode {
		var all read.Words
		err := n.Decode(&all)
		*a = arguments{"": all}
		return err
	}
	byName := map[string]read.Words{}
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

const iniFile, limitFile = "domjudge-problem.ini", ".timelimit"

// iniValue returns the value of key in DOMjudge's ini file.
func iniValue(ini []byte, key string) string {
	if m := regexp.MustCompile(`(?mi)^[ \t]*` + key + `[ \t]*=([^;#\n]*)`).FindSubmatch(ini); m != nil {
		return strings.Trim(string(m[1]), " \t'\"")
	}
	return ""
}

// readDOMjudge returns the time limit: that of problem.yaml if it has one, or else that of DOMjudge's files.
func (r *reader) readDOMjudge(stated read.Positive) (limit read.Positive, err error) {
	r.ini, err = r.Text(iniFile)
	r.Fail(err)
	r.P.Title = cmp.Or(r.P.Title, iniValue(r.ini, "name"))
	alone, err := r.Text(limitFile)
	r.Fail(err)
	limit = stated
	values := []string{strings.TrimSpace(string(alone)), iniValue(r.ini, "timelimit")}
	for i, file := range []string{limitFile, iniFile} {
		value, seconds := values[i], read.Number(values[i])
		switch {
		case value == "" || read.IsLimit(seconds) && limit == read.Positive(seconds):
		case stated != 0:
			r.Warn("%s: the time limit %.40q is ignored in favour of %g s", file, value, limit)
		case !read.IsLimit(seconds):
			return 0, fmt.Errorf("%s: the time limit is %.40q; write a number of seconds, such as 2.5", file, value)
		case limit == 0:
			limit = read.Positive(seconds)
		default:
			r.AskFor("time_limit", "the time limit is %g s in %s, but %g s in %s", limit, limitFile, seconds, iniFile)
		}
	}
	return limit, nil
}

// readSpecialPrograms checks the DOMjudge programs that the package names. Its own validator outranks them.
func (r *reader) readSpecialPrograms() error {
	if r.P.HasJury() {
		return nil
	}
	compare, run := cmp.Or(iniValue(r.ini, "special_compare"), "compare"), cmp.Or(iniValue(r.ini, "special_run"), "run")
	if run != "run" || compare != "compare" && compare != "float" {
		return read.Unsupported(iniFile, "special_compare and special_run, which name programs outside the package")
	}
	isTolerance := func(arg string) bool { return strings.HasPrefix(arg, "float_") }
	if compare == "float" && !slices.ContainsFunc(r.P.Checker.Args, isTolerance) {
		// Servers that still have that program allow 1e-7, and the others nothing.
		r.AskFor("tolerance", "%s asks for the comparison float, but the package gives no tolerance", iniFile)
	}
	return nil
}

// constant maps a variant to its text, as the author typed it.
type constant map[string]string

func (c *constant) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode {
		*c = constant{"value": n.Value}
		return nil
	}
	return n.Decode((*map[string]string)(c))
}

var constantUse = text.Regexp(`\{\{([a-zA-Z_]\w*)(?:\.(\w+))?\}\}`)

// expand fills the constants into b, the text of the named file.
func expand(name string, b []byte, constants map[string]constant, limit int) ([]byte, error) {
	size := len(b)
	b = constantUse().ReplaceAllFunc(b, func(use []byte) []byte {
		m := constantUse().FindSubmatch(use)
		value, ok := constants[string(m[1])][cmp.Or(string(m[2]), "value")]
		if !ok || size > limit {
			return use
		}
		size += len(value) - len(use)
		return []byte(value)
	})
	if size > limit {
		return nil, fmt.Errorf("%s, with its constants, is larger than the limit of %d MiB", name, limit>>20)
	}
	return b, nil
}

// withConstants fills the constants into every text file that is read from fsys.
func withConstants(fsys fs.FS, constants map[string]constant) fs.FS {
	return memfs.Overlay{Base: fsys, Content: func(name string) ([]byte, error) {
		b, err := read.AtMost(fsys, name, read.MaxProgram)
		if err != nil || bytes.IndexByte(b, 0) >= 0 {
			return b, err
		}
		return expand(name, b, constants, read.MaxProgram)
	}}
}
