package formats

import (
	"crypto/md5"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/cpjudge/runner/format/native"
)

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
		p, err := OpenBeside(onDisk(t, files(append(strings.Fields(list), "a.cpp")...)), "a.cpp", nil)
		if want == "" && errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			t.Fatal(list, err)
		}
		var got []string
		for _, c := range p.Cases {
			got = append(got, c.Name+":"+content(c.Answer))
		}
		prints(t, want, strings.Join(got, " "))
	}
}

func TestOutIsNoAnswerWhenOptimising(t *testing.T) {
	p := load(t, "in/0000.txt", "out/0000.txt")
	must(t, native.SetKey(p, "scoring", "maximize"))
	prints(t, "none", content(p.Cases[0].Answer))
}

func TestCph(t *testing.T) {
	dir := onDisk(t, files("a.cpp", "b.cpp", "test/a/1+", ".cph/.keep"))
	save := func(source, text string) {
		name := fmt.Sprintf(".%s_%x.prob", filepath.Base(source), md5.Sum([]byte(source)))
		must(t, os.WriteFile(filepath.Join(dir, ".cph", name), []byte(text), 0o600))
	}
	save(dir+"/a.cpp", "\ufeff"+`{"name": "A. Sum", "timeLimit": 1500, "memoryLimit": 64, "tests": [{"input": "1 2", "output": "3"}, {"input": "4", "output": ""}]}`)
	save("/moved/a.cpp", `{"name": "old"}`)
	save("/moved/b.cpp", `{"name": "B", "interactive": true, "tests": [{"input": "1", "output": "? 1"}]}`)
	save("/moved/c.cpp", `{"name": `)

	p, err := OpenBeside(dir, "a.cpp", nil)
	must(t, err)
	prints(t, "A. Sum 1.5s 64 [cph-1 cph-2 1] 3 none", p.Title, p.Limits.Time, p.Limits.Memory>>20, caseNames(p), content(p.Cases[0].Answer), content(p.Cases[1].Answer))
	p, err = OpenBeside(dir, "b.py", nil)
	must(t, err)
	prints(t, "B 10s none", p.Title, p.Limits.Time, content(p.Cases[0].Answer))
	mentions(t, p.Warnings, "interactive")
	_, err = OpenBeside(dir, "c.cpp", nil)
	mentions(t, err, "is damaged")
	_, err = OpenBeside(dir, "d.cpp", nil)
	prints(t, "true", errors.Is(err, fs.ErrNotExist))
}
