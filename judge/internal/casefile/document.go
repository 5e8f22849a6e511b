// Package casefile adds, changes and removes cases, and adds problems, in a user's files. It
// touches only the text that it must, so comments and layout stay as they are. A writer locks
// the folder, reads its result back, and renames it into place: one that is killed or races with
// others loses nothing.
package casefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/files/tomlfile"
	"example.com/cpjudge/runner/problem"
)

// lock creates dir if need be and locks the folder itself, which leaves no file
// behind.
func lock(dir string) (io.Closer, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	l, err := disk.Lock(dir)
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	}
	return l, nil
}

// document is a TOML file of [section.NAME] tables, locked until it is closed.
type document struct {
	io.Closer
	path, target string // as given, and with links followed
	old          []byte
	text         string          // old in UTF-8, with its own BOM and line ends
	section      string          // as the file spells it
	tables       map[string]any  // of the section, by name
	taken        map[string]bool // the tables' names, in lower case
}

func openDocument(path, section string) (*document, error) {
	d := &document{path: path, target: path, section: section, taken: map[string]bool{}}
	var err error
	if info, statErr := os.Lstat(path); statErr == nil && info.Mode()&fs.ModeSymlink != 0 {
		if d.target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, fmt.Errorf("%s is a broken link (%v); repair or remove it", path, err)
		}
	}
	if d.Closer, err = lock(filepath.Dir(d.target)); err != nil {
		return nil, err
	}
	if err := d.read(); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// readFile takes a missing file for an empty one.
func readFile(path string) ([]byte, error) {
	dir, name := filepath.Split(path)
	data, err := problem.File(os.DirFS(cmp.Or(dir, ".")), name).Head(tomlfile.MaxSize + 1)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return data, nil
}

func (d *document) read() (err error) {
	d.old, err = readFile(d.target)
	if err == nil {
		d.text, err = d.encoding().NewDecoder().String(string(d.old))
	}
	if err != nil {
		return err
	}
	root, err := parse(d.old)
	if err != nil {
		return fmt.Errorf("%s was left as it is: %v; correct it first", d.path, err)
	}
	for key, value := range root {
		if !strings.EqualFold(key, d.section) {
			continue
		}
		tables, ok := value.(map[string]any)
		if !ok {
			return fmt.Errorf("%s was left as it is: %s must hold tables written as [%s.NAME]; correct it first",
				d.path, key, d.section)
		}
		d.section, d.tables = key, tables
		for name := range tables {
			d.taken[strings.ToLower(name)] = true
		}
	}
	return nil
}

func parse(data []byte) (root map[string]any, err error) {
	if len(data) > tomlfile.MaxSize {
		return nil, fmt.Errorf("the limit on its size is %d MiB", tomlfile.MaxSize>>20)
	}
	return root, toml.Unmarshal(text.Clean(data), &root)
}

// claim reserves a table's name, in every letter case.
func (d *document) claim(name string) error {
	if d.taken[strings.ToLower(name)] {
		return text.Errorf(fs.ErrExist, "%s already has a %s %q; edit it there, or choose another name",
			d.path, strings.ToLower(d.section), name)
	}
	d.taken[strings.ToLower(name)] = true
	return nil
}

func (d *document) encoding() encoding.Encoding {
	return cmp.Or(text.UTF16(d.old), unicode.UTF8)
}

// save appends the tables after the preamble, provided that they read back.
func (d *document) save(preamble string, tables []Key) error {
	var b strings.Builder
	b.WriteString(preamble)
	for _, t := range tables {
		if err := writeTable(&b, toml.Key{d.section, t.Name}, t.Value.([]Key)); err != nil {
			return fmt.Errorf("%s was left as it is: %w", d.path, err)
		}
	}
	more := b.String() // a table starts with a blank line
	if d.text == "" {
		more = strings.TrimPrefix(more, "\n")
	} else if !strings.HasSuffix(d.text, "\n") {
		more = "\n" + more
	}
	atEnd := splice{Start: len(d.text), End: len(d.text), Text: more}
	return d.write([]splice{atEnd}, func(read map[string]any) bool { return holds(read, tables) })
}

// write makes the splices in the file's text, provided that the section's tables read back as intended.
// The file keeps its encoding, and new text gets the line ends that most of the old has.
func (d *document) write(splices []splice, intended func(tables map[string]any) bool) error {
	if 2*strings.Count(d.text, "\r\n") > strings.Count(d.text, "\n") {
		for i := range splices {
			splices[i].Text = strings.ReplaceAll(splices[i].Text, "\n", "\r\n")
		}
	}
	changed := text.Spliced(d.text, splices)
	data, err := d.encoding().NewEncoder().Bytes([]byte(changed))
	if err != nil {
		return err
	}
	root, err := parse(data)
	tables, _ := root[d.section].(map[string]any)
	if err == nil && !intended(tables) {
		err = errors.New("its tables do not read back as written")
	}
	if err != nil {
		return fmt.Errorf("%s was left as it is, because it would not load: %v", d.path, err)
	}
	if err := d.checkUnchanged(); err != nil {
		return err
	}
	if err := replace(d.target, problem.Text(string(data))); err != nil {
		return err
	}
	d.old, d.text, d.tables = data, changed, tables
	return nil
}

// checkUnchanged guards what was saved by an editor, which takes no lock.
func (d *document) checkUnchanged() error {
	now, err := readFile(d.target)
	if err == nil && !bytes.Equal(now, d.old) {
		return fmt.Errorf("%s was left as it is, because another program has just changed it; run the command again", d.path)
	}
	return err
}

const draftName = ".judge-draft"

// replace puts data at path in one step. The caller holds the folder's lock, so
// one name serves for the draft, and the next writer clears up after one that was killed.
func replace(path string, data problem.Data) error { return disk.Replace(path, draftName, data.CopyTo) }
