package toolchain

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// javaTokens finds, besides the comments and literals to be skipped, braces, public type
// declarations, and main methods.
var javaTokens = text.Regexp(`//.*|/\*(?s:.*?)\*/|"""(?s:\\.|.)*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|[{}]|` +
	`\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*(?:class|interface|enum|record)\s+([\pL\pN_$]+)|\bvoid\s+main\b`)

// compactName is for a source with no class around its main. That class is named after the file, which must then be an identifier that is not in use.
const compactName = "CompactSource"

// nameJavaFiles gives each file the name of its public class, as javac demands.
func (u *Unit) nameJavaFiles() {
	for i, name := range u.Sources {
		depth := 0
		for _, token := range javaTokens().FindAllSubmatch(u.Files[name], -1) {
			switch {
			case token[0][0] == '{':
				depth++
			case token[0][0] == '}':
				depth--
			case depth == 0 && (token[1] != nil || token[0][0] == 'v'):
				if wanted := path.Join(path.Dir(name), cmp.Or(string(token[1]), compactName)+".java"); u.Files[wanted] == nil && u.Sources[i] == name {
					u.Sources[i], u.Files[wanted] = wanted, u.Files[name]
					defer delete(u.Files, name)
				}
			}
		}
	}
}

// mainClass finds the class to run among those built in dir: one that mentions
// main(String[]), by preference the one asked for, Main, or one named as a file is.
func (u *Unit) mainClass(dir fs.FS) string {
	var classes []string
	_ = fs.WalkDir(dir, ".", func(name string, _ fs.DirEntry, _ error) error { // an unreadable class is no candidate
		class, ok := strings.CutSuffix(name, ".class")
		if !ok {
			return nil
		}
		if code, err := problem.File(dir, name).Head(maxExecutable); err == nil && mentionsMain(code) {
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
	return strings.ReplaceAll(slices.MinFunc(classes, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) }), "/", ".")
}

// mentionsMain looks for the name and type of main in a class file's constant
// pool. Since Java 25, whose class files are version 69, it may take no arguments.
func mentionsMain(class []byte) bool {
	return bytes.Contains(class, []byte("\x01\x00\x04main")) && (bytes.Contains(class, []byte("([Ljava/lang/String;)V")) || class[7] >= 69)
}
