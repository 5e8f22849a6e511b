package convert

import (
	"cmp"
	"embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

//go:embed programs
var programs embed.FS

// shipped returns one of the programs that go into packages.
func shipped(name string) []byte {
	text, _ := programs.ReadFile("programs/" + name) // it is embedded
	return text
}

// jury returns the programs that rule on an output.
func (e *exporter) jury() ([]role, error) {
	p := e.p
	roles := []role{{name: "interactor", source: p.Interactor()}, {name: "checker", source: p.Checker.Program}}
	if cmp.Or(p.Protocol, "testlib") != "testlib" && p.Talks() {
		roles[1].source = nil // such an interactor has the last word
	}
	roles = slices.DeleteFunc(roles, func(r role) bool { return r.source == nil })
	for i, r := range roles {
		l, err := e.list(*r.source)
		if err != nil {
			return nil, fmt.Errorf("the %s: %w", r.name, err)
		}
		roles[i].listing = l
	}
	return roles, nil
}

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

// comparer returns compare.cpp as one of the jury.
func (e *exporter) comparer() role {
	const file = "compare.cpp"
	l := &runner.Listing{Files: files{file: shipped(file)}, Sources: []string{file}}
	return role{name: "compare", listing: listing{l, e.Traits(e.p, e.Language(e.p, file))}}
}

// embedsFlags reports whether the output validator must hold its own flags. DOMjudge judges
// a pass-fail package of 2025-09, but does not read output_validator_args.
func (e *exporter) embedsFlags() bool { return e.Modern && e.p.Scoring != problem.Points }

func (e *exporter) writeComparison() error {
	flags, custom := comparisonFlags(e.p)
	if custom || len(flags) > 0 && e.embedsFlags() {
		return e.writeOwnValidator(e.comparer(), compareFlags(e.p))
	}
	e.flags = flags
	return nil
}

func (e *exporter) writeOutputValidator() error {
	p := e.p
	if !p.HasJury() {
		return e.writeComparison()
	}
	roles, err := e.jury()
	if err != nil {
		return err
	}
	a, scores := adapter{files: files{}}, mentions(roles, givesPoints())
	full, isPart := fullMarksIn[p.CheckerPoints]
	writesScores := scores
	scores = scores && isPart                            // only then do they decide the verdict
	if p.Protocol == "icpc" && !scores && writesScores { // DOMjudge would count them, and 2025-09 may forbid them
		return e.writeWrapped(roles[0], "unscored.sh", p.Checker.Args)
	} else if p.Protocol == "icpc" && !scores {
		return e.writeOwnValidator(roles[0], p.Checker.Args)
	}
	e.weighs = scores && p.CheckerPoints == problem.CasePoints && p.Scoring == problem.Points
	a.set("protocol", p.Protocol)
	a.set("full_marks", fullMarks(full))
	most := ""
	if isPart && !p.CapPoints && p.CheckerPoints != problem.CasePoints && p.CheckerPoints != problem.Multiplier {
		most = decimal(full + full/1e6)
	}
	a.set("most", most)
	a.words("extra_arguments", p.Checker.Args)
	if cmp.Or(p.Protocol, "testlib") == "testlib" && p.Checker.Program == nil && slices.ContainsFunc(e.cases, func(c problem.Case) bool { return c.Answer != nil }) {
		// What the interactor writes down is compared with the answer.
		a.words("comparison", compareFlags(p))
		roles = append(roles, e.comparer())
	}
	if err := a.assemble(roles, "output.sh"); err != nil {
		return err
	}
	return e.writeValidator(roles[0].name, a.files)
}

// writeOwnValidator writes a program that answers with 42 or 43 already. Without scripts,
// DOMjudge builds only one source, in one of four languages, and starts a Java class by the name of its file.
func (e *exporter) writeOwnValidator(r role, args []string) error {
	isSpaced := func(arg string) bool { return arg == "" || strings.ContainsFunc(arg, unicode.IsSpace) }
	embeds := slices.ContainsFunc(args, isSpaced) || len(args) > 0 && e.embedsFlags()
	if embeds || !r.buildsAnywhere() || e.Modern && (len(r.Files) > 1 || r.Driver == "script") {
		return e.writeWrapped(r, "same.sh", args)
	}
	e.flags = args
	return e.writeValidator(r.name, r.Files)
}

// buildsAnywhere reports whether every judge knows how to build the program as it is.
func (l listing) buildsAnywhere() bool {
	return l.Driver == "script" || len(l.Sources) == 1 && slices.Contains([]string{".c", ".cpp", ".cc", ".py"}, path.Ext(l.Sources[0]))
}

// writeWrapped writes an output validator that a shipped script runs, with further arguments.
func (e *exporter) writeWrapped(r role, script string, args []string) error {
	a := adapter{files: files{}}
	a.words("extra_arguments", args)
	if err := a.assemble([]role{r}, script); err != nil {
		return err
	}
	return e.writeValidator(r.name, a.files)
}

func (e *exporter) writeValidator(name string, all files) error {
	e.hasValidator = true
	if e.Modern {
		return e.writeModernValidator(name, all)
	}
	return e.writeFiles("output_validators/"+name, all)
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

func fullMarksFlag(worth float64) string { return "full_marks " + fullMarks(worth) }

// comparisonFlags says a built-in checker as flags of the default validator
// or, if custom, of compare.cpp.
func comparisonFlags(p *problem.Problem) (flags []string, custom bool) {
	c := p.Checker
	switch flags = compareFlags(p); {
	case c.Name == "icpc":
		return flags[1:], false
	case slices.Equal(flags, []string{"tokens"}):
		return []string{"case_sensitive"}, false
	case slices.Equal(flags, []string{"tokens", "ignore_case"}):
		return nil, false
	}
	return flags, true
}

// compareFlags returns the arguments for compare.cpp.
func compareFlags(p *problem.Problem) []string {
	c := p.Checker
	flags, tolerance := []string{c.Name}, strconv.FormatFloat(c.Tolerance, 'g', -1, 64)
	switch c.Name {
	case "exact":
		return flags
	case "icpc":
		flags = append(flags, c.Args...)
		if c.Tolerance > 0 {
			flags = append(flags, "float_tolerance", tolerance)
		}
		return flags
	}
	if c.IgnoreCase {
		flags = append(flags, "ignore_case")
	}
	if c.Tolerance > 0 {
		flags = append(flags, "float_tolerance", tolerance)
	}
	if p.Function == nil {
		return flags
	}
	_, result := p.Function.Types()
	leaf, lengths := result.Leaf()
	var lists []string
	for _, length := range lengths {
		if length > 0 {
			lists = append(lists, "array", strconv.Itoa(length))
		} else {
			lists = append(lists, "slice")
		}
	}
	kind, free := leaf.Kind, min(c.FreeOrder, len(lengths))
	if leaf.Item != nil { // nodes are written as a slice is
		kind, lists = "word", append(lists, "slice")
	} else if kind == signature.Char {
		kind = signature.String
	}
	if kind == signature.String || c.FreeOrder > 0 && kind != signature.NodeValue {
		return slices.Concat(flags, lists, []string{"of", string(kind), "free_order", strconv.Itoa(free)})
	} else if kind == signature.Float && c.Tolerance > 0 {
		return append(flags, "floats")
	}
	return flags
}

func (e *exporter) writeInputValidators() error {
	dir := "input_validators"
	description, err := e.describingValidator()
	if err != nil {
		return err
	}
	count := len(e.p.Validators)
	if description != "" {
		count++
	}
	switch {
	case count == 0:
		e.warn("Kattis needs an input validator, so the package has one that accepts anything")
		return e.writeFiles(dir, files{"anything.c": []byte("// The problem has no validator, so every input passes.\nint main(void) { return 42; }\n")})
	case count > 1 && !e.Modern:
		dir = "input_format_validators" // DOMjudge refuses several under the usual name
	}
	if description != "" {
		if err := e.writeFiles(dir, files{"description.py": []byte(description)}); err != nil {
			return err
		}
	}
	for _, src := range e.p.Validators {
		l, err := e.list(src)
		if err != nil {
			return fmt.Errorf("the validator: %w", err)
		}
		if l.Validates { // the other tools know such a script by its extension
			if _, err := e.writeProgram(dir, src, l); err != nil {
				return err
			}
			continue
		}
		a := adapter{files: l.Files}
		script := "input.sh"
		if e.p.Protocol == "icpc" {
			script = "same.sh"
		}
		if e.p.Protocol != "icpc" || e.Modern && (!l.buildsAnywhere() || l.NeedsEntry && len(l.Files) > 1) {
			a.files = files{}
			if err := a.assemble([]role{{"validator", &src, l}}, script); err != nil {
				return err
			}
		}
		if err := e.writeFiles(unused(dir+"/"+stemOf(src), e.drafted), a.files); err != nil {
			return err
		}
	}
	return nil
}
