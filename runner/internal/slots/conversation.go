package slots

import (
	"errors"
	"io"
	"os"
	"strings"
	"sync"
)

// conversation is the pipes between a solution (side 0) and an interactor (side
// 1). The judge holds every end, so nobody gets SIGPIPE or an early EOF.
type conversation struct {
	sides  [2]struct{ stdin, stdout *os.File }
	files  []*os.File
	copies sync.WaitGroup

	mu       sync.Mutex
	messages int
	tail     []chunk
}

type chunk struct {
	side int
	text string
}

const (
	keptChunks = 64
	keptBytes  = 512 // of each chunk
	keptLines  = 8
)

// connect joins the two sides, directly or through a relay that records the dialogue.
func connect(record bool) (c *conversation, err error) {
	c = &conversation{}
	pipe := func() (r, w *os.File) {
		r, w, pipeErr := os.Pipe()
		if err = errors.Join(err, pipeErr); err == nil {
			c.files = append(c.files, r, w)
			err = r.Chmod(0o666) // a program that is another user may open /dev/stdin
		}
		return r, w
	}
	for from := range c.sides {
		r, w := pipe()
		c.sides[from].stdout, c.sides[1-from].stdin = w, r
		if record {
			onward, relayed := pipe()
			c.sides[1-from].stdin = onward
			c.copies.Go(func() {
				_, _ = io.Copy(relayed, io.TeeReader(r, recorder{c, from})) // it ends when a pipe closes
				relayed.Close()
			})
		}
	}
	if err != nil {
		c.close()
	}
	return c, err
}

// hangUp lets the other side see that this one has ended, and write on unheard.
func (c *conversation) hangUp(side int) {
	c.sides[side].stdout.Close()
	c.copies.Go(func() { _, _ = io.Copy(io.Discard, c.sides[side].stdin) }) // it ends when a pipe closes
}

func (c *conversation) close() {
	for _, side := range c.sides {
		side.stdout.Close()
	}
	for _, file := range c.files {
		file.Close()
	}
	c.copies.Wait()
}

type recorder struct {
	*conversation
	side int
}

func (r recorder) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.messages++
	r.tail = append(r.tail[max(0, len(r.tail)-keptChunks):], chunk{r.side, string(p[max(0, len(p)-keptBytes):])})
	return len(p), nil
}

func (c *conversation) dialogue() string {
	var lines []string
	for i := 0; i < len(c.tail); {
		side, text := c.tail[i].side, ""
		for ; i < len(c.tail) && c.tail[i].side == side; i++ {
			text += c.tail[i].text
		}
		for line := range strings.Lines(text) {
			lines = append(lines, [...]string{"> ", "< "}[side]+strings.TrimSuffix(line, "\n"))
		}
	}
	return strings.Join(lines[max(0, len(lines)-keptLines):], "\n")
}

func (c *conversation) interactorSpokeLast() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.tail) > 0 && c.tail[len(c.tail)-1].side == 1
}
