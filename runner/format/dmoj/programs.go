package dmoj

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/jury/checker"
	"example.com/cpjudge/runner/problem"
)

// programConfig is a bridged checker, an interactor or a generator.
type programConfig struct {
	Files, Source  yaml.Node // a name, or a list of them
	Lang, Language string
	Flags          read.Words
	Args           pythonWords
	Type           read.Keyword
	ArgsFormat     string `yaml:"args_format_string"`
	Unbuffered     *read.Boolean
	Percent        read.Boolean         `yaml:"treat_checker_points_as_percentage"` // of the fork VNOJ
	Others         map[string]yaml.Node `yaml:",inline"`
}

// harmlessFlag matches those that do not change what a program does.
var harmlessFlag = text.Regexp(`^-(O|W|std=|lm$|static|pipe|g$|s$|march)`)

// source returns the program. Its flags and its unbuffered output become lines of a source.
func (r *reader) source(given programConfig, unbuffered bool) (*problem.Source, error) {
	const harmless = "time_limit memory_limit compiler_time_limit preprocessing_time feedback cached"
	if err := r.CheckUnknown(configFile, given.Others, harmless, given); err != nil {
		return nil, err
	}
	var names []string
	for _, list := range []*yaml.Node{&given.Files, &given.Source} {
		for _, n := range append([]*yaml.Node{list}, list.Content...) {
			if n.Kind != yaml.ScalarNode {
				continue
			}
			name, _, err := r.File(".", n.Value)
			if err != nil {
				return nil, err
			}
			names = append(names, name)
		}
	}
	first := slices.IndexFunc(names, func(name string) bool { return toolchain.LanguageOf(name) != "" })
	if first < 0 {
		return nil, errors.New("a program has no source in a known language among its files")
	}
	names[0], names[first] = names[first], names[0]
	if strings.HasSuffix(cmp.Or(given.Lang, given.Language), "2") && path.Ext(names[0]) == ".py" { // PY2 or PYPY2
		return &problem.Source{FS: r.FS, Path: names[0], Name: names[0], Language: "python2"}, nil
	}
	var defines string
	for _, flag := range given.Flags {
		if define, isMacro := strings.CutPrefix(flag, "-D"); isMacro {
			defines += lex.Define(define)
		} else if !harmlessFlag().MatchString(flag) {
			return nil, read.Unsupported(configFile, "the compiler flag %.40q", flag)
		}
	}
	adjustment := fmt.Sprint(defines, unbuffered)
	if earlier, used := r.adjustments[names[0]]; used && earlier != adjustment {
		return nil, read.Unsupported(configFile, "building %.40s in two ways", names[0])
	}
	r.adjustments[names[0]] = adjustment
	source, err := r.adjusted(names, defines, unbuffered)
	if err == nil {
		source.Standard = given.standard()
	}
	return source, err
}

var statedStandard = text.Regexp(`^(?:CPP|C|-std=(?:c|gnu)(?:\+\+)?)(\d\d)$`)

// standard returns the version of C or C++ that is stated, if any. The language's flag comes last on DMOJ, so it wins.
func (p programConfig) standard() (standard string) {
	for _, word := range slices.Concat(p.Flags, read.Words{p.Lang, p.Language}) {
		if match := statedStandard().FindStringSubmatch(word); match != nil {
			standard = match[1]
		}
	}
	return standard
}

const (
	unbufferedC = "#include <stdio.h>\n" +
		"__attribute__((constructor)) static void unbuffer_stdout(void) { setvbuf(stdout, NULL, _IONBF, 0); }\n"
	unbufferedPython = "import runpy, sys\nsys.stdout.reconfigure(line_buffering=True)\n" +
		"runpy.run_module(%q, run_name=\"__main__\")\n"
)

func (r *reader) adjusted(names []string, defines string, unbuffered bool) (*problem.Source, error) {
	main, language := names[0], toolchain.LanguageOf(names[0])
	content, err := r.Content(main)
	switch {
	case err != nil:
		return nil, err
	case r.Written[main] != nil:
	case (language == "c" || language == "cpp") && (defines != "" || unbuffered):
		r.Written[main] = fmt.Appendf(nil, "%s#line 1\n%s\n", defines, content)
		if unbuffered {
			r.Written[main] = append(r.Written[main], unbufferedC...)
		}
	case language == "python" && unbuffered && filename.Stem(main) != "main":
		starter := path.Join(path.Dir(main), "main.py")
		r.Written[starter] = fmt.Appendf(nil, unbufferedPython, filename.Stem(main))
		names = append([]string{starter}, names...)
	}
	source, err := r.Program(names...)
	if err == nil {
		source.Name = main
	}
	return source, err
}

// unbufferSubmissions spares a submission the flushing, in the languages that do not flush each line anyway.
func (r *reader) unbufferSubmissions() {
	r.P.GraderIsLibrary = true
	r.AddGraderFile("c", "unbuffered.c", problem.Text(unbufferedC))
	r.AddGraderFile("cpp", "unbuffered.cpp", problem.Text(unbufferedC))
	r.AddGraderFile("python", "main.py", problem.Text(fmt.Sprintf(unbufferedPython, "solution")))
}

// bridge sets the protocol of a checker or an interactor, and returns its arguments if they are not the usual ones.
func (r *reader) bridge(given programConfig, interacts bool) ([]string, error) {
	kind := cmp.Or(given.Type, "default")
	r.P.CheckerPoints = problem.Bounded
	protocols := map[string]string{"default": "dmoj", "testlib": "coci", "coci": "coci", "peg": "peg", "cms": "cms"}
	r.P.Protocol = protocols[string(kind)]
	switch {
	case r.P.Protocol == "", interacts && (kind == "peg" || kind == "cms"), kind == "cms" && given.ArgsFormat != "":
		return nil, read.Unsupported(configFile, "bridged programs of the type %.40s", kind)
	case kind == "cms":
		r.P.CheckerPoints = problem.Share
	case !interacts && kind == "testlib" && bool(given.Percent):
		r.P.CheckerPoints = problem.Percent
	case interacts && kind == "testlib":
		given.ArgsFormat = cmp.Or(given.ArgsFormat, "{input_file} {output_file} {answer_file}")
	}
	files := strings.NewReplacer("{input_file}", "input", "{output_file}", "output", "{answer_file}", "answer")
	args, err := shellquote.Split(files.Replace(given.ArgsFormat))
	if err != nil {
		return nil, errors.New("a quote is left open in args_format_string")
	}
	return args, nil
}

func (r *reader) readInteractor() (err error) {
	given := r.config.Interactive
	if given == nil {
		return nil
	}
	r.P.Checker.Name = "tokens" // it is not used, and takes no arguments
	if r.P.Checker.Args, err = r.bridge(*given, true); err != nil {
		return err
	}
	interactor, err := r.source(*given, given.Unbuffered == nil || bool(*given.Unbuffered))
	r.P.Kind = problem.Interactive{Interactor: interactor}
	return err
}

// readChecker sets the problem's checker from the first case's. A later case may differ only in the arguments.
func (r *reader) readChecker(c *problem.Case, n *yaml.Node) error {
	if r.P.Talks() {
		if isGiven(n) && n.Value != "standard" {
			return read.Unsupported(configFile, "a checker beside an interactor, "+
				"which VNOJ would run and DMOJ would not")
		}
		return nil
	}
	own, err := r.checkerOf(n)
	if err != nil {
		return err
	}
	identity := own.Name
	if own.Program != nil {
		identity = r.P.Protocol + " " + string(r.P.CheckerPoints) + " " + own.Program.Name
	}
	switch {
	case r.checker == "":
		r.checker, r.P.Checker = identity, own
	case r.checker != identity:
		return read.Unsupported(configFile, "cases with different checker programs")
	case !slices.Equal(own.Args, r.P.Checker.Args):
		c.CheckerArgs = append([]string{}, own.Args...)
	}
	return nil
}

func (r *reader) checkerOf(n *yaml.Node) (own problem.Checker, err error) {
	given := struct {
		Name string
		Args yaml.Node
	}{Name: "standard"}
	if n.Kind == yaml.MappingNode {
		err = n.Decode(&given)
	} else if isGiven(n) {
		given.Name = n.Value
	}
	switch {
	case err != nil:
		return own, err
	case strings.Contains(given.Name, "."):
		return own, read.Unsupported(configFile, "the checker %.40s, which is a module for DMOJ's own Python",
			given.Name)
	case given.Name == "identical":
		return problem.Checker{Name: "exact"}, nil
	case given.Name == "bridged":
		var program programConfig
		if err := given.Args.Decode(&program); err != nil {
			return own, err
		}
		if own.Args, err = r.bridge(program, false); err == nil {
			own.Program, err = r.source(program, false)
		}
		return own, err
	}
	own = problem.Checker{Name: "dmoj", Args: []string{given.Name}}
	settings := maps.Collect(read.Entries(&given.Args))
	delete(settings, "feedback")
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		own.Args = append(own.Args, key+"="+pythonText(settings[key]))
	}
	if _, err := checker.New(own, nil); err != nil {
		return own, read.Unsupported(configFile, "the checker %.80q", strings.Join(own.Args, " "))
	}
	return own, nil
}

// readGenerator has the generator make the case. It prints the input, and the answer on stderr.
func (r *reader) readGenerator(c *problem.Case, keys caseKeys) (err error) {
	if keys.In != "" && (len(keys.GeneratorArgs) > 0 || keys.GeneratorIn != "") {
		return errors.New("it has both in and the generator's arguments or input; keep one")
	}
	given := programConfig{Source: keys.Generator}
	if keys.Generator.Kind == yaml.MappingNode {
		if err := keys.Generator.Decode(&given); err != nil {
			return err
		}
	}
	c.Input, c.Answer, c.Generation = nil, nil, &problem.Generation{Answers: true}
	c.Generate = keys.GeneratorArgs
	if len(c.Generate) == 0 {
		c.Generate = given.Args
	}
	if keys.GeneratorIn != "" {
		if c.Generation.Stdin, err = r.data(keys.GeneratorIn, true); err != nil {
			return err
		}
	}
	c.Generator, err = r.source(given, false)
	return err
}
