package formats

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const iniFile, limitFile = "domjudge-problem.ini", ".timelimit"

// iniValue returns the value of key in DOMjudge's ini file.
func iniValue(ini []byte, key string) string {
	if m := regexp.MustCompile(`(?mi)^[ \t]*` + key + `[ \t]*=([^;#\n]*)`).FindSubmatch(ini); m != nil {
		return strings.Trim(string(m[1]), " \t'\"")
	}
	return ""
}

// readDOMjudge returns the time limit: that of problem.yaml if it has one, or else that of DOMjudge's files.
func (r *icpcReader) readDOMjudge(stated positive) (limit positive, err error) {
	if r.ini, err = r.text(iniFile); err != nil {
		return 0, err
	}
	r.p.Title = cmp.Or(r.p.Title, iniValue(r.ini, "name"))
	alone, err := r.text(limitFile)
	if err != nil {
		return 0, err
	}
	limit = stated
	values := []string{strings.TrimSpace(string(alone)), iniValue(r.ini, "timelimit")}
	for i, file := range []string{limitFile, iniFile} {
		value, seconds := values[i], number(values[i])
		switch {
		case value == "" || isLimit(seconds) && limit == positive(seconds):
		case stated != 0:
			r.warn("%s: the time limit %.40q is ignored in favour of %g s", file, value, limit)
		case !isLimit(seconds):
			return 0, fmt.Errorf("%s: the time limit is %.40q; write a number of seconds, such as 2.5", file, value)
		case limit == 0:
			limit = positive(seconds)
		default:
			r.askFor("time_limit", "the time limit is %g s in %s, but %g s in %s", limit, limitFile, seconds, iniFile)
		}
	}
	return limit, nil
}

// readSpecialPrograms checks the DOMjudge programs that the package names. Its own validator outranks them.
func (r *icpcReader) readSpecialPrograms() error {
	if r.p.HasJury() {
		return nil
	}
	compare, run := cmp.Or(iniValue(r.ini, "special_compare"), "compare"), cmp.Or(iniValue(r.ini, "special_run"), "run")
	if run != "run" || compare != "compare" && compare != "float" {
		return unsupported(iniFile, "special_compare and special_run, which name programs outside the package")
	}
	isTolerance := func(arg string) bool { return strings.HasPrefix(arg, "float_") }
	if compare == "float" && !slices.ContainsFunc(r.p.Checker.Args, isTolerance) {
		// Servers that still have that program allow 1e-7, and the others nothing.
		r.askFor("tolerance", "%s asks for the comparison float, but the package gives no tolerance", iniFile)
	}
	return nil
}
