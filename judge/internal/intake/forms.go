package intake

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/runner/files/filename"
)

// formsSuffix ends the name of the folder that Google Forms makes in Drive for a form, and for each of its questions.
const formsSuffix = "(File responses)"

func isFormsFolder(n *node) bool { return n.isFolder() && strings.Contains(n.name, formsSuffix) }

// parseForms reads "FILE - Full Name.EXT". Drive numbers the files of one name in a download, after the person's name.
func (r *reader) parseForms(n *node) (name, own string, ok bool) {
	title, number := naming.CutCopy(filename.Stem(n.name))
	i := strings.LastIndex(title, " - ")
	if n.isDir || i <= 0 || naming.Tidy(title[i+3:]) == "" {
		return "", "", false
	}
	name, own = title[i+3:], title[:i]
	if number > 0 {
		bare, earlier := naming.CutCopy(own)
		own = fmt.Sprintf("%s (%d)", bare, earlier+number)
	}
	return name, own + path.Ext(n.name), true
}

func isForms(r *reader, dir, n *node) bool {
	name, _, ok := r.parseForms(n)
	return isFormsFolder(n) || ok && (isFormsFolder(dir) || r.isPersons(name))
}

// isPersons tells a name from such endings as "pairs" and "Copy".
func (r *reader) isPersons(name string) bool {
	said := r.Read(name)
	return said.IsPersonal() && (said.Problems == nil || said.ByLetter)
}

// fitsForms tells "FILE - NAME" from "NAME - FILE", where the folder does not say,
// by which part names problems or varies more.
func fitsForms(r *reader, dir *node, entries []*node) bool {
	if isFormsFolder(dir) || slices.ContainsFunc(entries, isFormsFolder) {
		return true
	}
	names, files, named := map[string]bool{}, map[string]bool{}, 0
	for _, n := range entries {
		if name, own, ok := r.parseForms(n); ok {
			names[name], files[filename.Stem(own)] = true, true
			if r.Read(filename.Stem(own)).IsExact || isMain(own) {
				named++
			}
		}
	}
	// A student's own files may be named like "A - Watermelon".
	return (len(names) >= r.manyPeople() || dir == r.top) && (2*named >= len(files) || len(names) > len(files))
}

// readForms takes a question that is named after a problem to be for it.
func readForms(r *reader, s *Section, entries []*node) (declined []*node) {
	if question, _, is := strings.Cut(s.dir.name, formsSuffix); is && !slices.ContainsFunc(entries, isFormsFolder) {
		s.problem = cmp.Or(r.Place(question), s.problem)
	}
	for _, n := range entries {
		switch name, own, _ := r.parseForms(n); {
		case isFormsFolder(n) && strings.Count(n.shown, "/") < maxDepth:
			inner := r.inside(s, n)
			inner.problem, inner.form = s.problem, cmp.Or(s.form, s)
			r.readSection(inner)
		case name != "":
			b := r.gather(s, n, name, "", "", own)
			b.Section, b.byClock = cmp.Or(s.form, s), true // Drive's numbers do not follow the time
		default:
			declined = append(declined, n)
		}
	}
	return declined
}
