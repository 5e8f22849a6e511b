package convert

import (
	"embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

//go:embed programs
var programs embed.FS

// shipped returns one of the programs that go into packages.
func shipped(name string) []byte {
	text, _ := programs.ReadFile("programs/" + name) // it is embedded
	return text
}

// findJury reads the programs that rule on an output.
func (e *exporter) findJury() error {
	sources := map[string]*problem.Source{"interactor": e.p.Interactor()}
	if usesTestlib(e.p) || !e.p.Talks() { // any other interactor has the last word
		sources["checker"] = e.p.Checker.Program
	}
	for _, name := range []string{"interactor", "checker"} {
		if src := sources[name]; src != nil {
			l, err := e.list(*src)
			if err != nil {
				return fmt.Errorf("the %s: %w", name, err)
			}
			e.jury = append(e.jury, role{name, l})
		}
	}
	return nil
}

func usesTestlib(p *problem.Problem) bool { return p.Protocol == "" || p.Protocol == "testlib" }

// mentions reports whether one of the programs' own files matches.
func mentions(roles []role, pattern *regexp.Regexp) bool {
	for _, r := range roles {
		for name, text := range r.Files {
			if name != "testlib.h" && pattern.Match(text) {
				return true
			}
		}
	}
	return false
}

// embedsFlags reports whether the output validator must hold its own flags. DOMjudge judges
// a pass-fail package of 2025-09, but does not read output_validator_args.
func (e *exporter) embedsFlags() bool { return e.Modern && e.p.Scoring != problem.Points }

func (e *exporter) writeOutputValidator() {
	_, isPart := fullMarksIn[e.p.CheckerPoints] // only then do scores decide the verdict
	switch scores := mentions(e.jury, givesPoints()); {
	case len(e.jury) == 0:
		e.writeComparison()
	case e.p.Protocol != "icpc" || scores && isPart:
		e.writeAdaptedJury(scores)
	case scores: // DOMjudge would count them, and 2025-09 may forbid them
		e.writeWrapped(e.jury[0], "unscored.sh", e.p.Checker.Args)
	default:
		e.writeOwnValidator(e.jury[0], e.p.Checker.Args)
	}
}

// writeAdaptedJury has output.sh run the jury, which may give scores, and turn what it says into 42 or 43.
func (e *exporter) writeAdaptedJury(scores bool) {
	p, roles, unit := e.p, e.jury, e.p.CheckerPoints
	if scores && unit == problem.CasePoints && p.Scoring == problem.Points {
		e.weigher = problem.NewEvaluator(p)
	}
	full, isPart := fullMarksIn[unit]
	most := ""
	if isPart && !p.CapPoints && unit != problem.CasePoints && unit != problem.Multiplier {
		most = decimal(full + full/1e6)
	}
	variables := variable("protocol", p.Protocol) + variable("full_marks", fullMarks(full)) + variable("most", most)
	variables += listVariable("extra_arguments", p.Checker.Args)
	hasAnswers := slices.ContainsFunc(e.cases, func(c problem.Case) bool { return c.Answer != nil })
	if usesTestlib(p) && p.Checker.Program == nil && hasAnswers {
		// What the interactor writes down is compared with the answer.
		variables += listVariable("comparison", compareFlags(p))
		roles = append(roles, e.comparer())
	}
	e.writeValidator(roles[0].name, e.adapter("output.sh", variables, roles...))
}

// writeOwnValidator writes a program that answers with 42 or 43 already. Without scripts,
// DOMjudge builds only one source, in one of four languages, and starts a Java class by the name of its file.
func (e *exporter) writeOwnValidator(r role, args []string) {
	isSpaced := func(arg string) bool { return arg == "" || strings.ContainsFunc(arg, unicode.IsSpace) }
	embeds := slices.ContainsFunc(args, isSpaced) || len(args) > 0 && e.embedsFlags()
	if embeds || !r.buildsAnywhere() || e.Modern && (len(r.Files) > 1 || r.Driver == "script") {
		e.writeWrapped(r, "same.sh", args)
		return
	}
	e.flags = args
	e.writeValidator(r.name, r.Files)
}

// buildsAnywhere reports whether every judge knows how to build the program as it is.
func (l listing) buildsAnywhere() bool {
	return l.Driver == "script" || len(l.Sources) == 1 && slices.Contains([]string{".c", ".cpp", ".cc", ".py"}, path.Ext(l.Sources[0]))
}

// writeWrapped writes an output validator that a shipped script runs, with further arguments.
func (e *exporter) writeWrapped(r role, script string, args []string) {
	e.writeValidator(r.name, e.adapter(script, listVariable("extra_arguments", args), r))
}

func (e *exporter) writeValidator(name string, all files) {
	e.hasValidator = true
	switch {
	case !e.Modern:
		e.writeFiles("output_validators/"+name, all)
	case all["build"] == nil:
		e.writeFiles("output_validator", all)
	default:
		e.writeModernScripts(name, all)
	}
}

// givesPoints finds the ways in which a checker of either protocol gives points.
var givesPoints = text.Regexp(`\bquitp|\b_pc\b|\b_points\b|["'` + "`" + `](points|partial)\b|partially correct|score(_multiplier)?\.txt`)

// fullMarksIn gives full marks in each unit under which less is a wrong answer.
var fullMarksIn = map[problem.Unit]float64{
	"": 1, problem.Share: 1, problem.Multiplier: 1, problem.Floor: 1, problem.Percent: 100, problem.CasePoints: 100,
}

// fullMarks returns the least points that pass a case, forgiving a checker's rounding.
func fullMarks(worth float64) string {
	return strconv.FormatFloat(max(worth*(1-1e-6), 1e-300), 'g', 12, 64)
}

// worthFlags returns the arguments that tell the output validator what a case is worth, if it must know.
func (e *exporter) worthFlags(c problem.Case) []string {
	if e.weigher == nil {
		return nil
	}
	return []string{"full_marks", fullMarks(e.weigher.Worth(c.Name))}
}

func (e *exporter) writeInputValidators() {
	dir, count := "input_validators", len(e.p.Validators)
	description, own := e.describingValidator(), files{}
	if description != "" {
		own["description.py"] = []byte(description)
	} else if count == 0 {
		e.warn("Kattis needs an input validator, so the package has one that accepts anything")
		const source = "// The problem has no validator, so every input passes.\nint main(void) { return 42; }\n"
		own["anything.c"] = []byte(source)
	}
	if count+len(own) > 1 && !e.Modern {
		dir = "input_format_validators" // DOMjudge refuses several under the usual name
	}
	e.writeFiles(dir, own)
	for _, src := range e.p.Validators {
		l, err := e.list(src)
		switch folder := unused(dir+"/"+stemOf(src), e.drafted); {
		case err != nil:
			e.check(fmt.Errorf("the validator: %w", err))
		case l.Validates: // the other tools know such a script by its extension
			e.writeProgram(dir, l)
		case e.p.Protocol != "icpc":
			e.writeFiles(folder, e.adapter("input.sh", "", role{"validator", l}))
		case e.Modern && (!l.buildsAnywhere() || l.NeedsEntry && len(l.Files) > 1):
			e.writeFiles(folder, e.adapter("same.sh", "", role{"validator", l}))
		default:
			e.writeFiles(folder, l.Files)
		}
	}
}
