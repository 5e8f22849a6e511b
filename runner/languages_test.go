package runner

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

// Each program reads a word and a number, does as they say, and prints ok.
var obedient = map[string]string{
	"a.go": `package main
import ("fmt"; "os")
func depth(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }
func main() {
	var what string; var n int
	fmt.Scan(&what, &n)
	switch what {
	case "recurse": depth(n)
	case "touch": b := make([]byte, n<<20); for i := range b { b[i] = 1 }
	case "churn": var b []byte; for range n { b = make([]byte, 10<<20); for i := 0; i < len(b); i += 4096 { b[i] = 1 } }
	case "exit": os.Exit(n)
	}
	fmt.Println("ok")
}`,
	"a.java": `package hw1;
import java.util.*;
/* public class Decoy */
public class Foo {
	public static class Inner {}
	static byte[][] live = new byte[1400][];
	static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
	public static void main(String[] args) {
		Scanner in = new Scanner(System.in);
		String what = in.next(); int n = in.nextInt();
		if (what.equals("recurse")) depth(n);
		if (what.equals("touch")) Arrays.fill(new byte[n << 20], (byte) 1);
		if (what.equals("churn")) for (int i = 0; i < n * 100; i++) live[i % live.length] = new byte[100 << 10];
		if (what.equals("exit")) System.exit(n);
		System.out.println("ok");
	}
}`,
	"a.js": `const [what, word] = require("fs").readFileSync(0, "utf8").split(" "), n = +word;
const depth = n => n && depth(n - 1) + 1;
if (what == "recurse") depth(n);
if (what == "touch") new Uint8Array(n << 20).fill(1);
if (what == "churn") for (let i = 0; i < n; i++) new Uint8Array(10 << 20).fill(1);
if (what == "exit") process.exit(n);
console.log("ok");`,
	"queue.py": `import queue, sys
queue.Queue()
sys.setrecursionlimit(2000000)
what, n = input().split()
n = int(n)
def depth(n): return n and depth(n - 1) + 1
if what == "recurse": depth(n if sys.version_info >= (3, 11) or n > 10**6 else 1000)
if what == "touch": b"x" * (n << 20)
if what == "churn":
    for _ in range(n): b = b"x" * (10 << 20)
if what == "exit": sys.exit(n)
print("ok")`,
	"a.b.rs": `use std::hint::black_box;
fn depth(n: usize) -> usize { if n == 0 { 0 } else { black_box(depth(n - 1)) + 1 } }
fn main() {
	let line = std::io::stdin().lines().next().unwrap().unwrap();
	let (what, n) = line.split_once(' ').unwrap();
	let n: usize = n.parse().unwrap();
	match what {
		"recurse" => { depth(n); }
		"touch" => { black_box(vec![1u8; n << 20]); }
		"churn" => for _ in 0..n { black_box(vec![1u8; 10 << 20]); },
		"exit" => std::process::exit(n as i32),
		_ => {}
	}
	println!("ok");
}`,
	"A.CPP": `#include <cstdio>
#include <cstring>
#include <vector>
int depth(int n) { volatile int one = 1; return n ? depth(n - 1) + one : 0; }
int main() {
	char what[9]; long n;
	std::scanf("%8s %ld", what, &n);
	auto touch = [](long mib) { std::vector<char> v(mib << 20, 1); asm volatile("" :: "r"(v.data()) : "memory"); };
	if (!std::strcmp(what, "recurse")) depth(n);
	if (!std::strcmp(what, "touch")) touch(n);
	if (!std::strcmp(what, "churn")) while (n--) touch(10);
	if (!std::strcmp(what, "exit")) return n;
	std::puts("ok");
}`,
}

func TestLimitsInEveryLanguage(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("macOS caps the stack")
	}
	for name, text := range obedient {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRunner(t, Options{Jobs: 1})
			p := problemOf("recurse 1000000", "touch 180", "churn 40", "touch 300", "exit 3", "recurse 2000000000")
			p.Limits.Time *= 6
			results := judge(t, r, p, build(t, r, p, source(name, text)))
			for i, want := range []problem.Verdict{"AC", "AC", "AC", "MLE", "RE"} {
				if got := results[i]; got.Verdict != want {
					t.Errorf("case %d: %s (%s), want %s\n%s", i, got.Verdict, got.Message, want, got.Usage.Stderr)
				}
			}
			if got := results[5]; !got.Failed() || !strings.Contains(got.Message, "stack") {
				t.Errorf("endless recursion: %s (%s)", got.Verdict, got.Message)
			}
		})
	}
}

func TestLanguagesWorkAtTheWeakerLevels(t *testing.T) {
	t.Parallel()
	for _, level := range []string{"landlock", "off"} {
		r := newRunner(t, Options{Sandbox: level, CacheDir: t.TempDir()})
		d, err := r.Diagnose(t.Context(), problemOf())
		if err != nil {
			t.Fatal(err)
		}
		for _, language := range d.Languages {
			t.Run(level+"/"+language.ID, func(t *testing.T) {
				if language.Tool == "" {
					absent(t, language.Err)
				} else if language.Err != nil || !language.Tested {
					t.Error(language.Err)
				}
			})
		}
	}
}

func TestGoFitsInLittleMemory(t *testing.T) {
	t.Parallel()
	r, p := newRunner(t, Options{}), problemOf("nothing 0")
	p.Limits.Memory = 32 << 20
	if got := judge(t, r, p, build(t, r, p, source("a.go", obedient["a.go"])))[0]; got.Verdict != problem.AC {
		t.Errorf("%s: %s", got.Verdict, got.Message)
	}
}

func TestSyntaxErrorsAreCE(t *testing.T) {
	t.Parallel()
	r := newRunner(t, Options{})
	for _, extension := range []string{"c", "cpp", "go", "java", "js", "py", "rs"} {
		t.Run(extension, func(t *testing.T) {
			program := tryBuild(t, r, problemOf(), source("a."+extension, "\n\n) (\n"))
			report, err := r.Judge(t.Context(), problemOf("1"), program, JudgeOptions{})
			if err != nil || report.Verdict != problem.CE || !strings.Contains(report.Message, "3") {
				t.Errorf("%s", fmt.Sprint(report, err))
			}
		})
	}
}
