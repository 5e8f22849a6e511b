package report

import (
	"regexp"

	"example.com/cpjudge/runner/files/text"
)

// Kind is a kind of file that the judge writes, as a message names it.
type Kind string

// The kinds. Output, Gradebook and Decisions cannot be told by their content, nor a Bundle that is just its source.
const (
	JUnitReport  Kind = "a JUnit report"
	Spreadsheet  Kind = "a scoreboard"
	ClassPage    Kind = "a class's page"
	FeedbackPage Kind = "a student's page"
	VerifiedPage Kind = "a page of verification"
	Output       Kind = "an output"
	Gradebook    Kind = "a gradebook"
	Bundle       Kind = "a bundle"
	Decisions    Kind = "a file of decisions"
	Receipt      Kind = "a receipt"
)

// ReceiptStarts come before the hash of a file, in the receipt that shows it to be the judge's.
var ReceiptStarts = map[Kind]string{
	Spreadsheet: "judge grade may replace its scoreboard while that has the SHA-256 hash",
	Gradebook:   "judge grade may replace its gradebook while that has the SHA-256 hash",
	Bundle:      "judge bundle may replace its bundle while that has the SHA-256 hash",
}

// KindHead is how many of a file's first bytes tell its kind.
const KindHead = 1 << 20

const pageStart = `\A<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n` +
	`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\n.*\n<title>.*`

// starts are how the files begin, in every released version. A spreadsheet program saves
// other line ends, so a scoreboard that a coach has worked on is no longer the judge's.
var starts = []struct {
	kind    Kind
	pattern func() *regexp.Regexp
}{
	{JUnitReport, text.Regexp(`\A<\?xml version="1.0" encoding="UTF-8"\?>\n<testsuites>` +
		`(</testsuites>\n|\n  <testsuite name=".*" tests="\d+" failures="\d+" errors="\d+" skipped="\d+" time="[\d.]+">)`)},
	{Spreadsheet, text.Regexp(`\A\x{feff}rank,contestant,.*,total(,notes)?\n`)},
	{Receipt, text.Regexp(`\Ajudge \w+ may replace its \w+ while that has the SHA-256 hash`)},
	{VerifiedPage, text.Regexp(pageStart + `[Vv]erification</title>`)},
	{ClassPage, text.Regexp(pageStart + `: results</title>(?s:.*)<h2 id="scoreboard">`)},
	{FeedbackPage, text.Regexp(pageStart + `: results</title>`)},
}

// KindOf returns the kind of the file that starts so, or "" if the judge did not write it.
func KindOf(start []byte) Kind {
	for _, s := range starts {
		if s.pattern().Match(start) {
			return s.kind
		}
	}
	return ""
}
