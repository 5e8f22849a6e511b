package toolchain

import "testing"

// printsFrom returns a program in C that prints what an #include gives it.
func printsFrom(header string) string {
	return "#include <stdio.h>\nint main(void) { printf(\"%d\",\n#include " + header + "\n); }"
}

func TestHeadersAreFoundWhereTheCompilerWouldFindThem(t *testing.T) {
	f := newFolder(t, "gcc")
	f.write("lib/t.h", `#include "deep.h"`)
	f.write("lib/deep.h", "42")
	f.write("lib/mine/all", "#include <t.h>")
	f.gives("42", f.write("p/parent.c", printsFrom(`"../lib/t.h"`)))
	f.write("p/angled.c", printsFrom("<mine/all>"))
	f.gives("CE: .*name the header's folder with -I, or in include_dirs.*", "p/angled.c")
	f.gives("42", f.write("p/absolute.c", printsFrom(`"$DIR/lib/t.h"`)))

	t.Setenv("CPLUS_INCLUDE_PATH", f.path("lib"))
	f.gives("42", "p/angled.c")
	t.Setenv("CPLUS_INCLUDE_PATH", "")
	f.includeDirs = []string{f.path("lib")}
	f.gives("42", "p/angled.c")

	f.write("lib/deep.h", "41")
	f.gives("41", "p/parent.c")
	f.foreign = true
	f.gives("CE: .*a build sees only the headers.*", "p/parent.c")
}

func TestNoIncludeLeadsToAnAnswer(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "gcc")
	f.write("test/1.out", "42")
	f.write("p/answer.txt", "42")
	f.link("lib/link.h", "../test/1.out")
	for _, header := range []string{"answer.txt", "../test/1.out", "../lib/link.h"} {
		f.gives("CE: .*"+header+".*", f.write("p/a.c", printsFrom(`"`+header+`"`)))
	}
}

func TestPythonFindsModulesButNoData(t *testing.T) {
	f := newFolder(t, "python3")
	t.Setenv("PYTHONPATH", f.path("lib"))
	t.Setenv("PYTHONUSERBASE", f.path("user"))
	f.shell(`site=$(python3 -m site --user-site); mkdir -p "$site"; echo "N = 2" > "$site/installed.py"`)
	f.write("lib/far.py", "N = 10")
	f.write("p/near.py", "N = 30")
	f.write("p/package/part.py", "from near import N")
	f.write("p/package/1.out", "42")
	f.gives("42", f.write("p/a.py", "import far, installed\nfrom package.part import N\nprint(N + far.N + installed.N)"))
	f.write("p/reads.py", "import os, package.part\nopen(os.path.dirname(package.part.__file__) + '/1.out')")
	f.gives(".*FileNotFoundError.*", "p/reads.py")
	f.foreign = true
	f.gives(".*ModuleNotFoundError.*", "p/a.py")
}

func TestASourceInACargoProjectHasItsCrates(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "rustc", "cargo")
	f.write("round/Cargo.toml", `package = { name = "round", version = "0.1.0", edition = "2021" }
		[dependencies]
		fast-io = { version = "1", features = ["forty"] }
		mine = { path = "../mine" }
		unfetched = "9"`)
	f.write("round/.cargo/config.toml", `source.crates-io.replace-with = "vendored"
		source.vendored.directory = "vendor"`)
	f.write("round/vendor/fast-io/.cargo-checksum.json", `{"files": {}, "package": null}`)
	f.write("round/vendor/fast-io/Cargo.toml", `package = { name = "fast-io", version = "1.2.0" }
		features.forty = []`)
	f.write("round/vendor/fast-io/src/lib.rs", `#[cfg(feature = "forty")] pub fn forty() -> i32 { 40 }`)
	f.write("mine/Cargo.toml", `package = { name = "mine", version = "0.1.0" }`)
	f.write("mine/src/lib.rs", "pub fn two() -> i32 { 2 }")

	f.write("round/src/bin/a.rs", `fn main() { println!("{}", fast_io::forty() + mine::two()); }`)
	if got := f.gives("42", "round/src/bin/a.rs").Standard; got != "2021" {
		t.Errorf("built as the edition %s", got)
	}
	f.gives("error: .*run cargo fetch.*", f.write("round/src/bin/b.rs", "fn main() { unfetched::run(); }"))
}
