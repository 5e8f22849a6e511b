package formats

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// hydroVariants are Hydro's names for what are languages of their own here.
var hydroVariants = map[string]string{"py.py2": "python2", "py.pypy3": "pypy", "py3": "python"}

var hydroStandard = text.Regexp(`^cc\.cc(\d\d)`)

// hydroLanguage returns the language, and any standard, of a name such as cc.cc17o2.
func hydroLanguage(name string) (id, standard string) {
	if match := hydroStandard().FindStringSubmatch(name); match != nil {
		standard = match[1]
	}
	family, _, _ := strings.Cut(name, ".") // it is the extension too
	return cmp.Or(hydroVariants[name], toolchain.LanguageOf("a."+family), family), standard
}

// readLanguages gives a submission the best terms that its author could have chosen among its language's variants.
func (r *hydroReader) readLanguages() error {
	for _, name := range r.config.Langs {
		id, standard := hydroLanguage(name)
		// A source's extension does not tell Python's variants apart.
		ids := map[string][]string{"py": {"python", "python2"}, "py.pypy3": {"python"}}[name]
		if ids == nil {
			ids = []string{id}
		}
		for _, id := range ids {
			if !slices.Contains(r.p.AllowedLanguages, id) {
				r.p.AllowedLanguages = append(r.p.AllowedLanguages, id)
			}
		}
		if yearOf(standard) > yearOf(r.p.Standards[id]) {
			r.p.Standards = map[string]string{id: standard} // only C++ has any
		}
	}
	return r.readRates()
}

// yearOf orders the standards of C++, after the empty one.
func yearOf(standard string) string {
	return cmp.Or(map[string]string{"": "0", "98": "1998"}[standard], "20"+standard)
}

func (r *hydroReader) readRates() error {
	c := r.config
	names := slices.Concat(slices.Collect(maps.Keys(c.TimeRates)), slices.Collect(maps.Keys(c.MemoryRates)))
	if len(names) == 0 {
		return nil
	}
	if len(c.Langs) > 0 { // a rate is for one name exactly, so those of other variants do not count
		names = c.Langs
	}
	slices.Sort(names)
	rates := map[string]problem.Rate{}
	for _, name := range names {
		time, memory := cmp.Or(c.TimeRates[name], 1), cmp.Or(c.MemoryRates[name], 1)
		if !isLimit(time) || !isLimit(memory) {
			return fmt.Errorf("%s: the rates of %.40q must be numbers from 0.001 to %d", r.file, name, maxLimit)
		}
		id, _ := hydroLanguage(name)
		rates[id] = problem.Rate{Time: max(rates[id].Time, time), Memory: max(rates[id].Memory, memory)}
	}
	unchanged := problem.Rate{Time: 1, Memory: 1}
	maps.DeleteFunc(rates, func(_ string, rate problem.Rate) bool { return rate == unchanged })
	if _, given := rates["python"]; given { // the variants would otherwise take it
		rates["pypy"], rates["python2"] = cmp.Or(rates["pypy"], unchanged), cmp.Or(rates["python2"], unchanged)
	}
	if len(rates) > 0 {
		r.p.Rates = rates
	}
	return nil
}
