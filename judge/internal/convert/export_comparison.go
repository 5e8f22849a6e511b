package convert

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

// nearestComparison says what a package uses for another judge's standard checker, and how that differs.
// It has no name if there is nothing near, or nothing to replace.
func nearestComparison(c problem.Checker) (nearest problem.Checker, differs string) {
	icpc := func(flags ...string) problem.Checker { return problem.Checker{Name: "icpc", Args: flags} }
	// testlib allows 1e-15 more than it says, so that an error at the very limit passes.
	within := func(flag string, most float64) problem.Checker { return icpc(flag, fmt.Sprintf("%.15g", most+1e-15)) }
	const absolute, relative, either = "float_absolute_tolerance", "float_relative_tolerance", "float_tolerance"
	name, tolerance := variantOf(c)
	switch name {
	case "trimmed", "fcmp", "dmoj rstripped":
		return problem.Checker{Name: "lines"}, "the spaces within a line do not matter"
	case "dmoj standard":
		return problem.Checker{Name: "tokens"}, "line breaks do not matter"
	case "dmoj floats", "dmoj floatsabs", "dmoj floatsrel":
		flags := map[string]string{"dmoj floats": either, "dmoj floatsabs": absolute, "dmoj floatsrel": relative}
		return icpc("case_sensitive", flags[name], tolerance), "line breaks do not matter"
	case "wcmp", "ncmp", "icmp", "hcmp", "caseicmp", "casencmp", "casewcmp":
		return icpc("case_sensitive"), ""
	}
	return map[string]problem.Checker{
		"yesno": icpc(), "nyesno": icpc(), "lcmp": {Name: "lines"},
		"acmp": within(absolute, 1.5e-6), "rcmp": within(absolute, 1.5e-6), "rncmp": within(absolute, 1.5e-5),
		"rcmp4": within(either, 1e-4), "rcmp6": within(either, 1e-6), "rcmp9": within(either, 1e-9),
		"dcmp": within(either, 1e-6),
	}[name], ""
}

// variantOf returns a checker's name. For dmoj it adds the variant that the arguments choose, and gives its tolerance.
func variantOf(c problem.Checker) (name, tolerance string) {
	if c.Name != "dmoj" {
		return c.Name, ""
	}
	name, precision := "standard", "6"
	for _, arg := range c.Args {
		switch key, value, hasValue := strings.Cut(arg, "="); {
		case !hasValue:
			name = arg
		case key == "precision":
			precision = value
		case key == "error_mode" && value != "default":
			name = "floats" + value[:min(len(value), len("abs"))]
		}
	}
	return "dmoj " + name, "1e-" + precision
}

// replaceComparison gives the exporter a problem whose checker a package can name.
func (e *exporter) replaceComparison() error {
	const useCopy = "; set checker to a copy of testlib's %[1]s.cpp"
	name, args := e.p.Checker.Name, e.p.Checker.Args
	nearest, differs := nearestComparison(e.p.Checker)
	switch {
	case name == "uncmp":
		return fmt.Errorf("a package has no checker like %s"+useCopy+", and export again", name)
	case nearest.Name == "" && name == "dmoj":
		return fmt.Errorf("a package has no checker like DMOJ's %s; set checker to a program, and export again",
			strings.Join(args, " "))
	case nearest.Name == "":
		return nil
	case len(args) > 0 && e.p.Talks():
		return fmt.Errorf("checker_args cannot be exported with the checker %s"+useCopy, name)
	}
	e.loseIf(differs != "", "the checker %s; in its place, %s", name, differs)
	e.change(func(p *problem.Problem) { p.Checker = nearest })
	return nil
}

// writeComparison says a built-in checker as flags of the default validator if it can, or else ships compare.cpp.
func (e *exporter) writeComparison() {
	own := compareFlags(e.p)
	var flags []string
	isDefault := true
	switch {
	case e.p.Checker.Name == "icpc":
		flags = own[1:]
	case slices.Equal(own, []string{"tokens"}):
		flags = []string{"case_sensitive"}
	default:
		isDefault = slices.Equal(own, []string{"tokens", "ignore_case"})
	}
	if isDefault && (len(flags) == 0 || !e.embedsFlags()) {
		e.flags = flags
	} else {
		e.writeOwnValidator(e.comparer(), own)
	}
}

// comparer returns compare.cpp as one of the jury.
func (e *exporter) comparer() role {
	const file = "compare.cpp"
	l := &runner.Listing{Files: files{file: shipped(file)}, Sources: []string{file}}
	return role{"compare", listing{Listing: l, LanguageTraits: e.traitsOf(file)}}
}

// compareFlags returns the arguments for compare.cpp.
func compareFlags(p *problem.Problem) []string {
	c := p.Checker
	flags := []string{c.Name}
	switch {
	case c.Name == "exact":
		return flags
	case c.Name == "icpc":
		flags = append(flags, c.Args...)
	case c.IgnoreCase:
		flags = append(flags, "ignore_case")
	}
	if c.Tolerance > 0 {
		flags = append(flags, "float_tolerance", strconv.FormatFloat(c.Tolerance, 'g', -1, 64))
	}
	if p.Function == nil || c.Name == "icpc" {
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
