package intake

import (
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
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

// sortFolders tells the sections among a section's entries from the students.
// Those with impersonal names come first, as the people in them are evidence about the rest.
func (r *reader) sortFolders(s *Section, entries []*node) map[*node]folderKind {
	folders, isLone := lists.Filter(entries, (*node).isFolder), r.isLone(entries)
	isPersonal := func(n *node) bool { return r.said(n).Personal != nil && !isLone }
	personal := lists.Filter(folders, isPersonal)
	for _, n := range personal {
		r.see(s, r.said(n).Author)
	}
	kinds := map[*node]folderKind{}
	for _, n := range lists.Filter(folders, func(n *node) bool { return !isPersonal(n) }) {
		kinds[n] = r.kindOfImpersonal(n, s.problem, isLone)
	}
	if !r.isFlat {
		r.sortPersonal(personal, s.problem, kinds)
	}
	for _, n := range folders {
		switch is, isDecided := r.IsSection(n.shown); {
		case isDecided && is:
			kinds[n] = section
		case isDecided:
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

// kindOfImpersonal takes a folder such as late/, or a lone one, for a section if it mostly holds other people's work.
func (r *reader) kindOfImpersonal(n *node, problem string, isLone bool) folderKind {
	c := r.crowdIn(census{dir: n, problem: problem, isImpersonal: true})
	people := len(c.people)
	isCrowded := people > c.own || r.said(n).IsGroup && people > 0 && 2*people >= c.own
	if !c.isDownload && (!isCrowded || r.listed(r.titleOf(n)) > 0) {
		return student
	}
	for name := range c.people {
		r.seen[name] = true
		r.places[name]++
	}
	switch {
	case isLone && r.Place(r.titleOf(n)) == "":
		return wrapper
	case r.isFlat:
		return student
	}
	return section
}

// sortPersonal adds the kinds of the folders that are named like students.
func (r *reader) sortPersonal(folders []*node, problem string, kinds map[*node]folderKind) {
	isPart := r.partsOf(folders)
	for _, n := range folders {
		kinds[n] = r.kindOfPersonal(n, r.crowdIn(census{dir: n, problem: problem, isPart: isPart}))
	}
	// If no folder here is plainly a student's, those in doubt are sections like the rest.
	isPlain := func(n *node) bool { return kinds[n] == student || r.crowds[n].own > 0 || r.crowds[n].hasFiles }
	hasStudent := slices.Contains(slices.Collect(maps.Values(kinds)), student)
	if len(folders) > 1 && !hasStudent && !slices.ContainsFunc(folders, isPlain) {
		for _, n := range folders {
			kinds[n] = section
		}
	}
}

// partsOf returns a test for the folders of a student's work. Those are named alike in most students' folders,
// but for their numbers, and some exactly so, whereas nobody is in two sections.
func (r *reader) partsOf(folders []*node) func(*node) bool {
	stemOf := func(n *node) string { return strings.TrimRight(naming.Key(r.titleOf(n)), " 0123456789") }
	holders, isTaken, isRepeated := map[string]map[*node]bool{}, map[string]bool{}, map[string]bool{}
	for _, n := range folders {
		for _, child := range lists.Filter(r.list(n), (*node).isFolder) {
			name, stem := naming.Key(r.titleOf(child)), stemOf(child)
			if holders[stem] == nil {
				holders[stem] = map[*node]bool{}
			}
			isRepeated[stem] = isRepeated[stem] || isTaken[name]
			holders[stem][n], isTaken[name] = true, true
		}
	}
	for stem, holding := range holders { // what one section shows holds for the next
		r.parts[stem] = r.parts[stem] || isRepeated[stem] && 2*len(holding) >= len(folders)
	}
	return func(n *node) bool { return n.isFolder() && r.parts[stemOf(n)] }
}

// kindOfPersonal takes a folder that is named like a student for one, unless what it holds says otherwise.
func (r *reader) kindOfPersonal(n *node, c crowd) folderKind {
	people, isListed := len(c.people), r.listed(r.titleOf(n)) > 0
	isOnlyOthers := people > 0 && c.own == 0 && !isListed
	isLarge := max(c.known, c.named) >= r.manyPeople() || r.said(n).IsGroup && people >= r.manyPeople()
	looksLikeClass := r.said(n).IsGroup || people > 1 && c.named == people || people >= r.manyPeople()
	switch {
	case !isListed && (c.isDownload || isLarge && people > c.own):
		return section
	case isOnlyOthers && !r.isRecurring(n) && (2*c.known >= people || looksLikeClass && !c.hasFiles):
		return section
	case c.known > 0, c.named > 0 && c.own > 0 && !c.hasFiles, people > max(1, c.own) && !isListed:
		return doubtful
	}
	return student
}

// isRecurring reports whether several sections have a folder of this name, as those for the problems do of a student's.
func (r *reader) isRecurring(n *node) bool { return r.places[naming.Key(r.said(n).Author)] > 1 }

// manyPeople is more than one student would have folders or programs, with one for each problem.
func (r *reader) manyPeople() int { return max(5, len(r.Problems)+1) }

// isOwned reports whether a section is a student's folder as well, into which others' have strayed.
func (r *reader) isOwned(n *node, isSure bool) bool {
	c, said := r.crowds[n], r.said(n)
	looksOwned := c.own > 0 && said.IsPersonal() && !said.IsGroup && len(c.people) < r.manyPeople()
	isKnown := r.listed(r.titleOf(n)) > 0 || !isSure && r.isRecurring(n)
	return len(c.people) > 0 && !c.isDownload && (looksOwned || isKnown)
}
