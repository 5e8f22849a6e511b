package toolchain

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/problem"
)

// compactName is for a source with no class around its main. That class is named after the file,
// which must then be an identifier that is not in use.
const compactName = "CompactSource"

// nameJavaFiles gives each file the name of its public class, as javac demands.
func (u *Unit) nameJavaFiles() {
	for i, name := range u.Sources {
		for _, class := range classesThatNameFile(lex.Java.Lex(u.Files[name])) {
			if wanted := path.Join(path.Dir(name), class+".java"); u.Files[wanted] == nil {
				u.Sources[i], u.Files[wanted] = wanted, u.Files[name]
				defer delete(u.Files, name)
				break
			}
		}
	}
}

// classesThatNameFile returns a source's public types, and compactName for a main that is in no class.
func classesThatNameFile(tokens lex.Tokens) (classes []string) {
	isPublic := false
	for i, t := range tokens {
		switch {
		case t.Depth > 0:
		case isPublic && slices.Contains([]string{"class", "interface", "enum", "record"}, t.Text) && tokens.At(i+1).IsWord():
			classes = append(classes, tokens[i+1].Text)
		case tokens.Match(i, "void", "main"):
			classes = append(classes, compactName)
		}
		isModifier := slices.Contains([]string{"final", "abstract", "strictfp", "sealed"}, t.Text)
		isPublic = t.Text == "public" || isPublic && isModifier
	}
	return classes
}

// mainClass finds the class to run among those built in dir: one that mentions
// main(String[]), by preference the one asked for, Main, or one named as a file is.
func (u *Unit) mainClass(dir fs.FS) string {
	var classes []string
	_ = fs.WalkDir(dir, ".", func(name string, _ fs.DirEntry, _ error) error { // what cannot be read is no candidate
		if class, ok := strings.CutSuffix(name, ".class"); ok && mentionsMain(problem.File(dir, name)) {
			classes = append(classes, class)
		}
		return nil
	})
	if len(classes) == 0 {
		return ""
	}
	rank := func(class string) int {
		simple := path.Base(class)
		return slices.Index([]bool{
			simple == strings.TrimSuffix(u.Entry, ".java") || strings.ReplaceAll(class, "/", ".") == u.Entry,
			simple == "Main",
			slices.ContainsFunc(u.Sources, func(file string) bool { return path.Base(file) == simple+".java" }),
			true,
		}, true)
	}
	best := slices.MinFunc(classes, func(a, b string) int { return rank(a) - rank(b) })
	return strings.ReplaceAll(best, "/", ".")
}

// mentionsMain looks for the name and type of main in a class file's constant
// pool. Since Java 25, whose class files are version 69, it may take no arguments.
func mentionsMain(file problem.Data) bool {
	class, err := file.Head(maxExecutable)
	has := func(constant string) bool { return bytes.Contains(class, []byte(constant)) }
	return err == nil && has("\x01\x00\x04main") && (has("([Ljava/lang/String;)V") || class[7] >= 69)
}
