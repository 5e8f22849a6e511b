package toolchain

import (
	"os"
	"runtime"
	"testing"

	"example.com/cpjudge/runner/problem"
)

const printsN = "#include <stdio.h>\n#include \"n.h\"\nint main(void) { printf(\"%d\", N); }\n"

func TestABuildIsKeptUntilAHeaderOrAFlagChanges(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "gcc")
	f.write("a.c", printsN+"// $DIR") // no other test, or run of this one, has built it
	f.write("n.h", "#include \"deep/m.h\"\n#ifndef N\n#define N M\n#endif")
	header := f.path(f.write("deep/m.h", "#define M 42"))
	if first, second := f.gives("42", "a.c"), f.gives("42", "a.c"); first.Cached || !second.Cached {
		t.Errorf("from the cache: %t, and then %t", first.Cached, second.Cached)
	}
	before, err := os.Stat(header)
	f.check(err)
	f.write("deep/m.h", "#define M 43") // of the same size, and with the same time
	f.check(os.Chtimes(header, before.ModTime(), before.ModTime()))
	f.gives("43", "a.c")
	f.gives("7", "a.c", "-DN=7")
}

func TestAChangedCompilerMeansANewBuildAndAMissingOneIsNoCompileError(t *testing.T) {
	f := newFolder(t, "gcc")
	f.write("a.c", printsN)
	f.write("n.h", "")
	f.configure(`language.c.build = ["$DIR/bin/cc", "-o", "main", "{sources}"]`, "")
	for _, n := range []string{"42", "7"} {
		f.write("bin/cc", "#!/bin/sh\nexec gcc -DN="+n+` "$@"`)
		f.gives(n, "a.c")
	}
	f.check(os.Remove(f.path("bin/cc")))
	const advice = `install it, or give its path under \[language.c\].*`
	f.gives(`missing: C17 needs \S*bin/cc, which was not found; `+advice, "a.c")
}

func TestFlagsThatBreakEveryBuildAreNoCompileError(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "gcc")
	f.gives("error: .*cannot build even a trivial program.*", f.write("a.c", prints42), "-no-such-flag")
}

func TestGolfersMayLeaveOutTypesAndHeaders(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "gcc")
	f.configure(`language.c.flags = ["-Werror=implicit-int", "-Werror=implicit-function-declaration"]`, "") // as in GCC 14
	f.gives("42", f.write("a.c", `main(){puts("42");}`))
}

func TestHugeGlobalsAreNamedAsSuch(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("other linkers say other things")
	}
	f := newFolder(t, "gcc")
	f.write("a.c", `#include <stdio.h>
		int table[100000][100000];
		int main(void) { return printf("%d", table[getchar()][1]++); }`)
	f.gives("CE: the global arrays are too large: together they may take at most 2 GiB", "a.c")
}

func TestTheJudgeSuppliesTheHeaderThatLibcppLacks(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "clang++")
	f.configure(`[language.cpp]
		build = ["clang++", "-stdlib=libc++", "-std=c++20", "-o", "main", "{sources}", "{flags}"]`, "")
	f.gives("42", f.write("a.cpp", `#include <bits/stdc++.h>
		#ifndef _LIBCPP_VERSION
		#error not libc++
		#endif
		int main() { std::cout << std::max(42, 1); }`))
}

func TestTheNewestStandardThatWorksIsTaken(t *testing.T) {
	t.Parallel()
	const cpp = "#include <cstdio>\n#include <utility>\nusing namespace std;\n"
	for want, test := range map[string]struct{ tool, name, text string }{
		"C++23":     {"g++", "a.cpp", cpp + `enum class N { it = 42 }; int main() { printf("%d", to_underlying(N::it)); }`},
		"C++20":     {"g++", "a.cpp", cpp + `const int unreachable = 42; int main() { printf("%d", unreachable); }`},
		"Rust 2021": {"rustc", "a.rs", `fn main() { let gen = 42; println!("{gen}"); }`},
	} {
		t.Run(want, func(t *testing.T) {
			f := newFolder(t, test.tool)
			built := f.gives("42", f.write(test.name, test.text))
			if got := built.l.NameAs(built.Standard); got != want {
				t.Errorf("built as %s", got)
			}
		})
	}
}

func TestADamagedPrecompiledHeaderIsNoCompileError(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "g++")
	f.write("a.cpp", "#include <bits/stdc++.h>\nint main() { std::puts(\"42\"); }")
	const flag = "-DDAMAGED" // no other test has this header
	unit, err := f.table.Read(problem.Source{FS: os.DirFS(f.dir), Path: "a.cpp", Name: "a.cpp"})
	f.check(err)
	builder := &Builder{Cache: sharedCache, Pool: f.pool, Warmth: f.warmth}
	recipe, err := builder.Plan(t.Context(), f.table, unit, []string{flag}, false)
	f.check(err)
	key := builder.wish(recipe, builder.standards(recipe)[0]).Key
	header, err := sharedCache.Make(key, func(dir string) (string, error) { return "", os.Mkdir(dir+"/bits", 0o755) })
	f.check(err)
	header.Release()
	f.check(os.WriteFile(header.Dir+"/bits/stdc++.h", []byte("#error damaged"), 0o644))
	if f.gives("42", "a.cpp", flag); sharedCache.Has(key) {
		t.Error("the header is still there")
	}
}
