package harness

import (
	"strings"
	"testing"
)

// A trial is called twice unless it says otherwise: on 1 2 3 and on
// 10 20, with k = 4 and k = 5.
const (
	sumSignature = "sumPlus(nums []int, k int) int"
	sumInput     = "3 1 2 3\n4\n2 10 20\n5\n"
	sumOutput    = "10\n35\n"
)

type trial struct {
	name, language, source string
	signature, input       string // those above, if empty
	golf                   bool
	stdout                 string
	stderr                 []string // parts of it, or of the compile error
	refused, crashes       bool
}

func runTrials(t *testing.T, trials []trial) {
	t.Parallel()
	for _, tr := range trials {
		t.Run(tr.language+"/"+tr.name, func(t *testing.T) {
			t.Parallel()
			if tr.signature == "" {
				tr.signature, tr.input = sumSignature, sumInput
			}
			var stdout, stderr string
			p, err := build(t, tr.language, tr.source, mustParse(t, tr.signature), tr.golf)
			if (err != nil) != tr.refused {
				t.Fatalf("compile error: %v", err)
			}
			if err != nil {
				stderr = err.Error()
			} else if stdout, stderr, err = p.run("", tr.input); (err != nil) != tr.crashes {
				t.Fatalf("run: %v\n%s", err, stderr)
			}
			if stdout != tr.stdout {
				t.Errorf("stdout is %q, want %q\n%s", stdout, tr.stdout, stderr)
			}
			for _, part := range tr.stderr {
				if !strings.Contains(stderr, part) {
					t.Errorf("no %q in:\n%s", part, stderr)
				}
			}
		})
	}
}

// Each source prints in every usual way, uses names that are supplied, takes names
// that a harness might, keeps state in its object and has a leftover main.
func TestPastedCode(t *testing.T) {
	printed := []string{"one", "two", "three"}
	runTrials(t, []trial{
		{language: "c", stdout: sumOutput, stderr: printed, source: `#define max(a, b) ((a) > (b) ? (a) : (b))
int dup, read, y1, result;
int sumPlus(const int* nums, size_t n, int k) {
    printf("one"); puts("two"); fputs("three", stdout);
    while (n--) k += max(nums[n], INT_MIN);
    return (int)sqrt(k * k);
}
int main() { int n; scanf("%d", &n); puts("main"); }`},
		{language: "cpp", stdout: sumOutput, stderr: printed, source: `auto fast = [] { ios::sync_with_stdio(false); cout << "one" << endl; return 0; }();
class Solution {
    int total;
public:
    int sumPlus(vector<int>& nums, int k);
};
int Solution::sumPlus(vector<int>& nums, int k) {
    cout << "two"; printf("three");
    return total += accumulate(nums.begin(), nums.end(), k);
}
#define int long long
signed main() { int n; cin >> n; }`},
		{language: "go", stdout: sumOutput, stderr: printed, source: `//go:build ignore

package leetcode // not main
import "strconv"
var out = bufio.NewWriter(os.Stdout)
var reflect, list = 1, struct{ n int }{}
func sumPlus(nums []int, k int) int {
	fmt.Println("one"); out.WriteString("two"); out.Flush(); println("three")
	sort.Ints(nums)
	for _, heap := range []struct{ x []int }{{nums}} { for _, n := range heap.x { k += n } }
	return k + list.n
}
func main() { strconv.Itoa(1) }`},
		{language: "java", stdout: sumOutput, stderr: printed, source: `package leetcode.easy;
import java.util.concurrent.atomic.*;
import javafx.util.Pair;
class Method {}
public class Solution {
    int total;
    int sumPlus(String other) { return 0; }
    public int sumPlus(List<Integer> nums, int k) {
        System.out.println("one"); System.out.printf("two");
        PrintWriter w = new PrintWriter(System.out); w.print("three"); w.flush();
        for (int n : new ArrayDeque<>(nums)) total += new Pair<>(n, "é").getKey();
        return total + k;
    }
    public static void main(String[] args) { new Scanner(System.in).nextInt(); }
}`},
		{language: "rust", stdout: sumOutput, stderr: printed, source: `#![allow(unused)]
use std::collections::HashMap;
use std::io::Write;
struct Input;
impl Solution {
    fn sum_plus(nums: Vec<i32>, k: i32) -> i32 {
        println!("one"); print!("two"); std::io::stdout().write_all(b"three");
        VecDeque::from(nums).iter().sum::<i32>() + k
    }
}
fn main() { panic!() } // no final newline`},
		{language: "python", stdout: sumOutput, stderr: printed, source: `from __future__ import annotations
n = int(input())
nums = [int(x) for x in open("/dev/stdin").read().split()][n]
ZERO = pow(7, 2, 7)
class Solution:
    def __init__(self): self.total = ZERO
    def sumPlus(self, nums: List[int], k: Unknown) -> int:
        print("one"); sys.stdout.write("two"); os.write(1, b"three")
        @lru_cache(None)
        def same(n): return n
        self.total += reduce(add, map(same, deque(nums)), k) + bisect.bisect_left([], inf)
        return self.total
import os
while sys.stdin.readline() != "end": pass
print(Solution().sumPlus(nums, n))
exit(3)`},
		{language: "javascript", stdout: sumOutput, stderr: printed, source: `#!/usr/bin/env node
const fs = require("fs") // é
const nums = fs.readFileSync("/dev/stdin", "utf8").split("\n")[1].split(" ")
const ZERO = zero()
if (ZERO)
  throw 1
const sumPlus = (nums, k) => {
  console.log("one"); process.stdout.write("two"); fs.writeSync(1, "three")
  return nums.reduce((a, b) => a + b, k + ZERO)
}
function zero() { return 0 }
class Buffer {}
require("readline").createInterface({ input: process.stdin }).on("close", () => { for (let i = 0; i < 1e9; i++); process.exit(1) })
process.exit(2)`},
	})
}

func TestGolf(t *testing.T) {
	const truth = "odd(n int) bool"
	runTrials(t, []trial{
		{language: "c", golf: true, stdout: sumOutput, source: "f(a,n,k,i)int*a;{for(i=n;i--;)k+=a[i];return k;}"},
		{language: "go", golf: true, stdout: sumOutput, source: "var f=func(a[]int,k int)int{for _,n:=range a{k+=n};return k}"},
		{language: "rust", golf: true, stdout: sumOutput, source: "fn f(a:Vec<i32>,k:i32)->i32{a.iter().fold(k,|a,b|a+b)}"},
		{language: "python", golf: true, stdout: sumOutput, source: "f=sum"},
		{language: "javascript", golf: true, stdout: sumOutput, source: "f=(a,k,i)=>a.map(input=>position=k+=input)&&k"},
		{name: "truth as int", language: "python", golf: true, stdout: "1\n1\n", source: "f=lambda a,k:k>0"},
		{name: "truth as int", language: "javascript", golf: true, stdout: "1\n1\n", source: "f=(a,k)=>k>0"},
		{name: "int as truth", language: "python", golf: true, signature: truth, input: "0 1 2", stdout: "false\ntrue\n<2>\n", source: "f=lambda n:n"},
		{name: "int as truth", language: "javascript", golf: true, signature: truth, input: "0 1 2", stdout: "false\ntrue\n<2>\n", source: "f=n=>n"},
		{name: "not golf", language: "python", refused: true, stderr: []string{"no function sumPlus"}, source: "f=sum"},
		{name: "anonymous", language: "python", golf: true, stdout: sumOutput, source: "lambda a,k:fsum(a).__int__()+k\nfrom math import*"},
		{name: "anonymous", language: "javascript", golf: true, stdout: sumOutput, source: "(a,k)=>eval(a.join`+`)+k"},
		{name: "anonymous function", language: "javascript", golf: true, stdout: sumOutput, source: "function(a,k){for(n of a)k+=n;return k}"},
		{name: "anonymous", language: "cpp", golf: true, stdout: sumOutput, source: "#import<map>\n[&](auto a,int k){for(int n:a)k+=n;return k;}"},
		{name: "anonymous", language: "go", golf: true, stdout: sumOutput, source: "func(a[]int,k int)int{for _,n:=range a{k+=n};return k}"},
		{name: "anonymous", language: "rust", golf: true, stdout: sumOutput, source: "|a,k|a.iter().fold(k,|a,b|a+b)"},
		{name: "anonymous", language: "java", golf: true, stdout: sumOutput, source: "(a,k)->{for(int n:a)k+=n;return k;}"},
		{name: "curried", language: "java", golf: true, stdout: sumOutput, source: "import java.util.*;a->k->Arrays.stream(a).sum()+k;"},
		{name: "curried", language: "python", golf: true, stdout: sumOutput, source: "lambda a:lambda k:sum(a,k)"},
		{name: "curried with a default", language: "python", golf: true, stdout: sumOutput, source: "f=lambda a,z=0:lambda k:sum(a,k+z)"},
		{name: "curried with a default", language: "javascript", golf: true, stdout: sumOutput, source: "(a,z=a.pop())=>k=>eval(a.join`+`)+k+z"},
		{name: "too few parameters", language: "python", golf: true, refused: true, stderr: []string{"signature wanted"}, source: "lambda a:sum(a)"},
		{name: "anonymous is only for golf", language: "python", refused: true, stderr: []string{"no function sumPlus"}, source: "lambda a,k:sum(a,k)"},
		{name: "not golf", language: "c", refused: true, stderr: []string{"no function sumPlus"}, source: "f(){}"},
	})
}

func TestResultsAreNotCoerced(t *testing.T) {
	const pick, all = "pick(i int) [2]int", "0 1 2 3 4 5"
	runTrials(t, []trial{
		{language: "python", signature: pick, input: all,
			source: `def pick(i): return [(1, 2), [1.0, "a b"], [True, None], "12", [1], {1, 2}][i]`,
			stdout: "1 2\n<1.0> <'ab'>\n<True> <None>\n<'12'>\n<list-of-1-not-2> 1\n<{1,2}>\n"},
		{language: "javascript", signature: pick, input: all,
			source: `function pick(i) { return [Int32Array.of(1, 2), [1.5, "2"], [true, , ], "12", [-0], [2n ** 60n, 2 ** 60]][i] }`,
			stdout: "1 2\n<1.5> <'2'>\n<true> <undefined>\n<'12'>\n<list-of-1-not-2> 0\n1152921504606846976 1152921504606846976\n"},
		{name: "int for float", language: "python", signature: "half(n int) float64", input: "4", stdout: "2\n", source: "def half(n): return n // 2"},
		{name: "slices for arrays", language: "go", signature: "cut(a [2][2]int, n int) [2]int", input: "1 2 3 4 2 1 2 3 4 1",
			source: "func cut(a [][2]int, n int) []int { return a[1][:n] }", stdout: "3 4\n<list-of-1-not-2> 3\n"},
		{name: "bare method with lists", language: "java", golf: true, signature: "rows(a [][]int, n int) [][]int", input: "1 2 5 6 1 0 0",
			source: "List<List<Integer>>f(List<int[]>a,int n){return n>0?List.of(List.of(a.get(0)[1])):null;}", stdout: "1\n1 6\n<null>\n"},
		{name: "no column sizes", language: "c", signature: "rows(a [][]int) [][]int", input: "1 1 5", stdout: "1\n<NULL>\n",
			source: "int** rows(int** a, int n, int* c, int* size, int** sizes) { *size = n; return a; }"},
	})
}

func TestCompileErrors(t *testing.T) {
	mistyped := []string{"does not have the signature", "sumPlus"}
	trials := []trial{
		{name: "line", language: "c", stderr: []string{"a.c:2:"}, source: "int sumPlus(int* a, int n, int k) {\nreturn x; }"},
		{name: "line", language: "go", stderr: []string{"a.go:2:"}, source: "func sumPlus(a []int, k int) int { sort.Ints(a)\nreturn x }"},
		{name: "syntax", language: "go", stderr: []string{"a.go:2:"}, source: "func sumPlus(a []int, k int) int {\nreturn ) }"},
		{name: "line", language: "java", stderr: []string{"a.java:2:"}, source: "class Solution { int sumPlus(int[] a, int k) {\nreturn 0 } }"},
		{name: "line", language: "python", stderr: []string{`"a.py", line 2`}, source: "def sumPlus(a, k):\n return )"},
		{name: "line", language: "javascript", stderr: []string{"a.js:2"}, source: "function sumPlus(a, k) {\n return ) }"},
		{name: "line and type", language: "cpp", stderr: []string{"a.cpp:2:", "float-conversion"}, source: "double sumPlus(vector<int> a, int k) {\nreturn x; }"},
		{name: "line and type", language: "rust", stderr: []string{"a.rs:2:", "mismatched"}, source: "impl Solution { fn sum_plus(a: Vec<i64>, k: i32) -> i32 {\nx } }"},
		{name: "pointer", language: "c", stderr: []string{"incompatible"}, source: "int sumPlus(double* a, int n, int k) { return 0; }"},
		{name: "result", language: "c", stderr: []string{"conversion"}, source: "double sumPlus(int* a, int n, int k) { return 0; }"},
		{name: "type", language: "go", stderr: []string{"cannot use"}, source: "func sumPlus(a []string, k int) int { return 0 }"},
		{name: "type", language: "java", stderr: mistyped, source: "class Solution { int sumPlus(List<Long> a, int k) { return 0; } }"},
		{name: "no self", language: "python", stderr: mistyped, source: "class Solution:\n @cache\n def sumPlus(a, k): return 0"},
		{name: "not callable", language: "python", stderr: []string{"no function sumPlus"}, source: "sumPlus = 3"},
		{name: "supplied name", language: "python", signature: "add(a int, b int) int", stderr: []string{"no function add"}, source: "def plus(a, b): return add(a, b)"},
		{name: "arity", language: "javascript", stderr: mistyped, source: "var sumPlus = function(a) { const k = 1 }"},
		{name: "built-in name", language: "javascript", signature: "escape(s string) string", stderr: []string{"no function escape"}, source: "var escap = s => s"},
	}
	sig := mustParse(t, sumSignature)
	for language := range languages {
		source, _ := Template(language, mustParse(t, "sumPls(nums []int, k int) int"))
		trials = append(trials, trial{name: "misspelt", language: language, source: source, stderr: []string{Wanted(language, sig)}})
	}
	for i := range trials {
		trials[i].refused = true
	}
	runTrials(t, trials)
}

func TestScriptsAtRunTime(t *testing.T) {
	runTrials(t, []trial{
		{name: "traceback", language: "python", crashes: true, stdout: "1\n", stderr: []string{`File "a.py", line 2`, "return 1 //"},
			source: "def sumPlus(a, k):\n return 1 // (5 - k)"},
		{name: "stack", language: "javascript", crashes: true, stdout: "1\n", stderr: []string{"a.js:2"},
			source: "function sumPlus(a, k) {\n return k < 5 ? 1 : x }"},
		{name: "top level fails", language: "python", crashes: true, stderr: []string{"ZeroDivisionError"}, source: "def sumPlus(a, k): return 0\n1 / 0"},
		{name: "debugging call", language: "python", stdout: "1\n2\n",
			source: "seen = []\ndef sumPlus(a, k):\n seen.append(k)\n return len(seen)\nprint(sumPlus([], 1))\nassert sumPlus([], 1) == 9"},
		{name: "deep recursion", language: "python", signature: "depth(n int) int", input: "100000", stdout: "100000\n",
			source: "def depth(n): return n and 1 + depth(n - 1)"},
		{name: "default parameter", language: "javascript", stdout: "4\n5\n", source: "const sumPlus = (a, k = 0) => k\nmodule.exports = { sumPlus }"},
		{name: "across blocks", language: "python", signature: "total(a []int) int64", input: "50000" + strings.Repeat(" 1234", 50000), stdout: "61700000\n",
			source: "def total(a): return sum(a)"},
	})
}
