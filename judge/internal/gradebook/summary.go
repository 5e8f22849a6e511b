package gradebook

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
)

// Summary says what the copy holds, and then what each column does.
func (b *Book) Summary() (whole string, columns []string) {
	whole = "the roster with its marks"
	if b.name != "" {
		whole = "for " + b.name + " to import"
	}
	whole += fmt.Sprintf("; %d filled in, %d left empty", b.filled, b.emptied)
	isNew := func(c column) bool { return c.isNew }
	if b.name == "" && lists.Every(b.columns, isNew) {
		return whole, []string{"added " + headingsOf(b.columns) + ", in the judge's own points"}
	}
	for _, c := range b.columns {
		columns = append(columns, b.describe(c))
	}
	if b.name == "Canvas" && b.open != nil && slices.ContainsFunc(b.columns, isNew) {
		columns = append(columns, "to fill one of your assignments instead, give --gradebook-column TITLE")
	}
	return whole, columns
}

func (b *Book) describe(c column) string {
	held := namesOf(c.problems)
	if b.graded > 1 && len(c.problems) == b.graded {
		held = "the total"
	}
	text := fmt.Sprintf("%q has %s", c.heading, held)
	if c.isNew {
		text = fmt.Sprintf("%q is new, and has %s", c.heading, held)
	}
	switch most := hundredths(c.most()); {
	case most == 0:
		return text
	case c.points > 0 && c.points != most:
		return fmt.Sprintf("%s, scaled from %g points to %g", text, most, c.points)
	case c.points == 0 && !c.isNew:
		return fmt.Sprintf("%s, out of %g, as the roster gives it no points", text, most)
	default:
		return fmt.Sprintf("%s, out of %g", text, most)
	}
}

// Warnings name those whom the coach should look at before importing the copy.
func (b *Book) Warnings() (warnings []string) {
	for _, w := range []struct {
		what  string
		names []string
	}{
		{"not settled, so left empty", b.unsettled},
		{"the copy lacks these earlier grades, which an import may erase; settle them before you import it", b.cleared},
		{"excused, locked or not assigned, so left as it was", b.closed},
		{"an earlier grade is replaced", b.replaced},
		{"not on the roster, so left out", b.unlisted},
	} {
		if names := slices.Compact(slices.Sorted(slices.Values(w.names))); names != nil {
			warnings = append(warnings, w.what+": "+list(names, "; "))
		}
	}
	return warnings
}

func namesOf(problems []record.Problem) string {
	return strings.Join(lists.Map(problems, func(t record.Problem) string { return t.ID }), " + ")
}

// list keeps a message short, however large the class.
func list(items []string, separator string) string {
	const most = 20
	switch {
	case len(items) == 0:
		return "none"
	case len(items) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], separator), len(items)-most)
	}
	return strings.Join(items, separator)
}
