package checker

import (
	"bytes"
	"fmt"
	"io"
)

const (
	bufferSize = 64 << 10
	pieceSize  = 4 << 10 // a longer token is read in pieces
	end        = -1      // what peek gives after the last byte
)

// stream is a window on a reader. A failed read looks like the end of the
// text; failure tells the two apart.
type stream struct {
	r      io.Reader
	err    error
	buf    []byte
	lo, hi int    // buf[lo:hi] is read and not yet consumed
	start  *place // where buf begins; nil if nobody will ask
	passed int64  // the bytes before buf
	held   []byte // the last whole token or line that was asked for
}

func (s *stream) reset(r io.Reader, start *place) {
	*s = stream{r: r, buf: s.buf, start: start}
}

func (s *stream) failure(name string) error {
	if s.err == nil || s.err == io.EOF {
		return nil
	}
	return fmt.Errorf("reading the %s: %w", name, s.err)
}

func (s *stream) window() []byte { return s.buf[s.lo:s.hi] }

// fill adds to the window and reports whether it could. Slices of the buffer
// that were handed out before are no longer valid.
func (s *stream) fill() bool {
	if s.err != nil {
		return false
	}
	if s.hi > len(s.buf)/2 {
		if s.start != nil {
			s.start.advance(s.buf[:s.lo])
		}
		s.passed += int64(s.lo)
		s.lo, s.hi = 0, copy(s.buf, s.window())
	}
	for s.err == nil {
		var n int
		n, s.err = s.r.Read(s.buf[s.hi:])
		if s.hi += n; n > 0 {
			return true
		}
	}
	return false
}

// ahead returns the next n bytes, or all that are left, without consuming them.
func (s *stream) ahead(n int) []byte {
	for s.hi-s.lo < n && s.fill() {
	}
	return s.buf[s.lo:min(s.hi, s.lo+n)]
}

func (s *stream) peek() int {
	if s.lo == s.hi && !s.fill() {
		return end
	}
	return int(s.buf[s.lo])
}

// next consumes a byte.
func (s *stream) next() int {
	b := s.peek()
	if b != end {
		s.lo++
	}
	return b
}

func (s *stream) skipBOM() {
	const bom = "\ufeff"
	if string(s.ahead(len(bom))) == bom {
		s.passed += int64(len(bom))
		s.lo, s.hi = 0, copy(s.buf, s.buf[len(bom):s.hi])
	}
}

// skip consumes the bytes in set and returns the next one.
func (s *stream) skip(set *byteSet) int {
	for {
		for i, b := range s.window() {
			if !set[b] {
				s.lo += i
				return int(b)
			}
		}
		if s.lo = s.hi; !s.fill() {
			return end
		}
	}
}

// piece consumes the next part of a token. A part shorter than pieceSize is
// the last.
func (s *stream) piece() []byte {
	n := 0
	for {
		w := s.buf[s.lo:min(s.hi, s.lo+pieceSize)]
		n += tokenLength(w[n:])
		if n < len(w) || n == pieceSize || !s.fill() {
			s.lo += n
			return s.buf[s.lo-n : s.lo]
		}
	}
}

// Read consumes bytes for a parser.
func (s *stream) Read(p []byte) (int, error) {
	if s.peek() == end {
		return 0, s.err
	}
	n := copy(p, s.window())
	s.lo += n
	return n, nil
}

// offset counts the bytes that have been consumed.
func (s *stream) offset() int64 { return s.passed + int64(s.lo) }

// here describes what has been consumed.
func (s *stream) here() place {
	p := *s.start
	p.advance(s.buf[:s.lo])
	return p
}

// place counts the lines before a point, and the tokens and bytes before it on
// its line. It is updated once for each buffer, not for each token.
type place struct {
	lines, bytes int
	tokens       tokenCount
}

func (p *place) advance(b []byte) {
	if n := bytes.Count(b, []byte{'\n'}); n > 0 {
		*p = place{lines: p.lines + n}
		b = b[bytes.LastIndexByte(b, '\n')+1:]
	}
	p.bytes += len(b)
	p.tokens.add(b)
}
