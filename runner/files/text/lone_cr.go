package text

import (
	"bufio"
	"bytes"
	"io"
)

// lookAhead bounds the search for an LF, as many callers want only the head of a file that may be huge.
const lookAhead = 1 << 20

// loneCRs turns each CR into LF, in a text that has no LF before its first CR or soon after it.
type loneCRs struct {
	rest                 io.Reader
	isDecided, endsLines bool
}

func (l *loneCRs) Read(p []byte) (int, error) {
	n, err := l.rest.Read(p)
	read := p[:n]
	l.isDecided = l.isDecided || bytes.IndexByte(read, '\n') >= 0
	if !l.isDecided && bytes.IndexByte(read, '\r') >= 0 {
		ahead := bufio.NewReaderSize(l.rest, lookAhead)
		next, aheadErr := ahead.Peek(lookAhead)
		if aheadErr != nil && aheadErr != io.EOF {
			return n, aheadErr
		}
		l.rest, l.isDecided, l.endsLines = ahead, true, bytes.IndexByte(next, '\n') < 0
	}
	if l.endsLines {
		copy(read, bytes.ReplaceAll(read, []byte("\r"), []byte("\n")))
	}
	return n, err
}
