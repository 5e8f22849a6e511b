package plain_test

import (
	"crypto/md5"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/cpjudge/runner/format"
	"example.com/cpjudge/runner/format/native"
	. "example.com/cpjudge/runner/format/testdata/formattest"
)

func TestPlainNamings(t *testing.T) {
	for list, want := range map[string]string{
		"10.in 10.out 2.IN 2.Out":                     "2:2.IN:2.Out 10:10.in:10.out",
		"a.in a.out a.ans b.in":                       "a:a.in:a.ans b:b.in:none",
		"tests/01 tests/01.a":                         "01:tests/01:tests/01.a",
		"input1.txt output1.txt in2.txt out2.TXT":     "1:input1.txt:output1.txt 2:in2.txt:out2.TXT",
		"x.in.10 x.out.10 x.in.9 x.out.9":             "x.9:x.in.9:x.out.9 x.10:x.in.10:x.out.10",
		"input/input0.txt output/output0.txt":         "0:input/input0.txt:output/output0.txt",
		"1.in 1.out .2.in 3.in~ #4.in# output.txt":    "1:1.in:1.out",
		"a.in a.out=\x7fELF 1=\x7fELF libm.a":         "a:a.in:none",
		"1.in input1.txt":                             "1:1.in:none input1.txt:input1.txt:none",
		"test/s-1.in test/s-1.out tests/1.in main.go": "s-1:test/s-1.in:test/s-1.out",
	} {
		var got []string
		for _, c := range Load(t, strings.Fields(list)...).Cases {
			got = append(got, c.Name+":"+Content(c.Input)+":"+Content(c.Answer))
		}
		Prints(t, want, strings.Join(got, " "))
	}
	Refuses(t, "2.out is an answer with no input", "1.in", "2.out")
	Refuses(t, "same file of one case", "1.in", "1.IN")
}

func TestPlainScore(t *testing.T) {
	Scores(t, Load(t, "1+", "2+", "3.in"), map[string]string{
		"AC AC SKIP": "AC 100/100", "TLE WA SKIP": "TLE 0/100", "WA JE": "JE 0/100", "- - SKIP": "SKIP 0/100",
	})
}

func TestCMS(t *testing.T) {
	p := Load(t, "input/input0.txt", "task.yaml=time_limit: 1.5\nmemory_limit: 64\noutfile: ''")
	Prints(t, "1.5s 64 input.txt true", p.Limits.Time, p.Limits.Memory>>20, p.InputFile, p.OutputFile == "")
	Refuses(t, "check/checker.cpp: this is a program for CMS", "input/input0.txt", "check/checker.cpp")
	Refuses(t, "cannot be the input or output file", "1.in", "task.yaml=infile: ../x")
}

func TestOpenBeside(t *testing.T) {
	dir := OnDisk(t, Files("a.cpp", "b.cpp", "a1+", "b1+", "all+"))
	p, err := format.OpenBeside(dir, "a.cpp", nil)
	Must(t, err)
	Prints(t, "[a1 all] true", CaseNames(p), p.Dir == dir)
	Mentions(t, p.Warnings, "b1")

	p, err = format.OpenBeside(OnDisk(t, Files("a.cpp", "brute.cpp", "a1+")), "brute.cpp", nil)
	Must(t, err)
	Prints(t, "[a1]", CaseNames(p))

	// A folder of tests may be a link.
	Must(t, os.CopyFS(filepath.Join(dir, "kept"), Files("7+")))
	Must(t, os.Symlink("kept", filepath.Join(dir, "test")))
	p, err = format.OpenBeside(dir, "a.cpp", nil)
	Must(t, err)
	Prints(t, "[7] test", CaseNames(p), filepath.Base(p.Dir))
}

// Each list of files lies beside a.cpp, and gives its cases as NAME:ANSWER.
func TestLayouts(t *testing.T) {
	for list, want := range map[string]string{
		"I.1 O.1 I.2a O.2a":                   "1:O.1 2a:O.2a",
		"Tests/x.INP Tests/x.OUT":             "x:Tests/x.OUT",
		"samples/1.in samples/1.ans":          "1:samples/1.ans",
		"a_input0.txt a_output0.txt":          "a_0:a_output0.txt",
		"a_input0.txt b_input0.txt":           "a_0:none",
		"b.cpp b_input0.txt":                  "",
		"b_input0.txt c_input0.txt":           "",
		"a_input0.txt b_input0.txt test/1.in": "a_0:none 1:none",
		"1.in my_output1.txt":                 "1:none",

		"walk_sample_input.txt walk_sample_output.txt walk_input.txt walk_output.txt": "walk_sample:walk_sample_output.txt",

		"in/x.txt out/x.txt in/y out/y in/README": "x:out/x.txt y:out/y",
		"in/1.in out/1.out in/2.in":               "1:out/1.out 2:none",
		"IN/input1.txt OUT/output1.txt":           "1:OUT/output1.txt",
		"in/x.txt out/x.out out/.judge-output":    "x:none",
		"in/0000.txt out/0000.txt seeds.txt":      "0000:none",
		"tools/in/0000.txt tools/out/0000.txt":    "0000:none",
		"test/1.in test/1.out test/.judge-output": "1:none",

		"A/Test10/A.INP A/Test10/A.OUT A/Test2/A.INP A/Test2/A.OUT":    "Test2:A/Test2/A.OUT Test10:A/Test10/A.OUT",
		"data/a/a1.in data/a/a1.ans data/b/b1.in":                      "a1:data/a/a1.ans",
		"tests/subtask1/1.in tests/subtask1/2.in tests/samples/1.in":   "samples:none subtask1/1:none subtask1/2:none",
		"tests/sub1/test1/a.inp tests/sub1/test2/a.inp tests/extra.in": "extra:none sub1/test1:none sub1/test2:none",

		// These are other problems.
		"b/1.in c/1.in":                   "",
		"1/1.in 1/sol.cpp 2/1.in 2/b.py":  "",
		"1.cpp tests/1/1.in tests/2/1.in": "",
	} {
		p, err := format.OpenBeside(OnDisk(t, Files(append(strings.Fields(list), "a.cpp")...)), "a.cpp", nil)
		if want == "" && errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			t.Fatal(list, err)
		}
		var got []string
		for _, c := range p.Cases {
			got = append(got, c.Name+":"+Content(c.Answer))
		}
		Prints(t, want, strings.Join(got, " "))
	}
}

func TestOutIsNoAnswerWhenOptimising(t *testing.T) {
	p := Load(t, "in/0000.txt", "out/0000.txt")
	Must(t, native.SetKey(p, "scoring", "maximize"))
	Prints(t, "none", Content(p.Cases[0].Answer))
}

func TestCph(t *testing.T) {
	dir := OnDisk(t, Files("a.cpp", "b.cpp", "test/a/1+", ".cph/.keep"))
	save := func(source, text string) {
		name := fmt.Sprintf(".%s_%x.prob", filepath.Base(source), md5.Sum([]byte(source)))
		Must(t, os.WriteFile(filepath.Join(dir, ".cph", name), []byte(text), 0o600))
	}
	save(dir+"/a.cpp", "\ufeff"+`{"name": "A. Sum", "timeLimit": 1500, "memoryLimit": 64, "tests": [{"input": "1 2", "output": "3"}, {"input": "4", "output": ""}]}`)
	save("/moved/a.cpp", `{"name": "old"}`)
	save("/moved/b.cpp", `{"name": "B", "interactive": true, "tests": [{"input": "1", "output": "? 1"}]}`)
	save("/moved/c.cpp", `{"name": `)

	p, err := format.OpenBeside(dir, "a.cpp", nil)
	Must(t, err)
	Prints(t, "A. Sum 1.5s 64 [cph-1 cph-2 1] 3 none", p.Title, p.Limits.Time, p.Limits.Memory>>20, CaseNames(p), Content(p.Cases[0].Answer), Content(p.Cases[1].Answer))
	p, err = format.OpenBeside(dir, "b.py", nil)
	Must(t, err)
	Prints(t, "B 10s none", p.Title, p.Limits.Time, Content(p.Cases[0].Answer))
	Mentions(t, p.Warnings, "interactive")
	_, err = format.OpenBeside(dir, "c.cpp", nil)
	Mentions(t, err, "is damaged")
	_, err = format.OpenBeside(dir, "d.cpp", nil)
	Prints(t, "true", errors.Is(err, fs.ErrNotExist))
}

func FuzzPlain(f *testing.F) {
	f.Add("1.in 1.out input2.txt x.in.3 04 04.a", "time_limit: 1\ninfile:")
	f.Fuzz(func(t *testing.T, names, task string) {
		Exercise(t, append(strings.Fields(names), "task.yaml="+task)...)
	})
}
