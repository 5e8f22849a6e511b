package formats

import (
	"encoding/xml"
	"fmt"
	"strings"
)

const polygonFile = "problem.xml"

// polygonXML is problem.xml. Numbers stay text, so that an error can name them.
type polygonXML struct {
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
		InputFile  string           `xml:"input-file,attr"`
		OutputFile string           `xml:"output-file,attr"`
		RunCount   string           `xml:"run-count,attr"`
		Percent    string           `xml:"treat-points-from-checker-as-percent,attr"`
		Testsets   []polygonTestset `xml:"testset"`
	} `xml:"judging"`
	Resources []struct {
		Path    string `xml:"path,attr"`
		ForType string `xml:"for-types,attr"`
		Assets  []struct {
			Name string `xml:"name,attr"`
		} `xml:"assets>asset"`
	} `xml:"files>resources>file"`
	Executables []polygonProgram `xml:"files>executables>executable"`
	Checker     *polygonProgram  `xml:"assets>checker"`
	Scorer      *polygonProgram  `xml:"assets>scorer"`
	Interactor  *struct {
		polygonProgram
		Runs []string `xml:"runs>run"` // the passes that it takes part in
	} `xml:"assets>interactor"`
	Validators []polygonProgram  `xml:"assets>validators>validator"`
	Validator  []polygonProgram  `xml:"assets>validator"` // as old packages have it
	Solutions  []polygonSolution `xml:"assets>solutions>solution"`
}

type polygonTestset struct {
	Name          string        `xml:"name,attr"`
	TimeLimit     string        `xml:"time-limit"`
	MemoryLimit   string        `xml:"memory-limit"`
	Count         string        `xml:"test-count"`
	InputPattern  string        `xml:"input-path-pattern"`
	AnswerPattern string        `xml:"answer-path-pattern"`
	Tests         []polygonTest `xml:"tests>test"`
	Groups        []struct {
		Name   string `xml:"name,attr"`
		Points string `xml:"points,attr"`
		Policy string `xml:"points-policy,attr"`
		Needs  []struct {
			Group string `xml:"group,attr"`
		} `xml:"dependencies>dependency"`
	} `xml:"groups>group"`
}

type polygonTest struct {
	Cmd      string `xml:"cmd,attr"`
	FromFile string `xml:"from-file,attr"`
	Sample   string `xml:"sample,attr"`
	Group    string `xml:"group,attr"`
	Points   string `xml:"points,attr"`
}

type polygonProgram struct {
	Source struct {
		Path string `xml:"path,attr"`
		Type string `xml:"type,attr"`
	} `xml:"source"`
}

type polygonSolution struct {
	polygonProgram
	Tag       string `xml:"tag,attr"`
	ExtraTags []struct {
		Group string `xml:"group,attr"`
		Tag   string `xml:"tag,attr"`
	} `xml:"extra-tags>extra-tag"`
}

func polygonError(format string, args ...any) error {
	return fmt.Errorf("%s: %s", polygonFile, fmt.Sprintf(format, args...))
}

func isTrue(attribute string) bool { return strings.EqualFold(strings.TrimSpace(attribute), "true") }
