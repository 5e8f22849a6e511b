package casefile

import (
	"path/filepath"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/problem"
)

// File is a cases.toml, which is locked until it is closed.
type File struct {
	doc   *document
	store store
}

// Open waits for its turn at a cases.toml, and clears up after any writer that was killed.
func Open(casesPath string) (*File, error) {
	d, err := openDocument(casesPath, "case")
	if err != nil {
		return nil, err
	}
	f := &File{doc: d, store: store{dir: filepath.Dir(casesPath), inlined: len(d.old)}}
	_ = f.sweep() // Close tries again, and reports it
	return f, nil
}

// Close deletes the data that the changes have left without a case, and unlocks the file.
func (f *File) Close() error {
	defer f.doc.Close()
	return f.sweep()
}

// valueOf returns a key of a table, in any letter case, or nil.
func valueOf(table any, key string) any {
	keys, _ := table.(map[string]any)
	for name, value := range keys {
		if strings.EqualFold(name, key) {
			return value
		}
	}
	return nil
}

// wholeNumber takes 2e1 too, as the loader does. It is 0 for what is no number.
func wholeNumber(value any) int {
	switch value := value.(type) {
	case int64:
		return int(value)
	case float64:
		return int(value)
	}
	return 0
}

// CasesOf returns the names of the cases that a table stands for; nil if there is no such table.
func (f *File) CasesOf(name string) (names []string) {
	table := f.doc.tables[name]
	count, skipped := wholeNumber(valueOf(table, "count")), skippedIn(table)
	if table != nil && count == 0 {
		return []string{name}
	}
	for i := 1; i <= min(count, problem.MaxSeriesCases); i++ {
		if !skipped[i] {
			names = append(names, problem.SeriesName(name, i))
		}
	}
	return names
}

// caseTables returns the table of every case, by their names.
func (f *File) caseTables() map[string]string {
	tables := map[string]string{}
	for table := range f.doc.tables {
		for _, name := range f.CasesOf(table) {
			tables[name] = table
		}
	}
	return tables
}

func skippedIn(table any) map[int]bool {
	list, _ := valueOf(table, "skip").([]any)
	return lists.Set(lists.Map(list, wholeNumber))
}
