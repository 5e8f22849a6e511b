package intake

import (
	"maps"

	"example.com/cpjudge/runner/problem"
)

// Original is the same for a file and its copies in other downloads of the same class.
func (c *Class) Original(name string) string {
	if copies := c.copies()[name]; copies != nil {
		return copies[0]
	}
	return name
}

// findCopies compares the files that several downloads have from one student under one name.
// For the path of each, it returns those of all that have its content.
func (c *Class) findCopies() map[string][]string {
	uploads := map[[4]string][]*node{} // by their owner, their problem and their own path
	for _, b := range c.Bundles {
		if !b.Section.isDownload {
			continue
		}
		files := maps.Clone(b.nodes)
		maps.Copy(files, b.sealed)
		for own, n := range files {
			if !n.isDir {
				key := [4]string{b.Name, b.ID, b.problem, own}
				uploads[key] = append(uploads[key], n)
			}
		}
	}
	copies := map[string][]string{}
	for _, files := range uploads {
		if len(files) == 1 {
			continue
		}
		for _, same := range byContent(files) {
			for _, name := range same {
				copies[name] = same
			}
		}
	}
	return copies
}

// byContent groups the paths of the files that can be read.
func byContent(files []*node) map[problem.Digest][]string {
	groups := map[problem.Digest][]string{}
	for _, n := range files {
		if sum, _, err := problem.File(n.fsys, n.path).Digest(); err == nil {
			groups[sum] = append(groups[sum], n.shown)
		}
	}
	return groups
}
