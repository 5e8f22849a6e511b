package icpc

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// checkGenerated notices a BAPCtools package whose secret cases have not been made.
func (r *reader) checkGenerated() error {
	const file = "generators/generators.yaml"
	if !r.Has(file) {
		return nil
	}
	var plan struct{ Data struct{ Secret yaml.Node } }
	_, _ = read.NewTree(r.FS).YAML(file, &plan) // the file is another tool's, so its faults stop nothing
	stored := 0
	if secret := r.root.child("secret"); secret != nil {
		stored = len(secret.cases())
	}
	if stored == 0 && !isEmptyFolder(&plan.Data.Secret) || stored < plannedCases(&plan.Data.Secret) {
		r.MarkIncomplete("the secret data is not generated: data/secret/ has %d of the cases that %s describes; "+
			"make them with BAPCtools, by running bt generate", stored, file)
	}
	return nil
}

// checkSecret notices that there are no secret cases, or none in a group.
func (r *reader) checkSecret() error {
	secret := r.root.child("secret")
	if secret == nil || len(secret.cases()) == 0 {
		r.MarkIncomplete("data/secret/ has no cases; get the whole package, or generate its data")
		return nil
	}
	secret.any(func(n *node) bool {
		if n.file != "" && len(n.cases()) == 0 {
			r.MarkIncomplete("the group data/%s/ has no cases; add them, or remove the folder", n.name)
		}
		return r.P.Incomplete != ""
	})
	return nil
}

// noteMissingInput tells of a file that lacks the input of its case.
func (r *reader) noteMissingInput(name string) {
	// The samples of the other kinds may be there only to be shown.
	isBatch := r.P.HasOneOutput()
	if strings.HasPrefix(name, "data/secret/") || isBatch && strings.HasPrefix(name, "data/sample/") {
		r.MarkIncomplete("%s has no input; add %s.in, or remove it", name, filename.Stem(name))
	} else {
		r.Warn("%s is left out: a case needs the file %s.in", name, filename.Stem(name))
	}
}

// noteMissingAnswer tells of a case with no .ans file. Only the default validator is sure to want an output there.
func (r *reader) noteMissingAnswer(c problem.Case) {
	if r.P.Checker.Program == nil {
		return
	}
	level := problem.OnlySamples
	if c.Sample {
		level = problem.NoVerdicts
	}
	if !slices.ContainsFunc(r.P.Gaps, func(gap problem.Gap) bool { return gap.Level == level && gap.Keys == nil }) {
		reason := fmt.Sprintf("data/%s.ans is missing; add it, even if the output validator needs only an empty one",
			c.Name)
		r.P.Gaps = append(r.P.Gaps, problem.Gap{Level: level, Reason: reason})
	}
}

// isEmptyFolder reports whether a folder of generators.yaml says that it has no data.
func isEmptyFolder(folder *yaml.Node) bool {
	if data := valueOf(folder, "data"); data != nil {
		return len(data.Content) == 0
	}
	return folder.Kind != yaml.MappingNode
}

// plannedCases returns the least number of cases that a folder of generators.yaml stands for.
func plannedCases(folder *yaml.Node) (count int) {
	data := cmp.Or(valueOf(folder, "data"), new(yaml.Node))
	lists := data.Content
	if data.Kind == yaml.MappingNode {
		lists = []*yaml.Node{data}
	}
	for _, list := range lists {
		for _, entry := range read.Entries(list) {
			recipe := cmp.Or(valueOf(entry, "generate"), valueOf(entry, "in"), valueOf(entry, "copy"))
			if recipe != nil || entry.Kind == yaml.ScalarNode && entry.Value != "" {
				count++
			}
			count += plannedCases(entry)
		}
	}
	return count
}

func valueOf(n *yaml.Node, key string) *yaml.Node { return maps.Collect(read.Entries(n))[key] }
