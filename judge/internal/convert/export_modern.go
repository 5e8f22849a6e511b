package convert

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// modernGroup is a folder under data/ in 2025-09. Its exported fields are its test_group.yaml.
type modernGroup struct {
	MaxScore    *int64   `yaml:"max_score,omitempty"`
	Aggregation string   `yaml:"score_aggregation,omitempty"`
	Needs       []string `yaml:"require_pass,omitempty"`
	Flags       []string `yaml:"output_validator_args,omitempty"`
	Rules       []string `yaml:"input_validator_args,omitempty"`

	name   string
	native string // the problem's group that it stands for, if any
	cases  []problem.Case
}

func (e *exporter) writeModernData() error {
	sample := modernGroup{name: "sample", cases: e.casesWhere(func(c problem.Case) bool { return c.Sample })}
	secret := modernGroup{name: "secret", cases: e.casesWhere(func(c problem.Case) bool { return !c.Sample })}
	var subtasks []modernGroup
	if e.p.Scoring == problem.Points {
		var err error
		if subtasks, err = e.modernSubtasks(); err != nil {
			return err
		}
		secret.cases, secret.MaxScore = nil, new(int64)
		for _, g := range subtasks {
			*secret.MaxScore += *g.MaxScore
			e.groupFolders[g.native] = g.name
		}
	} else if len(secret.cases) == 0 {
		secret.cases = e.cases // a package must have some
	}
	groups := append(subtasks, secret)
	if len(sample.cases) > 0 {
		groups = append(groups, sample)
	}
	for _, g := range groups {
		if err := e.writeModernGroup(g); err != nil {
			return err
		}
	}
	return nil
}

// modernSubtasks says the groups in the terms of 2025-09. There a group can require only an earlier one
// that is all or nothing, so the cases of any other that it needs are repeated in a group worth no points.
func (e *exporter) modernSubtasks() (all []modernGroup, err error) {
	groups := e.scoredGroups()
	gates := map[string]int{} // for a group's name, the index of the one that passes when it does
	needs := map[int][]int{}
	for _, g := range groups {
		if g.Points != math.Trunc(g.Points) {
			return nil, fmt.Errorf("the group %s has %s points, and 2025-09 takes only whole ones; change them, or use --format legacy", g.Name, decimal(g.Points))
		}
		var required []int
		for _, need := range e.needsOf(g) {
			cases := e.casesOf(need)
			if len(cases) == 0 {
				continue
			}
			if _, ok := gates[need]; !ok {
				gates[need] = len(all)
				all = append(all, modernGroup{name: "all-of-" + need, MaxScore: new(int64), Aggregation: "pass-fail", cases: cases})
			}
			required = append(required, gates[need])
		}
		own := modernGroup{name: folderOf(g), native: g.Name, MaxScore: new(int64(g.Points)), Aggregation: "sum", cases: e.casesOf(g.Name)}
		if e.sharesOf(g).mode == problem.Min {
			own.Aggregation, gates[g.Name] = "pass-fail", len(all)
		}
		needs[len(all)] = required
		all = append(all, own)
	}
	for i := range all {
		all[i].name = "secret/" + ordered(i, len(all), all[i].name)
		for _, earlier := range needs[i] {
			all[i].Needs = append(all[i].Needs, all[earlier].name)
		}
	}
	return all, nil
}

func (e *exporter) writeModernGroup(g modernGroup) error {
	dir := "data/" + g.name
	g.Flags = e.flags // in every group, since the format does not pass them down from secret
	if g.MaxScore != nil || len(g.Flags) > 0 {
		if err := e.writeYAML(dir+"/test_group.yaml", g); err != nil {
			return err
		}
	}
	for i, c := range g.cases {
		name := dir + "/" + ordered(i, len(g.cases), c.Name)
		err := e.writeCase(name, c)
		own := modernGroup{Rules: e.groupFlags(c)}
		if e.weighs {
			own.Flags = strings.Fields(fullMarksFlag(e.evaluator.Worth(c.Name)))
		}
		if own.Rules != nil || own.Flags != nil {
			err = cmp.Or(err, e.writeYAML(name+".yaml", own))
		}
		if g.name == "sample" && e.p.Talks() {
			err = cmp.Or(err, e.writeInteraction(name, c.Dialogue))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeInteraction hides a sample's own files: contestants see the dialogue, and download its two sides.
func (e *exporter) writeInteraction(name string, dialogue problem.Data) error {
	text, err := dialogue.Head(math.MaxInt64)
	var read, written strings.Builder
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, "<"); ok {
			read.WriteString(rest)
		} else if rest, ok := strings.CutPrefix(line, ">"); ok {
			written.WriteString(rest)
		}
	}
	return errors.Join(
		err, e.write(name+".interaction", dialogue),
		e.write(name+".in.download", problem.Text(read.String())), e.write(name+".ans.download", problem.Text(written.String())),
	)
}

// writeModernValidator writes one source, or a program with scripts. The format takes output_validator/ itself for
// the program, and problemtools the first thing in it; so the program gets a folder, and the scripts above it lead there.
func (e *exporter) writeModernValidator(name string, all files) error {
	const dir = "output_validator"
	if all["build"] == nil {
		return e.writeFiles(dir, all)
	}
	// DOMjudge puts both folders' files in one, so each script above does its namesake's work if that is gone.
	above := func(script, command string) []byte {
		const lead = "#!/bin/sh\nif [ -d \"$(dirname \"$0\")/%s\" ]; then\n\t%s\nfi\n%s"
		return fmt.Appendf(nil, lead, name, command, bytes.TrimPrefix(all[script], []byte("#!/bin/sh\n")))
	}
	below := `"$(dirname "$0")/` + name + `"`
	return cmp.Or(e.writeFiles(dir+"/"+name, all), e.writeFiles(dir, files{
		"build": above("build", "cd "+below+" && chmod +x build run && exec ./build || exit"),
		"run":   above("run", "exec "+below+`/run "$@"`),
	}))
}
