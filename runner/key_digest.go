package runner

import (
	"context"
	"io"
	"os"
	"time"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// Digest hashes all that decides a problem's marks: its rules, cases and programs. It runs nothing,
// and is the same wherever the problem is kept and whatever is installed. Saved results hold it.
func (r *Runner) Digest(p *problem.Problem) (string, error) {
	table, err := r.host.Languages(p)
	if err != nil {
		return "", err
	}
	var listings cache.Memo[*problem.Source, string]
	h := newHasher()
	h.program = func(src *problem.Source) (string, error) {
		return listings.Get(src, func() (string, error) {
			unit, _, err := r.host.Read(p, *src)
			if err != nil {
				return "", nil // its build reports that
			}
			return cache.Key(unit.Files), nil
		})
	}
	h.fields(flatProblem{*p, kind.KeysOf(p.Kind)}, problemFields(), onMarks)
	h.add(p.NeedsAnswers())
	for _, id := range table.IDs() {
		if id == toolchain.Python2 && table[id] == toolchain.BuiltIn()[id] {
			continue // saved results have keys from before it was built in
		}
		h.add(id, table[id].TimeFactor, table[id].Flags)
	}
	for _, c := range p.Cases {
		h.data = func(data problem.Data) (string, error) { return r.digests.of(data, p.KeepsBytes(c)) }
		h.fields(c, caseFields(), onMarks)
	}
	key, err := h.key()
	if r.options.Python != "" {
		key = cache.Key(key, r.options.Python)
	}
	return key, err
}

// fileDigests remembers the digests of files for as long as they stay the same.
type fileDigests struct {
	known cache.Memo[fileVersion, string]
}

type fileVersion struct {
	path          string
	size, changed int64
	raw           bool
}

func (d *fileDigests) of(data problem.Data, raw bool) (string, error) {
	return problem.Read(data, func(r io.Reader) (string, error) {
		digest := func() (string, error) {
			if raw {
				return cache.Digest(r)
			}
			return cache.Digest(text.Normalise(r))
		}
		if file, ok := r.(*os.File); ok {
			// A file that has just been written may change again within its clock's tick.
			if info, err := file.Stat(); err == nil && time.Since(info.ModTime()) > 2*time.Second {
				return d.known.Get(fileVersion{file.Name(), info.Size(), info.ModTime().UnixNano(), raw}, digest)
			}
		}
		return digest()
	})
}

// ScoringKey names all that turns an output into a score, by the text of the programs. Unlike the key of a
// run, it outlasts a compiler. Histories hold it.
func (r *Runner) ScoringKey(p *problem.Problem) (string, error) {
	h := newHasher()
	h.program = func(src *problem.Source) (string, error) {
		unit, _, err := r.host.Read(p, *src)
		if err != nil {
			return "", err
		}
		return cache.Key(unit.Code()), nil
	}
	h.add(p.Scoring, p.Checker, p.Interactor(), p.Protocol, p.CheckerPoints)
	return h.key()
}

// CaseKey names a case by all that it brings to a verdict, once its input is made; "" if that fails.
func (t *Task) CaseKey(ctx context.Context, c problem.Case) string {
	test, err := t.Input(ctx, c)
	if err != nil {
		return ""
	}
	return testKey(test)
}
