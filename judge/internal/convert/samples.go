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

// shownFor returns the file that stands in for a sample's own, which may be for the validator alone; or else own.
func (c *conversion) shownFor(sample problem.Case, extensions []string, own problem.Data) problem.Data {
	if c.p.Format != "icpc" {
		return own
	}
	home, err := c.openHome()
	if err != nil && c.p.Checker.Program != nil {
		home = c.p.Checker.Program.FS // the inside of its zip
	} else if err != nil {
		return own
	}
	for _, extension := range extensions {
		name := "data/" + sample.Name + extension
		if _, err := fs.Stat(home, name); err == nil {
			return problem.File(home, name)
		}
	}
	return own
}

// hideSamples makes a sample secret if its package keeps its files for the validator, as a copy would show them.
func (c *conversion) hideSamples(p *problem.Problem) {
	if p.Checker.Program == nil || p.Talks() {
		return
	}
	for i, one := range p.Cases {
		if one.Sample && c.shownFor(one, slices.Concat(shownInputs, shownAnswers), nil) != nil {
			p.Cases[i].Sample = false
			c.warn("%s is now a secret case, since the package shows other files in its place", one.Name)
		}
	}
}
