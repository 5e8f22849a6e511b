package harness

var typescriptLanguage = language{
	reserved: javascriptLanguage.reserved,
	typeName: spelling("%s[]",
		"void,number,number,number,number,boolean,string,string,ListNode,TreeNode,_Node,NestedInteger"),
	lex:           javascriptLanguage.lex,
	declarations:  declaredInJavaScript,
	isFunction:    javascriptLanguage.isFunction,
	wrap:          wrapTypeScript,
	nameAnonymous: javascriptLanguage.nameAnonymous,
}

// wrapTypeScript has JavaScript's harness load what the compiler makes. The language always starts at main.js.
func wrapTypeScript(s *submission) (Wrapped, error) {
	s.File, s.Compiled, s.Pieces = "solution.ts", "solution.js", []int{}
	s.supplyNodes(javascriptLanguage.lex(s.source), func(string) bool { return false }) // the source's own take the names
	return Wrapped{
		Files: map[string][]byte{
			s.File: s.source, "main.js": render("call.cjs.tmpl", s), "judge_nodes.d.ts": render("nodes.d.ts.tmpl", s),
		},
		Sources: []string{s.File},
		Entry:   s.File,
		Probe:   true,
	}, nil
}
