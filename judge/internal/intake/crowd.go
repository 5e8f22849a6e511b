package intake

import (
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/naming"
)

// folderKind says whose a folder or zip in a section is.
type folderKind int

const (
	student folderKind = iota
	doubtful
	section
	wrapper // a section that is all there is
)

// crowd is the evidence that a folder holds the work of several people.
type crowd struct {
	isDownload bool
	entries    []*node         // those that may be other people's
	people     map[string]bool // their names, by key
	own        int             // the other entries with sources
	// known counts the people who are on the roster or elsewhere in the download, and named those with a full name.
	known, named int
	hasFiles     bool // some of the names are those of sources, which may be named anything
}

// How many people a folder that is named like a student must hold, to be doubted or to be surely a section.
const fewFolders, fewFiles, many = 2, 3, 5

// sortFolders tells the sections among a section's entries from the students.
func (r *reader) sortFolders(s *Section, entries []*node) map[*node]folderKind {
	folders := filter(entries, (*node).isFolder)
	isLone := r.isLone(entries)
	var personal, others []*node
	for _, n := range folders {
		if said := r.Read(r.titleOf(n)); said.Personal == nil || isLone {
			others = append(others, n)
		} else {
			personal, r.seen[naming.Key(said.Author)] = append(personal, n), true
		}
	}
	kinds := map[*node]folderKind{}
	for _, n := range others {
		c := r.crowdIn(n, s.problem, true, nil)
		isCrowd := len(c.people) > c.own || len(c.people) > 0 && r.Read(r.titleOf(n)).IsGroup && 2*len(c.people) >= c.own
		isSection := c.isDownload || isCrowd && r.listed(r.titleOf(n)) == 0
		if isSection && isLone && r.Place(r.titleOf(n)) == "" {
			kinds[n] = wrapper
		} else if isSection && !r.isFlat {
			kinds[n] = section
		}
		for name := range c.people {
			r.seen[name] = r.seen[name] || isSection
		}
	}
	if !r.isFlat {
		r.sortPersonal(s, personal, others, kinds)
	}
	for _, n := range folders {
		if r.IsSection == nil {
			break
		} else if is, isDecided := r.IsSection(n.shown); isDecided && is {
			kinds[n] = section
		} else if isDecided {
			kinds[n] = student
		}
	}
	return kinds
}

// isLone reports whether one folder has all the sources. A zip of the same name is what it was unpacked from.
func (r *reader) isLone(entries []*node) bool {
	names := map[string]bool{}
	for _, n := range entries {
		if n.isFolder() {
			names[naming.Fold(r.titleOf(n))] = true
		} else if r.examine(n) >= guessed || n.isSealed() {
			return false
		}
	}
	return len(names) == 1
}

// sortPersonal takes a folder that is named like a student for one, unless what it holds says otherwise.
func (r *reader) sortPersonal(s *Section, folders, others []*node, kinds map[*node]folderKind) {
	holders := map[string]int{} // a name that many students give a folder is that of a part of the work
	for _, n := range filter(folders, func(n *node) bool { return n.isDir || r.held < maxHeld/2 }) {
		for _, child := range r.list(n) {
			holders[naming.Key(r.titleOf(child))]++
		}
	}
	isPart := func(name string) bool { return holders[name] > 1 && 2*holders[name] >= len(folders) }
	isWrittenOut := func(n *node) bool { return naming.IsWrittenOut(r.titleOf(n)) && r.holdsOther(n, nil) }
	crowded := 0
	for _, n := range folders {
		c := r.crowdIn(n, s.problem, false, isPart)
		isStranger := c.own == 0 && r.listed(r.titleOf(n)) == 0
		switch people := len(c.people); {
		case c.isDownload && r.listed(r.titleOf(n)) == 0:
			kinds[n] = section
		case isStranger && people > 0 && !c.hasFiles && r.Read(r.titleOf(n)).IsGroup:
			kinds[n] = section
		case c.own > 0 && !c.hasFiles && slices.ContainsFunc(c.entries, isWrittenOut):
			kinds[n] = doubtful
		case c.known == 0 && (people < fewFolders || r.listed(r.titleOf(n)) > 0):
			continue
		case isStranger && (2*c.known >= people || !c.hasFiles && (c.named == people || people >= many)):
			kinds[n] = section
		case c.known > 0 || people > c.own:
			kinds[n] = doubtful
		}
		if isStranger && !c.hasFiles {
			crowded++
		}
	}
	if crowded < 2 || crowded < len(folders) || slices.ContainsFunc(others, func(n *node) bool { return kinds[n] == student }) {
		return
	}
	for _, n := range folders { // there is no plain student beside them
		kinds[n] = section
	}
}

// crowdIn looks at what a folder holds. isImpersonal means that its own name does not speak for its being a student's.
func (r *reader) crowdIn(dir *node, problem string, isImpersonal bool, isPart func(name string) bool) crowd {
	if c, known := r.crowds[dir]; known || strings.Count(dir.shown, "/") > maxDepth {
		return c
	}
	c, entries := crowd{people: map[string]bool{}}, r.entries(dir)
	c.isDownload = r.systemOf(dir, entries) != nil || isImpersonal && len(entries) == 0 && r.isSet(dir)
	if named := r.Place(r.titleOf(dir)); named != "" {
		problem = named
	}
	census := census{reader: r, crowd: &c, dir: dir, problem: problem, isImpersonal: isImpersonal, isPart: isPart}
	if !c.isDownload {
		census.take(entries)
	}
	r.crowds[dir] = c
	return c
}

// census counts the people in one folder.
type census struct {
	*reader
	*crowd
	dir          *node
	problem      string // that the folder or one around it is named after
	isImpersonal bool
	isPart       func(name string) bool // may be nil
}

func (c census) take(entries []*node) {
	said := c.Read(c.titleOf(c.dir))
	budget := c.held + maxOwnHeld
	files := map[string][]*node{} // those that are named after somebody, by problem
	for _, n := range entries {
		switch {
		case n.isZip() && c.held > budget:
			c.own++
		case n.isFolder() && c.hasSource(n, 0):
			c.takeFolder(n, said)
		case c.examine(n) < guessed:
		case c.isOther(c.Read(c.titleOf(n)), n):
			id := c.Read(c.titleOf(n)).Problem()
			files[id] = append(files[id], n)
		default:
			c.own++
		}
	}
	for id, named := range files {
		isKnown := func(n *node) bool { return c.isKnown(c.Read(c.titleOf(n)).Author) }
		startsWithName := func(n *node) bool { return strings.HasPrefix(naming.Tidy(n.name), c.Read(c.titleOf(n)).Author) }
		isCrowd := len(filter(named, startsWithName)) >= fewFiles && id != ""
		switch {
		case c.isImpersonal && id != "":
			isCrowd = said.Personal == nil || len(files) > 1 || len(named) > 1 || said.IsGroup
		case c.isImpersonal:
			isSeveral := len(named) > 1 && (c.problem != "" || c.onlyProblem() != "")
			isCrowd = said.IsGroup || said.Personal == nil && (said.Problems != nil || said.Lean > 0 && len(named) > 1) ||
				isSeveral && said.Personal != nil
			isCrowd = isCrowd && !c.isOneProgram(entries)
		}
		for _, n := range named {
			if isCrowd || isKnown(n) && (c.isImpersonal || len(named) > 1) {
				c.add(n, c.Read(c.titleOf(n)).Author)
				c.hasFiles = true
			} else {
				c.own++
			}
		}
	}
}

func (c census) takeFolder(n *node, around naming.Name) {
	said := c.Read(c.titleOf(n))
	if said.Personal == nil || c.isImpersonal {
		inner := c.crowdIn(n, c.problem, said.Personal == nil, nil)
		isCrowd := said.Personal == nil && len(inner.people) > inner.own
		// A student's own folder for a problem may have a source with any name.
		isPlain := around.IsGroup && len(inner.people) > 0 && said.Problems == nil || 2*inner.known > len(inner.people)
		switch {
		case inner.isDownload:
			c.isDownload = true
			return
		case isCrowd && (isPlain || len(inner.people) >= many || (c.isImpersonal || !inner.hasFiles) && len(inner.people) > 1):
			c.hasFiles = c.hasFiles || inner.hasFiles
			for name := range inner.people {
				c.add(n, name)
			}
			return
		case isCrowd && c.isImpersonal && said.Problems == nil && slices.ContainsFunc(inner.entries, (*node).isFolder):
			c.add(n, c.titleOf(n))
			return
		}
	}
	isSeat := around.IsGroup && said.Personal != nil
	isWork := c.isImpersonal || c.problem != "" || c.onlyProblem() != "" || c.isKnown(said.Author) || c.isWork(n)
	if isSeat || c.isOther(said, n) && isWork {
		c.add(n, said.Author)
	} else {
		c.own++
	}
}

// isOther reports whether an entry may be named after somebody other than the folder's owner.
func (c census) isOther(said naming.Name, n *node) bool {
	isNumbered := c.Place(c.titleOf(c.dir)) != "" && said.Personal != nil
	if !said.IsPersonal() && !isNumbered || said.Author == "" || c.isPart != nil && c.isPart(naming.Key(c.titleOf(n))) {
		return false
	}
	owner := c.titleOf(c.dir)
	return c.Read(owner).Personal == nil || !naming.Resemble(said.Author, owner) && !c.areListedAlike(said.Author, owner)
}

// isWork reports whether a folder holds more than one program with no problem's name, as a project's folder would.
func (c census) isWork(n *node) bool {
	sources := filter(c.list(n), func(child *node) bool { return c.hasSource(child, 0) })
	return c.holdsOther(n, nil) || len(sources) > 1 && !c.isOneProgram(sources) ||
		len(sources) == 1 && sources[0].isDir && c.isWork(sources[0])
}

func (c census) add(n *node, name string) {
	c.crowd.entries = append(c.crowd.entries, n)
	if c.people[naming.Key(name)] {
		return
	}
	c.people[naming.Key(name)] = true
	if c.isKnown(name) {
		c.known++
	}
	if naming.IsFullName(name) {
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
