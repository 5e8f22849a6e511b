package harness

import (
	"slices"

	"example.com/cpjudge/runner/build/lex"
)

// hidden lists what LeetCode gives a solution and the harness does not, by the words with which a source uses it.
var hidden = []struct {
	languages   []string // nil for all
	names       []string
	after, what string
}{
	{
		names: []string{"read4", "knows", "isBadVersion", "guess", "rand7", "Iterator"}, after: "(",
		what: "an API that only LeetCode has; problems with hidden APIs are not supported",
	},
	{
		languages: []string{"javascript", "typescript"},
		names:     []string{"MinPriorityQueue", "MaxPriorityQueue", "PriorityQueue", "Queue", "Deque"},
		what:      "which LeetCode takes from the datastructures-js packages; they are not supplied, so define it in the source",
	},
	{
		languages: []string{"javascript", "typescript"}, names: []string{"_"}, after: ".",
		what: "which on LeetCode is lodash; that is not supplied, so do without it",
	},
}

// Hidden returns something that the source uses, does not define and will not be given, and says what that is.
func Hidden(language string, source []byte) (name, what string) {
	ts := tokensOf(language, source)
	has := func(words ...string) bool { return ts.Has(lex.AnyDepth, words...) }
	for _, h := range hidden {
		if h.languages != nil && !slices.Contains(h.languages, language) {
			continue
		}
		for _, name := range h.names {
			if isUsed := h.after == "" && has("new", name) || h.after != "" && has(name, h.after); !isUsed {
				continue
			}
			isVariable := h.after == "." && (has(name, ",") || has(name, ")") || has(name, "]") || has(name, ":"))
			declares := func(word string) bool { return has(word, name) }
			isOwn := func(d Declaration) bool { return d.Name == name }
			isDefined := has(name, "=") || has(name, ":", "=") || has(name, "=>") || has("require", "(") ||
				slices.ContainsFunc([]string{"class", "def", "function", "fn", "const", "let"}, declares)
			if !isVariable && !isDefined && !slices.ContainsFunc(Declarations(language, source), isOwn) {
				return name, h.what
			}
		}
	}
	return "", ""
}
