package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/cpjudge/runner/sandbox/slots"
)

// These benchmarks time the daily work in each language, beside doing it by hand.

// byHand is how a contestant builds and runs a source of testdata/everyday.txtar.
type byHand struct {
	name, source string
	build, run   string
	flag         string // for the judge
}

const debugByHand = "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_DEBUG"

var handiwork = []byHand{
	{"C", "a.c", "gcc -O2 -o a a.c -lm", "./a", ""},
	{"C++", "a.cpp", "g++ -std=gnu++23 -O2 -o a a.cpp", "./a", ""},
	{"C++debug", "a.cpp", "g++ -std=gnu++23 " + debugByHand + " -o a a.cpp", "./a", "--debug"},
	{"C++sortsDebug", "sorts.cpp", "g++ -std=gnu++23 " + debugByHand + " -o a sorts.cpp", "./a", "--debug"},
	{"Python", "a.py", "true", "python3 a.py", ""},
	{"PyPy", "a.py", "true", "pypy3 a.py", "--python=pypy"},
	{"Rust", "a.rs", "rustc --edition=2021 -O -o a a.rs", "./a", ""},
	{"C#", "a.cs", "mcs -optimize+ a.cs", "mono a.exe", ""},
	{"Ruby", "a.rb", "true", "ruby a.rb", ""},
	{"Java", "Main.java", "javac Main.java", "java Main", ""},
	{"JavaHabits", "Habits.java", "javac Habits.java", "java Habits", ""},
	{"Kotlin", "a.kt", "kotlinc a.kt -include-runtime -d a.jar", "java -jar a.jar", ""},
	{"JavaScript", "a.js", "true", "node a.js", ""},
	{"JavaScriptHabits", "habits.js", "true", "node habits.js", ""},
	// It has no types for Node, and writes the program in spite of saying so.
	{"TypeScript", "a.ts", "{ tsc --target es2022 --module commonjs --outDir js a.ts || true; }", "node js/a.js", ""},
}

// eachLanguage runs a benchmark for some rows of handiwork. Its function edit changes the source.
func eachLanguage(b *testing.B, names string, run func(w bench, hand byHand, edit func())) {
	archive, err := txtar.ParseFile("testdata/everyday.txtar")
	if err != nil {
		b.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	dir := newBench(b).dir
	writeFiles(b, dir, files)
	for _, hand := range handiwork {
		if !strings.Contains(" "+names+" ", " "+hand.name+" ") {
			continue
		}
		b.Run(hand.name, func(b *testing.B) {
			edit := func() {
				number := strconv.FormatInt(1e9+time.Now().UnixMicro()%1e9, 10)
				writeFiles(b, dir, map[string]string{hand.source: strings.ReplaceAll(files[hand.source], "EDIT", number)})
			}
			edit()
			run(bench{b, dir}, hand, edit)
		})
	}
}

func (h byHand) judge(command string, flags ...string) []string {
	return append(strings.Fields("./judge "+command+" "+h.source+" "+h.flag), flags...)
}

// onSamples times building the source and checking it on each sample.
func (h byHand) onSamples(w bench) float64 {
	return w.time("sh", "-c", h.build+" && for i in 1 2 3; do "+h.run+" <test/$i.in | cmp - test/$i.out || exit; done")
}

// awaitHeader waits for the process that precompiles C++'s header, if there is one.
func (w bench) awaitHeader() {
	time.Sleep(200 * time.Millisecond)
	eventually(w, "the header", func() bool {
		drafts, _ := os.ReadDir(filepath.Join(w.dir, "cache/judge-unfinished"))
		return len(drafts) == 0
	})
}

func BenchmarkEditToVerdict(b *testing.B) {
	eachLanguage(b, "C C++ C++debug C++sortsDebug Python Rust C# Ruby Java Kotlin", func(w bench, hand byHand, edit func()) {
		w.time(hand.judge("run")...)
		w.awaitHeader()
		w.versus(
			func() float64 { edit(); return w.time(hand.judge("run")...) },
			func() float64 { edit(); return hand.onSamples(w) })
	})
}

// BenchmarkWatch times from the saving of a source to the end of its verdict. The other side has a copy of the folder.
func BenchmarkWatch(b *testing.B) {
	eachLanguage(b, "Java Kotlin", func(w bench, hand byHand, edit func()) {
		other := bench{w.B, w.TempDir()}
		w.time("cp", "-r", hand.source, "test", other.dir)
		cmd := w.command(hand.judge("run", "--watch")...)
		awaitVerdict := w.watch(cmd)
		awaitVerdict()
		time.Sleep(15 * time.Second) // the contestant reads the verdict, and thinks
		w.versus(func() float64 {
			start := time.Now()
			edit()
			awaitVerdict()
			return time.Since(start).Seconds() * 1000
		}, func() float64 { return hand.onSamples(other) })
	})
}

// watch starts the judge, and returns a function that waits for its next verdict, which must be AC.
func (w bench) watch(cmd *exec.Cmd) (awaitVerdict func()) {
	output, err := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err != nil || cmd.Start() != nil {
		w.Fatal("cannot start the judge")
	}
	w.Cleanup(func() { _, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait() })
	lines := bufio.NewScanner(output)
	return func() {
		var said string
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "watching") {
			said += lines.Text() + "\n"
		}
		if !strings.Contains(said, "3/3") {
			w.Fatal(said)
		}
	}
}

// roundOfJudge returns the milliseconds for each round of a stress test, start-up included.
func (h byHand) roundOfJudge(w bench) float64 {
	var report struct{ Runs float64 }
	start := time.Now()
	w.decode(&report, h.judge("stress", "--generator=gen.c", "--reference=brute.c", "--max-size=100", "--json")...)
	return time.Since(start).Seconds() * 1000 / report.Runs
}

func BenchmarkStressLoop(b *testing.B) {
	const names = "Java JavaHabits Kotlin JavaScript JavaScriptHabits TypeScript Ruby PyPy Python"
	eachLanguage(b, names, func(w bench, hand byHand, _ func()) {
		const rounds = 40
		w.time("sh", "-c", "gcc -O2 -o gen gen.c && gcc -O2 -o brute brute.c && "+hand.build)
		const round = "./gen $i 100 >in; ./brute <in >want; %s <in >got; cmp got want || exit"
		loop := fmt.Sprintf("for i in $(seq %d); do "+round+"; done", rounds, hand.run)
		w.time(hand.judge("stress", "--generator=gen.c", "--reference=brute.c", "--max-size=100", "--for=1s")...)
		w.inTurn(
			func() float64 { return hand.roundOfJudge(w) },
			func() float64 { return w.time("bash", "-c", loop) / rounds })
	})
}

// BenchmarkStressFloor links the programs of the bare loop statically, as the judge does.
func BenchmarkStressFloor(b *testing.B) {
	loop, _ := filepath.Abs("testdata/rounds.c")
	eachLanguage(b, "C C++", func(w bench, hand byHand, _ func()) {
		const rounds = 10000
		w.time("gcc", "-O2", "-o", "rounds", loop)
		w.time("sh", "-c", "gcc -O2 -static -o gen gen.c && gcc -O2 -static -o brute brute.c && "+hand.build+" -static")
		w.time(hand.judge("stress", "--generator=gen.c", "--reference=brute.c", "--max-size=100", "--for=1s")...)
		w.awaitHeader()
		bare := []string{"./rounds", "./gen", "./brute", hand.run, strconv.Itoa(rounds), strconv.Itoa(slots.Cores())}
		w.inTurn(func() float64 { return hand.roundOfJudge(w) }, func() float64 { return w.time(bare...) / rounds })
	})
}

// BenchmarkJavaBuilds starts from an empty cache. The problem has one case, whose runs are part of the judge's time.
func BenchmarkJavaBuilds(b *testing.B) {
	need(b, "javac", "parallel")
	eachLanguage(b, "Java", func(w bench, hand byHand, edit func()) {
		for i := range 100 {
			edit()
			w.time("install", "-D", hand.source, fmt.Sprintf("class/s%d/Main.java", i))
		}
		writeFiles(w, w.dir, map[string]string{
			"problems.toml":            "format = 1\n[problem.main]\n",
			"problems/main/cases.toml": "[case.one]\ninput = \"1\\n7\"\nanswer = \"1\"\n",
		})
		w.inTurn(func() float64 {
			w.time("rm", "-rf", "cache")
			return w.time("./judge", "grade", "class")
		}, func() float64 { return w.time("sh", "-c", "parallel javac -d built/{//} {} ::: class/*/Main.java") })
	})
}
