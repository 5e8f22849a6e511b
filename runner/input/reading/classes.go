package reading

import (
	"slices"
	"strings"
	"sync"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/formula"
)

// class returns a test for some words and signs, which are of those that words.txt leaves.
func class(list string) func(formula.Token) bool {
	members := sync.OnceValue(func() []string { return strings.Fields(list) })
	return func(t formula.Token) bool { return t.Is(members()...) }
}

// The parts of speech.
var (
	isNoun      = class("value real string letter list pair digit permutation")
	isLine      = class("line lines")
	isAdjective = class(`positive nonnegative nonzero nonempty distinct binary lowercase uppercase rising falling
		strictly odd even prime next more new non - or and whole`)
	// A filler asks for nothing.
	isFiller = class("` " + `is each any it of in for and , . ; : ( ) — - that which with where guaranteed input here
		always only range again however correct structure describe denote describes whole linked { } ⇒ either follow
		assumed consists having exactly then to on at as there this next valid ! ' " $ from among query test edge node
		line undirected directed graph forms form weighted rooted binary real * • ・ other
		上 表 示 于 对 方 法 函 取 可 以 在 次`)
	// A condition makes the rest of a sentence hold only sometimes, or say its opposite.
	isCondition = class(`if or not no unless except otherwise when whenever some exists exist half either neither
		first last may can might possible possibly example`)
	// A question ends the part of a story that is about the input.
	isQuestion = class(`return find determine print output compute calculate sort remove delete convert construct
		reconstruct choose design implement task how what 返 请 找 求 判 执`)
)

// A sentence may restrict the input if one of these is left over.
var (
	isInputCue = class(page.Lost + ` < <= > >= != ∈ guaranteed distinct no not rising falling permutation tree connected
		unique uniquely once chronological clockwise counterclockwise alphabetical lexicographical coincide same exists
		exist convex bst padding prime acyclic intersect overlap multiedge loop reach reachable adjacent sum symmetric
		digit`)
	isStoryCue = class(`guaranteed distinct rising falling permutation bst rotated complete perfect balanced except
		alternating symmetric primitive convex properties 恰 旋`)
)

// isModifier is isAdjective without the short words that only join two.
func isModifier(t formula.Token) bool { return isAdjective(t) && len(t.Text) > 3 }

// isLarge reports whether a token is a number that looks like a bound.
func isLarge(t formula.Token) bool { return t.Kind == formula.Number && len(t.Text) > 1 }

// has reports whether any of the tokens is one of those words or signs.
func has(tokens []formula.Token, keys ...string) bool {
	return slices.ContainsFunc(tokens, func(t formula.Token) bool { return t.Is(keys...) })
}

func hasMarks(tokens []formula.Token) bool {
	return slices.ContainsFunc(tokens, func(t formula.Token) bool { return t.IsMarked })
}

func hasNames(tokens []formula.Token) bool { return slices.ContainsFunc(tokens, formula.Token.IsName) }

// window returns those of the tokens from start to end that exist.
func window(tokens []formula.Token, start, end int) []formula.Token {
	return tokens[min(max(0, start), len(tokens)):min(max(0, end), len(tokens))]
}
