package intake

import (
	"cmp"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
)

// crowd is the evidence that a folder holds the work of several people.
type crowd struct {
	isDownload bool
	entries    map[*node]bool  // those that may be other people's
	people     map[string]bool // their names, by key
	own        int             // the other entries with sources
	known      int             // the people who are on the roster, or elsewhere in the download
	named      int             // those whose full name is written out
	hasFiles   bool            // some of the names are those of sources, which may be named anything
}

// census counts the people in one folder.
type census struct {
	dir     *node
	problem string // that the folder or one around it is named after
	// isImpersonal means that the folder's own name does not speak for its being a student's.
	isImpersonal bool
	isPart       func(*node) bool // may be nil

	*reader
	*crowd
}

func (r *reader) crowdIn(c census) crowd {
	if found, isKnown := r.crowds[c.dir]; isKnown || strings.Count(c.dir.shown, "/") > maxDepth {
		return found
	}
	c.reader, c.crowd = r, &crowd{entries: map[*node]bool{}, people: map[string]bool{}}
	c.problem = cmp.Or(r.Place(r.titleOf(c.dir)), c.problem)
	entries := r.entries(c.dir)
	isBareSet := c.isImpersonal && len(entries) == 0 && r.isSet(c.dir)
	if c.isDownload = isBareSet || r.systemOf(c.dir, entries) != nil; !c.isDownload {
		c.count(entries)
	}
	r.crowds[c.dir] = *c.crowd
	return *c.crowd
}

func (c census) count(entries []*node) {
	budget := c.held + maxOwnHeld
	files := map[string][]*node{} // those that are named after somebody, by problem
	for _, n := range entries {
		switch {
		case !c.hasSource(n, 0):
		case n.isZip() && c.held > budget:
			c.own++
		case n.isFolder():
			c.countFolder(n)
		case c.isOther(n):
			files[c.said(n).Problem()] = append(files[c.said(n).Problem()], n)
		default:
			c.own++
		}
	}
	for id, named := range files {
		arePeople := id != "" && c.areAuthors(named) || id == "" && c.areNames(named) && !c.isOneProgram(entries)
		for _, n := range named {
			if author := c.said(n).Author; arePeople || c.isKnown(author) && (c.isImpersonal || len(named) > 1) {
				c.add(n, author)
				c.hasFiles = true
			} else {
				c.own++
			}
		}
	}
}

// areAuthors reports whether files for one problem are NAME_PROBLEM.EXT, and not such as fast_pairs.py.
func (c census) areAuthors(files []*node) bool {
	const few = 3
	startsWithName := func(n *node) bool { return strings.HasPrefix(naming.Tidy(n.name), c.said(n).Author) }
	if c.isImpersonal && (c.said(c.dir).Personal == nil || len(files) > 1) {
		return true
	}
	return len(lists.Filter(files, startsWithName)) >= few
}

// areNames reports whether files that name no problem are NAME.EXT.
func (c census) areNames(files []*node) bool {
	switch said := c.said(c.dir); {
	case !c.isImpersonal:
		return false
	case said.IsGroup, said.Personal == nil && said.Problems != nil:
		return true
	case said.Personal == nil:
		return len(files) > 1 && said.Lean > 0
	}
	return len(files) > 1 && c.knowsProblem()
}

func (c census) knowsProblem() bool { return c.problem != "" || c.onlyProblem() != "" }

// countFolder counts a folder as a section's people, as one person, or as the owner's.
func (c census) countFolder(n *node) {
	said, around := c.said(n), c.said(c.dir)
	if said.Personal != nil && c.isImpersonal && c.systemOf(n, c.reader.entries(n)) != nil {
		c.isDownload = true
		return
	} else if said.Personal == nil {
		inner := c.crowdIn(census{dir: n, problem: c.problem, isImpersonal: true})
		if inner.isDownload || c.isSection(n, inner) {
			c.isDownload, c.hasFiles = c.isDownload || inner.isDownload, c.hasFiles || inner.hasFiles
			for name := range inner.people {
				c.add(n, name)
			}
			return
		}
	}
	isSeat := around.IsGroup && said.Personal != nil // such as room 2/17/
	isWork := c.isImpersonal || c.isKnown(said.Author) || said.Problems == nil && (c.knowsProblem() || c.isWork(n))
	if isSeat || isWork && c.isOther(n) {
		c.add(n, said.Author)
	} else {
		c.own++
	}
}

// isSection tells a folder of people from a student's own for a problem, whose sources may have any names.
func (c census) isSection(n *node, inner crowd) bool {
	people := len(inner.people)
	switch {
	case people <= inner.own:
		return false
	case 2*inner.known > people, people >= c.manyPeople():
		return true
	case c.isImpersonal && c.said(n).Problems == nil:
		return people > 1 || !inner.hasFiles || c.said(c.dir).IsGroup
	}
	return people > 1 && (c.isImpersonal || !inner.hasFiles)
}

// isOther reports whether an entry may be named after somebody other than the folder's owner.
func (c census) isOther(n *node) bool {
	said, owner := c.said(n), c.titleOf(c.dir)
	isNumber := said.Personal != nil && c.Place(owner) != "" // such as pairs/17.c
	if !said.IsPersonal() && !isNumber || said.Author == "" || c.isPart != nil && c.isPart(n) {
		return false
	}
	return c.said(c.dir).Personal == nil || !naming.Resemble(said.Author, owner) && !c.areListedAlike(said.Author, owner)
}

// isWork tells a student's folder from a project's, which has one program that names no problem.
func (c census) isWork(n *node) bool {
	sources := lists.Filter(c.list(n), func(child *node) bool { return c.hasSource(child, 0) })
	if len(sources) == 1 && sources[0].isDir && c.isWork(sources[0]) {
		return true
	}
	return c.holdsOther(n, nil) || len(sources) > 1 && !c.isOneProgram(sources)
}

func (c census) add(n *node, name string) {
	c.crowd.entries[n] = true
	if c.people[naming.Key(name)] {
		return
	}
	c.people[naming.Key(name)] = true
	if c.isKnown(name) {
		c.known++
	}
	if naming.IsWrittenOut(name) {
		c.named++
	}
}

// hasSource takes it that a zip has one, so as not to open it.
func (r *reader) hasSource(n *node, depth int) bool {
	if !n.isDir {
		return n.isZip() || r.examine(n) >= guessed
	}
	return depth < maxDepth && slices.ContainsFunc(r.list(n), func(child *node) bool {
		return !isToolFolder(n.name, child.name) && r.hasSource(child, depth+1)
	})
}
