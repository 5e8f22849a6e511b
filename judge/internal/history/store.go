// Package history keeps the scores of each run on an optimisation problem, and sets a run against the earlier ones.
package history

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/runner/problem"
)

// Run is one source on some of a problem's cases. It is stored as a line of JSON, so its fields are kept for good.
type Run struct {
	Number  int             `json:"-"` // from 1
	Time    time.Time       `json:"time"`
	Source  string          `json:"source"`
	Scoring problem.Scoring `json:"scoring"`
	// Scorer is the name of the program that gave the scores; "" if they are the solver's own claims.
	Scorer string `json:"scorer"`
	// Rules is a hash of all that turned outputs into scores. Only runs that share it are compared.
	Rules string `json:"rules"`
	// Inputs has a hash of each case, and Scores its score, which is nil if it failed.
	Inputs []string   `json:"inputs"`
	Scores []*float64 `json:"scores"`
}

// History is the runs on one problem, oldest first.
type History struct {
	Runs []Run
	// Damaged counts the lines of the file that could not be read. They stay in it.
	Damaged int
	path    string
}

// Open reads that of a problem, which is known by its folder and its id.
func Open(p *problem.Problem) (*History, error) {
	dir, err := disk.StateDir("history")
	if err != nil {
		return nil, err
	}
	place := ""
	if p.Dir != "" {
		place = disk.PlaceOf(p.Dir)
	}
	if p.Format != problem.Plain { // such a folder's id is however the user has named it
		place += "\n" + p.ID
	}
	h := &History{path: filepath.Join(dir, fmt.Sprintf("%.12x.jsonl", sha256.Sum256([]byte(place))))}
	content, err := os.ReadFile(h.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range bytes.Lines(content) {
		run := Run{Number: len(h.Runs) + 1}
		if json.Unmarshal(line, &run) == nil && run.Scoring.Optimises() && len(run.Inputs) == len(run.Scores) {
			h.Runs = append(h.Runs, run)
		} else if len(bytes.TrimSpace(line)) > 0 {
			h.Damaged++
		}
	}
	return h, nil
}

// Add stores a run. Any number of judges may do so at once, since each appends with one write.
func (h *History) Add(run Run) error {
	line, err := json.Marshal(run)
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(h.path), 0o700)); err != nil {
		return err
	}
	file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "\n%s\n", line) // a judge that was killed may have left half a line
	return cmp.Or(err, file.Close())
}
