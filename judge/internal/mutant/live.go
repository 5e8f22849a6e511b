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
	for i := s.from; i < s.to; i++ {
		called := f.is(i+1, "( ! ::") || i+1 < s.to && f.generic[i+1]
		if f.is(i, "cin stdin Stdin") || called && reader().MatchString(f.at(i)) || f.tokens.Match(i, "next", "(", ")", ".", "unwrap", "(", ")", ".", "parse") {
			return true
		}
	}
	return false
}

// entries says which definitions the judge calls, and which it never does.
type entries struct {
	function *problem.Signature // nil for a whole program
	explain  []string           // arguments that no judged run gets
}

func squash(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
}

func (e entries) calls(name string) bool {
	if e.function == nil {
		return false
	}
	name = squash(name)
	class := squash(e.function.Name)
	if name == class || among(name, "solution f") {
		return true
	}
	name = strings.TrimPrefix(name, class) // as in C's stackPush
	return slices.ContainsFunc(e.function.Methods, func(m *problem.Signature) bool {
		return name == squash(m.Name) || among(name, "create new constructor")
	})
}

// ignores reports whether a definition only reads input or explains an answer.
func (e entries) ignores(name string) bool {
	return e.function == nil && reader().MatchString(name) ||
		slices.ContainsFunc(e.explain, func(argument string) bool { return squash(argument) == squash(name) })
}

// liveness spreads from the code that always runs to the definitions that it names.
type liveness struct {
	named    map[string]bool
	queue    []string          // names whose definitions are still to be woken
	asleep   map[string][]site // by name
	sleepers map[*file][]int   // for each token, how many definitions around it are asleep
}

// site is where a definition stands.
type site struct {
	file *file
	span
}

// markLive finds the code that may run. It goes by names alone, so overloads live or die together.
func markLive(files []*file, e entries) {
	l := &liveness{named: map[string]bool{}, asleep: map[string][]site{}, sleepers: map[*file][]int{}}
	for _, f := range files {
		f.live, l.sleepers[f] = make([]bool, len(f.tokens)), make([]int, len(f.tokens))
		for _, d := range f.definitions {
			switch {
			case e.ignores(d.name) && !f.mentions(d.span, "main"):
				l.count(site{f, d.span}, 1)
			case !d.implicit && !e.calls(d.name):
				l.count(site{f, d.span}, 1)
				l.asleep[d.name] = append(l.asleep[d.name], site{f, d.span})
			}
		}
		l.count(site{f, span{0, len(f.tokens)}}, 0)
	}
	for ; len(l.queue) > 0; l.queue = l.queue[1:] {
		for _, s := range l.asleep[l.queue[0]] {
			l.count(s, -1)
		}
	}
}

// count changes the number of sleeping definitions around a site's tokens, and follows those that are left with none.
func (l *liveness) count(s site, change int) {
	sleepers := l.sleepers[s.file]
	for i := s.from; i < s.to; i++ {
		sleepers[i] += change
		if sleepers[i] == 0 {
			s.file.live[i] = true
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

// note records a name that live code uses, with those in its macro.
func (l *liveness) note(f *file, name string) {
	if l.named[name] {
		return
	}
	l.named[name] = true
	l.queue = append(l.queue, name)
	for _, t := range f.macros[name] {
		l.note(f, t.Text)
	}
}
