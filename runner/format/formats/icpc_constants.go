package formats

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/files/memfs"
	"example.com/cpjudge/runner/files/text"
)

// maxProgram bounds a file with its constants filled in.
const maxProgram = 64 << 20

// constant maps a variant to its text, as the author typed it.
type constant map[string]string

func (c *constant) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode {
		*c = constant{"value": n.Value}
		return nil
	}
	return n.Decode((*map[string]string)(c))
}

var constantUse = text.Regexp(`\{\{([a-zA-Z_]\w*)(?:\.(\w+))?\}\}`)

// expand fills the constants into b, the text of the named file.
func expand(name string, b []byte, constants map[string]constant, limit int) ([]byte, error) {
	size := len(b)
	b = constantUse().ReplaceAllFunc(b, func(use []byte) []byte {
		m := constantUse().FindSubmatch(use)
		value, ok := constants[string(m[1])][cmp.Or(string(m[2]), "value")]
		if !ok || size > limit {
			return use
		}
		size += len(value) - len(use)
		return []byte(value)
	})
	if size > limit {
		return nil, fmt.Errorf("%s, with its constants, is larger than the limit of %d MiB", name, limit>>20)
	}
	return b, nil
}

// withConstants fills the constants into every text file that is read from fsys.
func withConstants(fsys fs.FS, constants map[string]constant) fs.FS {
	return memfs.Overlay{Base: fsys, Content: func(name string) ([]byte, error) {
		b, err := readAtMost(fsys, name, maxProgram)
		if err != nil || bytes.IndexByte(b, 0) >= 0 {
			return b, err
		}
		return expand(name, b, constants, maxProgram)
	}}
}
