package intake

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
)

// Entry is a file, a folder or a zip of the download.
type Entry struct {
	Path   string
	Bundle *Bundle // nil for a section, or for a stray that is nobody's
}

// Find returns the entries that a path in the coach's decisions stands for. That may
// leave out the folder around the whole class, or the download's own, whose names change.
func (c *Class) Find(name string) []Entry {
	c.indexing.Do(c.index)
	name = naming.Fold(path.Clean(strings.ReplaceAll(name, `\`, "/")))
	if found := c.byPath[name]; found != nil {
		return found
	}
	return c.byShortPath[name]
}

// Shorten returns the shortest path by which [Class.Find] finds a file of a bundle, and no other.
func (c *Class) Shorten(name string) string {
	for _, e := range c.Find(name) {
		if e.Bundle == nil {
			continue
		}
		short := strings.TrimPrefix(name, e.Bundle.Section.base+"/")
		if found := c.Find(short); len(found) == 1 && found[0].Path == name {
			return short
		}
	}
	return name
}

func (c *Class) index() {
	c.byPath, c.byShortPath = map[string][]Entry{}, map[string][]Entry{}
	add := func(name, base string, b *Bundle) {
		full, e := naming.Fold(name), Entry{name, b}
		if slices.ContainsFunc(c.byPath[full], func(other Entry) bool { return other.Path == name }) {
			return
		}
		c.byPath[full] = append(c.byPath[full], e)
		if short, ok := strings.CutPrefix(name, base+"/"); ok {
			c.byShortPath[naming.Fold(short)] = append(c.byShortPath[naming.Fold(short)], e)
		}
	}
	for _, b := range c.Bundles {
		add(b.Shown, b.Section.base, b)
		for _, n := range b.nodes {
			add(n.shown, b.Section.base, b)
		}
		for _, stray := range b.strays {
			add(stray.Path, b.Section.base, b)
		}
		for _, dir := range foldersAround(b.Shown) {
			add(dir, b.Section.base, nil)
		}
	}
	for _, stray := range c.Strays {
		add(stray.Path, "", nil)
	}
}

// Ignore takes the entries out of the class, with all that they hold. A student who has nothing left is gone too,
// unless isNamed says that the coach speaks of them. It comes before any call of [Bundle.Work].
func (c *Class) Ignore(entries []Entry, isNamed func(name string) bool) {
	ignored := map[string]bool{}
	for _, e := range entries {
		ignored[e.Path] = true
	}
	isIgnored := func(name string) bool {
		return ignored[name] || slices.ContainsFunc(foldersAround(name), func(dir string) bool { return ignored[dir] })
	}
	isIgnoredStray := func(s record.Stray) bool { return isIgnored(s.Path) }
	c.Strays = slices.DeleteFunc(c.Strays, isIgnoredStray)
	c.Bundles = slices.DeleteFunc(c.Bundles, func(b *Bundle) bool {
		maps.DeleteFunc(b.nodes, func(_ string, n *node) bool { return isIgnored(n.shown) })
		b.files = slices.DeleteFunc(b.files, func(own string) bool { return b.nodes[own] == nil })
		b.strays = slices.DeleteFunc(b.strays, isIgnoredStray)
		// Whoever a system names is a student, whatever they handed in.
		isKept := b.ID != "" && !isIgnored(b.Section.Path) || isNamed(b.Name)
		return isIgnored(b.Shown) && len(b.nodes)+len(b.strays) == 0 && !isKept
	})
}
