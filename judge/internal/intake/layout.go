package intake

import (
	"errors"
	"fmt"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
)

// ErrLayout marks an error in the layout that the user stated.
var ErrLayout = errors.New("cannot use the layout")

// layout is the way that a system names the files of a class.
type layout struct {
	flag, title string
	// names reports whether the system may have given an entry of a folder its name.
	names func(r *reader, dir, n *node) bool
	// fits, which may be nil, is a further test for names that people give too.
	fits func(r *reader, dir *node, entries []*node) bool
	// read takes the entries that it named, and returns any that it declines.
	read func(r *reader, s *Section, entries []*node) []*node
}

// take reads the entries that are in the layout, and returns the rest.
func (l *layout) take(r *reader, s *Section, entries []*node) (rest []*node) {
	named := lists.Filter(entries, func(n *node) bool { return l.names(r, s.dir, n) })
	isNamed, isDeclined := lists.Set(named), lists.Set(l.read(r, s, named))
	return lists.Filter(entries, func(n *node) bool { return !isNamed[n] || isDeclined[n] })
}

// layouts are tried in order.
func layouts() []layout {
	return []layout{
		{"moodle", "Moodle", isMoodle, nil, readMoodle},
		{"blackboard", "Blackboard", isBlackboard, nil, readBlackboard},
		{"autolab", "Autolab", isAutolab, nil, readAutolab},
		{"canvas", "Canvas", isCanvas, fitsCanvas, readCanvas},
		{"forms", "Google Forms", isForms, fitsForms, readForms},
		{"classroom", "GitHub Classroom", isClassroom, nil, readClassroom},
	}
}

// keepStatedLayout leaves only the layout that --layout names, if it is given.
func (r *reader) keepStatedLayout() error {
	const flat = "folders"
	if r.Layout == "" {
		return nil
	}
	flags := lists.Map(r.layouts, func(l layout) string { return l.flag })
	r.isFlat = strings.EqualFold(r.Layout, flat)
	r.layouts = lists.Filter(r.layouts, func(l layout) bool { return strings.EqualFold(l.flag, r.Layout) })
	if len(r.layouts) == 0 && !r.isFlat {
		return fmt.Errorf("%w %.40q; give %s, %s, or a pattern such as '{problem}/{name}'",
			ErrLayout, r.Layout, strings.Join(flags, ", "), flat)
	}
	return nil
}

// systemOf returns the layout of a folder's entries, or nil. Names that people give too must be those of half of them.
func (r *reader) systemOf(dir *node, entries []*node) *layout {
	for i, l := range r.layouts {
		isNamed := func(n *node) bool { return l.names(r, dir, n) }
		named := len(lists.Filter(entries, isNamed))
		if named == 0 {
			continue
		} else if r.Layout != "" || l.fits == nil {
			return &r.layouts[i]
		}
		isOther := func(n *node) bool { return !isNamed(n) && (n.isFolder() || r.examine(n) > document) }
		if named >= len(lists.Filter(entries, isOther)) && l.fits(r, dir, entries) {
			return &r.layouts[i]
		}
	}
	return nil
}
