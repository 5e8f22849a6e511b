package icpc

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

const rulesFile = "submissions/submissions.yaml"

type verdicts []problem.Verdict

// demand is what submissions.yaml asks of a submission on a set of cases.
type demand struct {
	Permitted, Required verdicts
	Score               []float64 `yaml:"-"`
	Message             string
	UseForTimeLimit     string `yaml:"use_for_time_limit"`

	glob   string          // of the cases; "" for all
	cases  map[string]bool // that it matches; nil for all
	groups []string        // the topmost that it matches
}

const ruleKeys = "language entrypoint authors model_solution permitted required score message use_for_time_limit"

// rule is one top-level key of submissions.yaml.
type rule struct {
	Language, Entrypoint string
	Model                read.Boolean `yaml:"model_solution"`

	glob    string
	match   func(string) bool
	demands []demand // the first is about all cases
}

var folderDemands = map[string]demand{
	"accepted":            {Permitted: verdicts{problem.AC}},
	"rejected":            {Required: verdicts{problem.RE, problem.TLE, problem.WA}},
	"wrong_answer":        failsOnly(problem.WA),
	"time_limit_exceeded": failsOnly(problem.TLE),
	"run_time_error":      failsOnly(problem.RE),
	"runtime_error":       failsOnly(problem.RE),
	"brute_force":         failsOnly(problem.RE, problem.TLE),
}

func failsOnly(ways ...problem.Verdict) demand {
	return demand{Permitted: append(verdicts{problem.AC}, ways...), Required: ways}
}

// verdictWords holds the names in submissions.yaml, of folders and in DOMjudge.
var verdictWords = map[string]problem.Verdict{
	"AC": problem.AC, "ACCEPTED": problem.AC, "CORRECT": problem.AC,
	"WA": problem.WA, "WRONG_ANSWER": problem.WA, "NO_OUTPUT": problem.WA, "OUTPUT_LIMIT": problem.WA,
	"TLE": problem.TLE, "TIME_LIMIT_EXCEEDED": problem.TLE, "TIMELIMIT": problem.TLE,
	"RTE": problem.RE, "RUN_TIME_ERROR": problem.RE, "RUNTIME_ERROR": problem.RE, "RUN_ERROR": problem.RE,
	"MEMORY_LIMIT":   problem.RE,
	"COMPILER_ERROR": problem.CE, "COMPILE_ERROR": problem.CE,
}

func verdictNamed(word string) problem.Verdict {
	return verdictWords[strings.ReplaceAll(strings.ToUpper(word), "-", "_")]
}

// also says which of our verdicts one of the format's four also stands for.
// problemtools lets an endless flood of output run into the time limit.
var also = read.Also{problem.RE: problem.MLE, problem.WA: problem.OLE, problem.TLE: problem.OLE}

func (vs *verdicts) UnmarshalYAML(n *yaml.Node) error {
	var names read.Words
	err := n.Decode(&names)
	*vs = nil
	for _, name := range names {
		v := verdictNamed(name)
		if v == "" {
			return fmt.Errorf("line %d: unknown verdict %.40q; use AC, WA, TLE or RTE", n.Line, name)
		}
		if !slices.Contains(*vs, v) {
			*vs = append(*vs, v)
		}
	}
	return err
}

func (r *reader) readRules() ([]rule, error) {
	top, err := r.YAML(rulesFile, new(map[string]yaml.Node))
	if err != nil {
		return nil, err
	}
	var rules []rule
	for glob, n := range read.Entries(top) {
		one, err := r.readRule(strings.TrimSuffix(glob, "/"), n)
		if err != nil {
			return nil, read.YAMLError(rulesFile, err)
		}
		rules = append(rules, one)
	}
	return rules, nil
}

func (r *reader) readRule(glob string, n *yaml.Node) (one rule, err error) {
	one.glob = glob
	if one.match, err = compileGlob(glob, n); err != nil {
		return one, err
	}
	all := folderDemands[glob] // a folder's bare name overrides it key by key
	if err := cmp.Or(n.Decode(&one), all.read(n)); err != nil {
		return one, err
	}
	one.demands = []demand{all}
	for key, value := range read.Entries(n) {
		if slices.Contains(strings.Fields(ruleKeys), key) {
			continue
		}
		if value.Kind != yaml.MappingNode {
			r.Warn("%s: line %d: the unknown key %.40q is ignored", rulesFile, value.Line, key)
			continue
		}
		match, err := compileGlob(key, value)
		if err != nil {
			return one, err
		}
		d := demand{glob: key, cases: r.CasesWhere(func(c problem.Case) bool { return match(c.Name) })}
		if r.scoring() {
			d.groups = groupsWhere(r.P.ScoreTree, match)
		}
		if err = d.read(value); err != nil {
			return one, err
		}
		if len(d.cases) == 0 {
			r.Warn("%s: line %d: %.40q matches no case", rulesFile, value.Line, key)
		}
		one.demands = append(one.demands, d)
	}
	return one, nil
}

func (d *demand) read(n *yaml.Node) error {
	var given struct{ Score read.Words }
	if err := cmp.Or(n.Decode(d), n.Decode(&given)); err != nil {
		return err
	}
	for _, word := range given.Score {
		d.Score = append(d.Score, read.Number(word))
	}
	if k := len(d.Score); k > 2 || k > 0 && !(d.Score[0] <= d.Score[k-1]) {
		return fmt.Errorf("line %d: score must be a number, or a list of the lowest and the highest", n.Line)
	}
	d.UseForTimeLimit = strings.ToLower(d.UseForTimeLimit)
	if !slices.Contains([]string{"", "true", "yes", "false", "no", "lower", "upper"}, d.UseForTimeLimit) {
		return fmt.Errorf("line %d: use_for_time_limit must be false, lower or upper", n.Line)
	}
	return nil
}

// groupsWhere returns the topmost groups below tree whose names match.
func groupsWhere(tree *problem.ScoreTree, match func(string) bool) (names []string) {
	for _, part := range tree.Parts {
		if !part.IsCase && match(part.Name) {
			names = append(names, part.Name)
		} else {
			names = append(names, groupsWhere(part, match)...)
		}
	}
	return names
}

func (d demand) expectations() problem.Expectations {
	e := problem.Expectation{
		Where: d.glob, Cases: d.cases, Permitted: d.Permitted, Required: d.Required, Message: d.Message,
		Points: d.Score, Groups: d.groups,
	}
	bound := problem.Expectation{Where: d.glob, Cases: d.cases}
	switch d.UseForTimeLimit {
	case "lower":
		bound.Permitted, bound.Timed = verdicts{problem.AC, problem.WA, problem.RE}, true
	case "upper":
		bound.Required = verdicts{problem.TLE}
	case "false", "no":
	default:
		e.Timed = len(d.Permitted) > 0 && !slices.Contains(d.Permitted, problem.TLE)
	}
	return problem.Expectations{e, bound}
}

// maxGlob bounds a glob, which is matched against every case or submission.
const maxGlob = 4096

var globBraces = text.Regexp(`\\\{[^{}]*\\\}`)

// compileGlob returns a test for the paths that glob matches, and all below them.
func compileGlob(glob string, at *yaml.Node) (func(string) bool, error) {
	if len(glob) > maxGlob {
		return nil, fmt.Errorf("line %d: a glob is longer than the limit of %d bytes", at.Line, maxGlob)
	}
	quoted := regexp.QuoteMeta(strings.TrimSuffix(glob, "/"))
	pattern := globBraces().ReplaceAllStringFunc(quoted, func(braces string) string {
		choices := strings.Split(braces[2:len(braces)-2], ",")
		for i, choice := range choices {
			choices[i] = strings.TrimSpace(choice)
		}
		return "(?:" + strings.Join(choices, "|") + ")"
	})
	re, err := regexp.Compile("^" + strings.ReplaceAll(pattern, `\*`, "[^/]*") + "(?:/|$)")
	if err != nil {
		return nil, fmt.Errorf("line %d: %.40q is no glob; use only * and {a,b}", at.Line, glob)
	}
	return re.MatchString, nil
}
