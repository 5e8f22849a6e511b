package intake

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// link returns the other sources that each one needs, and those that can be nothing but parts.
func (b *Bundle) link(sources []*file) (parts map[*file][]*file, isPart map[*file]bool) {
	parts, isPart = map[*file][]*file{}, map[*file]bool{}
	// A folder's build knows its sources by their extensions.
	sources = lists.Filter(sources, func(f *file) bool { return f.language == "" && f.content == source })
	groups, _ := lists.Group(sources, func(f *file) [2]string {
		return [2]string{b.rules.languageOfFile(f.node), zipOf(b, f.own)}
	})
	var scripts [][]*file
	for group, files := range groups {
		switch traits := b.rules.traits(group[0]); {
		case len(files) == 1:
		case traits.NeedsEntry:
			linkImports(files, b.rules.importsOf, parts)
			scripts = append(scripts, files)
		default:
			if traits.Driver == "java" { // a class may have a main of its own, to test it
				linkImports(files, classesOf, parts)
			}
			b.linkObjects(group[0], files, parts, isPart)
		}
	}
	for start, needed := range parts {
		for _, f := range needed {
			f.isSpare = f.isSpare || f.evidence < ByWord && !start.isSpare && !slices.Contains(parts[f], start)
		}
	}
	for _, files := range scripts {
		b.linkMentions(files, parts)
	}
	return parts, isPart
}

// linkMentions adds the modules that are taken in by means that [rules.importsOf] does not know: any source beside a
// script that it so much as mentions, unless that is named after a problem. One too many costs only bytes, in golf.
func (b *Bundle) linkMentions(files []*file, parts map[*file][]*file) {
	modules := lists.Filter(files, func(f *file) bool { return f.evidence < ByWord && !isMain(f.own) })
	if len(modules) == 0 {
		return
	}
	for _, start := range files {
		if len(start.problems) == 1 && b.rules.problem(start.problems[0]).Scoring == problem.Golf {
			continue
		}
		words := map[string]bool{}
		for _, f := range append([]*file{start}, parts[start]...) {
			for _, word := range lex.Words(f.text()) {
				words[strings.ToLower(word)] = true
			}
		}
		parts[start] = append(parts[start], lists.Filter(modules, func(f *file) bool {
			name := strings.ToLower(filename.Stem(f.own))
			isInFolder := f.around != "" && f.folder == start.folder
			isBeside := isInFolder || path.Dir(f.own) == path.Dir(start.own) && len(name) > 1
			return f != start && isBeside && words[name] && !naming.IsNumber(name) && !slices.Contains(parts[start], f)
		})...)
	}
}

// linkImports gives each source those that it names, and those that they do.
func linkImports(files []*file, namesIn func(*node) map[string]bool, parts map[*file][]*file) {
	direct := map[*file][]*file{}
	for _, f := range files {
		names := namesIn(f.node)
		for _, other := range files {
			inPackage := slices.ContainsFunc(foldersAround(other.own), func(dir string) bool {
				return names[path.Base(dir)] && commonFolder(dir, f.own) != dir
			})
			isNamed := names[filename.Stem(other.own)] && filename.Stem(other.own) != filename.Stem(f.own) && !hasNearerTwin(f, other, files)
			if other != f && (isNamed || inPackage) {
				direct[f] = append(direct[f], other)
			}
		}
	}
	for _, start := range files {
		needed, isNeeded := []*file{start}, map[*file]bool{start: true}
		for i := 0; i < len(needed); i++ {
			for _, f := range direct[needed[i]] {
				if !isNeeded[f] {
					needed, isNeeded[f] = append(needed, f), true
				}
			}
		}
		parts[start] = needed[1:]
	}
}

// distance counts the folders between two files.
func distance(a, b *file) int {
	shared := len(foldersAround(commonFolder(path.Dir(a.own), path.Dir(b.own))))
	return len(foldersAround(a.own)) + len(foldersAround(b.own)) - 2*shared
}

func hasNearerTwin(from, to *file, files []*file) bool {
	return slices.ContainsFunc(files, func(twin *file) bool {
		return filename.Stem(twin.own) == filename.Stem(to.own) && distance(from, twin) < distance(from, to)
	})
}

// linkObjects gives each source that has no main to the nearest that have one.
// Where a problem's folder has none, as with a grader, each is built with all the others.
func (b *Bundle) linkObjects(language string, files []*file, parts map[*file][]*file, isPart map[*file]bool) {
	mains := lists.Filter(files, func(f *file) bool { return f.definesMain(language) })
	for _, f := range files {
		if slices.Contains(mains, f) {
			continue
		}
		users := lists.Filter(mains, func(main *file) bool {
			isOthers := f.problems != nil && main.problems != nil && f.problems[0] != main.problems[0]
			return !isOthers && b.orderOf(f.own).lean(0) >= b.orderOf(main.own).lean(0)
		})
		if len(users) > 0 {
			nearest := slices.MinFunc(users, func(x, y *file) int { return distance(f, x) - distance(f, y) })
			users = lists.Filter(users, func(main *file) bool { return distance(f, main) == distance(f, nearest) })
			mayBeFunction := slices.ContainsFunc(b.rules.ids(), func(id string) bool {
				return b.rules.takesFunction(id) && (f.problems == nil || slices.Contains(f.problems, id))
			})
			isPart[f] = !mayBeFunction && f.evidence < ByWord
		} else if f.around != "" {
			users = lists.Filter(files, func(other *file) bool {
				return other != f && other.folder == f.folder && slices.Equal(other.problems, f.problems)
			})
		}
		for _, user := range users {
			if !slices.Contains(parts[user], f) {
				parts[user] = append(parts[user], f)
			}
		}
	}
}

func (n *node) definesMain(language string) bool {
	tokens := toolchain.FactsOf(language).Syntax().Lex(n.text())
	return tokens.Has(lex.AnyDepth, "main", "(") || tokens.Has(lex.AnyDepth, "Main", "(", "string") ||
		tokens.Has(lex.AnyDepth, "void", "Main", "(") || tokens.Has(lex.AnyDepth, "int", "Main", "(")
}

// importsOf returns the words in the lines with which a source takes in modules.
func (r *rules) importsOf(n *node) map[string]bool {
	syntax := toolchain.FactsOf(r.traits(r.languageOfFile(n)).ID).Syntax()
	return lists.Set(syntax.ImportWords(n.text()))
}

// classesOf returns the words of a source in Java that may be other files' classes.
func classesOf(n *node) map[string]bool {
	words, tokens := map[string]bool{}, lex.Java.Lex(n.text())
	for _, t := range tokens {
		words[t.Text] = t.IsWord() && t.Text != strings.ToLower(t.Text)
	}
	for i, t := range tokens {
		if t.Text == "class" {
			delete(words, tokens.At(i+1).Text)
		}
	}
	return words
}

// isOneProgram tells a program of several files from a folder in which each source stands alone.
func (r *reader) isOneProgram(entries []*node) bool {
	sources := lists.Filter(entries, func(n *node) bool { return r.examine(n) == source })
	sources = sources[:min(len(sources), maxSources)]
	linked := lists.Filter(sources, func(n *node) bool { return !r.traits(r.languageOfFile(n)).NeedsEntry })
	mains := lists.Filter(linked, func(n *node) bool { return n.definesMain(r.languageOfFile(n)) })
	if len(linked) > 1 && len(linked) == len(sources) {
		return len(mains) == 1
	}
	imported := map[string]bool{}
	for _, n := range lists.Filter(sources, func(n *node) bool { return !slices.Contains(linked, n) }) {
		maps.Copy(imported, r.importsOf(n))
	}
	alone := lists.Filter(sources, func(n *node) bool { return !imported[filename.Stem(n.name)] })
	return len(sources) > 1 && 2*len(alone) <= len(sources)+1 && len(alone) < len(sources)
}
