package harness

import (
	"strings"
	"testing"
)

var detections = map[string]struct{ functions, programs []string }{
	"c": {
		functions: []string{
			"int solve(int n) { return n; } // int main() {}",
			"/* main() */ char* s = \"\\\" main() {\"; char c = '\"'; int solve(int n) { int main = 0; }",
			"// \\\nint main() {}\nint solve(int n);",
			"int solv(int n) { return n; }",
			"f(n){return n;}",
			"int solve(int n) {}\n#ifdef LOCAL\nint main() {}\n#endif",
			"#include \"main.h\"\n#define OPEN {\nint solve(int n) {}",
		},
		programs: []string{
			"main(n){scanf(\"%d\",&n);}",
			"f(n){return n;}main(){}",
			"char c = '\"'; int solve(int n) {}\r\nint\r\nmain\r\n(void) {}",
			"#define E ;}\ng(){puts(0)E main(){g()E",
			"#define M main\nint solve(int n) {}\nint M() {}",
			"int solve(int n) {}\n#if A\nint main() {}\n#else\nint main() {}\n#endif",
			"#ifndef LIBRARY\nint main() {}\n#endif",
			"#ifdef A\n#endif\nint solve(int n) {}\nint main() {}",
		},
	},
	"cpp": {
		functions: []string{
			"auto s = R\"x()\" int main() {)x\"; class Solution { int solve(int n) { vector<int> main(n); } };",
			"class Solution { int solv(int n) { vector<int> main(n); } };",
		},
		programs: []string{"int n = 1'000; class Solution { int solve(int n); }; signed main() {}"},
	},
	"go": {
		functions: []string{"func solve(n int) int { _ = `\nfunc main() {}` }", "package main\nfunc (t T) main() {}"},
		programs:  []string{"package main;func solve(n int)int{return '`'};func main(){}"},
	},
	"java": {
		functions: []string{"class Solution { String s = \"\"\"\n\" void main(\"\"\"; int solve(int n) {} }"},
		programs:  []string{"class Solution { int solve(int n) {} public static void main(String[] a) {} }", "interface M{static void main(String[]a){}}"},
	},
	"rust": {
		functions: []string{"/* /* */ fn main() {} */ impl Solution { fn solve(n: i32) -> i32 { r#\"\" } } fn main() {\"#; } }"},
		programs:  []string{"fn solve<'a>(n: &'a str) -> char { '\"' } fn main() { 'x: loop {} }", "m! { fn main() {} }"},
	},
	"python": {
		functions: []string{
			"class Solution:\n  def solve(self, n): return n  # print(input())",
			"def solve(n):\n  '''\nprint(input())\n'''\n  return n\nprint(solve(3))",
			"def solv(n): return n\nprint(solv(3))",
			"class Solution:\n  def solv(self, input): return input\nprint(Solution().solv(1))",
			"def solve(input): return len(input)\nif __name__ == '__main__':\n  print(solve([]))",
			"import sys\nfrom sys import stdin\ninput = sys.stdin.readline\ndef solve(n): return n\nprint(solve(1))",
			"def solve(n): return n\ndef main(): a = 1; print(solve(int(input())))",
			"def solve(n):\n  open = 0\n  print('input()', open)\nsolve(1)",
			"f=lambda n:n", "f=abs", "lambda n:n", "g=lambda n:n\n",
		},
		programs: []string{
			"", "print(1)", "def main(): print(1)\nmain()",
			"def solve(n): return n\nprint(solve(int(input())))",
			"f=lambda n:n;print(f(*open(0)))",
			"I=input\nf=lambda n:n\nprint(f(I()))",
			"f=lambda n:n\nprint(f'{f(input())}')",
			"f=lambda n:n\nexec('a=1\\nprint(f(input()))')",
			"from sys import stdin as s\nf=lambda n:n\nprint(f(s.read()))",
			"from sys import*\nf=lambda n:n\nfor l in stdin:print(f(l))",
			"import os\ndef solve(n): pass\nos.write(1, solve(os.read(0, 9)))",
			"import sys\r\ninput = sys.stdin.readline\r\nclass Solution:\r\n  def solve(self, n): pass\r\ndef main():\r\n  print(input())\r\nthreading.Thread(target=main).start()",
			"def solve(n): pass\n@lambda g: g()\ndef main(): print(input())",
			"def solve(n): pass\nclass Main:\n  print(solve(input()))",
			"def solve(a=input()): print(a)\nsolve()",
			"def g(n): pass\ng(input())",
		},
	},
	"javascript": {
		functions: []string{
			"var solve = function(n) { return n } // console.log(fs.readFileSync(0))",
			"const solve = n => `\nconsole.log(process.stdin)${n}`\nconsole.log(solve(1))",
			"function solv(n) { return /[/']/.test(n) }\nconsole.log(solv(1), 'stdin')",
			"function solve(n) {}\nfunction main() { console.log(fs.readFileSync(0)) }",
			"f=n=>n", "n=>n", "g=n=>n,f=n=>g(n)",
		},
		programs: []string{
			"", "console.log(1)",
			"f=n=>n,console.log(f(require('fs').readFileSync(0)))",
			"f=n=>n/2\nconsole.log(`${f(fs.readFileSync(0)/1)}`)",
			"f=n=>/`/.test(n);console.log(f(fs.readFileSync(0)))",
			"function solve(n){}function main(){console.log(fs.readFileSync(0))}main()",
			"const solve = n => n\nconst main = async () => { for await (const l of process.stdin) console.log(l) }\nmain()",
			"var solve = function(n) {};\n(() => { process.stdin.on('data', console.log) })()",
			"function solve(n) {}\n(function main() { console.log(fs.readFileSync(0)) })()",
		},
	},
}

func TestIsFunction(t *testing.T) {
	sig := mustParse(t, "solve(n int) int")
	for language, d := range detections {
		for want, sources := range map[bool][]string{true: d.functions, false: d.programs} {
			for _, source := range sources {
				if IsFunction(language, []byte(source), sig) != want {
					t.Errorf("%s: want %v for:\n%s", language, want, source)
				}
			}
		}
	}
}

func TestWanted(t *testing.T) {
	sig := mustParse(t, "maxXORValue(graph [][]int, topK int64) [][]string")
	for language, want := range map[string]string{
		"c":    "char*** maxXORValue(int** graph, int graphSize, int* graphColSize, long long topK, int* returnSize, int** returnColumnSizes)",
		"cpp":  "class Solution { public: vector<vector<string>> maxXORValue(vector<vector<int>>& graph, long long topK); };",
		"rust": "impl Solution { pub fn max_xor_value(graph: Vec<Vec<i32>>, top_k: i64) -> Vec<Vec<String>> }",
	} {
		if got := Wanted(language, sig); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestUnsupportedLanguage(t *testing.T) {
	sig := mustParse(t, "solve(n int) int")
	_, wrapErr := Wrap("ruby", "a.rb", nil, sig, false)
	_, templateErr := Template("ruby", sig)
	if Supports("ruby") || IsFunction("ruby", nil, sig) || wrapErr == nil || templateErr == nil {
		t.Errorf("ruby passes for supported: %v, %v", wrapErr, templateErr)
	}
}

// FuzzWrap checks that no source panics or is edited in place, and that no line
// of it is lost.
func FuzzWrap(f *testing.F) {
	for _, d := range detections {
		for _, source := range append(d.functions, d.programs...) {
			f.Add(source)
		}
	}
	sig := mustParse(f, "solve(n int) int")
	f.Fuzz(func(t *testing.T, text string) {
		for language := range languages {
			source := []byte(text)
			IsFunction(language, source, sig)
			w, err := Wrap(language, "a", source, sig, true)
			if string(source) != text || err == nil && strings.Count(string(w.Files[w.Own]), "\n") < strings.Count(text, "\n") {
				t.Errorf("%s damages %q", language, text)
			}
		}
	})
}
