package convert

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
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

// Handout writes a problem's statement, samples, templates and public files at path: a zip if it ends so, or else a folder.
func Handout(ctx context.Context, task *runner.Task, path string) (*Result, error) {
	p := task.Problem
	if p.TimeIsGuessed {
		return nil, fmt.Errorf("%s does not state the time limit, which a handout shows; give --time-limit", p.ID)
	}
	// The secret cases are left out, so that nothing can make or name them.
	samples := slices.DeleteFunc(slices.Clone(p.Cases), func(c problem.Case) bool { return !c.Sample })
	h := &handout{conversion: newConversion(task.For(p.WithCases(samples)), p.ID, filepath.Clean(path))}
	h.IsHandout = true
	err := inPlaceOf(path, func(draft string) error {
		h.draft = draft
		return cmp.Or(h.fill(ctx), ctx.Err())
	})
	return &h.Result, err
}

func (h *handout) fill(ctx context.Context) error {
	if err := h.addStatement(); err != nil {
		return err
	}
	if err := h.addSamples(ctx); err != nil {
		return err
	}
	return cmp.Or(h.write("statement.md", problem.Text(h.page.String())), h.copyPublic(), h.writeTemplates())
}

func (h *handout) addStatement() error {
	text, err := h.readStatement()
	if err != nil {
		return err
	} else if text == "" {
		h.warn("there is no statement, so the handout has only the title, the limits and the samples")
	}
	figures := h.figuresFor(".", handoutFigures)
	if h.isTeX(text) {
		latex := figures.inLaTeX(statement.TeXWithoutNotes(text))
		err = h.write("statement.tex", problem.Text(latex))
		text = "The statement is in [statement.tex](statement.tex)."
	}
	parsed := statement.Parse(text)
	title := h.titleOf(parsed)
	if h.p.Letter != "" {
		title = h.p.Letter + ". " + title
	}
	h.page.WriteString(heading(title) + h.rules() + "\n" + parsed.Markdown(figures))
	return cmp.Or(err, figures.err)
}

// rules returns what a contestant must know besides the statement's text.
func (h *handout) rules() string {
	p := h.p
	text := fmt.Sprintf("- Time limit: %s s\n- Memory limit: %s MiB\n", seconds(p.Limits.Time), decimal(float64(p.Limits.Memory)/(1<<20)))
	if p.InputFile != "" {
		text += fmt.Sprintf("- Input file: `%s`\n", p.InputFile)
	}
	if p.OutputFile != "" {
		text += fmt.Sprintf("- Output file: `%s`\n", p.OutputFile)
	}
	if p.RequireFiles {
		text += "- These files are required, in place of the standard streams.\n"
	}
	if len(p.AllowedLanguages) > 0 {
		text += "- Languages: " + strings.Join(p.AllowedLanguages, ", ") + "\n"
	}
	return text
}

func (h *handout) addSamples(ctx context.Context) error {
	if len(h.p.Cases) == 0 {
		h.warn("there are no samples; mark a case with sample = true")
	}
	if h.p.Talks() {
		return h.addDialogues(ctx)
	}
	for _, c := range h.p.Cases {
		if h.isUnjudged(c) {
			h.warn("left out the sample %s, which has no answer", c.Name)
		}
	}
	samples, err := h.materialise(ctx, func(problem.Case) bool { return false })
	if err != nil {
		return err
	}
	for i, c := range samples {
		fmt.Fprintf(&h.page, "\n## Sample %d\n", i+1)
		name := fmt.Sprint("samples/", i+1)
		input, answer := c.Input, c.Answer
		if shown := h.shownFor(c, shownInputs); shown != nil {
			input = shown
		}
		if shown := h.shownFor(c, shownAnswers); shown != nil {
			answer = shown
		}
		if err := cmp.Or(h.addFile("Input", name+".in", input), h.addFile("Output", name+".ans", answer)); err != nil {
			return err
		}
	}
	return nil
}

// addDialogues leaves out the samples' inputs, which are the interactor's secret.
func (h *handout) addDialogues(ctx context.Context) error {
	for _, c := range h.p.Cases {
		dialogue := h.dialogueOf(ctx, c)
		if dialogue == "" {
			continue
		}
		h.Cases++
		fmt.Fprintf(&h.page, "\n## Sample %d\n", h.Cases)
		const label = "Your program reads the lines after `<`, and writes those after `>`"
		if err := h.addFile(label, fmt.Sprintf("samples/%d.interaction", h.Cases), problem.Text(dialogue)); err != nil {
			return err
		}
	}
	return nil
}

// addFile writes one file of a sample, if it has that, and quotes it in the statement.
func (h *handout) addFile(label, name string, data problem.Data) error {
	if data == nil {
		return nil
	}
	head, err := data.Head(maxQuoted + 1)
	if text := string(head); len(text) > maxQuoted || !utf8.ValidString(text) {
		fmt.Fprintf(&h.page, "\n%s: see [%s](%[2]s).\n", label, name)
	} else {
		fence := "```"
		for strings.Contains(text, fence) {
			fence += "`"
		}
		fmt.Fprintf(&h.page, "\n%s:\n\n%s\n%s\n%[2]s\n", label, fence, strings.TrimSuffix(text, "\n"))
	}
	return cmp.Or(err, h.write(name, data))
}
