package convert

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/cpjudge/judge/internal/statement"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// maxQuoted is the largest sample file that the statement shows as well.
const maxQuoted = 4096

// handout writes what contestants may have.
type handout struct {
	conversion
	page strings.Builder // statement.md
}

// Handout writes a problem's statement, samples, templates and public files at path, which is a zip or a folder.
func Handout(ctx context.Context, task *runner.Task, path string) (*Result, error) {
	p := task.Problem
	if p.TimeIsGuessed {
		return nil, fmt.Errorf("%s does not state the time limit, which a handout shows; give --time-limit", p.ID)
	}
	h := &handout{conversion: newConversion(task, p.ID, path)}
	h.IsHandout = true
	// The secret cases are left out, so that nothing can make or name them.
	isSecret := func(c problem.Case) bool { return !c.Sample }
	h.change(func(p *problem.Problem) { p.Cases = slices.DeleteFunc(p.Cases, isSecret) })
	return h.writeResult(ctx, h.fill)
}

func (h *handout) fill(ctx context.Context) {
	h.addStatement()
	h.warnIf(len(h.p.Cases) == 0, "there are no samples; mark a case with sample = true")
	if h.p.Talks() {
		h.addDialogues(ctx)
	} else {
		h.addSamples(ctx)
	}
	h.writeText("statement.md", h.page.String())
	h.copyPublic()
	h.writeTemplates()
}

func (h *handout) addStatement() {
	text, err := h.readStatement()
	h.check(err)
	h.warnIf(text == "", "there is no statement, so the handout has only the title, the limits and the samples")
	figures := h.figuresFor(".", handoutFigures)
	if h.isTeX(text) {
		h.writeText("statement.tex", figures.inLaTeX(statement.TeXWithoutNotes(text)))
		text = "The statement is in [statement.tex](statement.tex)."
	}
	parsed := statement.Parse(text)
	title := h.titleOf(parsed)
	if h.p.Letter != "" {
		title = h.p.Letter + ". " + title
	}
	h.page.WriteString(heading(title) + h.rules() + "\n" + parsed.Markdown(figures))
}

// rules returns what a contestant must know besides the statement's text.
func (h *handout) rules() string {
	p := h.p
	text := fmt.Sprintf("- Time limit: %s s\n", seconds(p.Limits.Time))
	text += fmt.Sprintf("- Memory limit: %s MiB\n", decimal(float64(p.Limits.Memory)/mebibyte))
	add := func(applies bool, rule string) {
		if applies {
			text += "- " + rule + "\n"
		}
	}
	add(p.InputFile != "", "Input file: `"+p.InputFile+"`")
	add(p.OutputFile != "", "Output file: `"+p.OutputFile+"`")
	add(p.RequireFiles, "These files are required, in place of the standard streams.")
	add(len(p.AllowedLanguages) > 0, "Languages: "+strings.Join(p.AllowedLanguages, ", "))
	return text
}

func (h *handout) addSamples(ctx context.Context) {
	for _, c := range h.p.Cases {
		h.warnIf(h.isUnjudged(c), "left out the sample %s, which has no answer", c.Name)
	}
	for i, c := range h.judged(h.madeCases(ctx)) {
		fmt.Fprintf(&h.page, "\n## Sample %d\n", i+1)
		name := fmt.Sprint("samples/", i+1)
		h.addFile("Input", name+".in", h.shownFor(c, shownInputs, c.Input))
		h.addFile("Output", name+".ans", h.shownFor(c, shownAnswers, c.Answer))
	}
}

// addDialogues leaves out the samples' inputs, which are the interactor's secret.
func (h *handout) addDialogues(ctx context.Context) {
	const label = "Your program reads the lines after `<`, and writes those after `>`"
	for _, c := range h.p.Cases {
		if dialogue := h.dialogueOf(ctx, c); dialogue != "" {
			h.Cases++
			fmt.Fprintf(&h.page, "\n## Sample %d\n", h.Cases)
			h.addFile(label, fmt.Sprintf("samples/%d.interaction", h.Cases), problem.Text(dialogue))
		}
	}
}

// addFile writes one file of a sample, if it has that, and quotes it in the statement.
func (h *handout) addFile(label, name string, data problem.Data) {
	if data == nil {
		return
	}
	head, err := data.Head(maxQuoted + 1)
	h.check(err)
	if text := string(head); len(text) > maxQuoted || !utf8.ValidString(text) {
		fmt.Fprintf(&h.page, "\n%s: see [%s](%[2]s).\n", label, name)
	} else {
		fence := "```"
		for strings.Contains(text, fence) {
			fence += "`"
		}
		fmt.Fprintf(&h.page, "\n%s:\n\n%s\n%s\n%[2]s\n", label, fence, strings.TrimSuffix(text, "\n"))
	}
	h.write(name, data)
}
