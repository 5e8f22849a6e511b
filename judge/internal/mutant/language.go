package mutant

import "example.com/cpjudge/runner/build/lex"

// language holds what mutants need to know of one language.
type language struct {
	id        string
	syntax    lex.Syntax
	parse     func(*file)
	operators string // of several bytes, besides those that all languages have
	definers  string // words that start a function or a class among statements
	nothing   string // a statement that does nothing
	never     string // a condition that is false
	narrower  string // pairs of a word for 64 bits and the one for 32
	singles   int    // how many mutants are worth a build of their own

	switches map[form]switchText
	// support returns the code that reads the mutant's number, and where it goes.
	support func(*file) []edit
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

// languageOf returns the language that has an id of the judge's, or nil.
func languageOf(id string) *language {
	l := &language{id: id, syntax: lex.Of(id), parse: parseDeclarations, nothing: ";", never: "false"}
	switch id {
	case "c":
		l.singles, l.support = 8, supportC
		l.never, l.definers = "0", "struct union enum"
		l.switches = switchesLikeC("judge_mutant", "!!")
	case "cpp":
		l.singles, l.support = 3, supportC
		l.definers = "struct class union enum"
		l.switches = switchesLikeC("judge_mutant", "!!")
	case "java":
		l.singles, l.support = 3, supportJava
		l.definers = "class record enum interface"
		l.narrower = "long int Long Integer nextLong nextInt parseLong parseInt mapToLong mapToInt"
		l.switches = switchesLikeC("JudgeMutant.NUMBER", "")
	case "javascript":
		l.singles, l.support = 20, supportJavaScript
		l.parse, l.operators, l.definers = parseStatements, "** ?? ?.", "function class"
		l.switches = switchesLikeC("judgeMutant", "")
	case "go":
		l.singles, l.support = 8, supportGo
		l.operators, l.nothing, l.narrower = ":= <- &^", "{}", "int64 int32"
		l.switches = map[form]switchText{
			statement: {branch: "if judgeMutant == %d { %s } else", other: "{", close: "}"},
			condition: {open: "(func() bool {", branch: "if judgeMutant == %d { return %s }", other: "return ", close: "}())"},
			value:     {open: "(", branch: "judgePick(judgeMutant == %d, %s,", closeBranch: ")", close: ")"},
		}
	case "rust":
		l.singles, l.support = 3, supportRust
		l.definers, l.narrower = "fn struct enum impl", "i64 i32 u64 u32"
		const branch = "if crate::judge_mutant() == %d { %s } else"
		expression := switchText{open: "(", branch: branch, other: "{", close: "})"}
		l.switches = map[form]switchText{statement: {branch: branch, other: "{", close: "};"}, condition: expression, value: expression}
	case "python", "pypy":
		l.id, l.singles, l.support = "python", 20, supportPython
		l.parse, l.operators, l.nothing, l.never = parsePython, ":= ** // //= **=", "pass", "False"
		expression := switchText{open: "(", branch: "(%[2]s) if judge_mutant == %[1]d else", other: "(", close: "))"}
		l.switches = map[form]switchText{
			statement: {open: "if 0: pass", branch: "elif judge_mutant == %d: %s", other: "else: "},
			condition: expression,
			value:     expression,
		}
	default:
		return nil
	}
	return l
}

// switchesLikeC takes the name of the mutant's number, and what makes a truth value of any condition.
func switchesLikeC(number, truth string) map[form]switchText {
	return map[form]switchText{
		statement: {open: "{", branch: "if (" + number + " == %d) { %s } else", other: "{", close: "}}"},
		condition: {open: "(", branch: number + " == %d ? " + truth + "(%s) :", other: truth + "(", close: "))"},
		value:     {open: "(", branch: number + " == %d ? (%s) :", other: "(", close: "))"},
	}
}
