package describe

import "slices"

// model is a compiled description.
type model struct {
	root      *node
	scopes    []*scope // the first is the whole input
	variables []*variable
	rules     []*rule
	setCount  int
}

// nodeKind is the sort of a part of a layout.
type nodeKind uint8

const (
	sequenceNode nodeKind = iota // its items, one after another
	lineNode                     // the same, on one line
	runNode                      // single values and literals, side by side
	repeatNode                   // its one item, as often as its scope says
	choiceNode                   // one of its items, which are lines with a scope each
	valueNode
	literalNode
)

type node struct {
	kind     nodeKind
	items    []*node
	scope    *scope
	variable *variable
	literal  string
}

// scope is the whole input, a repeat, or an alternative of a choice. Its variables have one value in each round of it.
type scope struct {
	id, depth   int
	parent      *scope
	first, last int // the orders of its variables lie between these
	at          int // its place in the layout

	count   *expr // nil unless it is a repeat
	index   *variable
	isBlock bool
	inLine  bool
	// isOpen marks a repeat whose count is not in the input. It goes on until the line end, or else the input ends.
	isOpen bool
	end    string
	body   *node // of an open one
	isTree bool  // its values are a binary tree's, in level order with nulls between them

	// What each round starts afresh, and then checks.
	totals, counters []*variable
	sets             []int
	closing          []*rule
	// What lasts for all of its rounds.
	kept   []*variable
	graphs []*graph
}

func (s *scope) encloses(inner *scope) bool {
	for inner != nil && inner.depth > s.depth {
		inner = inner.parent
	}
	return inner == s
}

func commonScope(a, b *scope) *scope {
	for !a.encloses(b) {
		a = a.parent
	}
	return a
}

// below returns the scopes inside outer, down to s.
func (s *scope) below(outer *scope) (path []*scope) {
	for ; s != outer; s = s.parent {
		path = append(path, s)
	}
	slices.Reverse(path)
	return path
}

// repeat returns the innermost repeat, or nil.
func (s *scope) repeat() *scope {
	for s != nil && s.count == nil {
		s = s.parent
	}
	return s
}

// block returns the scope within which a repeated value is distinct or sorted: the innermost { } around its repeat.
func (s *scope) block() *scope {
	for s = s.repeat().parent; s.parent != nil && !s.isBlock; s = s.parent {
	}
	return s
}

// kind is the type of a variable or an expression.
type kind uint8

const (
	integer kind = iota
	decimal
	word
	truth
)

func (k kind) String() string {
	return [...]string{"an integer", "a real number", "a word", "a condition"}[k]
}

// spelling is how a value is written.
type spelling uint8

const (
	plain     spelling = iota
	toLineEnd          // a word with spaces
	asJSON             // a function's string or float
	asBoolean
)

// A value that is written takes up this many orders, so that those derived from it can come before it.
const ordersPerValue = 128

// variable is a name in the layout, or a value that is derived from one, such as a word's length.
type variable struct {
	id, order int // values become known in this order
	name      string
	scope     *scope
	kind      kind
	spelling  spelling
	inList    bool
	isWritten bool
	isDefined bool // a signature or a constraint has given its kind
	isRuledBy bool // what lies around it settles its range, so that it needs no bounds

	decimals int
	patterns []*pattern
	length   *variable
	counts   []*variable // of a word's letters
	counted  *pattern    // for one of those, which letters
	// earlier counts the values before this one in its block, and previous is the last of them.
	earlier, previous *variable
	guard             *variable // of such a previous value, the count that says whether there is one
	among             *variable // the tree of which it names a node
	countsNodes       bool      // it is a tree's length, which in the text counts the nulls too

	rules []*rule
	// If its rules are all bounds that are numbers, these are they. Most lists are checked by them alone.
	hasPlainBounds bool
	least, most    int64

	terms   []*term
	members []*member
	keptBy  *scope // if set, its values are kept until that repeat starts again
	total   *total // set if it is a sum or the like
}

// parts returns what is derived from a word, in order, and then the variable itself.
func (v *variable) parts() []*variable {
	if v.length == nil {
		return []*variable{v}
	}
	return slices.Concat([]*variable{v.length}, v.counts, []*variable{v})
}

// rule is one condition that a constraint sets.
type rule struct {
	id         int
	constraint int // -1 if the layout implies it
	text       string
	test       *expr
	scope      *scope
	order      int         // that of the last value that it needs
	guards     []*variable // it is skipped while one of these is 0
	reach      *expr       // true when a bound that the author wrote is met; nil for any other rule
}

// total is a sum, a least or a greatest value, over one round of a scope.
type total struct {
	op    op
	terms []*term
}

// term is what a total takes in, each time that a variable gets a value.
type term struct {
	value  *expr
	anchor *variable
	into   *variable
}

// member is what a set takes in, each time that a variable gets a value.
type member struct {
	set         int
	values      []*expr
	isUnordered bool   // of two values
	distinct    string // the constraint that forbids a repeat, if one does
}
