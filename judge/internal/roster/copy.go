package roster

import (
	"errors"
	"slices"
	"strings"
)

// Edit changes a column, or adds one.
type Edit struct {
	Column int
	IsNew  bool           // it goes before that column, or last if there is none
	Cells  map[int]string // by index in [Roster.Rows]
}

// Copy returns the file with the edits made, and every other byte as it was.
// New columns stand in the order given, which must be from left to right.
func (r *Roster) Copy(edits []Edit) ([]byte, error) {
	if r.isLossy {
		return nil, errors.New("the roster has bytes that its encoding cannot keep; save it as CSV in UTF-8")
	}
	var text strings.Builder
	copied := 0
	for i, row := range r.Rows {
		text.WriteString(r.text[copied:row.start])
		text.WriteString(strings.Join(r.edited(i, edits), r.Separator))
		copied = row.end
	}
	text.WriteString(r.text[copied:])
	encoded, err := r.encoding.NewEncoder().String(text.String())
	if err != nil {
		return nil, errors.New("the roster's encoding lacks a letter of the new headings; save it as CSV in UTF-8")
	}
	return []byte(r.bom + encoded), nil
}

// edited returns a row's cells as they are to be written.
func (r *Roster) edited(row int, edits []Edit) []string {
	cells := slices.Clone(r.Rows[row].written)
	padTo := func(width int) { cells = append(cells, make([]string, max(0, width-len(cells)))...) }
	for _, e := range edits {
		if text, isSet := e.Cells[row]; isSet && !e.IsNew && text != r.Rows[row].Cell(e.Column) {
			padTo(e.Column + 1)
			cells[e.Column] = r.quote(text, cells[e.Column])
		}
	}
	for _, e := range slices.Backward(edits) {
		if text, isSet := e.Cells[row]; e.IsNew && (isSet || len(cells) >= e.Column) {
			padTo(e.Column)
			cells = slices.Insert(cells, e.Column, r.quote(text, ""))
		}
	}
	return cells
}

// quote puts a text in quotes if it needs them, or if the cell that it replaces had them.
func (r *Roster) quote(text, old string) string {
	if strings.HasPrefix(old, `"`) || strings.ContainsAny(text, r.Separator+"\"\r\n") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
