package casefile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/tomlfile"
)

// edit is a change to one table.
type edit struct {
	remove bool
	set    Key
	// replaces lists the keys whose place set takes. If the table has none of them, set follows the key after.
	replaces []string
	after    string
}

func (e edit) isReplaced(key string) bool { return slices.Contains(e.replaces, strings.ToLower(key)) }

// splice puts text in place of a part of the file.
type splice struct {
	start, end int
	text       string
}

// apply makes all of the edits, which go by the tables' names, or none.
func (d *document) apply(edits map[string]edit) error {
	if len(edits) == 0 {
		return nil
	}
	text, err := d.text()
	if err != nil {
		return err
	}
	entries := map[string][]tomlfile.Place{}
	for _, e := range tomlfile.Layout(text) {
		if len(e.Path) >= 2 && e.Path[0] == d.section {
			entries[e.Path[1]] = append(entries[e.Path[1]], e)
		}
	}
	var cuts, splices []splice
	for name, e := range edits {
		if e.remove {
			cuts = append(cuts, cutsOf(text, entries[name])...)
			continue
		}
		s, err := e.splice(text, entries[name])
		if err != nil {
			return fmt.Errorf("%s was left as it is: %s: %w", d.path, name, err)
		}
		splices = append(splices, s)
	}
	splices = append(splices, withBlankLines(text, cuts)...)
	return d.write(spliced(text, splices), func(tables map[string]any) bool { return isEdited(d.tables, tables, edits) })
}

func byStart(a, b splice) int { return cmp.Compare(a.start, b.start) }

func spliced(text string, splices []splice) string {
	var b strings.Builder
	at, lineEnds := 0, lineEndsOf(text)
	for _, s := range slices.SortedFunc(slices.Values(splices), byStart) {
		b.WriteString(text[at:max(at, s.start)])
		b.WriteString(lineEnds.Replace(s.text))
		at = max(at, s.end)
	}
	return b.String() + text[at:]
}

// isEdited reports whether the tables now differ from those before by just the edits.
func isEdited(before, now map[string]any, edits map[string]edit) bool {
	kept := 0
	for name, old := range before {
		e, edited := edits[name]
		if e.remove {
			continue
		}
		kept++
		others := func(table any) string {
			keys, _ := table.(map[string]any)
			keys = maps.Clone(keys)
			maps.DeleteFunc(keys, func(key string, _ any) bool { return e.isReplaced(key) })
			return fmt.Sprintf("%#v", keys) // under which NaN equals itself
		}
		if others(old) != others(now[name]) || edited && !holds(valueOf(now[name], e.set.Name), e.set.Value) {
			return false
		}
	}
	return kept == len(now)
}

// splice returns the change to the text that sets the key, given the table's entries.
func (e edit) splice(text string, entries []tomlfile.Place) (splice, error) {
	value, err := encode(e.set.Value)
	if err != nil {
		return splice{}, err
	}
	var anchor tomlfile.Place
	for _, old := range entries {
		switch name := old.Path[len(old.Path)-1]; {
		case len(old.Path) != 3:
		case strings.EqualFold(name, e.set.Name):
			return splice{old.ValueStart, old.End, value}, nil
		case e.isReplaced(name):
			return splice{old.NameStart, old.End, e.set.Name + text[old.NameEnd:old.ValueStart] + value}, nil
		case strings.EqualFold(name, e.after):
			anchor = old
		}
	}
	if anchor.Path == nil {
		return splice{}, fmt.Errorf("there is no place for %s", e.set.Name)
	}
	pair := e.set.Name + " = " + value
	if anchor.Inline {
		return splice{anchor.End, anchor.End, ", " + text[anchor.Start:anchor.NameStart] + pair}, nil
	}
	end := len(strings.TrimRight(text[:lineEnd(text, anchor.End)], "\r\n"))
	return splice{end, end, "\n" + text[indentStart(text, anchor.Start):anchor.NameStart] + pair}, nil
}

func indentStart(text string, at int) int { return len(strings.TrimRight(text[:at], " \t")) }

// lineEnd returns the offset of the line that follows the one at an offset.
func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(text)
}

// cutsOf returns the parts of the text that are one table's. Comments go with it only from its header to its last key.
func cutsOf(text string, entries []tomlfile.Place) (cuts []splice) {
	underHeader := false
	for _, e := range entries {
		switch last := len(cuts) - 1; {
		case last >= 0 && e.Start < cuts[last].end: // it is within the one before
		case e.Inline:
			rest := strings.TrimLeft(text[e.End:], " \t")
			rest = strings.TrimLeft(strings.TrimPrefix(rest, ","), " \t")
			cuts = append(cuts, splice{start: e.Start, end: len(text) - len(rest)})
		case underHeader && !e.IsHeader():
			cuts[last].end = lineEnd(text, e.End)
		default:
			cuts = append(cuts, splice{start: indentStart(text, e.Start), end: lineEnd(text, e.End)})
			underHeader = e.IsHeader()
		}
	}
	return cuts
}

// withBlankLines widens the cuts, so that of the blank lines before and after a table only one lot stays.
func withBlankLines(text string, cuts []splice) (joined []splice) {
	const space = " \t\r\n"
	for _, cut := range slices.SortedFunc(slices.Values(cuts), byStart) {
		if last := len(joined) - 1; last >= 0 && strings.Trim(text[joined[last].end:cut.start], space) == "" {
			joined[last].end = cut.end
		} else {
			joined = append(joined, cut)
		}
	}
	for i, cut := range joined {
		before, after := strings.TrimRight(text[:cut.start], space), strings.TrimLeft(text[cut.end:], space)
		blankFrom := min(cut.start, lineEnd(text[:cut.start], len(before)))
		blankTo := max(cut.end, indentStart(text, len(text)-len(after)))
		switch {
		case strings.TrimPrefix(before, "\ufeff") == "":
			joined[i].end = blankTo
		case after == "" || blankTo > cut.end:
			joined[i].start = blankFrom
		}
	}
	return joined
}
