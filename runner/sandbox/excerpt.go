package sandbox

import (
	"fmt"
	"slices"

	"golang.org/x/sys/unix"
)

// kept is the least that is kept from each end of stderr: a compiler's news is
// at the start, a crash's at the end.
const kept = 8 << 10

// excerpt keeps both ends of a stream in fixed space.
type excerpt struct {
	buffer  []byte
	dropped int
}

func (e *excerpt) reset() { e.buffer, e.dropped = e.buffer[:0], 0 }

// size returns the length of the whole stream.
func (e *excerpt) size() int64 { return int64(len(e.buffer) + e.dropped) }

// read takes what fd holds now, and reports whether that was anything.
func (e *excerpt) read(fd int) bool {
	if e.buffer == nil {
		e.buffer = make([]byte, 0, 2*kept+64<<10)
	}
	n, _ := unix.Read(fd, e.buffer[len(e.buffer):cap(e.buffer)])
	if n <= 0 {
		return false
	}
	e.buffer = e.buffer[:len(e.buffer)+n]
	if extra := len(e.buffer) - 2*kept; extra > 0 {
		e.buffer = append(e.buffer[:kept], e.buffer[kept+extra:]...)
		e.dropped += extra
	}
	return true
}

func (e *excerpt) bytes() []byte {
	if e.dropped == 0 {
		return e.buffer
	}
	return slices.Insert(e.buffer, kept, fmt.Appendf(nil, "\n… %d bytes left out …\n", e.dropped)...)
}
