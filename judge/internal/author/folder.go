package author

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// InputsIn returns the cases in a folder, paired as in any folder of tests, and the names there that are part of none.
// Where there are no such pairs, each file that ends in .txt, or has no extension, is an input.
func InputsIn(dir string) (cases []problem.Case, others []string, err error) {
	full, err := filepath.Abs(dir)
	if err != nil {
		return nil, nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	switch p, err := runner.Open(full, nil); {
	case errors.Is(err, fs.ErrNotExist):
		cases = bareInputs(full, entries)
	case err != nil:
		return nil, nil, err
	case p.Format != problem.Plain:
		return nil, nil, fmt.Errorf("%s is a whole problem; name the folder that holds its inputs, or use judge import", dir)
	default:
		cases = p.Cases
	}
	if len(cases) == 0 {
		return nil, nil, fmt.Errorf("%s holds no inputs; name them like 1.in, with any answer beside it as 1.ans or 1.out", dir)
	}
	used := map[string]bool{}
	for _, c := range cases {
		used[topName(full, c.Input)] = true
		used[topName(full, c.Answer)] = true
	}
	for _, entry := range entries {
		if !used[entry.Name()] && !filename.IsLitter(entry.Name()) {
			others = append(others, entry.Name())
		}
	}
	return cases, others, nil
}

func bareInputs(dir string, entries []fs.DirEntry) (cases []problem.Case) {
	for _, entry := range entries {
		file := entry.Name()
		extension := filepath.Ext(file)
		name := strings.TrimSuffix(file, extension)
		isData := slices.Contains([]string{"", ".txt"}, strings.ToLower(extension)) && !strings.EqualFold(name, "readme")
		if isData && !entry.IsDir() && !filename.IsLitter(file) {
			cases = append(cases, problem.Case{Name: name, Input: problem.File(os.DirFS(dir), file)})
		}
	}
	return cases
}

// topName returns the file or folder directly in dir that holds the data, or "".
func topName(dir string, data problem.Data) string {
	if data == nil {
		return ""
	}
	r, err := data()
	if err != nil {
		return "" // adding the case reports it
	}
	defer r.Close()
	file, ok := r.(*os.File)
	if !ok {
		return ""
	}
	below, _ := filepath.Rel(dir, file.Name()) // both are absolute
	top, _, _ := strings.Cut(below, "/")
	return top
}
