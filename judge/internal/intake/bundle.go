package intake

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/files/memfs"
)

// The limits on what one student hands in.
const (
	maxDepth, maxFiles = 32, 20_000
	maxOwnHeld         = 256 << 20 // bytes of zips inside zips, beyond which no more are opened
)

// Bundle is files that somebody handed in together, under the names that they gave them.
// A build sees one bundle at most.
type Bundle struct {
	Name string // empty if nothing says whose it is
	ID   string // the download's own, if it has any
	// IDIsLocal means that the same person has another id in another download.
	IDIsLocal bool
	// IDIsUnique means that nobody else has it, under any name.
	IDIsUnique bool
	Late       bool
	Section    *Section
	Shown      string // stands for the whole in reports
	Work       Work   // empty until [Class.ReadAll]

	rules   *rules
	problem string           // the id of the one that its place in the download or its name assigns it to, if any
	steps   []naming.Version // of the sections around it, and its own
	// isRepository means that files such as a README came with it, which nobody need be told of.
	isRepository bool

	files   []string // their own paths, in the order found
	nodes   map[string]*node
	names   map[string]naming.Name // by own path; see [Bundle.said]
	serial  map[string]int64       // by the name at the top of the own path; see [order]
	byClock bool                   // see [order]
	strays  []record.Stray
	sealed  map[string]*node // the archives among the strays, by own path
	seen    int
	held    int64 // see [maxOwnHeld]
	whole   fs.FS // a view of all its nodes, once its work is read
}

// Short is Shown without the folder around the whole class, or the download's own, whose names change.
func (b *Bundle) Short() string { return strings.TrimPrefix(b.Shown, b.Section.base+"/") }

// IsResubmitted reports whether its name or its section's has such a word as "late" or "fixed".
func (b *Bundle) IsResubmitted() bool {
	return b.Section.IsResubmitted || b.rules.Read(b.rules.title(path.Base(b.Shown), false)).Lean > 0
}

// IsOneEntry reports whether Shown is the path of all that it has.
func (b *Bundle) IsOneEntry() bool { return b.nodes["."] != nil || len(b.nodes)+len(b.strays) == 1 }

// IsFile reports whether it is one loose file.
func (b *Bundle) IsFile() bool { return len(b.files) == 1 && b.nodes[b.files[0]].shown == b.Shown }

// viewOf returns a file system of just these nodes, so that no include and no link reaches another contestant's files.
func viewOf(nodes map[string]*node) fs.FS {
	view := new(memfs.FS)
	for own, n := range nodes {
		if n.isFolder() {
			view.Add(own, nil)
		} else {
			view.Add(own, memfs.Borrowed{FS: n.fsys, Path: n.path})
		}
	}
	return view
}

// said returns what the name of one of its files or folders says.
func (b *Bundle) said(own string) naming.Name {
	name, known := b.names[own]
	if !known {
		n := b.nodes[own]
		name = b.rules.Read(b.rules.title(path.Base(own), n != nil && n.isDir), naming.Words(b.Name)...)
		b.names[own] = name
	}
	return name
}

// shownAs returns the path in the download of a file or folder of the bundle.
func (b *Bundle) shownAs(own string) string {
	if n := b.nodes[own]; n != nil {
		return n.shown
	}
	return b.Shown
}

func (b *Bundle) addStray(stray record.Stray) { b.strays = append(b.strays, stray) }

// unreadable is a stray that may have cost its owner marks.
func unreadable(n *node, err error) record.Stray {
	return record.Stray{Path: n.shown, Reason: err.Error(), Unreadable: true}
}

// put adds a file, folder or zip to a bundle, at its own path. With ".", it adds what a folder holds.
func (t *tree) put(b *Bundle, n *node, own string) {
	var links []string
	var add func(n *node, own string, depth int)
	add = func(n *node, own string, depth int) {
		switch b.seen++; {
		case b.seen == maxFiles:
			b.addStray(unreadable(n, fmt.Errorf("it and all after it are beyond the limit of %d files", maxFiles)))
		case b.seen > maxFiles:
		case depth > maxDepth:
			b.addStray(unreadable(n, fmt.Errorf("it lies deeper than the limit of %d folders", maxDepth)))
		case b.nodes[own] != nil:
			b.addStray(unreadable(n, fmt.Errorf("%s was handed in under the same name", b.nodes[own].shown)))
		case n.isZip() && b.held >= maxOwnHeld:
			b.addStray(unreadable(n, fmt.Errorf("other zips take more than the limit of %d MiB", maxOwnHeld>>20)))
		case n.isFolder():
			children := t.list(n)
			b.nodes[own], b.held = n, b.held+n.held
			for _, child := range children {
				if !child.isDir || !isToolFolder(n.name, child.name) {
					add(child, path.Join(own, child.name), depth+1)
				}
			}
			if n.err != nil {
				b.addStray(unreadable(n, n.err))
			}
		case n.err != nil:
			if b.addStray(unreadable(n, n.err)); n.isSealed() {
				b.sealed[own] = n
			}
		case n.isLink:
			b.nodes[own], links = n, append(links, own)
		default:
			b.nodes[own], b.files = n, append(b.files, own)
		}
	}
	add(n, own, 0)
	b.follow(links)
}

// follow makes each link stand for its target, if that is a file of the bundle.
func (b *Bundle) follow(links []string) {
	targets := make([]*node, len(links))
	for i, own := range links {
		if target, err := fs.ReadLink(b.nodes[own].fsys, b.nodes[own].path); err == nil && !path.IsAbs(target) {
			targets[i] = b.nodes[path.Join(path.Dir(own), target)]
		}
	}
	for i, own := range links {
		link, target := b.nodes[own], targets[i]
		if target == nil || target.isLink || target.isFolder() {
			b.addStray(unreadable(link, errLink))
			delete(b.nodes, own)
			continue
		}
		b.nodes[own] = &node{name: link.name, shown: link.shown, fsys: target.fsys, path: target.path}
		b.files = append(b.files, own)
	}
	if len(links) > 0 {
		slices.Sort(b.files)
	}
}
