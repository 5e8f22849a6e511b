package casefile

import (
	"fmt"
	"path/filepath"

	"github.com/BurntSushi/toml"

	"example.com/cpjudge/runner/files/memfs"
	"example.com/cpjudge/runner/format/native"
)

// AppendProblem adds a [problem.ID] table to a problems.toml, which it creates
// if need be. An id that is taken gives an error that wraps [fs.ErrExist].
func AppendProblem(problemsPath, id string, keys []Key) error {
	return AppendProblems(problemsPath, []Key{{id, keys}})
}

// AppendProblems is AppendProblem for all of some tables, or none. Each key has an id, and the keys of its table.
func AppendProblems(problemsPath string, tables []Key) error {
	for _, table := range tables {
		if err := CheckID(table.Name); err != nil {
			return err
		}
	}
	d, err := openDocument(problemsPath, "problem")
	if err != nil {
		return err
	}
	defer d.Close()
	if _, err := openSet(problemsPath, d.old); err != nil {
		return err
	}
	for _, table := range tables {
		if err := d.claim(table.Name); err != nil {
			return err
		}
	}
	preamble := ""
	if len(d.old) == 0 {
		preamble = "format = 1\n"
	}
	return d.save(preamble, tables)
}

// CheckID asks the loader, which is the authority on ids.
func CheckID(id string) error {
	probe, err := openSet("problems.toml", fmt.Appendf(nil, "[%s]", toml.Key{"problem", id}))
	if err == nil {
		_, err = probe.Load(id)
	}
	if err != nil {
		return fmt.Errorf("%.40q cannot be a problem's id; use up to 100 letters, digits and _ . + -, starting with a letter or digit", id)
	}
	return nil
}

func openSet(path string, data []byte) (*native.Set, error) {
	return native.OpenSet(memfs.Of(map[string][]byte{"problems.toml": data}), ".", "", filepath.Dir(path))
}
