// Package lines counts the lines of a text that is too long to hold.
package lines

import "bytes"

// Counter is a writer. A last line with no newline counts too.
type Counter struct {
	newlines int
	open     bool // the last line has no newline yet
}

func (c *Counter) Write(p []byte) (int, error) {
	if len(p) > 0 {
		c.newlines, c.open = c.newlines+bytes.Count(p, []byte("\n")), p[len(p)-1] != '\n'
	}
	return len(p), nil
}

// Count returns the number of lines so far.
func (c *Counter) Count() int {
	if c.open {
		return c.newlines + 1
	}
	return c.newlines
}
