package text

import (
	"io"
)

// Excerpt is the part of a text around one place in it.
type Excerpt struct {
	Text        string
	At          int  // the place, in Text
	LinesBefore int  // that end before Text starts
	IsMidLine   bool // Text starts inside a line
	Lines       int  // of the whole text
}

// excerptReach is how many bytes an excerpt has on either side.
const excerptReach = 2 << 10

// ExcerptAt reads a whole text, and keeps what lies around an offset. A failed read ends the text.
func ExcerptAt(r io.Reader, offset int64) *Excerpt {
	var all, before LineCounter
	r = io.TeeReader(r, &all)
	skipped, _ := io.CopyN(&before, r, max(0, offset-excerptReach))
	kept, _ := io.ReadAll(io.LimitReader(r, offset-skipped+excerptReach))
	_, _ = io.Copy(io.Discard, r)
	return &Excerpt{string(kept), min(int(offset-skipped), len(kept)), before.newlines, before.open, all.Count()}
}
