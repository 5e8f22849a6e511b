package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/judge/internal/report"
)

// target is a file that a flag asks for. With no path, the flag was not given.
type target struct {
	flag, path string
	kind       report.Kind
}

// checkTargets comes before anything is judged. inputs are the files that other flags name, which no report may replace.
func checkTargets(inputs []string, targets ...target) error {
	taken := map[string]string{}
	for _, input := range inputs {
		if input != "" {
			taken[disk.PlaceOf(input)] = "this command reads it"
		}
	}
	for _, t := range targets {
		if t.path == "" || t.isStream() {
			continue
		}
		place := disk.PlaceOf(t.path)
		if why := taken[place]; why != "" {
			return t.refusal(errors.New(why + "; name another file"))
		}
		taken[place] = t.flag + " writes it too"
		if err := cmp.Or(t.mayReplace(), unix.Access(filepath.Dir(place), unix.W_OK)); err != nil {
			return t.refusal(err)
		}
	}
	return nil
}

// write is how every file that a flag names is written. It replaces only the judge's own earlier file of that kind.
func (t target) write(content func(io.Writer) error) error {
	switch {
	case t.path == "":
		return nil
	case t.isStdout():
		return t.refusal(content(os.Stdout))
	case t.isStream():
		file, err := os.OpenFile(t.path, os.O_WRONLY, 0)
		if err != nil {
			return t.refusal(err)
		}
		return t.refusal(cmp.Or(content(file), file.Close()))
	}
	if err := t.mayReplace(); err != nil { // a file may have come there since it was checked
		return t.refusal(err)
	}
	draft := ".judge-" + rand.Text() // any number of judges may write in one folder
	return t.refusal(disk.Replace(disk.PlaceOf(t.path), draft, content))
}

// isStream reports whether the path leads to a pipe, a device or stdout, which are written to and not replaced.
func (t target) isStream() bool {
	info, err := os.Stat(t.path)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular() || t.isStdout()
}

func (t target) isStdout() bool {
	info, err := os.Stat(t.path)
	stdout, stdoutErr := os.Stdout.Stat()
	return err == nil && stdoutErr == nil && os.SameFile(info, stdout)
}

func (t target) mayReplace() error {
	entry, err := os.Lstat(t.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	switch t.kind {
	case report.Output: // it may hold anything, so only its folder's marker shows whose it is
		if !entry.Mode().IsRegular() {
			return errors.New("it is a link or a folder, which --output did not make")
		}
		return nil
	case report.Gradebook, report.Bundle:
		if t.kind == report.Bundle && isBundle(t.path) {
			return nil
		}
		return t.checkReceipt()
	case report.Spreadsheet: // its start does not show that a mark has been changed
		if exists(t.receipt().path) {
			return t.checkReceipt()
		}
	case report.Decisions: // it is only added to
		return nil
	}
	start, err := disk.File(t.path).Head(report.KindHead)
	if err == nil && len(start) > 0 && report.KindOf(start) != t.kind {
		return fmt.Errorf("it is not %s that the judge wrote, and would be lost; name another file, or remove it first", t.kind)
	}
	return err
}

// refusal says which flag an error, which may be nil, is about.
func (t target) refusal(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: cannot write %s: %w", t.flag, t.path, cmp.Or(errors.Unwrap(err), err))
}
