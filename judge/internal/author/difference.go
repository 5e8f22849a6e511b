package author

import (
	"bufio"
	"cmp"
	"io"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// around is how many bytes of a line are shown on each side of a difference.
const around = 28

// Difference is the first place at which two texts differ.
type Difference struct {
	Line int    `json:"line"` // from 1; 0 if they are the same
	Old  string `json:"old"`  // that part of each, with the line's end if it is in reach; "" if the text has ended
	New  string `json:"new"`
}

// firstDifference reads the texts in fixed memory.
func firstDifference(before, after problem.Data) (Difference, error) {
	x, err := before()
	if err != nil {
		return Difference{}, err
	}
	defer x.Close()
	y, err := after()
	if err != nil {
		return Difference{}, err
	}
	defer y.Close()
	was, now := bufio.NewReader(x), bufio.NewReader(y)
	var same []byte // the end of the line so far
	for line := 1; ; {
		a, errA := was.Peek(1)
		b, errB := now.Peek(1)
		if err := cmp.Or(unlessEOF(errA), unlessEOF(errB)); err != nil || len(a)+len(b) == 0 {
			return Difference{}, err
		}
		if string(a) != string(b) {
			return Difference{line, excerpt(same, was), excerpt(same, now)}, nil
		}
		same = append(same[max(0, len(same)-around):], a[0])
		if a[0] == '\n' {
			line, same = line+1, same[:0]
		}
		_, _ = was.Discard(1) // each has just been peeked
		_, _ = now.Discard(1)
	}
}

func unlessEOF(err error) error {
	if err == io.EOF {
		return nil
	}
	return err
}

// excerpt joins the start of a line to its rest, each cut short.
func excerpt(start []byte, rest *bufio.Reader) string {
	text := string(start)
	if len(start) > around {
		text = "…" + text[1:]
	}
	next, _ := rest.Peek(around + 1) // what could be read is shown
	if end := strings.IndexByte(string(next), '\n'); end >= 0 {
		return text + string(next[:end+1])
	} else if len(next) > around {
		return text + string(next[:around]) + "…"
	}
	return text + string(next)
}
