package casefile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
)

// Remove takes out all of the named cases, or none, and returns their names without repeats.
// Closing the file deletes their data.
func (f *File) Remove(names ...string) (removed []string, err error) {
	tables, numbers := f.caseTables(), map[string][]int{}
	removed = lists.Unique(names)
	for _, name := range removed {
		table, found := tables[name]
		if !found {
			return nil, fmt.Errorf("%s has no case %q, so nothing was removed", f.doc.path, name)
		}
		number, _ := strconv.Atoi(strings.TrimPrefix(name, table+"-")) // only the cases of a count have one
		numbers[table] = append(numbers[table], number)
	}
	edits := map[string]edit{}
	var files []string
	for name, skip := range numbers {
		table := f.doc.tables[name]
		if len(skip) == len(f.CasesOf(name)) {
			edits[name] = edit{remove: true}
			files = append(files, filesOf(f.store.dir, table)...)
			continue
		}
		// The other cases of a count keep their numbers, and so their inputs.
		skip = slices.AppendSeq(skip, maps.Keys(skippedIn(table)))
		slices.Sort(skip)
		edits[name] = edit{set: Key{"skip", skip}, replaces: []string{"skip"}, after: "count"}
	}
	if err := f.store.mayOrphan(files...); err != nil {
		return nil, err
	}
	return removed, f.doc.apply(edits)
}
