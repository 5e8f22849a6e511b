package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// Summary is a problem as list and show describe it.
type Summary struct {
	ID        string          `json:"id"`
	Letter    string          `json:"letter,omitempty"`
	Title     string          `json:"title"`
	Format    problem.Format  `json:"format"`
	Scoring   problem.Scoring `json:"scoring"`
	TimeLimit float64         `json:"time_limit_ms"` // 0 if it is to be derived
	MemoryKiB int64           `json:"memory_limit_kib"`
	Function  string          `json:"function,omitempty"`
	CaseCount int             `json:"case_count"`
	Cases     []CaseSummary   `json:"cases,omitempty"`
	Statement string          `json:"statement,omitempty"`
}

// CaseSummary is a case without its data.
type CaseSummary struct {
	Name      string   `json:"name"`
	Sample    bool     `json:"sample"`
	Group     string   `json:"group,omitempty"`
	AlsoIn    []string `json:"also_in,omitempty"`
	Generate  []string `json:"generate,omitempty"`
	Generator string   `json:"generator,omitempty"` // its name, unless it is the problem's own
	Dialogue  string   `json:"dialogue,omitempty"`  // of an interactive sample
}

// Shown is a case, a walk-through or a template as a JSON document.
type Shown struct {
	record.Header
	Problem     string `json:"problem"`
	Case        string `json:"case,omitempty"`
	Input       string `json:"input,omitempty"`
	Answer      string `json:"answer,omitempty"`
	Dialogue    string `json:"dialogue,omitempty"`
	Explanation string `json:"explanation,omitempty"`
	Template    string `json:"template,omitempty"`
}

// SummaryOf describes a problem, and its cases if asked.
func SummaryOf(p *problem.Problem, cases bool) Summary {
	s := Summary{
		ID: p.ID, Letter: p.Letter, Title: p.Title, Format: p.Format, Scoring: p.Scoring,
		TimeLimit: record.Milliseconds(p.Limits.Time), MemoryKiB: p.Limits.Memory >> 10, CaseCount: len(p.Cases),
	}
	if p.Function != nil {
		s.Function = p.Function.String()
	}
	if cases {
		s.Cases = lists.Map(p.Cases, caseSummaryOf)
	}
	return s
}

func caseSummaryOf(c problem.Case) CaseSummary {
	return CaseSummary{Name: c.Name, Sample: c.Sample, Group: c.Group, AlsoIn: c.AlsoIn, Generate: c.Generate, Generator: c.GeneratorName}
}

// CatalogueOf returns the JSON document for some problems.
func CatalogueOf(problems ...Summary) any {
	return struct {
		record.Header
		Problems []Summary `json:"problems"`
	}{record.Header{Schema: record.Schema}, append([]Summary{}, problems...)}
}

func (s Summary) limits() string {
	if s.TimeLimit == 0 {
		return fmt.Sprintf("derived time limit, %d MiB", s.MemoryKiB>>10)
	}
	return limitsText(time.Duration(s.TimeLimit*float64(time.Millisecond)), s.MemoryKiB<<10)
}

// lettered puts a problem's letter, if it has one, before its id.
func lettered(letter, id string) string { return strings.TrimSpace(letter + " " + id) }

// Problems prints a line for each problem.
func (p *Printer) Problems(problems []Summary) {
	name := func(s Summary) string { return lettered(s.Letter, s.ID) }
	names, limits := widest(problems, name), widest(problems, Summary.limits)
	for _, s := range problems {
		p.Linef("%s  %s  %10s  %s  %s", p.bold(string(column(name(s), names))), column(string(s.Scoring), 9),
			Count(s.CaseCount, "case"), column(s.limits(), limits), s.Title)
	}
}

// Cases prints a line for each case, numbered as in verify's grid.
func (p *Printer) Cases(of *problem.Problem) {
	width := widest(of.Cases, caseName)
	for i, c := range of.Cases {
		var notes []string
		if c.Sample {
			notes = append(notes, "sample")
		}
		if c.Group != "" {
			notes = append(notes, "group "+strings.Join(c.Groups(), " "))
		}
		if c.Input == nil {
			notes = append(notes, generation(c))
		}
		p.Linef("%4d  %s  %s", i+1, column(c.Name, width), strings.Join(notes, ", "))
	}
}

func caseName(c problem.Case) string { return c.Name }

// generation says how a case's input is made.
func generation(c problem.Case) string {
	words := []string{"generated"}
	if c.GeneratorName != "" {
		words = append(words, "by", c.GeneratorName)
	}
	return strings.Join(append(words, c.Generate...), " ")
}

// NoDialogue stands in for the dialogue of an interactive sample that has none.
const NoDialogue = "(none is stored, and none could be recorded; give the case a dialogue key)"

// Statement prints what a contestant needs to solve a problem.
func (p *Printer) Statement(of *problem.Problem, s Summary) {
	p.parts([]Styled{p.bold(s.ID), Styled(Escape(string(s.Scoring))), Styled(s.limits()), Styled(Count(s.CaseCount, "case"))})
	if s.Function != "" {
		p.Linef("function %s", s.Function)
	}
	if text := cmp.Or(s.Statement, s.Title); text != s.ID { // the heading has said that
		p.Linef("")
		p.Text(text)
	}
	for i, c := range of.Cases {
		if c.Sample && of.Talks() {
			p.Linef("\n%s", p.bold(c.Name))
			p.block("dialogue", start(problem.Text(cmp.Or(s.Cases[i].Dialogue, NoDialogue)), 40))
		} else if c.Sample && c.Input != nil {
			p.Linef("\n%s", p.bold(c.Name))
			p.block("input", start(c.Input.Normalised(), 20))
			if c.Answer != nil {
				p.block("answer", start(c.Answer.Normalised(), 20))
			}
		}
	}
}

// Case prints a resolved case whole.
func (p *Printer) Case(of *problem.Problem, c problem.Case) error {
	if args, _ := notation(of, c); args != nil && len(strings.Join(args, "")) < 2000 {
		p.Linef("%s", p.bold("args"))
		p.Text(strings.Join(args, "\n"))
	}
	for i, data := range []problem.Data{c.Input, c.Answer} {
		if data == nil {
			continue
		}
		p.Linef("%s", p.bold([]string{"input", "answer"}[i]))
		if err := p.stream(data); err != nil {
			return err
		}
	}
	return nil
}

// Data prints an input or an answer alone. Only a terminal gets it escaped.
func (p *Printer) Data(data problem.Data) error {
	if file, ok := p.out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return p.stream(data)
	}
	p.EndProgress()
	return data.CopyTo(p.out)
}

func (p *Printer) stream(data problem.Data) error {
	r, err := data()
	if err != nil {
		return err
	}
	defer r.Close()
	in, out := bufio.NewReader(r), bufio.NewWriter(p.out)
	for err == nil {
		var line string
		if line, err = in.ReadString('\n'); line != "" {
			fmt.Fprintln(out, Escape(strings.TrimSuffix(line, "\n")))
		}
	}
	if err != io.EOF {
		return err
	}
	return out.Flush()
}
