package convert

import (
	"fmt"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// nearestComparison says what a package uses for another judge's standard checker, and how that differs.
func nearestComparison(c problem.Checker) (nearest problem.Checker, differs string, ok bool) {
	icpc := func(flags string) problem.Checker { return problem.Checker{Name: "icpc", Args: strings.Fields(flags)} }
	// testlib allows 1e-15 more than it says, so that an error at the very limit passes.
	within := func(flag string, allowed float64) problem.Checker {
		return icpc(fmt.Sprintf("%s %.15g", flag, allowed+1e-15))
	}
	switch name := c.Name; name {
	case "trimmed":
		return problem.Checker{Name: "lines"}, "the spaces within a line do not matter", true
	case "dmoj":
		return nearestToDMOJ(c.Args)
	case "wcmp", "ncmp", "icmp", "hcmp", "caseicmp", "casencmp", "casewcmp":
		return icpc("case_sensitive"), "", true
	case "yesno", "nyesno":
		return icpc(""), "", true
	case "lcmp":
		return problem.Checker{Name: "lines"}, "", true
	case "fcmp":
		return problem.Checker{Name: "lines"}, "the spaces within a line do not matter", true
	case "acmp", "rcmp":
		return within("float_absolute_tolerance", 1.5e-6), "", true
	case "rncmp":
		return within("float_absolute_tolerance", 1.5e-5), "", true
	case "rcmp4":
		return within("float_tolerance", 1e-4), "", true
	case "dcmp", "rcmp6":
		return within("float_tolerance", 1e-6), "", true
	case "rcmp9":
		return within("float_tolerance", 1e-9), "", true
	}
	return nearest, "", false
}

// nearestToDMOJ is nearestComparison for the checker dmoj, which has none for most of its variants.
func nearestToDMOJ(args []string) (nearest problem.Checker, differs string, ok bool) {
	name, precision := "standard", "6"
	for _, arg := range args {
		if digits, found := strings.CutPrefix(arg, "precision="); found {
			precision = digits
		} else if mode, found := strings.CutPrefix(arg, "error_mode="); found && mode != "default" {
			name = "floats" + mode[:min(len(mode), len("abs"))]
		} else if !strings.Contains(arg, "=") {
			name = arg
		}
	}
	flag := map[string]string{"floats": "float_tolerance", "floatsabs": "float_absolute_tolerance", "floatsrel": "float_relative_tolerance"}[name]
	switch {
	case name == "rstripped":
		return problem.Checker{Name: "lines"}, "the spaces within a line do not matter", true
	case name == "standard":
		return problem.Checker{Name: "tokens"}, "line breaks do not matter", true
	case flag != "":
		return problem.Checker{Name: "icpc", Args: []string{"case_sensitive", flag, "1e-" + precision}}, "line breaks do not matter", true
	}
	return nearest, "", false
}

// replaceComparison gives the exporter a problem whose checker a package can name.
func (e *exporter) replaceComparison() error {
	name := e.p.Checker.Name
	if name == "uncmp" {
		return fmt.Errorf("a package has no checker like %s; set checker to a copy of testlib's %[1]s.cpp, and export again", name)
	}
	nearest, differs, ok := nearestComparison(e.p.Checker)
	if !ok && name == "dmoj" {
		return fmt.Errorf("a package has no checker like DMOJ's %s; set checker to a program, and export again", strings.Join(e.p.Checker.Args, " "))
	} else if !ok {
		return nil
	}
	e.loseIf(differs != "", "the checker %s; in its place, %s", name, differs)
	if len(e.p.Checker.Args) > 0 && e.p.Talks() {
		return fmt.Errorf("checker_args cannot be exported with the checker %s; set checker to a copy of testlib's %[1]s.cpp", name)
	}
	replaced := *e.p
	replaced.Checker = nearest
	e.p = &replaced
	return nil
}
