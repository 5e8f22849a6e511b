package text

import "bytes"

// LineCounter is a writer that counts the lines of a text too long to hold. A last line with no newline counts too.
type LineCounter struct {
	newlines int
	open     bool // the last line has no newline yet
}

func (c *LineCounter) Write(p []byte) (int, error) {
	if len(p) > 0 {
		c.newlines, c.open = c.newlines+bytes.Count(p, []byte("\n")), p[len(p)-1] != '\n'
	}
	return len(p), nil
}

// Count returns the number of lines so far.
func (c *LineCounter) Count() int {
	if c.open {
		return c.newlines + 1
	}
	return c.newlines
}
