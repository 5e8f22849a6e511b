package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/grade"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/verify"
	"example.com/cpjudge/runner/problem"
)

const (
	// maxNotes bounds each list under the scoreboard, so that it stays in sight.
	maxNotes = 20
	// logEvery is how often progress is logged where it cannot be redrawn.
	logEvery = 30 * time.Second
)

// GradingProgress returns the function that shows a batch's progress.
func (p *Printer) GradingProgress() func(grade.Progress) {
	logged := time.Now()
	return func(now grade.Progress) {
		line := fmt.Sprintf("%s %d/%d", now.Stage, now.Done, now.Total)
		if now.Done == 0 {
			p.Progressf("%s", line)
		}
		p.Countf("%s", line)
		p.Advance(now.Done, now.Total)
		if now.Left > 0 {
			p.Expect(now.Left)
			line += fmt.Sprintf(" · about %v left", now.Left.Truncate(time.Second)+time.Second)
		}
		if !p.live && time.Since(logged) > logEvery {
			logged = time.Now()
			p.Notef("%s", line)
		}
	}
}

// GradingHeading says what is graded, on which problems, and under which sandbox.
func (p *Printer) GradingHeading(g *record.Grading, problems ...*problem.Problem) {
	parts := []Styled{p.bold(g.Folder), Styled(Count(len(g.Contestants), "contestant")), Styled(Count(len(g.Problems), "problem"))}
	parts = append(parts, lists.Unique(slices.Concat(lists.Map(problems, setNote)...))...)
	if g.Layout != "" {
		parts = append(parts, Styled("layout: "+Escape(g.Layout)))
	}
	if g.Shard != "" {
		parts = append(parts, Styled("shard "+g.Shard))
	}
	if g.Sandbox != "" {
		parts = append(parts, Styled("sandbox: "+g.Sandbox))
	}
	p.parts(parts)
	if lacks := g.SandboxLacks(); lacks != "" {
		p.note(fmt.Sprintf("warning: the sandbox is %s, not namespaces: %s; see judge doctor", g.Sandbox, lacks))
	}
}

// note prints a message on stderr, wrapped on a terminal.
func (p *Printer) note(text string) {
	(&Printer{out: p.err, err: p.err, width: p.width, live: p.live}).paragraph("", text)
}

// Scoreboard prints the standings, and what needs the coach's attention.
func (p *Printer) Scoreboard(g *record.Grading) {
	rows := rowsOf(g)
	ranks, names := boardColumn{right: true, cells: []Styled{"rank"}}, boardColumn{cells: []Styled{"contestant"}}
	totals, sizes := boardColumn{right: true, cells: []Styled{"total"}}, boardColumn{right: true, cells: []Styled{"bytes"}}
	problems := make([]boardColumn, len(g.Problems))
	for i, t := range g.Problems {
		problems[i].add(fit(t.Heading(), p.width/4))
	}
	for _, r := range rows {
		ranks.add(Styled(strconv.Itoa(r.Rank)))
		names.add(fit(r.Name, p.width/2-5))
		totals.add(p.bold(r.Sum()))
		if sizes.add(""); r.Bytes > 0 {
			sizes.cells[len(sizes.cells)-1] = Styled(strconv.Itoa(r.Bytes))
		}
		for i, c := range r.Cells {
			problems[i].add(p.verdict(problem.Verdict(c.Word())) + Styled(strings.TrimRight(" "+c.Figure(), " ")))
		}
	}
	// A cell's Latin letters after the name also keep a right-to-left name from drawing numbers into itself.
	last := []boardColumn{totals}
	if g.HasGolf() {
		last = append(last, sizes)
	}
	p.boardWithin(p.width, []boardColumn{ranks, names}, problems, last)
	if g.HasOptimisation() {
		p.paragraph("", "an optimisation problem adds to the total from 0 to 100, by how near the score is to the best; a failed case makes that 0")
	}
	p.attention(g, maxNotes)
	p.changes(g)
	p.similar(g)
	p.Linef("")
	p.parts(append([]Styled{
		Styled(Count(len(g.Results), "submission") + " judged"),
		Styled(fmt.Sprintf("%s run, %d reused", Count(g.CasesRun, "case"), g.CasesReused)),
	}, lackingOf(g)...))
}

// boardColumn is a heading and the cells below it.
type boardColumn struct {
	cells []Styled
	right bool
}

func (c *boardColumn) add(cell Styled) { c.cells = append(c.cells, cell) }

// addRow adds a cell of plain text to each column.
func (p *Printer) addRow(columns []boardColumn, cells ...string) {
	for i, cell := range cells {
		columns[i].add(fit(cell, p.width/3))
	}
}

func (c boardColumn) width() (width int) {
	for _, cell := range c.cells {
		width = max(width, visibleWidth(cell))
	}
	return width
}

// boardWithin prints as many tables as the middle columns need, each between the first and last columns.
func (p *Printer) boardWithin(width int, first, middle, last []boardColumn) {
	const gap = 2
	room := width + gap
	for _, c := range slices.Concat(first, last) {
		room -= c.width() + gap
	}
	for len(middle) > 0 {
		n, used := 1, middle[0].width()+gap
		for ; n < len(middle) && used+middle[n].width()+gap <= room; n++ {
			used += middle[n].width() + gap
		}
		lines := make([]Styled, len(first[0].cells))
		for _, c := range slices.Concat(first, middle[:n], last) {
			widest := c.width()
			for i, cell := range c.cells {
				padding := Styled(strings.Repeat(" ", widest-visibleWidth(cell)))
				if c.right {
					cell, padding = padding+cell, ""
				}
				lines[i] += cell + padding + Styled(strings.Repeat(" ", gap))
			}
		}
		p.Linef("")
		for _, line := range lines {
			p.Linef("%s", line)
		}
		middle = middle[n:]
	}
}

// Matches prints what a dry run found.
func (p *Printer) Matches(g *record.Grading) {
	width := widest(g.Problems, func(t record.Problem) string { return t.ID })
	p.Linef("")
	for _, r := range rowsOf(g) {
		p.Linef("%s", p.bold(r.Name))
		for _, c := range r.Cells {
			found := p.dim(c.Word())
			if len(c.Match.Files) > 0 && !c.Ambiguous {
				found = Styled(Escape(strings.Join(c.Match.Files, ", ")))
			}
			if c.Match.Untried {
				found = p.dim("to be tried: ") + found
			}
			p.Linef("  %s  %s", column(c.Column.ID, width), found)
		}
	}
	p.attention(g, math.MaxInt)
	p.Linef("")
	p.parts(append([]Styled{Styled(Count(len(g.Matched), "submission") + " to judge")}, lackingOf(g)...))
}

// lackingOf counts the cells that have no result.
func lackingOf(g *record.Grading) []Styled {
	counts := []Styled{Styled(fmt.Sprintf("%d missing", len(g.Missing)))}
	if len(g.Ambiguous) > 0 {
		counts = append(counts, Styled(fmt.Sprintf("%d ambiguous, so the ranks are not final", len(g.Ambiguous))))
	}
	return counts
}

// Faults explains each JE on stderr.
func (p *Printer) Faults(faults []record.Fault) {
	for _, f := range faults[:min(len(faults), maxNotes)] {
		where := f.Problem
		if n := len(f.Submissions); n == 1 {
			where += ", for " + f.Submissions[0]
		} else if n > 1 {
			where += fmt.Sprintf(", for %s and %d more", f.Submissions[0], n-1)
		}
		p.note(fmt.Sprintf("JE in %s: %s", Escape(where), f.Message))
	}
	if len(faults) > maxNotes {
		p.Notef("… and %d more; --json lists them all", len(faults)-maxNotes)
	}
	if len(faults) > 0 {
		p.note("JE is no contestant's fault, so the ranks are not final; mend it and run again")
	}
}

// Disputed warns of the cases, if there are any, whose stored answer the reference fails.
func (p *Printer) Disputed(id string, cases []string) {
	if len(cases) > 0 {
		p.Warnf("%s", disputedText(id, cases))
	}
}

func disputedText(id string, cases []string) string {
	return fmt.Sprintf("the reference of %s also fails %s, so the stored answer may be wrong", id, verify.Some(cases))
}
