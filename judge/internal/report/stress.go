package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// counterexampleLines is how much of a failing input is shown.
const counterexampleLines = 30

// Stress shows a stress test.
type Stress struct {
	*Printer
	Problem *problem.Problem
	Program *runner.Program
	Seed    uint64
	CanSave bool
	// Uncompared means that the reference is the same program, so that no output can be wrong.
	Uncompared bool
	Assumed    []string // the bounds that it lacks
	Saved      string   // the name of the case that was added, if any
	Again      string   // the command that repeats the test

	isShrinking bool
}

// Begin prints the heading of a search of some length.
func (v *Stress) Begin(limit time.Duration) {
	v.heading(v.Problem, v.Program)
	v.described(v.Problem, v.Assumed)
	v.Progressf("  searching…")
	v.Expect(limit)
}

func (p *Printer) notes(notes []string) {
	for _, note := range notes {
		for _, line := range Wrap("note: "+note, p.width) {
			p.Notef("%s", line)
		}
	}
}

// Progress shows how far the test has come.
func (v *Stress) Progress(now search.Progress) {
	switch {
	case now.Best != nil:
		if !v.isShrinking { // nothing tells how long that will take
			v.isShrinking = true
			v.Progressf("")
		}
		v.Countf("  %s found; shrinking: %s after %s",
			string(now.Best.Result.Verdict), Count(int(now.Best.Bytes), "byte"), Count(now.Tries, "attempt"))
	case now.Waiting != "":
		v.Countf("  %s passed; waiting for the %s on size %d…",
			Count(now.Rounds, "round"), string(now.Waiting), now.Size)
	default:
		v.Countf("  %s passed, sizes up to %d", Count(now.Rounds, "round"), now.Size)
	}
}

// End prints the failure, or that there is none. A fault is left to Fault.
func (v *Stress) End(report *search.Report) {
	f := report.Shrunk
	v.notes(report.Notes)
	elapsed := Styled(Duration(report.Elapsed))
	switch {
	case report.Fault != nil:
	case f == nil:
		parts := []Styled{
			v.tint(problem.AC, "no failure") + Styled(" in "+Count(report.Runs-report.LeftOut, "round")),
			Styled(Count(len(report.Inputs), "different input")),
			Styled(fmt.Sprintf("sizes up to %d", report.Size)), elapsed, Styled(fmt.Sprintf("seed %d", v.Seed)),
		}
		if v.Uncompared {
			parts = append(parts, v.bold("no output was compared"))
		}
		v.parts(parts)
	case f.Result.Verdict == problem.CE:
		v.paragraph("  ", strings.Join(ends(f.Result.Message, 30, 4), "\n"))
		v.Linef("%s", v.verdict(problem.CE))
	default:
		v.failure(f)
		v.unread(v.Problem)
		parts := []Styled{v.verdict(f.Result.Verdict) + Styled(fmt.Sprintf(" in round %d", report.Runs)), elapsed}
		v.parts(append(parts, v.outcomeOfShrinking(report)...))
		v.Linef("again: %s", Styled(v.Again))
	}
}

// outcomeOfShrinking says how much smaller a failing input became, and whether it was saved.
func (v *Stress) outcomeOfShrinking(report *search.Report) (parts []Styled) {
	f := report.Shrunk
	if f != report.Found && f.Bytes == report.Found.Bytes {
		parts = append(parts, "values lowered")
	} else if f != report.Found {
		parts = append(parts, Styled(fmt.Sprintf("shrunk from %d to %s", report.Found.Bytes, Count(int(f.Bytes), "byte"))))
	}
	saved, keeps := "saved as ", "it"
	if report.Sound != f {
		saved, keeps = "saved the generator's own input as ", "the generator's own input"
	}
	if v.Saved != "" {
		parts = append(parts, v.bold(saved+v.Saved))
	} else if v.CanSave {
		parts = append(parts, Styled("--save keeps "+keeps))
	}
	return parts
}

func (v *Stress) failure(f *search.Failure) {
	verdict, message := v.verdictColumn(f.Result.Verdict), f.Result.Message
	if !strings.Contains(message, "\n") && len(indent)+widthOf(message) <= v.width {
		v.Linef("  %s %s", verdict, message)
	} else {
		v.Linef("  %s", verdict)
		v.paragraph(indent, message)
	}
	v.evidence(v.Problem, f.Case, f.Result, v.Program.Function, counterexampleLines)
	if f.Generate != nil && v.Problem.Generator != nil {
		v.block("made by", []string{v.generator(f.Generate)})
	}
	shown := splitLines(f.Text())
	if args, _ := notation(v.Problem, f.Case); v.Program.Function && args != nil {
		shown = args
	}
	isCut := func(line string) bool { return widthOf(line) > v.width-len(indent)-labelWidth-1 }
	if len(shown) > counterexampleLines+1 || slices.ContainsFunc(shown, isCut) {
		v.Linef(indent+"%s", v.dim("--json gives the whole input"))
	}
	if f.Result.Verdict != problem.JE {
		v.likelyBugs(v.Program)
	}
}

func (v *Stress) generator(args []string) string {
	return Command(append([]string{v.Problem.Generator.Name}, args...)...)
}

// Fault returns a report's fault as an error that says how to repeat it.
func (v *Stress) Fault(report *search.Report) error {
	f := report.Fault
	lines := []string{fmt.Sprintf("round %d: the %s is at fault, not %s", report.Runs, f.Role, v.Program.Name)}
	if report.Inconclusive {
		lines[0] = fmt.Sprintf("this search cannot tell whether %s is right: it judged %s in %s",
			v.Program.Name, Count(len(report.Inputs), "different input"), Count(report.Runs, "round"))
	}
	if v.live {
		lines = append(lines, Wrap(f.Err.Error(), v.width-2)...)
	} else {
		lines = append(lines, f.Err.Error())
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
	case !errors.As(f.Err, new(*runner.GeneratorError)): // which names the call itself
		lines = append(lines, "the generator was called as "+v.generator(f.Generate))
	}
	for _, line := range shown {
		lines = append(lines, "  "+string(fit(line, v.width-4)))
	}
	return endsInCommand(strings.Join(append(lines, "again: "+v.Again), "\n"))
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
	Stage    string          `json:"stage,omitempty"`
	Again    string          `json:"again,omitempty"`
}

type stressFault struct {
	Role     search.Role `json:"role"`
	Message  string      `json:"message"`
	Generate []string    `json:"generate"`
	Input    string      `json:"input"`
}

type stressGuess struct {
	InputFormat string   `json:"input_format"`
	Constraints []string `json:"constraints"`
}

// Document returns the report for [JSON].
func (v *Stress) Document(r *runner.Runner, report *search.Report) any {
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
		Unread     []string       `json:"unread,omitempty"`
	}{
		Header: record.HeaderOf(r), Problem: v.Problem.ID, Submission: v.Program.Name, Seed: v.Seed,
		Runs: report.Runs, LeftOut: report.LeftOut, Different: len(report.Inputs), Size: report.Size,
		Search: record.Milliseconds(report.Elapsed), Notes: report.Notes, Assumed: v.Assumed,
	}
	document.Failure, document.Fault = v.endOf(report)
	if p := v.Problem; p.Inferred != nil {
		document.Unread = p.Inferred.Unread
		if !p.Inferred.HasStatement {
			document.Guess = &stressGuess{p.InputFormat, p.Constraints}
		}
	}
	return document
}

// endOf returns what ended a search, if anything did.
func (v *Stress) endOf(report *search.Report) (failure *stressFailure, fault *stressFault) {
	if f := report.Shrunk; f != nil {
		failure = &stressFailure{
			Input: f.Text(), Answer: f.Printed, Output: f.Result.Output, Verdict: f.Result.Verdict, Message: f.Result.Message,
			Generate: f.Generate, Stderr: f.Result.Usage.Stderr, Dialogue: f.Result.Dialogue, Saved: v.Saved,
		}
	}
	if f := report.Fault; f != nil {
		fault = &stressFault{f.Role, f.Err.Error(), f.Generate, f.Input}
	}
	return failure, fault
}
