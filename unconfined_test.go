package cpjudge

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// processStarts lists every function that starts a process, and what it starts. Before adding
// one, make sure that no set, package, submission or current folder has a say in it, and
// update docs/reference/sandbox.md.
var processStarts = map[string]string{
	"runner/sandbox/namespaces_linux.go: startBox":            "this executable, as a box",
	"runner/sandbox/system_darwin.go: startBox":               "this executable, as a box",
	"runner/sandbox/spawn_linux.go: spawn":                    "a program, confined",
	"runner/sandbox/spawn.go: spawn":                          "a program, at the level none",
	"runner/build/toolchain/precompile.go: startInBackground": "this executable, which makes a box",
	"runner/build/toolchain/trust.go: unconfined":             "only what the next two ask for",
	"runner/build/toolchain/locate.go: ask":                   "the user's own toolchain, with its locate arguments",
	"runner/build/toolchain/golang.go: listGoAsUser":          "the user's own go, on its standard library",
}

func TestOnlyListedFunctionsStartProcesses(t *testing.T) {
	starter := regexp.MustCompile(`^(exec\.(Command|CommandContext|Cmd)|\w+\.(ForkExec|StartProcess|Exec)|cloneAndRun|unconfined)$`)
	found := map[string]bool{}
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "testdata") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			return err
		}
		for _, declaration := range file.Decls {
			name, body := "a variable", ast.Node(declaration)
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Body == nil {
				continue
			} else if ok {
				name, body = function.Name.Name, function.Body
			}
			for node := range ast.Preorder(body) {
				if expression, ok := node.(ast.Expr); ok && starter.MatchString(types.ExprString(expression)) {
					found[path+": "+name] = true
				}
			}
		}
		return nil
	})
	got, want := slices.Sorted(maps.Keys(found)), slices.Sorted(maps.Keys(processStarts))
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("processes are started by\n%s\nbut the list has\n%s\n%v", strings.Join(got, "\n"), strings.Join(want, "\n"), err)
	}
}
