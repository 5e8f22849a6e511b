package mutant

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// reader matches the names of functions and classes that read input.
var reader = text.Regexp(`^(?i:(fast|my|buffered)?_?(read(er|ln)?|input|[fs]?scan(f|ln|ner)?|io)|kattio|f?gets|getchar(_unlocked)?|getline|fread|raw_input|readline|readlines|readint|input(reader|stream))$` +
	`|^(read|Read|scan)[A-Z_]|^(next|get)_?(?i:int|long|double|line|token|word)$`)

var word = text.Regexp(`\w+`)

// readsInput reports whether code takes something from the input.
func (f *file) readsInput(s span) bool {
	return s.any(func(i int) bool {
		called := f.is(i+1, "( ! ::") || i+1 < s.to && f.generic[i+1]
		parsesNext := f.tokens.Match(i, "next", "(", ")", ".", "unwrap", "(", ")", ".", "parse")
		return f.is(i, "cin stdin Stdin") || called && reader().MatchString(f.at(i)) || parsesNext
	})
}

// entries says which definitions the judge calls, and which it never does.
type entryPoints struct {
	function *problem.Signature // nil for a whole program
	explain  []string           // arguments that no judged run gets
}

func foldName(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
}

func (e entryPoints) calls(name string) bool {
	if e.function == nil {
		return false
	}
	name = foldName(name)
	class := foldName(e.function.Name)
	if name == class || among(name, "solution f") {
		return true
	}
	name = strings.TrimPrefix(name, class) // as in C's stackPush
	return slices.ContainsFunc(e.function.Methods, func(m *problem.Signature) bool {
		return name == foldName(m.Name) || among(name, "create new constructor")
	})
}

// ignores reports whether a definition only reads input or explains an answer.
func (e entryPoints) ignores(name string) bool {
	return e.function == nil && reader().MatchString(name) ||
		slices.ContainsFunc(e.explain, func(argument string) bool { return foldName(argument) == foldName(name) })
}

// isLive reports whether token i may run, and does more than read input.
func (f *file) isLive(i int) bool { return f.deadAround[i] == 0 }

// liveness spreads from the code that always runs to the definitions that it names.
type liveness struct {
	named map[string]bool
	sites map[string][]site // of the definitions that are dead until they are named
}

// site is where a definition stands.
type site struct {
	file *file
	span
}

// markLive finds the code that may run. It goes by names alone, so overloads are all live or all dead.
func markLive(files []*file, e entryPoints) {
	l := &liveness{named: map[string]bool{}, sites: map[string][]site{}}
	for _, f := range files {
		f.deadAround = make([]int, len(f.tokens))
		for _, d := range f.definitions {
			switch {
			case e.ignores(d.name) && !f.mentions(d.span, "main"):
				l.count(site{f, d.span}, 1)
			case !d.implicit && !e.calls(d.name):
				l.count(site{f, d.span}, 1)
				l.sites[d.name] = append(l.sites[d.name], site{f, d.span})
			}
		}
	}
	for _, f := range files {
		l.count(site{f, f.all()}, 0)
	}
}

// count changes the number of dead definitions around a site's tokens, and follows those that are left with none.
func (l *liveness) count(s site, change int) {
	for i := s.from; i < s.to; i++ {
		s.file.deadAround[i] += change
		if s.file.isLive(i) {
			l.follow(s.file, i)
		}
	}
}

// follow notes the name that is token i, or those in it if it is a string with code inside.
func (l *liveness) follow(f *file, i int) {
	t := f.tokens[i]
	if t.IsWord() {
		l.note(f, t.Text)
	}
	if t.Literal && (f.in("javascript") && t.Text[0] == '`' || f.in("python") && f.is(i-1, "f F rf fr")) {
		for _, name := range word().FindAllString(t.Text, -1) {
			l.note(f, name)
		}
	}
}

// note records a name that live code uses, and follows its definitions and its macro.
func (l *liveness) note(f *file, name string) {
	if l.named[name] {
		return
	}
	l.named[name] = true
	for _, s := range l.sites[name] {
		l.count(s, -1)
	}
	for _, t := range f.macros[name] {
		l.note(f, t.Text)
	}
}
