package intake

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/files/filename"
)

// maxWrapping is how many lone folders or zips may lie around what a pattern describes.
const maxWrapping = 3

// pattern is a layout that the user describes, with an expression for each element of a path.
type pattern struct {
	*reader
	section *Section
	steps   []*regexp.Regexp
}

// fields are what a path has said so far, by their names in the pattern. Those of all the stars are joined.
type fields map[string]string

// readPattern reads the download, or a lone folder or zip in it if more files fit there.
func (r *reader) readPattern(s *Section) error {
	steps, err := r.compile(r.Layout)
	if err != nil {
		return err
	}
	var best *Class
	for range maxWrapping + 1 {
		r.class = &Class{Layout: r.Layout}
		entries := r.entries(s.dir)
		pattern{r, s, steps}.read(entries, 0, fields{}, nil)
		if best == nil || r.class.filled() > best.filled() {
			best = r.class
		}
		if !r.isLone(entries) {
			break
		}
		lone := lists.Filter(entries, (*node).isFolder)[0]
		s = &Section{Path: lone.shown, dir: lone, base: lone.shown}
	}
	r.class = best
	return nil
}

// filled counts the bundles that have files.
func (c *Class) filled() int {
	return len(lists.Filter(c.Bundles, func(b *Bundle) bool { return len(b.files) > 0 }))
}

func (r *rules) compile(text string) (steps []*regexp.Regexp, _ error) {
	if !strings.Contains(text, "{name}") && !strings.Contains(text, "{id}") {
		return nil, fmt.Errorf("%w %.80q: it needs {name} or {id}", ErrLayout, text)
	}
	meanings := map[string]string{
		"{name}": `(?P<name>.+?)`, "{id}": `(?P<id>.+?)`, "{problem}": r.problemExpression(), "*": `(?P<star>.*?)`,
	}
	for element := range strings.SplitSeq(strings.Trim(path.Clean(naming.Tidy(text)), "/"), "/") {
		expression := ""
		for _, part := range regexp.MustCompile(`\{[^{}]*\}|.`).FindAllString(element, -1) {
			if meanings[part] == "" && strings.ContainsAny(part, "{}") {
				return nil, fmt.Errorf("%w %.80q: it may have {name}, {id}, {problem} and *, but not %s", ErrLayout, text, part)
			}
			expression += cmp.Or(meanings[part], regexp.QuoteMeta(part))
		}
		step, err := regexp.Compile(`(?is)^` + expression + `$`)
		if err != nil {
			return nil, fmt.Errorf("%w %.80q: %w", ErrLayout, text, err)
		}
		steps = append(steps, step)
	}
	return steps, nil
}

// problemExpression matches any problem's id or letter, however it is separated, and the number of a further try.
func (r *rules) problemExpression() string {
	var spellings []string
	for _, p := range r.named {
		for _, name := range lists.Filter([]string{p.ID, p.Letter}, func(name string) bool { return name != "" }) {
			spellings = append(spellings, regexp.MustCompile(`[-_ ]`).ReplaceAllString(regexp.QuoteMeta(name), `[-_ ]?`))
		}
	}
	slices.SortStableFunc(spellings, func(a, b string) int { return len(b) - len(a) })
	return `(?P<problem>(?:` + strings.Join(spellings, "|") + `)(?:-\d\d?)??(?: ?\(\d\d?\))?)`
}

// match adds what an entry's name says to the fields. The extension of a file may be left out of the pattern.
func (p pattern) match(n *node, step int, known fields) (said fields, copies int, ok bool) {
	title := naming.Tidy(n.name)
	if !n.isDir {
		title, copies = naming.CutCopy(filename.Stem(title))
	}
	expression := p.steps[step]
	match := expression.FindStringSubmatch(title)
	if match == nil && !n.isDir {
		match = expression.FindStringSubmatch(title + path.Ext(n.name))
	}
	said = maps.Clone(known)
	delete(said, "star")
	for i := 1; i < len(match); i++ {
		field := expression.SubexpNames()[i]
		earlier, twice := said[field]
		if field == "star" {
			match[i] = earlier + " " + match[i]
		} else if twice && field != "problem" && naming.Fold(earlier) != naming.Fold(match[i]) {
			return nil, 0, false
		}
		said[field] = match[i]
	}
	return said, copies, match != nil
}

// read takes the entries that fit a step. What the stars before it stood for gives the order of tries.
func (p pattern) read(entries []*node, step int, known fields, versions []naming.Version) {
	isLast := step == len(p.steps)-1
	for _, n := range entries {
		said, copies, ok := p.match(n, step, known)
		version := naming.Numbered(said["star"])
		version.Copy = copies
		switch what := p.examine(n); {
		case ok && n.isFolder() && !isLast:
			p.read(p.list(n), step+1, said, append(slices.Clip(versions), version))
			if p.stray(said, n, record.Stray{}); n.err != nil { // an empty folder is a student too
				p.stray(said, n, unreadable(n, n.err))
			}
		case ok && isLast && (n.isFolder() || what > document || path.Ext(n.name) == "" && p.Language != ""):
			if what == document {
				n.content = source
			}
			p.take(n, said, append(slices.Clip(versions), version))
		default:
			misfit := record.Stray{Path: n.shown, Reason: "it is no source that fits the layout " + p.Layout}
			misfit.Unreadable = p.isWhole(known) && p.hasSource(n, 0)
			p.stray(known, n, misfit)
		}
	}
}

// take makes a bundle of an entry that ends the pattern. Without {problem}, its stars may name one.
func (p pattern) take(n *node, said fields, versions []naming.Version) {
	name := p.Read(cmp.Or(said["problem"], said["star"]))
	if said["problem"] == "" && (n.isFolder() && name.ByLetter || name.Problems == nil) {
		name = naming.Name{}
	}
	name.Version = naming.Version{Copy: name.Copy}
	b := p.give(p.section, n, cmp.Or(said["name"], said["id"]), said["id"], name)
	b.steps = append(versions, b.steps...)
}

// isWhole reports whether a path has said all that tells students apart.
func (p pattern) isWhole(said fields) bool {
	has := func(field string) bool { return said[field] != "" || !strings.Contains(p.Layout, "{"+field+"}") }
	return has("name") && has("id")
}

// stray lists a file, if it has a path, with the student whom the fields name.
func (p pattern) stray(said fields, n *node, stray record.Stray) {
	strays := &p.class.Strays
	if p.isWhole(said) {
		strays = &p.newBundle(p.section, n, cmp.Or(said["name"], said["id"]), said["id"]).strays
	}
	if stray.Path != "" {
		*strays = append(*strays, stray)
	}
}
