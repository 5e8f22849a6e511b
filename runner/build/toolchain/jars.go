package toolchain

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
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
			run = slices.Replace(run, i, i+2, "-cp", run[i+1]+jars, "{entry}")
		}
	}
	r.Language.Run = run
}

var manifestMain = text.Regexp(`(?m)^Main-Class: (\S+)`)

const manifestFile = "META-INF/MANIFEST.MF"

// mainOfJar returns the class that a jar starts at, or "". The compiler names only a main that is outside
// any object, so the jar may have to be given another.
func (u *Unit) mainOfJar(root *os.Root, name string) (class string, err error) {
	info, err := fs.Stat(root.FS(), name)
	if err != nil || !info.Mode().IsRegular() {
		return "", nil
	}
	file, err := root.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	jar, err := zip.NewReader(file, info.Size())
	if err != nil {
		return "", nil
	}
	manifest, _ := problem.File(jar, manifestFile).Normalised().Head(64 << 10) // if none, no match
	if match := manifestMain().FindStringSubmatch(strings.ReplaceAll(string(manifest), "\n ", "")); match != nil {
		return match[1], nil
	} else if class = u.mainClass(jar); class == "" {
		return "", nil
	}
	var mended bytes.Buffer
	w := zip.NewWriter(&mended)
	if header, err := w.Create(manifestFile); err == nil { // it is in memory
		fmt.Fprintf(header, "Manifest-Version: 1.0\nMain-Class: %s\n", class)
	}
	for _, entry := range jar.File {
		if entry.Name != manifestFile {
			err = errors.Join(err, w.Copy(entry))
		}
	}
	return class, errors.Join(err, w.Close(), root.WriteFile(name, mended.Bytes(), 0o755))
}
