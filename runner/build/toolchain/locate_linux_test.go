package toolchain

import (
	"os"
	"testing"
)

// putOnPath puts one of the folder's own first on the PATH, and keeps the old one as $REAL.
func (f *folder) putOnPath(dir string) {
	f.Setenv("REAL", os.Getenv("PATH"))
	f.Setenv("PATH", f.path(dir)+":"+os.Getenv("PATH"))
}

// Its shims are all links to it. One lies beside a lib/modules, as /usr/bin does.
func TestMiseIsAskedWhereItsToolsAre(t *testing.T) {
	f := newFolder(t, "java", "javac", "python3")
	f.write("usr/bin/mise", "#!/bin/sh\n"+`[ "$1" = which ] && PATH=$REAL command -v "$2"`)
	f.write("usr/lib/modules/.keep", "")
	for _, tool := range []string{"java", "javac", "python3"} {
		f.link("shims/"+tool, "../usr/bin/mise")
	}
	f.putOnPath("shims")
	f.gives("42", f.write("A.java", "class A { public static void main(String[] a) { System.out.print(42); } }"))
	f.gives("42", f.write("a.py", "print(42)"))
}

func TestAToolchainMayNeedTheLibraryPath(t *testing.T) {
	f := newFolder(t, "gcc", "python3")
	f.write("answer.c", "int answer(void) { return 42; }")
	f.write("needy.c", "#include <stdio.h>\nint answer(void);\nint main(void) { printf(\"%d\", answer()); }")
	f.shell(`mkdir -p tool/bin deps/lib64
		gcc -shared -fPIC -o deps/lib64/libanswer.so answer.c
		gcc -o tool/bin/needy needy.c -Ldeps/lib64 -lanswer`)
	f.write("other/lib/1.out", "42")
	f.putOnPath("tool/bin")
	t.Setenv("LD_LIBRARY_PATH", f.path("deps/lib64")+":"+f.path("other/lib"))
	f.configure(`language.needy = { extensions = [".nd"], run = ["needy"] }`, "")
	f.gives("42", f.write("a.nd", ""))
	// A folder there that holds no library stays hidden.
	f.gives(".*(FileNotFound|Permission)Error.*", f.write("reads.py", "open('$DIR/other/lib/1.out')"))
}
