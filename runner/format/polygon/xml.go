package polygon

import (
	"encoding/xml"
	"fmt"
	"strings"
)

const xmlFile = "problem.xml"

// xmlProblem is problem.xml. Numbers stay text, so that an error can name them.
type xmlProblem struct {
	XMLName   xml.Name `xml:"problem"`
	ShortName string   `xml:"short-name,attr"`
	Names     []struct {
		Language string `xml:"language,attr"`
		Value    string `xml:"value,attr"`
	} `xml:"names>name"`
	Statements []struct {
		Language string `xml:"language,attr"`
		Path     string `xml:"path,attr"`
		Type     string `xml:"type,attr"`
	} `xml:"statements>statement"`
	Judging struct {
		InputFile  string       `xml:"input-file,attr"`
		OutputFile string       `xml:"output-file,attr"`
		RunCount   string       `xml:"run-count,attr"`
		Percent    string       `xml:"treat-points-from-checker-as-percent,attr"`
		Testsets   []xmlTestset `xml:"testset"`
	} `xml:"judging"`
	Resources []struct {
		Path    string `xml:"path,attr"`
		ForType string `xml:"for-types,attr"`
		Assets  []struct {
			Name string `xml:"name,attr"`
		} `xml:"assets>asset"`
	} `xml:"files>resources>file"`
	Executables []xmlProgram `xml:"files>executables>executable"`
	Checker     *xmlProgram  `xml:"assets>checker"`
	Scorer      *xmlProgram  `xml:"assets>scorer"`
	Interactor  *struct {
		xmlProgram
		Runs []string `xml:"runs>run"` // the passes that it takes part in
	} `xml:"assets>interactor"`
	Validators []xmlProgram  `xml:"assets>validators>validator"`
	Validator  []xmlProgram  `xml:"assets>validator"` // as old packages have it
	Solutions  []xmlSolution `xml:"assets>solutions>solution"`
}

type xmlTestset struct {
	Name          string    `xml:"name,attr"`
	TimeLimit     string    `xml:"time-limit"`
	MemoryLimit   string    `xml:"memory-limit"`
	Count         string    `xml:"test-count"`
	InputPattern  string    `xml:"input-path-pattern"`
	AnswerPattern string    `xml:"answer-path-pattern"`
	Tests         []xmlTest `xml:"tests>test"`
	Groups        []struct {
		Name   string `xml:"name,attr"`
		Points string `xml:"points,attr"`
		Policy string `xml:"points-policy,attr"`
		Needs  []struct {
			Group string `xml:"group,attr"`
		} `xml:"dependencies>dependency"`
	} `xml:"groups>group"`
}

type xmlTest struct {
	Cmd      string `xml:"cmd,attr"`
	FromFile string `xml:"from-file,attr"`
	Sample   string `xml:"sample,attr"`
	Group    string `xml:"group,attr"`
	Points   string `xml:"points,attr"`
}

type xmlProgram struct {
	Source struct {
		Path string `xml:"path,attr"`
		Type string `xml:"type,attr"`
	} `xml:"source"`
}

type xmlSolution struct {
	xmlProgram
	Tag       string `xml:"tag,attr"`
	ExtraTags []struct {
		Group string `xml:"group,attr"`
		Tag   string `xml:"tag,attr"`
	} `xml:"extra-tags>extra-tag"`
}

func xmlError(format string, args ...any) error {
	return fmt.Errorf("%s: %s", xmlFile, fmt.Sprintf(format, args...))
}

func isTrue(attribute string) bool { return strings.EqualFold(strings.TrimSpace(attribute), "true") }
