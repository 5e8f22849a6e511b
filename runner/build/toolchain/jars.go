package toolchain

import (
	"archive/zip"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// takesJar reports whether a file is a library for the language's class path.
func (l *Language) takesJar(file string) bool {
	return (l.Driver == driverJava || l.Runtime == "java") && strings.EqualFold(path.Ext(file), ".jar")
}

// useJars puts the grader's jars on the class path, to build and to run.
// The recipe must have its own copy of the language.
func (r *Recipe) useJars() {
	r.flags = append(r.flags, "-cp", ".:"+strings.Join(r.jars, ":"))
	jars := ":{dir}/" + strings.Join(r.jars, ":{dir}/")
	run := slices.Clone(r.Language.Run)
	for i, word := range r.Language.Run[:len(run)-1] {
		switch word {
		case "-cp", "-classpath", "--class-path":
			run[i+1] += jars
		case "-jar": // with which Java takes no class path
			r.mainJar = strings.TrimPrefix(run[i+1], "{dir}/")
			run = slices.Replace(run, i, i+2, "-cp", run[i+1]+jars, "{entry}")
		}
	}
	r.Language.Run = run
}

var manifestMain = text.Regexp(`(?m)^Main-Class: (\S+)`)

// mainOfJar returns the class that a jar starts at, or "".
func mainOfJar(root *os.Root, name string) string {
	info, err := fs.Stat(root.FS(), name)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := root.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	jar, err := zip.NewReader(file, info.Size())
	if err != nil {
		return ""
	}
	manifest, _ := problem.File(jar, "META-INF/MANIFEST.MF").Normalised().Head(64 << 10) // if none, no match
	if match := manifestMain().FindStringSubmatch(strings.ReplaceAll(string(manifest), "\n ", "")); match != nil {
		return match[1]
	}
	return ""
}
