package mutant

import (
	"cmp"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/build/toolchain"
)

// language holds what mutants need to know of one language. What is left out is as in C++.
type language struct {
	id         string
	syntax     lex.Syntax
	parse      func(*file)
	operators  string // of several bytes, besides those that all languages have
	definers   string // words that start a function or a class among statements
	noOp       string // a statement that does nothing
	falseText  string // a condition that is false
	narrower   string // pairs of a word for 64 bits and the one for 32
	truncation string // a format that cuts a 64-bit value to 32 bits and back
	singles    int    // how many mutants are worth a build of their own

	opensBlock func(f *file, brace int) bool // see [file.holdsStatements]
	declares   func(*file, span) bool        // see [file.declares]

	switches map[form]switchText
	// support returns the code that reads the mutant's number, and where it goes.
	support func(*file) []insertion
}

// insertion is code to be put at an offset. FILE_NAME in it stands for switchFile, in quotes.
type insertion struct {
	offset int
	code   string
}

// switchText is how a unit is written with its mutants: open, a branch for each mutant on a line
// of its own, other, the unit as it was, a closeBranch for each branch, and close.
type switchText struct {
	open        string
	branch      string // a format for the mutant's number and its code
	other       string
	closeBranch string
	close       string
}

// switchFile holds the number of the mutant that is switched on. Without it, none is.
const switchFile = "judge-mutant"

// languageOf returns the language that has an id of the judge's, or nil. Each is described in a file of its own.
func languageOf(id string) *language {
	describe := map[string]func() *language{
		"c": languageC, "cpp": languageCpp, "go": languageGo, "java": languageJava, "javascript": languageJavaScript,
		"python": languagePython, "pypy": languagePython, "rust": languageRust,
	}[id]
	if describe == nil {
		return nil
	}
	l := describe()
	l.syntax, l.noOp, l.falseText = toolchain.FactsOf(id).Syntax(), cmp.Or(l.noOp, ";"), cmp.Or(l.falseText, "false")
	if l.parse == nil {
		l.parse = parseDeclarations
	}
	return l
}

func startsWithLet(f *file, s span) bool { return f.is(s.from, "let const var") }

// switchesLikeC takes the name of the mutant's number, and what makes a truth value of any condition.
func switchesLikeC(number, truth string) map[form]switchText {
	return map[form]switchText{
		statement: {open: "{", branch: "if (" + number + " == %d) { %s } else", other: "{", close: "}}"},
		condition: {open: "(", branch: number + " == %d ? " + truth + "(%s) :", other: truth + "(", close: "))"},
		value:     {open: "(", branch: number + " == %d ? (%s) :", other: "(", close: "))"},
	}
}

func (f *file) offsetOf(i int) int {
	if i >= len(f.tokens) {
		return len(f.text)
	}
	return f.tokens[i].Offset
}
