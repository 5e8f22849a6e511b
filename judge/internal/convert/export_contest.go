package convert

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/problem"
)

// Contest is a folder of packages that is being written.
type Contest struct {
	path, draft string
	listed      []listedProblem
}

// listedProblem is an entry of problems.yaml, by which DOMjudge and BAPCtools order and label a contest.
type listedProblem struct{ ID, Label, Name string }

// ExportContest has fill export each problem, and then puts the packages and their list at path, a zip or a folder.
func ExportContest(path string, fill func(*Contest) error) error {
	return inPlaceOf(path, func(draft string) error {
		c := &Contest{path: path, draft: draft}
		if err := errors.Join(os.Mkdir(draft, 0o777), fill(c)); err != nil {
			return err
		} else if len(c.listed) == 0 {
			return errors.New("none of the problems could be exported")
		}
		text, err := yaml.Marshal(c.listed)
		return errors.Join(err, os.WriteFile(filepath.Join(draft, "problems.yaml"), text, 0o666))
	})
}

// Add has export write the package of the contest's index-th problem at the path that it is given.
func (c *Contest) Add(index int, p *problem.Problem, export func(path string) (*Result, error)) (*Result, error) {
	name := notInPackageName().ReplaceAllString(strings.ToLower(p.ID), "")
	taken := func(name string) bool {
		return name == "" || slices.ContainsFunc(c.listed, func(other listedProblem) bool { return other.ID == name })
	}
	for base, n := name, index+1; taken(name); n++ {
		name = fmt.Sprint(base, "p", n)
	}
	result, err := export(filepath.Join(c.draft, name))
	if err == nil {
		result.Path = filepath.Join(c.path, name)
		c.listed = append(c.listed, listedProblem{name, cmp.Or(p.Letter, letterOf(index)), p.Title})
	}
	return result, err
}

// letterOf counts A to Z, and then AA.
func letterOf(index int) string {
	const letters = 26
	if index >= letters {
		return letterOf(index/letters-1) + letterOf(index%letters)
	}
	return string(rune('A' + index))
}
