package text

import (
	"slices"
	"strings"
)

// Splice puts Text in place of the bytes from Start to End.
type Splice struct {
	Start, End int
	Text       string
}

// Compare orders splices by where they start.
func (s Splice) Compare(other Splice) int { return s.Start - other.Start }

// Spliced returns s with the splices made. They may come in any order; one that starts within another is left out.
func Spliced(s string, splices []Splice) string {
	var b strings.Builder
	done := 0
	for _, splice := range slices.SortedStableFunc(slices.Values(splices), Splice.Compare) {
		if splice.Start >= done {
			b.WriteString(s[done:splice.Start])
			b.WriteString(splice.Text)
			done = splice.End
		}
	}
	return b.String() + s[done:]
}
