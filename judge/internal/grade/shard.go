package grade

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
)

const maxShards = 100_000

// Shard is share K of N, counted from 1. The zero value is the whole.
type Shard struct{ K, N int }

// ParseShard reads K/N; "" is the whole.
func ParseShard(text string) (Shard, error) {
	if text == "" {
		return Shard{}, nil
	}
	before, after, _ := strings.Cut(text, "/")
	k, errK := strconv.Atoi(strings.TrimSpace(before))
	n, errN := strconv.Atoi(strings.TrimSpace(after))
	if errK != nil || errN != nil || k < 1 || k > n || n > maxShards {
		return Shard{}, fmt.Errorf("%.40q is not a shard; write K/N, such as 2/4, with K from 1 to N and N at most %d", text, maxShards)
	}
	return Shard{k, n}, nil
}

func (s Shard) String() string {
	if s.N == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.K, s.N)
}

// holds goes by the folded name alone, so a late submission moves nobody and changes one shard.
func (s Shard) holds(contestant string) bool {
	sum := sha256.Sum256([]byte(naming.Fold(contestant)))
	return s.N == 0 || binary.BigEndian.Uint64(sum[:])%uint64(s.N) == uint64(s.K-1)
}

// sandboxLevels are in order of strength.
var sandboxLevels = []string{"none", "landlock", "namespaces"}

// part is a shard's JSON.
type part struct {
	record.Grading
	shard Shard
	file  string
}

// Merge joins the JSON of every shard of a contest.
func Merge(files []string) (*record.Grading, error) {
	var first *part
	parts := map[int]*part{}
	for _, file := range files {
		p, err := readPart(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		first = cmp.Or(first, p)
		if err := p.agreesWith(first); err != nil {
			return nil, err
		} else if other := parts[p.shard.K]; other != nil {
			return nil, fmt.Errorf("shard %s is repeated, in %s and %s; give each shard once", p.shard, other.file, file)
		}
		parts[p.shard.K] = p
	}
	for k := 1; k <= first.shard.N; k++ {
		if absent := (Shard{k, first.shard.N}); parts[k] == nil {
			return nil, fmt.Errorf("shard %s is missing (%d of %d are here); run judge grade with --shard %[1]s --json, and give its file too", absent, len(parts), absent.N)
		}
	}
	whole := record.NewGrading(parts[1].Folder)
	whole.Sandbox, whole.SetHash, whole.Problems = parts[1].Sandbox, parts[1].SetHash, parts[1].Problems
	whole.Layout, whole.Attempt = parts[1].Layout, parts[1].Attempt
	for k := range len(parts) {
		p := parts[k+1]
		whole.Date = max(whole.Date, p.Date)
		if slices.Index(sandboxLevels, p.Sandbox) < slices.Index(sandboxLevels, whole.Sandbox) {
			whole.Sandbox = p.Sandbox
		}
		for i, t := range p.Problems {
			into := &whole.Problems[i]
			into.Error = cmp.Or(into.Error, t.Error)
			into.Templates = maps.Collect(maps.All(into.Templates)) // so that it is not nil
			maps.Copy(into.Templates, t.Templates)
			into.Disputed = slices.Compact(slices.Sorted(slices.Values(slices.Concat(into.Disputed, t.Disputed))))
		}
		whole.Contestants, whole.Results = append(whole.Contestants, p.Contestants...), append(whole.Results, p.Results...)
		whole.Missing, whole.Ambiguous = append(whole.Missing, p.Missing...), append(whole.Ambiguous, p.Ambiguous...)
		whole.Unmatched, whole.Decided = append(whole.Unmatched, p.Unmatched...), append(whole.Decided, p.Decided...)
		whole.CasesRun, whole.CasesReused = whole.CasesRun+p.CasesRun, whole.CasesReused+p.CasesReused
	}
	if len(whole.Results)+len(whole.Ambiguous) == 0 {
		return nil, ErrNoMatch
	}
	arrange(whole)
	return whole, nil
}

func (p *part) agreesWith(first *part) error {
	isSame := func(a, b record.Problem) bool { return a.ID == b.ID }
	switch {
	case p.shard.N != first.shard.N:
		return fmt.Errorf("%s is shard %s, but %s is shard %s; merge the shards of one split", first.file, first.shard, p.file, p.shard)
	case p.SetHash != first.SetHash || !slices.EqualFunc(p.Problems, first.Problems, isSame):
		return fmt.Errorf("%s was judged on a different problem set than %s, with other flags or by another version of the judge; run the older shard again", p.file, first.file)
	}
	for i, t := range p.Problems {
		if other := first.Problems[i]; t.TimeLimit != other.TimeLimit && t.Error+other.Error == "" {
			return fmt.Errorf("%s had %g ms in %s but %g ms in %s, as each machine derived its own limit; set one in the package, or give --time-limit",
				t.ID, other.TimeLimit, first.file, t.TimeLimit, p.file)
		}
	}
	return nil
}

func readPart(file string) (*part, error) {
	const advice = "give the output of judge grade --shard K/N --json"
	sheet, err := readSheet(file, advice, "run that shard again")
	switch {
	case err != nil:
		return nil, err
	case sheet.SetHash == "" || !slices.Contains(sandboxLevels, sheet.Sandbox):
		return nil, errors.New("it is not a graded shard; " + advice)
	}
	p := &part{Grading: *sheet, file: file}
	if p.shard, err = ParseShard(cmp.Or(p.Shard, "1/1")); err != nil {
		return nil, err
	} else if !p.complete() {
		return nil, errors.New("its results do not fit its contestants and problems; run that shard again")
	}
	return p, nil
}

// complete reports whether the contestants are this shard's, and each has one entry for each problem.
func (p *part) complete() bool {
	marks := p.Marks()
	for _, c := range p.Contestants {
		for _, t := range p.Problems {
			cell := record.Cell{Contestant: c.Name, Problem: t.ID}
			if _, has := marks[cell]; !has || !p.shard.holds(c.Name) {
				return false
			}
			delete(marks, cell)
		}
	}
	return len(p.Problems) > 0 && len(p.Results)+len(p.Missing)+len(p.Ambiguous) == len(p.Contestants)*len(p.Problems)
}
