package casefile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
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

// splice has a name of its own here, where text is that of the file.
type splice = text.Splice

// apply makes all of the edits, which go by the tables' names, or none.
func (d *document) apply(edits map[string]edit) error {
	if len(edits) == 0 {
		return nil
	}
	entries := map[string][]tomlfile.Place{}
	for _, e := range tomlfile.Layout(d.text) {
		if len(e.Path) >= 2 && e.Path[0] == d.section {
			entries[e.Path[1]] = append(entries[e.Path[1]], e)
		}
	}
	var cuts, splices []splice
	for name, e := range edits {
		if e.remove {
			cuts = append(cuts, cutsOf(d.text, entries[name])...)
			continue
		}
		s, err := e.splice(d.text, entries[name])
		if err != nil {
			return fmt.Errorf("%s was left as it is: %s: %w", d.path, name, err)
		}
		splices = append(splices, s)
	}
	splices = append(splices, withBlankLines(d.text, cuts)...)
	return d.write(splices, func(tables map[string]any) bool { return isEdited(d.tables, tables, edits) })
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
			return splice{Start: old.ValueStart, End: old.End, Text: value}, nil
		case e.isReplaced(name):
			equals := text[old.NameEnd:old.ValueStart]
			return splice{Start: old.NameStart, End: old.End, Text: e.set.Name + equals + value}, nil
		case strings.EqualFold(name, e.after):
			anchor = old
		}
	}
	if anchor.Path == nil {
		return splice{}, fmt.Errorf("there is no place for %s", e.set.Name)
	}
	pair := text[anchor.Start:anchor.NameStart] + e.set.Name + " = " + value
	if anchor.Inline {
		return splice{Start: anchor.End, End: anchor.End, Text: ", " + pair}, nil
	}
	end := len(strings.TrimRight(text[:lineEnd(text, anchor.End)], "\r\n"))
	return splice{Start: end, End: end, Text: "\n" + text[indentStart(text, anchor.Start):anchor.Start] + pair}, nil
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
		case last >= 0 && e.Start < cuts[last].End: // it is within the one before
		case e.Inline:
			rest := strings.TrimLeft(text[e.End:], " \t")
			rest = strings.TrimLeft(strings.TrimPrefix(rest, ","), " \t")
			cuts = append(cuts, splice{Start: e.Start, End: len(text) - len(rest)})
		case underHeader && !e.IsHeader():
			cuts[last].End = lineEnd(text, e.End)
		default:
			cuts = append(cuts, splice{Start: indentStart(text, e.Start), End: lineEnd(text, e.End)})
			underHeader = e.IsHeader()
		}
	}
	return cuts
}

// withBlankLines widens the cuts, so that of the blank lines before and after a table only one lot stays.
func withBlankLines(text string, cuts []splice) (joined []splice) {
	const space = " \t\r\n"
	for _, cut := range slices.SortedFunc(slices.Values(cuts), splice.Compare) {
		if last := len(joined) - 1; last >= 0 && strings.Trim(text[joined[last].End:cut.Start], space) == "" {
			joined[last].End = cut.End
		} else {
			joined = append(joined, cut)
		}
	}
	for i, cut := range joined {
		before, after := strings.TrimRight(text[:cut.Start], space), strings.TrimLeft(text[cut.End:], space)
		blankFrom := min(cut.Start, lineEnd(text[:cut.Start], len(before)))
		blankTo := max(cut.End, indentStart(text, len(text)-len(after)))
		switch {
		case strings.TrimPrefix(before, "\ufeff") == "":
			joined[i].End = blankTo
		case after == "" || blankTo > cut.End:
			joined[i].Start = blankFrom
		}
	}
	return joined
}
