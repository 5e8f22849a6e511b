package report

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// submissionView is all that a page may show of a submission.
//
// Unless secrets are wanted, it has no text from a process that could read one. No filter would
// do, since a program can print a file in any disguise, and so can a compiler at its bidding.
type submissionView struct {
	record.Graded
	Passed, Skipped int
	Slowest         float64
	First           *record.CaseEntry // the first failure
	Hidden          bool              // its data is secret
	Sealed          bool              // the program or its compiler could read a secret, whatever the case
	Places          []string          // of a compiler's message that is left out
	Blocks          []labelled
}

type labelled struct{ Label, Text string }

func viewOf(c cell, secrets bool) submissionView {
	// A source with no language never reached a compiler.
	v := submissionView{Graded: *c.Graded, Sealed: !secrets && !c.Alone && c.Language != ""}
	hidden := func(name string) bool { return !secrets && !slices.Contains(c.Column.Samples, name) }
	if v.Verdict == problem.CE && v.Sealed {
		v.Places = placesIn(v.Message, v.Source)
	}
	if v.Sealed || v.Verdict != problem.CE && !secrets {
		v.Message = "" // a broken generator or checker may quote any case
	}
	v.Cases, v.Failure = slices.Clone(v.Cases), nil
	for i := range v.Cases {
		e := &v.Cases[i]
		// A checker quotes the output, and one that breaks quotes itself.
		if hidden(e.Name) || v.Sealed || e.Verdict == problem.JE && !secrets {
			e.Message = e.Public
		}
		switch e.Verdict {
		case problem.AC:
			v.Passed++
		case problem.SKIP:
			v.Skipped++
		}
		if e.Name != runner.ReuseCase { // it makes many calls, under a longer limit
			v.Slowest = max(v.Slowest, e.CPU)
		}
		if c.Failure != nil && e.Name == c.Failure.Case {
			v.First, v.Hidden = e, hidden(e.Name)
		}
	}
	if v.First != nil && !v.Hidden {
		v.Blocks = blocksOf(c.Failure, v.Sealed)
	}
	return v
}

func blocksOf(f *record.Failure, sealed bool) []labelled {
	blocks := []labelled{{"Input", f.Input}, {"Answer", f.Answer}}
	if !sealed {
		blocks = append(blocks, []labelled{{"Output", f.Output}, {"Dialogue", f.Dialogue}, {"Stderr", f.Stderr}}...)
	}
	return slices.DeleteFunc(blocks, func(b labelled) bool { return b.Text == "" })
}

// placesIn returns the first few lines of a contestant's own files that a compiler's message points to.
func placesIn(message string, files []record.File) (places []string) {
	const most = 3
	for _, file := range files {
		name := regexp.QuoteMeta(strings.ToValidUTF8(path.Base(file.Name), "?"))
		// These are the forms of GCC and most others, of Python, and of Pascal and C#.
		place := regexp.MustCompile(`(?:^|[\s"/])` + name + `(?::|", line |\()(\d+)`)
		lines := len(file.Lines())
		for _, match := range place.FindAllStringSubmatch(message, -1) {
			line, err := strconv.Atoi(match[1])
			found := file.Name + ":" + strconv.Itoa(line)
			if err == nil && line <= lines && len(places) < most && !slices.Contains(places, found) {
				places = append(places, found)
			}
		}
	}
	return places
}
