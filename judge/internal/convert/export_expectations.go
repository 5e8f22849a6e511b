package convert

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// rule is an entry of submissions.yaml, or the part of one that is about some groups.
type rule struct {
	Permitted []string        `yaml:",flow,omitempty"`
	Required  []string        `yaml:",flow,omitempty"`
	Score     any             `yaml:",omitempty"`
	Entry     string          `yaml:"entrypoint,omitempty"`
	Groups    map[string]rule `yaml:",inline"`
}

// writeRules writes what the submissions' folders do not say. It lets a slow or crashing submission fail in the
// other ways that it could before, which 2025-09 forbids by default.
func (e *exporter) writeRules(rules map[string]rule) {
	if !e.Modern {
		return
	}
	if e.drafted("submissions/time_limit_exceeded") {
		rules["time_limit_exceeded"] = rule{Permitted: []string{"AC", "WA", "TLE"}, Required: []string{"TLE"}}
	}
	permitsSome := func(x problem.Expectation) bool { return x.Permitted != nil }
	for _, s := range e.p.Submissions {
		if s.Want == problem.RE && !slices.ContainsFunc(s.Expected, permitsSome) {
			rules["run_time_error"] = rule{Permitted: []string{"AC", "WA", "TLE", "RTE"}, Required: []string{"RTE"}}
		}
	}
	if len(rules) > 0 {
		e.writeYAML("submissions/submissions.yaml", rules)
	}
}

func (e *exporter) ruleFor(c claim) rule {
	r := rule{Score: c.scoreValue(), Groups: map[string]rule{}}
	for _, g := range e.p.Groups {
		folder := e.groupFolders[g.Name]
		switch {
		case c.solves == nil, folder == "":
		case slices.Contains(c.solves, g.Name):
			r.Groups[folder] = rule{Permitted: []string{"AC"}}
		case g.Points > 0:
			r.Groups[e.whereItFails(g, c)] = rule{Required: []string{"WA", "TLE", "RTE"}}
		}
	}
	return r
}

// whereItFails returns a glob for the cases that can cost a submission a group: its own, and those of the unsolved groups that it needs.
func (e *exporter) whereItFails(g problem.Group, c claim) string {
	var names []string
	for _, name := range e.p.WithNeeds(g.Name) {
		if folder := e.groupFolders[name]; folder != "" && !slices.Contains(c.solves, name) {
			names = append(names, strings.TrimPrefix(folder, "secret/"))
		}
	}
	if len(names) == 1 {
		return "secret/" + names[0]
	}
	return "secret/{" + strings.Join(names, ",") + "}"
}
