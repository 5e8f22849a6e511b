package convert

import (
	"bytes"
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
	needs  []int  // the indices of Needs among the subtasks
	cases  []problem.Case
}

func (e *exporter) writeModernData(samples, others []problem.Case) {
	secret := modernGroup{name: "secret", cases: others}
	if e.p.Scoring == problem.Points {
		secret.cases, secret.MaxScore = nil, new(int64)
		e.groupFolders = map[string]string{}
		for _, g := range e.modernSubtasks() {
			*secret.MaxScore += *g.MaxScore
			e.groupFolders[g.native] = g.name
			e.writeModernGroup(g)
		}
	}
	e.writeModernGroup(secret)
	if len(samples) > 0 {
		e.writeModernGroup(modernGroup{name: "sample", cases: samples})
	}
}

// modernSubtasks says the groups in the terms of 2025-09. There a group can require only an earlier one
// that is all or nothing, so the cases of any other that it needs are repeated in a group worth no points.
func (e *exporter) modernSubtasks() (all []modernGroup) {
	gates := map[string]int{} // for a group's name, the index of the one that passes when it does
	for _, s := range e.subtasks() {
		if s.Points != math.Trunc(s.Points) {
			e.check(fmt.Errorf("the group %s has %s points, and 2025-09 takes only whole ones; "+
				"change them, or use --format legacy", s.Name, decimal(s.Points)))
		}
		own := modernGroup{name: folderOf(s.Group), native: s.Name, cases: s.cases}
		own.MaxScore, own.Aggregation = new(int64(s.Points)), "sum"
		for _, need := range e.p.WithNeeds(s.Needs...) {
			gate := modernGroup{name: "all-of-" + need, MaxScore: new(int64), Aggregation: "pass-fail"}
			gate.cases = e.casesOf(need)
			if len(gate.cases) == 0 {
				continue
			}
			if _, ok := gates[need]; !ok {
				gates[need] = len(all)
				all = append(all, gate)
			}
			own.needs = append(own.needs, gates[need])
		}
		if s.mode == problem.Min {
			own.Aggregation, gates[s.Name] = "pass-fail", len(all)
		}
		all = append(all, own)
	}
	for i := range all {
		all[i].name = "secret/" + ordered(i, len(all), all[i].name)
		for _, earlier := range all[i].needs {
			all[i].Needs = append(all[i].Needs, all[earlier].name)
		}
	}
	return all
}

func (e *exporter) writeModernGroup(g modernGroup) {
	dir := "data/" + g.name
	g.Flags = e.flags // in every group, since the format does not pass them down from secret
	if g.MaxScore != nil || len(g.Flags) > 0 {
		e.writeYAML(dir+"/test_group.yaml", g)
	}
	for i, c := range g.cases {
		name := dir + "/" + ordered(i, len(g.cases), c.Name)
		e.writeCase(name, c)
		own := modernGroup{Rules: e.groupFlags(c), Flags: e.worthFlags(c)}
		if own.Rules != nil || own.Flags != nil {
			e.writeYAML(name+".yaml", own)
		}
		if g.name == "sample" && e.p.Talks() {
			e.writeInteraction(name, c.Dialogue)
		}
	}
}

// writeInteraction hides a sample's own files: contestants see the dialogue, and download its two sides.
func (e *exporter) writeInteraction(name string, dialogue problem.Data) {
	text, _ := dialogue.Head(math.MaxInt64) // it is in memory
	var read, written strings.Builder
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, "<"); ok {
			read.WriteString(rest)
		} else if rest, ok := strings.CutPrefix(line, ">"); ok {
			written.WriteString(rest)
		}
	}
	e.write(name+".interaction", dialogue)
	e.writeText(name+".in.download", read.String())
	e.writeText(name+".ans.download", written.String())
}

// writeModernScripts writes an output validator that has scripts. The format takes output_validator/ itself for the
// program, and problemtools the first thing in it; so the program gets a folder, and the scripts above it lead there.
func (e *exporter) writeModernScripts(name string, all files) {
	// DOMjudge puts both folders' files in one, so each script above does its namesake's work if that is gone.
	above := func(script, command string) []byte {
		const lead = "#!/bin/sh\nif [ -d \"$(dirname \"$0\")/%s\" ]; then\n\t%s\nfi\n%s"
		return fmt.Appendf(nil, lead, name, command, bytes.TrimPrefix(all[script], []byte("#!/bin/sh\n")))
	}
	below := `"$(dirname "$0")/` + name + `"`
	e.writeFiles("output_validator/"+name, all)
	e.writeFiles("output_validator", files{
		"build": above("build", "cd "+below+" && chmod +x build run && exec ./build || exit"),
		"run":   above("run", "exec "+below+`/run "$@"`),
	})
}
