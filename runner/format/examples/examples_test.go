package examples

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

func open(text, header string, languageAndSource ...string) (*problem.Problem, error) {
	var sources []Source
	for i := 0; i < len(languageAndSource); i += 2 {
		sources = append(sources, Source{"a", languageAndSource[i], []byte(languageAndSource[i+1])})
	}
	clean, _ := problem.Text(text).Normalised().Head(1 << 20)
	return Open([]Text{{"ex", string(clean), true}}, header, sources)
}

// casesOf gives the text forms on one line: the input, and then each answer after a >.
func casesOf(p *problem.Problem) string {
	var all []string
	for _, c := range p.Cases {
		var parts []string
		for _, data := range append([]problem.Data{c.Input, c.Answer}, c.OtherAnswers...) {
			if data != nil {
				text, _ := data.Head(1000)
				parts = append(parts, strings.Join(strings.Fields(string(text)), " "))
			}
		}
		all = append(all, strings.Join(parts, " > "))
	}
	return strings.Join(all, "; ")
}

func TestText(t *testing.T) {
	const header, plain = "f(grid [][]int, s string) []int", `2 1 1 0 "a b" > 2 3 4`
	for text, want := range map[string]string{
		"Input is a grid.\nExample 1:\n\nInput: grid = [[1],[]], s = \"a b\"\nOutput: [3,4]\nExplanation: 3 < 4.\nConstraints:\n1 <= n": plain,
		"示例 1：\n输入：grid = [[1],[]]，且 s = 'a b'\n输出：[3,4]\n解释：无。":                                                                        plain,
		"\ufeffINPUT:\u00a0grid\u00a0=\r\n[[1]\r\n,[],\r\n], s = \"a\u00a0b\"\r\n\r\noutput :\r\n[3,\r\n 4]":                            plain,
		"> **Input:** `grid = [[1],[]]`, `s = \"a b\"`\n> **Output:** `[3,4]`":                                                          plain,
		"```\nInput: s = \"a b\", grid = [[1],[]] Output: [3,4] (any order)\n```":                                                       plain,
		"input:\n[[1],[]]\n\"a b\"\noutput:\n[3,4]\n\ninput:\n[]\n\"\"\noutput:\n\ninput:\n[]\n\"x\"":                                   plain + `; 0 ""; 0 "x"`,
		"Input: [], \"\"\nOutput: [1] or [2]\nExplanation: [3] and [4] are also accepted.":                                              `0 "" > 1 1 > 1 2 > 1 3 > 1 4`,
		"Input: [], \"\"\nOutput: [1]\nExplanation: [3] is also sorted, but too large.":                                                 `0 "" > 1 1`,
		"Input: [], \"\"\nOutput: [1]\nFollow up: three?\nInput: [], [], []\nOutput: [1]":                                               `0 "" > 1 1`,

		"Nothing here.":                                 `ex: no line starts with "Input:"`,
		"\nInputs: [], \"\"\nOutput: [1]":               "ex: line 3: expected Input: before this",
		"Input: [[1],\n[2 3]], \"\"":                    `ex: line 2: expected a comma or ], got "3]], \"\""`,
		"Input: [[1],\n[2,":                             "ex: line 2: expected a value such as",
		"\n\nInput: [], s = abc":                        `ex: line 3: expected a value such as 5, "abc", true, null or [1,2], got "abc"`,
		"Input: [[007]], \"\"":                          `got "007]], \"\""`,
		"Input: [], \"\"\nOutput: [1] [2]":              "ex: line 2: expected one value after Output:",
		"Input: [], \"\"\nOutput: []\nInput: [1], \"\"": "ex: line 3: the example does not fit " + header + ": argument grid[0]: want []int, got 1",
		"Input: " + strings.Repeat("[", 100_000):        "ex: line 1: expected a value",
	} {
		p, err := open(text, header)
		if err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: %v; want %s", text, err, want)
		} else if err == nil && casesOf(p) != want {
			t.Errorf("%.80q: got %s; want %s", text, casesOf(p), want)
		}
	}
}

func TestAnswersAsPagesPrintThem(t *testing.T) {
	const bits = "00000000000000000000000000001011"
	for _, test := range []struct{ header, text, want string }{
		{"f(n uint32) int", "Input: n = " + bits + "\nOutput: 3", "11 > 3"},
		{"f(s string) string", `Input: s = "abab"` + "\nOutput: \"aba\"\n" +
			`Explanation: The outputs "bab", and "b" would also have been accepted.`, `"abab" > "aba" > "bab" > "b"`},
		{"f(chars []byte) Prefix", `Input: chars = ["a","a"]` + "\n" +
			`Output: Return 2, and the first 2 characters should be: ["a","2"]`, `2 "a" "a" > 2 "a" "2"`},
	} {
		if p, err := open(test.text, test.header); err != nil {
			t.Errorf("%q: %v", test.text, err)
		} else if casesOf(p) != test.want {
			t.Errorf("%q: got %s; want %s", test.text, casesOf(p), test.want)
		}
	}
}

const (
	gridText  = "Input: grid = [[\"a\"]], words = [\"bc\"], k = 1\nOutput: [[1]]"
	treeText  = "Input: root = [1,2], p = 2\nOutput: 1"
	listText  = "Input: nums = [1,1]\nOutput: [1,0]"
	classText = "Input\n[\"LRUBox\",\"putAll\",\"get\"]\n[[2],[[1]],[]]\nOutput\n[null,null,1.5]"

	grid     = "findIDs(grid [][]byte, words []string, k int64) [][]int"
	ancestor = "up(root *TreeNode, p NodeValue) NodeValue"
	class    = "LRUBox(size int) { putAll(items []int); get() float64 }"
)

var signatures = []struct{ text, language, source, want string }{
	{gridText, "c", "#include <stdio.h>\nstatic int cmp(const void* a, const void* b, int c) { return 0; }\n" +
		"int** findIDs(char** grid, int gridSize, int* gridColSize, char **words, int wordsSize, long long k, int* returnSize, int** returnColumnSizes) { cmp(0, 0, 0); }", grid},
	{gridText, "cpp", "int x = max(1, 2);\nclass Solution {\n  map<int, int> seen{};\n  int other(int a, int b, int c) {}\npublic:\n" +
		"  std::vector<vector<int>> findIDs(const vector<vector<char>>& g, vector<string>& w, long long k, int depth = 0) const { }\n};\nint main() { findIDs(); }", grid},
	{gridText, "go", "type T struct{}\nfunc (t T) m(a, b, c int) {}\nfunc findIDs(g [][]byte, w []string, k int64) (ans [][]int) { f := func(a, b, c int) {} }", grid},
	{gridText, "java", "class Outer { class Solution { int[] d = {1}; @Override public List<List<Integer>> findIDs(char[][] g, String w[], long k) throws E { } } }", grid},
	{gridText, "rust", "impl Solution { pub fn find_ids(mut g: Vec<Vec<char>>, w: Vec<String>, k: i64) -> Vec<Vec<i32>> { fn inner(a: i32, b: i32, c: i32) {} } }", strings.Replace(grid, "IDs", "Ids", 1)},
	{gridText, "python", "class Solution:\n    def findIDs(self, g: List[List[str]], w, k: int, memo={}) -> List[List[int]]:\n        def inner(a, b, c): pass",
		"findIDs(grid [][]string, words []string, k int) [][]int64"},
	{gridText, "javascript", "const other = (a, b, c) => a;\n/** @param {character[][]} g */\nvar findIDs = function(g, w, k) { return other(1, 2, 3); };",
		"findIDs(grid [][]byte, words []string, k int) [][]int64"},

	{treeText, "c", "struct TreeNode* up(struct TreeNode* root, struct TreeNode* p) {}", ancestor},
	{treeText, "go", "func up(root, p *TreeNode) *TreeNode {}", ancestor},
	{treeText, "python", "class Solution:\n  def up(self, root: 'TreeNode', p: TreeNode | None) -> Optional['TreeNode']: pass", ancestor},
	{treeText, "python", "def up(root, p):\n  '''\n  :type root: TreeNode\n  :type p: TreeNode\n  :rtype: TreeNode\n  '''", ancestor},
	{treeText, "rust", "fn up(root: Option<Rc<RefCell<TreeNode>>>, p: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {}", ancestor},
	{treeText, "javascript", "function up(root, p) { return root.left.val; }", "up(root *TreeNode, p int) int64"},
	{"Input: head = [1], pos = 0\nOutput: true", "cpp", "bool loops(ListNode *head) {}", "loops(head *ListNode, pos Loop) bool"},

	{listText, "cpp", "void f(vector<int>& a) {}", "f(nums []int)"},
	{listText, "python", "def f(a):\n  def g(): return 1\n  a.sort()\n  return", "f(nums []int)"},
	{listText, "javascript", "let f = a => { a.sort((x, y) => { return x - y; }); }", "f(nums []int)"},
	{listText, "python", "f=lambda a:a", "f(nums []int) []int64"},
	{listText, "java", "int f(int[] a) {}", "f(nums []int) Prefix"},
	{"Input: nums = [1,1]\nOutput: 1, nums = [1,_]", "python", "def f(a): return 1", "f(nums []int) Prefix"},
	{"Input: range = 3000000000, x = 2\nOutput: 2.00000", "python", "def f(a, x: float): a", "f(range_ int64, x float64) float64"},

	{classText, "c", "typedef struct { int n; } LRUBox;\nLRUBox* lRUBoxCreate(int size) {}\nvoid lRUBoxPutAll(LRUBox* o, int* items, int itemsSize) {}\ndouble lRUBoxGet(LRUBox* o) {}", class},
	{classText, "cpp", "struct Node { Node(int a) {} };\nclass LRUBox { public: LRUBox(int size) : n(size) {} void putAll(vector<int>& items) {} double get() {} Node* own() {} };", class},
	{classText, "go", "func Constructor(size int) LRUBox {}\nfunc (b *LRUBox) PutAll(items []int) {}\nfunc (b *LRUBox) Get() float64 {}", class},
	{classText, "java", "class LRUBox { public LRUBox(int size) {} public void putAll(List<Integer> items) {} public double get() {} }", class},
	{classText, "javascript", "var LRUBox = function(size) {};\nLRUBox.prototype.putAll = function(items) {};\nLRUBox.prototype.get = function() { return 1; };", class},
	{classText, "javascript", "class LRUBox { constructor(size) {} putAll(items) {} get() { return 1; } }", class},
	{classText, "python", "class LRUBox:\n  def __init__(self, size): pass\n  def putAll(self, items): pass\n  def get(self): return 1", class},
	{classText, "rust", "impl LRUBox { fn new(size: i32) -> Self {} fn put_all(&mut self, items: Vec<i32>) {} fn get(&self) -> f64 {} }", class},
	{listText, "java", "class Zip { Zip(int[] a) {} int next() {} boolean hasNext() {} }", "Zip(a []int) { hasNext() bool; next() int }"},

	{listText, "python", "def f(a): return a\ndef g(a): return a", "give one of these:\n--function 'f(nums []int) []int64'\n--function 'g(nums []int) []int64'"},
	{listText, "python", "print(1)", "--function 'f(nums []int) []int64'"},
	{"Input: root = [1]\nOutput: [1]", "python", "def f(root): return root.left", "cannot tell whether the result is nodes or a list of numbers"},
	{"Input: a = []\nOutput: 0", "python", "def f(a): return 0", "cannot tell the type of a"},
	{listText, "cpp", "bool isBadVersion(int v);\nint f(int n) { return isBadVersion(n); }", "uses isBadVersion, an API that only LeetCode has"},
	{listText, "python", "def f(a):\n  def guess(x): return x\n  return guess(a)", "f(nums []int) []int64"},
	{"Input: root = [1,2]\nOutput: [1,#]", "java", "Node f(Node root) {}", "structures of Node are not supported"},
	{"Input: root = [1,null,2]\nOutput: 1", "java", "int f(Node root) { root.next; }", "structures of Node are not"},
	{"Input: root = [1,null,2]\nOutput: [1]", "cpp", "Node* f(Node* root) {}", "f(root *Node) *Node"},
	{"Input: root = [1,null,2]\nOutput: [1]", "javascript", "f = root => root.children", "f(root *Node) []int64"},
	{listText, "javascript", "f = nums => trie.children", "f(nums []int) []int64"},
	{"Input: a = [[1],2]\nOutput: 2", "go", "func f(a []*NestedInteger) *NestedInteger {}", "f(a []NestedInteger) NestedInteger"},
	{"Input: a = [[1],2]\nOutput: 2", "c", "int f(struct NestedInteger** a, int aSize) {}", "f(a []NestedInteger) int"},
	{"Input: t = [1]\nOutput: [1]", "typescript", "const f = (t: TreeNode | null, n?: number): Array<number> => {}", "f(t *TreeNode) []int64"},
	{"Input: [\"Box\",\"get\"]\n[[[]],[]]\nOutput: [null,[]]", "typescript",
		"class Box { m = new Map(); constructor(private a: string[]) {} get(): boolean[] {} }", "Box(a []string) { get() []bool }"},
	{listText, "javascript", "f = a => new MinPriorityQueue()", "datastructures-js"},
	{listText, "javascript", "class Queue {}\nf = a => new Queue()", "f(nums []int) []int64"},
	{listText, "javascript", "f = a => _.sum(a)", "lodash"},
	{listText, "javascript", "f = a => a.map((_, i) => _.length)", "f(nums []int) []int64"},
	{"Add Up\nInput: a = 1\nOutput: 1", "python", "def addUp(a): return a\ndef other(a): return a", "addUp(a int) int64"},
	{"Input: n = 9, pick = 6\nOutput: 6", "python", "def guessNumber(n): return guess(n)", "leetcode_guessNumber(n int, pick int) int"},
	{"Input: n = 9, pick = 6\nOutput: 6", "c", "int guessNumber(int n) { guess(n); }", "only in Python, since its examples set up"},
	{listText, "python", "class Foo:\n  def first(self, f): f()", "problems of threads"},
	{listText, "javascript", "var serialize = r => '';\nvar deserialize = s => null;", "a codec"},
	{"Input: head = [1,2], node = 1\nOutput: [2]", "go", "func drop(node *ListNode) {}", "drop takes 1 of the 2 values on line 1 of the examples (not head)"},
	{"Input: head = [1], pos = 0\nOutput: tail connects", "go", "func f(head *ListNode) *ListNode {}", "a list with a cycle is supported only"},
}

func TestSignatureOfASource(t *testing.T) {
	for _, test := range signatures {
		p, err := open(test.text, "", test.language, test.source)
		if err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s\n%v; want %s", test.source, err, test.want)
		} else if err == nil && p.Function.String() != test.want {
			t.Errorf("%s\ngot %s; want %s", test.source, p.Function, test.want)
		}
	}
}

func TestHeaders(t *testing.T) {
	for _, header := range []string{
		ancestor, "up",
		"struct TreeNode* up(struct TreeNode* root, struct TreeNode* p) {",
		"TreeNode* up(TreeNode* root, TreeNode* p)",
		"public TreeNode up(TreeNode root, TreeNode p) {",
		"func up(root, p *TreeNode) *TreeNode",
		"    def up(self, root: 'TreeNode', p: 'TreeNode') -> 'TreeNode':",
		"pub fn up(root: Option<Rc<RefCell<TreeNode>>>, p: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {",
		"/** @param {TreeNode} root\n@param {TreeNode} p\n@return {TreeNode} */\nvar up = function(root, p) {",
	} {
		p, err := open(treeText, header, "go", "func down(root, p *TreeNode) *TreeNode {}\nfunc up(root, p *TreeNode) *TreeNode {}")
		if err != nil || p.Function.String() != ancestor {
			t.Errorf("%s: got %v, %v", header, p, err)
		}
	}
}

func TestSourcesCompleteEachOther(t *testing.T) {
	p, err := open(gridText, "", signatures[4].language, signatures[4].source, signatures[5].language, signatures[5].source)
	if err != nil || p.Function.String() != grid {
		t.Errorf("got %v, %v", p, err)
	}
}

func TestAnIteratorIsDrained(t *testing.T) {
	p, err := open(listText, "", "go", "func Constructor(a []int) *Zip {}\nfunc (z *Zip) next() int {}\nfunc (z *Zip) hasNext() bool {}")
	if want := "6 Zip 2 1 1 hasNext next hasNext next hasNext > 6 null true 1 true 0 false"; err != nil || casesOf(p) != want {
		t.Errorf("got %v, %v", p, err)
	}
}

// A source is often opened half written.
func TestDamagedTextGivesAProblemOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	damage := func(text string) string {
		from := random.IntN(len(text))
		return text[:from] + text[min(len(text), from+random.IntN(1<<random.IntN(9))):]
	}
	for range 5000 {
		test := signatures[random.IntN(len(signatures))]
		text, language, source := test.text, test.language, damage(test.source)
		if random.IntN(4) == 0 {
			text = damage(text)
		} else if random.IntN(4) == 0 {
			language = signatures[random.IntN(len(signatures))].language
		}
		func() {
			defer func() {
				if fault := recover(); fault != nil {
					t.Fatal(fmt.Sprintf("%q in %s with %q: ", source, language, text), fault)
				}
			}()
			if p, err := open(text, "", language, source); err == nil && len(p.Cases) == 0 {
				t.Errorf("%q has no cases", text)
			}
		}()
	}
}
