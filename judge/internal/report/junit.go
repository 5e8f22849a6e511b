package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Seconds  string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	Seconds string      `xml:"time,attr"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
	Skipped *junitFault `xml:"skipped"`
	Stdout  string      `xml:"system-out,omitempty"`
	Stderr  string      `xml:"system-err,omitempty"`
}

type junitFault struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"` // GitLab shows only this
}

// JUnit writes the entries as JUnit XML: a suite for each submission, in which JE is an error and not a failure.
func JUnit(w io.Writer, entries []record.Entry) error {
	var suites []junitSuite
	for _, e := range entries {
		cases := slices.Clip(e.Cases)
		if len(cases) == 0 || e.Message != "" {
			cases = append(cases, record.CaseEntry{Name: "submission", Verdict: e.Verdict, Message: e.Message})
		}
		if e.Incomplete != "" {
			cases = append(cases, record.CaseEntry{Name: "whole problem", Verdict: problem.SKIP, Message: e.Incomplete})
		}
		suite := junitSuite{Name: e.Problem + "/" + e.Submission, Tests: len(cases)}
		var milliseconds float64
		for _, c := range cases {
			milliseconds += c.CPU
			test := junitCase{Name: c.Name, Class: suite.Name, Seconds: number(c.CPU / 1000), Stderr: c.Stderr}
			fault := &junitFault{string(c.Verdict), cmp.Or(c.Message, string(c.Verdict)), strings.TrimSuffix(string(c.Verdict)+": "+c.Message, ": ")}
			switch c.Verdict {
			case problem.AC:
			case problem.SKIP:
				test.Skipped, suite.Skipped = fault, suite.Skipped+1
			case problem.JE:
				test.Error, suite.Errors = fault, suite.Errors+1
			default:
				test.Failure, suite.Failures = fault, suite.Failures+1
			}
			suite.Cases = append(suite.Cases, test)
		}
		suite.Seconds = number(milliseconds / 1000)
		suites = append(suites, suite)
	}
	return writeJUnit(w, suites)
}

func writeJUnit(w io.Writer, suites []junitSuite) error {
	document := struct {
		XMLName xml.Name `xml:"testsuites"`
		Suites  []junitSuite
	}{Suites: suites}
	text, err := xml.MarshalIndent(document, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
