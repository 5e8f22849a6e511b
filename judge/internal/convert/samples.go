package convert

import (
	"io/fs"
	"slices"

	"example.com/cpjudge/runner/problem"
)

// An ICPC package may show these files, the first that it has, in place of a sample's own.
var (
	shownInputs  = []string{".in.download", ".in.statement"}
	shownAnswers = []string{".ans.download", ".out", ".ans.statement"}
)

// shownFor returns the file that stands in for one of a sample's own, which may be for the validator alone; or nil.
func (c *conversion) shownFor(sample problem.Case, extensions []string) problem.Data {
	if c.p.Format != "icpc" {
		return nil
	}
	home, err := c.openHome()
	if err != nil && c.p.Checker.Program != nil {
		home = c.p.Checker.Program.FS // the inside of its zip
	} else if err != nil {
		return nil
	}
	for _, extension := range extensions {
		name := "data/" + sample.Name + extension
		if _, err := fs.Stat(home, name); err == nil {
			return problem.File(home, name)
		}
	}
	return nil
}

// hideSamples makes a sample secret if its package keeps its files for the validator, as a copy would show them.
func (c *conversion) hideSamples() {
	if c.p.Checker.Program == nil || c.p.Talks() {
		return
	}
	hidden := *c.p
	hidden.Cases = slices.Clone(c.p.Cases)
	for i, one := range hidden.Cases {
		if one.Sample && c.shownFor(one, slices.Concat(shownInputs, shownAnswers)) != nil {
			hidden.Cases[i].Sample = false
			c.warn("%s is now a secret case, since the package shows other files in its place", one.Name)
		}
	}
	c.p = &hidden
}
