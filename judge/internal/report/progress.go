package report

import (
	"fmt"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"
)

const (
	barAfter    = time.Second // work that is over sooner has only its words
	barWidth    = 16
	redrawEvery = 200 * time.Millisecond
	// readable is the least time between two drawings of words that change.
	readable = 50 * time.Millisecond
)

// work is what the passing line on a terminal tells of.
type work struct {
	words      string
	start, end time.Time // the end is zero if nothing tells when it will be
	share      float64   // that is done; 0 if it goes by the clock
	isTimed    bool      // its end is not to be worked out from counts
	drawn      time.Time // zero if it is not showing
	redraw     *time.Timer
}

// Progressf begins some work. A terminal shows it on a passing line, until the next line replaces it.
func (p *Printer) Progressf(format string, args ...any) {
	p.change(func(w *work) {
		*w = work{words: sprintf(format, args), start: time.Now(), redraw: w.redraw}
		p.draw()
	})
}

// Countf changes the words of the work, and shows it again. They may change faster than anybody reads.
func (p *Printer) Countf(format string, args ...any) {
	p.change(func(w *work) {
		w.words = sprintf(format, args)
		if time.Since(w.drawn) > readable {
			p.draw()
		}
	})
}

// Advance says how many of the work's steps are done. With none, a new series of steps begins.
func (p *Printer) Advance(done, of int) {
	p.change(func(w *work) {
		switch now := time.Now(); {
		case w.isTimed:
		case done == 0:
			w.start, w.end, w.share = now, time.Time{}, 0
		default:
			w.share = float64(done) / float64(of)
			w.end = w.start.Add(time.Duration(float64(now.Sub(w.start)) / w.share))
		}
	})
}

// Expect says how long the work has left.
func (p *Printer) Expect(left time.Duration) {
	p.change(func(w *work) { w.end, w.share, w.isTimed = time.Now().Add(left), 0, true })
}

// EndProgress removes the passing line.
func (p *Printer) EndProgress() { p.change(func(*work) { p.erase() }) }

func (p *Printer) change(how func(*work)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.live {
		how(&p.work)
	}
}

func (p *Printer) erase() {
	if !p.work.drawn.IsZero() {
		fmt.Fprint(p.err, "\r\x1b[K")
		p.work.drawn = time.Time{}
	}
}

// draw also has the line drawn again soon, for as long as it is showing.
func (p *Printer) draw() {
	w := &p.work
	w.drawn = time.Now()
	fmt.Fprint(p.err, "\r\x1b[K", w.line(w.drawn, p.width-1))
	if w.redraw != nil {
		w.redraw.Reset(redrawEvery)
		return
	}
	w.redraw = time.AfterFunc(redrawEvery, func() {
		p.change(func(w *work) {
			if !w.drawn.IsZero() {
				p.draw()
			}
		})
	})
}

// line returns the words, and after them a bar if there is room.
func (w *work) line(now time.Time, width int) string {
	spent := now.Sub(w.start)
	if spent < barAfter || w.start.IsZero() {
		return runewidth.Truncate(w.words, width, "…")
	}
	share, clock := w.share, roughly(spent)+" so far"
	if w.end.After(now) {
		clock = roughly(w.end.Sub(now)+time.Second) + " left"
		if share == 0 {
			share = float64(spent) / float64(w.end.Sub(w.start))
		}
	}
	from, to := 0, int(min(share, 1)*barWidth)
	if share == 0 { // a piece goes round
		from = int(spent/redrawEvery) % (barWidth - 1)
		to = from + 2
	}
	tail := fmt.Sprintf("  [%s%s%s] %s",
		strings.Repeat(" ", from), strings.Repeat("=", to-from), strings.Repeat(" ", barWidth-to), clock)
	const leastForWords = 10
	if width < len(tail)+leastForWords {
		tail = "  " + clock
	}
	return runewidth.Truncate(runewidth.Truncate(w.words, max(1, width-len(tail)), "…")+tail, width, "…")
}

// roughly gives whole seconds, or whole minutes from two of them.
func roughly(d time.Duration) string {
	if d < 2*time.Minute {
		return fmt.Sprintf("%d s", d/time.Second)
	}
	return fmt.Sprintf("%d min", d.Round(time.Minute)/time.Minute)
}
