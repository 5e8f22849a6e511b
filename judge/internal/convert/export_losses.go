package convert

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// findLosses names what a package cannot say. It fails for a problem of which no package would be of use.
func (e *exporter) findLosses() error {
	if err := e.checkGaps(e.p.AllGaps()); err != nil {
		return err
	}
	ranks := e.p.Scoring.Optimises() && e.p.ScoreTree != nil
	e.findSharedLosses()
	if ranks {
		e.lose("the ranking by the lowest score")
		e.change(func(p *problem.Problem) { p.Scoring = problem.Points })
	}
	if kind := unexportable(e.p); kind != "" && e.Modern {
		return fmt.Errorf("%s cannot be exported: the packages that the judge writes have no %s", e.p.ID, kind)
	} else if kind != "" {
		return fmt.Errorf("%s cannot be exported: the package format that DOMjudge and Kattis share has no %s",
			e.p.ID, kind)
	}
	e.cases = e.judged(e.p.Cases)
	e.findLostRules()
	e.findLostLimits()
	e.findLostScoring()
	return cmp.Or(e.replaceComparison(), e.findJury(), e.findLostInJury())
}

// adaptedProtocols are those whose programs a package can run, as they are or through output.sh.
var adaptedProtocols = []string{"", "testlib", "icpc", "cms", "hydro", "hustoj", "dmoj", "coci"}

// unexportable names what keeps a package from giving the problem's verdicts, if anything does.
func unexportable(p *problem.Problem) string {
	managed, _ := p.Kind.(problem.Communication)
	switch {
	case p.IsMultiPass():
		return "multi-pass problems"
	case p.Function != nil && p.Function.Methods != nil && p.Checker.Program == nil:
		return "comparison for a class's results"
	case slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return c.OtherAnswers != nil }):
		return "cases with several answers"
	case p.IsOutputOnly():
		return "output-only problems"
	case p.Protocol == "cms" && p.Talks(), managed.Processes > 1, managed.FIFOs:
		return "managers of CMS"
	case p.Protocol == "tool" || p.Protocol == "launcher":
		return "a site's testing tools"
	case !slices.Contains(adaptedProtocols, p.Protocol) && p.HasJury():
		return "programs of the protocol " + p.Protocol
	case p.Scoring.Optimises():
		return "scores from a checker that both rank by"
	}
	return ""
}

// loseOnDOMjudge is loseIf for a rule of the format that DOMjudge does not keep. A package lacked it there already.
func (e *exporter) loseOnDOMjudge(matters bool, what string) {
	e.loseIf(matters && e.p.Format != "icpc", "on DOMjudge, %s", what)
}

// findLostRules is about what a submission may be, and how it is built.
func (e *exporter) findLostRules() {
	p := e.p
	names := slices.DeleteFunc([]string{p.InputFile, p.OutputFile}, func(name string) bool { return name == "" })
	e.loseIf(len(names) > 0, "the named files (%s); submissions must use stdin and stdout", strings.Join(names, ", "))
	e.loseIf(p.Scoring == problem.Golf, "golf's ranking by size, and its forgiving the exit status of a right output")
	e.loseIf(p.Function != nil, "function submissions; the package takes whole programs that read the text form")
	e.loseIf(len(p.AllowedLanguages) > 0, "the list of allowed languages")
	e.loseIf(len(p.Defines) > 0, "the macros (%s) for submissions", strings.Join(p.Defines, ", "))
	e.loseIf(p.OnlyDefines, "building without the macro ONLINE_JUDGE")
	e.loseIf(len(p.Standards) > 0, "the versions of the languages")
	e.loseIf(len(tablesOf(p.Languages).Language) > 0, "the [language] tables of %s, such as flags", setFile)
	e.loseIf(p.NoFileWriting && !e.Modern, "the ban on writing files, which needs --format 2025-09")
	e.findLostIncludes()
	for _, c := range e.cases {
		differs := c.CheckerArgs != nil && !slices.Equal(c.CheckerArgs, p.Checker.Args)
		e.loseIf(differs || len(c.CheckerOnlyArgs) > 0, "the checker's arguments for single cases")
	}
}

func (e *exporter) findLostLimits() {
	p := e.p
	for _, c := range e.cases {
		own := p.LimitsOf(c)
		e.loseIf(own.Time != p.Limits.Time || own.Memory != p.Limits.Memory, "the limits of single cases")
	}
	e.loseIf(p.Limits.Wall != 0, "the wall limit of %s s", seconds(p.Limits.Wall))
	e.loseIf(p.Limits.Memory%mebibyte != 0, "the exact memory limit; it is rounded up to whole MiB")
	e.loseIf(p.Limits.Output%mebibyte != 0, "the exact output limit; it is rounded up to whole MiB")
	e.loseIf(p.CodeLimit%kibibyte != 0, "the exact limit on a submission's size; it is rounded up to whole KiB")
	e.loseOnDOMjudge(p.CodeLimit != 0, "the limit on a submission's size")
	e.loseIf(len(p.Rates) > 0, "the limits of single languages")
	e.loseIf(p.StderrIsOutput && !e.Modern, "counting stderr as output, which needs --format 2025-09")
}

func (e *exporter) findLostScoring() {
	if e.p.Scoring != problem.Points {
		e.loseIf(e.p.Points != 0, "the points of a problem that is passed or failed")
		return
	}
	for _, s := range e.subtasks() {
		name := cmp.Or(s.Name, "of all cases")
		e.loseIf(s.Scorer != nil, "the scorer of the group %s", name)
		e.loseIf(e.Modern && !s.isPlain(), "how the group %s adds up its cases, which needs --format legacy", name)
		if places := e.p.ScorePrecision; places != nil {
			e.loseIf(!s.fits(*places), "the rounding of scores to %d decimal places", *places)
		}
	}
}

// hasPlaces reports whether x can be written with that many decimal places.
func hasPlaces(x float64, places int) bool {
	scaled := x * math.Pow10(places)
	return math.Abs(scaled-math.Round(scaled)) < 1e-4
}

// hydroExtras finds what only Hydro gives a checker: the submission's source, and words that overrule its result.
var hydroExtras = text.Regexp(`["'].*\b(score|status)\(|user_code`)

func (e *exporter) findLostInJury() error {
	p, roles := e.p, e.jury
	if len(roles) == 0 {
		return nil
	}
	for _, r := range roles {
		for name := range r.Files {
			e.loseOnDOMjudge(strings.Contains(name, "/"), "the folders inside the "+r.name)
		}
	}
	last, scores := roles[len(roles)-1].name, mentions(roles, givesPoints())
	if scores && p.Protocol == "coci" {
		const why = "accepts outputs for part of the points, which a package cannot say"
		return fmt.Errorf("%s cannot be exported: its %s "+why, p.ID, last)
	}
	paysForPart := func(s subtask) bool { return s.Aggregate != problem.All && (s.Points > 0 || p.TakesScores()) }
	counts := p.Scoring == problem.Points && p.CheckerPoints != problem.NoPoints &&
		slices.ContainsFunc(e.subtasks(), paysForPart)
	// A checker of CMS always prints a share, and one whose number is the score always gives that.
	e.loseIf(counts && (scores || p.Protocol == "cms" || p.TakesScores()),
		"partial points from the %s; a case scores all or nothing", last)
	e.loseIf(p.Protocol == "hydro" && mentions(roles, hydroExtras()),
		"Hydro's score(), status() and user_code for the %s", last)
	return nil
}
