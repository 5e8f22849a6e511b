package formats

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
	"example.com/cpjudge/runner/problem"
)

// tpsData is gen/data, as far as it has been read.
type tpsData struct {
	*tpsReader
	sets     map[string]*subtask // the testsets and subtasks, by name
	subtasks []string
	current  *subtask
	prefix   string // of the names of its tests
	count    int    // of its own tests
	names    namer
	around   *problem.Generation // nil unless inputs have a header or a footer
}

func (r *tpsReader) readTests() error {
	file, content, err := r.listOfTests()
	if err != nil {
		return err
	}
	d := &tpsData{tpsReader: r, sets: map[string]*subtask{}, names: namer{}}
	if header, footer := r.optional("gen/input.header"), r.optional("gen/input.footer"); header != nil || footer != nil {
		d.around = &problem.Generation{Header: joined(header), Footer: joined(footer)}
	}
	err = eachLine(file, content, func(line string) error {
		return cmp.Or(d.readLine(strings.TrimSpace(line)), checkSize(len(r.p.Cases), len(d.sets)))
	})
	if err != nil {
		return err
	}
	return d.readSubtasks()
}

// listOfTests returns gen/data, or else what gen/data.py prints.
func (r *tpsReader) listOfTests() (shown string, content []byte, err error) {
	const file, script = "gen/data", "gen/data.py"
	if r.Has(file) {
		content, err = r.text(file)
		return file, content, err
	} else if !r.Has(script) {
		return "", nil, fmt.Errorf("%s is missing, so there are no tests", file)
	}
	source, err := r.program(script)
	var printed problem.Data
	if err == nil {
		printed, err = r.run(source)
	}
	if err == nil {
		content, err = printed.Head(maxConfig + 1)
	}
	if err == nil && len(content) > maxConfig {
		err = fmt.Errorf("it prints more than the limit of %d MiB", maxConfig>>20)
	}
	if err != nil {
		return "", nil, fmt.Errorf("%s is missing, and %s could not make it: %v", file, script, err)
	}
	return "the output of " + script, text.Clean(content), nil
}

func (d *tpsData) readLine(line string) error {
	if line == "" || line[0] == '#' {
		return nil
	}
	switch words := strings.Fields(line); {
	case (words[0] == "@subtask" || words[0] == "@testset") && len(words) > 1:
		d.current, d.prefix, d.count = &subtask{Group: problem.Group{Name: words[1]}}, words[1], 0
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
			d.current.include(d.sets[name].cases)
		}
	case line[0] == '@':
		return fmt.Errorf("the command %.40q is unknown", line)
	default:
		return d.addTest(line)
	}
	return nil
}

func (d *tpsData) addTest(line string) error {
	words, err := shellquote.Split(line)
	if err != nil {
		return errors.New("a quote is left open")
	}
	d.count++
	name := fmt.Sprintf("%s-%02d", d.prefix, d.count)
	if d.p.IsOutputOnly() {
		name = fmt.Sprintf("%02d", len(d.p.Cases)+1)
	}
	c := problem.Case{Name: d.names.name(name)}
	switch {
	case words[0] == "manual" && len(words) != 2:
		return errors.New("manual takes the name of one file")
	case words[0] == "manual":
		_, c.Input, err = d.file("gen/manual", words[1])
		if d.around != nil {
			c.Input = joined(d.around.Header, c.Input, d.around.Footer)
		}
	default:
		c.Generate, c.Generation = words[1:], d.around
		if c.Generator, err = d.find(path.Join("gen", words[0])); c.Generator == nil && err == nil {
			err = fmt.Errorf("gen/ has no generator named %.40q", words[0])
		}
	}
	d.addCase(d.current, c)
	return err
}

func (d *tpsData) readSubtasks() error {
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
	if err := cmp.Or(d.json(file, &given), d.json(file, &keys)); err != nil {
		return err
	}
	warnUnknown(d.tree, file, keys, "global_validators subtask_sensitive_validators subtasks")
	for _, name := range d.subtasks {
		if _, listed := given.Subtasks[name]; !listed {
			return fmt.Errorf("%s lacks the subtask %.40q, which gen/data has", file, name)
		}
	}
	var subtasks []*subtask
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
		d.p.Validators, args = append(d.p.Validators, *v.Program), append(args, v.Args)
	}
	for i := range d.p.Cases {
		d.p.Cases[i].ValidatorArgs = args
	}
	return d.scoreBy(subtasks)
}

// validators reads commands such as "validator.cpp {subtask}". Judging needs none, so a missing one does not stop it.
func (d *tpsData) validators(commands []string, subtask string) (all []problem.Validator) {
	for _, command := range commands {
		words, err := shellquote.Split(command)
		var program *problem.Source
		if err == nil && len(words) > 0 {
			program, err = d.programAt("validator", words[0])
		}
		if err != nil {
			d.skip("subtasks.json: the validator %.80q does not run: %v", command, err)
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
func (r *tpsReader) scoreBy(subtasks []*subtask) error {
	for _, s := range subtasks {
		for _, i := range s.cases {
			r.p.Cases[i].Sample = r.p.Cases[i].Sample || s.Points == 0 && strings.Contains(strings.ToLower(s.Name), "sample")
		}
	}
	err := r.setSubtasks(subtasks)
	r.p.Cases = slices.DeleteFunc(r.p.Cases, func(c problem.Case) bool {
		if c.Group == "" {
			r.warn("the test %s is in no subtask, so it is left out", c.Name)
		}
		return c.Group == ""
	})
	return err
}

func (r *tpsReader) readExportedTests() error {
	inputs := r.glob("tests/*.in")
	files := r.glob("subtasks/*.json")
	if err := checkSize(len(inputs), len(files)); err != nil {
		return err
	}
	slices.SortFunc(inputs, compareNatural)
	index := map[string]int{}
	for i, input := range inputs {
		c := problem.Case{Name: filename.Stem(input), Input: r.optional(input)}
		c.Answer = r.optional("tests/" + c.Name + ".out")
		index[c.Name] = i
		r.p.Cases = append(r.p.Cases, c)
	}
	var subtasks []*subtask
	for _, file := range files {
		var given struct {
			Score     float64
			Testcases []string
		}
		if err := r.json(file, &given); err != nil {
			return err
		}
		s := &subtask{Group: problem.Group{Name: filename.Stem(file), Points: given.Score}}
		for _, name := range given.Testcases {
			i, found := index[name]
			if !found {
				return fmt.Errorf("%s names the test %.40q, but tests/ has no input for it", file, name)
			}
			s.cases = append(s.cases, i)
		}
		s.include(nil) // a test may be listed twice
		subtasks = append(subtasks, s)
	}
	if subtasks == nil {
		r.p.Scoring = problem.Points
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
