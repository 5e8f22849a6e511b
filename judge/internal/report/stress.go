package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/stress"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// counterexampleLines is how much of a failing input is shown.
const counterexampleLines = 30

// Stress shows a stress test.
type Stress struct {
	Problem *problem.Problem
	Program *runner.Program
	Seed    uint64
	CanSave bool
	Guessed bool // the problem's description is the judge's guess
	// Uncompared means that the reference is the same program, so that no output can be wrong.
	Uncompared bool
	Assumed    []string // the bounds that it lacks
	Saved      string   // the name of the case that was added, if any
	Again      string   // the command that repeats the test

	p *Printer
}

// Begin prints the heading.
func (v *Stress) Begin(p *Printer) {
	v.p = p
	p.heading(v.Problem, v.Program)
	if v.Guessed {
		p.Notef("guessed from the samples; to correct it, edit these flags and add them:")
		p.flags(append([]string{Command("--input-format", v.Problem.InputFormat)}, whereFlags(v.Problem.Constraints)...))
	} else {
		p.assumed(v.Assumed)
	}
	p.Progressf("  searching…")
}

func (p *Printer) notes(notes []string) {
	for _, note := range notes {
		for _, line := range wrap("note: "+note, p.width) {
			p.Notef("%s", line)
		}
	}
}

// assumed notes the bounds that the generator takes where a description has none.
func (p *Printer) assumed(constraints []string) {
	if constraints != nil {
		p.Notef("some values have no bounds, so these are assumed:")
		p.flags(whereFlags(constraints))
	}
}

func whereFlags(constraints []string) (flags []string) {
	for _, constraint := range constraints {
		flags = append(flags, Command("--where", constraint))
	}
	return flags
}

// flags notes them on lines that a shell joins.
func (p *Printer) flags(flags []string) {
	line := " "
	for _, flag := range flags {
		if line != " " && widthOf(line+flag)+3 > p.width {
			p.Notef("%s \\", Styled(line))
			line = " "
		}
		line += " " + flag
	}
	p.Notef("%s", Styled(line))
}

// Progress shows how far the test has come.
func (v *Stress) Progress(now stress.Progress) {
	switch {
	case now.Best != nil:
		v.p.Countf("  %s found; shrinking: %s after %s", string(now.Best.Result.Verdict), Count(len(now.Best.Input), "byte"), Count(now.Tries, "attempt"))
	case now.Waiting != "":
		v.p.Countf("  %s passed; waiting for the %s on size %d…", Count(now.Rounds, "round"), now.Waiting, now.Size)
	default:
		v.p.Countf("  %s passed, sizes up to %d", Count(now.Rounds, "round"), now.Size)
	}
}

// End prints the failure, or that there is none. A fault is left to Blame.
func (v *Stress) End(report *stress.Report) {
	p, f := v.p, report.Shrunk
	p.notes(report.Notes)
	elapsed := Styled(Duration(report.Elapsed))
	switch {
	case report.Fault != nil:
	case f == nil:
		parts := []Styled{
			p.tint(problem.AC, "no failure") + Styled(" in "+Count(report.Runs-report.LeftOut, "round")),
			Styled(Count(report.Different, "different input")),
			Styled(fmt.Sprintf("sizes up to %d", report.Size)), elapsed, Styled(fmt.Sprintf("seed %d", v.Seed)),
		}
		if v.Uncompared {
			parts = append(parts, p.bold("no output was compared"))
		}
		p.parts(parts)
	case f.Result.Verdict == problem.CE:
		p.paragraph("  ", strings.Join(ends(f.Result.Message, 30, 4), "\n"))
		p.Linef("%s", p.verdict(problem.CE))
	default:
		v.failure(f)
		parts := []Styled{p.verdict(f.Result.Verdict) + Styled(fmt.Sprintf(" in round %d", report.Runs)), elapsed}
		if f != report.Found && len(f.Input) == len(report.Found.Input) {
			parts = append(parts, "values lowered")
		} else if f != report.Found {
			parts = append(parts, Styled(fmt.Sprintf("shrunk from %d to %s", len(report.Found.Input), Count(len(f.Input), "byte"))))
		}
		if v.Saved != "" && report.Sound != f {
			parts = append(parts, p.bold("saved the generator's own input as "+v.Saved))
		} else if v.Saved != "" {
			parts = append(parts, p.bold("saved as "+v.Saved))
		} else if v.CanSave && report.Sound != f {
			parts = append(parts, "--save keeps the generator's own input")
		} else if v.CanSave {
			parts = append(parts, "--save keeps it")
		}
		p.parts(parts)
		p.Linef("again: %s", Styled(v.Again))
	}
}

func (v *Stress) failure(f *stress.Failure) {
	p := v.p
	if line := Styled("  ") + p.verdictColumn(f.Result.Verdict); !strings.Contains(f.Result.Message, "\n") && len(indent)+widthOf(f.Result.Message) <= p.width {
		p.Linef("%s %s", line, f.Result.Message)
	} else {
		p.Linef("%s", line)
		p.paragraph(indent, f.Result.Message)
	}
	p.evidence(v.Problem, f.Case(), f.Result, v.Program.Function, counterexampleLines)
	if f.Generate != nil && v.Problem.Generator != nil {
		p.block("made by", []string{v.generator(f.Generate)})
	}
	shown := splitLines(f.Input)
	if args, _ := notation(v.Problem, f.Case()); v.Program.Function && args != nil {
		shown = args
	}
	if len(shown) > counterexampleLines+1 || slices.ContainsFunc(shown, func(line string) bool { return widthOf(line) > p.width-len(indent)-labelWidth-1 }) {
		p.Linef(indent+"%s", p.dim("--json gives the whole input"))
	}
}

func (v *Stress) generator(args []string) string {
	return Command(append([]string{v.Problem.Generator.Name}, args...)...)
}

// Blame returns a report's fault as an error that says how to repeat it.
func (v *Stress) Blame(report *stress.Report) error {
	f := report.Fault
	lines := []string{fmt.Sprintf("round %d: the %s is at fault, not %s", report.Runs, f.Role, v.Program.Name)}
	if report.Inconclusive {
		lines[0] = fmt.Sprintf("this search cannot tell whether %s is right: it judged %s in %s",
			v.Program.Name, Count(report.Different, "different input"), Count(report.Runs, "round"))
	}
	if v.p.live {
		lines = append(lines, wrap(f.Message, v.p.width-2)...)
	} else {
		lines = append(lines, f.Message)
	}
	shown, _ := notation(v.Problem, problem.Case{Input: problem.Text(f.Input)})
	switch {
	case (v.Problem.Generator == nil || f.Generate == nil) && f.Input == "":
	case v.Problem.Generator == nil && v.Problem.Function != nil:
		lines = append(lines, "on the arguments:")
	case v.Problem.Generator == nil:
		lines = append(lines, "on the input:")
		shown = start(problem.Text(f.Input), excerptLines)
	case f.Input != "":
		lines = append(lines, "on the input from "+v.generator(f.Generate)+":")
		shown = start(problem.Text(f.Input), excerptLines)
	case !strings.Contains(f.Message, strings.Join(f.Generate, " ")):
		lines = append(lines, "the generator was called as "+v.generator(f.Generate))
	}
	for _, line := range shown {
		lines = append(lines, "  "+string(fit(line, v.p.width-4)))
	}
	return errors.New(strings.Join(append(lines, "again: "+v.Again), "\n"))
}

type stressFailure struct {
	Input    string          `json:"input"`
	Answer   string          `json:"answer"`
	Output   string          `json:"output"`
	Verdict  problem.Verdict `json:"verdict"`
	Message  string          `json:"message"`
	Generate []string        `json:"generate,omitempty"`
	Stderr   string          `json:"stderr,omitempty"`
	Dialogue string          `json:"dialogue,omitempty"`
	Saved    string          `json:"saved,omitempty"`
}

type stressFault struct {
	Role     string   `json:"role"`
	Message  string   `json:"message"`
	Generate []string `json:"generate"`
	Input    string   `json:"input"`
}

type stressGuess struct {
	InputFormat string   `json:"input_format"`
	Constraints []string `json:"constraints"`
}

// Document returns the report for [JSON].
func (v *Stress) Document(r *runner.Runner, report *stress.Report) any {
	document := struct {
		record.Header
		Problem    string         `json:"problem"`
		Submission string         `json:"submission"`
		Seed       uint64         `json:"seed"`
		Runs       int            `json:"runs"`
		LeftOut    int            `json:"left_out"`
		Different  int            `json:"different_inputs"`
		Size       int            `json:"size"`
		Search     float64        `json:"search_ms"`
		Failure    *stressFailure `json:"failure"`
		Fault      *stressFault   `json:"fault,omitempty"`
		Notes      []string       `json:"notes,omitempty"`
		Guess      *stressGuess   `json:"guess,omitempty"`
		Assumed    []string       `json:"assumed,omitempty"`
	}{
		Header: record.HeaderOf(r), Problem: v.Problem.ID, Submission: v.Program.Name, Seed: v.Seed, Runs: report.Runs, Size: report.Size,
		Search: record.Milliseconds(report.Elapsed), Fault: (*stressFault)(report.Fault), Notes: report.Notes,
		LeftOut: report.LeftOut, Different: report.Different, Assumed: v.Assumed,
	}
	if v.Guessed {
		document.Guess = &stressGuess{v.Problem.InputFormat, v.Problem.Constraints}
	}
	if f := report.Shrunk; f != nil {
		document.Failure = &stressFailure{f.Input, f.Answer, f.Result.Output, f.Result.Verdict, f.Result.Message, f.Generate, f.Result.Usage.Stderr, f.Result.Dialogue, v.Saved}
	}
	return document
}
