package mutant

import (
	"io/fs"
	"path"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

const (
	// MaxSize is the most bytes that a source may have, in all its files, to be mutated.
	MaxSize = 128 << 10
	// maxNesting bounds the brackets and the statements around a token, since each level scans what it holds.
	maxNesting = 100
)

// read returns the files of src that may be mutated, still to be parsed, or nil.
func read(r *runner.Runner, p *problem.Problem, src problem.Source) []*file {
	id, files := list(r, p, src)
	l := languageOf(id)
	if l == nil || len(files) > 1 && id != "go" {
		return nil
	}
	left := MaxSize
	for _, f := range files {
		text, err := problem.File(src.FS, f.path).Normalised().Head(int64(left) + 1)
		left -= len(text)
		if err != nil || left < 0 {
			return nil
		}
		f.text, f.language = string(text), l
	}
	return files
}

// list returns the language of src, and its files without their texts.
func list(r *runner.Runner, p *problem.Problem, src problem.Source) (id string, files []*file) {
	entries, err := fs.ReadDir(src.FS, src.Path)
	if err != nil { // it is no folder
		id, files = r.Language(p, src.Path), []*file{{path: src.Path, name: src.Name}}
	}
	for _, entry := range entries {
		name := entry.Name()
		own := r.Language(p, name)
		if entry.IsDir() || languageOf(own) == nil || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, ".") {
			continue
		}
		if id != "" && id != own {
			return "", nil
		}
		id = own
		files = append(files, &file{path: path.Join(src.Path, name), name: path.Join(src.Name, name)})
	}
	if src.Language != "" {
		id = r.Traits(p, src.Language).ID
	}
	return id, files
}
