package intake

import (
	"maps"
	"path"
	"slices"
	"strconv"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
)

// canvasName follows lib/content_zipper.rb in Canvas: the sortable name in lower case, LATE, the user's id, and then
// either the file's id and name or a page for a text or link. Anonymous grading has no name, and an id of its own.
var canvasName = text.Regexp(`^(?:([^\p{Lu}]*?)_(LATE_)?([1-9]\d*)|(LATE_)?(anon_[[:alnum:]]+))_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$`)

// teamName is for a group's name that ends in a small number, which canvasName would take for the id.
var teamName = text.Regexp(`^([^\p{Lu}\d]+_\d\d?)_(LATE_)?([1-9]\d{2,})_([1-9]\d{2,})_(.+)$`)

type canvasFile struct {
	name, user, own string
	late            bool
	id              int64 // rises with the time of the upload; 0 for a page
}

func parseCanvas(n *node) (f canvasFile, ok bool) {
	match := canvasName().FindStringSubmatch(n.name)
	if match == nil || n.isDir {
		return f, false
	}
	if team := teamName().FindStringSubmatch(n.name); team != nil {
		f = canvasFile{name: team[1], late: team[2] != "", user: team[3], own: team[5]}
		f.id, _ = strconv.ParseInt(team[4], 10, 64)
		return f, true
	}
	f = canvasFile{name: match[1] + match[5], user: match[3], own: match[7] + match[8], late: match[2]+match[4] != ""}
	if f.id, _ = strconv.ParseInt(match[6], 10, 64); f.name == "" {
		f.name = f.user
	}
	return f, true
}

func isCanvas(_ *reader, _, n *node) bool {
	_, ok := parseCanvas(n)
	return ok
}

// fitsCanvas tells its names from such as cs_2024_17_sum.c by what Canvas never repeats.
func fitsCanvas(r *reader, _ *node, entries []*node) bool {
	files, names, owned := map[int64]bool{}, map[string]string{}, map[[3]string]bool{}
	for _, n := range entries {
		f, ok := parseCanvas(n)
		if !ok {
			continue
		}
		own := [3]string{f.name, f.user, f.own}
		if other, known := names[f.user]; f.id != 0 && files[f.id] || owned[own] || known && f.user != "" && other != f.name {
			return false
		}
		files[f.id], names[f.user], owned[own] = true, f.name, true
	}
	hasSeveral := len(slices.Compact(slices.Collect(maps.Values(names)))) > 1
	return slices.ContainsFunc(entries, func(n *node) bool {
		f, ok := parseCanvas(n)
		// Under one name, a small number is more likely a seat's, and a name such as cs the course's.
		return ok && (hasSeveral || (f.id == 0 || f.id >= 100) && r.Read(f.name).Personal != nil)
	})
}

var dashSuffix = text.Regexp(`^(.+)-[1-9]\d?$`)

// original returns the file as it was named before Canvas numbered it, as it does one that is uploaded again.
func (f canvasFile) original() canvasFile {
	own := dashSuffix().ReplaceAllString(filename.Stem(f.own), "$1") + path.Ext(f.own)
	return canvasFile{name: f.name, user: f.user, own: own}
}

func readCanvas(r *reader, s *Section, entries []*node) []*node {
	uses := map[canvasFile]int{}
	for _, n := range entries {
		f, _ := parseCanvas(n)
		uses[f.original()]++
	}
	for _, n := range entries {
		f, _ := parseCanvas(n)
		if f.name == "studenttest" {
			const reason = "it is that of Canvas's test student"
			r.class.Strays = append(r.class.Strays, record.Stray{Path: n.shown, Reason: reason})
			continue
		}
		// A header or a module must be found under its own name.
		was := f.original()
		isAlike := slices.Equal(r.Read(filename.Stem(was.own)).Problems, r.Read(filename.Stem(f.own)).Problems)
		if uses[was] == 1 && isAlike {
			f.own = was.own
		}
		b := r.gather(s, n, f.name, f.user, "", f.own)
		b.Late, b.serial[f.own] = b.Late || f.late, f.id
		b.IDIsUnique = true
	}
	return nil
}
