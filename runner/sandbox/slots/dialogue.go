package slots

import (
	"bytes"
	"strings"
	"sync"
	"time"
)

const (
	keptChunks = 64
	keptBytes  = 512 // of each chunk
	keptLines  = 8
	// maxTranscript and maxWhole are the bytes that are kept from the start, usually and under RecordWhole.
	maxTranscript, maxWhole = 16 << 10, 16 << 20
)

// dialogue is a record of what the two sides of an interaction wrote.
type dialogue struct {
	mu       sync.Mutex
	tail     []chunk
	head     []chunk
	room     int       // the most bytes in head
	written  int       // bytes, by both sides
	lines    [2]int    // written by each side
	turns    int       // how often the speaker changed
	lastTurn time.Time // when it last did
}

type chunk struct {
	side int
	text string
}

// recorder is the writer that adds one side's words to a dialogue.
type recorder struct {
	*dialogue
	side int
}

func (r recorder) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.tail) == 0 || r.tail[len(r.tail)-1].side != r.side {
		r.turns, r.lastTurn = r.turns+1, time.Now()
	}
	if r.written < r.room {
		r.head = append(r.head, chunk{r.side, string(p[:min(len(p), r.room-r.written)])})
	}
	r.written += len(p)
	r.lines[r.side] += bytes.Count(p, []byte("\n"))
	r.tail = append(r.tail[max(0, len(r.tail)-keptChunks):], chunk{r.side, string(p[max(0, len(p)-keptBytes):])})
	return len(p), nil
}

// lineCounts returns how many lines each side has written.
func (d *dialogue) lineCounts() [2]int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.lines
}

// turnCount returns how often the speaker has changed.
func (d *dialogue) turnCount() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.turns
}

// String returns the last lines. Nobody may be writing.
func (d *dialogue) String() string {
	lines := marked(d.tail, " ")
	return strings.Join(lines[max(0, len(lines)-keptLines):], "\n")
}

// start returns the first lines, with a gap after each mark. Nobody may be writing.
func (d *dialogue) start(gap string) []string {
	lines := marked(d.head, gap)
	if d.written > d.room {
		lines[len(lines)-1] += "…"
	}
	return lines
}

func (d *dialogue) transcript() string { return strings.Join(append(d.start(""), ""), "\n") }

// output returns what the solution wrote, as far as it was kept.
func (d *dialogue) output() string {
	var text strings.Builder
	for _, c := range d.head {
		if c.side == solution {
			text.WriteString(c.text)
		}
	}
	return text.String()
}

// marked puts > before each of the solution's lines, and < before each of the interactor's.
func marked(chunks []chunk, gap string) (lines []string) {
	marks := [...]string{solution: ">", interactor: "<"}
	for i := 0; i < len(chunks); {
		side := chunks[i].side
		var text strings.Builder
		for ; i < len(chunks) && chunks[i].side == side; i++ {
			text.WriteString(chunks[i].text)
		}
		for line := range strings.Lines(text.String()) {
			lines = append(lines, marks[side]+gap+strings.TrimSuffix(line, "\n"))
		}
	}
	return lines
}
