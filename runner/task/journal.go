package task

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
)

// Journal remembers one program's results under one set of rules, by the content
// of each case. Results are appended as they come, so a crash loses none. A nil
// Journal remembers nothing.
type Journal struct {
	known map[string]kind.Result
	file  *os.File
}

type journalLine struct {
	Key    string
	Result kind.Result
}

// version tells this build of the judge from every other.
var version = sync.OnceValue(func() string {
	self, _ := os.Executable()
	digest, err := program.Digest(problem.File(os.DirFS("/"), self[min(1, len(self)):]))
	if err != nil {
		return time.Now().String() // unknown, so equal to none
	}
	return digest
})

// OpenJournal opens the journal of a program, or returns nil if it cannot be named. With fresh, it finds no earlier result.
func (t Task) OpenJournal(ctx context.Context, submission *program.Program, limits problem.Limits, fresh bool) *Journal {
	rules, err := t.RunKey(ctx, submission, limits)
	if err != nil {
		return nil
	}
	level, _ := t.Host.Pool.Level()
	path := t.Host.Cache.Journal(cache.Key("results", rules, version(), level, program.BoxLimits(limits).TooLow(sandbox.Ulimits())))
	return openJournal(path, fresh)
}

func openJournal(path string, fresh bool) *Journal {
	j := &Journal{known: map[string]kind.Result{}}
	text, _ := os.ReadFile(path) // no file is an empty one
	latest, lines := map[string][]byte{}, 0
	for line := range bytes.SplitSeq(text, []byte("\n")) {
		var entry journalLine
		if json.Unmarshal(line, &entry) == nil && entry.Result.Verdict != "" {
			latest[entry.Key], lines = line, lines+1
			if !fresh {
				j.known[entry.Key] = entry.Result
			}
		}
	}
	if lines > 2*len(latest) {
		compact(path, latest)
	}
	j.file, _ = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600) // if it cannot be written, cases are judged again
	_ = os.Chtimes(path, time.Time{}, time.Now())                             // the time only orders trimming
	return j
}

// compact leaves only the latest line of each case, so that judging a program again and again
// does not slow the next reader. What is lost on the way is judged again.
func compact(path string, latest map[string][]byte) {
	_ = os.WriteFile(path, bytes.Join(slices.Collect(maps.Values(latest)), []byte("\n")), 0o600)
}

// Find returns the result of a case, or nil.
func (j *Journal) Find(c Case) *kind.Result {
	if j == nil {
		return nil
	}
	result, ok := j.known[c.Key()]
	if !ok {
		return nil
	}
	result.Case, result.Remembered = c.Name, true
	return &result
}

// Add remembers a new result, unless it is JE.
func (j *Journal) Add(c Case, result kind.Result) {
	if j == nil || result.Remembered || result.Verdict == problem.JE || c.Key() == "" {
		return
	}
	const kept = 2000
	result.Output = result.Output[:min(len(result.Output), kept)]
	result.Usage.Stderr = result.Usage.Stderr[max(0, len(result.Usage.Stderr)-kept):]
	if line, err := json.Marshal(journalLine{c.Key(), result}); err == nil {
		// The newline comes first, to end any line that a crash cut short.
		_, _ = j.file.Write(append([]byte("\n"), line...))
	}
}

// Close ends the use of the journal.
func (j *Journal) Close() {
	if j != nil {
		j.file.Close()
	}
}
