// Package text reads text as people save and type it.
package text

import (
	"bytes"
	"io"
	"regexp"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Normalise decodes r by its BOM, if it has one, and turns CRLF into LF, as it does CR in a text with no LF.
// Any other byte passes through, valid UTF-8 or not.
func Normalise(r io.Reader) io.Reader { return &loneCRs{rest: decode(r)} }

func decode(r io.Reader) io.Reader {
	// Most cases are tiny and clean, and the decoders' buffers would cost more than judging them.
	head := make([]byte, 256)
	n, err := io.ReadFull(r, head)
	if head = head[:n]; err != nil && err != io.EOF && err != io.ErrUnexpectedEOF {
		r = failing{err}
	} else if err != nil && bytes.IndexByte(head, '\r') < 0 && (n == 0 || head[0] < 0xef) {
		return bytes.NewReader(head)
	}
	r = io.MultiReader(bytes.NewReader(head), r)
	return transform.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), lineEnds{})
}

// Clean is Normalise for text in memory. It keeps every lone CR, as a golfer's one line may hold some.
func Clean(b []byte) []byte {
	clean, _ := io.ReadAll(decode(bytes.NewReader(b))) // neither the reader nor the decoders fail
	return clean
}

type lineEnds struct{ transform.NopResetter }

func (lineEnds) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for nSrc < len(src) {
		rest := src[nSrc:]
		if rest[0] == '\r' {
			if len(rest) == 1 && !atEOF {
				return nDst, nSrc, transform.ErrShortSrc
			}
			if len(rest) > 1 && rest[1] == '\n' {
				nSrc++
				continue
			}
		}
		if i := bytes.IndexByte(rest[1:], '\r'); i >= 0 {
			rest = rest[:i+1]
		}
		n := copy(dst[nDst:], rest)
		nDst, nSrc = nDst+n, nSrc+n
		if n < len(rest) {
			return nDst, nSrc, transform.ErrShortDst
		}
	}
	return nDst, nSrc, nil
}

type failing struct{ error }

func (f failing) Read([]byte) (int, error) { return 0, f.error }

// Regexp compiles a pattern on its first use. Every sandbox is this executable
// started again, and would pay for a pattern that is compiled at start-up.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
