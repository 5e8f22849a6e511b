package harness

import (
	_ "embed"
	"fmt"
	"strings"
)

// A special problem is one of LeetCode's whose examples are not the arguments of the solution: they set up a hidden
// API, stand for objects, or go through a codec. It has an ordinary signature, whose name has a prefix, and a driver
// of that name, which calls the solution. A driver holds the problem's own rules, so there are drivers only in Python.

// SpecialPrefix starts the name of such a signature.
const SpecialPrefix = "leetcode_"

//go:embed supplied/special.py
var specialDrivers []byte

// Special describes one such problem.
type Special struct {
	Words  []string // that its solution has
	Header string   // less the prefix; its parameters are named as in the examples
	Why    string   // what keeps it from being an ordinary function
}

const (
	hiddenAPI  = "its examples set up an API that only LeetCode has"
	ownObjects = "its examples stand for objects of the problem's own"
	codec      = "it is a codec, one of whose methods must undo the other"
	copies     = "it works with a copy of its input, which the examples do not show"
)

// Specials are tried in order. The examples must fit the header.
var Specials = []Special{
	{[]string{"guessNumber"}, "guessNumber(n int, pick int) int", hiddenAPI},
	{[]string{"firstBadVersion"}, "firstBadVersion(n int, bad int) int", hiddenAPI},
	{[]string{"search"}, "search(secret []int, target int) int", hiddenAPI},
	{[]string{"findInMountainArray"}, "findInMountainArray(mountainArr []int, target int) int", hiddenAPI},
	{[]string{"leftMostColumnWithOne"}, "leftMostColumnWithOne(mat [][]int) int", hiddenAPI},
	{[]string{"countShips"}, "countShips(ships [][2]int, topRight [2]int, bottomLeft [2]int) int", hiddenAPI},
	{[]string{"crawl"}, "crawl(urls []string, edges [][2]int, startUrl string) []string", hiddenAPI},
	{[]string{"printLinkedListInReverse"}, "printLinkedListInReverse(head []int) []int", hiddenAPI},
	{[]string{"getImportance"}, "getImportance(employees []NestedInteger, id int) int", ownObjects},
	{[]string{"employeeFreeTime"}, "employeeFreeTime(schedule [][][2]int) [][2]int", ownObjects},
	{[]string{"treeToDoublyList"}, "treeToDoublyList(root *TreeNode) []int", ownObjects},
	{[]string{"inorderSuccessor"}, "inorderSuccessor(tree *TreeNode, node NodeValue) NodeValue", ownObjects},
	{[]string{"insert"}, "insert(head []int, insertVal int) []int", ownObjects},
	{[]string{"getTargetCopy"}, "getTargetCopy(tree *TreeNode, target NodeValue) NodeValue", copies},
	{[]string{"cloneTree"}, "cloneTree(root *Node) *Node", copies},
	{[]string{"encode", "decode"}, "encodeNary(root *Node) *Node", codec},
	{[]string{"encode", "decode"}, "encodeURL(url string) string", codec},
	{[]string{"serialize", "deserialize", "children"}, "serializeNary(root *Node) *Node", codec},
	{[]string{"serialize", "deserialize"}, "serialize(root *TreeNode) *TreeNode", codec},
}

// Special reports whether the signature is that of a special problem.
func (s *submission) Special() bool {
	for _, special := range Specials {
		if strings.HasPrefix(SpecialPrefix+special.Header, s.Key+"(") {
			return true
		}
	}
	return false
}

// IsFor reports whether a source has all the words that a solution to the problem must have.
func (s Special) IsFor(language string, source []byte) bool {
	words := map[string]bool{}
	for _, t := range tokensOf(language, source) {
		words[Squash(t.Text)] = true
	}
	for _, word := range s.Words {
		if !words[Squash(word)] {
			return false
		}
	}
	return true
}

func onlyPython(name string) string {
	return fmt.Sprintf("%s can be judged only in Python", strings.TrimPrefix(name, SpecialPrefix))
}
