package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// noteList is one kind of thing that the coach should know of.
type noteList struct {
	Heading string
	Items   []string
}

// attentionOf lists what may keep a mark from being right, the gravest first.
func attentionOf(g *record.Grading) []noteList {
	troubles := noteList{Heading: "could not be read, placed or built"}
	ambiguous := noteList{Heading: "ambiguous; to settle these, start a file with --dry-run --decisions FILE"}
	decided, placed := noteList{Heading: "decided by hand"}, noteList{Heading: "tried on the samples"}
	tries := noteList{Heading: "several tries"}
	drafts := noteList{Heading: "drafts set aside"}
	absent, unlisted := noteList{Heading: absentText}, noteList{Heading: unlistedText}
	late, strays := noteList{Heading: "late, which changes no mark"}, noteList{Heading: "matched nothing"}
	if g.Attempt != "" {
		tries.Heading = "several tries, of which the " + g.Attempt + " counts"
	}
	explained := lists.Set(slices.Concat(lists.Map(g.Ambiguous, func(m record.Match) []string { return m.Files })...))
	for _, t := range g.Troubles() {
		troubles.add(!explained[t.Path], t.Path+": "+t.Advice())
	}
	for _, d := range g.Decided {
		decided.add(d.Problem != "", d.Contestant+", "+decisionText(d))
		decided.add(d.Problem == "", d.Text)
	}
	for _, r := range rowsOf(g) {
		name := r.Name
		if r.ID != "" && !strings.Contains(name, r.ID) {
			name += " (" + r.ID + ")"
		}
		for _, doubt := range r.Doubts() {
			ambiguous.add(true, r.Name+", "+doubt)
		}
		absent.add(r.Absent && !r.isAmbiguous(), name)
		absent.add(r.Absent && r.isAmbiguous(), name+", unless under another name")
		unlisted.add(r.Unlisted, name)
		late.add(r.Late, name)
		for _, c := range r.Cells {
			placed.add(c.PlacedNote() != "", c.PlacedNote())
			tries.add(c.TriesNote() != "", c.TriesNote())
			drafts.add(c.DraftsNote() != "", c.DraftsNote())
		}
	}
	for _, s := range g.Unmatched {
		strays.add(!s.Unreadable && !explained[s.Path], s.Path+": "+s.Advice())
	}
	all := []noteList{ambiguous, troubles, decided, placed, tries, unlisted, absent, late, drafts, strays}
	return slices.DeleteFunc(all, func(l noteList) bool { return len(l.Items) == 0 })
}

func (l *noteList) add(applies bool, item string) {
	if applies {
		l.Items = append(l.Items, item)
	}
}

// attention prints up to most items of each list.
func (p *Printer) attention(g *record.Grading, most int) {
	for _, l := range attentionOf(g) {
		p.noteList(l, most)
	}
}

func (p *Printer) noteList(l noteList, most int) {
	p.Linef("")
	for _, line := range p.lines(l.Heading, 0) {
		p.Linef("%s", p.bold(line))
	}
	for _, item := range l.Items[:min(len(l.Items), most)] {
		for i, line := range p.lines(Escape(item), 4) {
			p.Linef("%s%s", strings.Repeat("  ", min(i+1, 2)), line)
		}
	}
	if len(l.Items) > most {
		p.Linef("  … and %d more; --html and --json list them all", len(l.Items)-most)
	}
}

// changes prints every mark that has changed, if that was asked for.
func (p *Printer) changes(g *record.Grading) {
	if g.Changes == nil {
		return
	}
	l := noteList{Heading: "no mark has changed"}
	for _, c := range g.Changes {
		l.Heading = "changed marks"
		l.add(true, fmt.Sprintf("%s, %s: %s → %s; %s", c.Contestant, c.Problem, markText(c.Before), markText(c.After), c.Why))
	}
	p.noteList(l, math.MaxInt)
}

func markText(m record.Mark) string {
	switch m.Verdict {
	case record.Missing, record.Ambiguous:
		return m.Verdict
	case string(problem.SKIP): // it was given by hand
		return number(m.Score)
	}
	return m.Verdict + " " + number(m.Score)
}

const similarCaution = "These pairs are worth a look, and prove nothing: short problems and shared lessons make honest work alike too. No mark was changed."

func (p *Printer) similar(g *record.Grading) {
	if !g.WasCompared() {
		return
	}
	l, counting := noteList{Heading: "no two submissions are much alike"}, map[[2]string]string{}
	for _, e := range g.Results {
		counting[[2]string{e.Contestant, e.Problem}] = e.Submission
	}
	for _, pair := range g.Similar {
		l.Heading = "alike, and worth a look; this proves nothing, and changes no mark"
		names := pair.Contestants
		for i, name := range names {
			if other := pair.Submissions[i]; other != "" && other != counting[[2]string{name, pair.Problem}] {
				names[i] += " (in " + other + ")"
			}
		}
		l.add(true, fmt.Sprintf("%s: %s and %s, %s alike", pair.Problem, names[0], names[1], percent(pair.Similarity)))
	}
	p.noteList(l, maxNotes)
}

// percent rounds down, so that 100% means all.
func percent(share float64) string { return fmt.Sprintf("%.0f%%", math.Floor(share*100+1e-9)) }
