package toolchain

import (
	"fmt"
	"regexp"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
)

// Facts are what the tools that read sources know of a built-in language. They are keys of its table in
// languages.toml, but no user's file can set them. All may be left out.
type Facts struct {
	SyntaxName  string   `toml:"syntax"`       // see [lex.Named]
	Semicolons  bool     `toml:"semicolons"`   // the end of a line ends no statement
	IgnoresCase bool     `toml:"ignores_case"` // of names and keywords
	BlockWords  []string `toml:"block_words"`  // they stand for braces
	SubsetOf    string   `toml:"subset_of"`    // the language whose compiler takes its sources too
	ComparedAs  string   `toml:"compared_as"`  // the language to and from which its code can be pasted
	Dialect     bool     `toml:"dialect"`      // a problem that allows its family does not thereby allow it
	// IsShell means that a file in it is more often a helper beside a program than a program.
	IsShell bool `toml:"shell"`
	// Sign matches a line that only a program in it has.
	Sign pattern `toml:"sign"`
	// ModuleName captures the name that a module declares, if the compiler finds it only in a file of that name.
	ModuleName pattern `toml:"module_name"`
	// Large means that its runtime takes 7 MiB or more.
	Large bool `toml:"large"`
	// DebugSlowdown is how many times the time limit a debug build gets, if not the usual ten.
	DebugSlowdown float64 `toml:"debug_slowdown"`
	// WarningFlags make its compiler warn of more, and LikelyBug matches the warnings that are worth showing.
	WarningFlags []string `toml:"warning_flags"`
	LikelyBug    pattern  `toml:"likely_bug"`
	// Warm says how its programs and its compiler start warm.
	Warm Warm `toml:"warm"`
}

// FactsOf returns the facts of the language with an id; none if it is not built in.
func FactsOf(id string) Facts { return shipped().facts[id] }

// Syntax returns the language's tokenizer.
func (f Facts) Syntax() lex.Syntax { return lex.Named(f.SyntaxName) }

// LanguageIn returns the id of the language whose sign a text has, or "".
func LanguageIn(text []byte) string {
	shows := func(id string) bool { return FactsOf(id).Sign.find(text) != nil }
	for _, id := range BuiltIn().IDs() {
		if wider := FactsOf(id).SubsetOf; shows(wider) {
			return wider
		} else if shows(id) {
			return id
		}
	}
	return ""
}

// pattern is a regular expression that is compiled when it is first used. If nil, it matches nothing.
type pattern func() *regexp.Regexp

func (p *pattern) UnmarshalTOML(value any) error {
	*p = text.Regexp(fmt.Sprint(value))
	return nil
}

func (p pattern) find(text []byte) [][]byte {
	if p == nil {
		return nil
	}
	return p().FindSubmatch(text)
}
