package formats

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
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
		for _, c := range load(t, strings.Fields(list)...).Cases {
			got = append(got, c.Name+":"+content(c.Input)+":"+content(c.Answer))
		}
		prints(t, want, strings.Join(got, " "))
	}
	refuses(t, "2.out is an answer with no input", "1.in", "2.out")
	refuses(t, "same file of one case", "1.in", "1.IN")
}

func TestPlainScore(t *testing.T) {
	scores(t, load(t, "1+", "2+", "3.in"), map[string]string{
		"AC AC SKIP": "AC 100/100", "TLE WA SKIP": "TLE 0/100", "WA JE": "JE 0/100", "- - SKIP": "SKIP 0/100",
	})
}

func TestCMS(t *testing.T) {
	p := load(t, "input/input0.txt", "task.yaml=time_limit: 1.5\nmemory_limit: 64\noutfile: ''")
	prints(t, "1.5s 64 input.txt true", p.Limits.Time, p.Limits.Memory>>20, p.InputFile, p.OutputFile == "")
	refuses(t, "check/checker.cpp: this is a program for CMS", "input/input0.txt", "check/checker.cpp")
	refuses(t, "cannot be the input or output file", "1.in", "task.yaml=infile: ../x")
}

func TestOpenBeside(t *testing.T) {
	dir := onDisk(t, files("a.cpp", "b.cpp", "a1+", "b1+", "all+"))
	p, err := OpenBeside(dir, "a.cpp", nil)
	must(t, err)
	prints(t, "[a1 all] true", caseNames(p), p.Dir == dir)
	mentions(t, p.Warnings, "b1")

	p, err = OpenBeside(onDisk(t, files("a.cpp", "brute.cpp", "a1+")), "brute.cpp", nil)
	must(t, err)
	prints(t, "[a1]", caseNames(p))

	// A folder of tests may be a link.
	must(t, os.CopyFS(filepath.Join(dir, "kept"), files("7+")))
	must(t, os.Symlink("kept", filepath.Join(dir, "test")))
	p, err = OpenBeside(dir, "a.cpp", nil)
	must(t, err)
	prints(t, "[7] test", caseNames(p), filepath.Base(p.Dir))
}

func TestOnlyNoProblemIsNotExist(t *testing.T) {
	empty := onDisk(t, files("a.cpp"))
	_, opened := Open(empty, nil)
	_, beside := OpenBeside(empty, "a.cpp", nil)
	_, missing := Open(empty+"/missing", nil)
	_, broken := Open(onDisk(t, files("problem.xml="+polygonWith(`<test/>`, "", ""))), nil)
	_, notZip := Open(empty+"/a.cpp", nil)
	for _, err := range []error{opened, beside, missing} {
		prints(t, "true", errors.Is(err, fs.ErrNotExist))
	}
	for _, err := range []error{broken, notZip} {
		prints(t, "true false", err != nil, errors.Is(err, fs.ErrNotExist))
	}
}

func TestOpenZip(t *testing.T) {
	name := filepath.Join(t.TempDir(), "sum.zip")
	f, err := os.Create(name)
	must(t, err)
	w := zip.NewWriter(f)
	must(t, errors.Join(w.AddFS(files("top/problem.yaml=", "top/data/secret/1+", "__MACOSX/top/._x", ".DS_Store")), w.Close(), f.Close()))
	p, err := Open(name, nil)
	must(t, err)
	prints(t, "sum icpc [secret/1] true", p.ID, p.Format, caseNames(p), p.Dir == "")
}

func TestLinksInAPackage(t *testing.T) {
	for target, want := range map[string]string{"../../..": "out of reach", ".": "link that loops", "../sample": "[sample/1 secret/1 secret/g/1]"} {
		dir := onDisk(t, files("problem.yaml=", "data/sample/1+", "data/secret/1+"))
		must(t, os.Symlink(target, filepath.Join(dir, "data/secret/g")))
		if p, err := Open(dir, nil); err != nil {
			mentions(t, err, want)
		} else {
			prints(t, want, caseNames(p))
		}
	}
}

func TestLinksThatMultiply(t *testing.T) {
	dir := onDisk(t, files("problem.yaml=", "data/secret/1+", "12/1+"))
	must(t, os.Symlink("../../0", filepath.Join(dir, "data/secret/g")))
	for i := range 12 {
		level, next := filepath.Join(dir, fmt.Sprint(i)), fmt.Sprint("../", i+1)
		must(t, errors.Join(os.Mkdir(level, 0o700), os.Symlink(next, level+"/a"), os.Symlink(next, level+"/b")))
	}
	_, err := Open(dir, nil)
	mentions(t, err, "links to folders")
}
