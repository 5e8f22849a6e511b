package runner

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/runner/problem"
)

func TestWhichPythonASourceGets(t *testing.T) {
	need(t, "python3")
	r, p := newRunner(t, Options{}), problemOf("ok")
	for _, c := range []struct{ name, text, want string }{
		{"a.py", "print(input())\n", "python"},
		{"a.py", "# print this\nprint ('print x' and input()) # xrange(\n", "python"},
		{"a.py", "#!/usr/bin/env python\nxrange = range\nfor _ in xrange(1): print(input())\n", "python"},
		{"a.py", "if 1: print raw_input()\n", "python2"},
		{"a.py", "\uFEFF# perché\r\nprint 'ok'\r\n", "python2"},
		{"a.py", "#!/usr/bin/python2.7\nprint(raw_input())\n", "python2"},
		{"a.py", "#!/usr/bin/env python\nprint(raw_input())\n", "python2"},
		{"a.py2", "print(raw_input())\n", "python2"},
		{"a", "#!/usr/bin/env pypy2\nprint(raw_input())\n", "python2"},
	} {
		t.Run(c.text, func(t *testing.T) {
			program := build(t, r, p, source(c.name, c.text))
			if result := judge(t, r, p, program)[0]; program.Language.ID != c.want || result.Verdict != problem.AC {
				t.Errorf("%s as %s; want AC as %s", result.Verdict, program.Language.ID, c.want)
			}
		})
	}
}

func TestAMistakeInPython3IsNotPython2(t *testing.T) {
	need(t, "python3")
	r, p := newRunner(t, Options{}), problemOf("ok")
	for text, want := range map[string]string{
		"print(input()\n":                       "SyntaxError",
		"if 1:\n\tprint(1)\n        print(2)\n": "TabError",
		"a, b = input().split()\nprint a\n":     "Missing parentheses",
		"#!/usr/bin/python3\nprint 1\n":         "Missing parentheses",
		"print 1\nprint(f'{1}')\n":              "Missing parentheses",
	} {
		t.Run(text, func(t *testing.T) {
			program := tryBuild(t, r, p, source("a.py", text))
			if program.Language.ID != "python" || !strings.Contains(program.Failure, want) {
				t.Errorf("as %s: %q; want Python 3's %s", program.Language.ID, program.Failure, want)
			}
		})
	}
}

func TestAStatedPythonIsKept(t *testing.T) {
	need(t, "python3")
	plain, chosen := newRunner(t, Options{}), newRunner(t, Options{Python: "cpython"})
	old, stated, only3 := source("a.py", "print 'ok'\n"), source("a.py", "print 'ok'\n"), problemOf("ok")
	stated.Language, only3.AllowedLanguages = "python", []string{"python3"}
	for name, program := range map[string]*Program{
		"--lang":            tryBuild(t, plain, problemOf("ok"), stated),
		"--python":          tryBuild(t, chosen, problemOf("ok"), old),
		"--python, #! line": tryBuild(t, chosen, problemOf("ok"), source("a.py", "#!/usr/bin/python2\nprint 'ok'\n")),
		"only Python 3":     tryBuild(t, plain, only3, old),
	} {
		if program.Language.ID != "python" || program.Failure == "" {
			t.Errorf("%s: built as %s, with the failure %q", name, program.Language.ID, program.Failure)
		}
	}
	stated.Language = "python2"
	build(t, chosen, problemOf("ok"), stated)
}

func TestAValidatorInPython2(t *testing.T) {
	need(t, "python3")
	r := newRunner(t, Options{})
	build(t, r, problemOf(), source("a.py2", "pass\n"))
	for _, text := range []string{
		"#!/usr/bin/env pypy\nfrom limits import *\nassert len(map(str, [most])) == 1\n",
		"#!/usr/bin/env python2\nfrom limits import *\nassert most / 2 == 1\n",
		"from limits import *\nfor _ in xrange(most): pass\n",
		"assert 1 <> 2\n",
	} {
		files := fstest.MapFS{"v/check.py": {Data: []byte(text)}, "v/limits.py": {Data: []byte("most = 3\n")}}
		p := problemOf("ok")
		p.Validators = []problem.Source{{FS: files, Path: "v", Name: "v", Entry: "check.py"}}
		if found, err := r.Load(p).Validation(t.Context(), p.Cases[0]); err != nil || found.Reason != "" {
			t.Errorf("%q: %v, %s", text, err, found.Reason)
		}
	}
}

func TestAMissingPython2BlamesNobody(t *testing.T) {
	need(t, "python3")
	r, p := newRunner(t, Options{}), problemOf("ok")
	p.Languages = problem.Text("[language.python2]\nbuild = [\"no-such-python\"]\n")
	_, err := r.Build(t.Context(), p, *source("a.py", "print 'ok'\n"), BuildOptions{})
	if !errors.Is(err, ErrNotInstalled) {
		t.Errorf("the submission: %v", err)
	}
	p.Validators = []problem.Source{*source("v.py", "#!/usr/bin/env pypy\nassert len(map(str, [1]))\n")}
	if found, err := r.Load(p).Validation(t.Context(), p.Cases[0]); !errors.Is(err, ErrNotInstalled) || found.Reason != "" {
		t.Errorf("the validator: %v, %s", err, found.Reason)
	}
}
