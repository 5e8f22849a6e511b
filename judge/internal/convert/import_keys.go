package convert

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// table collects the keys of a TOML table, in order.
type table struct{ keys []casefile.Key }

func (t *table) add(key string, value any) {
	t.keys = append(t.keys, casefile.Key{Name: key, Value: value})
}

func (t *table) addIf(key string, value any, needed bool) {
	if needed {
		t.add(key, value)
	}
}

// set adds a key if it is needed, or if the set's defaults would change it.
func (m *importer) set(key string, value any, needed bool) {
	m.addIf(key, value, needed || m.defaults[key] != nil)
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
	m.addIf("output_limit", sizeText(limits.Output), limits.Output != 0)
	m.set("input_file", p.InputFile, p.InputFile != "")
	m.set("output_file", p.OutputFile, p.OutputFile != "")
	bothFiles := p.RequireFiles && p.InputFile != "" && p.OutputFile != ""
	m.set("require_files", bothFiles, bothFiles)
	if p.Function != nil {
		m.add("function", p.Function.String())
	}
	m.addDescription(p.InputFormat, p.Constraints)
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
	m.addIf("explain", p.Explain, p.Explain != nil)
	// Groups alone would mean points.
	m.set("scoring", string(p.Scoring), p.Scoring != problem.PassFail || len(p.Groups) > 0)
	m.addIf("points", p.Points, p.Points != 0)
	// The cases say what they are worth.
	m.addIf("score_samples", true, m.defaults["score_samples"] != nil && p.Scoring == problem.Points)
	m.set("protocol", p.Protocol, !usesTestlib(p))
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
	var t table
	for _, language := range slices.Sorted(maps.Keys(all)) {
		value := valueOf(all[language])
		t.addIf(language, value, value != *new(V))
	}
	m.set(key, t.keys, t.keys != nil)
}

func (t *table) addDescription(layout string, constraints []string) {
	t.addIf("input_format", layout, layout != "")
	t.addIf("constraints", constraints, len(constraints) > 0)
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
	m.set("answers", cmp.Or(string(m.p.Answers), "one"), m.p.Answers != "")
	if unit := cmp.Or(m.p.CheckerPoints, problem.Share); programs || c.Name == "dmoj" { // one of DMOJ's gives shares
		m.set("checker_points", string(unit), unit != problem.Share)
		m.set("cap_points", m.p.CapPoints, m.p.CapPoints)
	} else {
		m.set("checker_points", "share", false)
	}
}

// caseSettings returns the keys in which a case differs from its problem.
func (m *importer) caseSettings(c problem.Case) []casefile.Key {
	var t table
	if own := c.Limits; own != nil {
		t.addIf("time_limit", seconds(own.Time)+"s", own.Time != 0)
		t.addIf("memory_limit", sizeText(own.Memory), own.Memory != 0)
	}
	if len(c.CheckerOnlyArgs) > 0 && !m.p.Talks() {
		if c.CheckerArgs == nil {
			c.CheckerArgs = m.p.Checker.Args
		}
		c.CheckerArgs = slices.Concat(c.CheckerArgs, c.CheckerOnlyArgs)
	}
	t.addIf("checker_args", c.CheckerArgs, c.CheckerArgs != nil)
	return t.keys
}

// addValidators copies a group's validators. Its keys can give them only the same arguments, and no files.
func (m *importer) addValidators(t *table, validators []problem.Validator) {
	var names []string
	for _, v := range validators {
		if len(v.Files)+len(v.Env) > 0 || !slices.Equal(v.Args, validators[0].Args) {
			m.warn("left out the validator %s, which needs files, variables or arguments of its own", v.Program.Name)
			continue
		}
		names = append(names, m.copyOnce(*v.Program, "validators"))
	}
	if names != nil {
		t.add("validator", names)
		t.addIf("validator_args", validators[0].Args, len(validators[0].Args) > 0)
	}
}

func (m *importer) addGroups() {
	var groups table
	for _, g := range m.p.Groups {
		var t table
		t.add("points", g.Points)
		t.addIf("per_case", true, g.PerCase)
		t.addIf("aggregate", string(g.Aggregate), g.Aggregate != "")
		if g.Scorer != nil {
			t.add("scorer", m.copyOnce(*g.Scorer, "scorer"))
			t.add("scorer_args", append([]string{}, g.ScorerArgs...))
		}
		t.addIf("needs", g.Needs, len(g.Needs) > 0)
		t.addDescription(g.InputFormat, g.Constraints)
		m.addValidators(&t, g.Validators)
		groups.add(g.Name, t.keys)
	}
	m.addIf("group", groups.keys, groups.keys != nil)
}

func decimal(x float64) string       { return strconv.FormatFloat(x, 'f', -1, 64) }
func seconds(d time.Duration) string { return decimal(float64(d.Microseconds()) / 1e6) }

func sizeText(bytes int64) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprint(bytes>>20, "MiB")
	}
	return fmt.Sprint(bytes, "B")
}
