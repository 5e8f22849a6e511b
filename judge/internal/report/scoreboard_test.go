package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"example.com/cpjudge/judge/internal/grade"
	"example.com/cpjudge/judge/internal/record"
)

func gradingOf(problems int, names ...string) *record.Grading {
	g := record.NewGrading("class")
	for i := range problems {
		g.Problems = append(g.Problems, record.Problem{ID: fmt.Sprint("problem-", i)})
	}
	for _, name := range names {
		g.Contestants = append(g.Contestants, record.Standing{Rank: 1, Name: name})
	}
	return g
}

func TestScoreboardLinesUp(t *testing.T) {
	// The width of each name on a terminal.
	widths := map[string]int{"ann": 3, "李小龙": 6, "Zoe\u0308": 3, "김민준": 6, "Σοφία": 5, "สมศักดิ์": 5, "a twelve-col": 12}
	for name, width := range widths {
		var out strings.Builder
		(&Printer{out: &out, width: 80}).Scoreboard(gradingOf(1, name, "a twelve-col"))
		if want := "   1  " + name + strings.Repeat(" ", 12-width) + "  missing        0\n"; !strings.Contains(out.String(), want) {
			t.Errorf("no line %q in\n%s", want, out.String())
		}
	}
}

func TestWideScoreboardFits(t *testing.T) {
	var out strings.Builder
	(&Printer{out: &out, width: 80}).Scoreboard(gradingOf(13, "\x1b[2J\n", strings.Repeat("龙", 200)))
	for line := range strings.SplitSeq(out.String(), "\n") {
		if widthOf(line) > 80 || Escape(line) != line {
			t.Errorf("line %q", line)
		}
	}
	if n := strings.Count(out.String(), "problem-"); n != 13 {
		t.Errorf("%d problems are shown, want 13:\n%s", n, out.String())
	}
}

func TestProgressShowsCountAndTimeLeft(t *testing.T) {
	p := &Printer{err: io.Discard, width: 80, live: true}
	show := p.GradingProgress()
	show(grade.Progress{Stage: "judged", Total: 9})
	show(grade.Progress{Stage: "judged", Done: 3, Total: 9, Left: time.Minute})
	p.EndProgress()
	got := p.work.line(p.work.end.Add(-29500*time.Millisecond), 80)
	if want := "judged 3/9  [========        ] 30 s left"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCSVHasNoFormulas(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(1)": "'@SUM(1)", " =1": "' =1", "＝1": "'＝1", `"=1"`: `'"=1"`,
		"\t=1": "\t'=1", "\r=1": `\r=1`, "a;=1;": "a;'=1;", `Lee, "Ann"`: `Lee, "Ann"`, "Jean-Luc": "Jean-Luc", "李小龙": "李小龙",
	} {
		var out strings.Builder
		if err := CSV(&out, gradingOf(1, name), false); err != nil {
			t.Fatal(err)
		}
		text, marked := strings.CutPrefix(out.String(), "\xef\xbb\xbf")
		records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if !marked || err != nil || records[1][1] != want {
			t.Errorf("%q became %q (%v), want a BOM and %q", name, out.String(), err, want)
		}
	}
}
