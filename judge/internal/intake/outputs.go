package intake

import (
	"slices"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
)

// Outputs is the language of a try that is a folder of outputs.
const Outputs = "outputs"

func (r *rules) takesOutputs(id string) bool { return r.isGraded(id) && r.problem(id).IsOutputOnly() }

// takeOutputs makes a try of each folder that is for an output-only problem, and returns the files outside those.
func (b *Bundle) takeOutputs(w *Work, files []*file) (rest []*file) {
	taken := map[string]bool{}
	for _, f := range files {
		isOutput := b.rules.examine(f.node) < guessed && f.shown != b.Shown
		if b.rules.takesOutputs(f.around) && isOutput && !taken[f.folder] {
			taken[f.folder] = true
			t := b.tryOf(&file{node: f.node, own: f.folder, problems: []string{f.around}, evidence: ByName})
			t.Language = Outputs
			w.Tries = append(w.Tries, t)
		}
	}
	for _, f := range files {
		isSource := b.rules.examine(f.node) >= guessed
		ids := lists.Filter(b.rules.ids(), func(id string) bool {
			return b.rules.takesOutputs(id) && (slices.Contains(f.problems, id) || f.problems == nil && !isSource)
		})
		switch {
		case taken[f.folder] && b.rules.takesOutputs(f.around) && (!isSource || len(ids) > 0):
		case len(ids) > 0:
			const reason = "the problem takes a folder or a zip of outputs, named after it"
			w.Unread = append(w.Unread, Unread{Stray: record.Stray{Path: f.shown, Reason: reason}, Problems: ids})
		default:
			rest = append(rest, f)
		}
	}
	return rest
}
