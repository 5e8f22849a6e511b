package runner

import (
	"errors"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/runner/problem"
)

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
