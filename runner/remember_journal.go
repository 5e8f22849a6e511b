package runner

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/problem"
)

// journal remembers values of one sort, such as a program's results under one set of rules, by the key of each test.
// They are appended as they come, so a crash loses none. A nil journal remembers nothing.
type journal[V any] struct {
	known map[string]V
	file  *os.File
}

type journalLine[V any] struct {
	Key   string
	Value V
}

// version tells this build of the judge from every other.
var version = sync.OnceValue(func() string {
	self, _ := os.Executable()
	digest, err := problem.Read(problem.File(os.DirFS("/"), self[min(1, len(self)):]), cache.Digest)
	if err != nil {
		return time.Now().String() // unknown, so equal to none
	}
	return digest
})

// openJournal finds no earlier value if it is to be fresh.
func openJournal[V any](path string, fresh bool) *journal[V] {
	j := &journal[V]{known: map[string]V{}}
	text, _ := os.ReadFile(path) // no file is an empty one
	latest, lines := map[string][]byte{}, 0
	for line := range bytes.SplitSeq(text, []byte("\n")) {
		var entry journalLine[V]
		if json.Unmarshal(line, &entry) == nil && entry.Key != "" {
			latest[entry.Key], lines = line, lines+1
			if !fresh {
				j.known[entry.Key] = entry.Value
			}
		}
	}
	// Compacting keeps many fresh runs from slowing the next reader. What is lost on the way is judged again.
	if lines > 2*len(latest) {
		_ = os.WriteFile(path, bytes.Join(slices.Collect(maps.Values(latest)), []byte("\n")), 0o600)
	}
	j.file, _ = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600) // likewise if it cannot be written
	_ = os.Chtimes(path, time.Time{}, time.Now())                             // the time only orders trimming
	return j
}

// find calls key only if there is a journal, as it may have much to read.
func (j *journal[V]) find(key func() string) (value V, found bool) {
	if j != nil {
		value, found = j.known[key()]
	}
	return value, found
}

func (j *journal[V]) add(key func() string, value V) {
	if j == nil || key() == "" {
		return
	}
	if line, err := json.Marshal(journalLine[V]{key(), value}); err == nil {
		// The newline comes first, to end any line that a crash cut short.
		_, _ = j.file.Write(append([]byte("\n"), line...))
	}
}

// Close ends the use of the journal.
func (j *journal[V]) Close() error {
	if j == nil {
		return nil
	}
	return j.file.Close()
}
