package cms

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

const casesFile = "gen/cases.gen"

// genFile is gen/GEN or gen/cases.gen, as far as it has been read.
type genFile struct {
	*reader
	name       string
	includes   map[*read.Subtask][]string // the names of the subtasks whose tests each has too
	generators declared
	validators declared
	generator  string               // the name of the one in use
	bounds     map[int][]constraint // by the subtask's number from 1; those of 0 hold in all
	// common is what each generator gets, whatever its arguments.
	common map[*problem.Source]*problem.Generation
}

func (r *reader) readTests() error {
	f := &genFile{
		reader: r, includes: map[*read.Subtask][]string{}, bounds: map[int][]constraint{},
		generators: declared{}, validators: declared{}, common: map[*problem.Source]*problem.Generation{},
	}
	if r.Has(casesFile) {
		return f.read(casesFile, f.readCasesLine)
	}
	if found := slices.Concat(r.Named("gen", "validator"), r.Named("gen", "valida")); len(found) > 0 {
		f.validators.add("default", found[:1])
	}
	if found := slices.Concat(r.Named("gen", "generator"), r.Named("gen", "generatore")); len(found) > 0 {
		f.generators.add("default", found[:1])
	}
	switch {
	case r.Has("gen/GEN"):
		return f.read("gen/GEN", f.readGENLine)
	case r.Has("gen/gen.toml"):
		return read.Unsupported("gen/gen.toml", "this way of listing the tests")
	}
	for range cmp.Or(r.task.Inputs, r.storedInputs()) {
		if err := f.add(problem.Case{}, errors.New("there is no gen/GEN to make it")); err != nil {
			return err
		}
	}
	if len(r.P.Cases) == 0 {
		return fmt.Errorf("there are no tests: neither %s nor gen/GEN is there", inputPath(0))
	}
	return nil
}

// storedInputs counts up to the last input, so that a gap does not drop those after it.
func (r *reader) storedInputs() (count int) {
	for _, name := range r.Glob("input/input*.txt") {
		if i, err := strconv.Atoi(strings.TrimPrefix(filename.Stem(name), "input")); err == nil {
			count = max(count, i+1)
		}
	}
	return count
}

func inputPath(i int) string { return fmt.Sprintf("input/input%d.txt", i) }

func (f *genFile) read(name string, readLine func(command, comment string) error) error {
	f.name = name
	content, err := f.Text(name)
	if err != nil {
		return err
	}
	err = read.EachLine(name, content, func(line string) error {
		command, comment, _ := strings.Cut(line, "#")
		return readLine(strings.TrimSpace(command), comment)
	})
	if err != nil {
		return err
	}
	if len(f.P.Cases) == 0 {
		return fmt.Errorf("%s lists no tests", name)
	}
	return f.includeAll()
}

func (f *genFile) readGENLine(command, comment string) error {
	if command != "" {
		return f.run(usual, strings.Fields(command))
	}
	if !f.needsTaskMaker() { // to task-maker, a space after the # makes any line a comment
		comment = strings.TrimSpace(comment)
	}
	keyword, rest, _ := strings.Cut(comment, ":")
	rest, _, _ = strings.Cut(rest, "#")
	rest = strings.TrimSpace(rest)
	switch keyword {
	case "ST":
		return f.startSubtask(rest, "")
	case "COPY":
		return f.copy(rest)
	case "STNAME":
		f.current().Name = rest
		return f.validateWith(usual) // it is told the name
	case "STDEP":
		f.includes[f.current()] = append(f.includes[f.current()], strings.Fields(rest)...)
	}
	return nil
}

// wholeTask returns the one subtask of a task that has none. Its tests score one by one.
func wholeTask(points float64) []*read.Subtask {
	return []*read.Subtask{{Group: problem.Group{Name: "all", Points: points, PerCase: true}}}
}

// current returns the subtask that is being read.
func (f *genFile) current() *read.Subtask {
	if len(f.subtasks) == 0 {
		f.subtasks = wholeTask(float64(f.task.Total))
	}
	return f.subtasks[len(f.subtasks)-1]
}

func (f *genFile) startSubtask(points, name string) error {
	if len(f.subtasks) > 0 && f.subtasks[0].PerCase {
		return errors.New("there are tests before the first subtask; move them below it")
	} else if !problem.IsScore(read.Number(points)) {
		return fmt.Errorf("%.40q is not a number of points", points)
	}
	group := problem.Group{Name: cmp.Or(name, subtaskName(len(f.subtasks))), Points: read.Number(points)}
	f.subtasks, f.generator = append(f.subtasks, &read.Subtask{Group: group}), usual
	return cmp.Or(read.CheckSize(len(f.P.Cases), len(f.subtasks)), f.validateWith(usual))
}

func subtaskName(index int) string { return fmt.Sprint("subtask", index+1) }

func (f *genFile) copy(given string) error {
	_, input, err := f.File(".", given)
	return f.add(problem.Case{Input: input}, err)
}

func (f *genFile) run(generator string, args []string) error {
	command := f.generators[generator]
	if command == nil {
		const missing = "there is no %s generator, such as gen/generator.py, to make it"
		return f.add(problem.Case{}, fmt.Errorf(missing, cmp.Or(generator, "default")))
	}
	if err := f.checkBounds(command[1:], args); err != nil {
		return err
	}
	program, err := f.ProgramAt(".", command[0])
	if err != nil {
		return f.add(problem.Case{}, err)
	}
	return f.add(problem.Case{Generator: program, Generate: args, Generation: f.generation(program, args)}, nil)
}

// add appends a test. Stored files come first, as they are what CMS imports; unmade says why the input cannot be made.
func (f *genFile) add(c problem.Case, unmade error) error {
	i := len(f.P.Cases)
	if stored := f.Optional(inputPath(i)); stored != nil {
		c = problem.Case{Input: stored}
	} else if unmade != nil {
		return fmt.Errorf("%s is missing, and %w", inputPath(i), unmade)
	}
	c.Name, c.Answer = strconv.Itoa(i), f.Optional(fmt.Sprintf("output/output%d.txt", i))
	var err error
	if len(f.subtasks) == 0 {
		err = f.validateWith(usual)
	}
	f.AddCase(f.current(), c)
	return cmp.Or(err, read.CheckSize(len(f.P.Cases), len(f.subtasks)))
}

// includeAll gives each subtask the tests of those that it depends on, however indirectly.
func (f *genFile) includeAll() error {
	if len(f.includes) > 0 && f.task.file != taskMakerFile && f.task.Parameters.Kind == 0 {
		return fmt.Errorf("%s: CMS ignores STDEP, and task-maker takes it only with %s; give %s that name",
			f.name, taskMakerFile, f.task.file)
	}
	own, byName := map[*read.Subtask][]int{}, map[string]*read.Subtask{}
	for _, s := range f.subtasks {
		own[s], byName[s.Name] = s.Cases, s
	}
	for _, s := range f.subtasks {
		var cases []int
		seen := map[string]bool{}
		for todo := slices.Clone(f.includes[s]); len(todo) > 0; todo = todo[1:] {
			switch name := todo[0]; {
			case seen[name]:
			case name == "*":
				for _, other := range f.subtasks {
					cases = append(cases, own[other]...)
				}
			case byName[name] == nil:
				return fmt.Errorf("%s: STDEP names %.40q, which is no subtask", f.name, name)
			default:
				cases, todo = append(cases, own[byName[name]]...), append(todo, f.includes[byName[name]]...)
			}
			seen[todo[0]] = true
		}
		s.Include(cases)
	}
	return nil
}

// readCasesLine reads a line of gen/cases.gen: a command after a colon, or else a generator's arguments.
func (f *genFile) readCasesLine(line, _ string) error {
	command, isCommand := strings.CutPrefix(line, ":")
	words, err := shellquote.Split(command)
	switch {
	case line == "":
		return nil
	case err != nil && (!isCommand || strings.HasPrefix(strings.TrimSpace(command), "RUN")):
		return errors.New("a quote is left open")
	case err != nil:
		words = strings.Fields(command)
	}
	if !isCommand {
		return f.run(f.generator, words)
	} else if len(words) < 2 {
		return fmt.Errorf("%.40q is not a whole command", line)
	}
	switch name, rest := words[1], words[2:]; words[0] {
	case "RUN":
		return f.run(name, rest)
	case "COPY":
		return f.copy(strings.Join(words[1:], " "))
	case "SUBTASK":
		return f.startSubtask(name, strings.Join(rest, ""))
	case "STDEP":
		f.includes[f.current()] = append(f.includes[f.current()], words[1:]...)
	case "GEN":
		if len(rest) == 0 {
			f.generator = name
		} else {
			f.generators.add(name, rest)
		}
	case "VAL":
		if len(rest) == 0 {
			return f.validateWith(name)
		}
		f.validators.add(name, rest)
	case "CONSTRAINT":
		c, err := parseConstraint(strings.Join(words[1:], " "))
		f.bounds[len(f.subtasks)] = append(f.bounds[len(f.subtasks)], c)
		return err
	default:
		return fmt.Errorf("the command %.40q is unknown", words[0])
	}
	return nil
}

// constraint is a chain of comparisons between whole numbers and a generator's arguments, such as 1 <= $N < $M.
type constraint struct {
	text                string
	operands, operators []string
}

var (
	comparison        = text.Regexp(`[<>]=?|=`)
	constraintOperand = text.Regexp(`^(\$\S+|[-+]?\d+)$`)
)

func parseConstraint(text string) (constraint, error) {
	c := constraint{text, comparison().Split(text, -1), comparison().FindAllString(text, -1)}
	for i := range c.operands {
		c.operands[i] = strings.TrimSpace(c.operands[i])
		if c.operators == nil || !constraintOperand().MatchString(c.operands[i]) {
			return c, fmt.Errorf("%.40q is not a constraint such as 1 <= $N <= 100", text)
		}
	}
	return c, nil
}

// isBroken reports whether a comparison fails. The chain ends at an argument that is missing or is no whole number.
func (c constraint) isBroken(arguments map[string]string) bool {
	var last int64
	for i, operand := range c.operands {
		value, err := strconv.ParseInt(cmp.Or(arguments[operand], operand), 10, 64)
		if err != nil {
			return false
		}
		if relation := "<=>"[cmp.Compare(last, value)+1]; i > 0 && strings.IndexByte(c.operators[i-1], relation) < 0 {
			return true
		}
		last = value
	}
	return false
}

// checkBounds holds a generator's arguments, which have these names, to the constraints that are in force.
func (f *genFile) checkBounds(names, args []string) error {
	arguments := map[string]string{}
	for i := range min(len(names), len(args)) {
		arguments["$"+names[i]] = args[i]
	}
	for _, c := range slices.Concat(f.bounds[0], f.bounds[len(f.subtasks)]) {
		if c.isBroken(arguments) {
			return fmt.Errorf("this test breaks the constraint %.80s", c.text)
		}
	}
	return nil
}
