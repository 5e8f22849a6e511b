package polygon_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	. "example.com/cpjudge/runner/format/testdata/formattest"
	"example.com/cpjudge/runner/problem"
)

func polygonWith(tests, groups, solutions string) string {
	return `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum"><names><name language="russian" value="Сумма"/></names>
<judging input-file="in.txt" output-file=""><testset name="tests">
<time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>` + tests + `</tests><groups>` + groups + `</groups></testset></judging>
<files><resources><file path="files/testlib.h" for-types="cpp.*"><assets><asset name="solution"/></assets></file></resources>
<executables><executable><source path="files/gen.py" type="python.2"/></executable></executables></files>
<assets><checker><source path="files/check.cpp" type="cpp.g++17"/></checker>
<validators><validator><source path="files\val.cpp" type="cpp.g++17"/></validator></validators>
<solutions><solution tag="main"><source path="s/main.java" type="java11"/></solution>` + solutions + `</solutions></assets></problem>`
}

func polygonFiles(xml string) []string {
	return append(strings.Fields("files/testlib.h files/gen.py files/check.cpp files/val.cpp s/main.java s/a.c s/b.c s/c.c tests/01 tests/01.a"), "problem.xml="+xml)
}

func TestPolygonStandardPackage(t *testing.T) {
	p := Load(t, polygonFiles(polygonWith(`<test sample="true"/><test cmd='gen -n "a b"' group="1"/><test cmd="gen" from-file="x"/>`, "", ""))...)
	Prints(t, "sum Сумма 1.5s 256 in.txt [01 02 03] s/main.java true pass-fail",
		p.ID, p.Title, p.Limits.Time, p.Limits.Memory>>20, p.InputFile, CaseNames(p), p.Reference.Name, p.Reference.Language == "", p.Scoring)
	Prints(t, "true false tests/01.a none none", p.Cases[0].Sample, p.Cases[0].Raw, Content(p.Cases[0].Answer), Content(p.Cases[1].Input), Content(p.Cases[1].Answer))
	s := p.Cases[1]
	Prints(t, `["-n" "a b"] python2 [[--testset tests --group 1]] [] [x 3 03 003 0003]`,
		fmt.Sprintf("%q", p.Cases[1].Generate), s.Generator.Language, s.ValidatorArgs, s.GeneratedFiles, p.Cases[2].GeneratedFiles)
	_, err := fs.Stat(p.Include[0], "testlib.h")
	Must(t, err)
	Prints(t, "1 files/testlib.h", len(p.Grader), Content(p.Grader["cpp"]["testlib.h"]))
	Scores(t, p, map[string]string{"AC AC AC": "AC 100/100", "AC WA:0": "WA 0/100", "AC WA:5": "JE 0/100"})
}

const (
	pointTests = `<test group="a" points="10"/><test cmd="gen 2" group="a" points="20"/><test cmd="gen 3" group="b" points="35"/><test cmd="gen 4" group="b" points="35"/>`
	pointRules = `<group name="b" points="70" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>`
)

func TestPolygonPoints(t *testing.T) {
	xml := polygonWith(pointTests, pointRules, "")
	p := Load(t, polygonFiles(xml)...)
	Prints(t, "[{a 30 true []} {b 70 false [a]all}] b", GroupsOf(p), p.Cases[2].Group)
	Prints(t, "20 true", *p.Cases[1].Points, p.Cases[2].Points == nil)
	Scores(t, p, map[string]string{
		"AC AC AC AC": "AC 100/100", "AC AC AC TLE": "TLE 30/100", "WA AC AC AC": "WA 20/100",
		"WA:4 WA:20": "WA 24/100", "WA:10 AC AC AC": "AC 100/100", "AC AC AC": "AC 30/100", "AC WA JE": "JE 0/100",
	})
	Prints(t, "[{a WA 20 30} {b SKIP 0 70}]", problem.NewEvaluator(p).Score(Outcomes(p, "WA AC AC AC"), nil).Groups)

	p = Load(t, polygonFiles(strings.Replace(xml, "<judging", `<judging treat-points-from-checker-as-percent="true"`, 1))...)
	Scores(t, p, map[string]string{"WA:50 WA:100": "WA 25/100"})
	got, weigh := Outcomes(p, "WA:50 WA:100"), problem.NewEvaluator(p).Weigh
	Prints(t, "WA AC", weigh(got[0]).Verdict, weigh(got[1]).Verdict)
}

func TestPolygonTags(t *testing.T) {
	p := Load(t, polygonFiles(polygonWith(pointTests, "", `
<solution tag="wrong-answer"><source path="s/a.c"/></solution>
<solution tag="rejected"><source path="s/b.c"/><extra-tags><extra-tag group="a" tag="accepted"/></extra-tags></solution>
<solution tag="do-not-run"><source path="s/c.c"/></solution>`))...)
	Prints(t, "3 AC WA", len(p.Submissions), p.Submissions[0].Want, p.Submissions[1].Want)
	Expects(t, p, "main.java", "AC AC", "AC WA")
	Expects(t, p, "a.c", "AC WA", "AC AC", "WA TLE")
	Expects(t, p, "b.c", "AC AC MLE", "AC WA MLE", "AC AC AC")
}

func TestXMLAsSaved(t *testing.T) {
	clean := polygonWith("<test/>", "", "")
	wide, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(clean, "utf-8", "UTF-16", 1))
	Must(t, err)
	for _, saved := range []string{wide, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")} {
		Prints(t, "Сумма", Load(t, polygonFiles(saved)...).Title)
	}
}

func TestPolygonRefusals(t *testing.T) {
	one := polygonWith("<test/>", "", "")
	for want, xml := range map[string]string{
		"run-count must be":       strings.Replace(one, "<judging", `<judging run-count="two"`, 1),
		"inside the package":      strings.Replace(one, "files/check.cpp", "../check.cpp", 1),
		"no path pattern":         strings.Replace(one, "%02d", "%999999d", 1),
		"<time-limit>":            strings.Replace(one, "1500", "-1", 1),
		"no main solution":        strings.Replace(polygonWith(pointTests, "", ""), "main", "rejected", 1),
		"tests/02 is missing":     polygonWith("<test/><test/>", "", ""),
		"not among the executabl": polygonWith(`<test/><test cmd="other"/>`, "", ""),
		"depends on itself":       polygonWith(pointTests, pointRules+`<group name="a"><dependencies><dependency group="b"/></dependencies></group>`, ""),
		"nest deeper":             strings.Repeat("<problem>", 40),
		"no <problem>":            "",
	} {
		Refuses(t, want, polygonFiles(xml)...)
	}
}

// withTestset adds one to a problem.xml.
func withTestset(xml, name, tests string) string {
	return strings.Replace(xml, "</judging>", `<testset name="`+name+`"><time-limit>1500</time-limit>
<memory-limit>268435456</memory-limit><tests>`+tests+`</tests></testset></judging>`, 1)
}

func TestPolygonPretests(t *testing.T) {
	xml := withTestset(polygonWith(`<test/><test cmd="gen 1"/>`, "", ""), "pretests",
		`<test/><test cmd="gen 1"/><test cmd="gen 2"/><test/>`)
	p := Load(t, append(polygonFiles(xml), "pretests/01=tests/01", "pretests/04")...)
	Prints(t, "[01 02 pretests/03 pretests/04] true", CaseNames(p), p.RequireFiles)
}

func TestPolygonRulesThatCannotBeKept(t *testing.T) {
	one, scored := polygonWith("<test/>", "", ""), polygonWith(pointTests, "", "")
	for want, xml := range map[string]string{
		"none is named tests":   withTestset(strings.Replace(one, `name="tests"`, `name="a"`, 1), "b", ""),
		"points in the testset": withTestset(one, "bonus", `<test points="5"/>`),
		"of a scored problem":   withTestset(scored, "pretests", `<test cmd="gen 9"/>`),
		"<test-count> is 2":     strings.Replace(one, "<tests>", "<test-count>2</test-count><tests>", 1),
		"a scorer":              strings.Replace(one, "<checker>", "<scorer/><checker>", 1),
		"does not name it":      strings.ReplaceAll(one, "checker>", "other>"),
	} {
		Refuses(t, want, polygonFiles(xml)...)
	}
	p := Load(t, polygonFiles(polygonWith(pointTests, `<group name="c" points="5"/>`, ""))...)
	Mentions(t, p.Incomplete, `group "c" is worth points`)
}

func FuzzPolygon(f *testing.F) {
	f.Add(polygonWith(pointTests, pointRules, ""))
	f.Fuzz(func(t *testing.T, xml string) { Exercise(t, polygonFiles(xml)...) })
}
