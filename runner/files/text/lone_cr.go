package text

import (
	"bufio"
	"bytes"
	"io"
)

// loneCRs turns each CR into LF in a text that has no LF. It reads ahead only if a CR comes before the first LF.
type loneCRs struct {
	rest      io.Reader
	isDecided bool
}

func (f *loneCRs) Read(p []byte) (int, error) {
	n, err := f.rest.Read(p)
	f.isDecided = f.isDecided || bytes.IndexByte(p[:n], '\n') >= 0
	if f.isDecided || bytes.IndexByte(p[:n], '\r') < 0 || err != nil && err != io.EOF {
		return n, err
	}
	all := bufio.NewReader(io.MultiReader(bytes.NewReader(bytes.Clone(p[:n])), f.rest))
	line, err := all.ReadBytes('\n')
	if err == io.EOF {
		line = bytes.ReplaceAll(line, []byte("\r"), []byte("\n"))
	} else if err != nil {
		return 0, err
	}
	f.rest, f.isDecided = io.MultiReader(bytes.NewReader(line), all), true
	return f.rest.Read(p)
}
