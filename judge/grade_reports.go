package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/judge/internal/grade"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/judge/internal/similar"
	"example.com/cpjudge/runner/problem"
)

// gradeReports are the flags that say what to make of the results.
type gradeReports struct {
	csv, html, feedback, since  string
	csvGroups, secrets, similar bool
	starterFiles                []string

	earlier *record.Grading // from --since
	starter []string        // the texts of starterFiles
}

func (f *gradeReports) reportFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.csv, "csv", "", "write the scoreboard to this `file`")
	flags.BoolVar(&f.csvGroups, "csv-groups", false, "give the CSV a column for each group")
	flags.StringVar(&f.html, "html", "", "write a page with every result to this `file`")
	flags.StringVar(&f.feedback, "feedback", "", "write a page for each contestant into this `folder`")
	flags.BoolVar(&f.secrets, "secrets", false, "put secret cases' data on the pages too")
	flags.StringVar(&f.since, "since", "", "list the marks that differ from this JSON `file`")
	flags.BoolVar(&f.similar, "similar", false, "list the pairs of submissions that are alike")
	flags.StringArrayVar(&f.starterFiles, "starter", nil, "a `file` of given code, which --similar ignores")
}

// readInputs comes before judging, so that a slip costs no wait.
func (f *gradeReports) readInputs() (err error) {
	switch {
	case f.csvGroups && f.csv == "":
		return errors.New("--csv-groups works only with --csv FILE")
	case f.starterFiles != nil && !f.similar:
		return errors.New("--starter works only with --similar")
	}
	for _, name := range f.starterFiles {
		const longest = 8 << 20
		text, err := disk.File(name).Normalised().Head(longest)
		if err != nil {
			return fmt.Errorf("--starter: %w", err)
		}
		f.starter = append(f.starter, string(text))
	}
	if f.since != "" {
		if f.earlier, err = grade.ReadEarlier(f.since); err != nil {
			return fmt.Errorf("--since %s: %w", f.since, err)
		}
	}
	return nil
}

func (f *gradeReports) csvTarget() target  { return target{"--csv", f.csv, report.Spreadsheet} }
func (f *gradeReports) htmlTarget() target { return target{"--html", f.html, report.ClassPage} }

func (f *gradeReports) pageTarget(contestant string) target {
	return target{"--feedback", filepath.Join(f.feedback, report.FeedbackFile(contestant)), report.FeedbackPage}
}

// checkTargets covers the students' pages too once there is a sheet, which names them.
func (f *gradeFlags) checkTargets(sheet *record.Grading) error {
	if _, err := f.fillGradebook(sheet); err != nil {
		return err
	}
	targets := []target{
		f.csvTarget(), f.csvTarget().receipt(), f.htmlTarget(), f.gradebookTarget(), f.gradebookTarget().receipt(),
	}
	if sheet != nil && f.feedback != "" {
		if err := os.MkdirAll(f.feedback, 0o777); err != nil {
			return fmt.Errorf("--feedback: %w", err)
		}
		for _, c := range sheet.Contestants {
			targets = append(targets, f.pageTarget(c.Name))
		}
	}
	if f.dryRun && f.decisions != "" {
		return checkTargets(f.inputs(), append(targets, f.decisionsTarget())...)
	}
	return checkTargets(append(f.inputs(), f.decisions), targets...)
}

// inputs are the files that flags name, and that are only read.
func (f *gradeFlags) inputs() []string {
	return slices.Concat([]string{f.roster, f.since}, f.starterFiles, f.merge)
}

// publish makes every report. One that cannot be written costs no other.
func (f *gradeFlags) publish(sheet *record.Grading) error {
	if f.similar && len(sheet.Tries()) == 0 {
		f.out.Warnf("--similar has no sources to compare; outputs have none, and nor have the shards of an earlier version")
	} else if f.similar {
		sheet.Similar = similar.Pairs(sheet, f.starter)
	}
	if f.earlier != nil {
		sheet.Changes = grade.Changes(f.earlier, sheet)
	}
	lost := errors.Join(
		f.csvTarget().writeWithReceipt(func(w io.Writer) error { return report.CSV(w, sheet, f.csvGroups) }),
		f.htmlTarget().write(func(w io.Writer) error { return report.HTML(w, sheet, f.secrets) }),
		f.writeFeedback(sheet),
	)
	f.out.Scoreboard(sheet)
	for _, task := range sheet.Problems {
		f.out.Disputed(task.ID, task.Disputed)
	}
	hasFailed := func(r record.Graded) bool { return r.Verdict != problem.AC && r.ByHand == "" }
	if f.html+f.feedback == "" && slices.ContainsFunc(sheet.Results, hasFailed) {
		f.out.Linef("--html FILE shows why each submission failed")
	}
	lost = errors.Join(lost, f.writeGradebook(sheet))
	if lost != nil {
		lost = fmt.Errorf("%w\nthe results are kept, so running again with another path is quick", lost)
	}
	return cmp.Or(lost, f.conclude(sheet))
}

func (f *gradeReports) writeFeedback(sheet *record.Grading) error {
	if f.feedback == "" {
		return nil
	}
	return report.Feedback(sheet, f.secrets, func(contestant string, page func(io.Writer) error) error {
		return f.pageTarget(contestant).write(page)
	})
}

func (f *gradeFlags) conclude(sheet *record.Grading) error {
	faults := sheet.Faults()
	f.out.Faults(faults)
	if err := f.printJSON(sheet); err != nil || len(faults) == 0 {
		return err
	}
	return broken
}
