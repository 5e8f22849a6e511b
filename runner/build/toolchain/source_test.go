package toolchain

import (
	"os"
	"testing"
)

func TestSourcesUnderAwkwardNames(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "gcc")
	for _, name := range []string{"class 7/it's Σ (1).c", "-a.c", "@a.c", "A.C"} {
		f.gives("42", f.write(name, prints42))
	}
	f.gives("bad source: .*in no known language; name one with --lang.*", f.write("noextension", prints42))
	f.language = "C"
	f.gives("42", "noextension")
}

func TestSourcesAsWindowsSavesThem(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "gcc")
	const c = "\ufeff#include <stdio.h>\r\n#define N \\\r\n42\r\nint main(void) { printf(\"%d\\r\\n\", N); }\r\n"
	f.gives("42", f.write("a.c", c))
	f.gives("42", f.write("a.sh", "\ufeff#!/bin/sh\r\necho 42\r\n"))
}

func TestAnExecutableIsTakenAsItIs(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "gcc")
	f.write("a.c", prints42)
	f.shell("gcc -o ready a.c && cp ready generator.sh")
	for _, name := range []string{"ready", "generator.sh"} {
		if got := f.gives("42", name).l.ID; got != "executable" {
			t.Errorf("%s is built as %s", name, got)
		}
	}
}

func TestAHugeSourceIsRefused(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.check(os.Truncate(f.path(f.write("huge.c", "")), 9<<20))
	f.gives("bad source: huge.c is larger than the limit of 8 MiB", "huge.c")
}

func TestAFolderIsBuiltWhole(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "gcc")
	f.write("p/main.c", "#include <stdio.h>\nint answer(void);\nint main(void) { printf(\"%d\", answer()); }")
	f.write("p/parts/answer.c", "int answer(void) { return 42; }")
	f.gives("42", "p")
}

func TestAFolderStartsAtMainOrAtTheSourceThatNoOtherMentions(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "python3")
	f.write("nested/src/algo.py", "")
	f.write("nested/src/main.py", "print(42)")
	f.gives("42", "nested")
	f.write("plain/helper.py", "N = 42")
	f.write("plain/solve.py", "from helper import N\nprint(N)")
	f.gives("42", "plain")
	f.write("unclear/a.py", "")
	f.write("unclear/b.py", "")
	f.gives("bad source: cannot tell which file of unclear to start at; name it main.py", "unclear")
}

func TestTestsInAFolderAreNoPartOfTheProgram(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "python3")
	f.write("p/main.py", "import os\nprint(open(os.path.dirname(__file__) + '/test/1.out').read())")
	f.write("p/test/1.out", "42")
	f.gives(".*FileNotFoundError.*", "p")
}

func TestScriptsThatCannotStart(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "python3")
	f.write("a.sh", "#!/usr/bin/env nosuchlanguage\n")
	f.gives("missing: .*names nosuchlanguage, which is not installed.*", "a.sh")
	f.gives("CE: .*not UTF-8.*", f.write("gbk.py", "# \xd6\xd0\nprint(42)\n"))
	f.gives("42", f.write("named.py", "# coding: gbk\n# \xd6\xd0\nprint(42)\n"))
}
