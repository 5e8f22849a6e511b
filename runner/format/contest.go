package format

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/build/config"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/format/plain"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// A contest's packages lie at most so deep, as in day1/problems/sum, and are at most so many.
const MaxContestDepth, maxContestProblems = 3, 10_000

// Entry is a problem of a contest. It has not been read yet, so that a broken one stops no other.
type Entry struct {
	Name       string // by which the user can open it alone
	ID, Letter string // as far as the contest itself tells them
	Path       string // in the contest's folder or zip
	Open       func() (*problem.Problem, error)
}

// Contest is several problems that are taken together.
type Contest struct {
	Problems []Entry // in the contest's order
	Listed   bool    // a file gives their order
	Warnings []string
}

var contestFiles = []string{"problems.yaml", "problemset.yaml", "contest.yaml", "contest.xml"}

// OpenContest reads the contest in a folder or zip, and opens none of its problems. It returns nil
// if that is none, as when it is a problem itself. Packages are looked for down to depth, at most [MaxContestDepth].
func OpenContest(name string, depth int, run read.RunFunc) (*Contest, error) {
	return openContest(name, run, func(t *read.Tree) (*Contest, error) { return readContest(t, depth) })
}

func openContest(name string, run read.RunFunc, find func(*read.Tree) (*Contest, error)) (*Contest, error) {
	reach, err := config.Reach(name)
	if err != nil {
		return nil, nil // opening it as a problem says why
	}
	t, dir, err := openTree(reach, name, run)
	if err != nil || formatOf(t).Read != nil {
		return nil, nil
	}
	c, err := find(t)
	if err != nil {
		return nil, failure(name, err)
	} else if c == nil {
		return nil, nil
	}
	tellApart(c.Problems)
	for i := range c.Problems {
		e := &c.Problems[i]
		where := filepath.Join(name, e.Path)
		e.Open = func() (p *problem.Problem, err error) {
			switch {
			case !t.Has(e.Path):
				return nil, fmt.Errorf("%s: the contest lists this problem, but it is not there", where)
			case dir == "":
				p, err = openInZip(t.FS, e.Path, where, run)
			default:
				p, err = openWithin(reach, where, run)
			}
			if err != nil {
				return nil, errors.New(err.Error()) // the contest has it, so it is broken and not absent
			}
			p.Letter = e.Letter
			if p.ID == idOf(e.Path) && p.ID != e.ID {
				p.Title = strings.Replace(p.Title, p.ID, e.ID, 1)
				p.ID = e.ID
			}
			return p, nil
		}
	}
	return c, nil
}

// tellApart gives problems of one name, such as apples/data.zip and pears/data.zip, the names of their folders.
func tellApart(entries []Entry) {
	namesakes, neighbours := map[string]int{}, map[string]int{}
	for _, e := range entries {
		namesakes[strings.ToLower(e.ID)]++
		neighbours[path.Dir(e.Path)]++
	}
	for i, e := range entries {
		switch dir := path.Dir(e.Path); {
		case namesakes[strings.ToLower(e.ID)] == 1 || dir == ".":
		case neighbours[dir] == 1:
			entries[i].ID = strings.ReplaceAll(dir, "/", "-")
		default:
			entries[i].ID = strings.ReplaceAll(dir, "/", "-") + "-" + e.ID
		}
	}
}

func openInZip(zip fs.FS, name, shown string, run read.RunFunc) (*problem.Problem, error) {
	t, err := enter(read.NewTree(zip), name)
	if err != nil {
		return nil, failure(shown, err)
	}
	t.Run, t.Outer = run, func(relative string) fs.FS {
		sub, _ := fs.Sub(zip, path.Join(name, relative)) // a path that leaves the zip gives nil
		return sub
	}
	p, err := Read(t)
	return finish(p, err, shown, idOf(name), "")
}

func idOf(name string) string { return filename.TrimZip(path.Base(name)) }

func readContest(t *read.Tree, depth int) (*Contest, error) {
	file, listed, err := listedProblems(t)
	if err != nil {
		return nil, err
	}
	if listed != nil {
		depth = MaxContestDepth
	} else if plain.IsAnswered(t) { // it is one problem, whatever else it holds
		return nil, nil
	}
	found, deeper, err := findPackages(t, depth, isPackage)
	if err != nil || len(found)+len(listed) == 0 {
		return nil, err
	}
	if listed == nil {
		return unlisted(found, deeper), nil
	}
	c := &Contest{Listed: true}
	for _, e := range listed {
		if !fs.ValidPath(e.ID) || e.ID == "." {
			return nil, fmt.Errorf("%s: %.40q does not name a problem's folder", file, e.ID)
		}
		e.Path = cmp.Or(placeOf(t, e.ID, found), placeOf(t, e.Letter, found), e.ID)
		e.ID = idOf(e.Path)
		c.Problems = append(c.Problems, e)
	}
	for _, name := range found {
		if !slices.ContainsFunc(c.Problems, func(e Entry) bool { return e.ID == idOf(name) }) {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s is left out, as %s does not list it", name, file))
		}
	}
	return c, nil
}

// placeOf returns the path of the package with a name, in any letter case; "" if there is none.
func placeOf(t *read.Tree, name string, packages []string) string {
	if i := slices.IndexFunc(packages, func(p string) bool { return strings.EqualFold(idOf(p), name) }); i >= 0 {
		return packages[i]
	}
	for _, place := range []string{name, "problems/" + name} {
		if name != "" && t.IsDir(place) {
			return place
		}
	}
	return ""
}

// findPackages returns the problems at the first level below t that has any, in natural order, and the deeper ones.
func findPackages(t *read.Tree, depth int, isProblem func(*read.Tree) bool) (packages, deeper []string, _ error) {
	for level := []string{"."}; depth > 0; depth-- {
		found, next, err := packagesIn(t, level, isProblem)
		if err != nil {
			return nil, nil, err
		}
		if packages == nil {
			packages = found
		} else {
			deeper = append(deeper, found...)
		}
		level = next
	}
	if len(packages) > maxContestProblems {
		return nil, nil, fmt.Errorf("there are more than the limit of %d problems", maxContestProblems)
	}
	slices.SortFunc(packages, read.CompareFolded)
	return packages, deeper, nil
}

// packagesIn returns the problems in the dirs, and the other folders there. A zip named like a folder is a copy.
func packagesIn(t *read.Tree, dirs []string, isProblem func(*read.Tree) bool) (packages, others []string, _ error) {
	var broken []string
	for _, dir := range dirs {
		items, err := t.List(dir)
		if err != nil && dir == "." {
			return nil, nil, err
		}
		for _, it := range items {
			if !it.IsDir && (!filename.IsZip(it.Path) || t.IsDir(filename.TrimZip(it.Path))) {
				continue
			}
			switch inner, err := enter(t, it.Path); {
			case err != nil:
				broken = append(broken, it.Path)
			case isProblem(inner):
				packages = append(packages, it.Path)
			case it.IsDir:
				others = append(others, it.Path)
			}
		}
	}
	if packages == nil {
		return nil, others, nil
	}
	// Among packages, a zip that cannot be read is likely one, to be reported in turn. So are answered tests.
	others = slices.DeleteFunc(others, func(dir string) bool {
		inner, err := enter(t, dir)
		isPlain := err == nil && !slices.Contains(plain.TestFolders, path.Base(dir)) && plain.IsAnswered(inner)
		if isPlain {
			packages = append(packages, dir)
		}
		return isPlain
	})
	return append(packages, broken...), others, nil
}

// unlisted returns the contest of the problems that were found, where no file lists them.
func unlisted(found, deeper []string) *Contest {
	c := &Contest{}
	for _, name := range found {
		c.Problems = append(c.Problems, Entry{ID: idOf(name), Path: name})
	}
	for _, name := range deeper {
		c.Warnings = append(c.Warnings, name+" is left out, as it lies deeper than the contest's other problems")
	}
	return c
}

// listedProblems returns the ids and letters in the first of the contest's files that has any.
func listedProblems(t *read.Tree) (file string, listed []Entry, err error) {
	for _, file = range contestFiles {
		if !t.Has(file) {
			continue
		} else if path.Ext(file) == ".xml" {
			listed, err = listedInXML(t, file)
		} else {
			listed, err = listedInYAML(t, file)
		}
		if err == nil && len(listed) > maxContestProblems {
			err = fmt.Errorf("%s lists more than the limit of %d problems", file, maxContestProblems)
		}
		if err != nil || listed != nil {
			break
		}
	}
	return file, listed, err
}

// listedInYAML reads the lists of ICPC's contest package, old and new, and of CMS.
func listedInYAML(t *read.Tree, file string) (listed []Entry, _ error) {
	list, err := t.YAML(file, new(yaml.Node))
	if err != nil {
		return nil, err
	}
	for key, value := range read.Entries(list) {
		if slices.Contains([]string{"problems", "problemset", "tasks", "problemi"}, key) {
			list = value
		}
	}
	if list.Kind != yaml.SequenceNode {
		return nil, nil
	}
	for _, n := range list.Content {
		var given struct {
			ID, Label, Letter string
			ShortName         string `yaml:"short-name"`
		}
		if n.Kind == yaml.ScalarNode {
			given.ID = n.Value
		} else if err := n.Decode(&given); err != nil {
			return nil, read.YAMLError(file, err)
		}
		listed = append(listed, Entry{ID: cmp.Or(given.ID, given.ShortName), Letter: cmp.Or(given.Label, given.Letter)})
	}
	return listed, nil
}

// listedInXML reads Polygon's list, in which a problem's address ends in its name.
func listedInXML(t *read.Tree, file string) (listed []Entry, _ error) {
	content, err := t.Text(file)
	if err != nil {
		return nil, err
	}
	var contest struct {
		Problems []struct {
			Index string `xml:"index,attr"`
			URL   string `xml:"url,attr"`
		} `xml:"problems>problem"`
	}
	if err := read.DecodeXML(content, &contest); err != nil {
		return nil, fmt.Errorf("%s: %v", file, err)
	}
	for _, p := range contest.Problems {
		listed = append(listed, Entry{ID: path.Base(p.URL), Letter: strings.ToUpper(p.Index)})
	}
	return listed, nil
}

// OpenPlainContest is [OpenContest] for problems that are plain folders of pairs, such as data/sum/ and data/tree/.
func OpenPlainContest(name string, run read.RunFunc) (*Contest, error) {
	return openContest(name, run, readPlainContest)
}

func readPlainContest(t *read.Tree) (*Contest, error) {
	if isPackage(t) || plain.HasPairs(t) {
		return nil, nil
	}
	found, deeper, err := findPackages(t, MaxContestDepth, plain.HasPairs)
	isNative := func(dir string) bool { return isInNativeProblem(t, dir) }
	if err != nil || found == nil || slices.ContainsFunc(found, isNative) {
		return nil, err
	}
	return unlisted(found, deeper), nil
}

// isInNativeProblem reports whether a folder holds the data of a problem whose rules are in a problems.toml.
func isInNativeProblem(t *read.Tree, dir string) bool {
	for ; !t.Has(path.Join(dir, "cases.toml")); dir = path.Dir(dir) {
		if dir == "." {
			return false
		}
	}
	return true
}
