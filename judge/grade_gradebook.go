package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/judge/internal/gradebook"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/judge/internal/roster"
	"example.com/cpjudge/runner/files/text"
)

// rosterFlags are the flags that read the roster, and that give it back with marks.
type rosterFlags struct {
	roster, gradebook string
	gradebookColumns  []string

	class *roster.Roster // from --roster
}

func (f *rosterFlags) addRosterFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.roster, "roster", "", "a CSV `file` with the names and ids of the class")
	flags.StringVar(&f.gradebook, "gradebook", "", "write the roster with its marks to this `file`")
	flags.StringArrayVar(&f.gradebookColumns, "gradebook-column", nil, "the `name` of the total's column, or PROBLEM=NAME")
}

func (f *gradeFlags) readRoster() (err error) {
	switch {
	case f.gradebook == "" && f.gradebookColumns != nil:
		return errors.New("--gradebook-column works only with --gradebook FILE")
	case f.gradebook == "" && f.roster != "" && f.merge != nil:
		return errors.New("--merge needs --roster only for --gradebook FILE; the shards have their names already")
	case f.gradebook != "" && f.roster == "":
		return errors.New("--gradebook needs --roster FILE, the export that it fills in")
	case f.gradebook != "" && f.dryRun:
		return errors.New("--gradebook needs marks, and --dry-run judges nothing")
	case f.gradebook != "" && f.shard != "":
		return errors.New("--gradebook needs the whole class; give it and --roster to --merge, and not to --shard")
	case f.roster == "":
		return nil
	}
	text, _ := text.Encoding(f.encoding) // it is nil without the flag, which has been checked
	if f.class, err = roster.Open(disk.File(f.roster), text); err != nil {
		return fmt.Errorf("--roster %s: %w", f.roster, err)
	}
	return nil
}

// fillGradebook returns nil without the flag, or without a sheet. Before judging, it shows whether it will work.
func (f *rosterFlags) fillGradebook(sheet *record.Grading) (*gradebook.Book, error) {
	if f.gradebook == "" || sheet == nil {
		return nil, nil
	}
	book, err := gradebook.Fill(f.class, sheet, f.gradebookColumns)
	if err != nil {
		return nil, fmt.Errorf("--gradebook: %w", err)
	}
	return book, nil
}

// writeGradebook says what it wrote, too.
func (f *gradeFlags) writeGradebook(sheet *record.Grading) error {
	book, err := f.fillGradebook(sheet)
	if book == nil {
		return err
	}
	file := f.gradebookTarget()
	if err := file.writeWithReceipt(holding(string(book.Content))); err != nil {
		return err
	}
	whole, columns := book.Summary()
	f.out.Linef("")
	f.out.Linef("%s: %s", f.gradebook, whole)
	for _, line := range columns {
		f.out.Linef("  %s", line)
	}
	for _, warning := range book.Warnings() {
		f.out.Warnf("%s: %s", f.gradebook, report.Escape(warning))
	}
	return nil
}

func (f *rosterFlags) gradebookTarget() target {
	return target{"--gradebook", f.gradebook, report.Gradebook}
}
