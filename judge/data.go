package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"example.com/cpjudge/judge/internal/casefile"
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
	} else if term.IsTerminal(int(from.Fd())) {
		a.out.Notef("type %s, then Ctrl-D on a line of its own", what)
	}
	return spool(func(w io.Writer) error {
		copied := make(chan error, 1)
		go func() { // a read from a terminal cannot be cancelled
			n, err := io.Copy(w, io.LimitReader(from, maxData+1))
			if n > maxData {
				err = fmt.Errorf("%s is larger than the limit of 1 GiB", what)
			}
			copied <- err
		}()
		select {
		case err := <-copied:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

// spool keeps what write writes in a nameless file, which goes when the command ends.
func spool(write func(io.Writer) error) (problem.Data, error) {
	file, err := os.CreateTemp("", "judge-")
	if err != nil {
		return nil, err
	}
	os.Remove(file.Name())
	if err := write(file); err != nil {
		return nil, err
	}
	return func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, maxData)), nil }, nil
}

// needsRaw reports whether normalising data would spoil it.
func needsRaw(p *problem.Problem, data problem.Data) (bool, error) {
	text, err := casefile.IsText(data.Normalised())
	return !text || p.Checker.Name == "exact", err
}

// asText returns data normalised, and with a final newline.
func asText(data problem.Data) (problem.Data, error) {
	return spool(func(w io.Writer) error {
		r, err := data.Normalised()()
		if err != nil {
			return err
		}
		defer r.Close()
		last := lastByte('\n')
		if _, err = io.Copy(io.MultiWriter(w, &last), r); err == nil && last != '\n' {
			_, err = io.WriteString(w, "\n")
		}
		return err
	})
}

type lastByte byte

func (b *lastByte) Write(p []byte) (int, error) {
	if len(p) > 0 {
		*b = lastByte(p[len(p)-1])
	}
	return len(p), nil
}
