package harness

import (
	"fmt"
	"strings"
	"testing"
)

// Each source changes its first argument, which is all that is judged, after the others have been read.
const editSignature = "edit(grid [][]byte, lists []*ListNode, root *TreeNode, p NodeValue, bits uint32) Prefix"

var edits = map[string]string{
	"c": `int edit(char** grid, int gridSize, int* gridColSize, struct ListNode** lists, int listsSize, struct TreeNode* root, struct TreeNode* p, uint32_t bits) {
		grid[0][1] = '0' + lists[1]->next->val + (p == root->right->left); return bits >> 30; }`,
	"cpp": `class Solution { public: int edit(vector<vector<char>>& grid, vector<ListNode*>& lists, TreeNode* root, TreeNode* p, uint32_t bits) {
		grid[0][1] = '0' + lists[1]->next->val + (p == root->right->left); return bits >> 30; } };`,
	"go": `func edit(grid [][]byte, lists []*ListNode, root, p *TreeNode, bits uint32) int {
		if p == root.Right.Left { grid[0][1] = byte('1' + lists[1].Next.Val) }; return int(bits >> 30) }`,
	"java": `class Solution { public int edit(char[][] grid, ListNode[] lists, TreeNode root, TreeNode p, int bits) {
		if (p == root.right.left) grid[0][1] = (char) ('1' + lists[1].next.val); return bits >>> 30; } }`,
	"javascript": `var edit = function(grid, lists, root, p, bits) { grid[0][1] = String(lists[1].next.val + (p === root.right.left)); return bits >>> 30; };`,
	"python": "class Solution:\n def edit(self, grid: List[List[str]], lists, root: Optional[TreeNode], p, bits):\n" +
		"  grid[0][1] = str(lists[1].next.val + (p is root.right.left))\n  return bits >> 30",
	"rust": `type T = Option<Rc<RefCell<TreeNode>>>;
		impl Solution { pub fn edit(grid: &mut Vec<Vec<char>>, lists: Vec<Option<Box<ListNode>>>, root: T, p: T, bits: u32) -> i32 {
		let same = Rc::ptr_eq(root.unwrap().borrow().right.as_ref().unwrap().borrow().left.as_ref().unwrap(), &p.unwrap());
		grid[0][1] = (48 + lists[1].as_ref().unwrap().next.as_ref().unwrap().val + same as i32) as u8 as char; (bits >> 30) as i32 } }`,
}

func TestChangedArgumentAndItsCount(t *testing.T) {
	const given = `2 2 "\"" "." 1 " "  2 0 2 5 6  4 1 null 2 3  3 `
	var trials []trial
	for language, source := range edits {
		trials = append(trials, trial{
			language: language, source: source, signature: editSignature,
			input:  given + "1073741824\n" + given + "2147483648\n" + given + "4294967295",
			stdout: "1\n2 \"\\\"\" \"7\"\n" + "2\n2 \"\\\"\" \"7\"\n1 \" \"\n" + "<count-3-of-2>\n",
		})
	}
	runTrials(t, trials)
}

func TestNaryTreesRoundTrip(t *testing.T) {
	const text = "4\n0\n1 5\n25 1 null 2 3 4 5 null null 6 7 null 8 null 9 10 null null 11 null 12 null 13 null null 14\n" +
		"11 1 null 2 3 4 5 6 7 8 9 10\n"
	eachLanguage(t, func(t *testing.T, language string) {
		sig := mustParse(t, "echo(a []*Node) []*Node")
		p, err := build(t, language, identity(t, language, sig), sig, false)
		if (err != nil) != (language == "rust") {
			t.Fatal(err)
		} else if err != nil {
			return
		}
		if stdout, stderr, err := p.run("", text); stdout != text || err != nil {
			t.Errorf("got %q, %v: %s", stdout, err, stderr)
		}
	})
}

func TestLongListsAndTrees(t *testing.T) {
	const n = 100_000
	values := map[string]string{
		"[]*ListNode": fmt.Sprintf("2\n0\n%d%s\n", n, strings.Repeat(" -7", n)),
		"[]*TreeNode": fmt.Sprintf("3\n0\n6 1 2 3 null 4 5\n%d 7%s\n", 2*n-1, strings.Repeat(" null 7", n-1)),
	}
	eachLanguage(t, func(t *testing.T, language string) {
		for kind, text := range values {
			sig := mustParse(t, fmt.Sprintf("echo(a %s) %[1]s", kind))
			p := mustBuild(t, language, identity(t, language, sig), sig)
			if language == "rust" { // it drops nodes by recursion, for which the judge gives it the stack
				p = append(program{"sh", "-c", `ulimit -s 65000 && exec "$0"`}, p...)
			}
			if stdout, stderr, err := p.run("", text); stdout != text || err != nil {
				t.Errorf("%s: got %.80q, %v: %s", kind, stdout, err, stderr)
			}
		}
	})
}

// Each source shares one node between two places, or with k = 1 links it back to the root.
func TestCycleIsToldFromSharing(t *testing.T) {
	var trials []trial
	for language, source := range map[string]string{
		"c": `struct TreeNode { char extra; struct TreeNode *right, *left; int val; };
			void tie(struct TreeNode* t, int k) { t->right = t->left; if (k) t->left->left = t; }`,
		"cpp": `struct TreeNode { int val; TreeNode *left, *right; };
			class Solution { public: void tie(TreeNode* t, int k) { t->right = t->left; if (k) t->left->left = t; } };`,
		"go": `type TreeNode struct { Left, Right *TreeNode; Val int }
			func tie(t *TreeNode, k int) { t.Right = t.Left; if k > 0 { t.Left.Left = t } }`,
		"java": `class TreeNode { int val; TreeNode left, right; TreeNode(int x) { val = x; } }
			class Solution { public void tie(TreeNode t, int k) { t.right = t.left; if (k > 0) t.left.left = t; } }`,
		"javascript": `class TreeNode { constructor(x) { this.val = x; } }
			var tie = function(t, k) { t.right = t instanceof TreeNode && t.left; if (k) t.left.left = t; };`,
		"python": "class TreeNode:\n def __init__(self, x): self.val, self.left, self.right = x, None, None\n" +
			"def tie(t, k):\n t.right = isinstance(t, TreeNode) and t.left\n if k: t.left.left = t",
		"rust": `use std::{cell::RefCell, rc::Rc};
			pub struct TreeNode { val: i32, left: Option<Rc<RefCell<TreeNode>>>, right: Option<Rc<RefCell<TreeNode>>> }
			impl TreeNode { fn new(val: i32) -> Self { TreeNode { val, left: None, right: None } } }
			fn tie(t: &mut Option<Rc<RefCell<TreeNode>>>, k: i32) { let root = &mut *t.as_ref().unwrap().borrow_mut();
			root.right = root.left.clone(); if k > 0 { root.left.as_ref().unwrap().borrow_mut().left = t.clone(); } }`,
	} {
		trials = append(trials, trial{language: language, source: source, signature: "tie(t *TreeNode, k int)", input: "2 1 2 0\n2 1 2 1", stdout: "3 1 2 2\n<cycle>\n"})
	}
	runTrials(t, append(trials, trial{
		name: "list", language: "python", signature: "tie(a *ListNode) *ListNode", input: "3 1 2 3", stdout: "<cycle>\n",
		source: "def tie(a):\n a.next.next.next = a.next\n return a",
	}))
}

func TestClassTemplateIsCalled(t *testing.T) {
	sig := mustParse(t, "LRUBox(size int, root *TreeNode) { put(key string, rows [][]int); getAll() []int; isFull() bool; first(c byte) uint32 }")
	const calls = "5 LRUBox 2 1 7 getAll put \"a b\" 1 2 3 4 isFull first \"x\"\n"
	const results = "5\nnull\n[ ]\nnull\nfalse\n0\n"
	eachLanguage(t, func(t *testing.T, language string) {
		source, err := Template(language, sig)
		if err != nil || !IsFunction(language, []byte(source), sig) {
			t.Fatalf("not a function (%v):\n%s", err, source)
		}
		if stdout, stderr, err := mustBuild(t, language, source, sig).run("", calls+"1 LRUBox 1 0"); stdout != results+"1\nnull\n" || err != nil {
			t.Errorf("got %q, %v: %s", stdout, err, stderr)
		}
	})
}

func TestNodeIsNamedByItsValue(t *testing.T) {
	sig := mustParse(t, "echo(root *TreeNode, a NodeValue) NodeValue")
	eachLanguage(t, func(t *testing.T, language string) {
		stdout, stderr, err := mustBuild(t, language, identity(t, language, sig), sig).run("", "3 1 null -2 -2\n1 0 null")
		if stdout != "-2\nnull\n" || err != nil {
			t.Errorf("got %q, %v: %s", stdout, err, stderr)
		}
	})
}

func TestWhatEditorsAndLeetCodeSupply(t *testing.T) {
	runTrials(t, []trial{
		{language: "java", stdout: sumOutput, source: `package practice.editor;
			import static java.util.Arrays.stream;
			public class Sum_1 {
				public static void main(String[] args) { Solution s = new Sum_1().new Solution(); }
				class Solution { public int sumPlus(int[] nums, int k) { return stream(nums).sum() + k; } }
			}`},
		{language: "rust", signature: "join(a, b []int)", input: "1 5 1 6", stdout: "2 5 6\n", source: "fn join(a: &mut Vec<i32>, b: &mut Vec<i32>) { a.append(b) }"},
		{language: "python", stdout: sumOutput, source: "def sumPlus(nums, k): return min(maxsize, sum(nums, k + digits.index('0')))"},
		{name: "missing method", language: "python", signature: "Box() { get() int }", refused: true, stderr: []string{"def get(self) -> int"}, source: "class Box: pass"},
	})
}

func TestNodesAreSuppliedThoughTheSignatureHasNone(t *testing.T) {
	var trials []trial
	for _, x := range [][2]string{
		{"c", "int f(int n) { struct ListNode a = {n, 0}; return a.val; }"},
		{"c", "typedef struct { int x; } ListNode;\nint f(int n) { ListNode a = {n}; return a.x; }"},
		{"cpp", "int f(int n) { return TreeNode(n).val; }"},
		{"cpp", "using TreeNode = int;\nint f(int n) { return TreeNode(n); }"},
		{"go", "func f(n int) int { a := ListNode{Val: n}; return a.Val }"},
		{"java", "class Solution { int f(int n) { return new ListNode(n).val; } }"},
		{"java", "record ListNode(int x) {}\nclass Solution { int f(int n) { return new ListNode(n).x(); } }"},
		{"javascript", "var f = function(n) { return new ListNode(n).val; };"},
		{"python", "def f(n): return ListNode(n).val"},
		{"python", "ListNode = int\ndef f(n): return ListNode(n)"},
		{"rust", "fn f(n: i32) -> i32 { TreeNode::new(n).val }"},
	} {
		trials = append(trials, trial{language: x[0], source: x[1], signature: "f(n int) int", input: "3", stdout: "3\n"})
	}
	runTrials(t, trials)
}

func TestAListMayBeGivenWithACycle(t *testing.T) {
	var trials []trial
	for language, source := range map[string]string{
		"c":          `int third(struct ListNode* h) { return h->next->next ? h->next->next->val : 0; }`,
		"cpp":        `int third(ListNode* h) { return h->next->next ? h->next->next->val : 0; }`,
		"go":         `func third(h *ListNode) int { if h.Next.Next == nil { return 0 }; return h.Next.Next.Val }`,
		"java":       `int third(ListNode h) { return h.next.next == null ? 0 : h.next.next.val; }`,
		"javascript": `var third = h => h.next.next ? h.next.next.val : 0;`,
		"python":     `def third(h): return h.next.next.val if h.next.next else 0`,
	} {
		trials = append(trials, trial{language: language, source: source, signature: "third(head *ListNode, pos Loop) int", input: "2 7 8 0\n2 7 8 1\n2 7 8 -1", stdout: "7\n8\n0\n"})
	}
	runTrials(t, trials)
}

// Python's modules are imported only when a name is left over, which must not lose any.
func TestPythonIsSuppliedNamesWhereverItUsesThem(t *testing.T) {
	var trials []trial
	for _, source := range []string{
		"class Solution:\n def deepcopy(self): pass\n def f(self, n: Missing) -> List[int]: return deepcopy(n)",
		"class Solution:\n digits = digits\n def f(self, n): return int(self.digits[n])",
		"choice = choice\ndef f(n): return choice([n])",
		"def f(n): return eval('len(ascii_lowercase[:n])')",
		"def f(n): return int(f'{json.dumps(n)}') + random.randrange(1)",
		"from dataclasses import dataclass\n@dataclass\nclass Box:\n a: ClassVar[int]\n b: int\ndef f(n): return Box(n).b",
	} {
		trials = append(trials, trial{language: "python", source: source, signature: "f(n int) int", input: "3", stdout: "3\n"})
	}
	runTrials(t, trials)
}
