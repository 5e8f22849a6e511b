package runner

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/cpjudge/runner/problem"
)

// The words that stand, in a tool's command, for the solution and for each case's input.
const toolSolution, toolInput = "COMMAND", "INPUT"

// setTool returns a site's testing tool, and readies the problem to have it for its interactor.
// Unless the tool reads the problem's inputs, its command is the one case.
func (o Overrides) setTool(p *problem.Problem) (*problem.Source, error) {
	words, err := shellquote.Split(o.Tool)
	if len(words) > 1 && regexp.MustCompile(`^(python|pypy)[0-9.]*$`).MatchString(words[0]) {
		words = words[1:] // as the site's own instructions have it
	}
	if err != nil || len(words) == 0 {
		return nil, errors.New("give the tool's source and its arguments, " +
			"as in --tool 'testing_tool.py -f 1.in COMMAND'")
	}
	tool, err := o.openJuror(words[0])
	if err != nil {
		return nil, err
	}
	args, stdin := words[1:], ""
	if i := slices.Index(args, "<"); i >= 0 && i == len(args)-2 {
		args, stdin = args[:i], args[i+1]
	}
	files, err := toolFiles(args)
	if err != nil {
		return nil, err
	}
	launches := slices.Contains(args, toolSolution)
	p.Checker, p.Protocol = problem.Checker{Name: "tokens", Args: args}, "tool"
	if launches {
		p.Protocol = "launcher"
	}
	// A tool that starts the solution has the input on its stdin too.
	readsCases := slices.Contains(args, toolInput) || launches && len(files) == 0 && len(p.Cases) > 0
	switch {
	case stdin != "" && !launches:
		return nil, fmt.Errorf("only a tool with %s has its stdin free for %s", toolSolution, stdin)
	case stdin != "":
		input, err := readable(stdin)
		if err != nil {
			return nil, err
		}
		setOnlyCase(p, input)
	case !readsCases:
		setOnlyCase(p, problem.Text(""))
	case len(p.Cases) == 0:
		return nil, fmt.Errorf("there are no tests for %s to stand for; name an input file in its place", toolInput)
	}
	for i := range p.Cases {
		p.Cases[i].CheckerArgs, p.Cases[i].Files = nil, files
	}
	return &tool, nil
}

func setOnlyCase(p *problem.Problem, input problem.Data) {
	p.Cases, p.Groups, p.ScoreTree, p.Scoring = []problem.Case{{Name: "tool", Input: input}}, nil, nil, problem.PassFail
}

func readable(path string) (problem.Data, error) {
	file, err := OpenSource(path)
	return problem.File(file.FS, file.Path).Normalised(), err
}

// toolFiles returns the files that a tool's arguments name, and changes those to the
// names under which it will find them.
func toolFiles(args []string) (map[string]problem.Data, error) {
	files := map[string]problem.Data{}
	for i, arg := range args {
		path := arg
		if strings.HasPrefix(arg, "-") {
			_, path, _ = strings.Cut(arg, "=")
		}
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || path == toolInput || path == toolSolution {
			continue
		}
		data, err := readable(path)
		if err != nil {
			return nil, err
		}
		name := filepath.Base(path)
		if files[name] != nil {
			return nil, fmt.Errorf("two of its files are named %s; rename one", name)
		}
		files[name], args[i] = data, strings.TrimSuffix(arg, path)+name
	}
	return files, nil
}
