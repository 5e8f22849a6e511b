package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"example.com/cpjudge/judge/internal/author"
	"example.com/cpjudge/runner/problem"
)

const maxData = 1 << 30

// readData takes a copy of a file, or of stdin for "-", so that it can be read many times.
func (a *app) readData(ctx context.Context, path, what string) (problem.Data, error) {
	from := os.Stdin
	if path != "-" {
		var err error
		if from, err = os.Open(path); err != nil {
			return nil, fmt.Errorf("cannot read %s from a file: %w; give a file's name, or - to type it", what, err)
		}
		defer from.Close()
		if info, err := from.Stat(); err == nil && info.Size() > maxData {
			return nil, fmt.Errorf("%s is larger than the limit of 1 GiB", path)
		}
	} else if atTerminal() {
		return a.ask(ctx, what)
	}
	return author.Spool(func(w io.Writer) error {
		n, err := untilInterrupted(ctx, func() (int64, error) { return io.Copy(w, io.LimitReader(from, maxData+1)) })
		if n > maxData {
			return fmt.Errorf("%s is larger than the limit of 1 GiB", what)
		}
		return err
	})
}
