package intake

import (
	"cmp"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// Section is a folder or zip that holds the work of several students: a class, a part of one, or a download.
type Section struct {
	Path string
	// IsResubmitted means that its name says so, as that of late/ does.
	IsResubmitted bool
	// Doubtful is the path of this folder or one around it, if that may be one student's after all.
	Doubtful string

	dir     *node
	problem string // the id of the one that it is named after, if any
	// isForAnother means that it lies beside the problems' folders, and so is for none of those.
	isForAnother bool
	isDownload   bool // a system has named its entries
	isSerial     bool // see [reader.isSerial]
	hasOwner     bool // see [reader.isOwned]
	steps        []naming.Version
	base         string   // the start of its files' paths that another download may lack
	form         *Section // if it is a question of Google Forms, the whole
	gathered     map[string]*Bundle
}

// reader reads one download.
type reader struct {
	*rules
	*tree
	class   *Class
	layouts []layout // those that may be recognised
	isFlat  bool     // the user says that there are no sections

	seen      map[string]bool // the names that students go by so far, as [naming.Key] gives them
	places    map[string]int  // in how many sections each of those has been counted
	parts     map[string]bool // see [reader.partsOf]
	crowds    map[*node]crowd
	shapes    map[string]int // how many entries there are of each layout that has no system
	documents []func()       // loose files, to be read when all the students are known
}

func (r *reader) readTop() error {
	top := &Section{dir: r.top}
	if strings.Contains(r.Layout, "{") {
		return r.readPattern(top)
	} else if err := r.keepStatedLayout(); err != nil {
		return err
	}
	if assignment, isClone := strings.CutSuffix(r.titleOf(r.top), classroomSuffix); isClone || !r.top.isDir {
		top.problem = r.Place(assignment)
	}
	r.readSection(top)
	for _, read := range r.documents {
		read()
	}
	for _, shape := range []string{byName, byZip} {
		if r.class.Layout == "" && 2*r.shapes[shape] >= len(r.class.Bundles) && r.shapes[shape] > 0 {
			r.class.Layout = shape
		}
	}
	return nil
}

// The layouts that no system makes, as reports name them.
const byProblem, byName, byZip = "PROBLEM/NAME.EXT", "NAME.EXT", "a zip for each student"

func (r *reader) titleOf(n *node) string { return r.title(n.name, n.isDir) }

// said returns what an entry's name says.
func (r *reader) said(n *node) naming.Name {
	if n.said == nil {
		n.said = new(r.Read(r.titleOf(n)))
	}
	return *n.said
}

// inside returns the section that one of a section's entries is.
func (r *reader) inside(s *Section, n *node) *Section {
	said := r.said(n)
	return &Section{
		Path: n.shown, IsResubmitted: s.IsResubmitted || said.Lean != 0, Doubtful: s.Doubtful,
		dir: n, problem: cmp.Or(r.Place(r.titleOf(n)), s.problem), isForAnother: s.isForAnother,
		steps: append(slices.Clip(s.steps), said.Version), base: s.base,
	}
}

// entries returns what a section holds, but for the set's own folders and what the judge reads or wrote.
func (r *reader) entries(dir *node) []*node {
	isSet := r.isSet(dir)
	return lists.Filter(r.list(dir), func(n *node) bool {
		isSets := isSet && slices.Contains([]string{"problems.toml", "problems", "solutions"}, n.name)
		return !isSets && !r.isSkipped(n) && !r.isReports(n)
	})
}

// isSkipped reports whether the command itself uses an entry, or all that a folder holds.
func (r *reader) isSkipped(n *node) bool {
	isInside := func(skipped string) bool { return strings.HasPrefix(skipped, n.shown+"/") }
	return slices.Contains(r.Skip, n.shown) || n.isDir && slices.ContainsFunc(r.Skip, isInside) &&
		lists.Every(r.list(n), r.isSkipped)
}

func (r *reader) isSet(dir *node) bool {
	return slices.ContainsFunc(r.list(dir), func(n *node) bool { return n.name == "problems.toml" })
}

// isReports reports whether the judge wrote a file, or all that a folder holds.
func (r *reader) isReports(n *node) bool {
	isReport := func(n *node) bool {
		return !n.isDir && n.err == nil && hasExtension(n.name, ".html .csv") && r.IsReport(problem.File(n.fsys, n.path))
	}
	if r.IsReport == nil {
		return false
	}
	return isReport(n) || n.isDir && len(r.list(n)) > 0 && lists.Every(r.list(n), isReport)
}

// readSection reads what a system named by its layout, and the rest by the usual rules.
func (r *reader) readSection(s *Section) {
	entries := r.entries(s.dir)
	if s.dir.err != nil {
		r.newBundle(s, s.dir, "", "").addStray(unreadable(s.dir, s.dir.err))
	}
	if system := r.systemOf(s.dir, entries); system != nil {
		r.class.Layout, s.base, s.isDownload = system.title, s.Path, true
		entries = system.take(r, s, entries)
	}
	kinds := r.sortFolders(s, entries)
	hasProblems := slices.ContainsFunc(entries, func(n *node) bool {
		return kinds[n] == section && r.Place(r.titleOf(n)) != ""
	})
	if hasProblems {
		r.class.Layout = cmp.Or(r.class.Layout, byProblem)
	}
	s.isSerial = r.isSerial(entries)
	var own []*node
	for _, n := range entries {
		switch {
		case s.hasOwner && !r.crowds[s.dir].entries[n]:
			own = append(own, n)
		case kinds[n] == student:
			r.readEntry(s, n)
		default:
			inner := r.inside(s, n)
			if kinds[n] == doubtful {
				inner.Doubtful = n.shown
			} else if kinds[n] == wrapper && s.base == s.Path {
				inner.base = n.shown
			}
			inner.hasOwner = kinds[n] != wrapper && r.isOwned(n, kinds[n] == section)
			inner.isForAnother = inner.isForAnother || hasProblems && inner.problem == "" && !inner.IsResubmitted
			r.readSection(inner)
		}
	}
	if s.hasOwner {
		b := r.newBundle(s, s.dir, r.titleOf(s.dir), "")
		for _, n := range own {
			r.put(b, n, n.name)
		}
	}
}

// see notes a student's name, unless that is itself in doubt.
func (r *reader) see(s *Section, name string) {
	if name != "" && s.Doubtful == "" {
		r.seen[naming.Key(name)] = true
	}
}

// newBundle starts one that an entry stands for.
func (r *reader) newBundle(s *Section, n *node, name, id string) *Bundle {
	b := &Bundle{
		Name: cmp.Or(naming.Tidy(name), name), ID: id, Section: s, Shown: n.shown,
		rules: r.rules, problem: s.problem, steps: append(slices.Clip(s.steps), naming.Version{}),
		nodes: map[string]*node{}, names: map[string]naming.Name{}, serial: map[string]int64{},
		sealed: map[string]*node{},
	}
	r.class.Bundles = append(r.class.Bundles, b)
	r.see(s, name)
	return b
}

// give makes a bundle of a folder, a zip or a file. said is what its name says beside whose it is.
func (r *reader) give(s *Section, n *node, name, id string, said naming.Name) *Bundle {
	b := r.newBundle(s, n, name, id)
	if !n.isFolder() && !n.isSealed() {
		b.names[n.name] = said
		r.put(b, n, n.name)
		return b
	}
	b.problem, b.steps[len(b.steps)-1] = cmp.Or(said.Problem(), b.problem), said.Version
	r.put(b, n, ".")
	return b
}

// gather adds a file that a system renamed to the others that its owner handed in with it.
// Where only a name tells whose it is, and the roster has that name twice, it stays apart.
func (r *reader) gather(s *Section, n *node, name, id, attempt, own string) *Bundle {
	owner := naming.Fold(name) + "\x00" + id + "\x00" + attempt
	if s.gathered == nil {
		s.gathered = map[string]*Bundle{}
	}
	if s.gathered[owner] == nil || id == "" && r.listed(name) > 1 {
		s.gathered[owner] = r.newBundle(s, n, name, id)
	}
	b := s.gathered[owner]
	isSource := r.languageOf(own) != "" && !strings.HasPrefix(own, "._")
	if isSource || !filename.IsClassLitter(own, false) {
		n.name, n.content = cmp.Or(strings.TrimLeft(own, "."), n.name), unexamined // it is neither hidden nor a way out
		r.put(b, n, n.name)
	}
	return b
}
