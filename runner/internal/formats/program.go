package formats

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// extensions gives the language of a source file: the judge's name for it, or
// the ICPC code of one that the judge lacks.
var extensions = map[string]string{
	".c": "c", ".C": "cpp", ".cc": "cpp", ".cpp": "cpp", ".cxx": "cpp", ".c++": "cpp",
	".go": "go", ".java": "java", ".js": "javascript", ".py": "python", ".py3": "python", ".rs": "rust",

	".adb": "ada", ".a68": "algol68", ".apl": "apl", ".sh": "bash", ".cob": "cobol", ".cr": "crystal",
	".cs": "csharp", ".d": "d", ".dart": "dart", ".ex": "elixir", ".erl": "erlang", ".fth": "forth",
	".f90": "fortran", ".fs": "fsharp", ".ss": "gerbil", ".hs": "haskell", ".jl": "julia", ".kt": "kotlin",
	".lisp": "lisp", ".cl": "lisp", ".lua": "lua", ".mod": "modula2", ".nim": "nim", ".m": "objectivec",
	".ml": "ocaml", ".odin": "odin", ".pas": "pascal", ".pm": "perl", ".php": "php", ".pl": "prolog",
	".py2": "python2", ".rkt": "racket", ".rb": "ruby", ".scala": "scala", ".sim": "simula", ".st": "smalltalk",
	".sno": "snobol", ".swift": "swift", ".ts": "typescript", ".vb": "visualbasic", ".zig": "zig",
}

// languageOf returns the language of a file, or "" if it is no source.
func languageOf(name string) string {
	if path.Base(name) == "go.mod" {
		return ""
	}
	if language, ok := extensions[path.Ext(name)]; ok {
		return language
	}
	return extensions[strings.ToLower(path.Ext(name))]
}

// nameFiles sets the files that stand for stdin and stdout, as config names them.
func nameFiles(p *problem.Problem, config, input, output string) error {
	for _, name := range []string{input, output} {
		if name != "" && (name == "." || !fs.ValidPath(name) || strings.ContainsAny(name, "/\x00")) {
			return fmt.Errorf("%s: %q cannot be the input or output file; give a name with no folder", config, name)
		}
	}
	p.InputFile, p.OutputFile = input, output
	return nil
}
