package harness

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	gotoken "go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/input/signature"
)

var goLanguage = language{
	typeName:     goType,
	lex:          lex.Go.Lex,
	declarations: declaredInGo,
	isFunction: func(source []byte, _ string) bool {
		return !lex.Go.Lex(source).Has(0, "func", "main", "(")
	},
	wrap:          wrapGo,
	nameAnonymous: nameInGo,
}

const suppliedImports = "bufio bytes cmp container/heap container/list container/ring errors fmt iter maps math math/big " +
	"math/bits math/rand os reflect regexp slices sort strconv strings sync time unicode unicode/utf8"

func goType(v value) string {
	var b strings.Builder
	for _, n := range v.Lengths {
		if n == 0 {
			b.WriteString("[]")
		} else {
			fmt.Fprintf(&b, "[%d]", n)
		}
	}
	if v.Kind == signature.Nested {
		b.WriteString("*")
	}
	return b.String() + string(v.declared())
}

func wrapGo(s *submission) (Wrapped, error) {
	// Additions go on the package line, so that no line moves.
	ts := lex.Go.Lex(s.source)
	if i := ts.Index(0, "func", "main", "("); i >= 0 {
		copy(s.source[ts[i+1].Offset:], "_   ") // still compiled, so its imports stay in use
	}
	head, body := "package main", ";"+string(s.source)
	if ts.Match(0, "package") && ts.At(1).IsWord() {
		head, body = string(s.source[:ts[1].Offset])+"main", string(s.source[ts[1].End():])
	}
	file, err := parser.ParseFile(gotoken.NewFileSet(), s.File, head+body, 0)
	if list, ok := err.(scanner.ErrorList); ok {
		return Wrapped{}, fmt.Errorf("%s:%d: syntax error: %s\nthe function wanted is\n%s",
			s.File, list[0].Pos.Line, list[0].Msg, s.Wanted)
	}
	if s.Methods != nil {
		s.Names = []string{"Constructor"}
	}
	if err := s.findNamed(func(name string) bool { return definesInGo(ts, name) }); err != nil {
		return Wrapped{}, err
	}
	s.supplyNodes(ts, func(name string) bool { return ts.Has(0, "type", name) || ts.Has(1, name, "struct", "{") })
	s.adoptGoTypes(file)
	for i, method := range s.Methods { // a few of LeetCode's templates have no capital
		if ts.Has(1, s.Name, ")", method.Capital()) || !ts.Has(1, s.Name, ")", method.Name) {
			s.Methods[i].Name = method.Capital()
		}
	}
	for _, importPath := range missingImports(file) {
		head += ";import " + strconv.Quote(importPath)
	}
	return Wrapped{
		Files: map[string][]byte{s.File: []byte(head + body), "judge_call.go": render("call.go.tmpl", s)},
		// Variables are initialised in file order, and the harness must take
		// stdout before the source's variables can.
		Sources: []string{"judge_call.go", s.File},
		Entry:   "judge_call.go",
	}, nil
}

func definesInGo(ts lex.Tokens, name string) bool {
	return ts.Has(0, "func", name) || ts.Has(0, "var", name)
}

// missingImports lists the supplied packages that file uses without declaring
// or importing anything of the same name.
func missingImports(file *ast.File) []string {
	supplied := map[string]string{}
	for importPath := range strings.FieldsSeq(suppliedImports) {
		supplied[path.Base(importPath)] = importPath
	}
	for _, spec := range file.Imports {
		if spec.Name != nil {
			delete(supplied, spec.Name.Name)
		} else {
			delete(supplied, path.Base(strings.TrimSuffix(strings.Trim(spec.Path.Value, "\"`"), "/v2")))
		}
	}
	missing := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			// The parser's resolution is exact for the left side of a selector.
			if x, ok := selector.X.(*ast.Ident); ok && x.Obj == nil && supplied[x.Name] != "" {
				missing[supplied[x.Name]] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(missing))
}

// adoptGoTypes lets the function declare a slice where the signature has an array.
func (s *submission) adoptGoTypes(file *ast.File) {
	for _, decl := range file.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Recv != nil || fn.Name.Name != s.Callee || fn.Type.Params.NumFields() != len(s.Params) {
			continue
		}
		i := 0
		for _, field := range fn.Type.Params.List {
			for range max(len(field.Names), 1) {
				s.Params[i].adoptSlices(field.Type)
				i++
			}
		}
		if fn.Type.Results.NumFields() == 1 {
			s.Result.adoptSlices(fn.Type.Results.List[0].Type)
		}
	}
}

func (v *value) adoptSlices(declared ast.Expr) {
	loose := value{Kind: v.Kind, Lengths: slices.Clone(v.Lengths)}
	rest := types.ExprString(declared)
	for level := range loose.Lengths {
		if strings.HasPrefix(rest, "[]") {
			loose.Lengths[level] = 0
		}
		_, rest, _ = strings.Cut(rest, "]")
	}
	v.Type = goType(loose)
}
