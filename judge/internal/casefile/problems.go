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
	// The loader is the authority on ids, and on which sets it can read.
	probe, err := openSet(problemsPath, fmt.Appendf(nil, "[%s]", toml.Key{"problem", id}))
	if err == nil {
		_, err = probe.Load(id)
	}
	if err != nil {
		return fmt.Errorf("%.40q cannot be a problem's id; use up to 100 letters, digits and _ . + -, starting with a letter or digit", id)
	}
	d, err := openDocument(problemsPath, "problem")
	if err != nil {
		return err
	}
	defer d.Close()
	if _, err := openSet(problemsPath, d.old); err != nil {
		return err
	}
	if err := d.claim(id); err != nil {
		return err
	}
	preamble := ""
	if len(d.old) == 0 {
		preamble = "format = 1\n"
	}
	return d.save(preamble, []Key{{id, keys}})
}

func openSet(path string, data []byte) (*native.Set, error) {
	return native.OpenSet(memfs.Of(map[string][]byte{"problems.toml": data}), ".", "", filepath.Dir(path))
}
