package formats

import (
	"strings"
	"testing"
)

// withTestset adds one to a problem.xml.
func withTestset(xml, name, tests string) string {
	return strings.Replace(xml, "</judging>", `<testset name="`+name+`"><time-limit>1500</time-limit>
<memory-limit>268435456</memory-limit><tests>`+tests+`</tests></testset></judging>`, 1)
}

func TestPolygonPretests(t *testing.T) {
	xml := withTestset(polygonWith(`<test/><test cmd="gen 1"/>`, "", ""), "pretests",
		`<test/><test cmd="gen 1"/><test cmd="gen 2"/><test/>`)
	p := load(t, append(polygonFiles(xml), "pretests/01=tests/01", "pretests/04")...)
	prints(t, "[01 02 pretests/03 pretests/04] true", caseNames(p), p.RequireFiles)
}

func TestPolygonDelphi(t *testing.T) {
	prints(t, "pascal Delphi", languageTyped("delphi.7"), standardTyped("delphi.7"))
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
		refuses(t, want, polygonFiles(xml)...)
	}
	p := load(t, polygonFiles(polygonWith(pointTests, `<group name="c" points="5"/>`, ""))...)
	mentions(t, p.Incomplete, `group "c" is worth points`)
}
