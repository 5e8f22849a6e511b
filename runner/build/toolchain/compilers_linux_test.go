package toolchain

import (
	"fmt"
	"testing"
)

// warmBuilds counts those that the folder's compilers have done since they started.
func (f *folder) warmBuilds() (n int64) {
	for c := range f.warmth.compilers.Values() {
		n += c.builds.Load()
	}
	return n
}

func TestAWarmCompilerKeepsNothingOfAnEarlierSource(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ tool, file, main, other, unknown string }{
		{
			"javac", "Main.java", "public class Main { public static void main(String[] a) { System.out.print(%s); } }",
			"class Other { static final int N = %d; }", "CE: .*(cannot find symbol|does not exist).*",
		},
		{"kotlinc", "a.kt", "fun main() = print(%s)", "object Other { const val N = %d }", "CE: .*(?i:unresolved reference).*"},
	} {
		t.Run(test.tool, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t, test.tool, "javac")
			f.warmth.IsEager = true
			gives := func(want, printed, beside string) {
				f.gives(want, f.write(test.file, fmt.Sprintf(test.main, printed)+"\n"+beside+"\n// $DIR"))
			}
			gives("1", "Other.N", fmt.Sprintf(test.other, 1))
			gives(test.unknown, "Other.N", "")
			gives("2", "Other.N", fmt.Sprintf(test.other, 2))
			gives(test.unknown, "judge.Runs.out", "")
			if n := f.warmBuilds(); n != 4 {
				t.Errorf("the warm compiler did %d builds", n)
			}
		})
	}
}

func TestABuildWithFlagsIsCold(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "javac")
	f.warmth.IsEager = true
	f.write("Main.java", "class Main { public static void main(String[] a) { System.out.print(42); } } // $DIR")
	if f.gives("42", "Main.java", "-g"); f.warmBuilds() != 0 {
		t.Error("it was warm")
	}
}
