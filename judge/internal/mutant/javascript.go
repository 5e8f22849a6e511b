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
func supportJavaScript(f *file) []edit {
	first := 0
	if f.tokens.At(0).Literal { // "use strict" must stay first
		first = f.statementEnd(span{0, len(f.tokens)})
	}
	files := `require("fs")`
	imports := ""
	if strings.HasSuffix(f.path, ".mjs") || f.isModule() {
		files, imports = "judgeFiles", `import judgeFiles from "fs";`
	}
	return []edit{insertAt(f.offsetOf(first), imports+`const judgeMutant = `+files+`.existsSync(FILE_NAME) ? +`+files+`["readFileSync"](FILE_NAME, "utf8") : 0;
`)}
}

func (f *file) isModule() bool {
	all := span{0, len(f.tokens)}
	return f.has(all, "import") && f.at(f.find(all, "import")+1) != "("
}
