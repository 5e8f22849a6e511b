package intake

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
)

// Entry is a file, a folder or a zip of the download.
type Entry struct {
	Path   string
	Bundle *Bundle // nil for a section, or for a stray that is nobody's

	short string // without the download's own name, if that can be left out
}

// paths finds a class's entries.
type paths struct {
	byPath, byShort map[string][]Entry
	byRest          map[string][]Entry // without the outermost section, as a download may have been put beside others
}

// Find returns the entries that a path in the coach's decisions stands for, and their copies in other downloads.
// The path may leave out the folder around the whole class, or the download's own, whose names change.
func (c *Class) Find(name string) []Entry {
	name = naming.Fold(path.Clean(strings.ReplaceAll(name, `\`, "/")))
	named := c.paths().byPath[name]
	if named == nil {
		named = c.paths().byShort[name]
	}
	if named == nil && len(c.paths().byRest[name]) == 1 {
		named = c.paths().byRest[name]
	}
	var found []Entry
	for _, e := range named {
		found = append(found, e)
		for _, copied := range c.copies()[e.Path] {
			found = append(found, c.paths().byPath[naming.Fold(copied)][0])
		}
	}
	return lists.Unique(found)
}

// Shorten returns the shortest path by which [Class.Find] finds a file, and no other.
func (c *Class) Shorten(name string) string {
	isOther := func(e Entry) bool { return c.Original(e.Path) != c.Original(name) }
	for _, e := range c.Find(name) {
		if e.short != "" && !isOther(e) && !slices.ContainsFunc(c.Find(e.short), isOther) {
			return e.short
		}
	}
	return name
}

func (c *Class) index() *paths {
	x := &paths{map[string][]Entry{}, map[string][]Entry{}, map[string][]Entry{}}
	add := func(name, base string, b *Bundle) {
		full, e := naming.Fold(name), Entry{Path: name, Bundle: b}
		if slices.ContainsFunc(x.byPath[full], func(other Entry) bool { return other.Path == name }) {
			return
		}
		if short, ok := strings.CutPrefix(name, base+"/"); ok {
			e.short = short
			x.byShort[naming.Fold(short)] = append(x.byShort[naming.Fold(short)], e)
		}
		top, rest, _ := strings.Cut(name, "/")
		if b != nil && top != base && strings.HasPrefix(b.Section.Path+"/", top+"/") {
			x.byRest[naming.Fold(rest)] = append(x.byRest[naming.Fold(rest)], e)
		}
		x.byPath[full] = append(x.byPath[full], e)
	}
	for _, b := range c.Bundles {
		for _, n := range b.nodes {
			add(n.shown, b.Section.base, b)
		}
		for _, stray := range b.strays {
			add(stray.Path, b.Section.base, b)
		}
		add(b.Shown, b.Section.base, b)
		for _, dir := range foldersAround(b.Shown) {
			add(dir, b.Section.base, nil)
		}
	}
	for _, stray := range c.Strays {
		add(stray.Path, "", nil)
	}
	return x
}

// Ignore takes the entries out of the class, with all that they hold. A student who has nothing left is gone too,
// unless isNamed says that the coach speaks of them. It comes before [Class.ReadAll].
func (c *Class) Ignore(entries []Entry, isNamed func(name string) bool) {
	ignored := lists.Set(lists.Map(entries, func(e Entry) string { return e.Path }))
	isIgnored := func(name string) bool {
		return ignored[name] || slices.ContainsFunc(foldersAround(name), func(dir string) bool { return ignored[dir] })
	}
	isIgnoredStray := func(s record.Stray) bool { return isIgnored(s.Path) }
	c.Strays = slices.DeleteFunc(c.Strays, isIgnoredStray)
	c.Bundles = slices.DeleteFunc(c.Bundles, func(b *Bundle) bool {
		maps.DeleteFunc(b.nodes, func(_ string, n *node) bool { return isIgnored(n.shown) })
		b.files = slices.DeleteFunc(b.files, func(own string) bool { return b.nodes[own] == nil })
		b.strays = slices.DeleteFunc(b.strays, isIgnoredStray)
		return isIgnored(b.Shown) && len(b.nodes)+len(b.strays) == 0 && !isNamed(b.Name)
	})
}
