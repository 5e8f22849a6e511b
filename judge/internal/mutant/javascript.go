package mutant

import "strings"

func languageJavaScript() *language {
	return &language{
		id: "javascript", singles: 20, support: supportJavaScript, parse: parseStatements,
		operators: "** ?? ?.", definers: "function class",
		opensBlock: func(f *file, i int) bool { return f.is(i-1, ") =>") },
		declares:   startsWithLet,
		switches:   switchesLikeC("judgeMutant", ""),
	}
}

// supportJavaScript quotes readFileSync, which the function harness would take for reading stdin.
func supportJavaScript(f *file) []insertion {
	first := 0
	if f.tokens.At(0).Literal { // "use strict" must stay first
		first = f.statementEnd(f.all())
	}
	files := `require("fs")`
	imports := ""
	if strings.HasSuffix(f.path, ".mjs") || f.isModule() {
		files, imports = "judgeFiles", `import judgeFiles from "fs";`
	}
	number := files + `.existsSync(FILE_NAME) ? +` + files + `["readFileSync"](FILE_NAME, "utf8") : 0`
	return []insertion{{f.offsetOf(first), imports + "const judgeMutant = " + number + ";\n"}}
}

func (f *file) isModule() bool {
	return f.has(f.all(), "import") && f.at(f.find(f.all(), "import")+1) != "("
}
