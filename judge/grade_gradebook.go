package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/judge/internal/gradebook"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/judge/internal/roster"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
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
	flags.StringArrayVar(&f.gradebookColumns, "gradebook-column", nil, "the total's `heading`, or PROBLEM=HEADING")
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
	if err := file.write(holding(string(book.Content))); err != nil {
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
	return file.receipt().write(holding(receiptFor(sha256.Sum256(book.Content))))
}

func (f *rosterFlags) gradebookTarget() target {
	return target{"--gradebook", f.gradebook, report.Gradebook}
}

// receipt is a hidden file beside a gradebook. The gradebook itself has no room for a sign that it is the judge's.
func (t target) receipt() target {
	if t.path == "" || t.isStream() {
		return target{}
	}
	dir, name := filepath.Split(placeOf(t.path))
	return target{t.flag, filepath.Join(dir, "."+name+".judge"), report.Receipt}
}

func receiptFor(sum problem.Digest) string { return fmt.Sprintf("%s %x\n", report.ReceiptStart, sum) }

// checkReceipt refuses a gradebook that is not as the judge left it.
func (t target) checkReceipt() error {
	sum, size, err := disk.File(t.path).Digest()
	if err != nil || size == 0 {
		return err
	}
	kept, _ := disk.File(t.receipt().path).Head(report.KindHead) // it may be missing
	if string(kept) != receiptFor(sum) {
		return errors.New("it is not a gradebook as the judge left it, and would be lost; " +
			"name another file, or remove it first")
	}
	return nil
}

func holding(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}
