package report

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

func golfSize(source []byte) string {
	return Count(len(source), "byte") + ", " + Count(utf8.RuneCount(source), "character")
}

// golfWaste points out the bytes that an editor added.
func (p *Printer) golfWaste(source []byte) {
	var waste []string
	if bytes.HasPrefix(source, []byte("\xef\xbb\xbf")) {
		waste = append(waste, "the BOM costs 3 bytes")
	} else if bytes.HasPrefix(source, []byte("\xff\xfe")) || bytes.HasPrefix(source, []byte("\xfe\xff")) {
		waste = append(waste, fmt.Sprintf("UTF-16 and its BOM cost about %d bytes", len(source)/2+1))
	}
	if n := bytes.Count(source, []byte("\r\n")); n > 0 {
		waste = append(waste, "the CRs of Windows line ends cost "+Count(n, "byte"))
	}
	if bytes.HasSuffix(source, []byte("\n")) {
		waste = append(waste, "the final newline costs 1 byte")
	}
	if waste != nil {
		p.Linef("%s", p.dim("golf: "+strings.Join(waste, "; ")))
	}
}

// Ranking orders the golf submissions that passed by size, overall and within each language.
func (p *Printer) Ranking(entries []record.Entry) {
	entries = lists.Filter(entries, func(e record.Entry) bool { return e.Verdict == problem.AC })
	slices.SortStableFunc(entries, func(a, b record.Entry) int { return cmp.Compare(a.Bytes, b.Bytes) })
	if len(entries) == 0 {
		return
	}
	p.Linef("\n%s", p.bold("rank  bytes  by language     submission"))
	for _, e := range entries {
		shorter := lists.Filter(entries, func(other record.Entry) bool { return other.Bytes < e.Bytes })
		alike := lists.Filter(shorter, func(other record.Entry) bool { return other.Language == e.Language })
		within := fmt.Sprintf("%d in %s", len(alike)+1, e.Language)
		p.Linef("%4d %6d  %s %s", len(shorter)+1, e.Bytes, column(within, 15), e.Submission)
	}
}
