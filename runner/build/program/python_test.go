package program

import (
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

func TestWhichPythonASourceGets(t *testing.T) {
	t.Parallel()
	h, p := newHost(t), &problem.Problem{}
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
			program := build(t, h, p, source(c.name, c.text))
			if program.Language.ID != c.want {
				t.Errorf("built as %s, want %s", program.Language.ID, c.want)
			}
			prints(t, h, program, "ok")
		})
	}
}

func TestAMistakeInPython3IsNotPython2(t *testing.T) {
	t.Parallel()
	h, p := newHost(t), &problem.Problem{}
	for text, want := range map[string]string{
		"print(input()\n":                       "SyntaxError",
		"if 1:\n\tprint(1)\n        print(2)\n": "TabError",
		"a, b = input().split()\nprint a\n":     "Missing parentheses",
		"#!/usr/bin/python3\nprint 1\n":         "Missing parentheses",
		"print 1\nprint(f'{1}')\n":              "Missing parentheses",
	} {
		t.Run(text, func(t *testing.T) {
			program := tryBuild(t, h, p, source("a.py", text))
			if program.Language.ID != "python" || !strings.Contains(program.Failure, want) {
				t.Errorf("as %s: %q; want Python 3's %s", program.Language.ID, program.Failure, want)
			}
		})
	}
}

func TestAStatedPythonIsKept(t *testing.T) {
	t.Parallel()
	plain, chosen := newHost(t), newHost(t)
	chosen.Python = "cpython"
	old, stated, only3 := source("a.py", "print 'ok'\n"), source("a.py", "print 'ok'\n"), &problem.Problem{}
	stated.Language, only3.AllowedLanguages = "python", []string{"python3"}
	for name, program := range map[string]*Program{
		"--lang":            tryBuild(t, plain, &problem.Problem{}, stated),
		"--python":          tryBuild(t, chosen, &problem.Problem{}, old),
		"--python, #! line": tryBuild(t, chosen, &problem.Problem{}, source("a.py", "#!/usr/bin/python2\nprint 'ok'\n")),
		"only Python 3":     tryBuild(t, plain, only3, old),
	} {
		if program.Language.ID != "python" || program.Failure == "" {
			t.Errorf("%s: built as %s, with the failure %q", name, program.Language.ID, program.Failure)
		}
	}
	stated.Language = "python2"
	build(t, chosen, &problem.Problem{}, stated)
}
