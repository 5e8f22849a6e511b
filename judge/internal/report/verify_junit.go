package report

import (
	"io"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/verify"
	"example.com/cpjudge/runner/problem"
)

// VerifySuites is the JUnit XML of verify: a suite for each problem, with a test for each check and each submission.
type VerifySuites struct{ suites []junitSuite }

// Add appends one problem's result.
func (v *VerifySuites) Add(p *problem.Problem, result *verify.Result) {
	// Those of the submissions come with their rows.
	ofChecks := lists.Filter(result.Findings, func(f verify.Finding) bool { return f.Check != "submissions" })
	findings, names := lists.Group(ofChecks, func(f verify.Finding) string { return f.Check })
	seconds := map[string]float64{}
	for _, row := range result.Rows {
		names = append(names, row.Source.Name)
		findings[row.Source.Name] = append(findings[row.Source.Name], row.Findings...)
		for i := range p.Cases {
			r, _ := row.Result(i)
			seconds[row.Source.Name] += r.Time.Seconds()
		}
	}
	names = lists.Unique(names)
	suite := junitSuite{Name: p.ID, Tests: len(names)}
	var total float64
	for _, name := range names {
		test := junitCase{Name: name, Class: p.ID, Seconds: number(seconds[name])}
		total += seconds[name]
		lines := lists.Map(findings[name], func(f verify.Finding) string { return string(f.Level) + ": " + f.Message })
		test.Stdout = escapeLines(strings.Join(lines, "\n"))
		if found := worstFirst(findings[name]); len(found) > 0 {
			worst := found[0]
			fault := &junitFault{string(worst.Level), Escape(splitLines(worst.Message)[0]), test.Stdout}
			switch {
			case worst.Check == "load":
				test.Error, test.Stdout, suite.Errors = fault, "", suite.Errors+1
			case result.Failing(worst.Level):
				test.Failure, test.Stdout, suite.Failures = fault, "", suite.Failures+1
			case worst.Level == verify.Skipped:
				test.Skipped, test.Stdout, suite.Skipped = fault, "", suite.Skipped+1
			}
		}
		suite.Cases = append(suite.Cases, test)
	}
	suite.Seconds = number(total)
	v.suites = append(v.suites, suite)
}

// Write writes the document.
func (v *VerifySuites) Write(w io.Writer) error { return writeJUnit(w, v.suites) }
