package harness

import (
	"slices"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
)

// script is a Python or JavaScript source. With no main to go by, it is a
// program if running it reads stdin and it can print.
type script struct {
	all        lex.Tokens
	statements []statement
	// reads reports whether all[i] reads stdin.
	reads func(i int) bool
}

// statement is all[from:to], at the top level.
type statement struct {
	from, to int
	// defines is set if the statement does nothing until this name is used.
	defines string
	// eager is set if the definition may run code all the same.
	eager bool
	// function is set if it makes a class, or a function with parameters.
	function bool
}

func (s script) isFunction(name string) bool {
	if s.all.Has(0, "class", "Solution") || s.defines(name) || s.defines(golfName) {
		return !s.runsRead() || !s.prints()
	}
	return !s.readsIn(0, len(s.all)) && slices.ContainsFunc(s.statements, func(st statement) bool { return st.function })
}

func (s script) defines(name string) bool {
	return s.all.Has(0, name, "=") || slices.ContainsFunc(s.statements, func(st statement) bool { return st.defines == name })
}

func (s script) readsIn(from, to int) bool {
	for i := from; i < to; i++ {
		if s.reads(i) {
			return true
		}
	}
	return false
}

// runsRead reports whether the top-level code, or a definition that it leads to,
// reads stdin.
func (s script) runsRead() bool {
	var running []statement
	dormant := map[string][]statement{}
	for _, st := range s.statements {
		if st.defines == "" || st.eager {
			running = append(running, st)
		} else {
			dormant[st.defines] = append(dormant[st.defines], st)
		}
	}
	for i := 0; i < len(running); i++ {
		st := running[i]
		if s.readsIn(st.from, st.to) {
			return true
		}
		for _, t := range s.all[st.from:st.to] {
			running = append(running, dormant[t.Text]...)
			delete(dormant, t.Text)
		}
	}
	return false
}

var outputWord = text.Regexp(`print|stdout|write|console|savetxt`)

// prints errs towards yes: golfers keep code in strings.
func (s script) prints() bool {
	return slices.ContainsFunc(s.all, func(t lex.Token) bool { return outputWord().MatchString(t.Text) })
}

// split cuts ts into statements. A statement ends before ts[i] when ends says so.
func split(ts lex.Tokens, ends func(from, i int) bool) []statement {
	var statements []statement
	from := 0
	for i := 1; i <= len(ts); i++ {
		if i == len(ts) || ts[i].Depth == 0 && ends(from, i) {
			statements = append(statements, statement{from: from, to: i})
			from = i
		}
	}
	return statements
}
