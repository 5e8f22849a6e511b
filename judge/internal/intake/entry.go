package intake

import (
	"bytes"
	"cmp"
	"errors"
	"net/mail"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/text"
)

// readEntry reads NAME/…, NAME.zip, NAME.EXT, or one of those with a problem in its name.
func (r *reader) readEntry(s *Section, n *node) {
	name, said := r.authorOf(s, n)
	knowsProblem := s.problem != "" || r.onlyProblem() != ""
	switch what := r.examine(n); {
	case n.isFolder() && !s.isSerial && naming.IsNobodys(r.titleOf(n)) && r.listed(name) == 0:
		name = ""
	case n.isDir || n.isZip() && r.list(n) != nil:
	case n.err == errMail && !r.isKnown(name):
		name = senderOf(n)
	case n.isZip() || n.isSealed():
		whole := r.Read(name) // it may be a download that cannot be opened
		if whole.Personal == nil && (whole.IsGroup || whole.Problems != nil || !s.isSerial && naming.IsNobodys(name)) {
			name = ""
		}
	case what == support || what == document || what == foreign && said.Problems == nil && !knowsProblem:
		r.documents = append(r.documents, func() { r.readDocument(s, n, name, said) })
		return
	case s.isSerial && r.said(n).Before != "":
	case r.isNameless(n, name, said, knowsProblem):
		name = ""
	}
	r.give(s, n, name, "", said)
	if n.isZip() {
		r.shapes[byZip]++
	} else if !n.isDir && said.Problems == nil {
		r.shapes[byName]++
	}
}

// isSerial reports whether most entries differ only in what looks like a version, as submission_1 to submission_40 do.
// That then tells the students apart.
func (r *reader) isSerial(entries []*node) bool {
	series, _ := lists.Group(lists.Map(entries, r.said), func(said naming.Name) string { return said.Author })
	for _, names := range series {
		spellings := lists.Unique(lists.Map(names, func(said naming.Name) string { return said.Before }))
		if len(spellings) > max(2, len(r.Problems)) && 2*len(names) > len(entries) {
			return true
		}
	}
	isNobodys := func(n *node) bool { return n.isFolder() && naming.IsNobodys(r.titleOf(n)) }
	return 2*len(lists.Filter(entries, isNobodys)) > len(entries)
}

// senderOf returns the name in a saved mail's From line, or "".
func senderOf(n *node) string {
	message, err := mail.ReadMessage(bytes.NewReader(n.text()))
	if err != nil {
		return ""
	}
	from, err := mail.ParseAddress(message.Header.Get("From"))
	if err != nil {
		return ""
	}
	return cmp.Or(from.Name, from.Address)
}

// isNameless reports whether the name of a loose source says nothing of whose it is.
func (r *reader) isNameless(n *node, name string, said naming.Name, knowsProblem bool) bool {
	whole := r.said(n)
	switch {
	case r.listed(name) > 0:
		return false
	case whole.Author == "" && whole.Problems != nil, isMain(n.name):
		return true
	}
	return said.Problems == nil && !knowsProblem && whole.Personal == nil
}

// readDocument gives a loose file that is no source to the student whom it is named after, if there is one.
func (r *reader) readDocument(s *Section, n *node, name string, said naming.Name) {
	switch {
	case r.examine(n) != support && r.isKnown(name):
		r.give(s, n, name, "", said)
	case hasExtension(n.name, ".csv .tsv") && toolchain.LanguageIn(n.text()) != "": // as the answers to a form may
		r.newBundle(s, n, "", "").addStray(unreadable(n, errors.New("a program seems to be pasted into it")))
	case n.err != nil || n.isLink:
		r.class.Strays = append(r.class.Strays, unreadable(n, cmp.Or(n.err, errLink)))
	default:
		r.class.Strays = append(r.class.Strays, record.Stray{Path: n.shown, Reason: "it is not a source"})
	}
}

func (r *reader) isKnown(name string) bool { return r.seen[naming.Key(name)] || r.listed(name) > 0 }

// authorOf splits an entry's name into whose it is, and what the rest says.
func (r *reader) authorOf(s *Section, n *node) (name string, rest naming.Name) {
	whole := cmp.Or(naming.Tidy(r.titleOf(n)), n.name)
	title, copies := naming.CutCopy(whole)
	if n.isDir && r.listed(title) != 1 { // the coach may have numbered two namesakes so
		title, copies = whole, 0
	}
	said := r.Read(title)
	switch name = said.Author; {
	case s.isSerial && said.Before != "" && said.Before != name:
		name = said.Before
	case name == "" && !n.isFolder():
		return title, r.Read(whole)
	case name == "", r.isListedAs(title), said.Copy > 0 && n.isDir && said.Problems == nil:
		name = title
	case said.ByLetter && r.isInitial(s, n, said), n.isDir && said.Problems != nil && r.holdsOther(n, said.Authored):
		name = title
	case !n.isDir:
		name = r.withoutTail(name)
	}
	rest = r.Read(strings.Replace(title, name, "", 1))
	rest.Copy += copies
	if rest.Problems != nil && said.Authored != nil {
		rest.Problems = said.Authored
	}
	return name, rest
}

// isListedAs reports whether the roster has a name word for word, though that may look like a problem's or a version's.
func (r *reader) isListedAs(title string) bool {
	return r.listed(title) > 0 && r.listed(r.Read(title).Author) == 0
}

// withoutTail takes off what follows a name in ann_solution, in ann_piars, and in Ann Lee_AnnLee.
func (r *reader) withoutTail(name string) string {
	for i, c := range name {
		if c != '_' && c != '-' || !r.Read(name[:i]).IsPersonal() {
			continue
		}
		head, tail := strings.TrimSpace(name[:i]), name[i+1:]
		said := r.Read(tail)
		isRepeated := slices.Equal(naming.Words(head), naming.Words(tail))
		isWord := len(tail) > 3 || said.Lean != 0 || naming.IsNobodys(tail) // and no initial or short name
		isNoName := isWord && said.Personal == nil && !said.IsGroup || r.nearest(tail) != "" || isRepeated
		if isNoName && (r.listed(name) == 0 || r.listed(head) > 0) {
			return head
		}
	}
	return name
}

// isInitial reports whether a problem's letter in an entry's name is more likely a part of the student's.
func (r *reader) isInitial(s *Section, n *node, said naming.Name) bool {
	isLast := strings.HasPrefix(naming.Tidy(n.name), said.Author+"_") || strings.Contains(naming.Fold(n.name), "problem")
	isElsewhere := s.problem != "" && !slices.Contains(said.Authored, s.problem)
	return n.isDir || isElsewhere || n.isZip() && (!isLast || r.holdsOther(n, said.Authored))
}

// holdsOther reports whether an entry of a folder is named after a problem that is not among some.
func (r *reader) holdsOther(n *node, ids []string) bool {
	return n.isFolder() && slices.ContainsFunc(r.list(n), func(child *node) bool {
		id := r.said(child).Problem()
		return id != "" && !slices.Contains(ids, id)
	})
}

// nearest returns the id that a word may be a misspelling of, or "".
func (r *rules) nearest(word string) string {
	const shortest = 4 // any short word is near a short id
	return text.Nearest(naming.Tidy(word), lists.Filter(r.ids(), func(id string) bool { return len(id) >= shortest }))
}
