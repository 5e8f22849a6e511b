package casefile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/cpjudge/runner/problem"
)

// Case is a case to be written. Args and Returns, when set, are written as
// values in place of Input and Answer. With neither Answer nor Returns, the
// case has no answer.
type Case struct {
	Name          string // if empty, the next free case-N
	Sample, Raw   bool
	Group         string
	AlsoIn        []string
	Points        *float64
	Settings      []Key // further keys, such as time_limit
	Input, Answer problem.Data
	Dialogue      string
	Generate      []string
	Generator     string // the name of the one that gets Generate, unless it is the problem's own
	Count         int    // if not 0, how many cases the table stands for
	Args          []any
	Returns       any
	OrReturns     []any
}

// Groups returns all the groups that the case is in.
func (c Case) Groups() []string { return problem.Case{Group: c.Group, AlsoIn: c.AlsoIn}.Groups() }

// Append adds all of the cases to a cases.toml, or none of them, and returns
// their names. A name that is taken gives an error that wraps [fs.ErrExist].
// Data that is not UTF-8 text makes its case raw.
func Append(casesPath string, cases ...Case) (names []string, err error) {
	f, err := Open(casesPath)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if names, err = f.nameCases(cases); err != nil {
		return nil, err
	}
	tables := make([]Key, len(cases))
	for i, c := range cases {
		c.Name = names[i]
		keys, err := f.store.keys(c)
		if err != nil {
			return nil, fmt.Errorf("%s: case %s: %w", casesPath, c.Name, err)
		}
		tables[i] = Key{c.Name, keys}
	}
	if err := f.doc.save("", tables); err != nil {
		return nil, err
	}
	return names, nil
}

// namesOf returns the names that a table takes: its own, and those of its count.
func namesOf(table string, count int) []string {
	names := []string{table}
	for i := range count {
		names = append(names, problem.SeriesName(table, i+1))
	}
	return names
}

func (f *File) nameCases(cases []Case) ([]string, error) {
	d := f.doc
	for name := range f.caseTables() {
		d.taken[strings.ToLower(name)] = true
	}
	names := make([]string, len(cases))
	for i, c := range cases {
		if c.Name == "" {
			continue
		}
		names[i] = c.Name
		isVisible := strings.TrimSpace(c.Name) != "" && !strings.ContainsFunc(c.Name, unicode.IsControl)
		if !isVisible || len(c.Name) > 200 || !utf8.ValidString(c.Name) {
			return nil, fmt.Errorf("%.40q cannot name a case; use 1 to 200 bytes of visible text", c.Name)
		}
		for _, name := range namesOf(c.Name, c.Count) {
			if err := d.claim(name); err != nil {
				return nil, err
			}
		}
	}
	n := 0
	for i, c := range cases {
		for names[i] == "" {
			n++
			name := numbered(n)
			if c.Count > 0 {
				name = seriesName(n)
			}
			if !slices.ContainsFunc(namesOf(name, c.Count), func(name string) bool { return d.taken[name] }) {
				names[i] = name
			}
		}
	}
	return names, nil
}

func numbered(n int) string { return fmt.Sprint("case-", n) }

// seriesName has no dash, since each case of the series adds one with its own number.
func seriesName(n int) string {
	if n == 1 {
		return "generated"
	}
	return fmt.Sprint("generated", n)
}
