package harness

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/signature"
)

// Declaration is the header of one of a source's functions.
type Declaration struct {
	Name string // of a constructor, its class's
	// Class is empty for a free function, and for a method of Solution.
	Class      string
	InSolution bool
	Params     []Declared
	Result     Declared
	Private    bool
	Helper     bool // another of the source's functions calls it

	body lex.Tokens
}

// IsConstructor reports whether the function makes an object of its class.
func (d Declaration) IsConstructor() bool { return d.Name == d.Class }

// Declared is what a source says of a parameter or a result.
type Declared struct {
	Name  string
	Depth int // of the lists around Leaf
	// Leaf is spelt as in a signature, or as in the source if no signature has it. It is empty if nothing is said.
	Leaf signature.Kind
	// Exact means that a value of any other type would not do.
	Exact    bool
	Optional bool // it has a default
}

// Void is the Leaf of a function that returns nothing.
const Void signature.Kind = "void"

// SomeNode is the Leaf of LeetCode's Node, which is an N-ary tree's in some problems and a graph's or a list's in others.
const SomeNode signature.Kind = "Node"

// Declarations reads the headers of a source's functions, other than main. It gives none for a language that is not supported.
func Declarations(language string, source []byte) []Declaration {
	lang, ok := languages[language]
	if !ok {
		return nil
	}
	found := lang.declarations(submitted(source))
	found = slices.DeleteFunc(found, func(d Declaration) bool { return d.Name == "main" })
	called := map[string]bool{}
	for _, d := range found {
		for i, t := range d.body {
			if d.body.Match(i+1, "(") && Squash(t.Text) != Squash(d.Name) {
				called[Squash(t.Text)] = true
			}
		}
	}
	for i := range found {
		d := &found[i]
		if d.Helper = called[Squash(d.Name)]; d.Class == "Solution" && !d.IsConstructor() {
			d.Class, d.InSolution = "", true
		}
	}
	return found
}

var languageSigns = []struct{ language, word string }{
	{"python", "def"}, {"rust", "fn"}, {"go", "func"}, {"typescript", "function"}, {"typescript", "=>"},
}

// LanguageOfHeader tells by its words what a function's header is written in. Those of C and Java read well as C++.
func LanguageOfHeader(header string) string {
	ts := lex.C.Lex([]byte(header))
	for _, sign := range languageSigns {
		if ts.Has(lex.AnyDepth, sign.word) {
			return sign.language
		}
	}
	return "cpp"
}

// Squash gives what is the same in every language's spelling of a name.
func Squash(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// tokensOf gives none for a language that is not supported.
func tokensOf(language string, source []byte) lex.Tokens {
	if !Supports(language) {
		return nil
	}
	return languages[language].lex(submitted(source))
}

// NodesOf returns the kind of node whose links a source names; "" if there is none.
func NodesOf(language string, source []byte) signature.Kind {
	if ts := tokensOf(language, source); ts.Has(lex.AnyDepth, ".", "left") {
		return signature.Tree
	} else if ts.Has(lex.AnyDepth, ".", "next") {
		return signature.LinkedList
	} else if ts.Has(lex.AnyDepth, "children") {
		return signature.NaryTree
	}
	return ""
}

var (
	typePart  = text.Regexp(`\w+\s*\[\s*\d*\s*\]|\w+\s*\[?|\[|\(\s*\)|'\w+\s`)
	listWords = strings.Fields("vector List list ArrayList LinkedList Vec Array Sequence Iterable Collection Tuple tuple Deque deque")
	// idleWords say nothing of the values that a type has.
	idleWords = strings.Fields("const constexpr static inline virtual explicit extern struct signed std final public private protected synchronized " +
		"mut readonly Option Box Rc RefCell typing Optional Union null undefined Any any object java util")
	leafWords = map[signature.Kind]string{
		Void:                 "void,None,()",
		signature.Int:        "int,Integer,i32,int32_t,number",
		signature.Int64:      "long,long long,long int,long long int,Long,i64,int64,int64_t,ll,bigint",
		signature.Uint32:     "uint32,uint32_t,u32,unsigned,unsigned int",
		signature.Float:      "double,Double,f64,float64,float",
		signature.Bool:       "bool,boolean,Boolean",
		signature.String:     "string,String,str",
		signature.Char:       "char,Character,character,byte",
		signature.LinkedList: "ListNode",
		signature.Tree:       "TreeNode",
		signature.Nested:     "NestedInteger",
		SomeNode:             "Node,_Node",
	}
)

// parseType reads a type of any of the languages. They differ in their brackets, but hardly in their words.
func parseType(spelt string, exact bool) Declared {
	var d Declared
	var words []string
	for _, part := range typePart().FindAllString(spelt, -1) {
		word := strings.TrimSpace(strings.TrimRight(strings.Split(part, "[")[0], "\t "))
		if part == "[" || strings.HasSuffix(part, "]") { // as in []int, [i32] and int[]
			d.Depth++
		}
		switch {
		case slices.Contains(listWords, word):
			d.Depth++
		case word == "", word[0] == '\'', isDigit(word[0]), slices.Contains(idleWords, word), slices.Contains(words, word) && word != "long":
		case word != "None" || words == nil:
			words = append(words, word)
		}
	}
	d.Leaf = signature.Kind(strings.Join(words, " "))
	known := d.Leaf == ""
	for kind, spellings := range leafWords {
		if !known && slices.Contains(strings.Split(spellings, ","), string(d.Leaf)) {
			d.Leaf, known = kind, true
		}
	}
	if !known {
		d.Leaf = signature.Kind(words[0])
	}
	// Values cannot show nodes, or a type that is not supported.
	d.Exact = d.Leaf != "" && (exact || !known || d.Leaf == SomeNode || slices.Contains(nodeKinds, d.Leaf))
	return d
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// textOf joins the tokens, with a space only between words.
func textOf(ts lex.Tokens) string {
	var b strings.Builder
	for i, t := range ts {
		if ts.At(i-1).IsWord() && t.IsWord() {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}

// paramsAt returns the parts of the list that opens at ts[open], each without its default, and the index of its end.
func paramsAt(ts lex.Tokens, open int) (parts []lex.Tokens, optional []bool, end int) {
	end = ts.Closer(open)
	from, angles, equals := open+1, 0, -1
	for i := from; i <= end; i++ {
		switch t := ts.At(i); {
		case i == end || t.Depth == ts[open].Depth+1 && angles <= 0 && t.Text == ",":
			to := i
			if equals >= 0 {
				to = equals
			}
			if to > from {
				parts, optional = append(parts, ts[from:to]), append(optional, equals >= 0)
			}
			from, angles, equals = i+1, 0, -1
		case equals >= 0:
		case t.Text == "=":
			equals, angles = i, 0
		case t.Text == "<":
			angles++
		case t.Text == ">":
			angles--
		}
	}
	return parts, optional, end
}

// blockAt returns what lies between the bracket at ts[open] and its partner.
func blockAt(ts lex.Tokens, open int) lex.Tokens {
	if open >= len(ts) {
		return nil
	}
	return ts[open+1 : ts.Closer(open)]
}

// until returns the index of the first of the words from ts[from] on that is no deeper than depth, or len(ts).
func until(ts lex.Tokens, from, depth int, words ...string) int {
	for from < len(ts) && (ts[from].Depth > depth || !slices.Contains(words, ts[from].Text)) {
		from++
	}
	return min(from, len(ts))
}
