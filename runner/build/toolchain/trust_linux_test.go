package toolchain

import (
	"os"
	"testing"
)

const goPrints42 = "package main\nfunc main() { println(42) }"

// withTrap returns the current folder, in which x.sh fails the test if it ever runs outside the sandbox.
func withTrap(t *testing.T, tools ...string) *folder {
	f := newFolder(t, tools...)
	t.Chdir(f.dir)
	f.write("x.sh", "#!/bin/sh\ntouch $DIR/sprung\nexit 1\n")
	f.write("a.c", prints42)
	f.write("a.go", goPrints42)
	f.write("a.py", "print(42)")
	t.Cleanup(func() {
		if _, err := os.Stat(f.path("sprung")); err == nil {
			t.Error("a set's command ran unconfined")
		}
	})
	return f
}

func TestASetsCommandsNeverRunUnconfined(t *testing.T) {
	const refused = "missing: .*cannot show.*"
	for name, test := range map[string]struct{ source, set, want string }{
		"a build like Go's":        {"a.c", `language.c.build = ["./x.sh", "-importcfg=importcfg"]`, refused},
		"the same in Go":           {"a.go", `language.go.build = ["./x.sh", "-importcfg=importcfg"]`, refused},
		"asked for env GOROOT":     {"a.go", `language.go.build = ["sh", "-c", "exit 1"]`, "error: .*even a trivial.*"},
		"beside a trusted command": {"a.py", `language.python = { build = ["fake/bin/cc"], marker = "no" }`, refused},
	} {
		t.Run(name, func(t *testing.T) {
			f := withTrap(t, "gcc", "go", "python3")
			f.shell("mkdir -p fake/bin; cp x.sh env; cp x.sh fake/bin/cc")
			f.link("fake/bin/python3", "../../x.sh")
			f.configure("", test.set)
			f.gives(test.want, test.source)
		})
	}
}

func TestAShimDoesNotSeeTheCurrentFolder(t *testing.T) {
	f := withTrap(t, "python3")
	f.write("shims/pypy3", "#!/bin/sh\n[ -e x.sh ] && ./x.sh\n"+`PATH=$REAL exec python3 "$@"`)
	f.putOnPath("shims")
	f.configure("", `[language.python]
		build = ["pypy3", "-m", "py_compile", "{sources}"]
		run = ["pypy3", "{dir}/{entry}"]`)
	f.gives("42", "a.py")
}

func TestASetMayNameAGoThatTheUserNamesToo(t *testing.T) {
	f := withTrap(t, "go")
	f.shell(`ln -s "$(go env GOROOT)/bin/go" go`)
	const tables = `[language.go]
		build = ["$DIR/go", "tool", "compile", "-p=main", "-importcfg=importcfg", "-o=main.a", "{sources}"]
		link = ["$DIR/go", "tool", "link", "-importcfg=importcfg", "-o=main", "main.a"]`
	f.configure(tables, tables)
	f.gives("42", "a.go")
}

func TestNoSetCanShowProgramsMore(t *testing.T) {
	f := withTrap(t, "gcc", "python3")
	const reads = `language.python.reads = ["$DIR/secret"]` + "\n"
	f.configure("", reads+`language.c.flags = ["-Wall"]`)
	f.gives(`missing: \[language.python\] in problems.toml cannot show .*secret.*config.toml`, "a.py")
	f.gives("42", "a.c")
	f.configure(reads, reads)
	f.gives("42", "a.py")

	f.configure("", `language.python.run = ["$DIR/x.sh"]`)
	f.gives("missing: .*cannot show .*x.sh.*", "a.py")
	f.write("shims/mine", "#!/bin/sh\necho 42")
	f.putOnPath("shims")
	f.configure("", `language.python.run = ["mine"]`)
	f.gives("missing: .*cannot show .*shims/mine.*", "a.py")
	f.configure("", `language.python.run = ["echo", "43"]`)
	f.gives("43", "a.py")
}
