package convert

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

func (m *importer) readDefaults(root string) error {
	text, err := problem.File(os.DirFS(root), setFile).Normalised().Head(math.MaxInt64)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var set struct{ Defaults map[string]any }
	_ = toml.Unmarshal(text, &set) // the loader reports mistakes, and better
	m.defaults = map[string]any{}
	for key, value := range set.Defaults {
		m.defaults[strings.ToLower(key)] = value
	}
	return nil
}

func (m *importer) add(key string, value any) {
	m.keys = append(m.keys, casefile.Key{Name: key, Value: value})
}

// set adds a key if it is needed, or if the set's defaults would change it.
func (m *importer) set(key string, value any, needed bool) {
	if needed || m.defaults[key] != nil {
		m.add(key, value)
	}
}

func (m *importer) addSettings() {
	p, limits := m.p, m.p.Limits
	m.add("title", p.Title)
	m.set("letter", p.Letter, p.Letter != "")
	m.set("url", p.URL, p.URL != "")
	m.add("time_limit", seconds(limits.Time)+"s")
	if limits.Wall == 0 {
		limits.Wall = min(2*limits.Time+time.Second, time.Hour)
	}
	m.set("wall_limit", seconds(limits.Wall)+"s", p.Limits.Wall != 0)
	m.add("memory_limit", sizeText(limits.Memory))
	if limits.Output != 0 {
		m.add("output_limit", sizeText(limits.Output))
	}
	m.set("input_file", p.InputFile, p.InputFile != "")
	m.set("output_file", p.OutputFile, p.OutputFile != "")
	bothFiles := p.RequireFiles && p.InputFile != "" && p.OutputFile != ""
	m.set("require_files", bothFiles, bothFiles)
	if p.Function != nil {
		m.add("function", p.Function.String())
	}
	m.keys = append(m.keys, descriptionKeys(p.InputFormat, p.Constraints)...)
	keys := kind.KeysOf(p.Kind)
	m.set("passes", keys.Passes, keys.Passes > 1)
	m.set("interactive_passes", keys.InteractivePasses, keys.InteractivePasses > 0)
	m.set("processes", keys.Processes, keys.Processes > 1)
	m.set("fifos", keys.FIFOs, keys.FIFOs)
	m.set("output_only", keys.OutputOnly, keys.OutputOnly)
	m.set("languages", append([]string{}, p.AllowedLanguages...), len(p.AllowedLanguages) > 0)
	m.set("defines", append([]string{}, p.Defines...), len(p.Defines) > 0)
	m.set("allow_file_writing", !p.NoFileWriting, p.NoFileWriting)
	m.set("max_size", p.MaxSize, p.MaxSize != 0)
	if p.Explain != nil {
		m.add("explain", p.Explain)
	}
	m.set("scoring", string(p.Scoring), p.Scoring != problem.PassFail || len(p.Groups) > 0) // groups alone would mean points
	if m.defaults["score_samples"] != nil && p.Scoring == problem.Points {
		m.add("score_samples", true) // the cases say what they are worth
	}
	m.set("protocol", p.Protocol, cmp.Or(p.Protocol, "testlib") != "testlib")
	m.addChecker()
	m.addSystemRules()
}

func (m *importer) addSystemRules() {
	p := m.p
	m.set("accept_partial", true, m.acceptsPartial)
	if p.ScorePrecision != nil {
		m.add("score_precision", *p.ScorePrecision)
	}
	m.set("code_limit", sizeText(p.CodeLimit), p.CodeLimit != 0)
	m.set("stderr_is_output", true, p.StderrIsOutput)
	m.set("only_defines", true, p.OnlyDefines)
	m.set("number_lone_process", true, kind.KeysOf(p.Kind).NumbersLoneProcess)
	m.set("jury_time_limit", seconds(p.JuryLimits.Time)+"s", p.JuryLimits.Time != 0)
	m.set("jury_memory_limit", sizeText(p.JuryLimits.Memory), p.JuryLimits.Memory != 0)
	addByLanguage(m, "time_factors", p.Rates, func(rate problem.Rate) float64 { return rate.Time })
	addByLanguage(m, "memory_factors", p.Rates, func(rate problem.Rate) float64 { return rate.Memory })
	addByLanguage(m, "standards", p.Standards, func(version string) string { return version })
}

// addByLanguage adds a table of the values that are not zero, if there are any.
func addByLanguage[T any, V comparable](m *importer, key string, all map[string]T, valueOf func(T) V) {
	var table []casefile.Key
	for _, language := range slices.Sorted(maps.Keys(all)) {
		if value := valueOf(all[language]); value != *new(V) {
			table = append(table, casefile.Key{Name: language, Value: value})
		}
	}
	m.set(key, table, table != nil)
}

func descriptionKeys(layout string, constraints []string) (keys []casefile.Key) {
	if layout != "" {
		keys = append(keys, casefile.Key{Name: "input_format", Value: layout})
	}
	if len(constraints) > 0 {
		keys = append(keys, casefile.Key{Name: "constraints", Value: constraints})
	}
	return keys
}

func (m *importer) addChecker() {
	c, programs := m.p.Checker, m.p.HasJury()
	byToken := c.Name == "tokens" || c.Name == "lines"
	if c.Program == nil {
		m.set("checker", c.Name, c.Name != "tokens")
	}
	if programs || c.HasFlags() || len(c.Args) > 0 {
		m.set("checker_args", append([]string{}, c.Args...), len(c.Args) > 0)
	}
	if byToken || c.Name == "icpc" {
		m.set("tolerance", c.Tolerance, c.Tolerance != 0 || m.p.Function != nil)
	}
	if byToken {
		m.set("ignore_case", c.IgnoreCase, c.IgnoreCase)
	}
	if byToken && m.p.Function != nil {
		m.set("order", []string{"fixed", "any", "any-nested"}[min(c.FreeOrder, 2)], c.FreeOrder > 0)
	}
	if unit := cmp.Or(m.p.CheckerPoints, problem.Share); programs || c.Name == "dmoj" { // one of DMOJ's gives shares
		m.set("checker_points", string(unit), unit != problem.Share)
		m.set("cap_points", m.p.CapPoints, m.p.CapPoints)
	} else {
		m.set("checker_points", "share", false)
	}
}

// caseSettings returns the keys in which a case differs from its problem.
func (m *importer) caseSettings(c problem.Case) (keys []casefile.Key) {
	if c.Limits != nil && c.Limits.Time != 0 {
		keys = append(keys, casefile.Key{Name: "time_limit", Value: seconds(c.Limits.Time) + "s"})
	}
	if c.Limits != nil && c.Limits.Memory != 0 {
		keys = append(keys, casefile.Key{Name: "memory_limit", Value: sizeText(c.Limits.Memory)})
	}
	if len(c.CheckerOnlyArgs) > 0 && !m.p.Talks() {
		if c.CheckerArgs == nil {
			c.CheckerArgs = m.p.Checker.Args
		}
		c.CheckerArgs = slices.Concat(c.CheckerArgs, c.CheckerOnlyArgs)
	}
	if c.CheckerArgs != nil {
		keys = append(keys, casefile.Key{Name: "checker_args", Value: c.CheckerArgs})
	}
	return keys
}

// validatorKeys copies a group's validators. Its keys can give them only the same arguments, and no files.
func (m *importer) validatorKeys(g problem.Group) (keys []casefile.Key, err error) {
	var names []string
	for _, v := range g.Validators {
		if len(v.Files)+len(v.Env) > 0 || !slices.Equal(v.Args, g.Validators[0].Args) {
			m.warn("left out the validator %s, which needs files, variables or arguments of its own", v.Program.Name)
			continue
		}
		name, err := m.copyOnce(*v.Program, "validators")
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	if names != nil {
		keys = append(keys, casefile.Key{Name: "validator", Value: names})
	}
	if names != nil && len(g.Validators[0].Args) > 0 {
		keys = append(keys, casefile.Key{Name: "validator_args", Value: g.Validators[0].Args})
	}
	return keys, nil
}

func (m *importer) addGroups() error {
	var groups []casefile.Key
	for _, g := range m.p.Groups {
		keys := []casefile.Key{{Name: "points", Value: g.Points}}
		if g.PerCase {
			keys = append(keys, casefile.Key{Name: "per_case", Value: true})
		}
		if g.Aggregate != "" {
			keys = append(keys, casefile.Key{Name: "aggregate", Value: string(g.Aggregate)})
		}
		if g.Scorer != nil {
			name, err := m.copyOnce(*g.Scorer, "scorer")
			if err != nil {
				return err
			}
			keys = append(keys, casefile.Key{Name: "scorer", Value: name}, casefile.Key{Name: "scorer_args", Value: append([]string{}, g.ScorerArgs...)})
		}
		if len(g.Needs) > 0 {
			keys = append(keys, casefile.Key{Name: "needs", Value: g.Needs})
		}
		keys = append(keys, descriptionKeys(g.InputFormat, g.Constraints)...)
		validators, err := m.validatorKeys(g)
		if err != nil {
			return err
		}
		groups = append(groups, casefile.Key{Name: g.Name, Value: append(keys, validators...)})
	}
	if groups != nil {
		m.add("group", groups)
	}
	return nil
}

func decimal(x float64) string       { return strconv.FormatFloat(x, 'f', -1, 64) }
func seconds(d time.Duration) string { return decimal(float64(d.Microseconds()) / 1e6) }

func sizeText(bytes int64) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprint(bytes>>20, "MiB")
	}
	return fmt.Sprint(bytes, "B")
}
