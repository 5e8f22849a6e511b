package tps

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// testList is gen/data, as far as it has been read.
type testList struct {
	*reader
	sets     map[string]*read.Subtask // the testsets and subtasks, by name
	subtasks []string
	current  *read.Subtask
	prefix   string // of the names of its tests
	count    int    // of its own tests
	names    read.Namer
	around   *problem.Generation // nil unless inputs have a header or a footer
}

func (r *reader) readTests() error {
	file, content, err := r.listOfTests()
	if err != nil {
		return err
	}
	d := &testList{reader: r, sets: map[string]*read.Subtask{}, names: read.Namer{}}
	header, footer := r.Optional("gen/input.header"), r.Optional("gen/input.footer")
	if header != nil || footer != nil {
		d.around = &problem.Generation{Header: joined(header), Footer: joined(footer)}
	}
	err = read.EachLine(file, content, func(line string) error {
		return cmp.Or(d.readLine(strings.TrimSpace(line)), read.CheckSize(len(r.P.Cases), len(d.sets)))
	})
	if err != nil {
		return err
	}
	return d.readSubtasks()
}

// listOfTests returns gen/data, or else what gen/data.py prints.
func (r *reader) listOfTests() (shown string, content []byte, err error) {
	const file, script = "gen/data", "gen/data.py"
	if r.Has(file) {
		content, err = r.Text(file)
		return file, content, err
	} else if !r.Has(script) {
		return "", nil, fmt.Errorf("%s is missing, so there are no tests", file)
	}
	source, err := r.Program(script)
	var printed problem.Data
	if err == nil {
		printed, err = r.Run(source)
	}
	if err == nil {
		content, err = printed.Head(read.MaxConfig + 1)
	}
	if err == nil && len(content) > read.MaxConfig {
		err = fmt.Errorf("it prints more than the limit of %d MiB", read.MaxConfig>>20)
	}
	if err != nil {
		return "", nil, fmt.Errorf("%s is missing, and %s could not make it: %v", file, script, err)
	}
	return "the output of " + script, text.Clean(content), nil
}

func (d *testList) readLine(line string) error {
	if line == "" || line[0] == '#' {
		return nil
	}
	switch words := strings.Fields(line); {
	case (words[0] == "@subtask" || words[0] == "@testset") && len(words) > 1:
		d.current, d.prefix, d.count = &read.Subtask{Group: problem.Group{Name: words[1]}}, words[1], 0
		d.sets[words[1]] = d.current
		if words[0] == "@subtask" {
			d.prefix, d.subtasks = strconv.Itoa(len(d.subtasks)), append(d.subtasks, words[1])
		}
	case d.current == nil:
		return errors.New("a line such as @subtask NAME must come first")
	case words[0] == "@include":
		for _, name := range words[1:] {
			if d.sets[name] == nil {
				return fmt.Errorf("no testset or subtask above is named %.40q", name)
			}
			d.current.Include(d.sets[name].Cases)
		}
	case line[0] == '@':
		return fmt.Errorf("the command %.40q is unknown", line)
	default:
		return d.addTest(line)
	}
	return nil
}

func (d *testList) addTest(line string) error {
	words, err := shellquote.Split(line)
	if err != nil {
		return errors.New("a quote is left open")
	}
	d.count++
	name := fmt.Sprintf("%s-%02d", d.prefix, d.count)
	if d.P.IsOutputOnly() {
		name = fmt.Sprintf("%02d", len(d.P.Cases)+1)
	}
	c := problem.Case{Name: d.names.Name(name)}
	switch {
	case words[0] == "manual" && len(words) != 2:
		return errors.New("manual takes the name of one file")
	case words[0] == "manual":
		_, c.Input, err = d.File("gen/manual", words[1])
		if d.around != nil {
			c.Input = joined(d.around.Header, c.Input, d.around.Footer)
		}
	default:
		c.Generate, c.Generation = words[1:], d.around
		c.Generator, err = d.Find(path.Join("gen", words[0]))
		if c.Generator == nil && err == nil {
			err = fmt.Errorf("gen/ has no generator named %.40q", words[0])
		}
	}
	d.AddCase(d.current, c)
	return err
}

func (d *testList) readSubtasks() error {
	const file = "subtasks.json"
	var given struct {
		Global    []string `json:"global_validators"`
		Sensitive []string `json:"subtask_sensitive_validators"`
		Subtasks  map[string]struct {
			Index      int
			Score      float64
			Validators []string
		}
	}
	var keys map[string]any
	if err := cmp.Or(d.JSON(file, &given), d.JSON(file, &keys)); err != nil {
		return err
	}
	read.WarnUnknown(d.Tree, file, keys, "global_validators subtask_sensitive_validators subtasks")
	for _, name := range d.subtasks {
		if _, listed := given.Subtasks[name]; !listed {
			return fmt.Errorf("%s lacks the subtask %.40q, which gen/data has", file, name)
		}
	}
	var subtasks []*read.Subtask
	byIndex := func(a, b string) int {
		return cmp.Or(cmp.Compare(given.Subtasks[a].Index, given.Subtasks[b].Index), cmp.Compare(a, b))
	}
	for _, name := range slices.SortedFunc(maps.Keys(given.Subtasks), byIndex) {
		if !slices.Contains(d.subtasks, name) {
			return fmt.Errorf("gen/data lacks the subtask %.40q, which %s has", name, file)
		}
		s, commands := d.sets[name], slices.Concat(given.Sensitive, given.Subtasks[name].Validators)
		s.Points, s.Validators = given.Subtasks[name].Score, d.validators(commands, name)
		subtasks = append(subtasks, s)
	}
	global := d.validators(given.Global, "")
	var args [][]string
	for _, v := range global {
		d.P.Validators, args = append(d.P.Validators, *v.Program), append(args, v.Args)
	}
	for i := range d.P.Cases {
		d.P.Cases[i].ValidatorArgs = args
	}
	return d.scoreBy(subtasks)
}

// validators reads commands such as "validator.cpp {subtask}". Judging needs none, so a missing one does not stop it.
func (d *testList) validators(commands []string, subtask string) (all []problem.Validator) {
	for _, command := range commands {
		words, err := shellquote.Split(command)
		var program *problem.Source
		if err == nil && len(words) > 0 {
			program, err = d.ProgramAt("validator", words[0])
		}
		if err != nil {
			d.Skip("subtasks.json: the validator %.80q does not run: %v", command, err)
		}
		if err != nil || program == nil {
			continue
		}
		for i := range words {
			words[i] = strings.ReplaceAll(words[i], "{subtask}", subtask)
		}
		all = append(all, problem.Validator{Program: program, Args: words[1:]})
	}
	return all
}

// scoreBy also marks the samples, and leaves out the tests of no subtask, as TPS does.
func (r *reader) scoreBy(subtasks []*read.Subtask) error {
	for _, s := range subtasks {
		areSamples := s.Points == 0 && strings.Contains(strings.ToLower(s.Name), "sample")
		for _, i := range s.Cases {
			r.P.Cases[i].Sample = r.P.Cases[i].Sample || areSamples
		}
	}
	err := r.SetSubtasks(subtasks)
	r.P.Cases = slices.DeleteFunc(r.P.Cases, func(c problem.Case) bool {
		if c.Group == "" {
			r.Warn("the test %s is in no subtask, so it is left out", c.Name)
		}
		return c.Group == ""
	})
	return err
}

func (r *reader) readExportedTests() error {
	inputs := r.Glob("tests/*.in")
	files := r.Glob("subtasks/*.json")
	if err := read.CheckSize(len(inputs), len(files)); err != nil {
		return err
	}
	slices.SortFunc(inputs, read.CompareNatural)
	index := map[string]int{}
	for i, input := range inputs {
		c := problem.Case{Name: filename.Stem(input), Input: r.Optional(input)}
		c.Answer = r.Optional("tests/" + c.Name + ".out")
		index[c.Name] = i
		r.P.Cases = append(r.P.Cases, c)
	}
	var subtasks []*read.Subtask
	for _, file := range files {
		var given struct {
			Score     float64
			Testcases []string
		}
		if err := r.JSON(file, &given); err != nil {
			return err
		}
		s := &read.Subtask{Group: problem.Group{Name: filename.Stem(file), Points: given.Score}}
		for _, name := range given.Testcases {
			i, found := index[name]
			if !found {
				return fmt.Errorf("%s names the test %.40q, but tests/ has no input for it", file, name)
			}
			s.Cases = append(s.Cases, i)
		}
		s.Include(nil) // a test may be listed twice
		subtasks = append(subtasks, s)
	}
	if subtasks == nil {
		r.P.Scoring = problem.Points
		return nil
	}
	return r.scoreBy(subtasks)
}

// joined returns the parts that are not nil, one after the other, each as clean text.
func joined(parts ...problem.Data) problem.Data {
	return func() (io.ReadCloser, error) {
		whole := &several{Reader: strings.NewReader("")}
		for _, part := range parts {
			if part == nil {
				continue
			}
			r, err := part.Normalised()()
			if err != nil {
				return nil, cmp.Or(err, whole.Close())
			}
			whole.Reader, whole.open = io.MultiReader(whole.Reader, r), append(whole.open, r)
		}
		return whole, nil
	}
}

// several is files that are read as one.
type several struct {
	io.Reader
	open []io.Closer
}

func (all *several) Close() error {
	for _, file := range all.open {
		file.Close()
	}
	return nil
}
