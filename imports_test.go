package cpjudge

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

const module = "example.com/cpjudge"

// layers are those of docs/architecture.md, from the lowest. A package imports only from its own and lower ones.
var layers = []string{
	"runner/files", "runner/sandbox", "runner/input", "runner/problem", "runner/build", "runner/jury", "runner/format",
	"runner", "judge/internal", "judge",
}

// onlyImportedBy lists the packages that are for a few others alone, and for what is below those.
var onlyImportedBy = map[string][]string{
	".":                      {"judge"}, // the bundled problems
	"judge/internal/report":  {"judge"},
	"github.com/fatih/color": {"judge/internal/report"},
	"testing/fstest":         {},
	"runner/input/syntax":    {"runner/input/"},
	"runner/input/model":     {"runner/input/"},
	"runner/input/generate":  {"runner/input/"},
	"runner/input/edit":      {"runner/input/"},
	"runner/input/shrink":    {"runner/input/"},
	"runner/input/guess":     {"runner/input/"},
	"runner/input/formula":   {"runner/input/"},
	"runner/input/reading":   {"runner/input/"},
	"runner/input/python":    {"runner/input/"},
}

type listed struct {
	ImportPath, Dir, Doc, Export string
	GoFiles, Imports             []string
	DepOnly                      bool
}

var packages = sync.OnceValues(func() (all []listed, err error) {
	listing, err := exec.Command("go", "list", "-json", "-export", "-deps", "./...").Output()
	for in := json.NewDecoder(bytes.NewReader(listing)); err == nil && in.More(); {
		all = append(all, listed{})
		err = in.Decode(&all[len(all)-1])
	}
	return all, err
})

func ownPackages(t *testing.T) []listed {
	all, err := packages()
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(slices.Clone(all), func(p listed) bool { return p.DepOnly })
}

func nameOf(path string) string {
	if path == module {
		return "."
	}
	return strings.TrimPrefix(path, module+"/")
}

// layerOf returns -1 for a package in none.
func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer string) bool {
		return name == layer || layer != "runner" && layer != "judge" && strings.HasPrefix(name, layer+"/")
	})
}

func TestImportsRunOneWay(t *testing.T) {
	for _, p := range ownPackages(t) {
		name := nameOf(p.ImportPath)
		isData := strings.HasPrefix(name, "solutions/") || strings.HasPrefix(name, "problems/")
		if p.Doc == "" {
			t.Errorf("%s has no package comment", name)
		}
		if layerOf(name) < 0 && !isData && name != "." {
			t.Errorf("%s is in none of the layers", name)
		}
		for _, path := range p.Imports {
			host, _, _ := strings.Cut(path, "/")
			importers, isReserved := onlyImportedBy[nameOf(path)]
			isImporter := func(one string) bool {
				return name == one || strings.HasSuffix(one, "/") && strings.HasPrefix(name+"/", one)
			}
			if layerOf(nameOf(path)) > layerOf(name) || isReserved && !slices.ContainsFunc(importers, isImporter) ||
				isData && strings.Contains(host, ".") {
				t.Errorf("%s imports %s", name, path)
			}
		}
	}
}

// makesProblems lists the commands' packages that write problems in other formats, and so make their own.
var makesProblems = []string{"judge/internal/convert", "judge/internal/companion"}

func TestCommandsAssignNoFieldOfAProblem(t *testing.T) {
	all, _ := packages() // ownPackages reports the error
	files := token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(all[slices.IndexFunc(all, func(p listed) bool { return p.ImportPath == path })].Export)
	})}
	for _, p := range ownPackages(t) {
		if name := nameOf(p.ImportPath); !strings.HasPrefix(name, "judge") || slices.Contains(makesProblems, name) {
			continue
		}
		var sources []*ast.File
		for _, name := range p.GoFiles {
			source, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			sources = append(sources, source)
		}
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{}}
		if _, err := config.Check(p.ImportPath, files, sources, info); err != nil {
			t.Fatal(err)
		}
		for _, source := range sources {
			for node := range ast.Preorder(source) {
				for _, target := range assignedBy(node) {
					if isInProblem(target, info) {
						t.Errorf("%s: assigns to %s", files.Position(target.Pos()), types.ExprString(target))
					}
				}
			}
		}
	}
}

func assignedBy(node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return node.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{node.X}
	}
	return nil
}

// isInProblem reports whether an expression is a problem behind a pointer, or any part of one.
func isInProblem(target ast.Expr, info *types.Info) bool {
	isProblem := func(t types.Type) bool {
		return strings.TrimPrefix(t.String(), "*") == module+"/runner/problem.Problem"
	}
	switch target := target.(type) {
	case *ast.StarExpr:
		return isProblem(info.TypeOf(target)) || isInProblem(target.X, info)
	case *ast.IndexExpr:
		return isInProblem(target.X, info)
	case *ast.SelectorExpr:
		return info.Selections[target] != nil && (isProblem(info.TypeOf(target.X)) || isInProblem(target.X, info))
	}
	return false
}
